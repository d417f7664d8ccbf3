/* The OpenCL back end's operations. backend.h says what each does. */
#ifndef YOKE_BACKEND_OPENCL_OPS_H
#define YOKE_BACKEND_OPENCL_OPS_H

#include "backend/opencl/driver.h"

typedef struct yk_opencl_context {
    yk_driver_context base;
    struct yk_opencl_hearing *hearing; /* NULL for a wrapped context */
    cl_command_queue mapper;           /* maps pinned memory, behind no other work */
    cl_device_svm_capabilities svm;
    uint64_t clock_offset, calibrated_at; /* for clock.c */
} yk_opencl_context;

/* Set while this thread builds. A build's failure is reported with its log, or is got round, so
 * the listener must not hear the driver's own account of it. */
extern _Thread_local bool yk_opencl_is_building;

#define YK_OPENCL_OP(name) __typeof__(*((yk_backend_ops *)NULL)->name) yk_opencl_##name

/* device.c, context.c */
YK_OPENCL_OP(discover);
YK_OPENCL_OP(function);
YK_OPENCL_OP(context_create);
YK_OPENCL_OP(context_destroy);

/* The vendor does not tell, since PoCL can drive the same GPUs. */
bool yk_opencl_driver_is_nvidias(const yk_driver_device *device);
bool yk_opencl_driver_is_pocl(const yk_driver_device *device);

/* queue.c */
YK_OPENCL_OP(queue_create);
YK_OPENCL_OP(queue_wrap);
YK_OPENCL_OP(queue_destroy);
YK_OPENCL_OP(queue_flush);
YK_OPENCL_OP(queue_finish);
YK_OPENCL_OP(queue_wait);
YK_OPENCL_OP(fence_record);
YK_OPENCL_OP(fence_wrap);
YK_OPENCL_OP(fence_poll);
YK_OPENCL_OP(fence_wait);
YK_OPENCL_OP(fence_destroy);

/* memory.c */
YK_OPENCL_OP(memory_create);
YK_OPENCL_OP(memory_wrap);
YK_OPENCL_OP(memory_borrow);
YK_OPENCL_OP(memory_destroy);
YK_OPENCL_OP(window_create);
YK_OPENCL_OP(window_destroy);
YK_OPENCL_OP(transfer);
YK_OPENCL_OP(copy);
YK_OPENCL_OP(fill);

/* compile.c */
YK_OPENCL_OP(compiler_identify);
YK_OPENCL_OP(compile);
YK_OPENCL_OP(module_load);

/* kernel.c */
YK_OPENCL_OP(module_wrap);
YK_OPENCL_OP(module_destroy);
YK_OPENCL_OP(function_create);
YK_OPENCL_OP(function_destroy);
YK_OPENCL_OP(launch);

/* After a command fails, PoCL's blocking calls succeed with no data. Only an event tells. */
static inline bool yk_opencl_hides_failures(const yk_driver_context *context)
{
    return context->device->info.type == YK_DEVICE_CPU;
}

/* NVIDIA's driver takes a write's data from ordinary memory at once, so an earlier read into that
 * memory must have landed by then. The runtime issues such reads only to an idle queue. */
static inline bool yk_opencl_blocks_on_reads(const yk_driver_context *context)
{
    return context->device->waits_spin;
}

/* Waits for an event and releases it. */
yk_status yk_opencl_await_last(yk_driver_context *context, cl_event last);

/* Fails unless `actual`, the context of the native object that `what` names, is this one. */
yk_status yk_opencl_check_owner(const yk_driver_context *context, cl_context actual,
                                const char *what);

#endif
