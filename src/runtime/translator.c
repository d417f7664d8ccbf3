#include "runtime/translator.h"

#include "base/child.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/private_folder.h"
#include "base/process.h"
#include "runtime/includes.h"
#include "runtime/source_text.h"
#include "runtime/translator_contract.h"

#include <inttypes.h>
#include <string.h>
#include <yoke/size.h>

#define TRANSLATOR "yoke-translate"

/* A sanitizer reserves terabytes. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MEMORY_BYTES 0
#else
#define MEMORY_BYTES ((size_t)4 << 30)
#endif

enum {
    DEFAULT_SECONDS = 120,
    MOST_SECONDS = 86400,
    FILE_BYTES = 1 << 30,
};

static const char *target_of(yk_language language)
{
    return yk_backend_name(yk_backend_of(yk_other_language(language)));
}

/* The error so far says what is missing. */
static yk_status name_source(const yk_compile_input *input, yk_language language)
{
    yk_error_prefix("%s is %s, which needs " TRANSLATOR " to run on %s", input->name,
                    yk_language_name(language), language == YK_LANGUAGE_CUDA ? "OpenCL" : "CUDA");
    return YK_ERROR_UNSUPPORTED;
}

static yk_status locate(char **path)
{
    const char *named = yk_environment("YOKE_TRANSLATOR");
    if (named)
        YK_TRY(yk_executable_path(named, path));
    else
        YK_TRY(yk_installation_find(TRANSLATOR, path));
    if (*path)
        return YK_OK;
    if (named)
        yk_error_set(YK_ERROR_UNSUPPORTED, "YOKE_TRANSLATOR names %s, which is no program", named);
    else
        yk_error_set(YK_ERROR_UNSUPPORTED,
                     "it is neither beside the library nor in PATH; install the package "
                     "yoke-translate, or install g++, libclang-19-dev and llvm-19-dev and "
                     "build Yoke again, or name it in YOKE_TRANSLATOR");
    return YK_ERROR_UNSUPPORTED;
}

static yk_status locate_for(const yk_compile_input *input, yk_language language, char **path)
{
    yk_status found = locate(path);
    return found == YK_ERROR_UNSUPPORTED ? name_source(input, language) : found;
}

static yk_status print_stamp(const char *path, const yk_file_info *info, void *out)
{
    fprintf(out, "%s %" PRIu64 " %zu %" PRIu64 "\n", path, info->inode, info->bytes,
            info->modified);
    return YK_OK;
}

yk_status yk_translator_identify(const yk_compile_input *input, yk_language language, FILE *out)
{
    char *path;
    YK_TRY(locate_for(input, language, &path));
    char *data = yk_format("%.*s../" YK_TRANSLATOR_DATA, yk_folder_length(path), path);
    yk_status status = data ? yk_tree_visit(path, print_stamp, out) : YK_ERROR_MEMORY;
    if (status == YK_OK)
        status = yk_tree_visit(data, print_stamp, out);
    free(data);
    free(path);
    return status;
}

#define OUTPUT "yoke_output"
#define MESSAGES "yoke_messages"

/* All of it is allocated. */
typedef struct job {
    const yk_compile_input *input;
    yk_language language;
    const yk_host_code_sign *for_nvrtc; /* NULL for a translation */
    yk_private_folder folder;
    char *translator;
    char *options; /* all in one text */
    const char **arguments;
    char macros[4][48]; /* NVRTC's, so that an #if goes the same way in clang */
} job;

/* No part of it comes from the user, since clang pastes such paths into source. */
static const char *source_path(const job *self)
{
    return self->language == YK_LANGUAGE_CUDA ? YK_CHILD_FOLDER "/yoke_source.cu"
                                              : YK_CHILD_FOLDER "/yoke_source.cl";
}

static yk_status write_file(const job *self, const char *name, const char *text)
{
    return yk_private_file_write(&self->folder, name, text, strlen(text));
}

