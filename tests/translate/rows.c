#include "rows.h"

#include <float.h>

enum {
    EDGES = 24
};

/* clang-format off */
static const u64 edge_words[EDGES] = {
    0, 1, 2, 31, 32, 33, 0x80, 0xff, 0x8000, 0xffff, 0x800000, 0xffffff, 0x1000001, 0x7fffffff,
    0x80000000, 0xffffffff, 0x80808080, 0x7f7f7f7f, 0x80008000, 0x100000000, 0x20000000000001,
    0x7fffffffffffffff, 0x8000000000000000, 0xffffffffffffffff};
static const float edge_floats[EDGES] = {
    0.0F, -0.0F, 1, -1, 0.5F, -0.5F, 1.5F, 2.5F, -2.5F, 3, 0.1F, 1 + FLT_EPSILON, 1 + 0x1p-11F,
    65520, 0x1p-25F, 0x1p31F, -0x1p63F, FLT_MIN, FLT_TRUE_MIN, FLT_MAX, -FLT_MAX, INFINITY,
    -INFINITY, NAN};
static const double edge_doubles[EDGES] = {
    0.0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 3, 0.1, 1 + DBL_EPSILON, 1 + 0x1p-11 + 0x1p-40,
    1 + 0x1p-8 + 0x1p-40, 0x1p31 - 0.5, 0x1p64, -0x1p63, DBL_MIN, DBL_TRUE_MIN, DBL_MAX, -DBL_MAX,
    INFINITY, -INFINITY, NAN};
/* clang-format on */

/* The first threads have each pair of edge values. */
static void choose_operands(row_run *run)
{
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT_OF(run->words); i++) {
        size_t thread = i / 3;
        size_t edge = (size_t[]){thread, thread / EDGES, next_random(&state)}[i % 3] % EDGES;
        u64 word = (u64)next_random(&state) << 32;
        word |= next_random(&state);
        int scale = thread % 4 ? (int)(thread % 4) * 2 - 2 : (int)(next_random(&state) % 64) - 32;
        double real = ldexp((double)(s64)word, scale - 63);
        bool is_edge = thread / EDGES < EDGES;
        run->words[i] = is_edge ? edge_words[edge] : word;
        run->floats[i] = is_edge ? edge_floats[edge] : (float)real;
        run->doubles[i] = is_edge ? edge_doubles[edge] : real;
    }
}

static void run_rows(yk_kernel *kernel, void (*rows)(row_run *run))
{
    row_run *run = test_allocate(sizeof *run);
    choose_operands(run);
    test_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0"); /* else it compiles the kernel again */
    size_t count = COUNT_OF(run->words);
    yk_buffer *results = zeroed_buffer(YK_ULONG, MAX_ROWS * ROW_THREADS);
    yk_range range = yk_range_grid(YK_RANGE(ROW_THREADS / ROW_GROUP), YK_RANGE(5, 8, 2));
    assert_ok(YK_LAUNCH(the.queue, kernel, range, buffer_of(YK_ULONG, count, run->words),
                        buffer_of(YK_FLOAT, count, run->floats),
                        buffer_of(YK_DOUBLE, count, run->doubles), results));
    run->results = contents_of(results);
    for (; run->thread < ROW_THREADS; run->thread++) {
        run->row = 0;
        rows(run);
        assert_true(run->row > 0);
    }
    if (run->failures)
        test_fail("%zu results differ from the host's", run->failures);
}

void check_rows(const char *file, const char *kernel, void (*rows)(row_run *run))
{
    run_rows(cuda_kernel(file, kernel), rows);
}

void check_opencl_rows(const char *file, const char *standard, void (*rows)(row_run *run))
{
    test_need_translator();
    test_setenv("YOKE_ROUND_TRIP", "1");
    const yk_program_options *options =
        YK_PROGRAM_OPTIONS(.compiler_options = YK_LIST(test_format("-cl-std=%s", standard)));
    yk_program *program = yk_program_load(the.context, kernel_path(file), options);
    assert_ok(program);
    run_rows(yk_kernel_create(program, "rows"), rows);
}

static u64 next_result(row_run *run)
{
    fesetround(FE_TONEAREST);
    assert_true(run->row < MAX_ROWS);
    return run->results[run->row++ * ROW_THREADS + run->thread];
}

static double next_real(row_run *run)
{
    double real;
    memcpy(&real, (u64[]){next_result(run)}, sizeof real);
    return real;
}

/* Prints only the first failure of each row. */
static void report(row_run *run, const char *text, const char *difference)
{
    BEGIN_ROWS;
    run->failures++;
    if (!run->reported[run->row - 1])
        printf("%s is %s\n    in thread %zu%s%s: A=%#llx B=%#llx C=%#llx x=%a y=%a z=%a X=%a Y=%a "
               "Z=%a\n",
               text, difference, i, run->subject ? " for " : "", run->subject ? run->subject : "",
               A, B, C, x, y, z, X, Y, Z);
    run->reported[run->row - 1] = true;
}

void check_integer(row_run *run, const char *text, u64 wanted)
{
    u64 found = next_result(run);
    if (found != wanted)
        report(run, text, test_format("%#llx, not %#llx", found, wanted));
}

void check_real(row_run *run, const char *text, double wanted)
{
    double found = next_real(run);
    if (isnan(wanted) ? !isnan(found) : found != wanted || !signbit(found) != !signbit(wanted))
        report(run, text, test_format("%a, not %a", found, wanted));
}

/* On CUDA, infinity counts as one step past the largest double: its hypot(DBL_MAX, 1) gives it. */
void check_near(row_run *run, const char *text, long double wanted, long double tolerance)
{
    double found = next_real(run);
    long double counted = the.is_cuda && isinf(found) ? copysignl(0x1p1024L, found) : found;
    long double error = fabsl(counted - wanted);
    if (isnan(wanted) ? !isnan(found) : found != wanted && !(error <= tolerance))
        report(run, text,
               test_format("%.17g, not within %.3Lg of %.17Lg", found, tolerance, wanted));
}

/* What rounds to infinity may be that, or near the exact value. */
void check_ulps(row_run *run, const char *text, real_format format, long double wanted, double ulps)
{
    double found;
    memcpy(&found, &run->results[run->row * ROW_THREADS + run->thread], sizeof found);
    if (ulps == 0 || wanted == 0 || !isfinite(wanted) || isinf(found))
        check_real(run, text, narrowed(wanted));
    else
        check_near(run, text, wanted, ulps * spacing_at(format, wanted));
}
