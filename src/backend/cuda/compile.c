/* A source is compiled twice, side by side: once for the code, and once with debug information,
 * which gives the names and types of parameters and variables, unless those are known. */
#include "backend/cuda/compile.h"

#include "backend/cuda/log.h"
#include "backend/cuda/options.h"
#include "backend/cuda/signature.h"
#include "backend/cuda/standard_headers.h"
#include "backend/cuda/toolchain.h"
#include "base/memory.h"

#include <pthread.h>
#include <string.h>

typedef struct pass {
    const yk_nvrtc *nvrtc;
    nvrtcProgram program;
    yk_nvrtc_options options;
    nvrtcResult result;
    yk_bytes ptx;
    char *failure_log;
} pass;

static yk_status create_program(const yk_compile_input *input, pass *work)
{
    size_t room = input->header_count + yk_standard_header_count, count = 0;
    const char **names = yk_allocate(2 * room, sizeof *names);
    if (!names)
        return YK_ERROR_MEMORY;
    const char **texts = names + room;
    for (; count < input->header_count; count++) {
        names[count] = input->headers[count].name;
        texts[count] = input->headers[count].text;
    }
    for (size_t i = 0; i < yk_standard_header_count; i++, count++) {
        names[count] = yk_standard_headers[i].name;
        texts[count] = yk_standard_headers[i].text;
    }
    /* NVRTC would look for headers in the name's folder, unseen by the cache. It also puts the
     * name on its front end's command line. */
    const char *name = basename(input->name);
    name += strspn(name, "-@");
    nvrtcResult result =
        work->nvrtc->CreateProgram(&work->program, input->text, name, (int)count, texts, names);
    free(names);
    return yk_nvrtc_check(work->nvrtc, result);
}

static yk_status add_instance(const pass *work, const char *instance)
{
    if (strpbrk(instance, "\r\n"))
        return yk_fail(YK_ERROR_INVALID, "the instance \"%s\" is not on one line", instance);
    return yk_nvrtc_check(work->nvrtc, work->nvrtc->AddNameExpression(work->program, instance));
}

static yk_status prepare(const yk_toolchain *toolchain, const yk_compile_input *input,
                         bool for_debug, pass *work)
{
    work->nvrtc = &toolchain->nvrtc;
    YK_TRY(create_program(input, work));
    for (const char *const *instance = input->instances; *instance; instance++)
        YK_TRY(add_instance(work, *instance));
    for (const char *const *instance = input->launched; instance && *instance; instance++)
        YK_TRY(add_instance(work, *instance));
    return yk_nvrtc_options_list(toolchain, input, for_debug, &work->options);
}

static void *run_pass(void *data)
{
    pass *work = data;
    work->result =
        work->nvrtc->CompileProgram(work->program, (int)work->options.count, work->options.items);
    return NULL;
}

/* NVRTC parses one source at a time, but parses the second while it optimises the first. */
static yk_status run_both(pass *code, pass *debug)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run_pass, debug);
    if (error)
        return yk_fail(YK_ERROR_LIMIT, "cannot start a thread: %s", strerror(error));
    run_pass(code);
    pthread_join(thread, NULL);
    return YK_OK;
}

static yk_status fetch(const pass *work, nvrtcResult (*get_size)(nvrtcProgram, size_t *),
                       nvrtcResult (*get)(nvrtcProgram, char *), yk_bytes *output)
{
    YK_TRY(yk_nvrtc_check(work->nvrtc, get_size(work->program, &output->size)));
    output->data = yk_allocate(output->size + 1, 1);
    if (!output->data)
        return YK_ERROR_MEMORY;
    return output->size ? yk_nvrtc_check(work->nvrtc, get(work->program, output->data)) : YK_OK;
}

static yk_status fetch_log(const pass *work, char **log)
{
    yk_bytes raw = {0};
    yk_status status =
        fetch(work, work->nvrtc->GetProgramLogSize, work->nvrtc->GetProgramLog, &raw);
    *log = status == YK_OK ? yk_cuda_tidy_log(raw.data) : NULL;
    free(raw.data);
    YK_TRY(status);
    return *log ? YK_OK : YK_ERROR_MEMORY;
}

static yk_status fetch_ptx(const yk_compile_input *input, pass *work)
{
    if (work->result == YK_NVRTC_SUCCESS)
        return fetch(work, work->nvrtc->GetPTXSize, work->nvrtc->GetPTX, &work->ptx);
    YK_TRY(fetch_log(work, &work->failure_log));
    const char *log = work->failure_log;
    bool is_users_fault =
        work->result == YK_NVRTC_ERROR_COMPILATION || work->result == YK_NVRTC_ERROR_INVALID_OPTION;
    yk_status status =
        is_users_fault ? yk_fail_build(input, log) : yk_nvrtc_check(work->nvrtc, work->result);
    yk_error_set_log(log);
    return status;
}

