/* Whole files, of which NVRTC gets only the device code. With no GPU to run them, the kernels check
 * themselves by static_assert. */
#include "nvrtc/fixture.h"

static yk_binary *try_whole(const char *source, const yk_program_options *options)
{
    test_need_translator();
    return try_compile(source, options);
}

#define assert_whole_fails(source, ...) \
    assert_refused(try_whole(source, NULL), YK_ERROR_BUILD, "yk_binary_compile", __VA_ARGS__)

TEST(a_whole_file_gives_its_kernels_and_the_instances_that_it_launches)
{
    test_write("helpers.h", "#pragma once\n"
                            "#include <unistd.h>\n"
                            "#include <cublas_absent.h>\n"
                            "#define OPEN namespace app {\n"
                            "#define KERNEL(name) __global__ void name(int *) {}\n"
                            "static cublasHandle_t handle;\n"
                            "struct timer { FILE *log; void start() { sleep(1); } };\n");
    test_write("table.inc", "1, 2, 3\n");
    yk_binary *binary = try_whole(
        "#include \"helpers.h\"\n"
        "using namespace std;\n"
        "int sizes[] = {\n#include \"table.inc\"\n};\n"
        "OPEN void report() {}\n"
        "KERNEL(made) void other() {} }\n"
        "extern \"C\" { int count; __global__ void plain(int count) { asm(\"exit;\"); } }\n"
        "template <class T, int N> __global__ void fill(T *out) { *out = N; }\n"
        "template <class T> __global__ void pick(T *) {}\n"
        "template <class T> __global__ void pick(T *, int) {}\n"
        "template <class F> __global__ void apply(F) {}\n"
        "template <class T> void launch(T *out) { fill<T, 2 * sizeof(T)><<<1, 1>>>(out); }\n"
        "template void launch(short *);\n"
        "int main() {\n"
        "    cublasCreate(&handle);\n"
        "    launch((int64_t *)0);\n"
        "    pick<<<1, 1>>>(sizes, 1);\n"
        "    apply<<<1, 1>>>([] __device__() {});\n"
        "}\n",
        YK_PROGRAM_OPTIONS(.instances = YK_LIST("fill<float, 1>")));
    assert_ok(binary);
    assert_kernels(binary, "app::made", "plain", "fill<float, 1>", "fill<long long, 16>",
                   "fill<short, 4>", "pick<int>");
    assert_contains(yk_binary_describe(binary)->log, "kernel.cu:12: note: left out an instance");
}

/* The values are those of nvcc --expt-relaxed-constexpr. */
TEST(device_code_means_what_it_did_beside_the_host_code)
{
    assert_ok(try_whole(
        "#include <sys/param.h>\n"
        "#ifndef RAND_MAX\n#define RAND_MAX 1\n#endif\n"
        "#if defined __linux__ && defined __GNUC__ && NBBY == 8\n#define SEEN 1\n#endif\n"
        "#define JOIN(a, b) a##b\n"
        "constexpr int twice(int x) { return 2 * x; }\n"
        "const int size = twice(3); const float half = 0.5, quarter = half * half;\n"
        "const int pasted_3 = 3;\n"
        "template <class T> struct traits { enum { value = 1 }; };\n"
        "template <> struct traits<int> { enum { value = 2 }; void print() { puts(\"\"); } };\n"
        "struct shape { int sides; virtual void draw() { puts(\"\"); } static int count; } first;\n"
        "struct base { int a; char b; base(FILE *file) : a(getc(file)) {} };\n"
        "struct derived : base { char c; };\n"
        "_Pragma(\"pack(push, 1)\") void host() {}\n"
        "struct packed { char a; int b; };\n"
        "#pragma pack(pop)\n"
        "char which(int) { return 0; }\n"
        "__device__ int which(long) { return 0; }\n"
        "#if __CUDA_ARCH__ == 900\n"
        "void only_here() {}\n"
        "__global__ void check(u_int16_t *out) {\n"
        "    static_assert(RAND_MAX == 2147483647 && SEEN && MAX(1, 2) == 2, \"macros\");\n"
        "    static_assert(size == 6 && twice(2) == 4 && JOIN(pasted_, 3) == 3, \"constants\");\n"
        "    static_assert(traits<int>::value == 2 && sizeof(which(0)) == 1, \"choices\");\n"
        "    static_assert(sizeof(shape) == 16 && sizeof(derived) == 8, \"layouts\");\n"
        "    static_assert(sizeof(packed) == 5 && sizeof(*out) == 2 && __LINE__ == 29, \"rest\");\n"
        "    register int is_nan = isnan(*out * quarter);\n"
        "    *out = is_nan;\n"
        "}\n"
        "#endif\n"
        "#ifdef __CUDACC_RTC__\nvoid unseen_by_clang() {}\n#endif\n",
        YK_PROGRAM_OPTIONS(.instances = YK_LIST("check"),
                           .compiler_options = YK_LIST("-arch=sm_90"))));
}

TEST(a_launch_may_give_functions_to_a_template)
{
    yk_binary *binary =
        try_whole("__device__ void up(int *) {}\n"
                  "__device__ void down(float *) {}\n"
                  "template <void F(int *), void G(float *)> __global__ void k() {}\n"
                  "int main() { k<up, down><<<1, 1>>>(); }\n",
                  NULL);
    assert_ok(binary);
    assert_kernels(binary, "k<&(up(int*)), &(down(float*))>");
}

TEST(device_code_sees_nvcc_and_the_members_that_are_left_out)
{
    assert_ok(
        try_whole("#include <string>\n"
                  "#ifdef __NVCC__\nconst int is_nvcc = 1;\n#else\nconst int is_nvcc = 0;\n#endif\n"
                  "struct named { static std::string name(std::string s) { return s; } };\n"
                  "template <class T, class = void> const int has_name = 0;\n"
                  "template <class T> const int has_name<T, decltype((void)&T::name)> = 1;\n"
                  "__global__ void k() { static_assert(is_nvcc && has_name<named>, \"\"); }\n",
                  NULL));
}

