/* `yoke build`, and `yoke cache`, which it fills. */
#include "harness.h"

TEST(cuda_builds_with_no_gpu)
{
    need_nvrtc();
    test_write("k.cu", "__global__ void plain(const int *a, float) {}\n"
                       "template <class T, int N> __global__ void fill(T *x) { *x = N; }\n");
    const char *listed =
        output_of(YOKE("build", "k.cu", "--for", "cuda", "--arch", "sm_90", "-o", "saved",
                       "--instance", "fill<float, 2>", "--instance", "fill<int, 3>"));
    assert_contains(listed, "plain(const int *a, float", "fill<float, 2>(float *x)\n",
                    "fill<int, 3>(int *x)\n");

    assert_contains(assert_prints(YOKE("build", "saved"), listed)->err, "cuda (sm_90)");
    assert_fails(YOKE("build", "saved", "--arch", "sm_80"), "already compiled", "sm_90");
    assert_wrong_usage(YOKE("build", "saved", "-DN=1"), "already compiled");
    size_t bytes;
    const char *whole = test_read("saved", &bytes);
    test_write_bytes("saved", whole, bytes / 2);
    assert_fails(YOKE("build", "saved", "--arch", "sm_90"), "saved", "cut short");
}

TEST(a_translation_needs_no_device_and_then_no_translator)
{
    need_device(YK_BACKEND_OPENCL);
    test_need_translator();
    write_kernels(YK_BACKEND_CUDA, SAXPY);
    const char *listed = "saxpy(int n, float a, const float *x, float *y)\n";
    assert_prints(SHELL("OCL_ICD_VENDORS=$PWD \"$0\" build k.cu --for opencl -o k.cl"), listed);
    assert_contains(test_read("k.cl", NULL), "/* yoke-translated 1\n");
    assert_prints(YOKE("build", "k.cu", "--for", "opencl", "--device", "opencl", "-o", "k.ykb"),
                  listed);

    test_setenv("YOKE_TRANSLATOR", "missing");
    assert_prints(YOKE("build", "k.cl"), listed);
    for (const char *const *file = YK_LIST("k.cl", "k.ykb"); *file; file++)
        assert_prints(
            YOKE("run", *file, "saxpy", "--global", "2", "2", "2", "in:1,2", "inout:10,20"),
            "y: 12 24\n");
    assert_wrong_usage(YOKE("build", "k.cl", "-DN=1"), "already compiled");
    assert_fails(YOKE("build", "k.cu", "--for", "opencl", "-o", "k.cl"), "yoke-translate");
    assert_prints(YOKE("build", "k.cl"), listed);

    test_write("edited.cl", test_format("%s\nnonsense", test_read("k.cl", NULL)));
    assert_contains(YOKE("build", "edited.cl")->err, "--device builds it");
    assert_fails(YOKE("build", "edited.cl", "--device", "opencl"), "nonsense");
}

TEST(a_binary_on_standard_output_is_whole)
{
    need_device(YK_BACKEND_OPENCL);
    write_kernels(YK_BACKEND_OPENCL, SAXPY);
    assert_contains(assert_prints(SHELL("\"$0\" build k.cl -o /dev/stdout | cat >saved"), "")->err,
                    "saxpy(int n");
    assert_contains(output_of(YOKE("build", "saved")), "saxpy(int n");
}

TEST(an_emptied_binary_is_not_taken_for_source)
{
    test_write("k.ykb", "");
    assert_fails(YOKE("build", "k.ykb", "--arch", "sm_90"), "k.ykb", "not a Yoke binary");
}

TEST(a_malformed_build_option_is_wrong_usage)
{
    test_write("k.Cu", "");
    assert_wrong_usage(YOKE("build", "k.Cu", "--arch", "90"), "\"90\" is not a CUDA architecture");
    assert_wrong_usage(YOKE("build", "k.Cu", "--arch", "sm_90", "-D", "1x"), "define \"1x\"");
    assert_wrong_usage(YOKE("build", "k.Cu", "--for", "opencl", "-D", "1x"), "define \"1x\"");
}

