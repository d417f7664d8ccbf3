/* What reaches the driver from a launch. The stand-in takes the parameters' layout from the
 * compiled code, as the real driver does. */
#include "drivers.h"

static const char source[] =
    "struct pair { char tag; double weight; };\n"
    "__device__ int table[3] = {7, 8, 9};\n"
    "extern \"C\" __global__ void nothing() {}\n"
    "extern \"C\" __global__ void mixed(char c, double d, short s, float4 v, pair p, int *at,\n"
    "                                   const float *none, unsigned long long n) { *at = *table; "
    "}\n"
    "extern \"C\" __global__ void __launch_bounds__(96) bounded(int *at)\n"
    "{\n"
    "    __shared__ int fixed[100];\n"
    "    fixed[threadIdx.x] = at[0];\n"
    "    __syncthreads();\n"
    "    at[1] = fixed[at[2]];\n"
    "}\n"
    "template <class T> __global__ void typed(T value) {}\n";

static yk_context *context;
static yk_queue *queue;

static yk_program *create(void)
{
    return yk_program_create(context, source,
                             YK_PROGRAM_OPTIONS(.instances = YK_LIST("typed<short>")));
}

static yk_program *build(void)
{
    require_nvrtc();
    context = start(NULL);
    queue = yk_context_queue(context);
    yk_program *program = create();
    assert_ok(program);
    return program;
}

static void assert_shape(const char *expected)
{
    const stand_in_launch seen = gpu->observe().last_launch;
    assert_string_equal(test_format("%u %u %u of %u %u %u with %u", seen.grid[0], seen.grid[1],
                                    seen.grid[2], seen.block[0], seen.block[1], seen.block[2],
                                    seen.shared_bytes),
                        expected);
}

TEST(arguments_arrive_converted_and_in_place)
{
    static struct {
        char c;
        double d;
        short s;
        _Alignas(16) float v[4];
        struct pair {
            char tag;
            double weight;
        } p;
        uintptr_t at, none;
        uint64_t n;
    } expected = {-3, 0.5, 300, {1, 2, 3, 4}, {'x', 2.5}, 0, 0, 17};

    yk_kernel *kernel = yk_kernel_create(build(), "mixed");
    yk_buffer *buffer = yk_buffer_create(context, YK_INT, 10);
    expected.at = (uintptr_t)yk_buffer_native(buffer) + 3 * sizeof(int);
    assert_ok(YK_LAUNCH(queue, kernel, YK_RANGE(1), -3, 0.5f, 300L, ((yk_float4){{1, 2, 3, 4}}),
                        yk_arg_struct(&expected.p, sizeof expected.p), yk_buffer_view(buffer, 3, 2),
                        NULL, 17));
    const stand_in_launch seen = gpu->observe().last_launch;
    assert_string_equal(seen.kernel, "mixed");
    assert_ptr_equal(seen.stream, yk_queue_native(queue));
    assert_int_equal(seen.parameter_bytes, 88);
    assert_memory_equal(seen.parameters, &expected, seen.parameter_bytes);
    finish();
}

TEST(a_template_instance_is_launched_by_its_symbol)
{
    yk_kernel *kernel = yk_kernel_create(build(), "typed<short>");
    assert_ok(YK_LAUNCH(queue, kernel, YK_RANGE(1), 0x102));
    const stand_in_launch seen = gpu->observe().last_launch;
    assert_string_equal(seen.kernel, "_Z5typedIsEvT_");
    assert_memory_equal(seen.parameters, &(short){0x102}, sizeof(short));
    finish();
}

TEST(ranges_become_grids_and_blocks)
{
    yk_kernel *kernel = yk_kernel_create(build(), "nothing");
    assert_ok(YK_LAUNCH(queue, kernel, yk_range_group(YK_RANGE(64, 12, 10), YK_RANGE(16, 4, 2))));
    assert_shape("4 3 5 of 16 4 2 with 0");
    yk_range uneven = yk_range_group(YK_RANGE(100, 17), YK_RANGE(16, 16));
    assert_ok(YK_LAUNCH(queue, kernel, yk_range_round_up(uneven)));
    assert_shape("7 2 1 of 16 16 1 with 0");
    assert_ok(
        YK_LAUNCH(queue, kernel, yk_range_grid(YK_RANGE(INT32_MAX, 65535), YK_RANGE(1024, 1))));
    assert_shape("2147483647 65535 1 of 1024 1 1 with 0");
    finish();
}

TEST(a_chosen_block_covers_the_range_within_the_drivers_limits)
{
    const size_t ranges[][3] = {{1, 1, 1},         {997, 1, 1},     {1ULL << 40, 1, 1},
                                {1920, 1080, 1},   {1, 1 << 20, 1}, {1024, 1 << 22, 1},
                                {256, 1, 1 << 21}, {7, 11, 13},     {1, 1, 4096}};
    yk_kernel *kernel = yk_kernel_create(build(), "nothing");
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        assert_ok(YK_LAUNCH(queue, kernel, YK_RANGE(ranges[i][0], ranges[i][1], ranges[i][2])));
        const stand_in_launch seen = gpu->observe().last_launch;
        for (int d = 0; d < 3; d++)
            assert_int_equal((size_t)seen.grid[d] * seen.block[d], ranges[i][d]);
    }
    finish();
}

