/* Views as kernel arguments, at offsets where OpenCL has no sub-buffer. */
#include "commands.h"

/* clang-format off */
static const char source[] = SOURCE(
    KERNEL add_hundred(GLOBAL int *data)
    {
        data[ID(0)] += 100;
    }

    KERNEL invert(GLOBAL uchar *data, uint count)
    {
        if (ID(0) < count)
            data[ID(0)] = ~data[ID(0)];
    }

    KERNEL relay(GLOBAL uint *a, GLOBAL uint *b, GLOBAL const uint *c, uint count)
    {
        for (uint i = 0; i < count; i++) {
            a[i] += c[i];
            b[i] ^= a[i];
        }
    }

    KERNEL sum_lanes(GLOBAL const uint4 *vectors, GLOBAL uchar *sums)
    {
        uint4 vector = vectors[0];
        sums[0] = (uchar)(vector.x + vector.y + vector.z + vector.w);
    });
/* clang-format on */

TEST(a_view_of_a_view)
{
    int numbers[100];
    for (int i = 0; i < 100; i++)
        numbers[i] = i;
    yk_buffer *buffer = yk_buffer_from(the.context, YK_INT, 100, numbers);
    yk_buffer *view = yk_buffer_view(yk_buffer_view(buffer, 1, 99), 2, 3);
    assert_ok(YK_LAUNCH(the.queue, kernel_from(source, "add_hundred"), YK_RANGE(3), view));
    memcpy(numbers + 3, (int[]){103, 104, 105}, 3 * sizeof(int));
    assert_buffer(buffer, numbers);
}

TEST(bytes_at_every_kind_of_offset)
{
    static const size_t offsets[] = {0, 1, 2, 3, 4, 16, 63, 64, 127, 128, 129, 256, 511, 512, 1024};
    mirror all = mirror_create(YK_UCHAR, ALIGNED, 2000);
    unsigned char *host = all.host;
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        size_t count = 1 + 37 * i;
        assert_ok(YK_LAUNCH(the.queue, kernel_from(source, "invert"), range_over(count),
                            yk_buffer_view(all.buffer, offsets[i], count), count));
        for (size_t j = offsets[i]; j < offsets[i] + count; j++)
            host[j] = (unsigned char)~host[j];
    }
    assert_mirror(all);
}

TEST(a_view_sees_what_happened_since_its_last_launch)
{
    mirror odd = mirror_create(YK_UINT, 5, 300);
    for (unsigned round = 1; round <= 3; round++) {
        launch_add(the.queue, odd.buffer, round, odd.host);
        launch_add(the.queue, odd.whole, 1000, odd.whole_host);
        launch_add(the.queue, odd.buffer, round, odd.host);
        assert_ok(yk_buffer_zero(the.queue, yk_buffer_view(odd.whole, 10 * round, 2), NULL));
        memset((unsigned *)odd.whole_host + 10 * round, 0, 8);
    }
    assert_mirror(odd);
}

/* One work-item, so that what each pointer sees of the others' writes is defined. */
static void relay(yk_queue *queue, mirror all, const size_t first[3], size_t count)
{
    assert_ok(YK_LAUNCH(queue, kernel_from(source, "relay"), YK_RANGE(1),
                        yk_buffer_view(all.buffer, first[0], count),
                        yk_buffer_view(all.buffer, first[1], count),
                        yk_buffer_view(all.buffer, first[2], count), count));
    unsigned *host = all.host;
    for (size_t i = 0; i < count; i++) {
        host[first[0] + i] += host[first[2] + i];
        host[first[1] + i] ^= host[first[0] + i];
    }
}

TEST(several_odd_views_of_one_buffer)
{
    mirror all = mirror_create(YK_UINT, ALIGNED, 600);
    relay(the.queue, all, (size_t[]){1, 51, 101}, 50);
    relay(the.queue, all, (size_t[]){0, 51, 256}, 50);
    assert_mirror(all);
}

