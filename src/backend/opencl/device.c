#include "backend/opencl/device.h"

#include "backend/opencl/ops.h"
#include "base/library.h"
#include "base/memory.h"
#include "base/process.h"

#include <string.h>

enum {
    NVIDIA_VENDOR = 0x10de,
    INTEL_VENDOR = 0x8086,
    NVIDIA_PCI_DOMAIN = 0x400a, /* the rest of cl_nv_device_attribute_query is not in cl_ext.h */
    NVIDIA_PCI_BUS = 0x4008,
    NVIDIA_PCI_SLOT = 0x4009,
    MAX_PLATFORMS = 64,
    MAX_PLATFORM_DEVICES = 256,
};

/* A query that fails means that the driver lacks the property, unless it was short of resources.
 * Then the description would be wrong, so the code is kept for check_queries. */
static _Thread_local cl_int shortage;

static cl_int query(cl_platform_id platform, cl_device_id device, cl_uint name, size_t room,
                    void *value, size_t *bytes)
{
    cl_int code = device ? yk_cl.GetDeviceInfo(device, name, room, value, bytes)
                         : yk_cl.GetPlatformInfo(platform, name, room, value, bytes);
    if (yk_opencl_is_shortage(code))
        shortage = code;
    return code;
}

static yk_status check_queries(void)
{
    cl_int code = shortage;
    shortage = CL_SUCCESS;
    return yk_opencl_check("clGetDeviceInfo", code);
}

/* Any unsigned property, or 0 if the driver does not know it. */
static uint64_t number(cl_device_id device, cl_device_info name)
{
    uint64_t value = 0;
    return query(NULL, device, name, sizeof value, &value, NULL) == CL_SUCCESS ? value : 0;
}

/* Without the padding that some drivers add. */
static const char *text(cl_platform_id platform, cl_device_id device, cl_uint name)
{
    size_t bytes = 0;
    query(platform, device, name, 0, NULL, &bytes);
    char *value = yk_allocate(bytes + 1, 1);
    if (!value)
        return NULL;
    query(platform, device, name, bytes, value, NULL);
    for (size_t length = strlen(value); length > 0 && value[length - 1] == ' ';)
        value[--length] = '\0';
    const char *start = value + strspn(value, " ");
    return memmove(value, start, strlen(start) + 1);
}

/* One allocation: the list, then its words. */
static const char *const *split_words(const char *words)
{
    size_t most = strlen(words) / 2 + 2;
    const char **list = yk_allocate(1, most * sizeof *list + strlen(words) + 1);
    if (!list)
        return NULL;
    char *copy = (char *)(list + most), *rest;
    stpcpy(copy, words);
    for (size_t i = 0; (list[i] = strtok_r(i ? NULL : copy, " ", &rest)); i++)
        continue;
    return list;
}

static void identify(yk_driver_device *device)
{
    cl_device_id id = device->native;
    cl_device_pci_bus_info_khr pci;
    if (yk_driver_device_has(device, "cl_khr_device_uuid"))
        query(NULL, id, CL_DEVICE_UUID_KHR, sizeof device->uuid, device->uuid, NULL);
    if (yk_driver_device_has(device, "cl_khr_pci_bus_info") &&
        query(NULL, id, CL_DEVICE_PCI_BUS_INFO_KHR, sizeof pci, &pci, NULL) == CL_SUCCESS) {
        device->pci =
            (yk_pci_address){true, pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function};
    } else if (yk_driver_device_has(device, "cl_nv_device_attribute_query")) {
        unsigned slot = (unsigned)number(id, NVIDIA_PCI_SLOT);
        device->pci = (yk_pci_address){true, (unsigned)number(id, NVIDIA_PCI_DOMAIN),
                                       (unsigned)number(id, NVIDIA_PCI_BUS), slot >> 3, slot & 7};
    }
}

