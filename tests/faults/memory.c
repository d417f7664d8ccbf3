/* Buffers, views, transfers, maps and copies between contexts. */
#include "faults.h"
#include "support/tensors.h"

static void say_farewell(void *data)
{
    (void)data;
    calls_owed--;
}

static yk_status buffers(void)
{
    static const unsigned three[3] = {1, 2, 3};
    static unsigned found[COUNT];
    yk_buffer *counts, *copy, *view, *triples;
    yk_queue *other;
    YK_TRY(count_up(&counts));
    STEP(copy = yk_buffer_create(the.context, YK_UINT, COUNT));
    STEP(yk_buffer_on_destroy(copy, say_farewell, NULL));
    calls_owed++;
    STEP(yk_buffer_zero(the.queue, copy, NULL));
    STEP(view = yk_buffer_view(copy, COUNT / 2, 6));
    STEP(triples = yk_buffer_cast(view, YK_CUDA_UINT3));
    STEP(yk_buffer_fill(the.queue, triples, three, sizeof three, NULL));
    STEP(yk_buffer_get(the.queue, copy, found, BYTES));
    for (unsigned i = 0; i < COUNT; i++)
        CHECK(found[i] == (i - COUNT / 2 < 6 ? three[(i - COUNT / 2) % 3] : 0));

    /* Another queue gets the block while the first still works on it. */
    STEP(yk_buffer_zero(the.queue, copy, NULL));
    yk_release(triples);
    yk_release(view);
    yk_release(copy);
    STEP(other = yk_queue_create(the.context, NULL));
    STEP(copy = yk_buffer_create(the.context, YK_UINT, COUNT));
    STEP(yk_buffer_copy(other, copy, counts, NULL));
    STEP(yk_finish(other));
    YK_TRY(check_counts(copy, 0));
    STEP(yk_context_trim(the.context));
    return YK_OK;
}

SWEEP_DEVICES(buffers, .allocates = true, .starts_threads = true)

/* Of elements: any driver starts a sub-buffer there. */
#define ALIGNED ((size_t)1024)

static yk_status add_through(yk_buffer *view, yk_buffer *counts)
{
    yk_buffer *start;
    STEP(start = yk_buffer_view(view, 0, COUNT));
    STEP(yk_buffer_copy(the.queue, start, counts, NULL));
    STEP(launch_add(the.queue, the.add, start, 1, NULL));
    YK_TRY(check_counts(start, 1));
    yk_release(start);
    return YK_OK;
}

/* On NVIDIA's OpenCL, no two sub-buffers may partly overlap. */
static yk_status overlapping_views(void)
{
    yk_buffer *counts, *whole, *first, *second;
    YK_TRY(count_up(&counts));
    STEP(whole = yk_buffer_create(the.context, YK_UINT, 4 * ALIGNED));
    STEP(first = yk_buffer_view(whole, ALIGNED, 2 * ALIGNED));
    YK_TRY(add_through(first, counts));
    STEP(second = yk_buffer_view(whole, 2 * ALIGNED, 2 * ALIGNED));
    YK_TRY(add_through(second, counts));
    STEP_TO(yk_buffer_native(second), YK_ERROR_UNSUPPORTED);
    yk_release(second);
    yk_release(first);
    STEP(second = yk_buffer_view(whole, 2 * ALIGNED, 2 * ALIGNED));
    STEP(yk_buffer_native(second));
    return add_through(second, counts);
}

SWEEP(OPENCL_GPU, overlapping_views, , .compiles = true, .allocates = true, .prepare = prepare_add)

TEST(sub_buffers_of_released_views_do_not_pile_up, .alone = true)
{
    const size_t views = 300;
    rig_choose(OPENCL_GPU);
    rig_start();
    watch_thread(true);
    yk_scope *scope = yk_scope_open();
    yk_context *context = yk_context_create(YK_CONTEXT_OPTIONS(.device = the.device));
    yk_buffer *whole = yk_buffer_create(context, YK_UINT, (views + 1) * ALIGNED);
    size_t before = opencl_count();
    for (size_t i = 1; i <= views; i++) {
        yk_buffer *view = yk_buffer_view(whole, i * ALIGNED, ALIGNED);
        assert_ok(yk_buffer_native(view));
        yk_release(view);
        assert_in_range(opencl_count() - before, 1, 70);
    }
    assert_ok(yk_scope_close(scope));
    watch_thread(false);
    assert_true(rig_is_clean());
}

