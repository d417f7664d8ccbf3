#include "tool/argument.h"
#include "tool/crash.h"
#include "tool/fail.h"
#include "tool/kernel_file.h"
#include "tool/number.h"
#include "tool/progress.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FIRST_ARG = 2, /* of the operands, after FILE and KERNEL */
    MAX_REPEATS = 10000000
};

typedef struct job {
    yk_queue *queue;
    yk_kernel *kernel;
    yk_range range;
    size_t count;
    argument *arguments;
    yk_arg *bound;
    const char *trace_path;
    yk_trace *trace;
} job;

static yk_range parse_sides(const char *option, const char *text)
{
    size_t sides[] = {1, 1, 1};
    size_t dimensions = counts_parse(text, ',', sides, COUNT_OF(sides));
    if (dimensions == 0)
        fail_usage("%s takes one to three counts, such as 1024 or 640,480, not \"%s\"", option,
                   text);
    return yk_range_make((unsigned)dimensions, sides[0], sides[1], sides[2]);
}

static yk_range parse_group(const char *text, yk_range range)
{
    yk_range group = parse_sides("--local", text);
    if (group.dimensions > range.dimensions)
        fail_usage("--local %s has more dimensions than --global", text);
    if (!group.items[0] || !group.items[1] || !group.items[2])
        fail_usage("--local %s is an empty group; leave it out to have one chosen", text);
    for (unsigned d = 0; d < range.dimensions; d++)
        if (range.items[d] % group.items[d] != 0)
            fail_usage("--local %s must divide --global, and %zu does not divide %zu", text,
                       group.items[d], range.items[d]);
    group.dimensions = range.dimensions;
    return group;
}

static yk_range parse_range(const command_line *line)
{
    const char *global = option_value(line, OPTION_GLOBAL),
               *local = option_value(line, OPTION_LOCAL),
               *shared = option_value(line, OPTION_SHARED);
    if (!global)
        fail_usage("run needs --global, the number of work-items; see 'yoke run --help'");
    yk_range range = parse_sides("--global", global);
    if (local)
        range = yk_range_group(range, parse_group(local, range));
    if (shared && yk_size_parse(shared, 0, &range.shared_bytes) != YK_OK)
        fail_usage("--shared: %s", yk_last_error()->message);
    return range;
}

static size_t parse_repeats(const char *text)
{
    size_t repeats = 1;
    if (text && (!counts_parse(text, '\0', &repeats, 1) || repeats < 1 || repeats > MAX_REPEATS))
        fail_usage("--repeat takes a count from 1 to %d, not \"%s\"", MAX_REPEATS, text);
    return repeats;
}

static yk_kernel *load_kernel(const command_line *line, yk_trace *trace)
{
    kernel_file file = kernel_file_open(line);
    file.trace = trace;
    const char *name = line->operands.words[1];
    /* Built with the program, an instance costs no second compile and shares its variables. */
    const char *instances[] = {name, NULL};
    if (strchr(name, '<') && kernel_file_backend(&file) != YK_BACKEND_OPENCL)
        file.options.instances = instances;
    yk_program *program =
        kernel_file_load(&file, option_value(line, OPTION_DEVICE), YK_BACKEND_ANY);
    return checked(yk_kernel_create(program, name));
}

static const yk_device_info *device_of(const job *work)
{
    return yk_device_describe(yk_context_device(yk_kernel_context(work->kernel)));
}

/* The host holds each buffer too, and two copies of it at times. */
static size_t buffer_limit(const job *work)
{
    size_t device = device_of(work)->max_buffer_bytes;
    size_t host = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 2;
    return device < host ? device : host;
}

static void prepare_arguments(job *work, const command_line *line)
{
    const yk_signature *signature = yk_kernel_signature(work->kernel);
    work->count = line->operands.count - FIRST_ARG;
    if (work->count != signature->parameter_count)
        fail_usage("%s takes %zu argument%s, not %zu", format_signature(signature),
                   signature->parameter_count, plural(signature->parameter_count), work->count);
    work->arguments = allocate(work->count, sizeof *work->arguments);
    work->bound = allocate(work->count, sizeof *work->bound);
    size_t limit = buffer_limit(work);
    for (size_t i = 0; i < work->count; i++)
        argument_parse(&work->arguments[i], signature, i, line->operands.words[FIRST_ARG + i],
                       limit, line->operands.words[0]);
}

