/* Only NVRTC sees the PTX in the kernels for NVIDIA's GPUs. The stand-in runs none of them. */
#include "drivers.h"

static void assert_launched(const char *kernel, size_t groups, size_t launches)
{
    const stand_in_state seen = gpu->observe();
    assert_string_equal(seen.last_launch.kernel, kernel);
    assert_int_equal(seen.last_launch.grid[0], groups);
    assert_int_equal(seen.launches, launches);
}

TEST(a_sort_and_a_scan_read_their_input_once_for_each_pass, .seconds = 300)
{
    require_nvrtc();
    yk_context *context = start(NULL);
    yk_queue *queue = yk_context_queue(context);
    yk_buffer *keys = yk_buffer_create(context, YK_UINT, 120 * KIB);
    assert_ok(yk_sort(queue, keys, NULL, NULL));
    assert_ok(yk_finish(queue));
    assert_launched("sort_chained", 15, 5);
    assert_ok(yk_scan(queue, keys, keys, NULL, NULL));
    assert_ok(yk_finish(queue));
    assert_launched("scan_chained", 10, 6);
    finish();
}
