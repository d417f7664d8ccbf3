/* Measures translated kernels for each OpenCL device, or that of $YOKE_DEVICE. Where CUDA reaches
 * the same card, each language runs translated beside itself on its own back end. Elsewhere the
 * peer is OpenCL C, and OpenCL C is translated there and back. */
#include "support/devices.h"
#include "support/table.h"

#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <yoke/yoke.h>

enum {
    TILE = 16,
    BLOCK = 256
};

typedef struct work {
    const char *kernel;
    size_t size;   /* its first argument */
    size_t floats; /* in each of its two buffers */
    yk_range range;
} work;

typedef struct side {
    yk_queue *queue;
    yk_kernel *kernel;
    yk_arg in, out;
    bool counts; /* its results are integers */
    const work *job;
} side;

static bool turn(void *data, size_t launches)
{
    const side *self = data;
    for (size_t i = 0; i < launches; i++)
        YK_LAUNCH(self->queue, self->kernel, self->job->range, self->job->size, self->in,
                  self->out);
    return yk_finish(self->queue) == YK_OK;
}

static void prepare_images(side *self, yk_context *context, const float *input, void *output)
{
    size_t length = self->job->size, bytes = self->job->floats * sizeof(float);
    const yk_image_options *options =
        YK_IMAGE_OPTIONS(.width = length, .height = length, .type = YK_CHANNEL_FLOAT);
    yk_image *out = yk_image_create(context, options);
    self->in = yk_arg_image(yk_image_from(context, options, input, bytes));
    self->out = yk_arg_image(out);
    turn(self, 1);
    yk_image_get(self->queue, out, output, bytes);
}

/* Runs the kernel once, and stores what it gives. */
static side prepare(yk_program *program, const work *job, const float *input, void *output)
{
    yk_context *context = yk_program_context(program);
    side self = {yk_context_queue(context), yk_kernel_create(program, job->kernel), .job = job};
    const yk_parameter *parameters = yk_kernel_signature(self.kernel)->parameters;
    if (parameters[1].kind == YK_PARAMETER_IMAGE) {
        prepare_images(&self, context, input, output);
        return self;
    }
    yk_buffer *in = yk_buffer_from(context, YK_FLOAT, job->floats, input);
    yk_buffer *out = yk_buffer_create(context, YK_FLOAT, job->floats);
    self.in = yk_arg_buffer(yk_buffer_cast(in, parameters[1].type));
    self.out = yk_arg_buffer(yk_buffer_cast(out, parameters[2].type));
    self.counts = parameters[2].type == YK_UINT;
    yk_buffer_zero(self.queue, out, NULL);
    turn(&self, 1);
    yk_buffer_get(self.queue, out, output, job->floats * sizeof(float));
    return self;
}

/* Compilers may fuse different operations, so floats agree only closely. */
static bool agree(const side *one, const float *a, const float *b)
{
    size_t count = one->job->floats;
    double error = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        error += fabs((double)a[i] - b[i]);
        size += fabs((double)b[i]);
    }
    return size > 0 && error <= (one->counts ? 0 : 1e-5 * size);
}

static double compare(yk_program *translated, yk_program *peer, const work *job, double limit)
{
    float *input = calloc(3 * job->floats, sizeof *input);
    if (!input)
        abort();
    float *ours = input + job->floats, *theirs = ours + job->floats;
    for (size_t i = 0; i < job->floats; i++)
        input[i] = (float)((uint32_t)i * 2654435761U >> 8) / (1 << 24);
    yk_scope *scope = yk_scope_open();
    side sides[] = {prepare(translated, job, input, ours), prepare(peer, job, input, theirs)};
    bench_contender race[] = {{.run = turn, .data = &sides[0]}, {.run = turn, .data = &sides[1]}};
    double ratio = NAN;
    if (agree(&sides[0], ours, theirs) && bench_race(race, 2, (bench_plan){.seconds = 0.5})) {
        bench_table_compare(job->kernel, &race[0].times, &race[1].times, BENCH_TIME_AT_MOST(limit),
                            0);
        ratio = bench_ratio(&race[0].times, &race[1].times).median;
    } else {
        bench_table_failure(job->kernel, "the results differ");
    }
    yk_scope_close(scope);
    free(input);
    return ratio;
}

static yk_range square(size_t side_length)
{
    return yk_range_group(YK_RANGE(side_length, side_length), YK_RANGE(TILE, TILE));
}

static yk_range blocks(size_t count)
{
    return yk_range_grid(YK_RANGE(count), YK_RANGE(BLOCK));
}

/* It lasts until the next call. */
static const char *path_of(const char *name)
{
    static char path[PATH_MAX];
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        abort();
    snprintf(path, sizeof path, "%s/../share/bench/translate/%s", dirname(self), name);
    free(self);
    return path;
}

static yk_context *context_of(yk_device *device)
{
    return yk_context_create(YK_CONTEXT_OPTIONS(.device = device, .on_error = yk_exit_on_error));
}

static yk_program *load(yk_context *context, const char *name)
{
    return yk_program_load(context, path_of(name), NULL);
}

static yk_device *cuda_twin(const yk_device *device)
{
    yk_device *gpus[BENCH_MAX_DEVICES];
    size_t count = 0;
    yk_device_list(YK_DEVICE_FILTER(.backend = YK_BACKEND_CUDA), gpus, BENCH_MAX_DEVICES, &count);
    for (size_t i = 0; i < count && i < BENCH_MAX_DEVICES; i++)
        if (yk_device_same_hardware(gpus[i], device))
            return gpus[i];
    return NULL;
}