TEST(what_the_driver_would_refuse_never_reaches_it)
{
    yk_kernel *kernel = yk_kernel_create(build(), "nothing");
    const yk_range ranges[] = {
        yk_range_grid(YK_RANGE(1ULL << 31), YK_RANGE(1)),
        yk_range_grid(YK_RANGE((1ULL << 32) + 1), YK_RANGE(1)),
        yk_range_grid(YK_RANGE(1, 65536), YK_RANGE(1, 1)),
        yk_range_grid(YK_RANGE(1, 1, 1), YK_RANGE(1, 1, 65)),
        yk_range_grid(YK_RANGE(1, 1), YK_RANGE(32, 33)),
        YK_RANGE(1, 65537), /* a prime */
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        assert_refused(YK_LAUNCH(queue, kernel, ranges[i]), YK_ERROR_RANGE, "yk_launch", "");
    assert_ok(YK_LAUNCH(queue, kernel, YK_RANGE(0)));
    assert_int_equal(gpu->observe().launches, 0);
    finish();
}

TEST(a_kernels_own_limits_are_kept_and_its_shared_memory_is_opted_into)
{
    yk_kernel *kernel = yk_kernel_create(build(), "bounded");
    yk_buffer *buffer = yk_buffer_create(context, YK_INT, 3);
    assert_int_equal(yk_kernel_describe(kernel)->max_group_size, 96);
    assert_int_equal(yk_kernel_describe(kernel)->local_bytes, 400);
    assert_ok(YK_LAUNCH(queue, kernel, YK_RANGE(1 << 20), buffer));
    assert_refused(YK_LAUNCH(queue, kernel, yk_range_grid(YK_RANGE(1), YK_RANGE(97)), buffer),
                   YK_ERROR_RANGE, "yk_launch", "the 96 that it allows");

    size_t most = STAND_IN_OPT_IN_SHARED_BYTES - 400;
    yk_range range = yk_range_grid(YK_RANGE(2), YK_RANGE(96));
    assert_ok(YK_LAUNCH(queue, kernel, yk_range_shared(range, most), buffer));
    assert_shape(test_format("2 1 1 of 96 1 1 with %zu", most));
    assert_refused(YK_LAUNCH(queue, kernel, yk_range_shared(range, most + 1), buffer),
                   YK_ERROR_LIMIT, "yk_launch", "");
    finish();
}

TEST(a_variable_is_the_modules_own_memory)
{
    yk_program *program = build();
    yk_buffer *table = yk_program_variable(program, "table");
    yk_release(program);
    int values[3];
    assert_ok(yk_buffer_get(queue, table, values, sizeof values));
    assert_memory_equal(values, ((int[]){7, 8, 9}), sizeof values);
    finish();
}

TEST(many_launches_hold_few_events)
{
    yk_kernel *kernel = yk_kernel_create(build(), "bounded");
    yk_buffer *buffer = yk_buffer_create(context, YK_INT, 3);
    for (int i = 0; i < 20000; i++) {
        yk_event *done = NULL;
        assert_ok(YK_LAUNCH_EVENT(i % 2 ? &done : NULL, queue, kernel, YK_RANGE(32), buffer));
        yk_release(done);
    }
    assert_in_range(gpu->observe().live[STAND_IN_EVENT], 0, 4096);
    assert_int_equal(gpu->observe().launches, 20000);
    finish();
}

TEST(a_cached_binary_that_the_driver_refuses_is_rebuilt)
{
    assert_false(yk_program_was_cached(build()));
    assert_true(yk_program_was_cached(create()));

    gpu->plan((stand_in_failure){.code = ERROR_INVALID_IMAGE, .call = "cuModuleLoadData"});
    yk_program *rebuilt = create();
    assert_ok(YK_LAUNCH(queue, yk_kernel_create(rebuilt, "nothing"), YK_RANGE(1)));
    assert_non_null(gpu->observe().failed_call);
    assert_false(yk_program_was_cached(rebuilt));
    assert_int_equal(yk_last_error()->status, YK_OK);
    assert_true(yk_program_was_cached(create()));
    finish();
}

TEST(a_tall_range_gets_groups_that_keep_the_grid_within_its_limit)
{
    yk_kernel *nothing = yk_kernel_create(build(), "nothing");
    assert_ok(YK_LAUNCH(queue, nothing, YK_RANGE(1024, (size_t)11 * 10007)));
    assert_int_equal(gpu->observe().last_launch.grid[1], 10007);
    assert_ok(YK_LAUNCH(queue, nothing, YK_RANGE(1024, (size_t)257 * 65521)));
    assert_int_equal(gpu->observe().last_launch.grid[1], 65521);
    assert_refused(YK_LAUNCH(queue, nothing, YK_RANGE(4, 65537)), YK_ERROR_RANGE, "yk_launch",
                   "65535");
    finish();
}
