#include "runtime/buffer.h"

#include "base/memory.h"
#include "host/type.h"
#include "runtime/wait.h"
#include "runtime/window.h"

#include <yoke/size.h>

/* Stands for the memory of all empty buffers. No driver ever gets it. */
static yk_block no_block;

static pthread_mutex_t moving = PTHREAD_MUTEX_INITIALIZER;

void yk_buffer_move(yk_buffer *whole, void *address)
{
    pthread_mutex_lock(&moving);
    whole->block->memory.address = whole->window.address = address;
    for (yk_buffer *view = LIST_FIRST(&whole->block->views); view; view = LIST_NEXT(view, in_block))
        view->window.address = (char *)address + view->offset;
    pthread_mutex_unlock(&moving);
}

static void follow_moves(yk_buffer *view, size_t offset)
{
    pthread_mutex_lock(&moving);
    view->offset = offset;
    view->window.address = (char *)view->block->memory.address + offset;
    LIST_INSERT_HEAD(&view->block->views, view, in_block);
    pthread_mutex_unlock(&moving);
}

/* OpenCL holds all that a handle reaches against the limit on a `constant` parameter. */
static bool needs_own_start(const yk_buffer *view)
{
    size_t limit = view->context->device->driver.info.constant_bytes;
    return view->block->memory.handle && !view->block->memory.address && view->bytes <= limit &&
           view->block->bytes > limit;
}

static bool keeps_windows(const yk_buffer *buffer)
{
    const yk_memory *memory = &buffer->block->memory;
    return buffer->context->device->driver.kept_window_alignment && !memory->address;
}

static bool has_own_window(const yk_buffer *buffer)
{
    return buffer->bytes > 0 && !buffer->is_hidden && !keeps_windows(buffer) &&
           (buffer->offset > 0 || (buffer->source == YK_FROM_NOTHING && needs_own_start(buffer)));
}

static void destroy(void *object)
{
    yk_buffer *buffer = object;
    yk_context *context = buffer->context;
    bool has_driver = yk_process_is_running();
    if (atomic_load_explicit(&buffer->farewells, memory_order_relaxed))
        yk_farewells_post(buffer);
    if (buffer->source == YK_FROM_NOTHING && buffer->block->can_move) {
        pthread_mutex_lock(&moving);
        LIST_REMOVE(buffer, in_block);
        pthread_mutex_unlock(&moving);
    }
    if (buffer->kept_window)
        yk_window_give(buffer->kept_window);
    if (has_own_window(buffer) && has_driver)
        context->ops->window_destroy(context->driver, &buffer->window);
    if (buffer->source == YK_FROM_POOL) {
        yk_pool_give(context, buffer->block);
    } else if (buffer->source == YK_FROM_OWNER || buffer->source == YK_FROM_NATIVE) {
        yk_usage_drain(context, &buffer->block->usage);
        yk_windows_free(context, buffer->block);
        if (buffer->source == YK_FROM_NATIVE && has_driver)
            context->ops->memory_destroy(context->driver, YK_WRAPPED_MEMORY,
                                         &buffer->block->memory);
        free(buffer->block);
    }
    yk_drop(buffer->owner);
    yk_drop(context);
}

static size_t bytes_of(const void *object)
{
    return ((const yk_buffer *)object)->bytes;
}

const yk_class yk_buffer_class = {
    .name = "buffer", .destroy = destroy, .bytes = bytes_of, .uses_driver = true};

/* A buffer with no memory yet. */
static yk_status allocate(yk_context *context, yk_type type, size_t count, yk_buffer **buffer)
{
    size_t bytes;
    *buffer = NULL;
    YK_TRY(yk_object_check(context, &yk_context_class));
    YK_TRY(yk_type_bytes(type, count, &bytes));
    yk_buffer *self = *buffer = yk_object_new(&yk_buffer_class, sizeof *self);
    if (!self)
        return YK_ERROR_MEMORY;
    self->context = yk_hold(context);
    self->type = type;
    self->count = count;
    self->bytes = bytes;
    self->block = &no_block;
    return YK_OK;
}

yk_status yk_buffer_new(yk_context *context, yk_type type, size_t count, yk_buffer **buffer)
{
    YK_TRY(allocate(context, type, count, buffer));
    yk_buffer *self = *buffer;
    const yk_device_info *device = &context->device->driver.info;
    if (self->bytes > device->max_buffer_bytes)
        return yk_fail(YK_ERROR_LIMIT, "%zu bytes (%s) are more than the %s of one buffer on %s",
                       self->bytes, yk_size_format(self->bytes).text,
                       yk_size_format(device->max_buffer_bytes).text, device->selector);
    if (self->bytes == 0)
        return YK_OK;
    yk_block *block;
    YK_TRY(yk_pool_take(context, self->bytes, &block));
    self->block = block;
    self->source = YK_FROM_POOL;
    self->window = block->memory;
    return YK_OK;
}

