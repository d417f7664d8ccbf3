/* Building programs: cold, cached, in the background, translated, and from binaries. */
#include "faults.h"

/* Past a memory stream's first buffer, a source must not lose its end or its middle. */
static const char *long_comment(void)
{
    char *text = memset(test_allocate(20000), '/', 19998);
    text[19998] = '\n';
    return text;
}

static const char *source_name(yk_language language)
{
    return language == YK_LANGUAGE_CUDA ? "add.cu" : "add.cl";
}

static void empty_cache(void)
{
    assert_ok(yk_cache_clear());
}

/* With a header, constants, and a struct whose size must be found out. */
static void write_rich_source(void)
{
    test_write("headers/pair.h", "#pragma once\ntypedef struct { int a[N], b; } pair;\n");
    const char *second = the.rig == CUDA ? "__device__ int seen = 5;\n"
                                           "template <class T> __global__ void other(T *p) {}\n"
                                         : "kernel void other(global pair *p) {}\n";
    test_write(source_name(own_language()),
               test_format("#include \"pair.h\"\n%s%s%s", long_comment(),
                           add_sources[own_language()], second));
}

static yk_status check_other(yk_program *program)
{
    yk_kernel *other;
    STEP(other = yk_kernel_create(program, the.rig == CUDA ? "other<pair>" : "other"));
    const yk_type_info *element = yk_type_describe(yk_kernel_signature(other)->parameters[0].type);
    CHECK(element && element->size == 4 * sizeof(int) && strcmp(element->name, "pair") == 0);
    if (the.rig != CUDA)
        return YK_OK;
    yk_buffer *variable;
    int seen;
    STEP(variable = yk_program_variable(program, "seen"));
    STEP(yk_buffer_get(the.queue, variable, &seen, sizeof seen));
    CHECK(seen == 5 && yk_buffer_type(variable) == YK_INT);
    return YK_OK;
}

static yk_status build_from_source(void)
{
    yk_program *program;
    const char *instance = the.rig == CUDA ? "other<pair>" : NULL;
    STEP(program =
             yk_program_load(the.context, source_name(own_language()),
                             YK_PROGRAM_OPTIONS(.defines = YK_LIST("UNUSED=1"),
                                                .constants = YK_CONSTANTS(YK_CONSTANT("N", 3)),
                                                .include_folders = YK_LIST("headers"),
                                                .instances = YK_LIST(instance))));
    YK_TRY(check_other(program));
    return check_program(program);
}

static yk_status cold_builds(void)
{
    return build_from_source();
}

SWEEP_BACK_ENDS(cold_builds, .compiles = true, .step = 11, .set_up = write_rich_source,
                .prepare = empty_cache)

static yk_status cached_builds(void)
{
    yk_cache_info cache = {.size = sizeof cache};
    YK_TRY(build_from_source());
    STEP(yk_cache_describe(&cache));
    CHECK(cache.entries == 1);
    return YK_OK;
}

SWEEP_BACK_ENDS(cached_builds, .compiles = true, .step = 11, .set_up = write_rich_source,
                .slow_on = 1 << OPENCL)

static yk_status background_and_failed_builds(void)
{
    yk_program *program;
    STEP(program = yk_program_create(the.context, add_sources[own_language()],
                                     YK_PROGRAM_OPTIONS(.background = true, .skip_cache = true)));
    STEP(yk_event_wait(yk_program_built(program)));
    YK_TRY(check_program(program));
    STEP_TO(yk_program_create(the.context, "#error on purpose\n",
                              YK_PROGRAM_OPTIONS(.skip_cache = true)),
            YK_ERROR_BUILD);
    return YK_OK;
}

SWEEP_BACK_ENDS(background_and_failed_builds, .compiles = true, .step = 11, .starts_threads = true,
                .slow_on = 1 << CUDA)

static yk_status late_instances(void)
{
    yk_kernel *kernel;
    yk_program *program;
    STEP(program = yk_program_create(the.context, "template <class T> __global__ void k(T *p) {}",
                                     YK_PROGRAM_OPTIONS(.skip_cache = true)));
    STEP(kernel = yk_kernel_create(program, "k<short>"));
    CHECK(yk_kernel_signature(kernel)->parameters[0].type == YK_SHORT);
    return YK_OK;
}

SWEEP(CUDA, late_instances, _on_cuda, .compiles = true, .step = 11, .slow_on = 1 << CUDA)

