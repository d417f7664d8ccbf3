#ifndef YOKE_RUNTIME_BUFFER_H
#define YOKE_RUNTIME_BUFFER_H

#include "runtime/queue.h"

#include <yoke/buffer.h>

typedef struct yk_farewell yk_farewell;

typedef enum yk_buffer_source {
    YK_FROM_NOTHING, /* an empty buffer, or a view: the block is not its own */
    YK_FROM_POOL,
    YK_FROM_OWNER,  /* the owner's memory, such as a program's variable */
    YK_FROM_NATIVE, /* wrapped */
    YK_FROM_LOAN,   /* the block is the owner's too, which waits for its work */
} yk_buffer_source;

struct yk_buffer {
    yk_object object;
    yk_context *context;
    yk_type type;
    size_t count, bytes;

    yk_block *block;
    size_t offset;                 /* in the block, in bytes */
    yk_memory window;              /* what a kernel gets */
    struct yk_window *kept_window; /* where the block keeps it */
    bool is_hidden;                /* the driver has no window at this offset; see bounce.h */
    bool is_read_only;             /* as its views are; the lender of its memory may say so */
    yk_buffer_source source;
    void *owner; /* held: whatever keeps the block's memory alive, if the buffer does not */
    yk_farewell *_Atomic farewells;
    LIST_ENTRY(yk_buffer) in_block;
};

extern const yk_class yk_buffer_class;

/* Both store a buffer with one hold, which the caller drops after a failure too. The second is over
 * memory that lasts as long as `owner`, an object, which the buffer holds until all work on the
 * memory is done. */
yk_status yk_buffer_new(yk_context *context, yk_type type, size_t count, yk_buffer **buffer);
yk_status yk_buffer_over(yk_context *context, yk_memory memory, yk_type type, size_t count,
                         void *owner, yk_buffer **buffer);

/* The same for all the bytes of a block that `owner` has. */
yk_status yk_buffer_on_loan(yk_context *context, yk_block *block, void *owner, yk_buffer **buffer);

/* The same for a view that lies inside `whole`. `offset` is in bytes. */
yk_status yk_buffer_new_view(yk_buffer *whole, yk_type type, size_t offset, size_t count,
                             yk_buffer **buffer);
/* Gives a buffer from yk_buffer_over, and its views, a new address. The memory has no handle, the
 * block was marked `can_move` before any view was made, and no command on the host uses it. */
void yk_buffer_move(yk_buffer *whole, void *address);

/* Fails unless it is a buffer that the queue can work on. */
static inline yk_status yk_buffer_check(const yk_queue *queue, const yk_buffer *buffer)
{
    YK_TRY(yk_object_check(buffer, &yk_buffer_class));
    YK_TRY(yk_context_check_same(queue->context, buffer->context, "buffer"));
    return yk_usage_check(&buffer->block->usage, "buffer");
}

/* For a buffer that a command writes to. */
static inline yk_status yk_buffer_check_writable(const yk_buffer *buffer)
{
    return buffer->is_read_only ? yk_fail(YK_ERROR_STATE, "the buffer is read-only") : YK_OK;
}

bool yk_buffer_is_aligned(const yk_buffer *buffer, size_t alignment);
bool yk_buffers_overlap(const yk_buffer *a, const yk_buffer *b);

/* For a command's `issue`: copies the first bytes of buffers that do not overlap. */
yk_status yk_buffer_issue_copy(yk_queue *queue, const yk_buffer *to, const yk_buffer *from,
                               size_t bytes, void **fence);

/* The same for filling a buffer with a pattern that divides it. */
yk_status yk_buffer_issue_fill(yk_queue *queue, const yk_buffer *buffer, const char *pattern,
                               size_t pattern_bytes, void **fence);

/* Has the handlers of yk_buffer_on_destroy called, once the work on a dying buffer is done. */
void yk_farewells_post(yk_buffer *buffer);

#endif