yk_buffer *yk_buffer_create(yk_context *context, yk_type type, size_t count)
{
    yk_buffer *buffer;
    yk_status status = yk_buffer_new(context, type, count, &buffer);
    return yk_publish_in(yk_as_context(context), __func__, status, buffer);
}

yk_status yk_buffer_over(yk_context *context, yk_memory memory, yk_type type, size_t count,
                         void *owner, yk_buffer **buffer)
{
    YK_TRY(allocate(context, type, count, buffer));
    yk_block *block = yk_allocate(1, sizeof *block);
    if (!block)
        return YK_ERROR_MEMORY;
    yk_buffer *self = *buffer;
    block->memory = self->window = memory;
    block->bytes = self->bytes;
    self->block = block;
    self->source = YK_FROM_OWNER;
    self->owner = yk_hold(owner);
    return YK_OK;
}

yk_status yk_buffer_on_loan(yk_context *context, yk_block *block, void *owner, yk_buffer **buffer)
{
    YK_TRY(allocate(context, YK_UCHAR, block->bytes, buffer));
    yk_buffer *self = *buffer;
    self->block = block;
    self->window = block->memory;
    self->source = YK_FROM_LOAN;
    self->owner = yk_hold(owner);
    return YK_OK;
}

static yk_status wrap(yk_context *context, void *native, yk_type type, size_t count,
                      yk_buffer **buffer)
{
    YK_TRY(yk_buffer_over(context, (yk_memory){0}, type, count, NULL, buffer));
    if (!native)
        return yk_fail(YK_ERROR_INVALID, "the native buffer is NULL");
    yk_buffer *self = *buffer;
    size_t reach;
    YK_TRY(context->ops->memory_wrap(context->driver, native, &self->block->memory, &reach));
    self->source = YK_FROM_NATIVE;
    self->window = self->block->memory;
    if (self->bytes > reach)
        return yk_fail(YK_ERROR_BOUNDS, "the native buffer has %zu bytes, not %zu", reach,
                       self->bytes);
    const yk_type_info *info = yk_type_lookup(type);
    if ((uintptr_t)self->window.address % info->alignment != 0)
        return yk_fail(YK_ERROR_TYPE, "the native buffer is not aligned for %s", info->name);
    return YK_OK;
}

yk_buffer *yk_buffer_wrap(yk_context *context, void *native, yk_type type, size_t count)
{
    yk_buffer *buffer;
    yk_status status = wrap(context, native, type, count, &buffer);
    return yk_publish_in(yk_as_context(context), __func__, status, buffer);
}

static yk_status take_kept_window(yk_buffer *view, size_t offset)
{
    YK_TRY(yk_window_take(view->context, view->block, offset, view->bytes, &view->kept_window));
    if (view->kept_window)
        view->window = view->kept_window->memory;
    else if (offset == 0)
        view->window = view->block->memory;
    return YK_OK;
}

yk_status yk_buffer_new_view(yk_buffer *whole, yk_type type, size_t offset, size_t count,
                             yk_buffer **buffer)
{
    yk_context *context = whole->context;
    YK_TRY(allocate(context, type, count, buffer));
    yk_buffer *self = *buffer;
    /* Views of views all hold the first buffer, so that no long chain builds up. */
    self->owner = yk_hold(whole->source == YK_FROM_NOTHING && whole->owner ? whole->owner : whole);
    self->is_read_only = whole->is_read_only;
    if (count == 0)
        return YK_OK;
    self->block = whole->block;
    offset += whole->offset;
    if (self->block->can_move) {
        follow_moves(self, offset);
        return YK_OK;
    }
    if (offset == 0 && !needs_own_start(self))
        self->window = self->block->memory;
    else if (keeps_windows(self))
        YK_TRY(take_kept_window(self, offset));
    else
        YK_TRY(context->ops->window_create(context->driver, &self->block->memory, offset,
                                           self->bytes, &self->window));
    self->offset = offset;
    self->is_hidden = !self->window.handle && !self->window.address;
    return YK_OK;
}

