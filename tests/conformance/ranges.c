/* Which work-items a range runs, and the groups that Yoke chooses. */
#include "commands.h"

/* clang-format off */
static const char source[] = SOURCE(
    KERNEL visit(GLOBAL uint *visits, GLOBAL ulong *shape, uint width, uint height)
    {
        ATOMIC_ADD(&visits[(ID(2) * height + ID(1)) * width + ID(0)], 1u);
        if (GROUP_ID(0) + GROUP_ID(1) + GROUP_ID(2) + LOCAL_ID(0) + LOCAL_ID(1) + LOCAL_ID(2))
            return;
        /* No loop: PoCL 7 cannot load a kernel that asks for the size of a variable dimension. */
        shape[3] = GROUP_SIZE(0);
        shape[4] = GROUP_SIZE(1);
        shape[5] = GROUP_SIZE(2);
        shape[0] = shape[3] * GROUP_COUNT(0);
        shape[1] = shape[4] * GROUP_COUNT(1);
        shape[2] = shape[5] * GROUP_COUNT(2);
    });
/* clang-format on */

static yk_range resolved(yk_range range)
{
    assert_ok(yk_range_resolve(&range, kernel_from(source, "visit")));
    printf("%zu x %zu x %zu in groups of %zu x %zu x %zu\n", range.items[0], range.items[1],
           range.items[2], range.group[0], range.group[1], range.group[2]);
    return range;
}

/* Each of x by y by z work-items must run once, in the groups that yk_range_resolve names. */
static yk_range assert_runs(yk_range range, size_t x, size_t y, size_t z)
{
    yk_range real = resolved(range);
    assert_bytes(real.items, ((size_t[]){x, y, z}), sizeof real.items);
    const size_t *offset = range.offset;
    size_t width = offset[0] + x + 1, height = offset[1] + y + 1, depth = offset[2] + z + 1;
    mirror visits = mirror_create(YK_UINT, ALIGNED, width * height * depth);
    yk_buffer *shape = yk_buffer_create(the.context, YK_ULONG, 6);
    assert_ok(YK_LAUNCH(the.queue, kernel_from(source, "visit"), range, visits.buffer, shape, width,
                        height));
    for (size_t i = 0; i < x * y * z; i++) {
        size_t row = (offset[2] + i / x / y) * height + offset[1] + i / x % y;
        ((unsigned *)visits.host)[row * width + offset[0] + i % x]++;
    }
    assert_mirror(visits);
    assert_buffer(shape, ((size_t[]){x, y, z, real.group[0], real.group[1], real.group[2]}));
    return real;
}

static void assert_bad_range(yk_range range, yk_status status, const char *words)
{
    yk_kernel *visit = kernel_from(source, "visit");
    assert_refused(YK_LAUNCH(the.queue, visit, range, NULL, NULL, 0, 0), status, "yk_launch",
                   words);
    assert_refused(yk_range_resolve(&range, visit), status, "yk_range_resolve", words);
}

TEST(a_range_runs_exactly_its_work_items)
{
    assert_runs(YK_RANGE(1), 1, 1, 1);
    assert_runs(YK_RANGE(10007), 10007, 1, 1);
    assert_runs(YK_RANGE(3000), 3000, 1, 1);
    assert_runs(YK_RANGE(37, 50), 37, 50, 1);
    assert_runs(YK_RANGE(6, 5, 130), 6, 5, 130);
}

TEST(groups_grids_and_rounding_up)
{
    yk_range tile = YK_RANGE(8, 4, 2);
    yk_range real = assert_runs(yk_range_group(YK_RANGE(16, 12, 2), tile), 16, 12, 2);
    assert_bytes(real.group, tile.items, sizeof real.group);
    assert_runs(yk_range_round_up(yk_range_group(YK_RANGE(17, 4, 3), tile)), 24, 4, 4);
    real = assert_runs(yk_range_grid(YK_RANGE(3, 1, 2), tile), 24, 4, 4);
    assert_runs(real, 24, 4, 4);

    /* As in CUDA, a grid and its block need not have as many dimensions. */
    assert_runs(yk_range_grid(YK_RANGE(3), tile), 24, 4, 2);
    assert_runs(yk_range_grid(YK_RANGE(2, 3), YK_RANGE(1)), 2, 3, 1);
}

