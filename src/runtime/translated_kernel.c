#include "runtime/translated_kernel.h"

#include "base/memory.h"
#include "runtime/buffer.h"
#include "runtime/names.h"
#include "runtime/opencl_on_cuda.h"
#include "runtime/transfer.h"
#include "runtime/wait.h"

static bool has_textures(const yk_compiled_kernel *kernel)
{
    bool found = false;
    for (size_t i = 0; i < kernel->signature.parameter_count; i++)
        found |= kernel->signature.parameters[i].kind == YK_PARAMETER_TEXTURE;
    for (size_t i = 0; i < kernel->handle_count; i++)
        found |= !kernel->handles[i].is_surface;
    return found;
}

static yk_status create_samplers(yk_context *context, yk_sampler **samplers)
{
    for (yk_sampler_addressing mode = YK_ADDRESS_EDGE; mode <= YK_ADDRESS_NONE; mode++)
        for (unsigned i = yk_addressing_repeats(mode) ? 2 : 0; i < 4; i++) {
            const yk_sampler_options *options =
                YK_SAMPLER_OPTIONS(.filter = i % 2, .addressing = mode, .normalized = i / 2);
            YK_TRY(yk_sampler_new(context, options, &samplers[yk_sampler_key(options)]));
        }
    return YK_OK;
}

static bool has_variables(const yk_compiled *code)
{
    bool found = code->variable_count > 0;
    for (size_t i = 0; i < code->kernel_count; i++)
        found |= code->kernels[i].uses_variables;
    return found;
}

static yk_status create_variables(yk_context *context, const yk_translation *translation,
                                  yk_buffer **variables)
{
    size_t bytes = translation->variable_bytes;
    YK_TRY(yk_buffer_new(context, YK_UCHAR, bytes, variables));
    char *contents = yk_allocate(bytes, 1);
    if (!contents)
        return YK_ERROR_MEMORY;
    for (size_t i = 0; i < translation->initial_count; i++) {
        const yk_initial_value *initial = &translation->initial[i];
        memcpy(contents + initial->offset, initial->value.data, initial->value.size);
    }
    yk_status status = yk_transfer_submit(
        context->service, &(yk_transfer){*variables, contents, bytes, .wait = true}, NULL);
    free(contents);
    return status;
}

yk_status yk_translated_module_prepare(yk_context *context, yk_module *module)
{
    for (const yk_compiled *code = &module->binary->code; code && code->translation.language;
         code = code->translation.next) {
        for (size_t i = 0; i < code->kernel_count && !module->samplers[0]; i++)
            if (has_textures(&code->kernels[i]))
                YK_TRY(create_samplers(context, module->samplers));
        if (!has_variables(code))
            continue;
        bool is_cuda = code->translation.language == YK_LANGUAGE_CUDA;
        yk_status status =
            create_variables(context, &code->translation,
                             is_cuda ? &module->cuda_variables : &module->opencl_variables);
        if (status != YK_OK) {
            yk_error_prefix("the program's variables");
            return status;
        }
    }
    return YK_OK;
}

void yk_translated_module_free(yk_context *context, yk_module *module)
{
    if (module->cuda_variables)
        yk_work_await(context, yk_usage_work(context, &module->cuda_variables->block->usage),
                      YK_NO_DEADLINE);
    yk_drop(module->cuda_variables);
    yk_drop(module->opencl_variables);
    for (size_t i = 0; i < YK_COUNT_OF(module->samplers); i++)
        yk_drop(module->samplers[i]);
}

static yk_status create_function(yk_kernel *kernel, const yk_module *module, const char *symbol)
{
    const yk_context *context = kernel->context;
    return context->ops->function_create(context->driver, module->native, symbol,
                                         &kernel->function);
}

static bool takes_more_on_opencl(const yk_compiled_kernel *code)
{
    bool found = code->uses_variables || code->uses_shared || code->uses_sizes || code->trap_count;
    for (size_t i = 0; i < code->signature.parameter_count; i++)
        found |= yk_parameter_is_view(&code->signature.parameters[i]);
    return found;
}

static yk_status prepare_from_cuda(yk_kernel *kernel, const yk_module *module,
                                   const yk_compiled_kernel *code)
{
    yk_status status = create_function(kernel, module, code->symbol);
    if (status != YK_OK && code->device_refusal &&
        strcmp(yk_last_error()->driver_name, "CL_INVALID_KERNEL_NAME") == 0)
        return yk_fail(YK_ERROR_UNSUPPORTED, "kernel %s cannot be translated: %s",
                       code->signature.name, code->device_refusal);
    YK_TRY(status);
    yk_driver_kernel *function = kernel->function;
    if (function->info.max_group_size > code->max_group_size)
        function->info.max_group_size = code->max_group_size;
    if (function->group_size_to_try > code->max_group_size)
        function->group_size_to_try = code->max_group_size;
    yk_buffer *variables = code->uses_variables ? module->cuda_variables : NULL;
    kernel->from_cuda = (yk_kernel_translation){code, variables};
    kernel->takes_more = takes_more_on_opencl(code);
    kernel->may_trap = code->trap_count > 0;
    /* A launch notes one usage for its kernel. The module waits for this one too. */
    if (variables && variables->bytes)
        kernel->usage = &variables->block->usage;
    return YK_OK;
}

static yk_status prepare_from_opencl(yk_kernel *kernel, const yk_module *module,
                                     const yk_compiled_kernel *code)
{
    const yk_compiled *next = module->binary->code.translation.next;
    const yk_compiled_kernel *on_opencl = NULL;
    if (next)
        YK_TRY(yk_find_kernel(next, code->symbol, &on_opencl));
    YK_TRY(yk_grids_check_kernel(code, on_opencl ? &on_opencl->signature : NULL));
    YK_TRY(on_opencl ? prepare_from_cuda(kernel, module, on_opencl)
                     : create_function(kernel, module, code->symbol));
    memcpy(kernel->function->info.required_group, code->required_group,
           sizeof code->required_group);
    kernel->from_opencl =
        (yk_kernel_translation){code, code->uses_variables ? module->opencl_variables : NULL};
    kernel->takes_more = true;
    return YK_OK;
}

yk_status yk_translated_kernel_prepare(yk_kernel *kernel, const yk_module *module,
                                       const yk_compiled_kernel *code)
{
    kernel->language = module->binary->code.translation.language;
    kernel->samplers = module->samplers;
    return kernel->language == YK_LANGUAGE_CUDA ? prepare_from_cuda(kernel, module, code)
                                                : prepare_from_opencl(kernel, module, code);
}
