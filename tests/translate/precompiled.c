/* Precompiled headers only save time. A copy of the translator, with new times on all its files, is
 * like an installed one. Each run of clang opens its file twice, and one that is refused takes a
 * second run. */
#include "fixture.h"

#include <sys/inotify.h>
#include <unistd.h>

#define DATA "moved here/share/yoke/translate/"

static void move_translator(void)
{
    test_need_translator();
    test_make_folder("moved here/bin");
    test_make_folder("moved here/share/yoke");
    assert_exits(test_start(YK_LIST("cp", test_built_path("yoke-translate"), "moved here/bin")), 0);
    assert_exits(test_start(YK_LIST("cp", "-R", test_built_path("../share/yoke/translate"),
                                    "moved here/share/yoke")),
                 0);
    test_setenv("YOKE_TRANSLATOR", "moved here/bin/yoke-translate");
}

static yk_binary *translate(const char *source, const yk_program_options *options)
{
    yk_binary *binary = yk_binary_translate(test_write("k.cu", source), YK_BACKEND_OPENCL, options);
    assert_ok(binary);
    return binary;
}

static const char *code_of(const char *source)
{
    return yk_binary_data(translate(source, NULL), NULL);
}

static int watch_precompiled(void)
{
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    /* Without the closings, equal events in a row would be merged. */
    assert_true(inotify_add_watch(watch, DATA "precompiled", IN_OPEN | IN_CLOSE) >= 0);
    return watch;
}

static const char *opened_since(int watch)
{
    _Alignas(struct inotify_event) char events[4096];
    ssize_t bytes = read(watch, events, sizeof events);
    close(watch);
    const char *opened = "";
    for (ssize_t at = 0; at < bytes;) {
        const struct inotify_event *event = (const void *)(events + at);
        if (event->mask == IN_OPEN)
            opened = test_format("%s%s ", opened, event->name);
        at += (ssize_t)(sizeof *event + event->len);
    }
    return opened;
}

TEST(they_serve_a_moved_translator)
{
    move_translator();
    int watch = watch_precompiled();
    yk_binary *binary = translate("#include <cooperative_groups/scan.h>\n"
                                  "#include <cuComplex.h>\n"
                                  "#include <curand_kernel.h>\n"
                                  "#include <mma.h>\n"
                                  "__global__ void k(float *out) { *out = j0f(*out); }\n",
                                  NULL);
    assert_string_equal(opened_since(watch), "basic.pch basic.pch ");
    assert_contains(yk_binary_describe(binary)->log, "k.cu:5: calling");

    watch = watch_precompiled();
    test_write("log.h", "#include <iostream>\n");
    assert_contains(code_of("#include \"log.h\"\n"
                            "__global__ void k(int *out) { *out = 54321; }\n"
                            "int main() { std::cout << 1; }\n"),
                    "54321");
    assert_string_equal(opened_since(watch), "streams.pch streams.pch ");
}

TEST(stale_or_damaged_ones_are_not_used)
{
    static const char source[] =
        "__global__ void k(int *out) { *out = 1000 * __CUDACC_VER_MAJOR__; }";
    move_translator();
    const char *path = DATA "cuda/yoke_device/qualifiers.h";
    char *header = test_read(path, NULL);
    strstr(header, "MAJOR__ 12")[9] = '7';
    test_write(path, header);
    assert_exits(test_start(YK_LIST("touch", "-t", "200001010000", path)), 0);
    int watch = watch_precompiled();
    assert_contains(code_of(source), "17000");
    assert_contains(opened_since(watch), "basic.pch basic.pch basic.pch ");
    test_write(DATA "precompiled/basic.pch", "CPCH and no more");
    assert_contains(code_of(source), "17000");
}

TEST(the_streams_change_no_meaning)
{
    test_need_translator();
    assert_contains(code_of("#if 0\n#include <iostream>\n#endif\n"
                            "#ifndef EOF\n#define EOF 54321\n#endif\n"
                            "__global__ void k(int *out) { *out = EOF; }\n"),
                    "54321");
    assert_contains(code_of("#include <iostream>\n"
                            "using namespace std;\n"
                            "__device__ int clamp(long, long, long) { return 54321; }\n"
                            "__global__ void k(int *out) { *out = clamp(1, 2, 3); }\n"),
                    "54321");
    assert_contains(code_of("#include <iostream>\n"
                            "using namespace std;\n"
                            "enum { vector = 54321 };\n"
                            "__global__ void k(int *out) { *out = vector; }\n"),
                    "54321");
}

TEST(a_compiler_option_reaches_the_headers)
{
    test_need_translator();
    assert_ok(translate("__global__ void k() { assert(undeclared); }",
                        YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST("-DNDEBUG"))));
}
