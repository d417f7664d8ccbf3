/* What a back end does: driver calls and nothing else. The runtime has checked every argument, and
 * passes no empty transfer or launch. Any operation may be called on any thread, also for a queue
 * that another thread is using, and leaves the thread's current CUDA context as it was.
 *
 * A `void *` queue, fence or module is the driver's own handle. An operation that takes `void
 * **done` stores a new fence for its command there, unless `done` is NULL. */
#ifndef YOKE_BACKEND_BACKEND_H
#define YOKE_BACKEND_BACKEND_H

#include "backend/compiled.h"

#include <stdio.h>
#include <string.h>
#include <yoke/kernel.h>
#include <yoke/native.h>
#include <yoke/range.h>

enum {
    YK_MAX_PARAMETERS = 256
};

typedef struct yk_pci_address {
    bool is_known;
    unsigned domain, bus, device, function;
} yk_pci_address;

typedef struct yk_driver_device {
    yk_device_info info;    /* the runtime fills in the selector, the UUID and the PCI address */
    unsigned char uuid[16]; /* zeros if unknown */
    yk_pci_address pci;
    void *native;
    void *platform;
    size_t max_fill_bytes;        /* fill takes patterns of any power of two up to this */
    size_t kept_window_alignment; /* not 0 if windows need the care of runtime/window.h */
    bool waits_spin;     /* waits keep a core busy, and a transfer of ordinary memory waits */
    bool needs_throttle; /* the driver queues commands without bound */
    bool has_one_thread; /* the driver is not thread-safe */
} yk_driver_device;

/* Each back end's own context and function begin with these. */
typedef struct yk_driver_context {
    void *native;
    const yk_driver_device *device;
} yk_driver_context;

typedef struct yk_driver_kernel {
    void *native;
    yk_kernel_info info;
    size_t group_size_to_try; /* if above info's limit, the driver decides at launch up to this */
} yk_driver_kernel;

/* Memory, or a window into it. A kernel gets the handle if there is one, else the address. */
typedef struct yk_memory {
    void *handle;
    void *address;
} yk_memory;

typedef enum yk_memory_kind {
    YK_DEVICE_MEMORY,
    YK_PINNED_MEMORY,  /* the host's, at `address`; transfers to and from it run at full speed */
    YK_SHARED_MEMORY,  /* device memory that the host reaches at `address` too */
    YK_WRAPPED_MEMORY, /* from memory_wrap or memory_borrow */
} yk_memory_kind;

typedef struct yk_driver_arg {
    enum {
        YK_PASS_BYTES,
        YK_PASS_MEMORY,
        YK_PASS_LOCAL
    } how;
    size_t bytes;     /* of the value, or of the local memory */
    const void *data; /* the value, or a yk_memory */
} yk_driver_arg;

typedef struct yk_driver_transfer {
    const yk_memory *memory;
    size_t offset;
    size_t bytes;
    void *host;
    bool to_host;
    bool wait;        /* return only when it is done */
    bool is_ordinary; /* the host's memory is not known to be pinned */
} yk_driver_transfer;

/* Hears an error that the driver reports by itself, on any thread and perhaps inside a driver
 * call. It stays valid until context_destroy returns. */
typedef struct yk_driver_listener {
    void (*hear)(void *data, const char *message, const void *private_data, size_t private_bytes);
    void *data;
} yk_driver_listener;

