/* Typed device memory. Buffers and views count elements; host memory is given in bytes. */
#ifndef YOKE_BUFFER_H
#define YOKE_BUFFER_H

#include <yoke/type.h>

YK_BEGIN_DECLARATIONS

/* The contents are undefined. The memory comes from the context's pool, and may be reused as soon
 * as the buffer is released: work on the new buffer is ordered after work on the old one. */
YK_API yk_buffer *yk_buffer_create(yk_context *context, yk_type type, size_t count);

/* A buffer that holds a copy of `data`, ready for any queue when the call returns. */
YK_API yk_buffer *yk_buffer_from(yk_context *context, yk_type type, size_t count, const void *data);

/* `count` elements from element `first` on, sharing the buffer's memory. A view is a buffer in
 * every way, can start at any element, and keeps the memory alive.
 *
 * One limit holds on OpenCL devices other than CPUs, where a kernel gets a copy of a view that is
 * not aligned for a sub-buffer: a launch refuses another argument that overlaps such a view and
 * starts elsewhere, unless both are read-only. NVIDIA's OpenCL also has no sub-buffer for a view
 * that partly overlaps an older one, while that or a view that starts with it lives. There, this
 * call may wait for the buffer's work, to free the sub-buffers of released views. */
YK_API yk_buffer *yk_buffer_view(yk_buffer *buffer, size_t first, size_t count);

/* A view of the same bytes as another type. They must be whole, aligned elements of it. */
YK_API yk_buffer *yk_buffer_cast(yk_buffer *buffer, yk_type type);

/* Calls the handler once, on a Yoke thread, when the buffer and the views that keep it alive are
 * gone and the device is done with it. The handler added last runs first. */
YK_API yk_status yk_buffer_on_destroy(yk_buffer *buffer, yk_destructor handler, void *data);

YK_API yk_context *yk_buffer_context(const yk_buffer *buffer);
YK_API yk_type yk_buffer_type(const yk_buffer *buffer);
YK_API size_t yk_buffer_count(const yk_buffer *buffer);
YK_API size_t yk_buffer_bytes(const yk_buffer *buffer);

/* True of a read-only tensor's buffer (see yk_dlpack_import) and of its views. */
YK_API bool yk_buffer_is_read_only(const yk_buffer *buffer);

/* Commands that transfer the first `bytes` of a buffer, a whole number of elements; use a view to
 * start elsewhere. The host memory must stay valid, and a write's unchanged, until the command is
 * done. Ordinary memory is fine: large transfers are staged through pinned pieces. */
YK_API yk_status yk_buffer_read(yk_queue *queue, yk_buffer *buffer, void *host, size_t bytes,
                                yk_event **done);
YK_API yk_status yk_buffer_write(yk_queue *queue, yk_buffer *buffer, const void *host, size_t bytes,
                                 yk_event **done);

/* The same, waiting until the transfer and all before it is done. */
YK_API yk_status yk_buffer_get(yk_queue *queue, yk_buffer *buffer, void *host, size_t bytes);
YK_API yk_status yk_buffer_put(yk_queue *queue, yk_buffer *buffer, const void *host, size_t bytes);

/* Both must have the same count and matching types, and must not overlap. */
YK_API yk_status yk_buffer_copy(yk_queue *queue, yk_buffer *to, yk_buffer *from, yk_event **done);

/* Sets every element to the one at `element`, which is copied. `bytes` is the element's size. */
YK_API yk_status yk_buffer_fill(yk_queue *queue, yk_buffer *buffer, const void *element,
                                size_t bytes, yk_event **done);
YK_API yk_status yk_buffer_zero(yk_queue *queue, yk_buffer *buffer, yk_event **done);

YK_END_DECLARATIONS

#endif
