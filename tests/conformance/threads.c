/* Any call is safe on any thread. */
#include "commands.h"

typedef struct counting {
    yk_buffer *counters[4];
    yk_queue *queue; /* NULL for one each */
} counting;

static void count_up(unsigned index, void *data)
{
    const counting *job = data;
    yk_kernel *add = kernel_from(arithmetic_source, "add");
    yk_queue *queue = job->queue ? job->queue : new_queue();
    for (int i = 0; i < 1000; i++)
        assert_ok(YK_LAUNCH(queue, add, range_over(1), job->counters[index], index + 1, 1));
    assert_ok(yk_finish(queue));
}

static void share_a_kernel(yk_queue *queue, size_t spacing)
{
    counting job = {.queue = queue};
    yk_buffer *all = buffer_of_all(the.context, 4 * spacing, 0);
    for (size_t i = 0; i < 4; i++)
        job.counters[i] = yk_buffer_view(all, i * spacing, 1);
    run_threads(4, count_up, &job);
    for (unsigned i = 0; i < 4; i++)
        assert_all(job.counters[i], 1000 * (i + 1));
}

TEST(threads_share_a_kernel)
{
    share_a_kernel(NULL, ALIGNED);
}

TEST(threads_share_a_kernel_and_a_queue)
{
    share_a_kernel(the.queue, ALIGNED);
}

static void add_behind_gates(unsigned index, void *counter)
{
    for (int i = 0; i < 100; i++) {
        yk_event *gate = i % 10 == 0 ? hold(the.queue) : NULL;
        launch_add(the.queue, counter, index + 1, NULL);
        if (gate)
            assert_ok(yk_event_complete(gate));
        if (i % 25 == 0)
            assert_ok(index % 2 ? yk_finish(the.queue) : yk_event_wait(marker_on(the.queue)));
    }
}

TEST(launches_on_one_odd_view_and_one_queue_do_not_interleave)
{
    yk_buffer *counter = yk_buffer_view(buffer_of_all(the.context, 4, 0), 1, 2);
    run_threads(4, add_behind_gates, counter);
    assert_all(counter, 1000);
}

static void churn(unsigned index, void *data)
{
    (void)data;
    yk_queue *queue = new_queue();
    for (unsigned round = 0; round < 60; round++) {
        unsigned value = 1000 * index + round, found[300];
        size_t count = 100 * (1 + round % 3);
        yk_buffer *from = yk_buffer_create(the.context, YK_UINT, count);
        yk_buffer *to = yk_buffer_create(the.context, YK_UINT, count);
        assert_ok(yk_buffer_fill(queue, from, &value, 4, NULL));
        assert_ok(yk_buffer_copy(queue, to, from, NULL));
        yk_release(from);
        assert_ok(yk_buffer_read(queue, to, found, 4 * count, NULL));
        yk_release(to);
        if (round % 20 == index)
            assert_ok(yk_context_trim(the.context));
        assert_ok(yk_finish(queue));
        for (size_t i = 0; i < count; i++)
            assert_int_equal(found[i], value);
    }
}

TEST(threads_share_the_pool)
{
    run_threads(4, churn, NULL);
}

static void observe(unsigned index, void *event)
{
    witness *seen = watch(event);
    if (index % 2)
        assert_ok(yk_event_wait(event));
    else
        assert_soon(yk_event_poll(event) == YK_EVENT_COMPLETE);
    assert_called_once(seen);
}

static void make_views(unsigned index, void *whole)
{
    for (size_t i = 0; i < 20000; i++) {
        yk_buffer *view = yk_buffer_view(whole, (index + 1) * ALIGNED, 1 + i % ALIGNED);
        assert_int_equal(yk_buffer_count(view), 1 + i % ALIGNED);
        yk_release(view);
    }
}

TEST(threads_make_views_of_one_buffer)
{
    require_speed();
    run_threads(4, make_views, buffer_of_all(the.context, 5 * ALIGNED, 0));
}

TEST(threads_share_an_event)
{
    keep_busy(the.queue, 0.05);
    run_threads(6, observe, marker_on(the.queue));
}

typedef struct race {
    yk_event *event;
    atomic_int winners;
} race;

static void try_to_end(unsigned index, void *data)
{
    race *contest = data;
    yk_status status =
        index % 2 ? yk_event_complete(contest->event) : yk_event_fail(contest->event, NULL);
    contest->winners += status == YK_OK;
    assert_true(status == YK_OK || status == YK_ERROR_STATE);
}

TEST(only_one_thread_ends_a_user_event)
{
    for (int round = 0; round < 50; round++) {
        race contest = {.event = yk_event_create(the.context)};
        run_threads(4, try_to_end, &contest);
        assert_int_equal(contest.winners, 1);
    }
}

static void use_and_release(unsigned index, void *buffer)
{
    (void)index;
    launch_add(the.queue, buffer, 2, NULL);
    assert_all(buffer, 3);
    yk_release(buffer);
}

TEST(another_thread_uses_and_releases_a_buffer)
{
    run_threads(1, use_and_release, buffer_of_all(the.context, 1000, 1));
    assert_int_equal(bytes_in_use(), 0);
}

static void create_first_context(unsigned index, void *data)
{
    (void)data;
    assert_all(buffer_of_all(yk_context_create(NULL), 10, index), index);
}

TEST_CHILD(race_to_start)
{
    run_threads(3, create_first_context, NULL);
    return 0;
}

TEST(threads_race_to_load_the_drivers)
{
    assert_exits(test_start_child("race_to_start", NULL), 0);
}
