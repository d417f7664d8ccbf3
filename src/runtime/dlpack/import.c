/* Buffers over other libraries' tensors. */
#include "runtime/buffer.h"
#include "runtime/dlpack/tensor.h"
#include "runtime/wait.h"
#include "runtime/window.h"

#include <inttypes.h>
#include <stdlib.h>

/* The owner of an imported buffer's block. It outlives the buffer until the work is done, so that a
 * release never waits for the device. */
typedef struct loan {
    yk_object object;
    yk_context *context; /* held */
    yk_block block;
    yk_dl_versioned *versioned; /* one of these is set, once the import has succeeded */
    yk_dl_legacy *legacy;
    yk_task task;
} loan;

static void give_back(yk_task *task)
{
    loan *self = YK_CONTAINER(task, loan, task);
    yk_context *context = self->context;
    yk_work_await(context, self->block.usage.stale, YK_NO_DEADLINE);
    yk_windows_free(context, &self->block);
    if (self->block.bytes && yk_process_is_running())
        context->ops->memory_destroy(context->driver, YK_WRAPPED_MEMORY, &self->block.memory);
    if (self->versioned && self->versioned->deleter)
        self->versioned->deleter((void *)self->versioned);
    if (self->legacy && self->legacy->deleter)
        self->legacy->deleter((void *)self->legacy);
    free(self);
    yk_drop(context);
}

/* A deleter may wait for Python's lock, whose holder may be waiting for this thread's queue. */
static void destroy(void *object)
{
    loan *self = object;
    yk_usage_release(self->context, &self->block.usage);
    self->task.run = give_back;
    if (!yk_worker_is_here() && yk_work_is_done(self->context, self->block.usage.stale))
        give_back(&self->task);
    else
        yk_task_post(&self->task);
}

static const yk_class loan_class = {
    .name = "tensor", .destroy = destroy, .uses_driver = true, .frees_itself = true};

static bool is_on_host(const yk_context *context, const yk_dl_tensor *tensor)
{
    return tensor->device_type == YK_DL_CPU ||
           (tensor->device_type == YK_DL_CUDA_HOST && context->ops != &yk_cuda_ops);
}

static yk_status check_device(const yk_context *context, const yk_dl_tensor *tensor)
{
    const yk_device *device = context->device;
    bool is_cuda = context->ops == &yk_cuda_ops;
    if (is_on_host(context, tensor))
        return device->driver.info.type == YK_DEVICE_CPU && context->ops->memory_borrow
                   ? YK_OK
                   : yk_fail(YK_ERROR_WRONG_CONTEXT,
                             "the tensor is in the host's memory, and %s is no CPU",
                             device->selector);
    switch (tensor->device_type) {
    case YK_DL_CUDA:
        if (is_cuda && tensor->device_id == (intptr_t)device->driver.native)
            return YK_OK;
        return yk_fail(YK_ERROR_WRONG_CONTEXT, "the tensor is on cuda:%" PRId32 ", not on %s",
                       tensor->device_id, device->selector);
    case YK_DL_CUDA_HOST:
    case YK_DL_CUDA_MANAGED:
        return is_cuda ? YK_OK
                       : yk_fail(YK_ERROR_WRONG_CONTEXT, "the tensor is CUDA's, and not on %s",
                                 device->selector);
    case YK_DL_OPENCL: /* libraries number these devices differently, and a cl_mem tells */
        return is_cuda ? yk_fail(YK_ERROR_WRONG_CONTEXT, "the tensor is OpenCL's, and not on %s",
                                 device->selector)
                       : YK_OK;
    default:
        return yk_fail(YK_ERROR_UNSUPPORTED,
                       "DLPack's device type %" PRId32 " is not the host, CUDA or OpenCL",
                       tensor->device_type);
    }
}

