#include "recipe.h"

enum {
    WIDEST_PART = 16 /* a double and its position */
};

static yk_status check_position(yk_recipe *recipe, yk_buffer *result, yk_buffer *input,
                                const yk_reduce_options *options)
{
    if (options->operation == YK_SUM)
        return yk_raise(recipe->context, YK_ERROR_INVALID,
                        "only a minimum or a maximum has a position");
    TRY(yk_check_index(recipe, options->position, "the position"));
    TRY(yk_check_output(recipe, options->position, "the position", input, YK_NO_SHARING));
    recipe->key.settings[HAS_POSITION] = true;
    return yk_check_output(recipe, options->position, "the position", result, YK_NO_SHARING);
}

/* A CPU's lanes fill several vector registers, and a GPU's one access. */
static void tune(yk_recipe *recipe)
{
    uint32_t *settings = recipe->key.settings;
    size_t input = yk_size_of(recipe->key.types[INPUT]);
    bool is_serial = recipe->shape == YK_SHAPE_SERIAL;
    settings[LANES] = settings[HAS_POSITION] ? (is_serial ? 2 : 4)
                      : is_serial            ? 32
                                             : (uint32_t)(16 / input);
    settings[ROWS] = is_serial ? 1 : 4;
    if (recipe->shape == YK_SHAPE_CHAINED) {
        settings[THREADS] = 512;
        settings[ROWS] = 8;
    }
    recipe->key.files |= YK_FILE(reduce);
}

static yk_status run(const yk_recipe *recipe, yk_buffer *result, yk_buffer *input,
                     yk_buffer *position, yk_event **done)
{
    const uint32_t *settings = recipe->key.settings;
    size_t count = yk_buffer_count(input);
    size_t tile = (size_t)settings[THREADS] * settings[ROWS] * settings[LANES];
    yk_chunks chunks =
        yk_recipe_chunks(recipe, count, tile, recipe->shape == YK_SHAPE_CHAINED ? 2 : 32);
    yk_buffer *parts = NULL;
    if (chunks.count > 1 &&
        !(parts = yk_buffer_create(recipe->context, YK_UCHAR, chunks.count * WIDEST_PART)))
        return yk_last_error()->status;
    yk_status status =
        yk_recipe_launch(recipe, "reduce_chunks", chunks.count,
                         YK_ARGS(YK_ARG(input), YK_ARG(count), YK_ARG(chunks.length),
                                 yk_arg_or_null(parts), YK_ARG(result), yk_arg_or_null(position)),
                         parts ? NULL : done);
    if (status == YK_OK && parts)
        status = yk_recipe_launch(
            recipe, "reduce_parts", 1,
            YK_ARGS(YK_ARG(parts), YK_ARG(chunks.count), YK_ARG(result), yk_arg_or_null(position)),
            done);
    yk_release(parts);
    return status;
}

static yk_status reduce(yk_queue *queue, yk_buffer *result, yk_buffer *input,
                        const yk_reduce_options *given, yk_event **done)
{
    yk_recipe recipe;
    yk_reduce_options options;
    TRY(yk_recipe_begin(&recipe, queue, done));
    TRY(yk_options_copy(recipe.context, &options, sizeof options, given));
    TRY(yk_check_numbers(&recipe, input, "the input"));
    TRY(yk_check_numbers(&recipe, result, "the result"));
    TRY(yk_check_length(&recipe, result, "the result", 1));
    recipe.key.types[INPUT] = yk_buffer_type(input);
    recipe.key.types[TOTAL] = yk_buffer_type(result);
    TRY(yk_recipe_map(&recipe, options.map ? options.map : "x", "map", options.operands,
                      yk_buffer_count(input)));
    TRY(yk_recipe_operator(&recipe, options.operation, options.combine, options.identity));
    TRY(yk_check_output(&recipe, result, "the result", input, YK_NO_SHARING));
    if (options.position)
        TRY(check_position(&recipe, result, input, &options));
    tune(&recipe);
    TRY(yk_recipe_build(&recipe));
    return run(&recipe, result, input, options.position, done);
}

yk_status yk_reduce(yk_queue *queue, yk_buffer *result, yk_buffer *input,
                    const yk_reduce_options *options, yk_event **done)
{
    YK_RETURN_NAMED(reduce(queue, result, input, options, done));
}

yk_status yk_dot(yk_queue *queue, yk_buffer *result, yk_buffer *x, yk_buffer *y, yk_event **done)
{
    const yk_reduce_options *options =
        YK_REDUCE_OPTIONS(.map = "(yoke_total)x * (yoke_total)y",
                          .operands = YK_OPERANDS(YK_OPERAND("y", y)));
    YK_RETURN_NAMED(reduce(queue, result, x, options, done));
}
