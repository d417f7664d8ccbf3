/* Scans, and selections, which are scans of which elements are chosen. */
#include "recipe.h"

enum {
    MOST_UNCHAINED_TILES = 2 /* that one group scans sooner than a board is cleared */
};

static void tune(yk_recipe *recipe)
{
    static const uint32_t files[] = {[YK_SHAPE_SERIAL] = YK_FILE(scan_serial),
                                     [YK_SHAPE_TILED] = YK_FILE(warp) | YK_FILE(scan_tiles),
                                     [YK_SHAPE_CHAINED] = YK_FILE(warp) | YK_FILE(scan_tiles) |
                                                          YK_FILE(chain) | YK_FILE(scan_chained)};
    uint32_t *settings = recipe->key.settings;
    size_t total = yk_size_of(recipe->key.types[TOTAL]);
    recipe->key.files |= YK_FILE(scan_ends) | files[recipe->shape];
    /* Each row costs a scan of the warp, which is dear where that goes through local memory. */
    settings[LANES] = recipe->shape == YK_SHAPE_SERIAL  ? 32
                      : recipe->shape == YK_SHAPE_TILED ? 16
                                                        : (uint32_t)(16 / total);
    if (recipe->shape == YK_SHAPE_CHAINED) {
        settings[ROWS] = total == 8 ? 16 : total == 4 ? 12 : 2 * (uint32_t)total;
        settings[RESIDENT_GROUPS] = total == 8 ? 2 : total == 4 ? 3 : 4;
    }
}

static yk_status run(yk_recipe *recipe, yk_buffer *output, yk_buffer *chosen, yk_buffer *input,
                     yk_event **done)
{
    tune(recipe);
    TRY(yk_recipe_build(recipe));
    const uint32_t *settings = recipe->key.settings;
    size_t count = yk_buffer_count(input);
    size_t tile = (size_t)settings[THREADS] * settings[ROWS] * settings[LANES];
    yk_chunks chunks = yk_recipe_chunks(recipe, count, tile, 8);
    size_t words = chunks.count;
    bool is_chained = recipe->shape == YK_SHAPE_CHAINED && count > MOST_UNCHAINED_TILES * tile;
    if (is_chained) {
        chunks = (yk_chunks){tile, yk_groups_for(count, tile)};
        words = (chunks.count + 1) * YK_BOARD_LINE;
    } else if (recipe->shape == YK_SHAPE_CHAINED) {
        chunks = (yk_chunks){count, 1};
    }
    yk_buffer *board = NULL;
    if (chunks.count > 1 && !(board = yk_buffer_create(recipe->context, YK_ULONG, words)))
        return yk_last_error()->status;

    const yk_arg args[] = {YK_ARG(input), YK_ARG(output),        yk_arg_or_null(chosen),
                           YK_ARG(count), YK_ARG(chunks.length), yk_arg_or_null(board)};
    const size_t arg_count = sizeof args / sizeof *args;
    yk_status status = YK_OK;
    if (is_chained)
        status = yk_buffer_zero(recipe->queue, board, NULL);
    else if (board)
        status = yk_recipe_launch(recipe, "scan_totals", chunks.count - 1, args, arg_count, NULL);
    if (status == YK_OK)
        status = yk_recipe_launch(recipe, is_chained ? "scan_chained" : "scan_chunks", chunks.count,
                                  args, arg_count, done);
    yk_release(board);
    return status;
}

static yk_status begin(yk_recipe *recipe, yk_queue *queue, yk_buffer *output, yk_buffer *input,
                       yk_event **done)
{
    TRY(yk_recipe_begin(recipe, queue, done));
    TRY(yk_check_numbers(recipe, input, "the input"));
    TRY(yk_check_numbers(recipe, output, "the output"));
    recipe->key.types[INPUT] = yk_buffer_type(input);
    return yk_check_length(recipe, output, "the output", yk_buffer_count(input));
}

static yk_status scan(yk_queue *queue, yk_buffer *output, yk_buffer *input,
                      const yk_scan_options *given, yk_event **done)
{
    yk_recipe recipe;
    yk_scan_options options;
    TRY(begin(&recipe, queue, output, input, done));
    TRY(yk_options_copy(recipe.context, &options, sizeof options, given));
    recipe.key.types[TOTAL] = yk_buffer_type(output);
    recipe.key.settings[IS_EXCLUSIVE] = options.exclusive;
    TRY(yk_recipe_map(&recipe, options.map ? options.map : "x", "map", options.operands,
                      yk_buffer_count(input)));
    TRY(yk_recipe_operator(&recipe, options.operation, options.combine, options.identity));
    TRY(yk_check_output(&recipe, output, "the output", input, YK_IN_PLACE));
    return run(&recipe, output, NULL, input, done);
}

yk_status yk_scan(yk_queue *queue, yk_buffer *output, yk_buffer *input,
                  const yk_scan_options *options, yk_event **done)
{
    YK_RETURN_NAMED(scan(queue, output, input, options, done));
}

static yk_status choose(yk_queue *queue, yk_buffer *output, yk_buffer *chosen, yk_buffer *input,
                        const char *predicate, const yk_operand *operands, yk_event **done)
{
    yk_recipe recipe;
    TRY(begin(&recipe, queue, output, input, done));
    if (!yk_type_matches(yk_buffer_type(output), yk_buffer_type(input)))
        return yk_raise(recipe.context, YK_ERROR_TYPE, "the output is of %s, and the input of %s",
                        yk_type_describe(yk_buffer_type(output))->name,
                        yk_type_describe(yk_buffer_type(input))->name);
    size_t count = yk_buffer_count(input);
    recipe.key.types[TOTAL] = count > UINT32_MAX ? YK_ULONG : YK_UINT;
    recipe.key.settings[SELECTS] = true;
    recipe.map_is_test = true;
    TRY(yk_check_index(&recipe, chosen, "the count"));
    TRY(yk_recipe_map(&recipe, predicate, "predicate", operands, count));
    TRY(yk_recipe_operator(&recipe, YK_SUM, NULL, NULL));
    TRY(yk_check_output(&recipe, output, "the output", input, YK_NO_SHARING));
    TRY(yk_check_output(&recipe, chosen, "the count", input, YK_NO_SHARING));
    TRY(yk_check_output(&recipe, chosen, "the count", output, YK_NO_SHARING));
    TRY(run(&recipe, output, chosen, input, count ? done : NULL));
    return count ? YK_OK : yk_buffer_zero(queue, chosen, done);
}

yk_status yk_select(yk_queue *queue, yk_buffer *output, yk_buffer *count, yk_buffer *input,
                    const char *predicate, const yk_operand *operands, yk_event **done)
{
    YK_RETURN_NAMED(choose(queue, output, count, input, predicate, operands, done));
}