/* Gives the block its memory, and stores where in that the tensor starts. */
static yk_status take_memory(loan *self, const yk_dl_tensor *tensor, size_t bytes, size_t *offset)
{
    const yk_context *context = self->context;
    yk_block *block = &self->block;
    bool is_handle = tensor->device_type == YK_DL_OPENCL;
    uintptr_t start, end;
    if (__builtin_add_overflow(is_handle ? 0 : (uintptr_t)tensor->data, tensor->byte_offset,
                               &start) ||
        __builtin_add_overflow(start, bytes, &end))
        return yk_fail(YK_ERROR_OVERFLOW, "the tensor's offset of %" PRIu64 " bytes overflows",
                       tensor->byte_offset);
    size_t reach = SIZE_MAX;
    if (is_on_host(context, tensor))
        YK_TRY(context->ops->memory_borrow(context->driver, (void *)start, bytes, &block->memory));
    else
        YK_TRY(context->ops->memory_wrap(context->driver, is_handle ? tensor->data : (void *)start,
                                         &block->memory, &reach));
    *offset = is_handle ? start : start - (uintptr_t)block->memory.address;
    block->bytes = *offset + bytes;
    if (block->bytes > reach)
        return yk_fail(YK_ERROR_BOUNDS, "the tensor needs %zu bytes, but its memory has %zu",
                       block->bytes, reach);
    return YK_OK;
}

static yk_status borrow(loan *self, const yk_dl_tensor *tensor, bool is_read_only,
                        yk_buffer **buffer)
{
    yk_type type;
    size_t count, bytes, offset = 0;
    YK_TRY(check_device(self->context, tensor));
    YK_TRY(yk_dl_type_read(tensor->type, &type));
    YK_TRY(yk_dl_count(tensor, &count));
    YK_TRY(yk_type_bytes(type, count, &bytes));
    if (count > 0 && !tensor->data)
        return yk_fail(YK_ERROR_INVALID, "the tensor's data is NULL");
    if (count > 0)
        YK_TRY(take_memory(self, tensor, bytes, &offset));
    const yk_type_info *info = yk_type_lookup(type);
    if (((uintptr_t)self->block.memory.address + offset) % info->alignment != 0)
        return yk_fail(YK_ERROR_TYPE, "the tensor is not aligned to the %zu bytes of %s",
                       info->alignment, info->name);

    yk_buffer *whole;
    yk_status status = yk_buffer_on_loan(self->context, &self->block, self, &whole);
    if (status == YK_OK) {
        whole->is_read_only = is_read_only;
        status = yk_buffer_new_view(whole, type, offset, count, buffer);
    }
    yk_drop(whole);
    return status;
}

static yk_status import(yk_context *context, yk_dl_versioned *versioned, yk_dl_legacy *legacy,
                        yk_buffer **buffer)
{
    YK_TRY(yk_object_check(context, &yk_context_class));
    if (!versioned && !legacy) {
        yk_error_set_null("tensor");
        return YK_ERROR_NULL_OBJECT;
    }
    if (versioned && versioned->major != YK_DL_MAJOR_VERSION)
        return yk_fail(YK_ERROR_UNSUPPORTED,
                       "the tensor is of DLPack %" PRIu32 ".%" PRIu32 ", and Yoke knows version %d",
                       versioned->major, versioned->minor, YK_DL_MAJOR_VERSION);
    loan *self = yk_object_new(&loan_class, sizeof *self);
    if (!self)
        return YK_ERROR_MEMORY;
    self->context = yk_hold(context);
    yk_status status =
        versioned ? borrow(self, &versioned->tensor, versioned->flags & YK_DL_READ_ONLY, buffer)
                  : borrow(self, &legacy->tensor, false, buffer);
    if (status == YK_OK) {
        self->versioned = versioned;
        self->legacy = legacy;
    }
    yk_drop(self);
    return status;
}

yk_buffer *yk_dlpack_import(yk_context *context, struct DLManagedTensorVersioned *tensor)
{
    yk_buffer *buffer = NULL;
    yk_status status = import(context, (yk_dl_versioned *)tensor, NULL, &buffer);
    return yk_publish_in(yk_as_context(context), __func__, status, buffer);
}

yk_buffer *yk_dlpack_import_legacy(yk_context *context, struct DLManagedTensor *tensor)
{
    yk_buffer *buffer = NULL;
    yk_status status = import(context, NULL, (yk_dl_legacy *)tensor, &buffer);
    return yk_publish_in(yk_as_context(context), __func__, status, buffer);
}
