/* What every suite uses. A suite is a folder whose CMakeLists.txt says yoke_add_suite(NAME). Each C
 * file in it is a group of tests, and none needs a main function:
 *
 *     #include "support/test.h"
 *
 *     TEST(a_count_is_no_type)
 *     {
 *         assert_refused(yk_type_describe(4), YK_ERROR_TYPE, "yk_type_describe", "type");
 *     }
 *
 * Run it as: test-NAME [--jobs N] [--timeout SECONDS] [--verbose] [--list] [PATTERN...]
 *
 * A test has a process and a time limit, so a crash or deadlock is one named failure. It starts in
 * an empty working folder, with an empty $YOKE_CACHE_DIR elsewhere; both are removed afterwards.
 * What it prints is shown if it fails. cmocka's assertions and those below end the process, so they
 * work on any thread and in child processes. */
#ifndef YOKE_TESTS_SUPPORT_TEST_H
#define YOKE_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <yoke/yoke.h>

#include <cmocka.h>

#define TEST_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct test_case {
    const char *file, *name;
    int line;
    void (*run)(void);
    int (*child_main)(char **arguments);
    unsigned seconds; /* the time limit; default 60 */
    bool alone;       /* a fresh process, also in a suite whose groups share one */
} test_case;

void test_register(const test_case *test);

/* TEST(name) or TEST(name, .seconds = 120, .alone = true), then the body. */
#define TEST(...) TEST_WITH(__VA_ARGS__, )
#define TEST_WITH(id, ...)                           \
    static void test_##id(void);                     \
    TEST_REGISTER(id, .run = test_##id, __VA_ARGS__) \
    static void test_##id(void)

/* The main function of a process that test_start_child starts. `arguments` ends in NULL. */
#define TEST_CHILD(id)                          \
    static int child_##id(char **arguments);    \
    TEST_REGISTER(id, .child_main = child_##id) \
    static int child_##id(__attribute__((unused)) char **arguments)

#define TEST_REGISTER(id, ...)                                                                 \
    __attribute__((constructor)) static void register_##id(void)                               \
    {                                                                                          \
        test_register(                                                                         \
            &(const test_case){.file = __FILE__, .name = #id, .line = __LINE__, __VA_ARGS__}); \
    }

/* Ends the test, from its own thread, as skipped for this reason. */
_Noreturn void test_skip(const char *format, ...) TEST_PRINTF(1);

/* Skips the test unless yoke-translate is built and has clang's headers. */
void test_need_translator(void);

#define test_fail(...) test_fail_at(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...) TEST_PRINTF(3);

/* Assertions. A `result` is a yk_status, or what a constructor returned. Each of the `words` must
 * be in the message or text; "" asks for none. */

/* Prints the thread's last error if the result is a failure. */
#define assert_ok(result) test_check_ok(TEST_CALL, TEST_STATUS_OF(result))

/* assert_refused(result, status, "failing call", words...). Clears the last error before. */
#define assert_refused(result, status, call, ...) \
    (yk_clear_error(),                            \
     test_check_refused(TEST_CALL, TEST_STATUS_OF(result), status, call, YK_LIST(__VA_ARGS__)))

/* assert_error(error, status, "failing call" or NULL for any, words...) */
#define assert_error(error, status, call, ...) \
    test_check_error(TEST_HERE(error), error, status, call, YK_LIST(__VA_ARGS__))

/* assert_contains(text, words...) */
#define assert_contains(text, ...) test_check_contains(TEST_HERE(text), text, YK_LIST(__VA_ARGS__))

/* Waits up to 20 seconds for what another thread does. */
#define assert_soon(condition)                          \
    for (double soon_start = test_now(); !(condition);) \
    test_keep_waiting(TEST_HERE(condition), soon_start)

/* Memory and text from the calls below last until the test ends. These calls fail the test rather
 * than return an error. */

void *test_allocate(size_t bytes); /* zeroed */
char *test_format(const char *format, ...) TEST_PRINTF(1);

/* Calls the function when the test ends, newest first. */
void test_defer(void (*function)(void *data), void *data);

/* Sets a variable, or unsets it for NULL, until the test ends. Children inherit it. */
void test_setenv(const char *name, const char *value);

double test_now(void); /* monotonic seconds */
void test_sleep(double seconds);

/* The absolute path of a name in the working folder, and of one relative to the test program:
 * test_built_path("yoke"), test_built_path("../lib"). */
char *test_path(const char *name);
char *test_built_path(const char *name);

/* These create missing parent folders, and return `path`. */
const char *test_make_folder(const char *path);
const char *test_write(const char *path, const char *text);
const char *test_write_bytes(const char *path, const void *data, size_t bytes);

/* The contents, followed by a NUL. `bytes` may be NULL. */
char *test_read(const char *path, size_t *bytes);

/* Removes a file, or a folder with all in it. */
void test_remove(const char *path);

typedef struct test_process {
    pid_t pid;
    int out_file, err_file;
    /* Set by test_wait: */
    int status; /* the exit status, or 128 plus the signal that ended it */
    char *out, *err;
} test_process;

/* Starts a program, looked up in $PATH: test_start(YK_LIST("cc", "--version")). */
test_process *test_start(const char *const *command);

/* Starts this program afresh at TEST_CHILD(name). `arguments` is a YK_LIST or NULL. */
test_process *test_start_child(const char *name, const char *const *arguments);

/* Waits for the process to end, copies its output to the test's, and returns it. */
test_process *test_wait(test_process *process);

/* Waits, and requires this status. */
#define assert_exits(process, expected) assert_int_equal(test_wait(process)->status, expected)

/* The rest serves the macros above. */
typedef struct test_place {
    const char *file;
    int line;
    const char *expression;
} test_place;

#define TEST_HERE(expression) ((test_place){__FILE__, __LINE__, #expression})

/* Stands for a call's text, since a launch expands to more than a string may hold. */
#define TEST_CALL TEST_HERE(the call)

/* clang-format off */
#define TEST_STATUS_OF(result) \
    _Generic((result), yk_status: test_same_status, int: test_same_status, \
             default: test_pointer_status)(result)
/* clang-format on */

yk_status test_same_status(yk_status status);
yk_status test_pointer_status(const void *made);
void test_check_ok(test_place place, yk_status status);
void test_check_refused(test_place place, yk_status returned, yk_status status, const char *call,
                        const char *const *words);
void test_check_error(test_place place, const yk_error *error, yk_status status, const char *call,
                      const char *const *words);
void test_check_contains(test_place place, const char *text, const char *const *words);
void test_keep_waiting(test_place place, double start);

/* cmocka does not tell the analyser that a failed assertion never returns. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true(pointer)
#endif

#endif
