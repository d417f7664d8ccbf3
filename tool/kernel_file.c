#include "tool/kernel_file.h"

#include "tool/fail.h"
#include "tool/progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* By its ending too, so that a damaged one is not taken for source. A pipe can be read only once,
 * so it is left to the library. */
static bool is_saved_binary(const char *path)
{
    static const char magic[] = "YOKEBIN", translated[] = "/* yoke-translated ";
    struct stat status;
    if (stat(path, &status) != 0)
        fail("cannot read %s: %s", path, strerror(errno));
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    char start[32] = "";
    size_t length = fread(start, 1, sizeof start - 1, stream);
    fclose(stream);
    const char *ending = strrchr(path, '.');
    const char *text = start + strspn(start, "\xef\xbb\xbf");
    return (length >= sizeof magic && memcmp(start, magic, sizeof magic) == 0) ||
           strncmp(text, translated, strlen(translated)) == 0 ||
           (ending && strcmp(ending, ".ykb") == 0);
}

kernel_file kernel_file_open(const command_line *line)
{
    const char *path = line->operands.words[0];
    kernel_file file = {
        path, is_saved_binary(path) ? checked(yk_binary_load(path)) : NULL,
        .options = *YK_PROGRAM_OPTIONS(.defines = line->options[OPTION_DEFINE].words,
                                       .include_folders = line->options[OPTION_INCLUDE].words,
                                       .instances = line->options[OPTION_INSTANCE].words,
                                       .compiler_options = line->options[OPTION_COMPILER].words)};
    if (option_value(line, OPTION_FAST_MATH))
        file.options.math = YK_MATH_FAST;
    if (file.saved &&
        (*file.options.defines || *file.options.include_folders || *file.options.instances ||
         *file.options.compiler_options || file.options.math == YK_MATH_FAST))
        fail_usage("%s is already compiled, so -D, -I, --instance, --option and --fast-math cannot "
                   "change it",
                   path);
    return file;
}

yk_backend kernel_file_backend(const kernel_file *file)
{
    if (file->saved)
        return yk_binary_describe(file->saved)->backend;
    yk_language language = yk_language_of(file->path);
    return language == YK_LANGUAGE_CUDA       ? YK_BACKEND_CUDA
           : language == YK_LANGUAGE_OPENCL_C ? YK_BACKEND_OPENCL
                                              : YK_BACKEND_ANY;
}

bool kernel_file_is_translatable(const kernel_file *file)
{
    const yk_binary_info *saved = file->saved ? yk_binary_describe(file->saved) : NULL;
    return !saved || (saved->is_portable && saved->backend == YK_BACKEND_CUDA);
}

static bool is_target_of(yk_device *device, void *binary)
{
    const yk_device_info *info = yk_device_describe(device);
    const char *target = yk_binary_describe(binary)->target;
    return strcmp(target, info->backend == YK_BACKEND_CUDA ? info->architecture : info->name) == 0;
}

static _Noreturn void fail_foreign(const kernel_file *file, const yk_device *device)
{
    yk_backend own = kernel_file_backend(file);
    const yk_device_info *info = yk_device_describe(device);
    fail("%s is a saved binary, which runs only on %s devices, not on %s (%s)\n  %s: %s",
         file->path, yk_backend_name(own), info->selector, info->name, yk_backend_name(own),
         yk_backend_report(own));
}

static yk_device *choose_device(const kernel_file *file, const char *selector, yk_backend backend)
{
    yk_backend own = kernel_file_backend(file);
    yk_device *device = NULL;
    if (file->saved)
        device = yk_device_find(selector, YK_DEVICE_FILTER(.backend = own, .accept = is_target_of,
                                                           .data = file->saved));
    if (!device)
        device = yk_device_find(selector, YK_DEVICE_FILTER(.backend = backend ? backend : own));
    if (!device && !backend && kernel_file_is_translatable(file))
        device = yk_device_find(selector, NULL);
    if (!device)
        fail_foreign(file, checked(yk_device_find(selector, YK_DEVICE_FILTER(.backend = backend))));
    return device;
}

/* What a build finds invalid came from the command line: a define, an instance, an architecture. */
static void *checked_build(void *built)
{
    if (!built && yk_last_error()->status == YK_ERROR_INVALID)
        fail_usage("%s", yk_last_error()->message);
    return checked(built);
}

static void report_build(const yk_binary *binary, double start, bool was_cached)
{
    double seconds = clock_seconds() - start;
    progress_end();
    const char *log = yk_binary_describe(binary)->log;
    if (log[strspn(log, " \n")])
        fprintf(stderr, "%s%s", log, log[strlen(log) - 1] == '\n' ? "" : "\n");
    fprintf(stderr, "build: %s%s\n", format_duration(seconds).text,
            was_cached ? ", from the cache" : "");
}

yk_program *kernel_file_load(const kernel_file *file, const char *selector, yk_backend backend)
{
    progress_begin("starting", "the device");
    yk_device *device = choose_device(file, selector, backend);
    /* Exact sizes let a memory checker see a kernel that is off by one element. */
    yk_context *context = checked(yk_context_create(
        YK_CONTEXT_OPTIONS(.device = device, .pool_bytes = YK_NO_POOL, .trace = file->trace)));
    progress_end();
    const yk_device_info *info = yk_device_describe(device);
    fprintf(stderr, "device: %s (%s)\n", info->selector, info->name);

    progress_begin("building", file->path);
    double start = clock_seconds();
    bool is_compiled = file->saved && !yk_binary_describe(file->saved)->is_portable;
    yk_program *program =
        checked_build(is_compiled ? yk_program_from_binary(context, file->saved)
                                  : yk_program_load(context, file->path, &file->options));
    report_build(checked(yk_program_binary(program)), start, yk_program_was_cached(program));
    return program;
}

yk_binary *kernel_file_compile(const kernel_file *file, yk_backend backend,
                               const char *architecture)
{
    progress_begin("building", file->path);
    double start = clock_seconds();
    yk_binary *binary =
        checked_build(architecture ? yk_binary_compile(file->path, architecture, &file->options)
                                   : yk_binary_translate(file->path, backend, &file->options));
    report_build(binary, start, false);
    return binary;
}

char *format_signature(const yk_signature *signature)
{
    char *text;
    size_t length;
    FILE *out = allocated(open_memstream(&text, &length));
    fprintf(out, "%s(", signature->name);
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const yk_parameter *parameter = &signature->parameters[i];
        const char *star = strrchr(parameter->type_name, '*');
        bool needs_space = *parameter->name && !(star && !star[1]);
        fprintf(out, "%s%s%s%s", i ? ", " : "", parameter->type_name, needs_space ? " " : "",
                parameter->name);
    }
    fputc(')', out);
    return allocated(fclose(out) == 0 ? text : NULL);
}
