#include "backend/cuda/options.h"

#include "backend/cuda/standard_headers.h"
#include "base/memory.h"

#include <string.h>

static void add(yk_nvrtc_options *options, const char *name, const char *value)
{
    const char **items = yk_grow(options->items, options->count, sizeof *items);
    if (items) {
        options->items = items;
        items[options->count++] = yk_format("%s%s", name, value);
    }
    options->out_of_memory |= !items || !items[options->count - 1];
}

/* What follows the option's short or long name, or NULL if it is another option. */
static const char *after_name(const char *option, const char *brief, const char *full)
{
    const char *name = option[0] && option[1] == '-' ? full : brief;
    return strncmp(option, name, strlen(name)) == 0 ? option + strlen(name) : NULL;
}

static const char *architecture_in(const char *option)
{
    return after_name(option, "-arch=", "--gpu-architecture=");
}

static bool has_option(const yk_compile_input *input, const char *brief, const char *full)
{
    for (const char *const *option = input->options; *option; option++)
        if (after_name(*option, brief, full))
            return true;
    return false;
}

static bool is_at_least(const yk_nvrtc *nvrtc, int major, int minor)
{
    return nvrtc->major > major || (nvrtc->major == major && nvrtc->minor >= minor);
}

const char *yk_nvrtc_architecture(const yk_compile_input *input, const char *given)
{
    for (const char *const *option = input->options; *option; option++)
        if (architecture_in(*option))
            given = architecture_in(*option);
    return given;
}

/* A translation uses nothing of CUDA's runtime API, and textures only through these functions. */
static bool needs_few_declarations(const yk_compile_input *input)
{
    static const char *const functions[] = {"tex1D",  "tex2D",  "tex3D",
                                            "surf1D", "surf2D", "surf3D"};
    bool needs_few = input->is_translation;
    for (size_t i = 0; needs_few && i < YK_COUNT_OF(functions); i++)
        needs_few = !strstr(input->text, functions[i]);
    return needs_few;
}

/* The language that nvcc accepts by default. */
static void add_language(const yk_nvrtc *nvrtc, const yk_compile_input *input,
                         yk_nvrtc_options *options)
{
    if (!input->is_translation)
        add(options, "--pre-include=", YK_PRELUDE);
    if (!has_option(input, "-std", "--std"))
        add(options, "--std=", "c++17");
    if (is_at_least(nvrtc, 11, 5))
        add(options, "--device-int128", "");
    /* The rest takes a seventh of a small kernel's build. */
    if (is_at_least(nvrtc, 12, 4) && needs_few_declarations(input))
        add(options, "--minimal", "");
}

yk_status yk_nvrtc_options_list(const yk_toolchain *toolchain, const yk_compile_input *input,
                                bool for_debug, yk_nvrtc_options *options)
{
    add(options, "--gpu-architecture=", for_debug ? toolchain->virtual_target : toolchain->target);
    add_language(&toolchain->nvrtc, input, options);
    /* NVRTC's own cache would start the driver, and keep a second copy of each binary. */
    if (is_at_least(&toolchain->nvrtc, 12, 9))
        add(options, "--no-cache", "");
    if (input->math == YK_MATH_FAST)
        add(options, "--use_fast_math", "");
    else if (input->flushes_denormals)
        add(options, "--ftz=", "true");
    for (const char *const *option = input->options; *option; option++) {
        bool drops_types = for_debug && after_name(*option, "-dopt", "--dopt");
        if (!architecture_in(*option) && !drops_types)
            add(options, *option, "");
    }
    if (for_debug && !has_option(input, "-G", "--device-debug")) {
        add(options, "--device-debug", "");
        add(options, "--undefine-macro=", "__CUDACC_DEBUG__"); /* both see the same source */
    }
    for (const char *const *folder = input->folders; *folder; folder++)
        add(options, "--include-path=", *folder);
    for (size_t i = 0; i < toolchain->folder_count; i++)
        add(options, "--include-path=", toolchain->folders[i]);
    return options->out_of_memory ? YK_ERROR_MEMORY : YK_OK;
}

void yk_nvrtc_options_free(yk_nvrtc_options *options)
{
    for (size_t i = 0; i < options->count; i++)
        free((void *)options->items[i]);
    free(options->items);
}
