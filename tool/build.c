#include "tool/fail.h"
#include "tool/kernel_file.h"
#include "tool/output.h"

#include <stdlib.h>
#include <string.h>

static yk_backend parse_backend(const command_line *line)
{
    const char *name = option_value(line, OPTION_FOR);
    bool has_architecture = option_value(line, OPTION_ARCH) != NULL;
    if (has_architecture && option_value(line, OPTION_DEVICE))
        fail_usage("--arch builds with no device, so it cannot go with --device");
    if (!name)
        return has_architecture ? YK_BACKEND_CUDA : YK_BACKEND_ANY;
    if (strcmp(name, yk_backend_name(YK_BACKEND_CUDA)) == 0)
        return YK_BACKEND_CUDA;
    if (strcmp(name, yk_backend_name(YK_BACKEND_OPENCL)) != 0)
        fail_usage("--for takes opencl or cuda, not \"%s\"", name);
    if (has_architecture)
        fail_usage("--arch is for cuda; OpenCL builds for a device, which --device names");
    return YK_BACKEND_OPENCL;
}

static _Noreturn void fail_compiled(const kernel_file *file)
{
    const yk_binary_info *info = yk_binary_describe(file->saved);
    fail("%s is already compiled for %s (%s): build its source instead", file->path,
         yk_backend_name(info->backend), info->target);
}

static yk_binary *obtain_binary(const kernel_file *file, const command_line *line,
                                yk_backend backend)
{
    const char *architecture = option_value(line, OPTION_ARCH);
    const char *selector = option_value(line, OPTION_DEVICE);
    yk_backend own = kernel_file_backend(file);
    bool is_foreign = backend && own && backend != own;
    if (architecture && kernel_file_is_translatable(file))
        return kernel_file_compile(file, backend, architecture);
    if (file->saved) {
        if (is_foreign ||
            (architecture && strcmp(architecture, yk_binary_describe(file->saved)->target) != 0))
            fail_compiled(file);
        if (!selector)
            return file->saved;
    }
    if (is_foreign && !selector)
        return kernel_file_compile(file, backend, NULL);

    size_t gpus = 1;
    if (backend == YK_BACKEND_CUDA)
        check(yk_device_list(YK_DEVICE_FILTER(.backend = YK_BACKEND_CUDA), NULL, 0, &gpus));
    if (gpus == 0 && !file->saved)
        fail("there is no CUDA device to build for: name an architecture, as in --arch sm_90\n"
             "  cuda: %s",
             yk_backend_report(YK_BACKEND_CUDA));
    return yk_program_binary(kernel_file_load(file, selector, backend));
}

static void list_signatures(const yk_binary *binary, bool may_have_templates, FILE *out)
{
    const yk_binary_info *info = yk_binary_describe(binary);
    fprintf(stderr, "target: %s (%s)\n", yk_backend_name(info->backend), info->target);
    if (info->is_portable)
        warn_user("note: no device's compiler has seen the translated code; --device%s builds it",
                  info->backend == YK_BACKEND_CUDA ? " or --arch" : "");
    if (info->kernel_count == 0)
        warn_user("warning: there are no kernels%s",
                  may_have_templates ? "; name a template's with --instance" : "");
    for (size_t i = 0; i < info->kernel_count; i++) {
        char *text = format_signature(yk_binary_signature(binary, i));
        fprintf(out, "%s\n", text);
        free(text);
    }
    flush_results();
}

static void build(const command_line *line)
{
    if (line->operands.count == 0)
        fail_usage("build needs a FILE; see 'yoke build --help'");
    yk_backend backend = parse_backend(line);
    kernel_file file = kernel_file_open(line);
    const char *path = option_value(line, OPTION_OUTPUT);
    output *saved = path ? output_plan(path, file.path) : NULL;

    yk_binary *binary = obtain_binary(&file, line, backend);
    list_signatures(binary, yk_language_of(file.path) == YK_LANGUAGE_CUDA,
                    saved && output_is_standard(saved) ? stderr : stdout);
    if (saved) {
        size_t bytes;
        const void *data = yk_binary_data(binary, &bytes);
        fwrite(data, 1, bytes, output_open(saved));
        output_close(saved);
        outputs_commit();
    }
}

const command build_command = {
    .name = "build",
    .summary = "compile a file, list its kernels and save the binary",
    .help = "Usage: yoke build FILE [OPTION]...\n"
            "Compiles FILE, which is OpenCL C (.cl) or CUDA C++ (.cu), and lists its kernels'\n"
            "signatures. For a saved binary it lists them with no device.\n"
            "\n"
            "  --for opencl|cuda  the back end (default: the device's). With no --device, source\n"
            "                     in the other language is translated for any of its devices\n"
            "  --arch sm_90       the CUDA architecture; needs NVRTC, but no GPU\n" DEVICE_HELP
                COMPILER_HELP
            "  --instance NAME    build this instance of a template; may be repeated\n"
            "  -o OUT             save the binary, for 'yoke run' or yk_program_load\n"
            "\n"
            "Examples:\n"
            "  yoke build blur.cl -D RADIUS=3\n"
            "  yoke build blur.cl --for cuda -o blur.cu\n"
            "  yoke build sum.cu --for opencl -o sum.cl\n"
            "  yoke build sum.cu --for cuda --arch sm_90 --instance 'sum<float>' -o sum.ykb\n",
    .options = TAKES(FOR) | TAKES(ARCH) | TAKES(DEVICE) | TAKES(INCLUDE) | TAKES(DEFINE) |
               TAKES(FAST_MATH) | TAKES(COMPILER) | TAKES(INSTANCE) | TAKES(OUTPUT),
    .max_operands = 1,
    .run = build,
};
