/* What the clang command does around its front end, and the translator must do for itself. */
#include "fixture.h"

#include <sys/resource.h>

TEST(an_option_that_asks_clang_for_other_work_is_refused)
{
    test_need_translator();
    test_write("k.cl", "kernel void k(global int *out) { *out = 1; }");
    test_write("k.cu", "__global__ void k(int *out) { *out = 1; }");
    static const char *const cases[][2] = {{"-E", "makes no code"},
                                           {"-S", "makes no code"},
                                           {"-fsyntax-only", "makes no code"},
                                           {"--version", "makes no code"},
                                           {"--no-such-option", "'--no-such-option'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const yk_program_options *options =
            YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST(cases[i][0]));
        assert_refused(yk_binary_translate("k.cl", YK_BACKEND_CUDA, options), YK_ERROR_BUILD,
                       "yk_binary_translate", cases[i][1]);
        assert_refused(yk_binary_translate("k.cu", YK_BACKEND_OPENCL, options), YK_ERROR_BUILD,
                       "yk_binary_translate", cases[i][1]);
    }
}

TEST(an_unknown_warning_is_named_once)
{
    test_need_translator();
    yk_binary *binary =
        yk_binary_translate(test_write("k.cl", "kernel void k() {}"), YK_BACKEND_CUDA,
                            YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST("-Wunheard-of")));
    assert_ok(binary);
    const char *first = strstr(yk_binary_describe(binary)->log, "'-Wunheard-of'");
    assert_true(first && !strstr(first + 1, "'-Wunheard-of'"));
}

TEST(a_low_limit_on_the_stack_changes_nothing, .alone = true)
{
    test_need_translator();
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_STACK, &limit), 0);
    limit.rlim_cur = 512 << 10;
    assert_int_equal(setrlimit(RLIMIT_STACK, &limit), 0);
    char signs[1001] = "";
    memset(signs, '~', sizeof signs - 1);
    test_write("k.cl", test_format("kernel void k(global int *x) { *x = %s*x; }", signs));
    assert_ok(yk_binary_translate("k.cl", YK_BACKEND_CUDA, NULL));
}
