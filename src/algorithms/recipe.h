/* A recipe says all that decides an algorithm's kernels, and gives them. */
#ifndef YOKE_ALGORITHMS_RECIPE_H
#define YOKE_ALGORITHMS_RECIPE_H

#include <yoke/yoke.h>

#define TRY(expression)                 \
    do {                                \
        yk_status tried = (expression); \
        if (tried != YK_OK)             \
            return tried;               \
    } while (0)

/* What a device's kernels look like. */
typedef enum yk_group_shape {
    YK_SHAPE_SERIAL,  /* a group is one thread: CPUs */
    YK_SHAPE_TILED,   /* a group shares local memory, and never waits for another */
    YK_SHAPE_CHAINED, /* real warps, and groups that wait for earlier ones: NVIDIA's GPUs */
} yk_group_shape;

/* The files of kernels/, in the order in which a program has them. */
/* clang-format off */
#define YK_KERNEL_FILES(X)                                                                   \
    X(language) X(warp) X(reduce) X(scan_ends) X(scan_serial) X(scan_tiles) X(transform)   \
    X(histogram) X(sort_counts) X(sort_serial) X(sort_tiles) X(chain) X(scan_chained)       \
    X(sort_chained)

/* clang-format on */
#define YK_FILE_NUMBER(name) YK_FILE_NUMBER_##name,
enum {
    YK_KERNEL_FILES(YK_FILE_NUMBER) YK_FILE_COUNT
};
#define YK_FILE(name) (1U << YK_FILE_NUMBER_##name)

extern const char *const yk_kernel_texts[YK_FILE_COUNT];

/* The numbers that the kernels know as macros of these names. */
/* clang-format off */
#define YK_SETTINGS(X)                                                                       \
    X(THREADS) X(ROWS) X(LANES) X(RESIDENT_GROUPS) X(BOARD_LINE) X(HAS_WARPS) X(IS_CHAINED) \
    X(HAS_POSITION) X(COMMUTES) X(IS_EXCLUSIVE) X(SELECTS) X(HAS_RANGE) X(HAS_WIDE_COUNTS)  \
    X(LOCAL_BINS) X(IS_SIGNED) X(IS_FLOAT) X(IS_DESCENDING) X(HAS_VALUES) X(VALUE_WORDS) \
    X(LINE) X(TILES_AHEAD)

/* clang-format on */

/* The same for types. INPUT is x's, and TOTAL that of the map's and the operator's results. */
#define YK_TYPE_SETTINGS(X) X(INPUT) X(TOTAL) X(REAL) X(KEY) X(VALUE_WORD)

#define YK_SETTING_NUMBER(name) name,
enum {
    YK_SETTINGS(YK_SETTING_NUMBER) YK_SETTING_COUNT
};
enum {
    YK_TYPE_SETTINGS(YK_SETTING_NUMBER) YK_TYPE_SETTING_COUNT
};

typedef struct yk_recipe_key {
    uint64_t texts[2]; /* a hash of the expressions and the operands' names and types */
    uint32_t files;
    uint32_t settings[YK_SETTING_COUNT];
    yk_type types[YK_TYPE_SETTING_COUNT];
    uint32_t is_cuda;
} yk_recipe_key;

/* The bytes to compare: padding may follow the last member, and holds anything. */
#define YK_KEY_BYTES (offsetof(yk_recipe_key, is_cuda) + sizeof(uint32_t))

typedef struct yk_recipe {
    yk_queue *queue;
    yk_context *context;
    const yk_device_info *device;
    yk_group_shape shape;

    yk_recipe_key key;
    const char *map, *map_name;     /* the name is what build errors call it */
    const char *combine, *identity; /* NULL if there is no operator */
    bool map_is_test;
    const yk_operand *operands;
    size_t operand_count;
} yk_recipe;

enum {
    YK_BOARD_LINE = 16 /* the words in a line of the cache. A chain's first has its counters */
};

/* recipe.c. Begins a recipe with the shape for the queue's device. */
yk_status yk_recipe_begin(yk_recipe *recipe, yk_queue *queue, yk_event **done);

/* Builds the kernels unless the context has them. Nothing may change afterwards. */
yk_status yk_recipe_build(yk_recipe *recipe);

/* `count` elements as chunks of whole tiles, one for each group, at most `per_unit` for each of the
 * device's compute units. There is always one. */
typedef struct yk_chunks {
    size_t length, count;
} yk_chunks;

yk_chunks yk_recipe_chunks(const yk_recipe *recipe, size_t count, size_t tile, size_t per_unit);

/* Adds the operands, if the kernel takes them, to the arguments. */
yk_status yk_recipe_launch(const yk_recipe *recipe, const char *kernel, size_t groups,
                           const yk_arg *args, size_t count, yk_event **done);

#define YK_ARGS(...) \
    (const yk_arg[]){__VA_ARGS__}, sizeof((const yk_arg[]){__VA_ARGS__}) / sizeof(yk_arg)

static inline yk_arg yk_arg_or_null(yk_buffer *buffer)
{
    return buffer ? yk_arg_buffer(buffer) : yk_arg_null();
}

static inline size_t yk_groups_for(size_t count, size_t each)
{
    return count / each + (count % each != 0);
}

static inline size_t yk_size_of(yk_type type)
{
    return yk_type_describe(type)->size;
}

/* source.c: the program's text, for free(); NULL if memory runs out. */
char *yk_recipe_source(const yk_recipe *recipe);

/* The name of a scalar type in both languages, or NULL if the algorithms do not take the type. */
const char *yk_scalar_spelling(yk_type type);

/* checks.c. `role` is what messages call a buffer. Each fails unless it is one of the queue's. */
yk_status yk_check_buffer(const yk_recipe *recipe, yk_buffer *buffer, const char *role);
yk_status yk_check_numbers(const yk_recipe *recipe, yk_buffer *buffer, const char *role);
yk_status yk_check_length(const yk_recipe *recipe, yk_buffer *buffer, const char *role,
                          size_t count);
yk_status yk_check_index(const yk_recipe *recipe, yk_buffer *buffer, const char *role);

typedef enum yk_sharing {
    YK_NO_SHARING,
    YK_IN_PLACE, /* the very same elements are allowed */
} yk_sharing;

/* Fails if a written buffer is read-only, or overlaps an operand or the other one, if any. */
yk_status yk_check_output(const yk_recipe *recipe, yk_buffer *written, const char *role,
                          yk_buffer *other, yk_sharing sharing);

/* These check what they add to the recipe. Buffers among the operands have `count` elements. */
yk_status yk_recipe_map(yk_recipe *recipe, const char *map, const char *name,
                        const yk_operand *operands, size_t count);
yk_status yk_recipe_operator(yk_recipe *recipe, yk_operator operation, const char *combine,
                             const char *identity);

static inline yk_buffer *yk_operand_buffer(const yk_operand *operand)
{
    return operand->value.kind == YK_ARG_BUFFER ? (yk_buffer *)operand->value.data : NULL;
}

static inline yk_type yk_operand_type(const yk_operand *operand)
{
    return yk_operand_buffer(operand) ? yk_buffer_type(yk_operand_buffer(operand))
                                      : operand->value.type;
}

/* The body of a public function: its errors bear its name. */
#define YK_RETURN_NAMED(call)                          \
    const char *outer_call = yk_name_errors(__func__); \
    yk_status outcome = (call);                        \
    yk_name_errors(outer_call);                        \
    return outcome

#endif
