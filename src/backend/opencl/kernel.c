#include "backend/opencl/ops.h"
#include "base/memory.h"

#include <pthread.h>

typedef struct opencl_function {
    yk_driver_kernel base;
    pthread_mutex_t lock; /* a cl_kernel holds its arguments until they are enqueued */
} opencl_function;

yk_status yk_opencl_module_wrap(yk_driver_context *context, void *module)
{
    cl_context owner;
    YK_TRY(YK_CL(GetProgramInfo, module, CL_PROGRAM_CONTEXT, sizeof owner, &owner, NULL));
    YK_TRY(yk_opencl_check_owner(context, owner, "program"));
    return YK_CL(RetainProgram, module);
}

void yk_opencl_module_destroy(yk_driver_context *context, void *module, bool wrapped)
{
    (void)context, (void)wrapped;
    yk_cl.ReleaseProgram(module);
}

#define QUERY(name, field)                                                              \
    YK_CL(GetKernelWorkGroupInfo, kernel, device, CL_KERNEL_##name, sizeof info->field, \
          &info->field, NULL)

static yk_status describe(cl_kernel kernel, cl_device_id device, yk_kernel_info *info)
{
    YK_TRY(QUERY(WORK_GROUP_SIZE, max_group_size));
    YK_TRY(QUERY(PREFERRED_WORK_GROUP_SIZE_MULTIPLE, group_multiple));
    YK_TRY(QUERY(COMPILE_WORK_GROUP_SIZE, required_group));
    /* The kernel was built for this size, so if a driver reports less, the launch has the last
     * word. */
    size_t required = info->required_group[0] * info->required_group[1] * info->required_group[2];
    info->max_group_size = required > info->max_group_size ? required : info->max_group_size;
    YK_TRY(QUERY(LOCAL_MEM_SIZE, local_bytes));
    return QUERY(PRIVATE_MEM_SIZE, private_bytes);
}

yk_status yk_opencl_function_create(yk_driver_context *context, void *module, const char *symbol,
                                    yk_driver_kernel **function)
{
    opencl_function *self = yk_allocate(1, sizeof *self);
    if (!self)
        return YK_ERROR_MEMORY;
    pthread_mutex_init(&self->lock, NULL);
    cl_int code;
    self->base.native = yk_cl.CreateKernel(module, symbol, &code);
    yk_status status = yk_opencl_check("clCreateKernel", code);
    if (status == YK_OK)
        status = describe(self->base.native, context->device->native, &self->base.info);
    /* NVIDIA's driver says 256 of any kernel, which is what the most registers would allow. */
    if (yk_opencl_driver_is_nvidias(context->device))
        self->base.group_size_to_try = context->device->info.max_group_size;
    if (status == YK_OK)
        *function = &self->base;
    else
        yk_opencl_function_destroy(context, &self->base);
    return status;
}

void yk_opencl_function_destroy(yk_driver_context *context, yk_driver_kernel *function)
{
    (void)context;
    if (function->native)
        yk_cl.ReleaseKernel(function->native);
    pthread_mutex_destroy(&((opencl_function *)function)->lock);
    free(function);
}

static yk_status set_argument(cl_kernel kernel, cl_uint index, const yk_driver_arg *arg)
{
    if (arg->how != YK_PASS_MEMORY)
        return YK_CL(SetKernelArg, kernel, index, arg->bytes, arg->data);
    const yk_memory *memory = arg->data;
    if (memory->handle || !memory->address)
        return YK_CL(SetKernelArg, kernel, index, sizeof(cl_mem), &memory->handle);
    return YK_CL(SetKernelArgSVMPointer, kernel, index, memory->address);
}

YK_HOT yk_status yk_opencl_launch(yk_driver_context *context, void *queue,
                                  yk_driver_kernel *function, const yk_range *range,
                                  const yk_driver_arg *args, size_t count, void **done)
{
    (void)context;
    pthread_mutex_t *lock = &((opencl_function *)function)->lock;
    yk_status status = YK_OK;
    pthread_mutex_lock(lock);
    for (cl_uint i = 0; i < count && status == YK_OK; i++)
        status = set_argument(function->native, i, &args[i]);
    if (status == YK_OK)
        status = YK_CL(EnqueueNDRangeKernel, queue, function->native, range->dimensions,
                       range->offset, range->items, range->group, 0, NULL, (cl_event *)done);
    pthread_mutex_unlock(lock);
    return status;
}