TEST(entries_past_the_dimensions_are_ignored)
{
    yk_range range = {.dimensions = 1, .items = {5, 0, 9}, .group = {1, 7, 0}};
    assert_runs(range, 5, 1, 1);
}

TEST(offsets_shift_the_ids_in_opencl_c_only)
{
    yk_range range = YK_RANGE(4, 3, 2);
    memcpy(range.offset, (size_t[]){5, 2, 1}, sizeof range.offset);
    if (in_cuda_cpp()) {
        assert_bad_range(range, YK_ERROR_RANGE, "offset");
        return;
    }
    assert_runs(range, 4, 3, 2);
    range.offset[1] = SIZE_MAX - 1;
    assert_bad_range(range, YK_ERROR_OVERFLOW, "");
}

static size_t check_chosen_group(yk_range range)
{
    yk_range real = range;
    yk_kernel *visit = kernel_from(source, "visit");
    assert_ok(yk_range_resolve(&real, visit));
    for (size_t d = 0; d < 3; d++) {
        size_t slack = range.round_up ? real.group[d] - 1 : 0;
        assert_in_range(real.group[d], 1, the.info->max_group[d]);
        assert_in_range(real.items[d], range.items[d], range.items[d] + slack);
        assert_int_equal(real.items[d] % real.group[d], 0);
        assert_in_range(real.items[d] / real.group[d], 1, the.info->max_group_count[d]);
    }
    size_t size = real.group[0] * real.group[1] * real.group[2];
    assert_in_range(size, 1, yk_kernel_describe(visit)->max_group_size);
    return size;
}

TEST(the_chosen_group_is_always_valid)
{
    uint64_t seed = 1;
    for (unsigned i = 0; i < 6000; i++) {
        size_t items[3] = {1, 1, 1};
        for (unsigned d = 0; d <= i % 3; d++)
            items[d] = 1 + next_random(&seed) % ((size_t)2 << next_random(&seed) % 15);
        yk_range range = yk_range_make(1 + i % 3, items[0], items[1], items[2]);
        check_chosen_group(i % 2 ? range : yk_range_round_up(range));
    }
}

TEST(the_chosen_group_fills_the_device)
{
    const yk_range ranges[] = {YK_RANGE(1 << 24),
                               YK_RANGE(1000000),
                               YK_RANGE(1920, 1080),
                               YK_RANGE(1, 1 << 22),
                               YK_RANGE(256, 256, 256),
                               yk_range_round_up(YK_RANGE(1000003)),
                               yk_range_round_up(YK_RANGE(1009, 1013))};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        resolved(ranges[i]);
        assert_true(check_chosen_group(ranges[i]) >= 32);
    }
    /* CUDA allows only 65,535 groups along y, so this needs larger groups than usual. */
    check_chosen_group(YK_RANGE(1, 512 * 65535));
    check_chosen_group(YK_RANGE(256, 1 << 20));
}

TEST(an_empty_range_runs_nothing)
{
    const yk_range ranges[] = {YK_RANGE(0), YK_RANGE(5, 0), YK_RANGE(5, 5, 0), range_over(0),
                               yk_range_grid(YK_RANGE(0), YK_RANGE(64))};
    yk_buffer *visits = buffer_of_all(the.context, 100, 0);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        assert_ok(
            YK_LAUNCH(the.queue, kernel_from(source, "visit"), ranges[i], visits, NULL, 1, 1));
        yk_range real = resolved(ranges[i]);
        assert_int_equal(real.items[0] * real.items[1] * real.items[2], 0);
    }
    assert_all(visits, 0);
}

