/* The calls for libraries on top of Yoke. */
#include "conformance.h"

static yk_status library_call(yk_status status)
{
    const char *outer = yk_name_errors("library_call");
    status = yk_raise(the.context, status, "%d%% wrong", 100);
    yk_name_errors(outer);
    return status;
}

static void hear(const yk_error *error, void *heard)
{
    *(const char **)heard = test_format("%s: %s", error->call, error->message);
    assert_refused(yk_raise(NULL, YK_ERROR_STATE, "inner"), YK_ERROR_STATE, "yk_raise", "inner");
}

TEST(a_library_raises_errors_under_its_own_name)
{
    const char *heard = NULL;
    assert_ok(yk_context_listen(the.context, hear, (void *)&heard));
    assert_ok(library_call(YK_OK));
    assert_null(heard);
    assert_refused(library_call(YK_ERROR_LIMIT), YK_ERROR_LIMIT, "library_call", "100% wrong");
    assert_ok(yk_context_unlisten(the.context, hear, (void *)&heard));
    assert_string_equal(heard, "library_call: 100% wrong");
}

TEST(a_context_keeps_a_program_under_its_key)
{
    const char *source = portable(SOURCE(KERNEL put(GLOBAL int *out) { *out = 7; }));
    const yk_program_options *options = YK_PROGRAM_OPTIONS(.language = the.language);
    yk_context *context = yk_context_create(NULL);
    assert_refused(yk_context_keep(context, "key", 3, "#error nonsense", options), YK_ERROR_BUILD,
                   "yk_program_create", "nonsense");
    assert_null(yk_context_kept(context, "key", 3, NULL));
    assert_ok(yk_context_keep(context, "key", 3, source, options));
    yk_kernel *kernel = yk_context_kept(context, "key", 3, "put");
    assert_ok(yk_context_keep(context, "key", 3, "not built", options));
    assert_ptr_equal(yk_context_kept(context, "key", 3, NULL), kernel);
    assert_null(yk_context_kept(context, "key", 2, "put"));
    assert_null(yk_context_kept(context, "key", 3, "get"));
    assert_null(yk_context_kept(the.context, "key", 3, "put"));

    yk_buffer *out = yk_buffer_create(context, YK_INT, 1);
    assert_ok(YK_LAUNCH(yk_context_queue(context), kernel, YK_RANGE(1), out));
    yk_release(context);
    assert_buffer(out, (int[]){7});
}

TEST(views_tell_how_they_overlap)
{
    yk_buffer *whole = yk_buffer_create(the.context, YK_INT, 8),
              *front = yk_buffer_view(whole, 0, 4);
    assert_int_equal(yk_buffer_overlap(whole, yk_buffer_cast(whole, YK_CHAR)), YK_OVERLAP_WHOLE);
    assert_int_equal(yk_buffer_overlap(whole, front), YK_OVERLAP_PART);
    assert_int_equal(yk_buffer_overlap(yk_buffer_view(whole, 3, 4), front), YK_OVERLAP_PART);
    assert_int_equal(yk_buffer_overlap(yk_buffer_view(whole, 4, 4), front), YK_OVERLAP_NONE);
    assert_int_equal(yk_buffer_overlap(yk_buffer_view(whole, 2, 0), front), YK_OVERLAP_NONE);
    assert_int_equal(yk_buffer_overlap(NULL, front), YK_OVERLAP_NONE);
}

TEST(options_of_an_earlier_version_get_defaults_for_the_rest)
{
    struct {
        size_t size, first;
    } early = {sizeof early, 7};
    struct {
        size_t size, first, second;
    } known = {0, 1, 2};
    assert_ok(yk_options_copy(the.context, &known, sizeof known, &early));
    assert_int_equal(known.first, 7);
    assert_int_equal(known.second, 0);
    assert_ok(yk_options_copy(the.context, &known, sizeof known, NULL));
    assert_int_equal(known.first, 0);
}

TEST(a_queue_tells_beforehand_whether_it_admits_a_command)
{
    yk_event *done = yk_event_create(the.context);
    assert_ok(yk_queue_admits(the.queue, &done));
    assert_null(done);
    yk_queue *recorder = yk_graph_queue(yk_graph_create(the.context));
    assert_ok(yk_queue_admits(recorder, NULL));
    assert_refused(yk_queue_admits(recorder, &done), YK_ERROR_STATE, "yk_queue_admits", "no event");
}

TEST(a_view_is_reached_at_its_own_elements)
{
    yk_buffer *whole = yk_buffer_from(the.context, YK_INT, 4, (int[]){10, 11, 12, 13});
    size_t offset;
    yk_buffer *reached = yk_buffer_reach(yk_buffer_view(whole, 1, 2), &offset);
    assert_buffer(yk_buffer_view(reached, offset / sizeof(int), 2), ((int[]){11, 12}));
}
