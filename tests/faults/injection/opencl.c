/* OpenCL's calls, on their way to a real driver. */
#include "backend/opencl/driver.h"
#include "detour.h"
#include "support/test.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

/* A function that gives its caller something to release, by its number of parameters. */
static const struct {
    const char *name;
    size_t count;
} makers[] = {
    {"clCreateBuffer", 5},
    {"clCreateCommandQueue", 4},
    {"clCreateContext", 6},
    {"clCreateImage", 6},
    {"clCreateKernel", 3},
    {"clCreateKernelsInProgram", 4},
    {"clCreateProgramWithBinary", 7},
    {"clCreateProgramWithSource", 5},
    {"clCreateSampler", 5},
    {"clCreateSubBuffer", 5},
    {"clCreateSubDevices", 5},
    {"clEnqueueBarrierWithWaitList", 4},
    {"clEnqueueCopyBuffer", 9},
    {"clEnqueueCopyBufferRect", 13},
    {"clEnqueueCopyBufferToImage", 9},
    {"clEnqueueCopyImage", 9},
    {"clEnqueueCopyImageToBuffer", 9},
    {"clEnqueueFillBuffer", 9},
    {"clEnqueueMapBuffer", 10},
    {"clEnqueueMarkerWithWaitList", 4},
    {"clEnqueueNDRangeKernel", 9},
    {"clEnqueueReadBuffer", 9},
    {"clEnqueueReadBufferRect", 14},
    {"clEnqueueReadImage", 11},
    {"clEnqueueUnmapMemObject", 6},
    {"clEnqueueWriteBuffer", 9},
    {"clEnqueueWriteBufferRect", 14},
    {"clEnqueueWriteImage", 11},
    {"clLinkProgram", 9},
};

typedef struct owned {
    word handle;
    bool is_queue;
} owned;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the next two */
static owned ledger[4096];                               /* one entry for each reference */
static size_t ledger_count;

static bool poses_as_gpu;
static atomic_bool will_fault, has_faulted;

size_t opencl_count(void)
{
    pthread_mutex_lock(&lock);
    size_t count = ledger_count;
    pthread_mutex_unlock(&lock);
    return count;
}

void opencl_pose_as_gpu(void)
{
    poses_as_gpu = true;
}

void opencl_fault(void)
{
    will_fault = true;
}

static void own(word handle, bool is_queue)
{
    pthread_mutex_lock(&lock);
    assert_true(ledger_count < COUNT_OF(ledger));
    if (handle)
        ledger[ledger_count++] = (owned){handle, is_queue};
    pthread_mutex_unlock(&lock);
}

static bool look_up(word handle, bool disowns)
{
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < ledger_count && ledger[i].handle != handle)
        i++;
    bool is_found = i < ledger_count;
    if (is_found && disowns)
        ledger[i] = ledger[--ledger_count];
    if (ledger_count == 0)
        has_faulted = false;
    pthread_mutex_unlock(&lock);
    return is_found;
}

bool opencl_is_in_use(word handle)
{
    return look_up(handle, false);
}

/* A driver that has failed for good runs nothing more, but this one would. */
static void finish_all_queues(void)
{
    cl_int (*finish)(word) =
        (__typeof__(finish))(word)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clFinish");
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < ledger_count; i++)
        if (ledger[i].is_queue)
            finish(ledger[i].handle);
    heap_guard(NULL);
    pthread_mutex_unlock(&lock);
}

static bool is_just(const driver_call *call, const char *name)
{
    return strcmp(call->name, name) == 0;
}

static size_t parameter_count(const driver_call *call)
{
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        if (is_just(call, makers[i].name))
            return makers[i].count;
    test_fail("%s is not in the list of makers", call->name);
}

static bool returns_handle(const driver_call *call)
{
    return (is_named(call, "clCreate") || is_named(call, "clLink")) &&
           !is_just(call, "clCreateKernelsInProgram") && !is_just(call, "clCreateSubDevices");
}

