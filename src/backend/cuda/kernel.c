#include "backend/cuda/ops.h"
#include "base/memory.h"

yk_status yk_cuda_module_load(yk_driver_context *context, const yk_compiled *compiled,
                              void **module)
{
    if (memmem(compiled->image.data, compiled->image.size, "vprintf", strlen("vprintf")))
        atomic_store(&((yk_cuda_context *)context)->prints, true);
    return YK_CU_IN(context, ModuleLoadData, module, compiled->image.data);
}

yk_status yk_cuda_module_wrap(yk_driver_context *context, void *module)
{
    (void)module;
    atomic_store(&((yk_cuda_context *)context)->prints, true); /* for all that can be known */
    return YK_OK;
}

void yk_cuda_module_destroy(yk_driver_context *context, void *module, bool wrapped)
{
    if (!wrapped)
        YK_CUDA_WITHIN(context, yk_cu.ModuleUnload(module));
}

yk_status yk_cuda_module_variable(yk_driver_context *context, void *module, const char *symbol,
                                  yk_memory *memory, size_t *bytes)
{
    yk_cu_address address;
    YK_TRY(YK_CU_IN(context, ModuleGetGlobal, &address, bytes, module, symbol));
    *memory = (yk_memory){NULL, (void *)(uintptr_t)address};
    return YK_OK;
}

static yk_status describe(yk_driver_context *context, yk_driver_kernel *function)
{
    int threads, shared, local, registers;
    void *native = function->native;
    YK_TRY(YK_CU_IN(context, FuncGetAttribute, &threads, YK_CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                    native));
    YK_TRY(YK_CU_IN(context, FuncGetAttribute, &shared, YK_CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
                    native));
    YK_TRY(
        YK_CU_IN(context, FuncGetAttribute, &local, YK_CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, native));
    YK_TRY(YK_CU_IN(context, FuncGetAttribute, &registers, YK_CU_FUNC_ATTRIBUTE_NUM_REGS, native));
    function->info = (yk_kernel_info){.max_group_size = (size_t)threads,
                                      .group_multiple = 32,
                                      .local_bytes = (size_t)shared,
                                      .private_bytes = (size_t)local,
                                      .registers = (unsigned)registers};
    /* Past 48 KiB in all, a kernel must opt in. Doing so here leaves no state to a launch. */
    return YK_CU_IN(context, FuncSetAttribute, native,
                    YK_CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                    (int)context->device->info.local_bytes - shared);
}

yk_status yk_cuda_function_create(yk_driver_context *context, void *module, const char *symbol,
                                  yk_driver_kernel **function)
{
    yk_driver_kernel found = {0};
    YK_TRY(YK_CU_IN(context, ModuleGetFunction, &found.native, module, symbol));
    YK_TRY(describe(context, &found));
    *function = yk_allocate(1, sizeof found);
    if (!*function)
        return YK_ERROR_MEMORY;
    **function = found;
    return YK_OK;
}

void yk_cuda_function_destroy(yk_driver_context *context, yk_driver_kernel *function)
{
    (void)context;
    free(function);
}

static yk_status launch_current(yk_driver_context *context, void *queue, void *function,
                                const yk_range *range, void **values, void **done)
{
    const size_t *items = range->items, *group = range->group;
    YK_TRY(YK_CU(LaunchKernel, function, (unsigned)(items[0] / group[0]),
                 (unsigned)(items[1] / group[1]), (unsigned)(items[2] / group[2]),
                 (unsigned)group[0], (unsigned)group[1], (unsigned)group[2],
                 (unsigned)range->shared_bytes, queue, values, NULL));
    return done ? yk_cuda_fence_current(context, queue, done) : YK_OK;
}

YK_HOT yk_status yk_cuda_launch(yk_driver_context *context, void *queue, yk_driver_kernel *function,
                                const yk_range *range, const yk_driver_arg *args, size_t count,
                                void **done)
{
    void *values[YK_MAX_PARAMETERS];
    for (size_t i = 0; i < count; i++) {
        const yk_memory *memory = args[i].data;
        values[i] = args[i].how == YK_PASS_MEMORY ? (void *)&memory->address : (void *)args[i].data;
    }
    return YK_CUDA_STATUS_WITHIN(
        context, launch_current(context, queue, function->native, range, values, done));
}
