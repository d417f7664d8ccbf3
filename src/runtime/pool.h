/* Device memory kept for reuse. A block is handed out again at once; its usage orders the new
 * owner's work behind the old one's. */
#ifndef YOKE_RUNTIME_POOL_H
#define YOKE_RUNTIME_POOL_H

#include "backend/backend.h"
#include "runtime/usage.h"

#include <pthread.h>
#include <sys/queue.h>

typedef struct yk_block {
    yk_memory memory;
    size_t bytes;
    yk_usage usage;
    /* Another library has had it, on streams that Yoke cannot see. It is not kept for reuse, since
     * only the driver's own freeing waits for those. */
    atomic_bool is_lent;
    bool can_move;                /* see yk_buffer_move */
    LIST_HEAD(, yk_buffer) views; /* only if it can move; guarded by a lock in buffer.c */
    struct yk_window *windows;    /* see window.h */
    LIST_ENTRY(yk_block) in_bin;
    TAILQ_ENTRY(yk_block) by_age;
} yk_block;

enum {
    YK_BINS_PER_DOUBLING = 8,
    YK_BIN_COUNT = 64 * YK_BINS_PER_DOUBLING
};

typedef struct yk_pool {
    size_t limit;         /* of idle bytes; 0 also turns rounding off */
    pthread_mutex_t lock; /* guards the rest */
    size_t used_bytes, idle_bytes;
    LIST_HEAD(, yk_block) bins[YK_BIN_COUNT];
    TAILQ_HEAD(, yk_block) idle; /* oldest first */
} yk_pool;

void yk_pool_init(yk_pool *pool, size_t limit);

/* A block of at least `bytes`, which is not 0. */
yk_status yk_pool_take(yk_context *context, size_t bytes, yk_block **block);
void yk_pool_give(yk_context *context, yk_block *block);

/* Frees idle blocks, oldest first, until at most `keep_bytes` of them are left. */
void yk_pool_trim(yk_context *context, size_t keep_bytes);

/* Frees the idle blocks of all contexts on a device. */
void yk_pools_trim(yk_device *device);

#endif
