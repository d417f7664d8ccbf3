/* Memory has a cl_mem. Where it lies in shared virtual memory it has an address too, which lets a
 * kernel start at any element: a sub-buffer needs an offset of whole 128 bytes or more. */
#include "backend/opencl/ops.h"

enum {
    SVM_ALIGNMENT = 128,   /* that of the largest type; drivers refuse more */
    SMALL_WRITE = 64 << 10 /* on NVIDIA's driver, a blocking write is the faster only above this */
};

static yk_status create_buffer(const yk_driver_context *context, cl_mem_flags flags, size_t bytes,
                               yk_memory *memory)
{
    cl_int code;
    memory->handle = yk_cl.CreateBuffer(context->native, CL_MEM_READ_WRITE | flags, bytes,
                                        memory->address, &code);
    return yk_opencl_check_allocation("clCreateBuffer", code);
}

static yk_status create_virtual(const yk_driver_context *context, cl_svm_mem_flags flags,
                                size_t bytes, yk_memory *memory)
{
    memory->address =
        yk_cl.SVMAlloc(context->native, CL_MEM_READ_WRITE | flags, bytes, SVM_ALIGNMENT);
    if (!memory->address)
        return yk_fail(YK_ERROR_MEMORY, "clSVMAlloc failed");
    yk_status status = create_buffer(context, CL_MEM_USE_HOST_PTR, bytes, memory);
    if (status != YK_OK)
        yk_cl.SVMFree(context->native, memory->address);
    return status;
}

/* OpenCL has no call for pinned memory, but this is what drivers give for a mapped host buffer. */
static yk_status create_pinned(const yk_opencl_context *context, size_t bytes, yk_memory *memory)
{
    YK_TRY(create_buffer(&context->base, CL_MEM_ALLOC_HOST_PTR, bytes, memory));
    cl_int code;
    memory->address =
        yk_cl.EnqueueMapBuffer(context->mapper, memory->handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                               0, bytes, 0, NULL, NULL, &code);
    if (code != CL_SUCCESS)
        yk_cl.ReleaseMemObject(memory->handle);
    return yk_opencl_check_allocation("clEnqueueMapBuffer", code);
}

yk_status yk_opencl_memory_create(yk_driver_context *context, yk_memory_kind kind, size_t bytes,
                                  yk_memory *memory)
{
    const yk_opencl_context *self = (yk_opencl_context *)context;
    *memory = (yk_memory){0};
    if (kind == YK_PINNED_MEMORY)
        return create_pinned(self, bytes, memory);
    if (kind == YK_SHARED_MEMORY && !(self->svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER))
        return yk_fail(YK_ERROR_UNSUPPORTED, "%s has no fine-grained shared virtual memory",
                       context->device->info.name);
    if (kind == YK_SHARED_MEMORY)
        return create_virtual(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, bytes, memory);
    if (self->svm && context->device->info.type == YK_DEVICE_CPU)
        return create_virtual(context, 0, bytes, memory);
    return create_buffer(context, 0, bytes, memory);
}

/* A CPU's buffer that lies in shared virtual memory, as Yoke's own do, can have no sub-buffer. */
static yk_status find_address(const yk_driver_context *context, yk_memory *memory)
{
    cl_bool is_virtual = CL_FALSE;
    if (((const yk_opencl_context *)context)->svm && context->device->info.type == YK_DEVICE_CPU)
        YK_TRY(YK_CL(GetMemObjectInfo, memory->handle, CL_MEM_USES_SVM_POINTER, sizeof is_virtual,
                     &is_virtual, NULL));
    void *address = NULL;
    if (is_virtual)
        YK_TRY(YK_CL(GetMemObjectInfo, memory->handle, CL_MEM_HOST_PTR, sizeof address, &address,
                     NULL));
    /* Otherwise the driver may work on a copy. */
    if ((uintptr_t)address % SVM_ALIGNMENT == 0)
        memory->address = address;
    return YK_OK;
}

