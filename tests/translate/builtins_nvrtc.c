/* With no GPU, the tables of built-in functions never meet NVIDIA's compiler otherwise. */
#include "fixture.h"

TEST(the_tables_compile_without_a_warning)
{
    static const char *const names[] = {"integers", "conversions", "reals",
                                        "vectors",  "groups",      "scans"};
    require_opencl("the other tests compile them");
    test_need_translator();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        yk_binary *binary =
            yk_binary_compile(kernel_path(test_format("builtins/%s.cl", names[i])), "compute_90",
                              YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST("-cl-std=CL3.0")));
        if (!binary && yk_last_error()->status == YK_ERROR_UNSUPPORTED)
            test_skip("%s", yk_last_error()->message);
        assert_ok(binary);
        assert_string_equal(yk_binary_describe(binary)->log, "");
    }
}

static void check_ptx(const char *source, const char *wanted, const char *unwanted)
{
    test_need_translator();
    yk_binary *binary = yk_binary_compile(test_write("k.cl", source), "compute_90", NULL);
    if (!binary && yk_last_error()->status == YK_ERROR_UNSUPPORTED)
        test_skip("%s", yk_last_error()->message);
    assert_ok(binary);
    size_t bytes;
    const void *file = yk_binary_data(binary, &bytes);
    assert_non_null(memmem(file, bytes, wanted, strlen(wanted)));
    assert_null(memmem(file, bytes, unwanted, strlen(unwanted)));
}

TEST(widths_and_restrict_reach_the_compiler)
{
    check_ptx("kernel void k(global float4 *restrict out, global const float4 *restrict in)"
              "{ out[get_global_id(0)] = 2 * in[get_global_id(0)]; }",
              "ld.global.nc.v4.f32", "st.global.f32");
    check_ptx("kernel void k(global float4 *parts, global float4 *wholes)"
              "{ *parts = fract(*parts, wholes); }",
              "st.global.v4.f32", "st.global.f32");
}
