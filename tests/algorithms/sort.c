#include "data.h"

#include <math.h>

typedef struct keys {
    const yk_type_info *type;
    const char *data;
    bool descending;
} keys;

/* IEEE 754's total order, for one that is not NaN. */
static int compare_reals(double a, double b)
{
    return a != b ? (a > b) - (a < b) : !signbit(a) - !signbit(b);
}

static int compare_keys(const keys *all, size_t first, size_t second)
{
    size_t size = all->type->size;
    const void *a = all->data + first * size, *b = all->data + second * size;
    if (all->type->kind == YK_KIND_FLOAT)
        return size == 4 ? compare_reals(*(const float *)a, *(const float *)b)
                         : compare_reals(*(const double *)a, *(const double *)b);
    uint64_t x = 0, y = 0, sign = (uint64_t)(all->type->kind == YK_KIND_SIGNED) << (8 * size - 1);
    memcpy(&x, a, size);
    memcpy(&y, b, size);
    return ((x ^ sign) > (y ^ sign)) - ((x ^ sign) < (y ^ sign));
}

static int compare_places(const void *first, const void *second, void *data)
{
    const keys *all = data;
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    int order = compare_keys(all, a, b);
    return order ? (all->descending ? -order : order) : (a > b) - (a < b);
}

static void assert_moved(yk_buffer *buffer, const char *given, const size_t *order)
{
    size_t size = yk_type_describe(yk_buffer_type(buffer))->size;
    char *expected = test_allocate(yk_buffer_bytes(buffer) + 1);
    for (size_t i = 0; i < yk_buffer_count(buffer); i++)
        memcpy(expected + i * size, given + order[i] * size, size);
    assert_buffer(buffer, expected);
}

/* An odd length starts at an odd element. */
static yk_buffer *view_of(yk_type type, size_t count, const void *data)
{
    yk_buffer *view = yk_buffer_view(new_buffer(type, count + 1), count % 2, count);
    assert_ok(yk_buffer_put(the.queue, view, data, yk_buffer_bytes(view)));
    return view;
}

/* With values unless their type is YK_NO_TYPE. */
static void check_sort(yk_type type, size_t count, const void *data, yk_type value_type,
                       bool descending)
{
    keys all = {yk_type_describe(type), data, descending};
    size_t *order = test_allocate(sizeof *order * (count + 1));
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, compare_places, &all);
    const void *given =
        value_type ? random_bytes(count * yk_type_describe(value_type)->size) : NULL;
    yk_buffer *sorted = view_of(type, count, data);
    yk_buffer *values = given ? view_of(value_type, count, given) : NULL;
    assert_ok(yk_sort(the.queue, sorted,
                      YK_SORT_OPTIONS(.values = values, .descending = descending), NULL));
    assert_moved(sorted, data, order);
    if (given)
        assert_moved(values, given, order);
}

TEST(pairs_keep_their_order_at_every_boundary, .seconds = 300)
{
    FOR_BOUNDARIES (count) {
        uint32_t *data = random_bytes(4 * count);
        for (size_t i = 0; i < count; i++)
            data[i] = i % 5 ? data[i] & 0x81038107 : i % 3 ? data[i] : UINT32_MAX;
        check_sort(YK_UINT, count, data, YK_UINT, false);
    }
}

TEST(descending_ties_keep_their_order)
{
    yk_buffer *sorted = buffer_of(YK_CHAR, 5, (int8_t[]){2, 1, 2, 1, 3});
    yk_buffer *values = buffer_of(YK_SHORT, 5, (int16_t[]){0, 1, 2, 3, 4});
    assert_ok(
        yk_sort(the.queue, sorted, YK_SORT_OPTIONS(.values = values, .descending = true), NULL));
    assert_buffer(values, ((int16_t[]){4, 0, 2, 1, 3}));
    check_sort(YK_CHAR, long_length(), random_bytes(long_length()), YK_SHORT, true);
}

TEST(floats_go_by_their_total_order)
{
    const float order[] = {-NAN, -INFINITY, -2, -0x1p-149f, -0.0f, 0, 0x1p-149f, 1, INFINITY, NAN};
    float data[COUNT_OF(order)];
    for (size_t i = 0; i < COUNT_OF(order); i++)
        data[i] = order[i * 3 % COUNT_OF(order)];
    yk_buffer *sorted = buffer_of(YK_FLOAT, COUNT_OF(data), data);
    assert_ok(yk_sort(the.queue, sorted, NULL, NULL));
    assert_buffer(sorted, order);
    check_sort(YK_FLOAT, long_length(), random_floats(long_length()), YK_NO_TYPE, false);
}

TEST(wide_keys_move_wide_values, .seconds = 300)
{
    size_t count = long_length();
    const float *reals = random_floats(count);
    double *data = test_allocate(8 * count);
    for (size_t i = 0; i < count; i++)
        data[i] = reals[i] / 3.0;
    check_sort(YK_DOUBLE, count, data, YK_CUDA_FLOAT3, true);
    check_sort(YK_LONG, count, random_bytes(8 * count), YK_INT4, false);
}

/* Each type costs a build, so this has those that the other tests lack. */
TEST(signed_and_unsigned_keys_of_every_width, .seconds = 300)
{
    const yk_type types[] = {YK_UCHAR, YK_SHORT, YK_INT, YK_ULONG};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        size_t size = yk_type_describe(types[i])->size, count = long_length();
        uint8_t *data = random_bytes(size * count);
        /* All bits clear and all set, with the highest either way. */
        for (size_t extreme = 0; extreme < 4; extreme++) {
            memset(data + extreme * size, extreme % 2 ? 0xff : 0, size);
            data[(extreme + 1) * size - 1] ^= extreme / 2 ? 0x80 : 0;
        }
        check_sort(types[i], 33, data, YK_NO_TYPE, i % 2);
        check_sort(types[i], count, data, YK_NO_TYPE, i % 2);
    }
}

TEST(sorted_and_constant_keys_sort_within_a_view)
{
    size_t count = long_length();
    uint16_t *data = test_allocate(2 * count);
    check_sort(YK_USHORT, count, data, YK_NO_TYPE, false);
    for (size_t i = 0; i < count; i++)
        data[i] = (uint16_t)(i * 65536 / count);
    check_sort(YK_USHORT, count, data, YK_NO_TYPE, false);

    yk_buffer *whole = buffer_of(YK_USHORT, 6, (uint16_t[]){9, 7, 300, 5, 6, 1});
    assert_ok(yk_sort(the.queue, yk_buffer_view(whole, 1, 4), NULL, NULL));
    assert_buffer(whole, ((uint16_t[]){9, 5, 6, 7, 300, 1}));
}

TEST(scratch_is_little_more_than_the_keys)
{
    require_speed();
    if (getenv("YOKE_TEST_NO_POOL"))
        test_skip("it measures what the pool keeps");
    size_t count = the.info->type == YK_DEVICE_GPU ? 32 * MIB : 256 * KIB;
    yk_buffer *sorted = buffer_of(YK_USHORT, count, random_bytes(2 * count));
    assert_ok(yk_context_trim(the.context));
    assert_ok(yk_sort(the.queue, sorted, NULL, NULL));
    assert_ok(yk_finish(the.queue));
    assert_soon(yk_context_bytes(the.context, YK_MEMORY_IN_USE) == 2 * count);
    assert_in_range(yk_context_bytes(the.context, YK_MEMORY_IDLE), 2 * count,
                    2 * count * 115 / 100);
}
