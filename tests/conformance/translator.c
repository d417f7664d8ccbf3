/* How the library runs the translator. Shell scripts stand in for it, to fail in every way. */
#include "translated.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* The script runs in the test's folder. Its last argument, the source, is in $source. */
static void stand_in(const char *script)
{
    require_opencl("CUDA needs no translator");
    test_write("answer", translated_file);
    test_write("bin/translate",
               test_format("#!/bin/sh\necho >>runs\nfor source; do :; done\n%s\n", script));
    assert_int_equal(chmod("bin/translate", 0700), 0);
    test_setenv("YOKE_TRANSLATOR", "bin/translate");
    test_setenv("TMPDIR", test_make_folder(test_path("temporary files")));
    test_write("k.cu", "source");
}

static size_t runs(void)
{
    return strlen(test_read("runs", NULL));
}

static void assert_nothing_left(void)
{
    assert_int_equal(rmdir("temporary files"), 0);
    test_make_folder("temporary files");
}

TEST(it_gets_the_source_the_headers_and_the_options_as_they_are)
{
    stand_in(
        "printf '[%s]' \"$@\" >arguments; cp -Rp \"${source%/*}/.\" copy; cp \"$source\" seen\n"
        "echo 'k.cu:1:1: warning: odd' >&2; cat answer");
    test_write("k.cu", "#include \"my header.h\"\nbody");
    test_write("my header.h", "inside");
    yk_binary *binary = yk_binary_translate(
        "k.cu", YK_BACKEND_OPENCL,
        YK_PROGRAM_OPTIONS(.defines = YK_LIST("TEXT=\"a b\""), .math = YK_MATH_FAST,
                           .instances = YK_LIST("f<int, 2>", "g<'$'>"),
                           .compiler_options = YK_LIST("-DA=$HOME; *")));
    assert_ok(binary);
    assert_string_equal(yk_binary_data(binary, NULL), translated_file);
    assert_contains(yk_binary_describe(binary)->log, "warning: odd");
    assert_contains(test_read("arguments", NULL),
                    "[--to][opencl][--fast-math][--instance][f<int, 2>][--instance][g<'$'>]"
                    "[--option][-DA=$HOME; *][");
    assert_contains(test_read("seen", NULL), "#define TEXT \"a b\"\n", "#line 1 \"k.cu\"", "body");
    assert_contains(test_read("copy/yoke_header_0.h", NULL), "\"my header.h\"\ninside");
    struct stat folder;
    assert_int_equal(stat("copy", &folder), 0);
    assert_int_equal(folder.st_mode & 0777, 0700);
    assert_nothing_left();

    assert_refused(yk_binary_translate("k.cu", YK_BACKEND_CUDA, NULL), YK_ERROR_UNSUPPORTED,
                   "yk_binary_translate", "no translation for cuda");
    assert_refused(yk_binary_translate(test_write("k.cl", ""), YK_BACKEND_OPENCL, NULL),
                   YK_ERROR_UNSUPPORTED, "yk_binary_translate", "OpenCL C");
    assert_refused(yk_binary_translate(NULL, YK_BACKEND_OPENCL, NULL), YK_ERROR_INVALID,
                   "yk_binary_translate", "NULL");
}

TEST(opencl_c_has_its_options_split_as_drivers_split_them)
{
    stand_in("printf '[%s]' \"$@\" >arguments; exit 3");
    assert_refused(yk_binary_translate(test_write("k.cl", ""), YK_BACKEND_CUDA,
                                       YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST(
                                                              " -cl-mad-enable  -D A", "-w"))),
                   YK_ERROR_UNSUPPORTED, "yk_binary_translate", "k.cl is OpenCL C", "--for cuda");
    assert_contains(test_read("arguments", NULL),
                    "[--to][cuda][--option][-cl-mad-enable][--option][-D][--option][A]"
                    "[--option][-w][",
                    "/yoke_source.cl]");
}

static void assert_runs_once(void)
{
    test_write("runs", "");
    for (int round = 0; round < 2; round++) {
        yk_program *program = from_file("k.cu", NULL);
        assert_ok(program);
        assert_int_equal(yk_program_was_cached(program), round);
        assert_int_equal(runs(), 1);
    }
}

TEST(a_warm_load_starts_no_process_until_the_translator_or_its_data_changes)
{
    stand_in("cat answer");
    test_write("share/yoke/translate/cuda/a.h", "old");
    assert_runs_once();
    test_write("share/yoke/translate/cuda/a.h", "newer");
    assert_runs_once();
    stand_in("cat ./answer");
    assert_runs_once();
    assert_int_equal(answer_of(from_file("k.cu", NULL)), 7);
}