TEST(malformed_ranges_are_refused)
{
    assert_bad_range((yk_range){0}, YK_ERROR_RANGE, "dimensions");
    assert_bad_range(yk_range_make(4, 1, 1, 1), YK_ERROR_RANGE, "dimensions");
    assert_bad_range(yk_range_group(YK_RANGE(100), YK_RANGE(64)), YK_ERROR_RANGE, "divide");
    assert_bad_range(yk_range_group(YK_RANGE(8, 9), YK_RANGE(4, 2)), YK_ERROR_RANGE, "divide");
    assert_bad_range(yk_range_group(YK_RANGE(8, 8), YK_RANGE(4, 0)), YK_ERROR_RANGE, "group");
    assert_bad_range(yk_range_grid(YK_RANGE(8), YK_RANGE(0)), YK_ERROR_RANGE, "");
    assert_refused(yk_range_resolve(NULL, kernel_from(source, "visit")), YK_ERROR_INVALID,
                   "yk_range_resolve", "NULL");
    assert_runs(YK_RANGE(1), 1, 1, 1);
}

static size_t largest_group(void)
{
    bool understates = strstr(the.info->platform, "NVIDIA");
    return understates ? the.info->max_group_size
                       : yk_kernel_describe(kernel_from(source, "visit"))->max_group_size;
}

TEST(the_largest_group_runs)
{
    size_t rows = largest_group() / 32;
    assert_runs(yk_range_grid(YK_RANGE(2, 1), YK_RANGE(32, rows)), 64, rows, 1);
}

TEST(ranges_past_the_limits_are_refused)
{
    size_t most = largest_group();
    yk_range one = YK_RANGE(1);
    assert_bad_range(yk_range_grid(one, YK_RANGE(most + 1)), YK_ERROR_RANGE,
                     test_format("%zu", most + 1));
    assert_bad_range(yk_range_grid(one, YK_RANGE(most, 2)), YK_ERROR_RANGE,
                     test_format("%zu", most));
    assert_bad_range(yk_range_grid(one, YK_RANGE(1, 1, the.info->max_group[2] + 1)), YK_ERROR_RANGE,
                     "");
    assert_bad_range(yk_range_grid(one, YK_RANGE(4 * GIB, 4 * GIB)), YK_ERROR_RANGE, "");
    assert_bad_range(yk_range_grid(YK_RANGE((size_t)1 << 62), YK_RANGE(4)), YK_ERROR_OVERFLOW, "");
    assert_bad_range(range_over(SIZE_MAX - 7), YK_ERROR_OVERFLOW, "overflow");
    assert_bad_range(YK_RANGE(2 * GIB, 2 * GIB, 2 * GIB), YK_ERROR_OVERFLOW, "");
    for (size_t d = 0; d < 3 && in_cuda_cpp(); d++) {
        yk_range range = yk_range_grid(YK_RANGE(1, 1, 1), one);
        range.items[d] = the.info->max_group_count[d] + 1;
        if (range.items[d] != 0)
            assert_bad_range(range, YK_ERROR_RANGE,
                             test_format("%zu", the.info->max_group_count[d]));
    }
    assert_runs(yk_range_grid(one, YK_RANGE(most)), most, 1, 1);
}

TEST(a_range_with_no_work_items_has_no_limit_to_pass)
{
    yk_kernel *visit = kernel_from(source, "visit");
    yk_range ranges[] = {YK_RANGE(0, 100000), YK_RANGE(3, 0, 8 * GIB),
                         yk_range_group(YK_RANGE(0, 5), YK_RANGE(4, 4))};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        assert_ok(yk_range_resolve(&ranges[i], visit));
        assert_int_equal(ranges[i].items[0] * ranges[i].items[1] * ranges[i].items[2], 0);
    }
}