static yk_status rectangles(void)
{
    static const unsigned corner[] = {0, 1, 8, 9};
    static unsigned found[4];
    const yk_pitch rows = {8 * sizeof(unsigned), 0};
    yk_buffer *buffer;
    YK_TRY(count_up(&buffer));
    STEP(yk_buffer_copy_rect(the.queue, buffer, &rows, &(yk_point){4, 4, 0}, buffer, &rows,
                             YK_REGION_3D(0, 0, 0, 2, 2, 1), NULL));
    STEP(yk_buffer_write_rect(the.queue, buffer, &rows, YK_REGION_3D(5, 5, 0, 1, 1, 1), &corner[1],
                              sizeof(unsigned), NULL, NULL));
    STEP(yk_buffer_read_rect(the.queue, buffer, &rows, YK_REGION_3D(4, 4, 0, 2, 2, 1), found,
                             sizeof found, NULL, NULL));
    STEP(yk_finish(the.queue));
    CHECK(found[0] == 0 && found[1] == 1 && found[2] == 8 && found[3] == 1);
    return YK_OK;
}

SWEEP_DEVICES(rectangles, .allocates = true)

/* Enough for two threads. */
#define STAGED_BYTES (4 * MIB)
static unsigned char *sent, *received;

static void make_noise(void)
{
    sent = noise(STAGED_BYTES + 1, 1);
    received = test_allocate(STAGED_BYTES);
}

static yk_status staged_transfers(void)
{
    static size_t shift;
    shift = !shift;
    yk_buffer *buffer;
    STEP(buffer = yk_buffer_create(the.context, YK_UCHAR, STAGED_BYTES));
    STEP(yk_buffer_write(the.queue, buffer, sent + shift, STAGED_BYTES, NULL));
    memset(received, 0, STAGED_BYTES);
    STEP(yk_buffer_get(the.queue, buffer, received, STAGED_BYTES));
    CHECK(memcmp(received, sent + shift, STAGED_BYTES) == 0);
    return YK_OK;
}

SWEEP(CUDA, staged_transfers, _on_cuda, .set_up = make_noise, .starts_threads = true,
      .slow_on = 1 << CUDA)
SWEEP(OPENCL_GPU, staged_transfers, _on_an_opencl_gpu, .slow_on = 1 << OPENCL_GPU,
      .set_up = make_noise, .starts_threads = true)

static yk_status use_shared_memory(const yk_pointer *counts)
{
    yk_pointer *shared = yk_pointer_create_shared(the.context, YK_UINT, COUNT, NULL);
    if (!shared && yk_last_error()->status == YK_ERROR_UNSUPPORTED && the.rig != CUDA)
        return YK_OK;
    if (!shared)
        return judge(TEST_CALL, yk_last_error()->status, YK_OK);
    yk_buffer *buffer;
    STEP(yk_pointer_copy(shared, counts));
    STEP(buffer = yk_buffer_share(shared));
    return check_counts(buffer, 0);
}

static yk_status driver_pointers(void)
{
    yk_pointer *pinned;
    yk_buffer *counts, *copy;
    YK_TRY(count_up(&counts));
    STEP(pinned = yk_pointer_create_pinned(the.context, YK_UINT, COUNT, NULL));
    STEP(yk_buffer_read_pointer(the.queue, counts, pinned, NULL));
    STEP(yk_finish(the.queue));
    STEP(yk_pointer_resize(pinned, 2 * COUNT));
    STEP(yk_pointer_set_limit(pinned, COUNT));
    STEP(copy = yk_buffer_from_pointer(the.context, pinned));
    YK_TRY(check_counts(copy, 0));
    return use_shared_memory(pinned);
}

