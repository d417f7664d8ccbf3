/* The sizes of sources, binaries, lists and logs. */
#include "input.h"

#include "runtime/manifest.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRANSLATED                                                                              \
    "/* yoke-translated 1 {\"from\": \"cuda\", \"to\": \"opencl\", \"fast_math\": false, "      \
    "\"variable_bytes\": 0, \"kernels\": [], \"refused\": [], \"variables\": [], \"initial\": " \
    "[]} */"

TEST(a_huge_file_is_refused_unread)
{
    test_cap(16);
    write_sparse("huge.cu", "", 64 * MIB + 1);
    assert_refused(yk_binary_translate("huge.cu", YK_BACKEND_OPENCL, NULL), YK_ERROR_LIMIT,
                   "yk_binary_translate", "huge.cu", "64 MiB");
    assert_refused(scan(test_write("k.cu", "#include \"huge.cu\""), NULL, NULL), YK_ERROR_LIMIT,
                   "scan", "huge.cu", "64 MiB");
    assert_refused(yk_binary_load(write_sparse("huge.cl", TRANSLATED, 64 * MIB + 1)),
                   YK_ERROR_LIMIT, "yk_binary_load", "huge.cl", "64 MiB");
    assert_refused(yk_binary_load(write_sparse("huge.ykb", "YOKEBIN", 512 * MIB + 1)),
                   YK_ERROR_LIMIT, "yk_binary_load", "huge.ykb", "512 MiB");
}

TEST(a_program_has_the_limit_of_what_it_is)
{
    yk_context *context = need_opencl();
    assert_refused(yk_program_load(context, write_sparse("huge", "", 1024 * MIB), NULL),
                   YK_ERROR_LIMIT, "yk_program_load", "64 MiB");
    assert_refused(yk_program_load(context, write_sparse("huge", "YOKEBIN", 1024 * MIB), NULL),
                   YK_ERROR_LIMIT, "yk_program_load", "512 MiB");
}

TEST(a_binary_may_be_larger_than_a_source)
{
    test_cap(80);
    assert_refused(yk_binary_load(write_sparse("large.ykb", "YOKEBIN", 64 * MIB + 1)),
                   YK_ERROR_FORMAT, "yk_binary_load", "version 0");
}

TEST(an_endless_file_ends_at_the_limit)
{
    test_cap(100);
    assert_refused(yk_binary_load("/dev/zero"), YK_ERROR_LIMIT, "yk_binary_load", "/dev/zero",
                   "64 MiB");
    assert_int_equal(mkfifo("pipe.cu", 0600), 0);
    test_process *writer = test_start(YK_LIST("sh", "-c", "exec yes >pipe.cu"));
    assert_refused(yk_binary_translate("pipe.cu", YK_BACKEND_OPENCL, NULL), YK_ERROR_LIMIT,
                   "yk_binary_translate", "pipe.cu", "64 MiB");
    test_wait(writer);
}

TEST(a_file_or_pipe_of_just_the_limit_is_whole)
{
    for (size_t limit = 0; limit < 20; limit++) {
        for (size_t size = limit; size <= limit + 1; size++) {
            const char *text = repeated("x", size);
            int ends[2];
            assert_int_equal(pipe(ends), 0);
            assert_int_equal(write(ends[1], text, size), size);
            close(ends[1]);
            const char *paths[] = {test_write("file", text), test_format("/dev/fd/%d", ends[0])};
            for (size_t i = 0; i < COUNT_OF(paths); i++) {
                yk_bytes read;
                assert_int_equal(yk_file_read(paths[i], limit, &read),
                                 size > limit ? YK_ERROR_LIMIT : YK_OK);
                if (size == limit)
                    assert_string_equal(read.data, text);
                free(read.data);
            }
            close(ends[0]);
        }
    }
}

