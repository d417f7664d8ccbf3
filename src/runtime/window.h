/* NVIDIA's OpenCL crashes over sub-buffers of one buffer that overlap without being the same, and
 * over threads that make or free them at once. So there a block keeps its windows, which views
 * share, and frees one only while no work can still hold it. */
#ifndef YOKE_RUNTIME_WINDOW_H
#define YOKE_RUNTIME_WINDOW_H

#include "runtime/pool.h"

typedef struct yk_window {
    yk_memory memory;
    size_t offset, bytes;
    atomic_size_t views;
    uint64_t unused_since; /* the round of freeing that found it so, or 0 */
    struct yk_window *next;
} yk_window;

/* Stores NULL if the driver has none at this offset, or if another view's is in the way. It waits
 * for the block's work if it must free a window that a view had. */
yk_status yk_window_take(yk_context *context, yk_block *block, size_t offset, size_t bytes,
                         yk_window **window);

static inline void yk_window_give(yk_window *window)
{
    atomic_fetch_sub(&window->views, 1);
}

/* For a block that has no views and no work left. */
void yk_windows_free(yk_context *context, yk_block *block);

#endif