static bool build_cold(void *context, size_t builds)
{
    bool is_built = true;
    for (size_t i = 0; i < builds; i++) {
        double salt = bench_now();
        yk_program *program =
            yk_program_load(context, path_of("small.cl"),
                            YK_PROGRAM_OPTIONS(.constants = YK_CONSTANTS(YK_CONSTANT("SALT", salt)),
                                               .skip_cache = true));
        is_built &= program != NULL;
        yk_release(program);
    }
    return is_built;
}

/* The first build of a process also loads the compiler. */
static double time_first_build(yk_context *context)
{
    double start = bench_now();
    if (!build_cold(context, 1))
        yk_exit_on_error(yk_last_error(), NULL);
    return bench_now() - start;
}

static void print_first_builds(double cuda, double opencl)
{
    bench_table_figure("first build of the process",
                       bench_format("%.0f ms, natively %.0f ms", 1e3 * cuda, 1e3 * opencl).text,
                       NULL, true);
}

static void compare_cold_builds(yk_context *cuda, yk_context *opencl)
{
    bench_contender race[] = {{.run = build_cold, .data = cuda},
                              {.run = build_cold, .data = opencl}};
    if (bench_race(race, 2, (bench_plan){.operations = 1, .min_rounds = 40}))
        bench_table_compare("cold build", &race[0].times, &race[1].times, BENCH_TIME_AT_MOST(1), 0);
    else
        bench_table_failure("cold build", yk_last_error()->message);
}

static side asserting_side(yk_context *context, const work *job, const char *define)
{
    static const char source[] =
        "__global__ void copy(size_t count, const float *in, float *out)\n"
        "{ assert(threadIdx.x < count); out[threadIdx.x] = in[threadIdx.x]; }";
    const yk_program_options *options =
        YK_PROGRAM_OPTIONS(.language = YK_LANGUAGE_CUDA, .defines = YK_LIST(define));
    float input[BLOCK] = {0}, output[BLOCK];
    return prepare(yk_program_create(context, source, options), job, input, output);
}

static void compare_assertion(yk_context *context)
{
    const work job = {"copy", BLOCK, BLOCK, blocks(1)};
    side sides[] = {asserting_side(context, &job, NULL), asserting_side(context, &job, "NDEBUG")};
    bench_contender race[] = {{.run = turn, .data = &sides[0]}, {.run = turn, .data = &sides[1]}};
    bench_table_begin("With NDEBUG");
    if (bench_race(race, 2, (bench_plan){.operations = 200, .seconds = 0.5}))
        bench_table_compare("launch of a tiny kernel that asserts", &race[0].times, &race[1].times,
                            BENCH_NO_TARGET, 0);
}

typedef struct limits {
    double each, mean; /* 0 for none */
} limits;

static void compare_all(yk_program *translated, yk_program *peer, bool has_filter, limits most)
{
    const yk_device_info *info = yk_device_describe(yk_context_device(yk_program_context(peer)));
    size_t scale = info->type == YK_DEVICE_CPU ? 1 : 8, length = scale * 1024,
           count = length * length;
    size_t matrix = scale * 256, crowd = scale * scale * 2048;
    const work jobs[] = {{"saxpy", count, count, blocks(count / BLOCK)},
                         {"stencil", length, count, square(length)},
                         {"product", matrix, 2 * matrix * matrix, square(matrix)},
                         {"reduction", count, count, blocks(length / 4)},
                         {"histogram", count, count, blocks(length / 4)},
                         {"bodies", crowd, 4 * crowd, blocks(crowd / BLOCK)},
                         {"filter", length / 4, count / 4, square(length / 4)}};
    const size_t job_count = sizeof jobs / sizeof *jobs - !has_filter;
    double mean = 1;
    for (size_t i = 0; i < job_count; i++)
        mean *= pow(compare(translated, peer, &jobs[i], most.each), 1.0 / (double)job_count);
    bench_table_figure("geometric mean", bench_format("time %.2f", mean).text,
                       most.mean > 0 ? bench_format("at most %.2f", most.mean).text : NULL,
                       mean <= most.mean);
}

static void measure(yk_device *device)
{
    const yk_device_info *info = yk_device_describe(device);
    yk_scope *scope = yk_scope_open();
    yk_device *twin = cuda_twin(device);
    yk_context *opencl = context_of(device), *cuda = twin ? context_of(twin) : NULL;
    double first_on_opencl = cuda ? time_first_build(opencl) : 0;
    double first_on_cuda = cuda ? time_first_build(cuda) : 0;
    yk_program *native = load(opencl, "kernels.cl");

    printf("\n### CUDA C++ on %s: %s, %s\n", info->selector, info->name, info->driver_version);
    bench_table_begin(cuda ? "Native CUDA" : "OpenCL C");
    compare_all(load(opencl, "kernels.cu"), cuda ? load(cuda, "kernels.cu") : native, false,
                (limits){.mean = cuda ? 1.10 : 1.25});
    compare_assertion(opencl);

    printf("\n### OpenCL C %s\n", cuda ? "on CUDA, on the same card" : "there and back");
    bench_table_begin("Native OpenCL");
    if (cuda) {
        compare_all(load(cuda, "kernels.cl"), native, true, (limits){1.15, 1});
        compare_cold_builds(cuda, opencl);
        print_first_builds(first_on_cuda, first_on_opencl);
    } else {
        yk_binary *there = yk_binary_translate(path_of("kernels.cl"), YK_BACKEND_CUDA, NULL);
        compare_all(yk_program_from_binary(opencl, there), native, true, (limits){0});
    }
    yk_scope_close(scope);
}

int main(void)
{
    yk_device *const *device = bench_devices(YK_DEVICE_FILTER(.backend = YK_BACKEND_OPENCL));
    bench_print_host();
    for (; *device; device++)
        measure(*device);
    return bench_exit_status();
}
