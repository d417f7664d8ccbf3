/* The devices that the suite runs on, and what surrounds each test. */
#include "conformance.h"

#include "support/suite.h"

test_fixture the;
static yk_scope *test_scope;

static void add_device(const yk_device *device)
{
    const yk_device_info *info = yk_device_describe(device);
    test_add_device(info->selector, test_format("%s, %s", info->name, info->platform));
}

static void add_backend(yk_backend backend)
{
    yk_device *devices[15];
    size_t count;
    assert_ok(
        yk_device_list(YK_DEVICE_FILTER(.backend = backend), devices, COUNT_OF(devices), &count));
    for (size_t i = 0; i < count && i < COUNT_OF(devices); i++)
        add_device(devices[i]);
    if (count == 0)
        test_add_missing_device(yk_backend_name(backend), yk_backend_report(backend));
}

static void find_devices(const char *selector)
{
    if (!selector)
        selector = getenv("YOKE_DEVICE");
    if (!selector || !*selector) {
        add_backend(YK_BACKEND_CUDA);
        add_backend(YK_BACKEND_OPENCL);
        return;
    }
    yk_device *device = yk_device_find(selector, NULL);
    if (!device)
        yk_exit_on_error(yk_last_error(), NULL);
    add_device(device);
}

void use_language(yk_language language)
{
    if (!yk_device_runs(the.device, language))
        test_need_translator();
    the.language = language;
}

void use_translated_opencl_c(void)
{
    test_need_translator();
    test_setenv("YOKE_ROUND_TRIP", "1");
    the.language = YK_LANGUAGE_OPENCL_C;
}

void use_no_round_trip(void)
{
    test_setenv("YOKE_ROUND_TRIP", NULL);
}

static void choose_language(const char *name)
{
    the.language = the.is_cuda ? YK_LANGUAGE_CUDA : YK_LANGUAGE_OPENCL_C;
    if (!name || !*name)
        return;
    if (strcmp(name, "cuda") == 0)
        use_language(YK_LANGUAGE_CUDA);
    else if (strcmp(name, "opencl") == 0)
        use_translated_opencl_c();
    else
        test_fail("YOKE_TEST_LANGUAGE is \"%s\", not cuda or opencl", name);
}

void set_up(void)
{
    if (!the.context) {
        size_t pool_bytes = getenv("YOKE_TEST_NO_POOL") ? YK_NO_POOL : 0;
        assert_ok(the.context = yk_context_create(YK_CONTEXT_OPTIONS(.pool_bytes = pool_bytes)));
        the.device = yk_context_device(the.context);
        the.info = yk_device_describe(the.device);
        the.queue = yk_context_queue(the.context);
        the.is_cuda = the.info->backend == YK_BACKEND_CUDA;
    }
    yk_clear_error();
    assert_ok(test_scope = yk_scope_open());
    choose_language(getenv("YOKE_TEST_LANGUAGE"));
}

static void tear_down(void)
{
    assert_ok(yk_finish(the.queue));
    assert_ok(yk_scope_close(test_scope));
    /* A callback, or work on another queue, may hold a buffer a little longer. */
    assert_soon(yk_context_bytes(the.context, YK_MEMORY_IN_USE) == 0);
    assert_ok(yk_context_trim(the.context));
}

void require_cuda(const char *reason)
{
    if (!the.is_cuda)
        test_skip("CUDA only: %s", reason);
}

void require_opencl(const char *reason)
{
    if (the.is_cuda)
        test_skip("OpenCL only: %s", reason);
}

void require_speed(void)
{
    if (strstr(the.info->platform, "Oclgrind"))
        test_skip("too much work for a simulator");
}

int main(int argc, char **argv)
{
    return test_main(argc, argv, &(test_suite){find_devices, set_up, tear_down});
}