TEST(overlapping_views_at_one_offset_are_one_memory)
{
    mirror all = mirror_create(YK_UINT, ALIGNED, 600);
    relay(the.queue, all, (size_t[]){3, 101, 3}, 50);
    relay(the.queue, all, (size_t[]){201, 7, 7}, 50);
    assert_mirror(all);
}

TEST(a_short_and_a_long_view_at_one_offset_are_one_memory)
{
    mirror all = mirror_create(YK_UINT, 0, 2 * ALIGNED);
    yk_buffer *shorter = yk_buffer_view(all.buffer, ALIGNED, 100);
    yk_buffer *longer = yk_buffer_view(all.buffer, ALIGNED, 200);
    assert_ok(YK_LAUNCH(the.queue, kernel_from(source, "relay"), YK_RANGE(1), shorter, longer,
                        yk_buffer_view(all.buffer, 0, 100), 100));
    memset((unsigned *)all.host + ALIGNED, 0, 100 * sizeof(unsigned)); /* each xored with itself */
    assert_mirror(all);
}

TEST(a_released_view_is_in_nobodys_way)
{
    yk_buffer *whole = buffer_of_all(the.context, 3 * ALIGNED, 0);
    yk_buffer *both = yk_buffer_view(whole, ALIGNED, 2 * ALIGNED);
    launch_add(the.queue, both, 1, NULL);
    yk_release(both);
    for (size_t half = 1; half <= 2; half++) {
        yk_buffer *view = yk_buffer_view(whole, half * ALIGNED, ALIGNED);
        assert_non_null(yk_buffer_native(view));
        assert_all(view, 1);
    }
}

TEST(an_aligned_view_may_overlap_the_start_of_its_buffer)
{
    mirror all = mirror_create(YK_UINT, 0, 600);
    relay(the.queue, all, (size_t[]){0, 256, 0}, 300);
    assert_mirror(all);
}

TEST(aligned_views_may_overlap_except_on_nvidias_opencl)
{
    mirror all = mirror_create(YK_UINT, ALIGNED, 600);
    if (!strstr(the.info->platform, "NVIDIA"))
        relay(the.queue, all, (size_t[]){0, 256, 0}, 300);
    else
        assert_refused(YK_LAUNCH(the.queue, kernel_from(source, "relay"), YK_RANGE(1), all.buffer,
                                 yk_buffer_view(all.buffer, 256, 300), all.buffer, 300),
                       YK_ERROR_OVERLAP, "yk_launch", "overlap");
    assert_mirror(all);
}

static bool kernels_get_copies_of_odd_views(void)
{
    return !the.is_cuda && (the.info->type != YK_DEVICE_CPU || the.info->version_major < 2);
}

TEST(overlapping_copies_at_different_offsets_are_refused)
{
    if (!kernels_get_copies_of_odd_views())
        test_skip("this device takes a view at any offset");
    mirror all = mirror_create(YK_UINT, ALIGNED, 600);
    assert_refused(YK_LAUNCH(the.queue, kernel_from(source, "relay"), YK_RANGE(1),
                             yk_buffer_view(all.buffer, 2, 50), yk_buffer_view(all.buffer, 301, 50),
                             yk_buffer_view(all.buffer, 1, 50), 50),
                   YK_ERROR_OVERLAP, "yk_launch", "overlap", "start together");
    assert_mirror(all);
}

TEST(overlapping_views_at_different_offsets)
{
    if (kernels_get_copies_of_odd_views())
        test_skip("the driver cannot start a kernel's argument at these offsets");
    static const size_t firsts[][3] = {
        {2, 301, 1}, {1, 2, 301}, {0, 3, 301}, {3, 301, 0}, {1, 257, 9}};
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        printf("views from %zu, %zu and %zu\n", firsts[i][0], firsts[i][1], firsts[i][2]);
        mirror all = mirror_create(YK_UINT, ALIGNED, 600);
        relay(the.queue, all, firsts[i], 50);
        assert_mirror(all);
    }
}

