#include "clang.h"

#include "front_end.h"
#include "host_code.h"
#include "precompiled.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A file that clang inherits, and that is gone with this process. */
static const char *memory_file(const char *contents, size_t size)
{
    int file = memfd_create("yoke", 0);
    if (file < 0 || write(file, contents, size) != (ssize_t)size)
        die(EXIT_FAILURE, "error: cannot make a file in memory: %s", strerror(errno));
    return text("/proc/self/fd/%d", file);
}

static const char *source_naming(const list *instances)
{
    yk_text *source = draft_open();
    for (size_t i = 0; i < instances->count; i++)
        fprintf(source->stream,
                "#line 1 \"<instance>\"\n__attribute__((device)) auto " INSTANCE_VARIABLE
                "%zu = &%s;\n",
                i, (char *)instances->items[i]);
    return draft_text(source);
}

/* The source is included ahead of a main file that names the instances. */
static list command_for(const request *wanted, prelude ahead)
{
    list command = {0};
    list_add(&command, CLANG);
    add_clang_options(&command, wanted, ahead);
    list_add(&command, "-o");
    list_add(&command, "-");
    const char *path = *wanted->path == '-' ? text("./%s", wanted->path) : wanted->path;
    if (wanted->instances.count > 0) {
        list_add(&command, "-include");
        list_add(&command, path);
        const char *names = source_naming(&wanted->instances);
        path = memory_file(names, strlen(names));
    }
    list_add(&command, path);
    return command;
}

void forget_environment(void)
{
    static const char *const names[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    for (size_t i = 0; i < YK_COUNT_OF(names); i++)
        unsetenv(names[i]);
}

/* Clang's output replaces what that file held. */
static bool run_here(const list *command, const char *output)
{
    int own = dup(STDOUT_FILENO);
    if (own < 0 || dup2(open(output, O_WRONLY | O_TRUNC), STDOUT_FILENO) < 0)
        die(EXIT_FAILURE, "error: cannot keep clang's output: %s", strerror(errno));
    bool has_compiled = run_front_end((const char *const *)command->items, command->count);
    dup2(own, STDOUT_FILENO);
    return has_compiled;
}

/* The same in a process of its own, for a command that others may follow. */
static bool run(const list *command, const char *output, const char *log)
{
    pid_t child = fork();
    if (child == 0)
        leave(freopen(log, "w", stderr) && run_here(command, output) ? EXIT_SUCCESS : EXIT_FAILURE);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die(EXIT_FAILURE, "error: cannot run clang: %s", strerror(errno));
    if (WIFSIGNALED(status))
        die(EXIT_FAILURE, "%serror: clang ended: %s", contents_of(log),
            strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0;
}

/* Clang's option for this cannot take a semicolon in the original's path, but knows the file by
 * any path. */
static void substitute(list *command, const file_copy *copy)
{
    int original = open(copy->path, O_RDONLY);
    if (original < 0)
        die(EXIT_FAILURE, "error: cannot read %s: %s", copy->path, strerror(errno));
    list_add(command, "-Xclang");
    list_add(command, "-remap-file");
    list_add(command, "-Xclang");
    list_add(command, text("/proc/self/fd/%d;%s", original, memory_file(copy->text, copy->size)));
}

static bool run_without_host_code(list *command, const char *output, const char *log, FILE *notes)
{
    list copies;
    if (!leave_out_host_code(command, &copies, notes))
        return false;
    for (size_t i = 0; i < copies.count; i++)
        substitute(command, copies.items[i]);
    /* The blanks would cause these. */
    list_add(command, "-Wno-return-type");
    list_add(command, "-Wno-unused");
    list_add(command, "-Wno-uninitialized");
    return run(command, output, log);
}

/* The first three are files. */
typedef struct result {
    const char *output, *log, *listing;
    yk_text *notes;
} result;

static result new_result(void)
{
    return (result){memory_file("", 0), memory_file("", 0), memory_file("", 0), draft_open()};
}

/* libclang is upgraded apart from this program, and refuses what another release precompiled. */
static bool is_usable(prelude ahead)
{
    if (ahead == PARSED_PRELUDE)
        return true;
    list command = command_for(&(request){&to_opencl, .path = "/dev/null"}, ahead);
    return run(&command, "/dev/null", memory_file("", 0)) &&
           (open_libclang() != YK_OK ||
            parse_copies(libclang.createIndex(0, 0), &command, &(list){0}, 0));
}

/* False if it takes a smaller prelude to tell. The streams count only for a source that compiles
 * with them and does include one, since it may otherwise use their names for its own things. */
static bool compile_behind(prelude ahead, const request *wanted, const result *made,
                           bool *has_compiled)
{
    list command = command_for(wanted, ahead);
    if (ahead == STREAMS_PRELUDE)
        add_listing_options(&command, made->listing);
    *has_compiled = run(&command, made->output, made->log);
    if (!*has_compiled) {
        if (!is_usable(ahead))
            return false;
        *has_compiled =
            run_without_host_code(&command, made->output, made->log, made->notes->stream);
    }
    return ahead != STREAMS_PRELUDE ||
           (*has_compiled && lists_a_stream(contents_of(made->listing)));
}

void precompile_preludes(void)
{
    forget_environment();
    mkdir(data_path("precompiled"), 0755);
    for (prelude each = BASIC_PRELUDE; each <= STREAMS_PRELUDE; each++) {
        const char *log = memory_file("", 0);
        list command = {0};
        list_add(&command, CLANG);
        add_clang_options(&command, &(request){.target = &to_opencl}, PARSED_PRELUDE);
        add_precompiling_options(&command, each);
        if (!run(&command, "/dev/null", log))
            die(EXIT_FAILURE, "%serror: cannot precompile the headers", contents_of(log));
    }
}

static const char *compile_opencl(const request *wanted)
{
    const char *output = memory_file("", 0);
    list command = command_for(wanted, PARSED_PRELUDE);
    return run_here(&command, output) ? output : NULL;
}

static const char *compile_cuda(const request *wanted)
{
    bool has_compiled;
    result made = new_result();
    for (prelude ahead = choose_prelude(wanted);
         !compile_behind(ahead, wanted, &made, &has_compiled); ahead--)
        made = new_result();
    fprintf(stderr, "%s%s", contents_of(made.log), draft_text(made.notes));
    return has_compiled ? made.output : NULL;
}

const char *compile_source(const request *wanted)
{
    forget_environment();
    const char *bitcode = (wanted->target == &to_cuda ? compile_opencl : compile_cuda)(wanted);
    if (!bitcode)
        leave(EXIT_FAILURE);
    return bitcode;
}