TEST(a_manifest_has_a_limit_on_its_values)
{
    const char *text = test_format("/* yoke-translated 1 [%s{}] */", repeated("{},", 1 << 21));
    test_cap(64);
    assert_refused(yk_binary_parse(text, strlen(text)), YK_ERROR_LIMIT, "yk_binary_parse",
                   "manifest", "4194304 values");
}

TEST(lists_have_limits)
{
    test_cap(128);
    test_write("k.cu", "");
    const char **many = numbered("A%zu", 65537), **some = many + 65537 - 4097;
    static const int zero;
    yk_constant *constants = test_allocate(65538 * sizeof *constants);
    for (size_t i = 0; many[i]; i++)
        constants[i] = (yk_constant){many[i], YK_INT, &zero};
    const struct {
        const yk_program_options *options;
        const char *words;
    } cases[] = {
        {YK_PROGRAM_OPTIONS(.defines = many), "65536 defines"},
        {YK_PROGRAM_OPTIONS(.constants = constants), "65536 constants"},
        {YK_PROGRAM_OPTIONS(.include_folders = some), "4096 include folders"},
        {YK_PROGRAM_OPTIONS(.instances = some), "4096 instances"},
        {YK_PROGRAM_OPTIONS(.compiler_options = some), "4096 compiler options"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(scan("k.cu", cases[i].options, NULL), YK_ERROR_LIMIT, "scan",
                       cases[i].words);
    assert_ok(scan("k.cu",
                   YK_PROGRAM_OPTIONS(.defines = many + 1, .constants = constants + 1,
                                      .include_folders = some + 1, .instances = some + 1,
                                      .compiler_options = some + 1),
                   NULL));

    const char *long_define = repeated("A", MIB);
    for (size_t i = 0; some[i]; i++)
        some[i] = long_define;
    assert_refused(scan("k.cu", YK_PROGRAM_OPTIONS(.defines = some), NULL), YK_ERROR_LIMIT, "scan",
                   "defines", "64 MiB");
}

TEST(the_translators_code_and_messages_have_limits)
{
    test_cap(32);
    test_write("k.cu", "");
    stand_in_for_translator("truncate -s 65M /proc/self/fd/1");
    assert_refused(yk_binary_translate("k.cu", YK_BACKEND_OPENCL, NULL), YK_ERROR_LIMIT,
                   "yk_binary_translate", "k.cu", "more code", "64 MiB");
    stand_in_for_translator("truncate -s 65M /proc/self/fd/2");
    assert_refused(yk_binary_translate("k.cu", YK_BACKEND_OPENCL, NULL), YK_ERROR_LIMIT,
                   "yk_binary_translate", "k.cu", "more messages", "64 MiB");
}

static void assert_shortened(yk_binary *binary)
{
    assert_ok(binary);
    const char *log = yk_binary_describe(binary)->log;
    assert_in_range(strlen(log), MIB - 100, MIB);
    assert_contains(log + MIB - 200, "warning: odd\nnote: ", "limit of 1 MiB");
}

TEST(a_binary_keeps_the_first_of_its_warnings)
{
    test_write("answer", TRANSLATED);
    const char *warnings = test_read(test_write("log", repeated("warning: odd\n", 200000)), NULL);
    stand_in_for_translator("cat answer; cat log >&2");
    yk_binary *binary = yk_binary_translate(test_write("k.cu", ""), YK_BACKEND_OPENCL, NULL);
    assert_shortened(binary);
    yk_release(binary);

    yk_compiled code = {.target = strdup("sm_80"), .log = strdup(warnings)};
    assert_ok(yk_binary_encode(&code, YK_BACKEND_CUDA, &(yk_key){""}, &binary));
    assert_shortened(binary);
    assert_true(binary->file.size < 2 * MIB);
    yk_drop(binary);
}

TEST(saving_follows_links_and_keeps_the_mode)
{
    yk_binary *binary = yk_binary_parse(TRANSLATED, strlen(TRANSLATED));
    assert_int_equal(chmod(test_write("real", "old"), 0640), 0);
    assert_int_equal(symlink("real", "link"), 0);
    assert_ok(yk_binary_save(binary, "link"));
    assert_string_equal(test_read("real", NULL), TRANSLATED);
    assert_int_equal(mode_of("real"), 0640);

    test_make_folder("folder");
    assert_int_equal(symlink("../new", "folder/link"), 0);
    assert_ok(yk_binary_save(binary, "folder/link"));
    assert_string_equal(test_read("new", NULL), TRANSLATED);

    assert_int_equal(symlink("loop", "loop"), 0);
    assert_refused(yk_binary_save(binary, "loop"), YK_ERROR_FILE, "yk_binary_save", "links");
    yk_release(binary);
}

TEST(saving_leaves_a_protected_file_alone)
{
    yk_binary *binary = yk_binary_parse(TRANSLATED, strlen(TRANSLATED));
    assert_int_equal(chmod(test_write("kept", "old"), 0444), 0);
    assert_int_equal(chmod(".", 0777), 0);
    bool is_root = geteuid() == 0; /* who may write to any file */
    assert_true(!is_root || seteuid(1) == 0);
    assert_refused(yk_binary_save(binary, "kept"), YK_ERROR_FILE, "yk_binary_save",
                   "Permission denied");
    assert_true(!is_root || seteuid(0) == 0);
    assert_string_equal(test_read("kept", NULL), "old");
    yk_release(binary);
}

TEST(a_saved_file_can_have_the_longest_name)
{
    yk_binary *binary = yk_binary_parse(TRANSLATED, strlen(TRANSLATED));
    const char *path = test_path(repeated("n", NAME_MAX));
    assert_ok(yk_binary_save(binary, path));
    assert_string_equal(test_read(path, NULL), TRANSLATED);
    yk_release(binary);
}

TEST(saving_to_a_descriptor_reaches_its_holder)
{
    yk_binary *binary = yk_binary_parse(TRANSLATED, strlen(TRANSLATED));
    FILE *files[] = {tmpfile(), fopen(test_write("named", "old"), "r+")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = test_format("/dev/fd/%d", fileno(files[i]));
        assert_ok(yk_binary_save(binary, path));
        assert_string_equal(test_read(path, NULL), TRANSLATED);
        fclose(files[i]);
    }
    yk_release(binary);
}

TEST(saving_to_a_standard_stream_keeps_the_rest_of_it)
{
    yk_binary *binary = yk_binary_parse(TRANSLATED, strlen(TRANSLATED));
    int log = open("log", O_WRONLY | O_CREAT, 0600), earlier = dup(STDOUT_FILENO);
    assert_int_equal(dup2(log, STDOUT_FILENO), STDOUT_FILENO);
    dprintf(log, "before");
    yk_status status = yk_binary_save(binary, "/dev/stdout");
    dprintf(log, "after");
    dup2(earlier, STDOUT_FILENO);
    close(earlier);
    close(log);
    assert_ok(status);
    assert_string_equal(test_read("log", NULL), "before" TRANSLATED "after");
    yk_release(binary);
}

/* The tool looks both up in tables. */
TEST(a_parameters_image_fields_are_in_range_whatever_its_kind)
{
    static const char *const fields[][2] = {
        {"image_kind", "6"}, {"image_kind", "4294967297"}, {"image_access", "-1"}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *text =
            test_format("{\"name\": \"k\", \"symbol\": \"k\", \"parameters\": [{\"name\": \"x\", "
                        "\"type_name\": "
                        "\"T\", \"kind\": \"texture\", \"type\": \"ulong\", \"%s\": %s}]}",
                        fields[i][0], fields[i][1]);
        json_t *json = json_loads(text, 0, NULL);
        assert_refused(yk_blame("read", yk_manifest_read_kernel(json, &(yk_compiled){0})),
                       YK_ERROR_FORMAT, "read", fields[i][0]);
        json_decref(json);
    }
}