static yk_status view_elements(yk_buffer *whole, size_t first, size_t count, yk_buffer **buffer)
{
    YK_TRY(yk_object_check(whole, &yk_buffer_class));
    if (first > whole->count || count > whole->count - first)
        return yk_fail(YK_ERROR_BOUNDS, "%zu elements from element %zu are outside a buffer of %zu",
                       count, first, whole->count);
    return yk_buffer_new_view(whole, whole->type, first * yk_type_lookup(whole->type)->size, count,
                              buffer);
}

yk_buffer *yk_buffer_view(yk_buffer *buffer, size_t first, size_t count)
{
    yk_buffer *made = NULL;
    yk_status status = view_elements(buffer, first, count, &made);
    return yk_publish_in(yk_buffer_context(buffer), __func__, status, made);
}

bool yk_buffer_is_aligned(const yk_buffer *buffer, size_t alignment)
{
    return ((uintptr_t)buffer->block->memory.address + buffer->offset) % alignment == 0;
}

static yk_status cast(yk_buffer *whole, yk_type type, yk_buffer **buffer)
{
    const yk_type_info *info;
    YK_TRY(yk_object_check(whole, &yk_buffer_class));
    YK_TRY(yk_type_check(type, &info));
    if (whole->bytes % info->size != 0)
        return yk_fail(YK_ERROR_TYPE, "%zu bytes are not a whole number of %s, which has %zu",
                       whole->bytes, info->name, info->size);
    if (!yk_buffer_is_aligned(whole, info->alignment))
        return yk_fail(YK_ERROR_TYPE, "a view at byte %zu is not aligned to the %zu of %s",
                       whole->offset, info->alignment, info->name);
    return yk_buffer_new_view(whole, type, 0, whole->bytes / info->size, buffer);
}

yk_buffer *yk_buffer_cast(yk_buffer *buffer, yk_type type)
{
    yk_buffer *made = NULL;
    yk_status status = cast(buffer, type, &made);
    return yk_publish_in(yk_buffer_context(buffer), __func__, status, made);
}

/* The same memory may be wrapped twice, so blocks are told apart by what the driver calls them. */
bool yk_buffers_overlap(const yk_buffer *a, const yk_buffer *b)
{
    const yk_memory *first = &a->block->memory, *second = &b->block->memory;
    bool has_addresses = first->address && second->address;
    uintptr_t a_start = a->offset + (has_addresses ? (uintptr_t)first->address : 0);
    uintptr_t b_start = b->offset + (has_addresses ? (uintptr_t)second->address : 0);
    return (has_addresses || first->handle == second->handle) && a_start < b_start + b->bytes &&
           b_start < a_start + a->bytes;
}

static yk_status expose(yk_buffer *buffer, void **native)
{
    YK_TRY(yk_object_check(buffer, &yk_buffer_class));
    if (buffer->bytes == 0)
        return yk_fail(YK_ERROR_STATE, "an empty buffer has no native handle");
    YK_TRY(yk_usage_check(&buffer->block->usage, "buffer"));
    *native = buffer->block->memory.handle ? buffer->window.handle : buffer->window.address;
    if (!*native)
        return yk_fail(YK_ERROR_UNSUPPORTED,
                       "the driver has no sub-buffer at an offset of %zu bytes%s", buffer->offset,
                       keeps_windows(buffer) ? ", or none that overlaps another view's" : "");
    yk_usage *usage = &buffer->block->usage;
    if (!atomic_load(&usage->is_exposed))
        yk_work_await(buffer->context, usage->stale, YK_NO_DEADLINE);
    atomic_store(&usage->is_exposed, true);
    return YK_OK;
}

void *yk_buffer_native(yk_buffer *buffer)
{
    void *native = NULL;
    yk_blame_in(yk_buffer_context(buffer), __func__, expose(buffer, &native));
    return native;
}

yk_context *yk_buffer_context(const yk_buffer *buffer)
{
    return yk_object_is(buffer, &yk_buffer_class) ? buffer->context : NULL;
}

yk_type yk_buffer_type(const yk_buffer *buffer)
{
    return yk_buffer_context(buffer) ? buffer->type : YK_NO_TYPE;
}

size_t yk_buffer_count(const yk_buffer *buffer)
{
    return yk_buffer_context(buffer) ? buffer->count : 0;
}

size_t yk_buffer_bytes(const yk_buffer *buffer)
{
    return yk_buffer_context(buffer) ? buffer->bytes : 0;
}

bool yk_buffer_is_read_only(const yk_buffer *buffer)
{
    return yk_buffer_context(buffer) && buffer->is_read_only;
}
