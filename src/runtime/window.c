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

/* The lock is let go for the wait, so a window goes only if no view has had it since before. */
static void free_unused(yk_context *context, yk_block *block)
{
    uint64_t round = ++context->window_rounds;
    for (yk_window *window = block->windows; window; window = window->next)
        if (!window->unused_since && atomic_load(&window->views) == 0)
            window->unused_since = round;
    pthread_mutex_unlock(&context->windows_lock);
    yk_work_await(context, yk_usage_work(context, &block->usage), YK_NO_DEADLINE);
    pthread_mutex_lock(&context->windows_lock);
    for (yk_window **link = &block->windows, *window; (window = *link);) {
        if (!window->unused_since || window->unused_since > round) {
            link = &window->next;
            continue;
        }
        *link = window->next;
        free_window(context, window);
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

/* A longer one would be in others' way for nothing, unless it is so already. OpenCL holds all that
 * a handle reaches against the limit on a `constant` parameter. */
static bool serves(const yk_context *context, const yk_window *window, size_t offset, size_t bytes)
{
    size_t limit = context->device->driver.info.constant_bytes;
    bool is_longer = window->bytes > bytes && (window->bytes <= limit || bytes > limit);
    return window->offset == offset &&
           (window->bytes == bytes || (is_longer && atomic_load(&window->views) > 0));
}

typedef enum finding {
    SHARED,
    TAKEN,
    LITTERED,
    CLEAR
} finding;

static finding look_at(const yk_context *context, const yk_block *block, size_t offset,
                       size_t bytes, yk_window **shared)
{
    size_t unused = 0;
    bool is_littered = false;
    for (yk_window *other = block->windows; other; other = other->next) {
        if (serves(context, other, offset, bytes)) {
            atomic_fetch_add(&other->views, 1);
            other->unused_since = 0;
            *shared = other;
            return SHARED;
        }
        bool is_used = atomic_load(&other->views) > 0;
        bool overlaps = other->offset < offset + bytes && offset < other->offset + other->bytes;
        if (overlaps && is_used)
            return TAKEN;
        unused += !is_used;
        is_littered |= overlaps;
    }
    return is_littered || unused > MOST_UNUSED ? LITTERED : CLEAR;
}

yk_status yk_window_take(yk_context *context, yk_block *block, size_t offset, size_t bytes,
                         yk_window **window)
{
    *window = NULL;
    if (offset % context->device->driver.kept_window_alignment != 0)
        return YK_OK;
    finding found;
    pthread_mutex_lock(&context->windows_lock);
    while ((found = look_at(context, block, offset, bytes, window)) == LITTERED)
        free_unused(context, block);
    yk_status status = found == CLEAR ? add(context, block, offset, bytes, window) : YK_OK;
    pthread_mutex_unlock(&context->windows_lock);
    return status;
}

void yk_windows_free(yk_context *context, yk_block *block)
{
    if (!block->windows)
        return;
    pthread_mutex_lock(&context->windows_lock); /* another block may wrap the same memory */
    for (yk_window *window; (window = block->windows);) {
        block->windows = window->next;
        free_window(context, window);
    }
    pthread_mutex_unlock(&context->windows_lock);
}
