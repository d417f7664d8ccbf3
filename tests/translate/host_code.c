/* Whole files, whose host code may not compile here. No library has a header "cublas_absent.h", but
 * its name is enough to make it cuBLAS's. */
#include "fixture.h"

#define ABSENT_LIBRARY "#include <cublas_absent.h>\n"

static yk_program *load(const char *source)
{
    test_need_translator();
    return yk_program_load(the.context, test_write("whole.cu", source), NULL);
}

static void assert_stores(yk_program *program, const char *name, int expected)
{
    yk_buffer *out = zeroed_buffer(YK_INT, 1);
    assert_ok(YK_LAUNCH(the.queue, yk_kernel_create(program, name), GRID(1, 1), out));
    assert_int_equal(*(int *)contents_of(out), expected);
}

static const char *log_of(yk_program *program)
{
    return yk_binary_describe(yk_program_binary(program))->log;
}

/* assert_not_built(source, words of the log...) */
#define assert_not_built(source, ...)                                     \
    (assert_refused(load(source), YK_ERROR_BUILD, "yk_program_load", ""), \
     assert_contains(yk_last_error()->log, __VA_ARGS__))

TEST(a_program_with_main_and_the_standard_library_gives_its_kernels)
{
    yk_program *program = load("#include <cuda_runtime.h>\n"
                               "#include <vector>\n"
                               "template <int N> __global__ void store(int *out) { *out = N; }\n"
                               "int main() {\n"
                               "    std::vector<int> host(4);\n"
                               "    int *device;\n"
                               "    cudaMalloc(&device, host.size() * sizeof(int));\n"
                               "    store<7><<<1, dim3(1, 1), 0, 0>>>(device);\n"
                               "    return cudaDeviceSynchronize() != cudaSuccess;\n"
                               "}\n");
    assert_stores(program, "store<7>", 7);
    assert_null(strstr(log_of(program), "left out"));
}

TEST(code_that_needs_an_absent_library_is_left_out_and_named)
{
    test_write("helpers.h", "static cublasHandle_t handle;\n"
                            "inline void start() { cublasCreate(&handle); }\n"
                            "#define FIVE 5\n");
    test_write("noise.h",
               the.is_cuda ? "" : "__global__ void noise(int *out) { *out = curand_next(); }\n");
    yk_program *program = load("\xEF\xBB\xBF#include <cublas_absent.h> // caf\xE9\r\n"
                               "#include <curand_absent.h>\r\n"
                               "#include \"helpers.h\"\r\n"
                               "template <int N> __global__ void store(int *out) { *out = N; }\r\n"
                               "#include \"noise.h\"\r\n"
                               "int main() { /* \xFC\xDF */\r\n"
                               "    cublasSetStream(handle, \\\r\n 0);\r\n"
                               "#define SIX 6\r\n"
                               "    store<FIVE><<<1, 1>>>(nullptr);\r\n"
                               "}\r\n"
                               "__global__ void line(int *out) { *out = 100 * SIX + __LINE__; }");
    assert_stores(program, "store<5>", 5);
    assert_stores(program, "line", 612);
    if (the.is_cuda)
        return; /* NVRTC gets no host code at all, and refuses no single kernel */
    assert_contains(log_of(program), "whole.cu:1: note: left out an #include", "cublas_absent.h",
                    "helpers.h:1: note: left out host code", "cublasHandle_t",
                    "whole.cu:7: note: left out host code");
    assert_refused(yk_kernel_create(program, "noise"), YK_ERROR_UNSUPPORTED, "yk_kernel_create",
                   "an absent library (curand_next)", "noise.h:1");
}

TEST(kernels_have_the_types_that_a_librarys_header_would_bring)
{
    yk_program *program =
        load(ABSENT_LIBRARY
             "#include <cufft_absent.h>\n"
             "#include <cuda.h>\n"
             "typedef __nv_bfloat16 number;\n"
             "__global__ void sizes(int *out) {\n"
             "    *out = 100 * sizeof(number) + 10 * sizeof(cufftComplex) + sizeof(CUtexObject);\n"
             "}\n");
    assert_stores(program, "sizes", 288);
}

TEST(kernels_have_the_headers_that_nvcc_implies)
{
    yk_program *program = load(
        "__global__ void implied(int *out) { clock_t one = EXIT_FAILURE; *out = std::move(one); }\n"
        "int main() {}\n");
    assert_stores(program, "implied", 1);
}

