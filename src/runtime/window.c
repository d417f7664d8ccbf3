#include "runtime/window.h"

#include "base/memory.h"
#include "runtime/queue.h"
#include "runtime/wait.h"

enum {
    MOST_UNUSED = 64 /* each slows the driver's launches down */
};

static void free_window(yk_context *context, yk_window *window)
{
    if (yk_process_is_running())
        context->ops->window_destroy(context->driver, &window->memory);
    free(window);
}

/* The work is read after the counts, so that it includes all that those views were used for. */
static void free_unused(yk_context *context, yk_block *block)
{
    yk_window *unused = NULL;
    for (yk_window **link = &block->windows, *window; (window = *link);) {
        if (atomic_load(&window->views) > 0) {
            link = &window->next;
            continue;
        }
        *link = window->next;
        window->next = unused;
        unused = window;
    }
    if (unused)
        yk_work_await(context, yk_usage_work(context, &block->usage), YK_NO_DEADLINE);
    for (yk_window *next; unused; unused = next) {
        next = unused->next;
        free_window(context, unused);
    }
}

static yk_status add(yk_context *context, yk_block *block, size_t offset, size_t bytes,
                     yk_window **window)
{
    yk_window *self = yk_allocate(1, sizeof *self);
    if (!self)
        return YK_ERROR_MEMORY;
    *self = (yk_window){.offset = offset, .bytes = bytes, .views = 1, .next = block->windows};
    yk_status status =
        context->ops->window_create(context->driver, &block->memory, offset, bytes, &self->memory);
    if (status == YK_OK && self->memory.handle)
        *window = block->windows = self;
    else
        free(self);
    return status;
}

/* OpenCL holds all that a handle reaches against the limit on a `constant` parameter. */
static bool serves(const yk_context *context, const yk_window *window, size_t offset, size_t bytes)
{
    size_t limit = context->device->driver.info.constant_bytes;
    return window->offset == offset && window->bytes >= bytes &&
           (window->bytes <= limit || bytes > limit);
}

static yk_status take(yk_context *context, yk_block *block, size_t offset, size_t bytes,
                      yk_window **window)
{
    size_t unused = 0;
    bool must_free = false;
    for (yk_window *other = block->windows; other; other = other->next) {
        if (serves(context, other, offset, bytes)) {
            atomic_fetch_add(&other->views, 1);
            *window = other;
            return YK_OK;
        }
        bool is_used = atomic_load(&other->views) > 0;
        bool overlaps = other->offset < offset + bytes && offset < other->offset + other->bytes;
        if (overlaps && is_used)
            return YK_OK;
        unused += !is_used;
        must_free |= overlaps;
    }
    if (must_free || unused > MOST_UNUSED)
        free_unused(context, block);
    return add(context, block, offset, bytes, window);
}

yk_status yk_window_take(yk_context *context, yk_block *block, size_t offset, size_t bytes,
                         yk_window **window)
{
    *window = NULL;
    if (offset % context->device->driver.kept_window_alignment != 0)
        return YK_OK;
    pthread_mutex_lock(&context->windows_lock);
    yk_status status = take(context, block, offset, bytes, window);
    pthread_mutex_unlock(&context->windows_lock);
    return status;
}

void yk_windows_free(yk_context *context, yk_block *block)
{
    for (yk_window *window; (window = block->windows);) {
        block->windows = window->next;
        free_window(context, window);
    }
}
