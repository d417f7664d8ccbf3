#include "runtime/pool.h"

#include "base/memory.h"
#include "runtime/context.h"
#include "runtime/device_account.h"
#include "runtime/window.h"

#include <yoke/size.h>

#define SMALLEST_BLOCK ((size_t)256)
/* Drivers map large blocks in pages of this size, so finer rounding would save nothing. */
#define LARGEST_STEP ((size_t)2 << 20)

static unsigned log2_of(size_t value)
{
    return 63 - (unsigned)__builtin_clzl(value);
}

static size_t step_of(size_t bytes)
{
    return ((size_t)1 << log2_of(bytes - 1)) / YK_BINS_PER_DOUBLING;
}

static size_t bin_of(size_t bytes)
{
    if (bytes <= SMALLEST_BLOCK)
        return 0;
    unsigned doubling = log2_of(bytes - 1);
    _Static_assert(YK_BINS_PER_DOUBLING == 1 << 3, "the shift below");
    return YK_BINS_PER_DOUBLING * (doubling - 1) + ((bytes - 1) >> (doubling - 3));
}

/* At most an eighth more, so that the block serves other sizes of its bin later. */
static size_t round_size(const yk_context *context, size_t bytes)
{
    if (bytes > context->pool.limit)
        return bytes;
    if (bytes <= SMALLEST_BLOCK)
        return SMALLEST_BLOCK;
    size_t step = step_of(bytes) < LARGEST_STEP ? step_of(bytes) : LARGEST_STEP;
    size_t rounded = (bytes + step - 1) / step * step;
    return rounded <= context->device->driver.info.max_buffer_bytes ? rounded : bytes;
}

void yk_pool_init(yk_pool *pool, size_t limit)
{
    pool->limit = limit;
    pthread_mutex_init(&pool->lock, NULL);
    TAILQ_INIT(&pool->idle);
}

static void unlist(yk_pool *pool, yk_block *block)
{
    LIST_REMOVE(block, in_bin);
    TAILQ_REMOVE(&pool->idle, block, by_age);
    pool->idle_bytes -= block->bytes;
}

static void free_block(yk_context *context, yk_block *block)
{
    yk_usage_drain(context, &block->usage);
    yk_windows_free(context, block);
    if (yk_process_is_running())
        context->ops->memory_destroy(context->driver, YK_DEVICE_MEMORY, &block->memory);
    yk_account_refund(&context->device->memory, block->bytes);
    free(block);
}

static yk_block *take_oldest_past(yk_pool *pool, size_t keep_bytes)
{
    pthread_mutex_lock(&pool->lock);
    yk_block *block = pool->idle_bytes > keep_bytes ? TAILQ_FIRST(&pool->idle) : NULL;
    if (block)
        unlist(pool, block);
    pthread_mutex_unlock(&pool->lock);
    return block;
}

void yk_pool_trim(yk_context *context, size_t keep_bytes)
{
    for (yk_block *block; (block = take_oldest_past(&context->pool, keep_bytes));)
        free_block(context, block);
}

static void trim_if_on_device(yk_context *context, void *device)
{
    if (context->device == device)
        yk_pool_trim(context, 0);
}

void yk_pools_trim(yk_device *device)
{
    yk_contexts_visit(trim_if_on_device, device);
}

static yk_status allocate(yk_context *context, yk_block *block)
{
    yk_device *device = context->device;
    YK_TRY(yk_device_charge(device, block->bytes));
    /* OpenCL drivers may promise memory that they lack, and fail when it is first used. */
    yk_status status = atomic_load(&device->memory.bytes) > device->driver.info.memory_bytes
                           ? yk_fail(YK_ERROR_MEMORY, "the device is full")
                           : context->ops->memory_create(context->driver, YK_DEVICE_MEMORY,
                                                         block->bytes, &block->memory);
    if (status == YK_OK)
        yk_account_note_peaks(&device->memory);
    else
        yk_account_refund(&device->memory, block->bytes);
    if (status == YK_ERROR_MEMORY)
        yk_error_prefix("cannot allocate %s on %s, where Yoke uses %s of %s",
                        yk_size_format(block->bytes).text, device->selector,
                        yk_size_format(atomic_load(&device->memory.bytes)).text,
                        yk_size_format(device->driver.info.memory_bytes).text);
    return status;
}

static yk_status create_block(yk_context *context, size_t bytes, yk_block **block)
{
    yk_block *made = yk_allocate(1, sizeof *made);
    if (!made)
        return YK_ERROR_MEMORY;
    made->bytes = round_size(context, bytes);
    yk_failure *saved = yk_error_save();
    yk_status status = allocate(context, made);
    if (status == YK_ERROR_MEMORY || status == YK_ERROR_BUDGET) {
        yk_error_restore(yk_failure_hold(saved));
        yk_pools_trim(context->device);
        made->bytes = bytes;
        status = allocate(context, made);
    }
    yk_failure_drop(saved);
    if (status != YK_OK) {
        free(made);
        return status;
    }
    pthread_mutex_lock(&context->pool.lock);
    context->pool.used_bytes += made->bytes;
    pthread_mutex_unlock(&context->pool.lock);
    *block = made;
    return YK_OK;
}

yk_status yk_pool_take(yk_context *context, size_t bytes, yk_block **block)
{
    yk_pool *pool = &context->pool;
    pthread_mutex_lock(&pool->lock);
    yk_block *found = LIST_FIRST(&pool->bins[bin_of(bytes)]);
    while (found && found->bytes < bytes)
        found = LIST_NEXT(found, in_bin);
    if (found) {
        unlist(pool, found);
        pool->used_bytes += found->bytes;
    }
    pthread_mutex_unlock(&pool->lock);
    *block = found;
    return found ? YK_OK : create_block(context, bytes, block);
}

void yk_pool_give(yk_context *context, yk_block *block)
{
    yk_pool *pool = &context->pool;
    yk_usage_release(context, &block->usage);
    bool is_kept =
        block->bytes <= pool->limit && !atomic_load_explicit(&block->is_lent, memory_order_relaxed);
    pthread_mutex_lock(&pool->lock);
    pool->used_bytes -= block->bytes;
    if (is_kept) {
        LIST_INSERT_HEAD(&pool->bins[bin_of(block->bytes)], block, in_bin);
        TAILQ_INSERT_TAIL(&pool->idle, block, by_age);
        pool->idle_bytes += block->bytes;
    }
    bool is_over = pool->idle_bytes > pool->limit;
    pthread_mutex_unlock(&pool->lock);
    if (!is_kept)
        free_block(context, block);
    if (is_over)
        yk_pool_trim(context, pool->limit);
}