TEST(what_only_nvcc_accepts_is_accepted)
{
    require_opencl("NVRTC is nvcc's own front end");
    yk_program *program = load("#define UNIT \"s\"\n"
                               "__global__ void old(int *out) {\n"
                               "    register int narrowed[] = {2.5};\n"
                               "    *out = narrowed[0] + sizeof(\"m\"UNIT);\n"
                               "}\n"
                               "__global__ void aligned(int *out) {\n"
                               "    __shared__ alignas(64) char first[3];\n"
                               "    static __shared__ alignas(float4) char second[3];\n"
                               "    *out = __alignof__(first) + __alignof__(second);\n"
                               "}\n");
    assert_stores(program, "old", 5);
    assert_stores(program, "aligned", 64 + 16);
}

TEST(what_clang_cannot_compile_for_a_device_refuses_only_its_kernel)
{
    require_opencl("NVRTC compiles all kernels or none");
    static const char *const refused[][3] = {
        {"parent", "dynamic parallelism", "whole.cu:3"},
        {"frees", "CUDA's runtime from device code (cudaFree)", "whole.cu:4"},
        {"timer", "inline PTX", "whole.cu:5"},
        {"unrolled", "an absent library (cub)", "whole.cu:8"},
    };
    yk_program *program =
        load("#include <cub/absent.cuh>\n"
             "template <int N> __global__ void child(int *out) { *out = N; }\n"
             "__global__ void parent(int *out) { child<1><<<1, 1>>>(out); }\n"
             "__global__ void frees(int *out) { cudaFree(out); }\n"
             "__global__ void timer(int *out) { asm(\"mov.u32 %0, %clock;\" : \"=r\"(*out)); }\n"
             "__global__ void unrolled(int *out) {\n"
             "#pragma unroll\n"
             "    for (int i = 0; i < 4; i++) out[i] = cub::LaneId();\n"
             "}\n"
             "__global__ void plain(int *out) { *out = 9; }\n");
    assert_stores(program, "plain", 9);
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_refused(yk_kernel_create(program, refused[i][0]), YK_ERROR_UNSUPPORTED,
                       "yk_kernel_create", refused[i][1], refused[i][2]);
}

TEST(a_missing_header_of_the_users_is_an_error)
{
    assert_not_built("#include \"settings.h\"\n"
                     "#ifndef SIZE\n#define SIZE 1\n#endif\n"
                     "__global__ void size(int *out) { *out = SIZE; }\n",
                     "whole.cu:1", "settings.h",
                     the.is_cuda ? "open source file" : "file not found");
}

TEST(a_kernel_may_not_depend_on_an_absent_librarys_macro)
{
    assert_not_built(ABSENT_LIBRARY "#ifdef CUBLAS_VERSION\ntypedef long number;\n"
                                    "#else\ntypedef int number;\n#endif\n"
                                    "__global__ void size(int *out) { *out = sizeof(number); }\n",
                     "whole.cu:2: error: device code may depend on CUBLAS_VERSION");
    assert_not_built(ABSENT_LIBRARY "#define MAJOR CUBLAS_VER_MAJOR\n"
                                    "__global__ void major(int *out) {\n"
                                    "#if MAJOR > 11\n*out = 1;\n#endif\n}\n",
                     "whole.cu:4: error: device code may depend on CUBLAS_VER_MAJOR");
}

TEST(nothing_is_left_out_that_another_declaration_would_stand_in_for)
{
    assert_not_built(ABSENT_LIBRARY
                     "template <class T> struct traits { enum { size = 1 }; };\n"
                     "template <> struct traits<int> { enum { size = 2 }; cublasMath_t math; };\n"
                     "__global__ void size(int *out) { *out = traits<int>::size; }\n",
                     "whole.cu:3", "cublasMath_t");
    assert_not_built(ABSENT_LIBRARY "typedef char number;\n"
                                    "namespace inner {\n"
                                    "using number = cublasMath_t;\n"
                                    "__global__ void size(int *out) { *out = sizeof(number); }\n"
                                    "}\n",
                     "whole.cu:4", "cublasMath_t");
}

TEST(an_error_in_device_code_stays_an_error)
{
    assert_not_built(ABSENT_LIBRARY "__global__ void typo(int *out) { *out = threadIdy.x; }\n",
                     "whole.cu:2", "threadIdy",
                     the.is_cuda ? "1 error detected" : "1 error generated");
    const char *first = strstr(yk_last_error()->log, "error: ");
    assert_true(first && !strstr(first + 1, "error: "));
}

TEST(include_paths_in_the_environment_change_nothing)
{
    test_write("toolkit/cuda_runtime.h", "#error a toolkit's header\n");
    test_setenv("CPATH", test_path("toolkit"));
    assert_stores(load("#include <cuda_runtime.h>\n__global__ void one(int *out) { *out = 1; }\n"),
                  "one", 1);
}