static yk_status write_files(job *self)
{
    const yk_compile_input *input = self->input;
    YK_TRY(yk_private_folder_open_temporary(&self->folder));
    for (size_t i = 0; i < input->header_count; i++)
        YK_TRY(write_file(self, input->headers[i].name, input->headers[i].text));
    return write_file(self, basename(source_path(self)), input->text);
}

static size_t length_of(const char *const *list)
{
    size_t length = 0;
    while (list[length])
        length++;
    return length;
}

static const char **add_each(const char **at, const char *option, const char *const *values)
{
    for (; *values; values++) {
        *at++ = option;
        *at++ = *values;
    }
    return at;
}

static char *join(const char *const *list)
{
    yk_text all;
    if (yk_text_open(&all) != YK_OK)
        return NULL;
    for (; *list; list++)
        fprintf(all.stream, " %s", *list);
    return yk_text_close(&all);
}

/* OpenCL's drivers split options at blanks. */
static const char **add_words(const char **at, const char *option, char *text)
{
    for (char *word; (word = strsep(&text, " \t\n"));)
        if (*word)
            at = add_each(at, option, YK_LIST(word));
    return at;
}

static const char **add_mode(job *self, const char **at)
{
    const yk_host_code_sign *sign = self->for_nvrtc;
    if (!sign)
        return add_each(at, "--to", YK_LIST(target_of(self->language)));
    static const char *const names[] = {"__CUDA_ARCH__", "__CUDACC_VER_MAJOR__",
                                        "__CUDACC_VER_MINOR__", "CUDART_VERSION"};
    int values[] = {sign->architecture, sign->major, sign->minor,
                    1000 * sign->major + 10 * sign->minor};
    *at++ = "--device-code";
    for (size_t i = 0; i < YK_COUNT_OF(names); i++) {
        snprintf(self->macros[i], sizeof self->macros[i], "-D%s=%d", names[i], values[i]);
        at = add_each(at, "--option", YK_LIST(self->macros[i]));
    }
    return at;
}

static yk_status list_arguments(job *self)
{
    const yk_compile_input *input = self->input;
    for (const char *const *instance = input->instances; *instance; instance++)
        if (strpbrk(*instance, "\r\n"))
            return yk_fail(YK_ERROR_INVALID, "the instance \"%s\" is not on one line", *instance);
    self->options = join(input->options);
    if (!self->options)
        return YK_ERROR_MEMORY;
    size_t pairs = length_of(input->instances) + length_of(input->folders) + strlen(self->options);
    const char **at = self->arguments =
        (const char **)yk_allocate(2 * (pairs + YK_COUNT_OF(self->macros)) + 6, sizeof *at);
    if (!at)
        return YK_ERROR_MEMORY;
    *at++ = self->translator;
    at = add_mode(self, at);
    if (input->math == YK_MATH_FAST)
        *at++ = "--fast-math";
    at = add_each(at, "--instance", input->instances);
    at = add_each(at, "-I", input->folders);
    at = self->language == YK_LANGUAGE_CUDA ? add_each(at, "--option", input->options)
                                            : add_words(at, "--option", self->options);
    *at = source_path(self);
    return YK_OK;
}

static yk_status read_seconds(unsigned *seconds)
{
    const char *text = yk_environment("YOKE_TRANSLATOR_SECONDS");
    char *end = NULL;
    unsigned long value = text ? strtoul(text, &end, 10) : DEFAULT_SECONDS;
    if ((end && *end) || value < 1 || value > MOST_SECONDS)
        return yk_fail(YK_ERROR_INVALID, "YOKE_TRANSLATOR_SECONDS is \"%s\", not 1 to %d", text,
                       MOST_SECONDS);
    *seconds = (unsigned)value;
    return YK_OK;
}

