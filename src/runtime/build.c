#include "runtime/build.h"

#include "base/memory.h"
#include "runtime/cache.h"
#include "runtime/device_code.h"
#include "runtime/exit.h"
#include "runtime/source_text.h"
#include "runtime/translated.h"
#include "runtime/translated_kernel.h"
#include "runtime/translator.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* A context's device, or with no context an architecture. */
typedef struct target {
    yk_backend backend;
    yk_context *context;
    const char *architecture;
} target;

static yk_driver_context *driver_of(const target *to)
{
    return to->context ? to->context->driver : NULL;
}

static bool needs_translator(const target *to, const yk_source *source)
{
    if (yk_backend_of(source->language) != to->backend)
        return true;
    const char *round_trip = yk_environment("YOKE_ROUND_TRIP");
    return to->backend == YK_BACKEND_OPENCL && !source->is_translated && round_trip &&
           strcmp(round_trip, "0") != 0;
}

/* With its terminator, so that no two lists of texts print alike. */
static void print_text(FILE *out, const char *text)
{
    fwrite(text, 1, strlen(text) + 1, out);
}

static void print_list(FILE *out, const char *const *list)
{
    for (; *list; list++) {
        fputc('+', out);
        print_text(out, *list);
    }
    fputc('.', out);
}

static yk_status make_key(const target *to, const yk_source *source, yk_key *key)
{
    const yk_compile_input *input = &source->input;
    yk_text all;
    YK_TRY(yk_text_open(&all));
    fprintf(all.stream, "%s %d %d %d %zu\n", yk_version(), (int)to->backend, (int)source->language,
            (int)input->math, input->header_count);
    print_list(all.stream, input->options);
    print_list(all.stream, input->instances);
    print_text(all.stream, input->text);
    for (size_t i = 0; i < input->header_count; i++)
        print_text(all.stream, input->headers[i].text);
    yk_status status = yk_backend_ops_of(to->backend)
                           ->compiler_identify(driver_of(to), to->architecture, all.stream);
    if (status == YK_OK && needs_translator(to, source))
        status = yk_translator_identify(input, source->language, all.stream);
    if (!yk_text_close(&all))
        return YK_ERROR_MEMORY;
    XXH128_hash_t hash = XXH3_128bits(all.data, all.length);
    snprintf(key->hex, sizeof key->hex, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    free(all.data);
    return status;
}

static yk_status load(yk_context *context, yk_module *module)
{
    if (!context || module->native)
        return YK_OK;
    return context->ops->module_load(context->driver, &module->binary->code, &module->native);
}

/* False if there is no entry, or the driver refuses it. */
static bool load_cached(yk_context *context, const yk_key *key, yk_module *module)
{
    module->binary = yk_cache_find(key);
    if (!module->binary)
        return false;
    yk_failure *earlier = yk_error_save();
    module->was_cached = load(context, module) == YK_OK;
    if (!module->was_cached)
        yk_module_free(context, module);
    yk_error_restore(earlier);
    return module->was_cached;
}

static yk_status read_translated(const char *name, const yk_bytes *file, yk_compiled *code)
{
    yk_status status = yk_translated_read(file, code);
    if (status != YK_OK)
        yk_error_prefix("%s", name);
    return status;
}

/* A translated file as the input of a compiler. All of it is allocated. */
typedef struct translated_input {
    yk_compile_input input;
    char *name, *text;
    yk_bytes file, log; /* from the translator */
} translated_input;

static void free_input(const translated_input *self)
{
    free(self->name);
    free(self->text);
    free(self->file.data);
    free(self->log.data);
}

/* Reads the file's manifest into `code`. A compiler's warnings would be about code that nobody
 * wrote. */
static yk_status open_input(translated_input *self, const char *name, const yk_bytes *file,
                            yk_compiled *code)
{
    static const char *const none[] = {NULL}, *const no_warnings[] = {"-w", NULL};
    YK_TRY(read_translated(name, file, code));
    yk_text text;
    YK_TRY(yk_text_open(&text));
    yk_source_text_mark(text.stream, name);
    fputs(file->data, text.stream);
    self->text = yk_text_close(&text);
    self->input =
        (yk_compile_input){.name = name,
                           .text = self->text,
                           .folders = none,
                           .instances = none,
                           .options = no_warnings,
                           .math = code->translation.has_fast_math ? YK_MATH_FAST : YK_MATH_PRECISE,
                           .flushes_denormals = code->translation.flushes_denormals,
                           .omits_signatures = true};
    return self->text ? YK_OK : YK_ERROR_MEMORY;
}

static yk_status translate(translated_input *self, const yk_compile_input *input,
                           yk_language language, yk_compiled *code)
{
    YK_TRY(yk_translator_run(input, language, &self->file, &self->log));
    self->name = yk_format("%s (translated)", input->name);
    if (!self->name)
        return YK_ERROR_MEMORY;
    YK_TRY(open_input(self, self->name, &self->file, code));
    self->input.is_translation = true;
    if (code->translation.language != language)
        return yk_fail(YK_ERROR_FORMAT, "%s is not from %s", self->name,
                       yk_language_name(language));
    return YK_OK;
}

static yk_status run_compiler(const target *to, const yk_compile_input *input, yk_compiled *code,
                              void **native)
{
    return yk_backend_ops_of(to->backend)
        ->compile(driver_of(to), to->architecture, input, code, native);
}

/* `back` is for the second half of a round trip. */
static yk_status make_translated_code(const target *to, const yk_source *source,
                                      translated_input *first, translated_input *back,
                                      yk_compiled *code, void **native)
{
    const yk_compile_input *input = &source->input;
    if (source->is_translated) {
        yk_bytes file = {(char *)input->text, strlen(input->text)};
        YK_TRY(open_input(first, input->name, &file, code));
        if (*input->options)
            first->input.options = input->options;
    } else {
        YK_TRY(translate(first, input, source->language, code));
    }
    const translated_input *last = first;
    if (yk_translated_backend(code) != to->backend) {
        code->translation.next = yk_allocate(1, sizeof *code);
        if (!code->translation.next)
            return YK_ERROR_MEMORY;
        YK_TRY(translate(back, &first->input, YK_LANGUAGE_CUDA, code->translation.next));
        back->input.flushes_denormals = first->input.flushes_denormals;
        last = back;
    }
    YK_TRY(run_compiler(to, &last->input, code, native));
    return yk_translated_set_log(code, first->log.data ? first->log.data : "");
}

/* The key does not cover the translator, so such a file loads from the cache as any other does. */
static yk_status make_native_code(const target *to, const yk_compile_input *input,
                                  yk_compiled *code, void **native)
{
    yk_failure *earlier = yk_error_save();
    yk_status status = run_compiler(to, input, code, native);
    if (!code->host_code.is_possible) {
        yk_failure_drop(earlier);
        return status;
    }
    yk_device_code rest = {0};
    status = yk_device_code_extract(input, &code->host_code, &rest);
    yk_compiled_free(code);
    if (status == YK_OK)
        status = run_compiler(to, &rest.input, code, native);
    if (status == YK_OK)
        status = yk_device_code_add_notes(&rest, code);
    yk_device_code_free(&rest);
    if (status == YK_OK)
        yk_error_restore(earlier);
    else
        yk_failure_drop(earlier);
    return status;
}

static yk_status make_code(const target *to, const yk_source *source, yk_compiled *code,
                           void **native)
{
    if (!source->is_translated && !needs_translator(to, source))
        return make_native_code(to, &source->input, code, native);
    translated_input first = {0}, back = {0};
    yk_status status = make_translated_code(to, source, &first, &back, code, native);
    free_input(&first);
    free_input(&back);
    return status;
}

static yk_status compile(const target *to, const yk_source *source, const yk_key *key,
                         yk_module *module)
{
    yk_compiled code = {0};
    yk_status status = make_code(to, source, &code, &module->native);
    if (to->context)
        yk_exit_watch();
    if (status == YK_OK)
        status = yk_binary_encode(&code, to->backend, key, &module->binary);
    yk_compiled_free(&code);
    return status;
}

static yk_status build(const target *to, const yk_source *source, yk_module *module)
{
    if (source->is_translated && source->language == YK_LANGUAGE_OPENCL_C &&
        to->backend == YK_BACKEND_CUDA)
        return yk_fail(YK_ERROR_UNSUPPORTED,
                       "%s is OpenCL C that was translated for the opencl back end: on CUDA, use "
                       "the CUDA C++ that it was made from",
                       source->input.name);
    yk_key key = {{0}};
    if (source->is_cacheable) {
        YK_TRY(make_key(to, source, &key));
        if (load_cached(to->context, &key, module))
            return YK_OK;
    }
    YK_TRY(compile(to, source, &key, module));
    YK_TRY(load(to->context, module));
    if (source->is_cacheable)
        yk_cache_store(module->binary);
    return YK_OK;
}

yk_status yk_module_build(yk_context *context, const yk_source *source, yk_module *module)
{
    YK_TRY(build(&(target){context->device->driver.info.backend, context, NULL}, source, module));
    return yk_translated_module_prepare(context, module);
}

yk_status yk_module_load(yk_context *context, yk_binary *binary, yk_module *module)
{
    YK_TRY(yk_binary_check_device(binary, &context->device->driver.info));
    module->binary = yk_hold(binary);
    yk_status status = load(context, module);
    if (status != YK_OK)
        yk_error_prefix("the driver refuses the binary, which may be from another version of it");
    return status == YK_OK ? yk_translated_module_prepare(context, module) : status;
}

void yk_module_free(yk_context *context, yk_module *module)
{
    yk_translated_module_free(context, module);
    if (module->native && yk_process_is_running())
        context->ops->module_destroy(context->driver, module->native, false);
    yk_drop(module->binary);
    *module = (yk_module){0};
}

/* For a build with no device. The source starts zeroed, and needs freeing after a failure too. */
static yk_status read_source(const char *path, const yk_program_options *given,
                             yk_language fallback, yk_source *source)
{
    yk_program_options options;
    YK_TRY(yk_source_options(given, path, fallback, &options));
    yk_bytes text;
    YK_TRY(yk_file_read(path, YK_MAX_SOURCE_BYTES, &text));
    yk_status status = yk_source_prepare(path, &text, &options, source);
    free(text.data);
    return status;
}

static yk_status compile_file(const char *path, const char *architecture,
                              const yk_program_options *options, yk_module *module)
{
    if (!path || !architecture)
        return yk_fail(YK_ERROR_INVALID, "the path or the architecture is NULL");
    yk_source source = {0};
    yk_status status = read_source(path, options, YK_LANGUAGE_CUDA, &source);
    if (status == YK_OK)
        status = build(&(target){YK_BACKEND_CUDA, NULL, architecture}, &source, module);
    yk_source_free(&source);
    return status;
}

yk_binary *yk_binary_compile(const char *path, const char *architecture,
                             const yk_program_options *options)
{
    yk_module module = {0};
    yk_status status = compile_file(path, architecture, options, &module);
    return yk_publish_in(NULL, __func__, status, module.binary);
}

static yk_status check_translatable(const yk_source *source, yk_backend backend)
{
    if (source->is_translated)
        return yk_fail(YK_ERROR_UNSUPPORTED, "%s is translated already", source->input.name);
    if (yk_backend_of(source->language) == backend)
        return yk_fail(YK_ERROR_UNSUPPORTED, "%s is %s, which needs no translation for %s",
                       source->input.name, yk_language_name(source->language),
                       yk_backend_name(backend));
    return YK_OK;
}

static yk_status translate_file(const char *path, yk_backend backend,
                                const yk_program_options *options, yk_binary **binary)
{
    if (!path)
        return yk_fail(YK_ERROR_INVALID, "the path is NULL");
    if (backend != YK_BACKEND_OPENCL && backend != YK_BACKEND_CUDA)
        return yk_fail(YK_ERROR_INVALID, "%d is not a back end to translate for", (int)backend);
    yk_source source = {0};
    yk_bytes text = {0}, log = {0};
    yk_language foreign = yk_other_language(yk_backend_ops_of(backend)->language);
    yk_status status = read_source(path, options, foreign, &source);
    if (status == YK_OK)
        status = check_translatable(&source, backend);
    if (status == YK_OK)
        status = yk_translator_run(&source.input, source.language, &text, &log);
    if (status == YK_OK) {
        status = yk_binary_decode_translated(&text, log.data, binary);
        if (status != YK_OK)
            yk_error_prefix("%s (translated)", path);
    }
    yk_source_free(&source);
    free(text.data);
    free(log.data);
    return status;
}

yk_binary *yk_binary_translate(const char *path, yk_backend backend,
                               const yk_program_options *options)
{
    yk_binary *binary = NULL;
    yk_status status = translate_file(path, backend, options, &binary);
    return yk_publish_in(NULL, __func__, status, binary);
}
