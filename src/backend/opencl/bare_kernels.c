/* NVIDIA's compiler writes bad PTX for the argument information of a kernel with no parameters. So
 * such a program is built without that information, and its signatures are read from a second
 * build, in which a macro gives those kernels a parameter. */
#include "backend/opencl/compile.h"

#include "backend/opencl/ops.h"
#include "base/memory.h"

bool yk_opencl_may_have_bare_kernels(const yk_driver_device *device, const char *log)
{
    return log && yk_opencl_driver_is_nvidias(device) &&
           (strstr(log, "Parsing error") || strstr(log, YK_LINK_ERROR));
}

static yk_status print_macro(FILE *out, cl_kernel kernel)
{
    cl_uint parameters;
    char name[1024];
    YK_TRY(YK_CL(GetKernelInfo, kernel, CL_KERNEL_NUM_ARGS, sizeof parameters, &parameters, NULL));
    if (parameters > 0)
        return YK_OK;
    YK_TRY(YK_CL(GetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL));
    fprintf(out, "#define %s(" YK_FILLER "s) %s(int " YK_FILLER ")\n", name, name);
    return YK_OK;
}

static yk_status print_macros(FILE *out, cl_program program)
{
    cl_uint count;
    YK_TRY(YK_CL(CreateKernelsInProgram, program, 0, NULL, &count));
    cl_kernel *kernels = yk_allocate(count, sizeof(cl_kernel));
    if (!kernels)
        return YK_ERROR_MEMORY;
    yk_status status = YK_CL(CreateKernelsInProgram, program, count, kernels, NULL);
    for (cl_uint i = 0; i < count && kernels[i]; i++) {
        status = status == YK_OK ? print_macro(out, kernels[i]) : status;
        yk_cl.ReleaseKernel(kernels[i]);
    }
    free(kernels);
    return status;
}

static yk_status read_signatures(yk_driver_context *context, const yk_compile_input *filled,
                                 yk_compiled *compiled)
{
    cl_program program;
    YK_TRY(yk_opencl_build(context, filled, "", "", &program, NULL));
    yk_status status = yk_opencl_signatures(context, filled, program, compiled);
    yk_cl.ReleaseProgram(program);
    return status;
}

yk_status yk_opencl_bare_signatures(yk_driver_context *context, const yk_compile_input *input,
                                    cl_program program, yk_compiled *compiled)
{
    yk_text text;
    YK_TRY(yk_text_open(&text));
    yk_status status = print_macros(text.stream, program);
    fputs(input->text, text.stream);
    yk_compile_input filled = *input;
    filled.text = yk_text_close(&text);
    if (!filled.text)
        return YK_ERROR_MEMORY;
    if (status == YK_OK)
        status = read_signatures(context, &filled, compiled);
    free(text.data);
    return status;
}