static word refuse(const driver_call *call, cl_int code)
{
    if (returns_handle(call) || is_named(call, "clEnqueueMap")) {
        *(cl_int *)call->arguments[parameter_count(call) - 1] = code;
        return 0;
    }
    return is_named(call, "clSVMAlloc") || is_named(call, "clGetExtension") ? 0 : (word)code;
}

static void note_made(const driver_call *call, word result)
{
    const word *arguments = call->arguments;
    bool is_map = is_named(call, "clEnqueueMap");
    if (returns_handle(call) || is_named(call, "clSVMAlloc")) {
        own(result, is_named(call, "clCreateCommandQueue"));
    } else if (is_map ? !result : (cl_int)result != CL_SUCCESS) {
        return;
    } else if (is_named(call, "clRetain")) {
        own(arguments[0], is_just(call, "clRetainCommandQueue"));
    } else if (is_named(call, "clEnqueue")) {
        const word *event = (word *)arguments[parameter_count(call) - 1 - is_map];
        own(event ? *event : 0, false);
    } else if (is_just(call, "clCreateKernelsInProgram") && arguments[2]) {
        cl_uint count = arguments[3] ? *(cl_uint *)arguments[3] : (cl_uint)arguments[1];
        for (cl_uint i = 0; i < count; i++)
            own(((word *)arguments[2])[i], false);
    }
}

static void pose(const driver_call *call)
{
    void *value = (void *)call->arguments[3];
    if (value && is_just(call, "clGetPlatformInfo") &&
        (cl_uint)call->arguments[1] == CL_PLATFORM_NAME)
        snprintf(value, call->arguments[2], "NVIDIA");
    switch (value && is_just(call, "clGetDeviceInfo") ? (cl_uint)call->arguments[1] : 0) {
    case CL_DEVICE_TYPE:
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
        break;
    case CL_DEVICE_VENDOR_ID:
        *(cl_uint *)value = 0x10de;
        break;
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        *(cl_bool *)value = CL_FALSE;
        break;
    default:
        break;
    }
}

static bool releases(const driver_call *call)
{
    return (is_named(call, "clRelease") && !is_just(call, "clReleaseDevice")) ||
           is_just(call, "clSVMFree") || is_named(call, "clEnqueueUnmap");
}

/* The last transfer's host memory is the driver's until some wait has succeeded. */
static void guard_host_memory(const driver_call *call)
{
    if (is_just(call, "clEnqueueReadBuffer") || is_just(call, "clEnqueueWriteBuffer"))
        heap_guard((cl_bool)call->arguments[2] ? NULL : (void *)call->arguments[5]);
    if (is_just(call, "clFinish") || is_just(call, "clWaitForEvents"))
        heap_guard(NULL);
}

static word pass_on(driver_call *call)
{
    bool gives_back = releases(call) && !is_named(call, "clEnqueue");
    word subject = call->arguments[is_just(call, "clSVMFree")], result;
    if ((gives_back || is_named(call, "clEnqueue")) && !look_up(subject, gives_back))
        test_fail("%s got a handle that its caller does not have", call->name);
    if (!opencl_recall(call, &result))
        result = call_driver(call);
    note_made(call, result);
    guard_host_memory(call);
    if (poses_as_gpu)
        pose(call);
    return result;
}

static bool meets_fault(const driver_call *call)
{
    return has_faulted && (is_named(call, "clEnqueue") || is_just(call, "clFinish") ||
                           is_just(call, "clWaitForEvents"));
}

word opencl_detour(driver_call *call)
{
    cl_int code = planned_failure(call, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY);
    if (code && fault_is_lasting())
        finish_all_queues();
    if (meets_fault(call))
        code = CL_OUT_OF_RESOURCES;
    if (code && !releases(call))
        return refuse(call, code);
    word result = pass_on(call);
    if (is_just(call, "clEnqueueNDRangeKernel") && atomic_exchange(&will_fault, false)) {
        finish_all_queues();
        has_faulted = true;
    }
    if (has_faulted && is_just(call, "clGetEventInfo") &&
        (cl_uint)call->arguments[1] == CL_EVENT_COMMAND_EXECUTION_STATUS)
        *(cl_int *)call->arguments[3] = CL_OUT_OF_RESOURCES;
    return code ? (word)code : result;
}
