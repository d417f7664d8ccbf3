/* Processes share PoCL's cache, and before PoCL 6 one that writes a file there removes it first. */
#include "layer.h"

#include <fcntl.h>
#include <unistd.h>

static int looks_until_removal;

/* The other process strikes just after PoCL has seen the file. */
int access(const char *name, int type)
{
    int result = faccessat(AT_FDCWD, name, type, 0);
    if (result == 0 && strstr(name, "/program.bc") && --looks_until_removal == 0)
        assert_int_equal(unlink(name), 0);
    return result;
}

static yk_context *start_pocl(void)
{
    test_setenv("POCL_CACHE_DIR", test_path("pocl"));
    test_setenv("YOKE_CACHE_SIZE", "0");
    yk_context *context = layer_start((layer_state){0});
    if (!strstr(yk_device_describe(yk_context_device(context))->platform, "Portable Computing"))
        test_skip("the driver is not PoCL");
    return context;
}

static void build_through_each_removal(const char *source)
{
    yk_context *context = start_pocl();
    const char *path = test_write("k.cl", source);
    assert_ok(yk_program_load(context, path, NULL));
    int look = 0;
    do {
        looks_until_removal = ++look;
        assert_ok(yk_kernel_create(yk_program_load(context, path, NULL), "k"));
    } while (looks_until_removal <= 0);
    assert_true(look > 1);
}

TEST(a_build_outlasts_another_process_that_replaces_its_file)
{
    build_through_each_removal("kernel void k(global int *x) { *x = 7; }");
}

TEST(so_does_a_build_with_a_header_which_is_linked)
{
    test_write("seven.h", "#define SEVEN 7");
    build_through_each_removal(
        "#include \"seven.h\"\nkernel void k(global int *x) { *x = SEVEN; }");
}

TEST(a_failure_that_stays_is_reported_once)
{
    yk_context *context = start_pocl();
    test_write("absent.h", "int absent(void);");
    test_write("k.cl", "#include \"absent.h\"\nkernel void k(global int *x) { *x = absent(); }");
    assert_refused(yk_program_load(context, "k.cl", NULL), YK_ERROR_BUILD, "yk_program_load", "");
    const char *first = strstr(yk_last_error()->log, "linking failed");
    assert_non_null(first);
    assert_null(strstr(first + 1, "linking failed"));
}