TEST(fast_math_reaches_the_compiler)
{
    need_device(YK_BACKEND_OPENCL);
    test_write("k.cl", "#ifdef __FAST_RELAXED_MATH__\n"
                       "kernel void fast(void) {}\n"
                       "#else\n"
                       "kernel void precise(void) {}\n"
                       "#endif\n");
    assert_prints(YOKE("build", "k.cl"), "precise()\n");
    assert_prints(YOKE("build", "k.cl", "--fast-math"), "fast()\n");
}

TEST(options_reach_the_compiler)
{
    need_device(YK_BACKEND_OPENCL);
    test_write("k.cl", "kernel void NAME(TYPE a) {}\n");
    assert_prints(YOKE("build", "k.cl", "--option", "-DNAME=k", "--option=-DTYPE=int"),
                  "k(int a)\n");
    assert_fails(YOKE("build", "k.cl", "-DNAME=k", "-DTYPE=int", "--option", "-cl-unheard-of"),
                 "-cl-unheard-of");
}

TEST(an_option_chooses_the_version_that_is_translated)
{
    test_need_translator();
    test_write("k.cl", "kernel void k(global int *a) { *a = work_group_reduce_add(1); }\n");
    assert_fails(YOKE("build", "k.cl", "--for", "cuda"), "work_group_reduce_add");
    assert_exits(YOKE("build", "k.cl", "--for", "cuda", "--option", "-cl-std=CL2.0", "-o", "k.cu"),
                 0);
    assert_contains(test_read("k.cu", NULL), "work_group_reduce_add");
    assert_wrong_usage(YOKE("build", "k.cu", "--option", "-w"), "already compiled");
}

TEST_ON_BOTH(a_failed_build_gives_the_log_and_keeps_the_old_binary)
{
    const char *file = write_kernels(backend, "KERNEL k() { unheard_of = 1; }\n");
    test_write("saved", "old");
    assert_fails(YOKE("build", file, "-o", "saved"), test_format("%s does not compile:\n", file),
                 test_format("%s:1:", file), "unheard_of");
    assert_file_holds("saved", "old", 3);
}

TEST(a_bad_output_is_refused_at_once)
{
    test_write("k.cl", "not compiled");
    assert_fails(YOKE("build", "k.cl", "-o", "no/such"), "cannot write no/such");
    assert_wrong_usage(YOKE("build", "k.cl", "-o", "k.cl"), "kernels' own file");
}

TEST(the_cache_is_described_and_cleared)
{
    need_device(YK_BACKEND_OPENCL);
    test_setenv("YOKE_CACHE_DIR", test_path("my cache"));
    test_setenv("YOKE_CACHE_SIZE", "10M");
    test_write("my cache/notes", "mine");
    const char *file = write_kernels(YK_BACKEND_OPENCL, SAXPY);
    assert_contains(output_of(YOKE("build", file)), "saxpy");
    assert_contains(YOKE("build", file)->err, "from the cache");
    assert_contains(output_of(YOKE("cache", "info")), "my cache\n", "programs: 1\n",
                    "limit: 10 MiB\n");
    assert_contains(output_of(YOKE("cache", "clear")), "removed 1 program ");
    assert_contains(output_of(YOKE("cache", "info")), "programs: 0\n");
    assert_file_holds("my cache/notes", "mine", 4);
}

TEST(opencl_c_is_translated_and_compiled_for_cuda_with_no_gpu)
{
    need_nvrtc();
    test_need_translator();
    test_write("k.cl", "kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }");
    const char *listed = output_of(YOKE("build", "k.cl", "--for", "cuda", "-o", "k.cu"));
    assert_contains(listed, "twice(", "int *x)\n");
    assert_contains(test_read("k.cu", NULL), "/* yoke-translated 1\n", "__global__");
    assert_contains(assert_prints(YOKE("build", "k.cl", "--arch", "sm_90"), listed)->err,
                    "cuda (sm_90)");
    assert_prints(SHELL("YOKE_TRANSLATOR=none \"$0\" build k.cu --arch sm_80 -o k.ykb"), listed);
    assert_contains(assert_prints(YOKE("build", "k.ykb"), listed)->err, "cuda (sm_80)");

    need_device(YK_BACKEND_OPENCL);
    assert_prints(YOKE("run", "k.cu", "twice", "--device", "opencl", "--global", "2", "inout:3,4"),
                  "x: 6 8\n");
}
