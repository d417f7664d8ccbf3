#include "recipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LEAST_THREADS = 256,
    LEAST_LOCAL_BYTES = 32 << 10,
    LEAST_SERIAL_CHUNK = 1 << 15, /* less is not worth another core's waking */
    MOST_OWN_ARGUMENTS = 10,
    REGISTERS_OF_A_UNIT = 1 << 16,
};

static yk_group_shape shape_of(yk_device *device, const yk_device_info *info)
{
    if (info->backend == YK_BACKEND_CUDA ||
        (info->type == YK_DEVICE_GPU && strstr(info->platform, "NVIDIA") &&
         yk_device_has_extension(device, "cl_nv_pragma_unroll")))
        return YK_SHAPE_CHAINED;
    bool has_room = info->max_group_size >= LEAST_THREADS && info->local_bytes >= LEAST_LOCAL_BYTES;
    return info->type != YK_DEVICE_CPU && has_room ? YK_SHAPE_TILED : YK_SHAPE_SERIAL;
}

/* So that a CPU can test every shape. */
static yk_status override_shape(yk_recipe *recipe, const char *wanted)
{
    static const char *const names[] = {"serial", "tiled", "chained"};
    for (yk_group_shape shape = YK_SHAPE_SERIAL; shape <= YK_SHAPE_CHAINED; shape++) {
        if (strcmp(wanted, names[shape]) != 0)
            continue;
        recipe->key.is_cuda |= shape == YK_SHAPE_CHAINED && recipe->shape != shape;
        recipe->shape = shape;
        return YK_OK;
    }
    return yk_raise(recipe->context, YK_ERROR_INVALID,
                    "YOKE_ALGORITHM_SHAPE is \"%s\", not serial, tiled or chained", wanted);
}

yk_status yk_recipe_begin(yk_recipe *recipe, yk_queue *queue, yk_event **done)
{
    TRY(yk_queue_admits(queue, done));
    *recipe = (yk_recipe){.queue = queue, .context = yk_queue_context(queue)};
    yk_device *device = yk_context_device(recipe->context);
    recipe->device = yk_device_describe(device);
    recipe->shape = shape_of(device, recipe->device);
    recipe->key.is_cuda = recipe->device->backend == YK_BACKEND_CUDA;
    const char *wanted = getenv("YOKE_ALGORITHM_SHAPE");
    if (wanted && *wanted)
        TRY(override_shape(recipe, wanted));
    uint32_t *settings = recipe->key.settings;
    settings[THREADS] = recipe->shape == YK_SHAPE_SERIAL ? 1 : LEAST_THREADS;
    settings[ROWS] = settings[LANES] = settings[RESIDENT_GROUPS] = 1;
    settings[HAS_WARPS] = recipe->shape == YK_SHAPE_CHAINED;
    settings[BOARD_LINE] = YK_BOARD_LINE;
    settings[TILES_AHEAD] = settings[HAS_WARPS] ? recipe->device->compute_units : 0;
    recipe->key.files = YK_FILE(language);
    return YK_OK;
}

static void hash_text(uint64_t *hashes, const char *text, uint64_t tag)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(text, text ? strlen(text) : 0, hashes[0] + tag);
    hashes[0] = hash.low64 ^ hashes[1];
    hashes[1] = hash.high64;
}

yk_status yk_recipe_build(yk_recipe *recipe)
{
    yk_recipe_key *key = &recipe->key;
    hash_text(key->texts, recipe->map, recipe->map_is_test);
    hash_text(key->texts, recipe->combine, 0);
    hash_text(key->texts, recipe->identity, 0);
    for (size_t i = 0; i < recipe->operand_count; i++) {
        const yk_operand *operand = &recipe->operands[i];
        hash_text(key->texts, operand->name,
                  (uint64_t)operand->value.kind << 32 | yk_operand_type(operand));
    }
    if (yk_context_kept(recipe->context, key, YK_KEY_BYTES, NULL))
        return YK_OK;
    char *source = yk_recipe_source(recipe);
    if (!source)
        return yk_raise(recipe->context, YK_ERROR_MEMORY, "out of host memory");
    /* NVIDIA's OpenCL has no launch bounds, from which CUDA works this out. */
    bool is_limited = !key->is_cuda && key->settings[RESIDENT_GROUPS] > 1;
    char limit[32];
    snprintf(limit, sizeof limit, "-cl-nv-maxrregcount=%u",
             REGISTERS_OF_A_UNIT / (key->settings[THREADS] * key->settings[RESIDENT_GROUPS]) / 8 *
                 8);
    yk_status status = yk_context_keep(
        recipe->context, key, YK_KEY_BYTES, source,
        YK_PROGRAM_OPTIONS(.name = "algorithm",
                           .compiler_options = YK_LIST("-w", is_limited ? limit : NULL),
                           .language = key->is_cuda ? YK_LANGUAGE_CUDA : YK_LANGUAGE_OPENCL_C));
    free(source);
    return status;
}

yk_chunks yk_recipe_chunks(const yk_recipe *recipe, size_t count, size_t tile, size_t per_unit)
{
    const size_t longest = (size_t)1 << 31; /* so that a group can count in 32 bits */
    size_t length = yk_groups_for(count, per_unit * recipe->device->compute_units);
    size_t least = recipe->shape == YK_SHAPE_SERIAL ? LEAST_SERIAL_CHUNK : 1;
    length = length < least ? least : length > longest ? longest : length;
    length = yk_groups_for(length, tile) * tile;
    return (yk_chunks){length, count ? yk_groups_for(count, length) : 1};
}

yk_status yk_recipe_launch(const yk_recipe *recipe, const char *kernel, size_t groups,
                           const yk_arg *args, size_t count, yk_event **done)
{
    yk_kernel *found = yk_context_kept(recipe->context, &recipe->key, YK_KEY_BYTES, kernel);
    yk_arg all[MOST_OWN_ARGUMENTS + YK_MAX_OPERANDS];
    memcpy(all, args, count * sizeof *args);
    if (recipe->operand_count > 0 && yk_kernel_signature(found)->parameter_count > count)
        for (size_t i = 0; i < recipe->operand_count; i++)
            all[count++] = recipe->operands[i].value;
    yk_range range = yk_range_grid(YK_RANGE(groups), YK_RANGE(recipe->key.settings[THREADS]));
    return yk_launch(recipe->queue, found, range, all, count, done);
}