yk_status yk_opencl_memory_wrap(yk_driver_context *context, void *handle, yk_memory *memory,
                                size_t *bytes)
{
    cl_context owner;
    cl_mem_object_type type;
    YK_TRY(YK_CL(GetMemObjectInfo, handle, CL_MEM_CONTEXT, sizeof owner, &owner, NULL));
    YK_TRY(YK_CL(GetMemObjectInfo, handle, CL_MEM_TYPE, sizeof type, &type, NULL));
    YK_TRY(YK_CL(GetMemObjectInfo, handle, CL_MEM_SIZE, sizeof *bytes, bytes, NULL));
    YK_TRY(yk_opencl_check_owner(context, owner, "buffer"));
    if (type != CL_MEM_OBJECT_BUFFER)
        return yk_fail(YK_ERROR_WRONG_OBJECT, "the native object is not a buffer");
    *memory = (yk_memory){handle, NULL};
    YK_TRY(find_address(context, memory));
    return YK_CL(RetainMemObject, handle);
}

/* Intel's driver would work on a copy of memory that is not aligned. So the buffer starts earlier
 * in the same page, and a kernel gets an address. */
yk_status yk_opencl_memory_borrow(yk_driver_context *context, void *host, size_t bytes,
                                  yk_memory *memory)
{
    const yk_device_info *device = &context->device->info;
    if (!((yk_opencl_context *)context)->svm)
        return yk_fail(YK_ERROR_UNSUPPORTED, "%s has no shared virtual memory", device->name);
    size_t before = (uintptr_t)host % SVM_ALIGNMENT;
    if (bytes > device->max_buffer_bytes - before)
        return yk_fail(YK_ERROR_LIMIT, "%zu bytes are more than the %zu of one buffer on %s", bytes,
                       device->max_buffer_bytes - before, device->selector);
    *memory = (yk_memory){NULL, (void *)((uintptr_t)host - before)};
    return create_buffer(context, CL_MEM_USE_HOST_PTR, before + bytes, memory);
}

void yk_opencl_memory_destroy(yk_driver_context *context, yk_memory_kind kind, yk_memory *memory)
{
    const yk_opencl_context *self = (yk_opencl_context *)context;
    if (kind == YK_PINNED_MEMORY) {
        yk_cl.EnqueueUnmapMemObject(self->mapper, memory->handle, memory->address, 0, NULL, NULL);
        yk_cl.Finish(self->mapper);
    }
    yk_cl.ReleaseMemObject(memory->handle);
    if ((kind == YK_DEVICE_MEMORY || kind == YK_SHARED_MEMORY) && memory->address)
        yk_cl.SVMFree(context->native, memory->address);
}

