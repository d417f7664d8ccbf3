#include "runtime/device_code.h"

#include "base/memory.h"
#include "runtime/translator.h"

#include <string.h>

static char *after(const char *text)
{
    return strchr(text, '\0') + 1;
}

static bool has_header(const yk_compile_input *input, const char *name)
{
    for (size_t i = 0; i < input->header_count; i++)
        if (strcmp(input->headers[i].name, name) == 0)
            return true;
    return false;
}

/* The format is in translate/device_code.h. */
static yk_status read_texts(const yk_compile_input *whole, yk_device_code *self)
{
    char *at = self->texts.data, *end = at + self->texts.size;
    size_t count = 0;
    for (const char *one = at; one < end; one = after(one))
        count++;
    self->headers = yk_allocate(count + whole->header_count + 1, sizeof *self->headers);
    self->launched = (const char **)yk_allocate(count + 1, sizeof *self->launched);
    if (!self->headers || !self->launched)
        return YK_ERROR_MEMORY;
    yk_compile_input *input = &self->input;
    *input = *whole;
    input->text = at;
    input->headers = self->headers;
    input->header_count = 0;
    input->launched = self->launched;
    for (at = after(at); at < end && *at && after(at) < end; at = after(after(at)))
        self->headers[input->header_count++] = (yk_header){at, after(at)};
    if (at >= end || *at)
        return yk_fail(YK_ERROR_FORMAT, "yoke-translate gave no device code for %s", whole->name);
    for (size_t i = 0; (at = after(at)) < end; i++)
        self->launched[i] = at;
    /* NVRTC may reach a header that clang did not. */
    for (size_t i = 0; i < whole->header_count; i++)
        if (!has_header(input, whole->headers[i].name))
            self->headers[input->header_count++] = whole->headers[i];
    return YK_OK;
}

yk_status yk_device_code_extract(const yk_compile_input *whole, const yk_host_code_sign *sign,
                                 yk_device_code *self)
{
    yk_failure *refusal = yk_error_save();
    yk_status status = yk_translator_run_for_nvrtc(whole, sign, &self->texts, &self->notes);
    if (status == YK_ERROR_UNSUPPORTED && !sign->is_likely) {
        yk_error_restore(refusal);
        return YK_ERROR_BUILD;
    }
    if (status == YK_ERROR_UNSUPPORTED) {
        yk_error_prefix("%s has host code or a host's header, which NVRTC refuses and "
                        "yoke-translate would leave out",
                        whole->name);
        if (refusal)
            yk_error_set_log(yk_failure_error(refusal)->log);
    }
    yk_failure_drop(refusal);
    return status == YK_OK ? read_texts(whole, self) : status;
}

yk_status yk_device_code_add_notes(const yk_device_code *self, yk_compiled *code)
{
    char *log = yk_format("%s%s", code->log, self->notes.data);
    if (!log)
        return YK_ERROR_MEMORY;
    free(code->log);
    code->log = log;
    return YK_OK;
}

void yk_device_code_free(const yk_device_code *self)
{
    free(self->texts.data);
    free(self->notes.data);
    free(self->headers);
    free((void *)self->launched);
}
