#include "data.h"

static bool is_simulator(void)
{
    return strstr(the.info->platform, "Oclgrind");
}

/* $YOKE_ALGORITHM_SHAPE may need the translator. */
static void require_shape(void)
{
    const char *shape = getenv("YOKE_ALGORITHM_SHAPE");
    if (shape && strcmp(shape, "chained") == 0 && !the.is_cuda)
        test_need_translator();
}

const size_t *boundaries(void)
{
    static const size_t few[] = {0, 1, 33, 4096, 4097, SIZE_MAX};
    static const size_t edges[] = {1,     4,     32,    128,   256,   1024,   1792, 2048,
                                   2304,  3840,  4096,  4352,  4608,  7936,   8192, 8448,
                                   12288, 16384, 24576, 32768, 65536, 3 << 15};
    static size_t all[3 * COUNT_OF(edges) + 1];
    if (!all[1])
        require_shape();
    for (size_t i = 0; i < 3 * COUNT_OF(edges); i++)
        all[i] = edges[i / 3] + i % 3 - 1;
    all[3 * COUNT_OF(edges)] = SIZE_MAX;
    return is_simulator() ? few : all;
}

size_t long_length(void)
{
    return is_simulator() ? 4200 : the.info->type == YK_DEVICE_GPU ? 5000011 : 100003;
}

void *random_bytes(size_t bytes)
{
    uint8_t *data = test_allocate(bytes + 1);
    uint64_t state = bytes;
    for (size_t i = 0; i < bytes; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        data[i] = (uint8_t)(state >> 56);
    }
    return data;
}

float *random_floats(size_t count)
{
    const int32_t *numbers = random_bytes(count * sizeof *numbers);
    float *reals = test_allocate(count * sizeof *reals + 1);
    for (size_t i = 0; i < count; i++)
        reals[i] = (float)numbers[i] * 0x1p-31f;
    return reals;
}

yk_buffer *new_buffer(yk_type type, size_t count)
{
    size_t bytes = count * yk_type_describe(type)->size;
    return buffer_of(type, count, memset(test_allocate(bytes + 1), 0xa5, bytes));
}