yk_status yk_opencl_window_create(yk_driver_context *context, const yk_memory *memory,
                                  size_t offset, size_t bytes, yk_memory *window)
{
    *window = (yk_memory){NULL, memory->address ? (char *)memory->address + offset : NULL};
    cl_uint alignment_bits;
    YK_TRY(YK_CL(GetDeviceInfo, context->device->native, CL_DEVICE_MEM_BASE_ADDR_ALIGN,
                 sizeof alignment_bits, &alignment_bits, NULL));
    if (8 * offset % alignment_bits != 0)
        return YK_OK;
    /* Over shared virtual memory, sub-buffers crash PoCL 7 and Intel names a parent of its own. A
     * second buffer serves only on a CPU: any other device may work on a copy of it. */
    if (memory->address)
        return context->device->info.type == YK_DEVICE_CPU
                   ? create_buffer(context, CL_MEM_USE_HOST_PTR, bytes, window)
                   : YK_OK;
    /* Sub-buffers do not nest, and wrapped memory may be one. */
    cl_mem parent;
    cl_buffer_region region = {0, bytes};
    YK_TRY(YK_CL(GetMemObjectInfo, memory->handle, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent,
                 &parent, NULL));
    YK_TRY(YK_CL(GetMemObjectInfo, memory->handle, CL_MEM_OFFSET, sizeof region.origin,
                 &region.origin, NULL));
    region.origin += offset;
    cl_int code;
    window->handle = yk_cl.CreateSubBuffer(parent ? parent : memory->handle, 0,
                                           CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    return yk_opencl_check("clCreateSubBuffer", code);
}

void yk_opencl_window_destroy(yk_driver_context *context, yk_memory *window)
{
    (void)context;
    if (window->handle)
        yk_cl.ReleaseMemObject(window->handle);
}

static yk_status enqueue_transfer(const yk_driver_context *context, void *queue,
                                  const yk_driver_transfer *transfer, void **done)
{
    cl_mem buffer = transfer->memory->handle;
    if (transfer->to_host)
        return YK_CL(EnqueueReadBuffer, queue, buffer,
                     transfer->wait ||
                         (transfer->is_ordinary && yk_opencl_blocks_on_reads(context)),
                     transfer->offset, transfer->bytes, transfer->host, 0, NULL, (cl_event *)done);
    /* A blocking write may return when the driver has copied the data, before the device has it. */
    bool blocks = transfer->wait && transfer->bytes > SMALL_WRITE;
    YK_TRY(YK_CL(EnqueueWriteBuffer, queue, buffer, blocks, transfer->offset, transfer->bytes,
                 transfer->host, 0, NULL, (cl_event *)done));
    return transfer->wait ? YK_CL(Finish, queue) : YK_OK;
}

yk_status yk_opencl_transfer(yk_driver_context *context, void *queue,
                             const yk_driver_transfer *transfer, void **done)
{
    if (transfer->wait && yk_opencl_hides_failures(context)) {
        yk_driver_transfer started = *transfer;
        void *last;
        started.wait = false;
        YK_TRY(enqueue_transfer(context, queue, &started, &last));
        return yk_opencl_await_last(context, last);
    }
    return enqueue_transfer(context, queue, transfer, done);
}

yk_status yk_opencl_copy(yk_driver_context *context, void *queue, const yk_memory *to,
                         size_t to_offset, const yk_memory *from, size_t from_offset, size_t bytes,
                         void **done)
{
    (void)context;
    return YK_CL(EnqueueCopyBuffer, queue, from->handle, to->handle, from_offset, to_offset, bytes,
                 0, NULL, (cl_event *)done);
}

/* NVIDIA's driver cuts a fill's size and offset to 32 bits, one of them signed. */
#define FILL_REACH ((size_t)1 << 30)
#define FILL_SEED ((size_t)1 << 20)

/* Fills a small buffer instead, and doubles a copy of that. */
static yk_status fill_far(yk_driver_context *context, void *queue, const yk_memory *memory,
                          size_t offset, size_t bytes, const void *pattern, size_t pattern_bytes)
{
    size_t filled = bytes < FILL_SEED ? bytes : FILL_SEED;
    yk_memory seed = {0};
    YK_TRY(create_buffer(context, 0, filled, &seed));
    yk_status status = YK_CL(EnqueueFillBuffer, queue, seed.handle, pattern, pattern_bytes, 0,
                             filled, 0, NULL, NULL);
    if (status == YK_OK)
        status = yk_opencl_copy(context, queue, memory, offset, &seed, 0, filled, NULL);
    yk_cl.ReleaseMemObject(seed.handle);
    for (; status == YK_OK && filled < bytes; filled *= 2)
        status = yk_opencl_copy(context, queue, memory, offset + filled, memory, offset,
                                bytes - filled < filled ? bytes - filled : filled, NULL);
    return status;
}

yk_status yk_opencl_fill(yk_driver_context *context, void *queue, const yk_memory *memory,
                         size_t offset, size_t bytes, const void *pattern, size_t pattern_bytes,
                         void **done)
{
    if (offset + bytes <= FILL_REACH || context->device->info.type == YK_DEVICE_CPU ||
        memory->address)
        return YK_CL(EnqueueFillBuffer, queue, memory->handle, pattern, pattern_bytes, offset,
                     bytes, 0, NULL, (cl_event *)done);
    YK_TRY(fill_far(context, queue, memory, offset, bytes, pattern, pattern_bytes));
    return done ? yk_opencl_fence_record(context, queue, done) : YK_OK;
}