/* The wall time from the launch to the kernel's end. */
static double time_launch(const job *work)
{
    check(yk_finish(work->queue));
    double start = clock_seconds();
    check(yk_launch(work->queue, work->kernel, work->range, work->bound, work->count, NULL));
    check(yk_finish(work->queue));
    return clock_seconds() - start;
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void report_times(double *times, size_t count)
{
    fprintf(stderr, "run: %s", format_duration(times[0]).text);
    size_t others = count - 1;
    if (others > 0) {
        qsort(++times, others, sizeof *times, compare_times);
        double median = (times[(others - 1) / 2] + times[others / 2]) / 2;
        fprintf(stderr, ", then %zu more: median %s, fastest %s, slowest %s", others,
                format_duration(median).text, format_duration(times[0]).text,
                format_duration(times[others - 1]).text);
    }
    fputc('\n', stderr);
}

/* The results are the first launch's, since a program's own variables cannot be restored. */
static void execute(const job *work, size_t repeats)
{
    double *times = allocate(repeats, sizeof *times);
    progress_begin("running", yk_kernel_signature(work->kernel)->name);
    for (size_t i = 0; i < work->count; i++)
        work->bound[i] = argument_bind(&work->arguments[i], work->queue);
    times[0] = time_launch(work);
    for (size_t i = 0; i < work->count; i++)
        argument_fetch(&work->arguments[i], work->queue);

    for (size_t done = 1; done < repeats; done++) {
        progress_count(done, repeats);
        for (size_t i = 0; i < work->count; i++)
            argument_restore(&work->arguments[i], work->queue);
        times[done] = time_launch(work);
    }
    progress_end();
    report_times(times, repeats);
    free(times);
}

static void deliver_results(const job *work)
{
    flush_results(); /* what the kernel printed */
    for (size_t i = 0; i < work->count; i++)
        argument_save(&work->arguments[i]);
    /* On a terminal the numbers show the progress themselves. */
    if (!isatty(STDOUT_FILENO))
        progress_begin("printing", "the results");
    for (size_t i = 0; i < work->count; i++)
        argument_print(&work->arguments[i]);
    progress_end();
    if (work->trace) {
        check(yk_trace_save(work->trace, work->trace_path));
        check(yk_trace_print(work->trace, stderr));
    }
    outputs_commit();
}

static void run(const command_line *line)
{
    if (line->operands.count < FIRST_ARG)
        fail_usage("run needs a FILE and a KERNEL; see 'yoke run --help'");
    job work = {.range = parse_range(line)};
    size_t repeats = parse_repeats(option_value(line, OPTION_REPEAT));
    work.trace_path = option_value(line, OPTION_TRACE);
    if (work.trace_path) {
        output_reserve(work.trace_path, line->operands.words[0]);
        work.trace = checked(yk_trace_create());
    }
    work.kernel = load_kernel(line, work.trace);
    work.queue = checked(yk_context_queue(yk_kernel_context(work.kernel)));
    if (work.range.shared_bytes && yk_kernel_language(work.kernel) != YK_LANGUAGE_CUDA)
        fail_usage("--shared is for CUDA C++; an OpenCL local parameter takes local:COUNT");
    prepare_arguments(&work, line);
    explain_crashes(device_of(&work)->type == YK_DEVICE_CPU);
    execute(&work, repeats);
    explain_crashes(false);
    deliver_results(&work);

    for (size_t i = 0; i < work.count; i++)
        argument_free(&work.arguments[i]);
    free(work.arguments);
    free(work.bound);
}

const command run_command = {
    .name = "run",
    .summary = "run a kernel on values or files",
    .help =
        "Usage: yoke run FILE KERNEL --global X[,Y[,Z]] [OPTION]... [--] ARG...\n"
        "Runs a kernel of FILE, which is OpenCL C (.cl), CUDA C++ (.cu) or a saved binary.\n"
        "KERNEL is its name in the source, such as scale or 'reduce<float, 256>'.\n"
        "\n"
        "  --global X[,Y[,Z]] work-items (CUDA's threads) in all\n"
        "  --local X[,Y[,Z]]  work-items in a group (CUDA's block); must divide --global\n"
        "  --shared BYTES     CUDA's dynamic shared memory, such as 4096 or 48K\n"
        "  --repeat N         run N times on the same data, and print timings\n"
        "  --trace FILE       save each command's times for Perfetto, and print a "
        "summary\n" DEVICE_HELP COMPILER_HELP "\n"
        "Give an ARG for each parameter, in order. Types come from the kernel's signature.\n"
        "  2.5  1,2,3,4       a scalar, a vector\n"
        "  in:1,2,3  in:FILE  a buffer to read: listed values, .npy, .png or raw bytes;\n"
        "                     also a struct, from its raw bytes\n"
        "  out:COUNT[:FILE]   a zeroed buffer of that many elements, printed or saved\n"
        "  out:WxH[:FILE]     the same with a width and a height, as a .png needs\n"
        "  inout:...[:FILE]   as in:, then printed or saved\n"
        "  local:COUNT        local memory of that many elements\n"
        "An image, texture or surface is given as a buffer is. It is rgba,unorm8 unless set:\n"
        "  in@r,float:FILE    r, rg or rgba, and a channel type such as uint8, unorm16 or half\n"
        "  linear,border      a sampler: nearest or linear; edge, border, repeat, mirror or none;\n"
        "                     normalized. A CUDA texture takes these after its @\n"
        "\n"
        "Examples:\n"
        "  yoke run saxpy.cl saxpy --global 4 4 2.0 in:1,2,3,4 inout:10,20,30,40\n"
        "  yoke run blur.cl blur --global 640,480 in:photo.png out:640x480:blurred.png\n"
        "  yoke run sum.cu 'sum<float>' --global 65536 --local 256 --repeat 100 in:x.npy out:1\n",
    .options = TAKES(GLOBAL) | TAKES(LOCAL) | TAKES(SHARED) | TAKES(REPEAT) | TAKES(DEVICE) |
               TAKES(INCLUDE) | TAKES(DEFINE) | TAKES(FAST_MATH) | TAKES(COMPILER) | TAKES(TRACE),
    .max_operands = SIZE_MAX,
    .run = run,
};