SWEEP_DEVICES(driver_pointers, .allocates = true, .starts_threads = true,
              .slow_on = 1 << OPENCL_GPU)

static yk_status maps(void)
{
    yk_buffer *buffer;
    yk_mapping *mapping;
    yk_event *mapped;
    YK_TRY(count_up(&buffer));
    STEP(yk_buffer_map(the.queue, buffer, YK_READ_WRITE, &mapping, &mapped));
    STEP(yk_event_wait(mapped));
    unsigned *data = yk_mapping_data(mapping);
    for (unsigned i = 0; i < COUNT; i++)
        data[i] += 3;
    STEP(yk_unmap(the.queue, mapping, NULL));
    YK_TRY(check_counts(buffer, 3));
    /* Its release unmaps this one. */
    STEP(yk_buffer_map(the.queue, buffer, YK_READ_WRITE, &mapping, NULL));
    return YK_OK;
}

SWEEP_DEVICES(maps, .starts_threads = true)

static yk_status native_handles(void)
{
    yk_buffer *counts, *buffer;
    yk_queue *queue;
    yk_event *done, *event;
    yk_program *program;
    void *native;
    YK_TRY(count_up(&counts));
    STEP(native = yk_buffer_native(counts));
    STEP(buffer = yk_buffer_wrap(the.context, native, YK_UINT, COUNT));
    STEP(native = yk_queue_native(the.queue));
    STEP(queue = yk_queue_wrap(the.context, native));
    STEP(launch_add(queue, the.add, buffer, 2, &done));
    STEP(native = yk_event_native(done));
    STEP(event = yk_event_wrap(the.context, native));
    STEP(yk_event_wait(event));
    YK_TRY(check_counts(counts, 2));
    STEP(program = yk_program_wrap(the.context, yk_program_native(the.program),
                                   yk_kernel_signature(the.add), 1));
    return check_program(program);
}

SWEEP_BACK_ENDS(native_handles, .compiles = true, .prepare = prepare_add)

/* The tensor is the library's own, so its deleter gives back what the export took. */
static yk_status tensors(void)
{
    yk_buffer *counts, *imported;
    DLManagedTensorVersioned *tensor;
    YK_TRY(count_up(&counts));
    void *stream = yk_queue_native(the.queue);
    STEP(tensor = yk_dlpack_export(the.queue, counts, YK_DLPACK_OPTIONS(.stream = stream)));
    imported = yk_dlpack_import(the.context, tensor);
    if (!imported) {
        tensor->deleter(tensor);
        return judge(TEST_CALL, yk_last_error()->status, YK_OK);
    }
    STEP(yk_dlpack_acquire(the.queue, stream, NULL));
    STEP(yk_dlpack_release(the.queue, stream));
    return check_counts(imported, 0);
}

SWEEP_BACK_ENDS(tensors, .starts_threads = true)

static yk_context *far_context;

static void prepare_far_context(void)
{
    yk_device *device = the.rig == CUDA ? yk_device_find("cuda:1", NULL) : the.device;
    assert_ok(far_context = yk_context_create(YK_CONTEXT_OPTIONS(.device = device)));
}

static yk_status copies_between_contexts(void)
{
    yk_queue *far_queue;
    yk_buffer *counts, *far, *back;
    YK_TRY(count_up(&counts));
    STEP(far_queue = yk_queue_create(far_context, NULL));
    STEP(far = yk_buffer_create(far_context, YK_UINT, COUNT));
    STEP(back = yk_buffer_create(the.context, YK_UINT, COUNT));
    STEP(yk_buffer_copy_across(far_queue, far, the.queue, counts, NULL));
    STEP(yk_buffer_copy_across(the.queue, back, far_queue, far, NULL));
    return check_counts(back, 0);
}

SWEEP_DEVICES(copies_between_contexts, .prepare = prepare_far_context, .starts_threads = true,
              .slow_on = 1 << OPENCL_GPU)