static yk_status binaries(void)
{
    yk_binary *binary;
    yk_program *program;
    size_t bytes;
    STEP(yk_binary_save(yk_program_binary(the.program), "add.ykb"));
    STEP(binary = yk_binary_load("add.ykb"));
    const void *data = yk_binary_data(binary, &bytes);
    STEP(binary = yk_binary_parse(data, bytes));
    CHECK(strcmp(yk_binary_signature(binary, 0)->name, ADD_NAME) == 0);
    CHECK(strcmp(yk_binary_describe(binary)->target,
                 yk_binary_describe(yk_program_binary(the.program))->target) == 0);
    STEP(program = yk_program_from_binary(the.context, binary));
    return check_program(program);
}

SWEEP_BACK_ENDS(binaries, .compiles = true, .step = 11, .prepare = prepare_add)

/* Jansson's lexer grows its buffer at each power of two, which must not cost a name a letter. */
static yk_status names_of_every_length(void)
{
    for (int length = 13; length <= 33; length += length == 17 ? 12 : 1) {
        char name[40], text[512];
        snprintf(name, sizeof name, "%.*s", length, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ");
        int bytes = snprintf(
            text, sizeof text,
            "/* yoke-translated 1 {\"refused\": [{\"name\": \"%s\", \"reason\": \"\"}],"
            "\"from\": \"cuda\", \"to\": \"opencl\", \"fast_math\": false,"
            "\"variable_bytes\": 0, \"kernels\": [], \"variables\": [], \"initial\": []} */\n",
            name);
        yk_binary *binary;
        STEP(binary = yk_binary_parse(text, (size_t)bytes));
        CHECK(strstr(yk_binary_describe(binary)->log, name));
    }
    return YK_OK;
}

SWEEP(NO_DRIVER, names_of_every_length, , .step = 1)

static yk_language foreign_language(void)
{
    return the.rig == CUDA ? YK_LANGUAGE_OPENCL_C : YK_LANGUAGE_CUDA;
}

/* The translator runs once. After that, what the library starts in its place repeats it. */
static void translate_once(void)
{
    test_need_translator();
    yk_language language = foreign_language();
    const char *variable = language == YK_LANGUAGE_CUDA ? "__device__ int seen = 5;\n" : "";
    const char *path =
        test_write(source_name(language), test_format("%s%s", variable, add_sources[language]));
    yk_binary *binary = yk_binary_translate(path, yk_device_describe(the.device)->backend, NULL);
    assert_ok(yk_binary_save(binary, "translated"));
    yk_release(binary);
    replace_children(test_path("translated"));
}

static yk_status translated_builds(void)
{
    yk_program *program;
    STEP(program = yk_program_load(the.context, source_name(foreign_language()),
                                   YK_PROGRAM_OPTIONS(.skip_cache = true)));
    return check_program(program);
}

SWEEP_BACK_ENDS(translated_builds, .compiles = true, .step = 11, .set_up = translate_once,
                .slow_on = 1 << OPENCL)

static yk_status cached_translations(void)
{
    yk_program *program;
    STEP(program = yk_program_load(the.context, source_name(foreign_language()), NULL));
    return check_program(program);
}

SWEEP_BACK_ENDS(cached_translations, .compiles = true, .step = 11, .set_up = translate_once,
                .slow_on = 1 << CUDA | 1 << OPENCL)

static yk_status translated_files(void)
{
    yk_binary *binary;
    yk_program *program;
    STEP(binary = yk_binary_translate(source_name(foreign_language()),
                                      yk_device_describe(the.device)->backend, NULL));
    STEP(program = yk_program_from_binary(the.context, binary));
    return check_program(program);
}

SWEEP_BACK_ENDS(translated_files, .compiles = true, .step = 11, .set_up = translate_once,
                .slow_on = 1 << CUDA | 1 << OPENCL)

/* What the library starts in the translator's place gives the file without its last line. */
static void write_whole_file(void)
{
    test_need_translator();
    const char *kernels = add_sources[YK_LANGUAGE_CUDA];
    test_write("whole.cu", test_format("%s\nint main() {}\n", kernels));
    test_write_bytes("device_code", test_format("%s%c", kernels, 0), strlen(kernels) + 2);
    replace_children(test_path("device_code"));
}

static yk_status whole_files(void)
{
    yk_program *program;
    STEP(program =
             yk_program_load(the.context, "whole.cu", YK_PROGRAM_OPTIONS(.skip_cache = true)));
    return check_program(program);
}

SWEEP(CUDA, whole_files, _on_cuda, .compiles = true, .step = 11, .set_up = write_whole_file,
      .slow_on = 1 << CUDA)
