#include "runtime/bounce.h"

#include "runtime/buffer.h"

static bool start_together(const yk_buffer *a, const yk_buffer *b)
{
    return a->block == b->block && a->offset == b->offset;
}

/* A kernel's writes to a copy would not show through another argument for the same memory. */
static yk_status check_alone(const yk_arguments *arguments, const yk_kernel *kernel, size_t index)
{
    const yk_parameter *parameters = kernel->signature->parameters;
    const yk_buffer *view = arguments->bound[index].buffer;
    const yk_buffer *variables = kernel->from_cuda.variables;
    if (variables && view->block == variables->block)
        return yk_fail(
            YK_ERROR_OVERLAP,
            "kernel %s: \"%s\" lies among the variables that the kernel uses. %s needs a "
            "copy of a view at byte %zu, so pass a buffer of its own",
            kernel->signature->name, parameters[index].name, kernel->context->device->selector,
            view->offset);
    for (size_t i = 0; i < arguments->count; i++) {
        const yk_buffer *other = arguments->bound[i].buffer;
        if (!other || start_together(view, other) || !yk_buffers_overlap(view, other) ||
            (parameters[index].read_only && parameters[i].read_only))
            continue;
        return yk_fail(
            YK_ERROR_OVERLAP,
            "kernel %s: \"%s\" and \"%s\" overlap, and one is written. %s needs a copy of "
            "a view at byte %zu, so they must start together or be apart",
            kernel->signature->name, parameters[index].name, parameters[i].name,
            kernel->context->device->selector, view->offset);
    }
    return YK_OK;
}

static yk_status add_stand_in(yk_arguments *arguments, size_t index)
{
    const yk_buffer *view = arguments->bound[index].buffer;
    size_t bytes = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        const yk_buffer *other = arguments->bound[i].buffer;
        if (other && start_together(view, other) && other->bytes > bytes)
            bytes = other->bytes;
    }
    YK_TRY(yk_buffer_new(view->context, YK_UCHAR, bytes, &arguments->bound[index].stand_in));
    yk_buffer *stand_in = arguments->bound[index].stand_in;
    for (size_t i = 0; i < arguments->count; i++) {
        const yk_buffer *other = arguments->bound[i].buffer;
        if (other && start_together(view, other)) {
            arguments->bound[i].stand_in = i == index ? stand_in : yk_hold(stand_in);
            arguments->passed[i].data = &stand_in->window;
        }
    }
    return YK_OK;
}

yk_status yk_bounce_begin(yk_arguments *arguments, const yk_kernel *kernel)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const yk_binding *bound = &arguments->bound[i];
        if (bound->buffer && bound->buffer->is_hidden && !bound->stand_in)
            YK_TRY(add_stand_in(arguments, i));
    }
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->bound[i].buffer && arguments->bound[i].stand_in)
            YK_TRY(check_alone(arguments, kernel, i));
    return YK_OK;
}

void yk_bounce_end(yk_arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        yk_drop(arguments->bound[i].stand_in);
}

yk_status yk_bounce_in(yk_queue *queue, const yk_arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const yk_binding *bound = &arguments->bound[i];
        if (!bound->stand_in)
            continue;
        YK_TRY(yk_queue_use(queue, &bound->stand_in->block->usage));
        YK_TRY(yk_buffer_issue_copy(queue, bound->stand_in, bound->buffer, bound->buffer->bytes,
                                    NULL));
    }
    return YK_OK;
}

yk_status yk_bounce_out(yk_queue *queue, const yk_arguments *arguments, const yk_kernel *kernel)
{
    for (size_t i = 0; i < arguments->count; i++) {
        const yk_binding *bound = &arguments->bound[i];
        if (bound->stand_in && !kernel->signature->parameters[i].read_only)
            YK_TRY(yk_buffer_issue_copy(queue, bound->buffer, bound->stand_in, bound->buffer->bytes,
                                        NULL));
    }
    return YK_OK;
}