TEST(device_code_may_have_the_names_of_the_hosts_constants_and_types)
{
    assert_ok(try_whole("#include <cmath>\n#include <string>\n#include <vector>\n"
                        "#define TWICE(x) (2 * (x))\n"
                        "static int ask() { return getchar(); }\n"
                        "const int n = ask(), width = ask(), N = ask(), done = ask();\n"
                        "const float dt = std::sqrt(2.0f);\n"
                        "const std::string name = \"scale\";\n"
                        "struct data { std::vector<float> values; };\n"
                        "const int both = 3;\n"
                        "struct box { int width; };\n"
                        "template <int N> __device__ int times(int name) { return N * name; }\n"
                        "__global__ void k(float *data, int n, box in) {\n"
                        "    float dt = TWICE(n) + in.width;\n"
                        "    if (!n) goto done;\n"
                        "    *data = [=](int name) { return dt * times<2>(name); }(n);\n"
                        "done:\n"
                        "    { const int both = 4; static_assert(both + ::both == 7, \"\"); }\n"
                        "}\n",
                        NULL));
}

TEST(a_static_assertion_goes_with_the_code_that_it_is_about)
{
    const char *source = "#include <vector>\n"
                         "struct list { std::vector<int> values; };\n"
                         "static_assert(sizeof(list) >= 8, \"host\");\n"
                         "const int tile = TILE, limit = 32;\n"
                         "const int lanes = 4;\n"
                         "static_assert(tile <= limit, \"too large\");\n"
                         "static_assert(TILE % lanes == 0, \"uneven\");\n"
                         "static_assert(TILE > 0, \"empty\");\n"
                         "__global__ void k(int *out) { *out = tile; }\n";
    assert_ok(try_whole(source, YK_PROGRAM_OPTIONS(.defines = YK_LIST("TILE=32"))));
    static const char *const faults[][2] = {
        {"TILE=64", "too large"}, {"TILE=7", "uneven"}, {"TILE=0", "empty"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_refused(try_whole(source, YK_PROGRAM_OPTIONS(.defines = YK_LIST(faults[i][0]))),
                       YK_ERROR_BUILD, "yk_binary_compile", faults[i][1]);
}

TEST(the_compilers_macros_serve_in_expressions_too)
{
    assert_ok(try_whole("__global__ void k() { static_assert(__GNUC__ >= 4 && __NVCC__, \"\"); }\n"
                        "int main() { return __GNUC__; }\n",
                        NULL));
}

TEST(a_name_from_a_hosts_header_is_host_code_too)
{
    static const char *const sources[] = {
        "#include <stdio.h>\nstruct logger { FILE *to; };\n__global__ void k() {}\n",
        "#include <cuda.h>\n__global__ void k(CUtexObject) {}\n",
        "#include <cuda_runtime.h>\nstruct gpu { cudaDeviceProp is; };\n__global__ void k() {}\n",
        "#include <math.h>\n__global__ void k(float *x) { *x = std::sqrt(*x); }\n"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        yk_binary *binary = try_whole(sources[i], NULL);
        assert_ok(binary);
        assert_kernels(binary, "k");
    }
    assert_whole_fails("__global__ void k(cudaTypo) {}\n", "kernel.cu:1: error:", "cudaTypo");
}

TEST(errors_in_a_whole_files_device_code_have_their_lines)
{
    test_write("part.cuh", "int helper() { return 1; }\n"
                           "__global__ void calls(int *out) { *out = helper(); }\n");
    /* The macro has the compiler read headers from disk. */
    assert_whole_fails("#define PART \"part.cuh\"\n#include PART\n"
                       "int main() {\n}\n"
                       "void unmarked(int *out) { out[threadIdx.x] = 1; }\n",
                       "part.cuh:2: error:", "helper");
    assert_contains(yk_last_error()->log, "kernel.cu:5: error:");
    assert_null(strstr(yk_last_error()->log, "kernel.cu:3"));
}

TEST(a_misspelt_type_is_no_host_code)
{
    assert_whole_fails("\nflaot scale;\n__global__ void k() {}\n", "kernel.cu:2:", "flaot");
    assert_kernels(try_whole("float scale;\n__global__ void k() {}\n", NULL), "k");
}

TEST(clangs_headers_do_not_come_from_the_working_folder)
{
    test_write("lib/clang/19/include/stdarg.h", "#define LANES 3\n");
    assert_ok(try_whole("#include <stdarg.h>\n"
                        "#ifdef LANES\n#error\n#endif\n"
                        "__global__ void k() {}\nint main() {}\n",
                        NULL));
}

TEST(only_the_first_build_of_a_whole_file_needs_the_translator)
{
    const char *source = "#include \"host.h\"\n__global__ void k() {}\n";
    test_write("host.h", "int main() {}\n");
    assert_ok(try_whole(source, NULL));
    test_setenv("YOKE_TRANSLATOR", "none");
    assert_kernels(compile(source, NULL), "k");

    test_write("host.h", "#include <fstream>\n");
    assert_refused(try_compile(source, NULL), YK_ERROR_UNSUPPORTED, "yk_binary_compile",
                   "has host code", "yoke-translate", "YOKE_TRANSLATOR names none");
    assert_contains(yk_last_error()->log, "host.h:1: error:", "fstream");
    test_write("host.h", "#include \"settings.h\"\n");
    assert_refused(try_compile(source, NULL), YK_ERROR_BUILD, "yk_binary_compile",
                   "host.h:1: error:", "settings.h");
}
