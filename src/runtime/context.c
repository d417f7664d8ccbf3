#include "runtime/context.h"

#include "base/memory.h"
#include "runtime/exit.h"
#include "runtime/trace.h"

static struct {
    pthread_mutex_t lock;
    LIST_HEAD(, yk_context) contexts; /* newest first; does not keep them alive */
    uint64_t made;
} all = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void destroy(void *object)
{
    yk_context *context = object;
    if (context->number) {
        pthread_mutex_lock(&all.lock);
        LIST_REMOVE(context, in_all);
        pthread_mutex_unlock(&all.lock);
    }
    yk_object_destroy_part(context->queue);
    yk_object_destroy_part(context->service);
    yk_kept_destroy(context);
    yk_staging_trim(context);
    yk_pool_trim(context, 0);
    if (context->driver && yk_process_is_running())
        context->ops->context_destroy(context->driver);
    else
        free(context->driver);
    yk_drop(context->trace);
    for (void *event; (event = yk_stock_take(&context->events));)
        free(event);
    free(context->listeners.all);
    yk_suspects_destroy(&context->suspects);
    pthread_mutex_destroy(&context->clock_lock);
    pthread_mutex_destroy(&context->listeners.lock);
    pthread_mutex_destroy(&context->staging.lock);
    pthread_mutex_destroy(&context->pool.lock);
    pthread_mutex_destroy(&context->queues_lock);
    pthread_mutex_destroy(&context->windows_lock);
}

const yk_class yk_context_class = {.name = "context", .destroy = destroy, .uses_driver = true};

static yk_context *hold_older_than(uint64_t number)
{
    pthread_mutex_lock(&all.lock);
    yk_context *context = LIST_FIRST(&all.contexts);
    while (context && (context->number >= number || !yk_try_hold(context)))
        context = LIST_NEXT(context, in_all);
    pthread_mutex_unlock(&all.lock);
    return context;
}

void yk_contexts_visit(void (*visit)(yk_context *context, void *data), void *data)
{
    uint64_t number = UINT64_MAX;
    for (yk_context *context; (context = hold_older_than(number)); yk_drop(context)) {
        number = context->number;
        visit(context, data);
    }
}

void yk_contexts_inspect(void (*visit)(yk_context *context, void *data), void *data)
{
    pthread_mutex_lock(&all.lock);
    for (yk_context *context = LIST_FIRST(&all.contexts); context;
         context = LIST_NEXT(context, in_all))
        visit(context, data);
    pthread_mutex_unlock(&all.lock);
}

void yk_announce_in(yk_context *context, const char *call, bool constructor)
{
    if (context)
        yk_suspects_name(context, NULL);
    yk_error_announce(call, constructor, context ? yk_listeners_tell : NULL, context);
}

static yk_status start(yk_context *context, void *wrapped, const yk_context_options *options)
{
    YK_TRY(yk_trace_choose(options->trace, &context->trace));
    yk_driver_listener listener = {yk_listeners_hear_driver, context};
    YK_TRY(context->ops->context_create(&context->device->driver, wrapped, listener,
                                        &context->driver));
    YK_TRY(yk_queue_new_part(context, options->timed, &context->queue));
    YK_TRY(yk_queue_new_part(context, false, &context->service));
    if (options->on_error)
        YK_TRY(yk_listeners_add(&context->listeners, options->on_error, options->error_data));

    pthread_mutex_lock(&all.lock);
    context->number = ++all.made;
    LIST_INSERT_HEAD(&all.contexts, context, in_all);
    pthread_mutex_unlock(&all.lock);
    if (!atomic_exchange(&context->device->has_had_context, true))
        yk_exit_watch();
    return YK_OK;
}

static yk_status create(void *wrapped, const yk_context_options *options, yk_context **context)
{
    yk_device *device = options->device;
    if (!device)
        YK_TRY(yk_device_select(NULL, options->filter, &device));
    YK_TRY(yk_object_check(device, &yk_device_class));
    YK_TRY(yk_workers_start());
    yk_context *self = *context = yk_object_new(&yk_context_class, sizeof *self);
    if (!self)
        return YK_ERROR_MEMORY;
    self->device = device;
    self->ops = device->ops;
    pthread_mutex_init(&self->listeners.lock, NULL);
    pthread_mutex_init(&self->staging.lock, NULL);
    pthread_mutex_init(&self->suspects.lock, NULL);
    pthread_mutex_init(&self->queues_lock, NULL);
    pthread_mutex_init(&self->windows_lock, NULL);
    pthread_mutex_init(&self->clock_lock, NULL);
    size_t limit = options->pool_bytes ? options->pool_bytes : device->driver.info.memory_bytes / 4;
    yk_pool_init(&self->pool, limit == YK_NO_POOL ? 0 : limit);
    return start(self, wrapped, options);
}

/* A context that failed to start has no listeners, so the options' own handler is told. */
static yk_context *publish(const char *call, yk_status status, yk_context *context,
                           const yk_context_options *options)
{
    if (status == YK_OK)
        return yk_object_publish(context);
    yk_drop(context);
    yk_error_announce(call, true, options->on_error, options->error_data);
    return NULL;
}

yk_context *yk_context_create(const yk_context_options *options)
{
    yk_context *context = NULL;
    yk_context_options known;
    yk_status status = yk_options_read(&known, sizeof known, options);
    if (status == YK_OK)
        status = create(NULL, &known, &context);
    return publish(__func__, status, context, &known);
}

yk_context *yk_context_wrap(void *native, const yk_context_options *options)
{
    yk_context *context = NULL;
    yk_context_options known;
    yk_status status = yk_options_read(&known, sizeof known, options);
    if (status == YK_OK && !known.device)
        status = yk_fail(YK_ERROR_INVALID, "the options must name the native context's device");
    if (status == YK_OK)
        status = native ? create(native, &known, &context)
                        : yk_fail(YK_ERROR_INVALID, "the native context is NULL");
    return publish(__func__, status, context, &known);
}

yk_device *yk_context_device(const yk_context *context)
{
    return yk_as_context(context) ? context->device : NULL;
}

yk_queue *yk_context_queue(yk_context *context)
{
    return yk_as_context(context) ? context->queue : NULL;
}

size_t yk_context_bytes(yk_context *context, yk_context_memory which)
{
    if (!yk_as_context(context))
        return 0;
    if (which == YK_MEMORY_STAGING)
        return yk_staging_bytes(context);
    yk_pool *pool = &context->pool;
    pthread_mutex_lock(&pool->lock);
    size_t bytes = which == YK_MEMORY_IN_USE ? pool->used_bytes
                   : which == YK_MEMORY_IDLE ? pool->idle_bytes
                                             : 0;
    pthread_mutex_unlock(&pool->lock);
    return bytes;
}

yk_status yk_context_trim(yk_context *context)
{
    yk_status status = yk_object_check(context, &yk_context_class);
    if (status == YK_OK) {
        yk_pool_trim(context, 0);
        yk_staging_trim(context);
    }
    return yk_blame_in(yk_as_context(context), __func__, status);
}
