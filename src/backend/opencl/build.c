#include "backend/opencl/compile.h"

#include "base/memory.h"

#include <string.h>

/* PoCL before version 6 replaces a file of its cache by removing it first. That fails another
 * process's build of the same program, with no reason given. */
enum {
    POCL_TRIES = 3
};

typedef struct job {
    cl_context context;
    cl_device_id device;
    const yk_compile_input *input;
    yk_opencl_options options;
    yk_text log;
    bool has_reason; /* the driver's own, for a failure */
} job;

static yk_status create(const job *self, const char **texts, cl_uint count, cl_program *program)
{
    cl_int code;
    *program = yk_cl.CreateProgramWithSource(self->context, count, texts, NULL, &code);
    return yk_opencl_check("clCreateProgramWithSource", code);
}

static void keep_log(job *self, cl_program program)
{
    size_t bytes = 0;
    yk_cl.GetProgramBuildInfo(program, self->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (!log)
        return;
    yk_cl.GetProgramBuildInfo(program, self->device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    if (log[strspn(log, " \n")])
        fprintf(self->log.stream, "%s%s", log, log[strlen(log) - 1] == '\n' ? "" : "\n");
    self->has_reason |= strcasestr(log, "error") != NULL;
    free(log);
}

/* YK_ERROR_BUILD comes with no error set: that waits for the whole log. */
static yk_status finish_step(job *self, const char *call, cl_int code, cl_program program)
{
    if (program)
        keep_log(self, program);
    switch (code) {
    case CL_INVALID_BUILD_OPTIONS:
    case CL_INVALID_COMPILER_OPTIONS:
        fprintf(self->log.stream, "error: the compiler refuses the options: %s\n",
                self->options.text);
        return YK_ERROR_BUILD;
    case CL_LINK_PROGRAM_FAILURE:
        fputs(YK_LINK_ERROR, self->log.stream);
        return YK_ERROR_BUILD;
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILE_PROGRAM_FAILURE:
        return YK_ERROR_BUILD;
    default:
        return yk_opencl_check(call, code);
    }
}

static yk_status compile_with_headers(job *self, cl_program program)
{
    const yk_header *given = self->input->headers;
    size_t count = self->input->header_count;
    cl_program *headers = yk_allocate(count, sizeof *headers);
    const char **names = yk_allocate(count, sizeof *names);
    yk_status status = headers && names ? YK_OK : YK_ERROR_MEMORY;
    for (size_t i = 0; status == YK_OK && i < count; i++) {
        names[i] = given[i].name;
        status = create(self, (const char *[]){given[i].text}, 1, &headers[i]);
    }
    if (status == YK_OK) {
        cl_int code = yk_cl.CompileProgram(program, 1, &self->device, self->options.text,
                                           (cl_uint)count, headers, names, NULL, NULL);
        status = finish_step(self, "clCompileProgram", code, program);
    }
    for (size_t i = 0; headers && i < count && headers[i]; i++)
        yk_cl.ReleaseProgram(headers[i]);
    free(headers);
    free((void *)names);
    return status;
}

static yk_status build(job *self, const char *before, const char *after, cl_program *program)
{
    YK_TRY(create(self, (const char *[]){before, self->input->text, after}, 3, program));
    cl_int code;
    if (self->input->header_count == 0) {
        code = yk_cl.BuildProgram(*program, 1, &self->device, self->options.text, NULL, NULL);
        return finish_step(self, "clBuildProgram", code, *program);
    }
    cl_program object = *program;
    YK_TRY(compile_with_headers(self, object));
    /* With any options at all, PoCL drops the arguments' information. */
    *program =
        yk_cl.LinkProgram(self->context, 1, &self->device, NULL, 1, &object, NULL, NULL, &code);
    yk_cl.ReleaseProgram(object);
    return finish_step(self, "clLinkProgram", code, *program);
}

static void discard(cl_program *program)
{
    if (*program)
        yk_cl.ReleaseProgram(*program);
    *program = NULL;
}

/* Replaces the program and the log of the attempt before. */
static yk_status attempt(job *self, const char *before, const char *after, cl_program *program)
{
    discard(program);
    free(self->log.data);
    YK_TRY(yk_text_open(&self->log));
    yk_status status = build(self, before, after, program);
    return yk_text_close(&self->log) ? status : YK_ERROR_MEMORY;
}

yk_status yk_opencl_build(yk_driver_context *context, const yk_compile_input *input,
                          const char *before, const char *after, cl_program *program, char **log)
{
    job self = {.context = context->native, .device = context->device->native, .input = input};
    *program = NULL;
    yk_status status = yk_opencl_options_open(context->device, input, &self.options);
    if (status == YK_OK) {
        int tries = yk_opencl_driver_is_pocl(context->device) ? POCL_TRIES : 1;
        do
            status = attempt(&self, before, after, program);
        while (status == YK_ERROR_BUILD && !self.has_reason && --tries > 0);
    }
    char *located = self.log.data
                        ? yk_opencl_locate_log(context->device, input, &self.options, self.log.data)
                        : NULL;
    if (self.log.data && !located)
        status = YK_ERROR_MEMORY;
    if (status == YK_ERROR_BUILD)
        yk_fail_build(input, located);
    if (status != YK_OK)
        discard(program);
    if (log)
        *log = located;
    else
        free(located);
    free(self.log.data);
    yk_opencl_options_close(&self.options);
    return status;
}
