/* Precompiled headers only save time. A copy of the translator, with new times on all its files, is
 * like an installed one, and a script in front of clang notes each start. */
#include "fixture.h"

#include <sys/stat.h>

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
    test_make_folder("moved here/lib");
    assert_exits(test_start(YK_LIST("cp", "-R", test_built_path("../lib/yoke"), "moved here/lib")),
                 0);
    test_setenv("YOKE_TRANSLATOR", "moved here/bin/yoke-translate");
    test_write("spy/clang-19",
               "#!/bin/sh\necho \"$*\" >>starts\nPATH=${PATH#*:} exec clang-19 \"$@\"\n");
    assert_int_equal(chmod("spy/clang-19", 0700), 0);
    test_setenv("PATH", test_format("%s:%s", test_path("spy"), getenv("PATH")));
}

static yk_binary *translate(const char *source, const yk_program_options *options)
{
    test_write("starts", "");
    yk_binary *binary = yk_binary_translate(test_write("k.cu", source), YK_BACKEND_OPENCL, options);
    assert_ok(binary);
    return binary;
}

static const char *code_of(const char *source)
{
    return yk_binary_data(translate(source, NULL), NULL);
}

static void assert_one_start_with(const char *precompiled)
{
    const char *starts = test_read("starts", NULL);
    assert_contains(starts, precompiled);
    assert_string_equal(strchr(starts, '\n'), "\n");
}

TEST(they_serve_a_moved_translator)
{
    move_translator();
    yk_binary *binary = translate("#include <cooperative_groups/scan.h>\n"
                                  "#include <cuComplex.h>\n"
                                  "#include <curand_kernel.h>\n"
                                  "#include <mma.h>\n"
                                  "__global__ void k(float *out) { *out = j0f(*out); }\n",
                                  NULL);
    assert_one_start_with("basic.pch");
    assert_contains(yk_binary_describe(binary)->log, "k.cu:5: calling");

    test_write("log.h", "#include <iostream>\n");
    assert_contains(code_of("#include \"log.h\"\n"
                            "__global__ void k(int *out) { *out = 54321; }\n"
                            "int main() { std::cout << 1; }\n"),
                    "54321");
    assert_one_start_with("streams.pch");
}

TEST(a_translator_without_its_plugin_names_the_file)
{
    move_translator();
    assert_int_equal(remove("moved here/lib/yoke/translate.so"), 0);
    assert_refused(
        yk_binary_translate(test_write("k.cu", "__global__ void k() {}"), YK_BACKEND_OPENCL, NULL),
        YK_ERROR_UNSUPPORTED, "yk_binary_translate", "install it", "lib/yoke/translate.so");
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
    assert_contains(code_of(source), "17000");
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