static yk_status fetch_image(const yk_toolchain *toolchain, const pass *code, yk_bytes *image)
{
    const yk_nvrtc *nvrtc = code->nvrtc;
    YK_TRY(strcmp(toolchain->target, toolchain->virtual_target) == 0
               ? fetch(code, nvrtc->GetPTXSize, nvrtc->GetPTX, image)
               : fetch(code, nvrtc->GetCUBINSize, nvrtc->GetCUBIN, image));
    if (image->size <= 1 || code->ptx.size <= 1)
        return yk_fail(YK_ERROR_UNSUPPORTED,
                       "with these compiler options NVRTC makes no code that can be loaded");
    return YK_OK;
}

static yk_status add_signatures(const yk_compile_input *input, const pass *code, pass *debug,
                                yk_compiled *compiled)
{
    YK_TRY(fetch_ptx(input, debug));
    YK_TRY(yk_cuda_describe_module(code->ptx.data, debug->ptx.data, compiled));
    for (const char *const *instance = input->instances; *instance; instance++) {
        const char *symbol;
        YK_TRY(yk_nvrtc_check(code->nvrtc,
                              code->nvrtc->GetLoweredName(code->program, *instance, &symbol)));
        YK_TRY(yk_cuda_add_alias(compiled, symbol, *instance));
    }
    return YK_OK;
}

static yk_status build(const yk_toolchain *toolchain, const yk_compile_input *input, pass *code,
                       pass *debug, yk_compiled *compiled)
{
    YK_TRY(prepare(toolchain, input, false, code));
    if (input->omits_signatures) {
        run_pass(code);
    } else {
        YK_TRY(prepare(toolchain, input, true, debug));
        YK_TRY(run_both(code, debug));
    }
    YK_TRY(fetch_ptx(input, code));
    YK_TRY(fetch_image(toolchain, code, &compiled->image));
    YK_TRY(fetch_log(code, &compiled->log));
    if (!input->omits_signatures)
        YK_TRY(add_signatures(input, code, debug, compiled));
    compiled->target = yk_format("%s", toolchain->target);
    return compiled->target ? YK_OK : YK_ERROR_MEMORY;
}

/* Names that nvcc's headers have and ours lack. Any other unknown name is taken for a mistake. */
static bool lacks_a_hosts_name(const char *log)
{
    static const char *const signs[] = {"identifier \"FILE\"", "identifier \"CU",
                                        "identifier \"cuda", "namespace \"std\" has no member"};
    for (size_t i = 0; i < YK_COUNT_OF(signs); i++)
        if (strstr(log, signs[i]))
            return true;
    return false;
}

/* NVRTC also takes a declaration with a misspelt type for a variable of the host's. */
static bool refuses_host_code(const char *log)
{
    return strstr(log, "function is not allowed in JIT mode") ||
           strstr(log, "functions are not allowed in JIT mode") ||
           (strstr(log, "allowed in JIT mode") && !strstr(log, "\" is undefined"));
}

/* A missing header in quotes is more often the user's own. */
static yk_host_code_sign read_sign(const yk_toolchain *toolchain, const char *log)
{
    const char *missing = strstr(log, "open source file");
    const char *name = missing ? strstr(missing, "include") : NULL;
    bool is_likely = refuses_host_code(log) || (name && name[strcspn(name, "<\"")] == '<');
    int number = (int)strtol(strchr(toolchain->target, '_') + 1, NULL, 10);
    return (yk_host_code_sign){is_likely || missing || lacks_a_hosts_name(log), is_likely,
                               10 * number, toolchain->nvrtc.major, toolchain->nvrtc.minor};
}

static void free_pass(pass *work)
{
    if (work->program)
        work->nvrtc->DestroyProgram(&work->program);
    yk_nvrtc_options_free(&work->options);
    free(work->ptx.data);
    free(work->failure_log);
}

yk_status yk_cuda_compile(yk_driver_context *context, const char *architecture,
                          const yk_compile_input *input, yk_compiled *compiled, void **module)
{
    (void)module;
    yk_toolchain toolchain;
    YK_TRY(yk_toolchain_find(context, yk_nvrtc_architecture(input, architecture), &toolchain));
    pass code = {0}, debug = {0};
    yk_status status = build(&toolchain, input, &code, &debug, compiled);
    if (status == YK_ERROR_BUILD && code.failure_log)
        compiled->host_code = read_sign(&toolchain, code.failure_log);
    free_pass(&code);
    free_pass(&debug);
    return status;
}

yk_status yk_cuda_compiler_identify(yk_driver_context *context, const char *architecture, FILE *out)
{
    yk_toolchain toolchain;
    YK_TRY(yk_toolchain_find(context, architecture, &toolchain));
    const yk_nvrtc *nvrtc = &toolchain.nvrtc;
    yk_file_info file = {0}; /* tells patch releases apart, which the version does not */
    yk_file_describe(nvrtc->path, &file);
    fprintf(out, "NVRTC %d.%d\n%zu bytes of %llu\n%s\n", nvrtc->major, nvrtc->minor, file.bytes,
            (unsigned long long)file.modified, toolchain.target);
    for (size_t i = 0; i < toolchain.folder_count; i++)
        fprintf(out, "%s\n", toolchain.folders[i]);
    for (size_t i = 0; i < yk_standard_header_count; i++)
        fprintf(out, "%s\n%s", yk_standard_headers[i].name, yk_standard_headers[i].text);
    return YK_OK;
}
