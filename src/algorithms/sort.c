#include "recipe.h"

enum {
    DIGITS = 256,
    LARGEST_VALUE = 16,
    LARGEST_TILE_BYTES = 48 << 10,
};

typedef struct sorting {
    yk_recipe recipe;
    yk_buffer *keys[2], *values[2]; /* the caller's, and scratch */
    yk_buffer *board;
    size_t count, passes, tile;
    yk_chunks chunks;
} sorting;

static yk_type unsigned_type(size_t bytes)
{
    return bytes == 1 ? YK_UCHAR : bytes == 2 ? YK_USHORT : bytes == 4 ? YK_UINT : YK_ULONG;
}

static yk_status describe_values(yk_recipe *recipe, yk_buffer *keys, yk_buffer *values)
{
    TRY(yk_check_buffer(recipe, values, "the buffer of values"));
    TRY(yk_check_length(recipe, values, "the buffer of values", yk_buffer_count(keys)));
    const yk_type_info *type = yk_type_describe(yk_buffer_type(values));
    if (type->size > LARGEST_VALUE)
        return yk_raise(recipe->context, YK_ERROR_TYPE,
                        "a value of %s has %zu bytes, and the limit is %d: sort their indices",
                        type->name, type->size, LARGEST_VALUE);
    size_t word = type->alignment < 8 ? type->alignment : 8;
    recipe->key.types[VALUE_WORD] = unsigned_type(word);
    recipe->key.settings[VALUE_WORDS] = (uint32_t)(type->size / word);
    recipe->key.settings[HAS_VALUES] = true;
    return yk_check_output(recipe, values, "the buffer of values", keys, YK_NO_SHARING);
}

/* While a group waits for its keys or for earlier groups, others must keep the unit busy. A tile
 * with values would not fit a third of the registers. */
static bool has_room_for_three(const yk_recipe *recipe)
{
    const uint32_t *settings = recipe->key.settings;
    return settings[IS_CHAINED] && !settings[HAS_VALUES] &&
           recipe->device->local_bytes >= 3 * (size_t)LARGEST_TILE_BYTES;
}

/* A tile is as large as local memory and registers allow: 48 KiB on NVIDIA's GPUs, else 32. */
static void tune(yk_recipe *recipe, size_t key_bytes, size_t count)
{
    uint32_t *settings = recipe->key.settings;
    size_t value_bytes = settings[VALUE_WORDS] * yk_size_of(recipe->key.types[VALUE_WORD]);
    size_t widest = key_bytes > value_bytes ? key_bytes : value_bytes;
    /* The posts of narrow keys would take too much memory, and save little. */
    settings[IS_CHAINED] = recipe->shape == YK_SHAPE_CHAINED && key_bytes > 2;
    settings[LANES] = (uint32_t)(16 / key_bytes);
    recipe->key.files |= YK_FILE(sort_counts);
    if (settings[IS_CHAINED])
        recipe->key.files |= YK_FILE(chain) | YK_FILE(sort_chained);
    if (recipe->shape == YK_SHAPE_SERIAL) {
        recipe->key.files |= YK_FILE(sort_serial);
        settings[LINE] = recipe->device->type == YK_DEVICE_CPU ? 32 : 1;
        return;
    }
    recipe->key.files |= YK_FILE(warp) | YK_FILE(sort_tiles);
    bool is_large = recipe->shape == YK_SHAPE_CHAINED;
    /* With 128, each digit of evenly spread keys would start in the same bank of local memory. */
    size_t thread_bytes = !is_large ? 64 : settings[HAS_VALUES] ? 124 : key_bytes == 8 ? 144 : 132;
    settings[ROWS] = (uint32_t)(thread_bytes / (widest < 4 ? 4 : widest));
    if (is_large)
        settings[RESIDENT_GROUPS] = has_room_for_three(recipe) ? 3 : 2;
    /* A tile takes as long however few its keys are. */
    uint32_t half = (settings[ROWS] + 1) / 2;
    if (is_large && count <= (size_t)settings[THREADS] * half)
        settings[ROWS] = half;
}

static yk_status launch(const sorting *job, const char *kernel, size_t groups, size_t pass,
                        yk_event **done)
{
    size_t from = pass % 2, to = 1 - from, keys_offset, values_offset;
    yk_buffer *keys[] = {yk_buffer_reach(job->keys[0], &keys_offset), job->keys[1]};
    yk_buffer *values[] = {yk_buffer_reach(job->values[0], &values_offset), job->values[1]};
    return yk_recipe_launch(&job->recipe, kernel, groups,
                            YK_ARGS(YK_ARG(keys[from]), YK_ARG(keys[to]),
                                    yk_arg_or_null(values[from]), yk_arg_or_null(values[to]),
                                    YK_ARG(job->count), YK_ARG(job->chunks.length), YK_ARG(pass),
                                    YK_ARG(job->board), YK_ARG(keys_offset), YK_ARG(values_offset)),
                            done);
}

