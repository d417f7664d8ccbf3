#include "device_code.h"

#include "device_code/source.h"
#include "runtime/source_text.h"

/* Those of NVRTC's options that bear on what the source says, and clang's names for them. */
static const char *const option_names[][2] = {{"--define-macro=", "-D"},
                                              {"--undefine-macro=", "-U"},
                                              {"--include-path=", "-I"},
                                              {"--pre-include=", "-include"},
                                              {"-include=", "-include"},
                                              {"--std=", "-std="},
                                              {"-std=", "-std="},
                                              {"-D=", "-D"},
                                              {"-U=", "-U"},
                                              {"-I=", "-I"},
                                              {"-D", "-D"},
                                              {"-U", "-U"},
                                              {"-I", "-I"}};

static void add_option(list *options, const char *option)
{
    for (size_t i = 0; i < YK_COUNT_OF(option_names); i++) {
        if (starts_with(option, option_names[i][0])) {
            list_add(options,
                     text("%s%s", option_names[i][1], option + strlen(option_names[i][0])));
            return;
        }
    }
}

static list command_for(const request *wanted)
{
    request reading = {&to_opencl, .fast_math = wanted->fast_math};
    list_add_all(&reading.options,
                 YK_LIST("-D__NVCC__", "-include", data_path("cuda/yoke_host/integers.h")));
    for (size_t i = 0; i < wanted->options.count; i++) {
        const char *option = wanted->options.items[i];
        bool has_value_next = strlen(option) == 2 && strchr("DUI", option[1]);
        if (has_value_next && i + 1 < wanted->options.count)
            list_add_all(&reading.options, YK_LIST(option, wanted->options.items[++i]));
        else
            add_option(&reading.options, option);
    }
    list command = {0};
    list_add(&command, CLANG);
    add_clang_options(&command, &reading, PARSED_PRELUDE);
    list_add_all(&command,
                 YK_LIST("-include", data_path("cuda/yoke_host/implied.h"), wanted->path));
    return command;
}

static whole_source read_whole(const list *command)
{
    /* An index of local declarations lists the instances of templates among them. */
    CXTranslationUnit unit = parse_copies(libclang.createIndex(1, 0), command, &(list){0}, 0);
    if (!unit)
        die(EXIT_FAILURE, "error: libclang cannot read the source with these options");
    whole_source whole = {.unit = unit, .declared = read_declarations(unit)};
    read_files(&whole);
    return whole;
}

/* A launch may name a type that a library's header would have brought. */
static bool add_stand_ins(const whole_source *whole, list *command)
{
    size_t count = command->count;
    for (size_t i = 0; whole->declared.has_kernel_template && i < whole->includes.count; i++) {
        library_set library = ((const include *)whole->includes.items[i])->library;
        if (library && stand_in_for(library))
            list_add_all(command, YK_LIST("-include", data_path(text("cuda/yoke_host/%s",
                                                                     stand_in_for(library)))));
    }
    return command->count > count;
}

static void print_text(FILE *out, const char *one)
{
    fwrite(one, 1, strlen(one) + 1, out);
}

static void print_file(whole_source *whole, const user_file *file, FILE *out)
{
    const file_copy *copy = copy_of(&whole->copies, file->source);
    char *clean;
    check(yk_source_text_clean(copy->path, copy->text, copy->size, &clean));
    if (file->is_from_disk)
        yk_source_text_mark(out, copy->path);
    print_text(out, clean);
}

static void print_all(whole_source *whole, const list *instances, FILE *out)
{
    fputs("#include \"" IMPLIED_HEADER "\"\n", out);
    for (size_t i = 0; i < whole->files.count; i++) {
        const user_file *file = whole->files.items[i];
        if (i > 0)
            print_text(out, file->name);
        print_file(whole, file, out);
    }
    for (size_t i = 0; i < whole->made_headers.count; i++)
        print_text(out, whole->made_headers.items[i]);
    print_text(out, "");
    for (size_t i = 0; i < instances->count; i++)
        print_text(out, instances->items[i]);
}

void print_device_code(const request *wanted, FILE *out)
{
    forget_environment();
    if (open_libclang() != YK_OK)
        die(EXIT_NO_CLANG, "error: cannot open libclang (package libclang1-19): %s",
            yk_last_error()->message);
    list command = command_for(wanted);
    whole_source whole = read_whole(&command);
    if (add_stand_ins(&whole, &command)) {
        libclang.disposeTranslationUnit(whole.unit);
        whole = read_whole(&command);
    }
    read_macros(&whole);
    split_into_parts(&whole);
    list instances = launched_instances(&whole);
    for (size_t i = 0; i < instances.count; i++)
        add_names_in(&whole, &whole.needed, instances.items[i]);
    for (size_t i = 0; i < wanted->instances.count; i++)
        add_names_in(&whole, &whole.needed, wanted->instances.items[i]);
    keep_device_code(&whole);
    replace_host_headers(&whole);
    for (size_t i = 0; i < whole.files.count; i++) {
        const user_file *file = whole.files.items[i];
        blank_marked(&whole.copies, file->source, file->is_left_out);
    }
    make_insertions(&whole.copies);
    print_all(&whole, &instances, out);
}