static unsigned float_lanes(const yk_driver_device *device)
{
    cl_device_id id = device->native;
    if (device->info.type == YK_DEVICE_CPU)
        return (unsigned)number(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    if (yk_driver_device_has(device, "cl_nv_device_attribute_query"))
        return yk_nvidia_lanes((unsigned)number(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
                               (unsigned)number(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
    return number(id, CL_DEVICE_VENDOR_ID) == INTEL_VENDOR ? 8 : 64;
}

bool yk_opencl_driver_is_nvidias(const yk_driver_device *device)
{
    return strstr(device->info.platform, "NVIDIA") != NULL;
}

bool yk_opencl_driver_is_pocl(const yk_driver_device *device)
{
    return strstr(device->info.platform, "Portable Computing") != NULL;
}

static void describe_limits(yk_driver_device *device)
{
    cl_device_id id = device->native;
    yk_device_info *info = &device->info;
    uint64_t type = number(id, CL_DEVICE_TYPE);
    info->backend = YK_BACKEND_OPENCL;
    info->type = type & CL_DEVICE_TYPE_CPU   ? YK_DEVICE_CPU
                 : type & CL_DEVICE_TYPE_GPU ? YK_DEVICE_GPU
                                             : YK_DEVICE_ACCELERATOR;
    info->compute_units = (unsigned)number(id, CL_DEVICE_MAX_COMPUTE_UNITS);
    info->clock_mhz = (unsigned)number(id, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    info->peak_gflops = yk_peak_gflops(info, float_lanes(device));
    info->memory_bytes = number(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->max_buffer_bytes = number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info->local_bytes = number(id, CL_DEVICE_LOCAL_MEM_SIZE);
    info->constant_bytes = number(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    info->max_group_size = number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    info->has_double = yk_driver_device_has(device, "cl_khr_fp64");
    info->has_half = yk_driver_device_has(device, "cl_khr_fp16");
    info->shares_host_memory =
        info->type == YK_DEVICE_CPU || number(id, CL_DEVICE_HOST_UNIFIED_MEMORY);

    size_t max_group[16] = {1, 1, 1};
    query(NULL, id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof max_group, max_group, NULL);
    bool is_nvidias_gpu =
        info->type == YK_DEVICE_GPU && number(id, CL_DEVICE_VENDOR_ID) == NVIDIA_VENDOR;
    for (int d = 0; d < 3; d++) {
        info->max_group[d] = max_group[d];
        /* OpenCL has no query for this, and drivers count groups in 32 bits. */
        info->max_group_count[d] = is_nvidias_gpu ? INT32_MAX : UINT32_MAX;
    }
    device->max_fill_bytes = 128;
    if (yk_opencl_driver_is_nvidias(device)) {
        device->kept_window_alignment = number(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
        device->waits_spin = true;
    }
    device->needs_throttle = true;
    device->has_one_thread = strstr(info->platform, "Oclgrind") != NULL;
}

static void describe_splits(yk_driver_device *device)
{
    cl_device_id id = device->native;
    yk_device_info *info = &device->info;
    cl_device_partition_property ways[16] = {0};
    info->max_sub_devices = (unsigned)number(id, CL_DEVICE_PARTITION_MAX_SUB_DEVICES);
    if (info->max_sub_devices > 0)
        query(NULL, id, CL_DEVICE_PARTITION_PROPERTIES, sizeof ways, ways, NULL);
    for (size_t i = 0; i < YK_COUNT_OF(ways); i++) {
        info->splits_equally |= ways[i] == CL_DEVICE_PARTITION_EQUALLY;
        info->splits_by_counts |= ways[i] == CL_DEVICE_PARTITION_BY_COUNTS;
        if (ways[i] == CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)
            info->split_affinities = (unsigned)number(id, CL_DEVICE_PARTITION_AFFINITY_DOMAIN);
    }
    if (!info->splits_equally && !info->splits_by_counts && !info->split_affinities)
        info->max_sub_devices = 0;
}

static void read_version(yk_device_info *info)
{
    char *rest;
    const char *digits = info->architecture + strcspn(info->architecture, "0123456789");
    info->version_major = (unsigned)strtoul(digits, &rest, 10);
    info->version_minor = *rest == '.' ? (unsigned)strtoul(rest + 1, NULL, 10) : 0;
}

static yk_status describe(cl_platform_id platform, cl_device_id id, yk_driver_device *device)
{
    yk_device_info *info = &device->info;
    device->native = id;
    device->platform = platform;
    info->name = text(NULL, id, CL_DEVICE_NAME);
    info->vendor = text(NULL, id, CL_DEVICE_VENDOR);
    info->platform = text(platform, NULL, CL_PLATFORM_NAME);
    info->driver_version = text(NULL, id, CL_DRIVER_VERSION);
    info->architecture = text(NULL, id, CL_DEVICE_VERSION);
    const char *extensions = text(NULL, id, CL_DEVICE_EXTENSIONS);
    info->extensions = extensions ? split_words(extensions) : NULL;
    free((void *)extensions);
    if (!info->name || !info->vendor || !info->platform || !info->driver_version ||
        !info->architecture || !info->extensions)
        return YK_ERROR_MEMORY;
    read_version(info);
    identify(device);
    describe_limits(device);
    describe_splits(device);
    return YK_OK;
}

static void free_texts(yk_device_info *info)
{
    const void *texts[] = {info->name,           info->vendor,       info->platform,
                           info->driver_version, info->architecture, info->extensions};
    for (size_t i = 0; i < YK_COUNT_OF(texts); i++)
        free((void *)texts[i]);
    *info = (yk_device_info){0};
}

yk_status yk_opencl_describe(cl_platform_id platform, cl_device_id id, yk_driver_device *device)
{
    shortage = CL_SUCCESS;
    yk_status status = describe(platform, id, device);
    if (status == YK_OK)
        status = check_queries();
    if (status != YK_OK)
        free_texts(&device->info);
    return status;
}

void yk_opencl_free_devices(yk_driver_device *devices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free_texts(&devices[i].info);
    free(devices);
}

static bool is_listed(const yk_driver_device *devices, size_t count, cl_device_id id)
{
    while (count > 0 && devices[count - 1].native != id)
        count--;
    return count > 0;
}

/* PoCL 7 repeats a load behind a barrier, though the memory may have changed, and passes of an
 * unrolled loop in a group of one. Only these variables stop that, and PoCL reads them when it
 * first compiles a kernel. */
static void avoid_faulty_passes(const yk_driver_device *device)
{
    if (yk_opencl_driver_is_pocl(device) && strtol(device->info.driver_version, NULL, 10) >= 7) {
        yk_environment_set_default("POCL_PREGION_VALUE_REMAT", "0");
        yk_environment_set_default("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
    }
}

/* The loader would call the functions that an older driver lacks, and crash. */
static bool is_too_old(cl_device_id id)
{
    char version[1024] = "";
    query(NULL, id, CL_DEVICE_VERSION, sizeof version - 1, version, NULL);
    return strncmp(version, "OpenCL 1.0", strlen("OpenCL 1.0")) == 0 ||
           strncmp(version, "OpenCL 1.1", strlen("OpenCL 1.1")) == 0;
}

typedef struct search {
    yk_driver_device *devices;
    size_t count;
    bool has_old;
    char failure[128]; /* the last of a platform or a device, behind a colon */
} search;

static yk_status add_device(search *found, cl_platform_id platform, cl_device_id id)
{
    shortage = CL_SUCCESS;
    /* A driver that is registered twice is listed twice. */
    bool is_usable =
        number(id, CL_DEVICE_AVAILABLE) && !is_listed(found->devices, found->count, id);
    bool is_old = is_usable && is_too_old(id);
    bool runs_no_c = number(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CUSTOM;
    found->has_old |= is_old;
    YK_TRY(check_queries());
    if (!is_usable || is_old || runs_no_c)
        return YK_OK;
    yk_driver_device *grown = yk_grow(found->devices, found->count, sizeof *grown);
    if (!grown)
        return YK_ERROR_MEMORY;
    found->devices = grown;
    YK_TRY(yk_opencl_describe(platform, id, &grown[found->count]));
    avoid_faulty_passes(&grown[found->count++]);
    return YK_OK;
}

/* A platform or a device that fails hides no other. */
static yk_status pass_over(search *found, yk_status status)
{
    if (status == YK_OK || yk_error_is_host_memory())
        return status;
    snprintf(found->failure, sizeof found->failure, ": %s", yk_last_error()->message);
    return YK_OK;
}

static yk_status add_devices(search *found, cl_platform_id platform)
{
    cl_device_id ids[MAX_PLATFORM_DEVICES];
    cl_uint count = 0;
    cl_int code = yk_cl.GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, YK_COUNT_OF(ids), ids, &count);
    if (code == CL_DEVICE_NOT_FOUND)
        return YK_OK;
    YK_TRY(yk_opencl_check("clGetDeviceIDs", code));
    for (cl_uint i = 0; i < count && i < YK_COUNT_OF(ids); i++)
        YK_TRY(pass_over(found, add_device(found, platform, ids[i])));
    return YK_OK;
}

static yk_status find_devices(search *found)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    YK_TRY(yk_opencl_load());
    cl_int code = yk_cl.GetPlatformIDs(YK_COUNT_OF(platforms), platforms, &count);
    if (code != CL_PLATFORM_NOT_FOUND_KHR)
        YK_TRY(yk_opencl_check("clGetPlatformIDs", code));
    if (count == 0)
        return yk_fail(YK_ERROR_NO_DEVICE, "%s found no platform", yk_library_path(yk_cl.library));
    for (cl_uint i = 0; i < count && i < YK_COUNT_OF(platforms); i++)
        YK_TRY(pass_over(found, add_devices(found, platforms[i])));
    if (found->count == 0)
        return yk_fail(YK_ERROR_NO_DEVICE, "%s found %u platform%s with no device%s%s",
                       yk_library_path(yk_cl.library), count, count == 1 ? "" : "s",
                       found->has_old ? " of OpenCL 1.2 or later" : "", found->failure);
    return YK_OK;
}

yk_status yk_opencl_discover(yk_driver_device **devices, size_t *count)
{
    search found = {0};
    if (find_devices(&found) == YK_OK) {
        *devices = found.devices;
        *count = found.count;
        return YK_OK;
    }
    yk_opencl_free_devices(found.devices, found.count);
    if (yk_error_is_host_memory())
        return YK_ERROR_MEMORY;
    return yk_fail(YK_ERROR_NO_DEVICE,
                   "%s. Install the loader (package ocl-icd-libopencl1) and your GPU's OpenCL "
                   "driver, or PoCL for the CPU (pocl-opencl-icd)",
                   yk_last_error()->message);
}

yk_function yk_opencl_function(const yk_driver_device *device, const char *name)
{
    yk_function function = yk_library_function(yk_cl.library, name);
    if (!function) {
        void *address = yk_cl.GetExtensionFunctionAddressForPlatform(device->platform, name);
        memcpy(&function, &address, sizeof function);
    }
    return function;
}
