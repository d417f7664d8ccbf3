/* The way out to OpenCL and CUDA, and the way in from them.
 *
 *   object     OpenCL             CUDA
 *   device     cl_device_id       CUdevice, as an intptr_t
 *   context    cl_context         CUcontext
 *   queue      cl_command_queue   CUstream
 *   buffer     cl_mem             CUdeviceptr
 *   event      cl_event           CUevent
 *   program    cl_program         CUmodule
 *   kernel     cl_kernel          CUfunction
 *
 * A handle is borrowed, and lasts as long as its object. Wrapping retains an OpenCL handle; a CUDA
 * handle stays the caller's, and must outlive the wrapper. */
#ifndef YOKE_NATIVE_H
#define YOKE_NATIVE_H

#include <yoke/binary.h>
#include <yoke/context.h>

YK_BEGIN_DECLARATIONS

/* Any function of the device's driver, by its exported name: "cuMemGetInfo_v2", "clFinish". */
YK_API yk_function yk_driver_function(const yk_device *device, const char *name);

YK_API void *yk_device_native(const yk_device *device);
YK_API void *yk_context_native(const yk_context *context);

/* Yoke keeps a command on the host while it waits for a user event or a staged transfer. This call
 * waits until the driver has all commands queued so far, so that native work goes behind them. Call
 * it again whenever native work follows Yoke's. */
YK_API void *yk_queue_native(yk_queue *queue);

/* The handle starts at the buffer's first element, and may reach past its last. It is NULL, with an
 * error, for an empty buffer and for a view that has no sub-buffer, as yk_buffer_view says. Native
 * work must be on a Yoke queue's handle, or be finished, when the buffer is released. May wait for
 * work on the memory's previous owner. */
YK_API void *yk_buffer_native(yk_buffer *buffer);

/* NULL, with an error, for an event that no driver has: a user event, or one still on the host. */
YK_API void *yk_event_native(yk_event *event);
YK_API void *yk_program_native(yk_program *program);
YK_API void *yk_kernel_native(const yk_kernel *kernel);

YK_API yk_device *yk_device_wrap(yk_backend backend, void *native);

/* options->device must be the native context's device. */
YK_API yk_context *yk_context_wrap(void *native, const yk_context_options *options);

/* The queue must run in order. On CUDA, NULL is the default stream. Releasing it waits for its
 * work, after which Yoke is done with the handle: commands that still wait for an event go on
 * elsewhere. Yoke takes its commands to be running, so do not capture the stream meanwhile; other
 * streams may be captured at any time. */
YK_API yk_queue *yk_queue_wrap(yk_context *context, void *native);

/* A cl_mem keeps its flags, and Yoke does not check that kernels obey them. */
YK_API yk_buffer *yk_buffer_wrap(yk_context *context, void *native, yk_type type, size_t count);

YK_API yk_event *yk_event_wrap(yk_context *context, void *native);

/* A driver does not know the kernels' signatures, so the caller gives them; they are copied. Each
 * name is the kernel's symbol in the module. */
YK_API yk_program *yk_program_wrap(yk_context *context, void *native, const yk_signature *kernels,
                                   size_t kernel_count);

YK_END_DECLARATIONS

#endif