static yk_status ask_for_clang(const job *self)
{
    if (self->for_nvrtc)
        return yk_fail(YK_ERROR_UNSUPPORTED, "install libclang-common-19-dev and libclang1-19");
    yk_error_set(YK_ERROR_UNSUPPORTED,
                 "install libclang-common-19-dev, or load the file that `yoke build --for %s` "
                 "writes on another machine",
                 target_of(self->language));
    return name_source(self->input, self->language);
}

static yk_status explain(const job *self, const yk_child *child, yk_child_end end, const char *log)
{
    const yk_compile_input *input = self->input;
    int line = (int)strcspn(log, "\n");
    yk_status status = YK_ERROR_BUILD;
    if (end.how == YK_CHILD_TIMED_OUT)
        status = yk_fail(YK_ERROR_LIMIT,
                         "translating %s took longer than the limit of %u s, which "
                         "YOKE_TRANSLATOR_SECONDS sets",
                         input->name, child->seconds);
    else if (child->memory_bytes && strstr(log, "LLVM ERROR: out of memory"))
        status = yk_fail(YK_ERROR_LIMIT, "translating %s takes more memory than the limit of %s",
                         input->name, yk_size_format(child->memory_bytes).text);
    else if (end.how == YK_CHILD_KILLED)
        yk_error_set(status, TRANSLATOR " crashed on %s: %s", input->name, strsignal(end.code));
    else if (end.how == YK_CHILD_UNSEEN || end.code == EXIT_FAILURE)
        yk_fail_build(input, log);
    else if (end.code == EXIT_NO_CLANG)
        status = ask_for_clang(self);
    else
        yk_error_set(status, TRANSLATOR " failed on %s with status %d: %.*s", input->name, end.code,
                     line, log);
    yk_error_set_log(log);
    return status;
}

static yk_status read_result(const job *self, const char *name, const char *what, yk_bytes *result)
{
    yk_status status = yk_private_file_read(&self->folder, name, YK_MAX_SOURCE_BYTES, result);
    if (status != YK_ERROR_LIMIT)
        return status;
    return yk_fail(status, "translating %s gives more %s than the limit of %s", self->input->name,
                   what, yk_size_format(YK_MAX_SOURCE_BYTES).text);
}

static yk_status run(job *self, yk_bytes *text, yk_bytes *log)
{
    YK_TRY(self->for_nvrtc ? locate(&self->translator)
                           : locate_for(self->input, self->language, &self->translator));
    YK_TRY(write_files(self));
    YK_TRY(list_arguments(self));
    yk_child child = {self->arguments, self->folder.descriptor,      OUTPUT,
                      MESSAGES,        .memory_bytes = MEMORY_BYTES, .file_bytes = FILE_BYTES};
    YK_TRY(read_seconds(&child.seconds));
    yk_child_end end;
    YK_TRY(yk_child_run(&child, &end));
    YK_TRY(read_result(self, MESSAGES, "messages", log));
    yk_file_info output;
    bool has_output = yk_private_file_describe(&self->folder, OUTPUT, &output) && output.bytes > 0;
    if (end.how == YK_CHILD_UNSEEN ? !has_output : end.how != YK_CHILD_EXITED || end.code != 0)
        return explain(self, &child, end, log->data);
    return read_result(self, OUTPUT, "code", text);
}

static yk_status run_and_free(job self, yk_bytes *text, yk_bytes *log)
{
    *text = *log = (yk_bytes){0};
    yk_status status = run(&self, text, log);
    yk_private_folder_discard(&self.folder);
    free(self.translator);
    free(self.options);
    free((void *)self.arguments);
    return status;
}

yk_status yk_translator_run(const yk_compile_input *input, yk_language language, yk_bytes *text,
                            yk_bytes *log)
{
    return run_and_free((job){.input = input, .language = language}, text, log);
}

yk_status yk_translator_run_for_nvrtc(const yk_compile_input *input, const yk_host_code_sign *sign,
                                      yk_bytes *texts, yk_bytes *log)
{
    return run_and_free((job){.input = input, .language = YK_LANGUAGE_CUDA, .for_nvrtc = sign},
                        texts, log);
}