TEST(each_failure_names_its_cause)
{
    static const struct {
        const char *script;
        yk_status status;
        const char *words;
    } cases[] = {
        {"printf 'k.cu:1:2: warning: a\\nk.cu:3:4: error: b\\n' >&2; exit 1", YK_ERROR_BUILD,
         "does not compile: k.cu:3:4: error: b"},
        {"echo 'no such option' >&2; exit 2", YK_ERROR_BUILD, "status 2: no such option"},
        {"exit 3", YK_ERROR_UNSUPPORTED, "install libclang-common-19-dev"},
        {"cat answer; kill -SEGV $$", YK_ERROR_BUILD, "crashed"},
        {"echo nonsense", YK_ERROR_FORMAT, "yoke-translated"},
        {"", YK_ERROR_FORMAT, "yoke-translated"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stand_in(cases[i].script);
        assert_refused(from_file("k.cu", NULL), cases[i].status, "yk_program_load", "k.cu",
                       cases[i].words);
        assert_nothing_left();
    }
    test_write("bin/translate", "#!/no/such/interpreter\n");
    assert_refused(from_file("k.cu", NULL), YK_ERROR_FILE, "yk_program_load", "cannot start");
    test_setenv("TMPDIR", "missing");
    assert_refused(from_file("k.cu", NULL), YK_ERROR_FILE, "yk_program_load", "folder in missing");
}

TEST(native_kernels_need_no_translator)
{
    use_no_round_trip();
    require_opencl("CUDA needs no translator");
    test_setenv("YOKE_TRANSLATOR", "missing");
    assert_refused(from_file(test_write("k.cu", ""), NULL), YK_ERROR_UNSUPPORTED, "yk_program_load",
                   "k.cu is CUDA C++", "YOKE_TRANSLATOR names missing");
    assert_int_equal(answer_of(from_string(answering("", "3"), NULL)), 3);
}

/* A process that nobody has collected yet has no command line. */
static bool is_running(const char *id)
{
    FILE *file = fopen(test_format("/proc/%ld/cmdline", strtol(id, NULL, 10)), "r");
    bool has_command = file && fgetc(file) != EOF;
    if (file)
        fclose(file);
    return has_command;
}

TEST(the_time_limit_ends_what_it_started_too)
{
    stand_in("sleep 50 & echo $! >child; wait");
    test_setenv("YOKE_TRANSLATOR_SECONDS", "1");
    assert_refused(from_file("k.cu", NULL), YK_ERROR_LIMIT, "yk_program_load", "k.cu", "1 s");
    assert_soon(!is_running(test_read("child", NULL)));
    assert_nothing_left();
    test_setenv("YOKE_TRANSLATOR_SECONDS", "soon");
    assert_refused(from_file("k.cu", NULL), YK_ERROR_INVALID, "yk_program_load", "\"soon\"");
}

TEST(the_memory_limit_reaches_what_it_starts)
{
#ifdef __SANITIZE_ADDRESS__
    test_skip("a sanitized translator can have no such limit");
#endif
    stand_in("sh -c 'ulimit -d' >limit; echo 'LLVM ERROR: out of memory' >&2; exit 1");
    assert_refused(from_file("k.cu", NULL), YK_ERROR_LIMIT, "yk_program_load", "k.cu", "4 GiB");
    assert_string_equal(test_read("limit", NULL), "4194304\n");
}

TEST(the_program_may_ignore_its_children_and_close_its_streams, .alone = true)
{
    stand_in("cat answer");
    signal(SIGCHLD, SIG_IGN);
    close(STDIN_FILENO);
    assert_ok(yk_binary_translate("k.cu", YK_BACKEND_OPENCL, NULL));
    stand_in("echo 'k.cu:1:1: error: bad' >&2; exit 1");
    assert_refused(yk_binary_translate("k.cu", YK_BACKEND_OPENCL, NULL), YK_ERROR_BUILD,
                   "yk_binary_translate", "k.cu:1:1: error: bad");
}

TEST(the_real_one_reports_the_users_own_files_and_lines)
{
    require_opencl("CUDA needs no translator");
    test_need_translator();
    test_write("my parts/part.h", "\n\n__device__ int part() { return unheard_of; }");
    test_write("k.cu", "#include \"my parts/part.h\"\n");
    assert_refused(from_file("k.cu", NULL), YK_ERROR_BUILD, "yk_program_load",
                   "my parts/part.h:3:", "unheard_of");

    test_write("my parts/part.h", "__device__ int missing();\n\n"
                                  "__global__ void bad(int *out) { *out = missing(); }");
    test_write("k.cu", "#include HEADER\n__global__ void k(int *out) { *out = N; }");
    yk_program *program = from_file(
        "k.cu", YK_PROGRAM_OPTIONS(.defines = YK_LIST("N=5", "HEADER=\"my parts/part.h\"")));
    assert_int_equal(answer_of(program), 5);
    assert_refused(yk_kernel_create(program, "bad"), YK_ERROR_UNSUPPORTED, "yk_kernel_create",
                   "part.h:3", "missing");
}