typedef struct yk_backend_ops {
    yk_language language;
    const struct yk_clock_ops *clock;
    const struct yk_image_ops *image;
    const struct yk_gl_ops *gl;
    /* These three are optional. */
    const struct yk_graph_ops *graph;
    const struct yk_peer_ops *peer;
    const struct yk_split_ops *split;

    /* Loads the driver, once. With no device it fails, saying what was tried and what helps. */
    yk_status (*discover)(yk_driver_device **devices, size_t *count);
    yk_function (*function)(const yk_driver_device *device, const char *name);

    /* `wrapped` is NULL or a context of the caller's. */
    yk_status (*context_create)(const yk_driver_device *device, void *wrapped,
                                yk_driver_listener listener, yk_driver_context **context);
    void (*context_destroy)(yk_driver_context *context);

    yk_status (*queue_create)(yk_driver_context *context, void **queue);
    yk_status (*queue_wrap)(yk_driver_context *context, void *queue);
    void (*queue_destroy)(yk_driver_context *context, void *queue, bool wrapped);
    yk_status (*queue_flush)(yk_driver_context *context, void *queue);
    yk_status (*queue_finish)(yk_driver_context *context, void *queue);
    /* Optional: cheaper than recording a fence and polling that. */
    yk_status (*queue_poll)(yk_driver_context *context, void *queue, bool *idle);
    /* The fence is of this context, and its queue has been flushed. */
    yk_status (*queue_wait)(yk_driver_context *context, void *queue, void *fence, void **done);

    yk_status (*fence_record)(yk_driver_context *context, void *queue, void **fence);
    yk_status (*fence_wrap)(yk_driver_context *context, void *fence);
    yk_status (*fence_poll)(yk_driver_context *context, void *fence, bool *done);
    yk_status (*fence_wait)(yk_driver_context *context, void *fence);
    void (*fence_destroy)(yk_driver_context *context, void *fence, bool wrapped);

    /* Fails with YK_ERROR_MEMORY when the device is full. Memory is freed only when it is idle. */
    yk_status (*memory_create)(yk_driver_context *context, yk_memory_kind kind, size_t bytes,
                               yk_memory *memory);
    /* Also tells how many bytes the handle reaches. */
    yk_status (*memory_wrap)(yk_driver_context *context, void *handle, yk_memory *memory,
                             size_t *bytes);
    /* Optional, for a CPU: wrapped memory that is the host's, and may start a little before it. */
    yk_status (*memory_borrow)(yk_driver_context *context, void *host, size_t bytes,
                               yk_memory *memory);
    void (*memory_destroy)(yk_driver_context *context, yk_memory_kind kind, yk_memory *memory);
    /* Leaves the window zeroed if the driver cannot start a kernel argument at this offset. */
    yk_status (*window_create)(yk_driver_context *context, const yk_memory *memory, size_t offset,
                               size_t bytes, yk_memory *window);
    void (*window_destroy)(yk_driver_context *context, yk_memory *window);
    /* Optional: recognises pinned memory, whoever allocated it. */
    bool (*is_pinned)(yk_driver_context *context, const void *host);

    yk_status (*transfer)(yk_driver_context *context, void *queue,
                          const yk_driver_transfer *transfer, void **done);
    yk_status (*copy)(yk_driver_context *context, void *queue, const yk_memory *to,
                      size_t to_offset, const yk_memory *from, size_t from_offset, size_t bytes,
                      void **done);
    /* The offset and the size are multiples of the pattern's size. */
    yk_status (*fill)(yk_driver_context *context, void *queue, const yk_memory *memory,
                      size_t offset, size_t bytes, const void *pattern, size_t pattern_bytes,
                      void **done);
    /* The range is resolved. */
    yk_status (*launch)(yk_driver_context *context, void *queue, yk_driver_kernel *function,
                        const yk_range *range, const yk_driver_arg *args, size_t count,
                        void **done);

    /* Prints all that decides a binary besides the input. With a NULL context, this and compile
     * work for `architecture` and need no device; a back end that cannot fails. */
    yk_status (*compiler_identify)(yk_driver_context *context, const char *architecture, FILE *out);
    /* May also store the loaded module, where compiling made one. */
    yk_status (*compile)(yk_driver_context *context, const char *architecture,
                         const yk_compile_input *input, yk_compiled *compiled, void **module);

    yk_status (*module_load)(yk_driver_context *context, const yk_compiled *compiled,
                             void **module);
    yk_status (*module_wrap)(yk_driver_context *context, void *module);
    void (*module_destroy)(yk_driver_context *context, void *module, bool wrapped);
    /* Optional. The memory lasts as long as the module. */
    yk_status (*module_variable)(yk_driver_context *context, void *module, const char *symbol,
                                 yk_memory *memory, size_t *bytes);

    yk_status (*function_create)(yk_driver_context *context, void *module, const char *symbol,
                                 yk_driver_kernel **function);
    void (*function_destroy)(yk_driver_context *context, yk_driver_kernel *function);
} yk_backend_ops;

extern const yk_backend_ops yk_opencl_ops, yk_cuda_ops;

static inline bool yk_driver_device_has(const yk_driver_device *device, const char *extension)
{
    const char *const *name = device->info.extensions;
    while (*name && strcmp(*name, extension) != 0)
        name++;
    return *name != NULL;
}

/* A multiply and an add in each lane and cycle. A device that hides its clock counts as 1 GHz. */
static inline double yk_peak_gflops(const yk_device_info *info, unsigned lanes_per_unit)
{
    return 2e-3 * info->compute_units * lanes_per_unit * (info->clock_mhz ? info->clock_mhz : 1000);
}

/* Float lanes in one multiprocessor of this compute capability, so that both back ends rate an
 * NVIDIA GPU alike. */
static inline unsigned yk_nvidia_lanes(unsigned major, unsigned minor)
{
    return major == 7 || (minor == 0 && (major == 6 || major == 8)) ? 64 : 128;
}

#endif
