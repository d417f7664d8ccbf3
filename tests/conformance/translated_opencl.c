/* OpenCL C in its translation for CUDA, which an OpenCL device runs by the round trip. */
#include "building.h"
#include "commands.h"

#include <math.h>

/* clang-format off */
static const char source[] = SOURCE(
    constant int primes[] = {2, 3, 5, 7};

    kernel void swap(local char *bytes, global int *data, local int4 *quads)
    {
        int own = get_local_id(0);
        bytes[own] = primes[data[own] & 3];
        quads[own] = (int4)(data[own] * SCALE);
        barrier(CLK_LOCAL_MEM_FENCE);
        data[own] = bytes[2 - own] + quads[2 - own].w;
    }

    kernel void place(global uint4 *out)
    {
        size_t y = get_global_id(1) - get_global_offset(1), z = get_global_id(2);
        out[z * get_global_size(1) + y] = (uint4)(get_global_id(1), get_group_id(1),
                                                  get_num_groups(1), get_group_id(2));
    });
/* clang-format on */

#define OPTIONS YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST("-cl-mad-enable -D SCALE=100"))

static yk_program *load(void)
{
    use_translated_opencl_c();
    yk_program *program = from_file(test_write("k.cl", source), OPTIONS);
    assert_ok(program);
    return program;
}

static yk_program *shared_program(void)
{
    static yk_program *program;
    use_translated_opencl_c();
    return program ? program : (program = yk_retain(load()));
}

static void launch_swap(yk_queue *queue, yk_program *program, yk_buffer *data)
{
    assert_ok(YK_LAUNCH(queue, yk_kernel_create(program, "swap"),
                        yk_range_grid(YK_RANGE(1), YK_RANGE(3)), yk_arg_local(YK_CHAR, 3), data,
                        yk_arg_local(YK_INT4, 3)));
}

static yk_buffer *new_data(void)
{
    return yk_buffer_from(the.context, YK_INT, 3, (int[]){1, 2, 3});
}

static void check_swap(yk_program *program)
{
    yk_buffer *data = new_data();
    launch_swap(the.queue, program, data);
    assert_buffer(data, ((int[]){307, 205, 103}));
}

TEST(every_form_of_the_program_runs_and_a_saved_one_needs_no_translator)
{
    yk_program *program = load();
    assert_false(yk_program_was_cached(program));
    check_swap(program);
    assert_refused(yk_program_variable(program, "primes"), YK_ERROR_UNSUPPORTED,
                   "yk_program_variable", "OpenCL C");
    assert_ok(yk_binary_save(yk_program_binary(program), "k.ykb"));

    yk_binary *translated = yk_binary_translate("k.cl", YK_BACKEND_CUDA, OPTIONS);
    assert_ok(translated);
    const yk_binary_info *info = yk_binary_describe(translated);
    assert_true(info->is_portable && info->backend == YK_BACKEND_CUDA);
    check_swap(yk_program_from_binary(the.context, translated));

    program = load();
    assert_true(yk_program_was_cached(program));
    check_swap(program);
    test_setenv("YOKE_TRANSLATOR", "none");
    check_swap(from_file("k.ykb", NULL));
}

TEST(a_range_beyond_a_grid_runs_whole)
{
    require_speed();
    yk_kernel *place = yk_kernel_create(shared_program(), "place");
    for (size_t tall = 1; tall <= 2; tall++) {
        yk_range range = yk_range_grid(YK_RANGE(1, 2, 2), YK_RANGE(1, 2, 1));
        range.items[tall] = 65535 + 3;
        range.offset[1] = 10;
        size_t height = 2 * range.items[1], count = height * range.items[2];
        unsigned(*expected)[4] = test_allocate(count * sizeof *expected);
        for (unsigned i = 0, rows = (unsigned)height; i < count; i++)
            memcpy(expected[i], (unsigned[]){10 + i % rows, i % rows / 2, rows / 2, i / rows}, 16);
        yk_buffer *out = yk_buffer_create(the.context, YK_UINT4, count);
        yk_event *done;
        assert_ok(YK_LAUNCH_EVENT(&done, new_queue(), place, range, out));
        assert_ok(yk_event_wait(done));
        assert_buffer(out, expected);
    }
}

TEST(a_graph_moves_local_arguments_when_one_grows)
{
    yk_buffer *first = new_data(), *second = new_data();
    yk_graph *graph = yk_graph_create(the.context);
    launch_swap(yk_graph_queue(graph), shared_program(), first);
    assert_ok(yk_graph_replay(the.queue, graph, NULL));
    assert_ok(yk_graph_set_arg(graph, 0, 0, yk_arg_local(YK_CHAR, 100)));
    assert_ok(yk_graph_set_arg(graph, 0, 1, YK_ARG(second)));
    assert_ok(yk_graph_replay(the.queue, graph, NULL));
    assert_buffer(first, ((int[]){307, 205, 103}));
    assert_buffer(second, ((int[]){307, 205, 103}));
}

TEST(options_loosen_only_what_they_name)
{
    require_speed();
    use_translated_opencl_c();
    const char *text = "kernel void k(global float *x) { x[0] *= x[1]; x[1] = isnan(x[2]); }";
    const char *const options[] = {"-cl-unsafe-math-optimizations", "-cl-denorms-are-zero"};
    for (size_t flushes = 0; flushes < 2; flushes++) {
        yk_program *program =
            from_string(text, YK_PROGRAM_OPTIONS(.language = YK_LANGUAGE_OPENCL_C,
                                                 .compiler_options = YK_LIST(options[flushes])));
        yk_buffer *x = yk_buffer_from(the.context, YK_FLOAT, 3, (float[]){0x1p-126f, 0.5f, NAN});
        assert_ok(YK_LAUNCH(the.queue, yk_kernel_create(program, "k"), YK_RANGE(1), x));
        assert_buffer(yk_buffer_view(x, 0, 2), ((float[]){flushes ? 0 : 0x1p-127f, 1}));
    }
}

TEST(code_that_disagrees_with_its_manifest_is_refused)
{
    require_opencl("NVRTC is not asked for the parameters");
    test_need_translator();
    yk_program *program = from_string(
        "/* yoke-translated 1\n{\"from\":\"opencl\",\"to\":\"cuda\",\"fast_math\":false,"
        "\"kernels\":[{\"name\":\"k\",\"symbol\":\"k\",\"parameters\":[],\"uses_variables\":false,"
        "\"uses_range\":true}],\"refused\":[],\"variables\":[],\"variable_bytes\":0,\"initial\":[]}"
        "*/\nextern \"C\" __global__ void k(cudaTextureObject_t texture) {}\n",
        NULL);
    assert_refused(yk_kernel_create(program, "k"), YK_ERROR_FORMAT, "yk_kernel_create",
                   "other parameters");
}