TEST(odd_views_of_different_types)
{
    mirror words = mirror_create(YK_UINT, 4, 8);
    yk_buffer *vector = yk_buffer_cast(yk_buffer_view(words.buffer, 0, 4), YK_UINT4);
    yk_buffer *sum = yk_buffer_view(yk_buffer_cast(words.buffer, YK_UCHAR), 17, 1);
    assert_ok(YK_LAUNCH(the.queue, kernel_from(source, "sum_lanes"), YK_RANGE(1), vector, sum));
    const unsigned *lanes = words.host;
    ((unsigned char *)words.host)[17] = (unsigned char)(lanes[0] + lanes[1] + lanes[2] + lanes[3]);
    assert_mirror(words);
}

TEST(neighbouring_views_on_two_queues_keep_each_others_results)
{
    mirror all = mirror_create(YK_UINT, 1, 2 * 333);
    yk_queue *queues[] = {new_queue(), new_queue()};
    for (unsigned round = 0; round < 100; round++) {
        size_t side = round % 2;
        launch_add(queues[side], yk_buffer_view(all.buffer, 333 * side, 333), round,
                   (unsigned *)all.host + 333 * side);
    }
    assert_ok(yk_finish(queues[0]));
    assert_ok(yk_finish(queues[1]));
    assert_mirror(all);
}

TEST(overlapping_views_are_read_on_two_queues_at_once)
{
    mirror input = mirror_create(YK_UINT, 1, 501);
    yk_buffer *views[] = {yk_buffer_view(input.buffer, 0, 500),
                          yk_buffer_view(input.buffer, 1, 500)};
    mirror outputs[] = {mirror_create(YK_UINT, 3, 500), mirror_create(YK_UINT, 5, 500)};
    yk_queue *queues[] = {new_queue(), new_queue()};
    for (unsigned round = 0; round < 100; round++) {
        size_t side = round % 2, view = round / 3 % 2;
        launch_mix(queues[side], outputs[side].buffer, views[view], outputs[side].host,
                   (unsigned *)input.host + view);
    }
    for (size_t side = 0; side < 2; side++) {
        assert_ok(yk_finish(queues[side]));
        assert_mirror(outputs[side]);
    }
    assert_mirror(input);
}

static void use_overlapping_views(unsigned index, void *data)
{
    (void)data;
    uint64_t seed = index + 1;
    yk_queue *queue = new_queue();
    mirror all = mirror_create(YK_UINT, 0, 8 * ALIGNED);
    yk_buffer *views[4] = {0};
    for (unsigned round = 0; round < 300; round++) {
        size_t slot = next_random(&seed) % 4, first = next_random(&seed) % 5 * ALIGNED;
        yk_release(views[slot]);
        views[slot] = yk_buffer_view(all.buffer, first, 1 + next_random(&seed) % (2 * ALIGNED));
        launch_add(queue, views[slot], round, (unsigned *)all.host + first);
    }
    assert_ok(yk_finish(queue));
    assert_mirror(all);
}

/* NVIDIA's OpenCL crashes within a few rounds if each view has a sub-buffer. */
TEST(aligned_views_that_overlap_come_and_go)
{
    require_speed();
    use_overlapping_views(0, NULL);
    run_threads(3, use_overlapping_views, NULL);
}

TEST(the_launchs_event_covers_the_views_result)
{
    mirror odd = mirror_create(YK_UINT, 1, 100000);
    yk_queue *queue = new_queue();
    yk_event *done;
    keep_busy(queue, 0.02);
    assert_ok(YK_LAUNCH_EVENT(&done, queue, kernel_from(source, "add_hundred"), YK_RANGE(3),
                              yk_buffer_cast(odd.buffer, YK_INT)));
    for (size_t i = 0; i < 3; i++)
        ((unsigned *)odd.host)[i] += 100;
    assert_ok(yk_queue_wait(the.queue, done, NULL));
    assert_mirror(odd);
}