static yk_status run_chained(const sorting *job, yk_event **done)
{
    TRY(yk_buffer_zero(job->recipe.queue, job->board, NULL));
    TRY(launch(job, "sort_count_all", job->chunks.count, 0, NULL));
    for (size_t pass = 0; pass < job->passes; pass++)
        TRY(launch(job, "sort_chained", yk_groups_for(job->count, job->tile), pass,
                   pass + 1 == job->passes ? done : NULL));
    return YK_OK;
}

static yk_status run_chunked(const sorting *job, yk_event **done)
{
    bool ends_in_place = job->passes % 2 == 0;
    for (size_t pass = 0; pass < job->passes; pass++) {
        TRY(launch(job, "sort_count", job->chunks.count, pass, NULL));
        TRY(launch(job, "sort_place", 1, pass, NULL));
        TRY(launch(job, "sort_move", job->chunks.count, pass,
                   ends_in_place && pass + 1 == job->passes ? done : NULL));
    }
    if (ends_in_place)
        return YK_OK;
    if (job->values[0])
        TRY(yk_buffer_copy(job->recipe.queue, job->values[0], job->values[1], NULL));
    return yk_buffer_copy(job->recipe.queue, job->keys[0], job->keys[1], done);
}

static bool allocate(sorting *job, yk_buffer **buffer, yk_type type, size_t count)
{
    return (*buffer = yk_buffer_create(job->recipe.context, type, count)) != NULL;
}

static yk_status run(sorting *job, yk_event **done)
{
    bool is_chained = job->recipe.key.settings[IS_CHAINED];
    /* A chunk's row on the board is at most an eighth of its keys. */
    size_t least =
        yk_groups_for(8 * sizeof(uint64_t) * DIGITS / job->passes, job->tile) * job->tile;
    job->chunks = yk_recipe_chunks(&job->recipe, job->count, least, 4);
    size_t rows =
        is_chained ? job->passes + yk_groups_for(job->count, job->tile) : job->chunks.count;
    if (!allocate(job, &job->keys[1], yk_buffer_type(job->keys[0]), job->count) ||
        (job->values[0] &&
         !allocate(job, &job->values[1], yk_buffer_type(job->values[0]), job->count)) ||
        !allocate(job, &job->board, YK_ULONG, YK_BOARD_LINE + rows * DIGITS))
        return yk_last_error()->status;
    return is_chained ? run_chained(job, done) : run_chunked(job, done);
}

static yk_status describe(yk_recipe *recipe, yk_buffer *keys, const yk_sort_options *options)
{
    /* Keys are only bits here, so double needs no device that has it. */
    TRY(yk_check_buffer(recipe, keys, "the buffer of keys"));
    const yk_type_info *type = yk_type_describe(yk_buffer_type(keys));
    if (!yk_scalar_spelling(yk_buffer_type(keys)))
        return yk_check_numbers(recipe, keys, "the buffer of keys");
    TRY(yk_check_output(recipe, keys, "the buffer of keys", NULL, YK_NO_SHARING));
    recipe->key.types[KEY] = unsigned_type(type->size);
    recipe->key.types[TOTAL] = YK_UINT;
    recipe->key.types[VALUE_WORD] = YK_UCHAR;
    recipe->key.settings[VALUE_WORDS] = 1;
    recipe->key.settings[IS_SIGNED] = type->kind != YK_KIND_UNSIGNED;
    recipe->key.settings[IS_FLOAT] = type->kind == YK_KIND_FLOAT;
    recipe->key.settings[IS_DESCENDING] = options->descending;
    TRY(yk_recipe_operator(recipe, YK_SUM, NULL, NULL));
    return options->values ? describe_values(recipe, keys, options->values) : YK_OK;
}

static yk_status sort(yk_queue *queue, yk_buffer *keys, const yk_sort_options *given,
                      yk_event **done)
{
    sorting job = {.keys = {keys}};
    yk_recipe *recipe = &job.recipe;
    yk_sort_options options;
    TRY(yk_recipe_begin(recipe, queue, done));
    TRY(yk_options_copy(recipe->context, &options, sizeof options, given));
    TRY(describe(recipe, keys, &options));
    job.values[0] = options.values;
    job.count = yk_buffer_count(keys);
    job.passes = yk_size_of(recipe->key.types[KEY]);
    if (job.count < 2)
        return yk_marker(queue, done);
    tune(recipe, job.passes, job.count);
    TRY(yk_recipe_build(recipe));
    job.tile = (size_t)recipe->key.settings[THREADS] * recipe->key.settings[ROWS];
    if (job.count <= job.tile)
        return yk_recipe_launch(
            recipe, "sort_tile", 1,
            YK_ARGS(YK_ARG(keys), yk_arg_or_null(options.values), YK_ARG(job.count)), done);
    yk_status status = run(&job, done);
    yk_release(job.board);
    yk_release(job.values[1]);
    yk_release(job.keys[1]);
    return status;
}

yk_status yk_sort(yk_queue *queue, yk_buffer *keys, const yk_sort_options *options, yk_event **done)
{
    YK_RETURN_NAMED(sort(queue, keys, options, done));
}
