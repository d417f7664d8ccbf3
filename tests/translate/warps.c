/* Warps have 32 lanes on every device, and barriers do not wait for threads that have returned. */
#include "twin.h"

TEST(shuffles_votes_and_counts_in_a_3d_block_with_half_a_last_warp)
{
    compare_twins(twin_of("warps.cu"), "together", 5, 4, 4);
}

TEST(under_branches_and_in_loops_in_a_2d_block_with_half_a_last_warp)
{
    compare_twins(twin_of("warps.cu"), "under_branches", 10, 8, 1);
}

TEST(threads_may_return_before_a_barrier)
{
    compare_twins(twin_of("warps.cu"), "early_returns", 96, 1, 1);
}

TEST(many_shuffles_under_branches_build_in_time)
{
    compare_twins(twin_of("warps.cu"), "many_branches", 32, 1, 1);
}

TEST(threads_may_return_when_another_sets_a_flag)
{
    compare_twins(twin_of("warps.cu"), "stop_early", 32, 1, 1);
}

TEST(on_nvidias_driver_the_same_file_uses_the_hardware)
{
    require_opencl("only a translation has a choice");
    require_cuda_source();
    if (test_wait(test_start(YK_LIST("sh", "-c", "command -v clang-19")))->status != 0)
        test_skip("clang-19 stands in for NVIDIA's compiler, and is not installed");
    assert_ok(yk_binary_save(yk_binary_translate(kernel_path("warps.cu"), YK_BACKEND_OPENCL, NULL),
                             "warps.cl"));
    assert_exits(
        test_start(YK_LIST("clang-19", "-target", "nvptx64-nvidia-nvcl", "-D__NV_CL_C_VERSION=120",
                           "-O1", "-S", "warps.cl", "-o", "warps.ptx")),
        0);
    const char *ptx = test_read("warps.ptx", NULL);
    assert_contains(ptx, "shfl.sync", "vote.sync.ballot", "bar.warp.sync", "bar.red.popc");
    assert_null(strstr(ptx, "yoke_board"));
    assert_null(strstr(ptx, "yoke_exchange"));
}
