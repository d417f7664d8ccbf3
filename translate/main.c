/* yoke-translate turns CUDA C++ into OpenCL C, and OpenCL C into CUDA C++. The library starts it,
 * so that LLVM stays out of programs whose drivers load an LLVM of their own, and a crash here is
 * only an error there. */
#include "device_code.h"
#include "translate.h"

#include <getopt.h>
#include <sys/resource.h>

static const char usage[] =
    "Usage: yoke-translate --to opencl|cuda [OPTION]... FILE\n"
    "   or: yoke-translate --device-code [OPTION]... FILE\n"
    "   or: yoke-translate --precompile\n"
    "Writes the kernels of FILE to standard output: CUDA C++ as OpenCL C, or the reverse.\n"
    "The library and 'yoke build FILE --for opencl -o OUT.cl' run it for you.\n"
    "\n"
    "  -I DIR, -D NAME[=VALUE]  as for a compiler\n"
    "  --instance NAME          also this instance of a template\n"
    "  --fast-math              allow fast approximations\n"
    "  --option OPTION          pass this to clang\n"
    "  --device-code            only take the host code out of CUDA C++, for NVRTC\n"
    "  --precompile             renew the precompiled headers, as after a system upgrade\n";

static void read_option(request *wanted, int letter)
{
    if (letter == 'h') {
        fputs(usage, stdout);
        leave(EXIT_SUCCESS);
    }
    if (letter == 'p') {
        precompile_preludes();
        leave(EXIT_SUCCESS);
    }
    if (letter == '?')
        die(EXIT_USAGE, "%s", usage);
    if (letter == 't')
        wanted->target = strcmp(optarg, to_opencl.name) == 0 ? &to_opencl
                         : strcmp(optarg, to_cuda.name) == 0 ? &to_cuda
                                                             : NULL;
    wanted->fast_math |= letter == 'f';
    wanted->only_device_code |= letter == 'd';
    if (letter == 'I' || letter == 'D')
        list_add(&wanted->options, text("-%c", letter));
    if (letter == 'I' || letter == 'D' || letter == 'o')
        list_add(&wanted->options, optarg);
    if (letter == 'i')
        list_add(&wanted->instances, optarg);
}

static request read_request(int count, char **words)
{
    static const struct option options[] = {
        {"to", required_argument, NULL, 't'},     {"instance", required_argument, NULL, 'i'},
        {"option", required_argument, NULL, 'o'}, {"fast-math", no_argument, NULL, 'f'},
        {"device-code", no_argument, NULL, 'd'},  {"help", no_argument, NULL, 'h'},
        {"precompile", no_argument, NULL, 'p'},   {0}};
    request wanted = {0};
    for (int letter; (letter = getopt_long(count, words, "I:D:h", options, NULL)) != -1;)
        read_option(&wanted, letter);
    if (optind != count - 1 || (!wanted.target && !wanted.only_device_code))
        die(EXIT_USAGE, "%s", usage);
    wanted.path = words[optind];
    wanted.fast_math |= list_has_text(&wanted.options, "-cl-fast-relaxed-math");
    return wanted;
}

/* Clang's limits on nesting count on this much. */
static void widen_stack(void)
{
    const rlim_t bytes = 8 << 20;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= bytes)
        return;
    limit.rlim_cur = limit.rlim_max < bytes ? limit.rlim_max : bytes;
    setrlimit(RLIMIT_STACK, &limit);
}

int main(int count, char **words)
{
    widen_stack();
    request wanted = read_request(count, words);
    if (wanted.only_device_code)
        print_device_code(&wanted, stdout);
    else
        print_translation(&wanted, compile_source(&wanted), stdout);
    leave(ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS);
}
