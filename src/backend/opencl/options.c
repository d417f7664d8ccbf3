#include "backend/opencl/compile.h"

#include "backend/opencl/ops.h"
#include "base/memory.h"
#include "base/process.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* A driver's own cache may go by the options and the main text alone, and miss a changed header. */
static void print_header_mark(FILE *out, const yk_driver_device *device,
                              const yk_compile_input *input)
{
    bool headers_unknown = *input->folders && yk_opencl_driver_is_nvidias(device);
    uint64_t mark = headers_unknown ? yk_now() : 0;
    for (size_t i = 0; i < input->header_count; i++)
        mark = XXH3_64bits_withSeed(input->headers[i].text, strlen(input->headers[i].text), mark);
    if (mark)
        fprintf(out, " -D __yoke_headers_%" PRIx64, mark);
}

static bool is_plain(const char *folder)
{
    return !folder[strspn(folder, "/._0123456789abcdefghijklmnopqrstuvwxyz"
                                  "ABCDEFGHIJKLMNOPQRSTUVWXYZ")];
}

/* Drivers split options at blanks, and no way of quoting one works on all of them. PoCL even obeys
 * an option's name in the middle of a path. */
static void print_folder(FILE *out, const char *folder, yk_folder_alias *alias)
{
    if (!is_plain(folder)) {
        yk_folder_alias_open(folder, alias);
        folder = alias->path;
    }
    if (*folder)
        fprintf(out, " -I %s", folder);
}

yk_status yk_opencl_options_open(const yk_driver_device *device, const yk_compile_input *input,
                                 yk_opencl_options *options)
{
    *options = (yk_opencl_options){0};
    cl_device_fp_config floats;
    YK_TRY(YK_CL(GetDeviceInfo, device->native, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats,
                 NULL));
    size_t folder_count = 0;
    while (input->folders[folder_count])
        folder_count++;
    options->aliases = yk_allocate(folder_count, sizeof *options->aliases);
    if (!options->aliases)
        return YK_ERROR_MEMORY;
    options->alias_count = folder_count;

    yk_text line;
    YK_TRY(yk_text_open(&line));
    fputs(input->omits_signatures ? "" : "-cl-kernel-arg-info", line.stream);
    if (input->math == YK_MATH_FAST)
        fputs(" -cl-fast-relaxed-math", line.stream);
    else if (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
        fputs(" -cl-fp32-correctly-rounded-divide-sqrt", line.stream);
    if (input->flushes_denormals)
        fputs(" -cl-denorms-are-zero -D __yoke_flushes_denormals", line.stream);
    print_header_mark(line.stream, device, input);
    for (size_t i = 0; i < folder_count; i++)
        print_folder(line.stream, input->folders[i], &options->aliases[i]);
    for (const char *const *option = input->options; *option; option++)
        fprintf(line.stream, " %s", *option);
    options->text = yk_text_close(&line);
    return options->text ? YK_OK : YK_ERROR_MEMORY;
}

void yk_opencl_options_close(yk_opencl_options *options)
{
    for (size_t i = 0; i < options->alias_count; i++)
        yk_folder_alias_close(&options->aliases[i]);
    free(options->aliases);
    free(options->text);
}
