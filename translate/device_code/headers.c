/* A header for the host gives way to one that has just the macros and numeric types that the
 * remaining code names, so that an #if goes as it does in nvcc. */
#include "backend/cuda/standard_headers.h"
#include "device_code/source.h"

static bool starts_with_any(const char *name, const char *const *starts)
{
    while (*starts && !starts_with(name, *starts))
        starts++;
    return *starts != NULL;
}

static bool is_standard(const char *name)
{
    for (size_t i = 0; i < yk_standard_header_count; i++)
        if (strcmp(yk_standard_headers[i].name, name) == 0)
            return true;
    return false;
}

static bool includes(const whole_source *whole, const char *name)
{
    for (size_t i = 0; i < whole->includes.count; i++)
        if (strcmp(((const include *)whole->includes.items[i])->name, name) == 0)
            return true;
    return false;
}

/* These libraries have headers for each side. */
static bool is_for_devices(const whole_source *whole, const include *one)
{
    if (starts_with_any(one->name, YK_LIST("cuda/", "curand_kernel.h")))
        return true;
    if (strcmp(one->name, "curand.h") == 0)
        return includes(whole, "curand_kernel.h");
    if (starts_with(one->name, "cub/device/") ||
        (starts_with(one->name, "thrust/") &&
         !starts_with_any(one->name + strlen("thrust/"),
                          YK_LIST("functional.h", "iterator/", "pair.h", "swap.h", "tuple.h"))))
        return false;
    for (size_t i = 0; i < whole->needed.all.count; i++)
        if (libraries_offer_device_code(one->library, whole->needed.all.items[i]))
            return true;
    return false;
}

/* A missing header stays: it is the toolkit's, or an error. */
static bool stays(const whole_source *whole, const include *one)
{
    if (one->library)
        return is_for_devices(whole, one);
    /* NVRTC has what these declare for device code built in. */
    if (starts_with_any(one->name, YK_LIST("builtin_types.h", "channel_descriptor.h",
                                           "cuda_profiler_api.h", "device_functions.h", "driver_",
                                           "host_defines.h", "math_functions.h", "texture_types.h",
                                           "vector_functions.h", "vector_types.h")))
        return false;
    return !one->header || is_standard(one->name) || is_ours(one->header) ||
           starts_with_any(one->name, YK_LIST("cuda_", "cooperative_groups", "nv/"));
}

static FILE *definitions_for(const whole_source *whole, CXFile file, FILE *implied)
{
    const include *origin = map_get(&whole->origins, file);
    return origin ? origin->definitions->stream : implied;
}

/* The toolkit's headers would take NVRTC for GCC or nvcc, so the user's files get another name. */
static bool names_a_compiler(const char *name)
{
    return starts_with(name, "__GNU") || strcmp(name, "__NVCC__") == 0;
}

static void rename_compilers(whole_source *whole, const user_file *file)
{
    for (const token *one = file->source->all; one->bytes.end; one++) {
        if (!one->in_directive && file->is_left_out[one->bytes.begin])
            continue;
        const char *name = word_of(file->source, one);
        if (name && names_a_compiler(name))
            plan_insertion(&whole->copies, file->source, one->bytes.begin, "__yoke");
    }
}

static void define_macros(whole_source *whole, const name_set *names, FILE *implied)
{
    for (size_t i = 0; i < names->all.count; i++) {
        const macro *one = macro_named(whole, names->all.items[i]);
        if (!one->is_systems ||
            starts_with_any(one->name, YK_LIST("__clang", "__CLANG", "__llvm", "__CUDA", "__NVPTX",
                                               "__PTX", "__cpp_", "_BITS_STDINT")))
            continue;
        CXFile file;
        byte_offset(libclang.getCursorLocation(one->system), &file);
        const char *prefix = names_a_compiler(one->name) ? "__yoke" : "";
        fprintf(definitions_for(whole, file, implied), "#ifndef %s%s\n#define %s%s\n#endif\n",
                prefix, one->name, prefix, macro_definition(whole, one));
    }
}

static void define_types(const whole_source *whole, FILE *implied)
{
    for (size_t i = 0; i < whole->declared.all.count; i++) {
        const declaration *one = whole->declared.all.items[i];
        if (one->cursor.kind != CXCursor_TypedefDecl || user_file_for(whole, one->file))
            continue;
        const char *name = name_of_cursor(one->cursor);
        CXType type = libclang.getCanonicalType(libclang.getCursorType(one->cursor));
        if (!has_name(&whole->needed, name) || type.kind < CXType_Bool ||
            type.kind > CXType_Double || names_a_part(whole, name) ||
            libclang.getCursorSemanticParent(one->cursor).kind == CXCursor_Namespace)
            continue;
        if (starts_with_any(name, YK_LIST("int", "uint")) && strstr(name, "_t"))
            fputs("#include <stdint.h>\n", implied);
        else if (!is_ours(one->file) || starts_with(name, "CU"))
            fprintf(definitions_for(whole, one->file, implied), "typedef %s %s;\n",
                    take_string(libclang.getTypeSpelling(type)), name);
    }
}

/* A macro of the user's may stand for a library's. */
static const char *hidden_macro(whole_source *whole, library_set absent, const char *tested)
{
    name_set names = {0};
    add_name(whole, &names, tested);
    for (size_t i = 1; i < names.all.count; i++) {
        const macro *one = macro_named(whole, names.all.items[i]);
        if (!one->is_users && !one->is_systems && libraries_might_define(absent, one->name))
            return one->name;
    }
    return NULL;
}

static _Noreturn void doubt(const whole_source *whole, const tokens *source, const token *at,
                            const char *name)
{
    die(EXIT_FAILURE,
        "%s: error: device code may depend on %s, which an absent library might define",
        place_at(whole->unit, source, at->bytes.begin), name);
}

static void read_conditions(whole_source *whole, const user_file *file, library_set absent)
{
    const tokens *source = file->source;
    const token *doubtful = doubtful_condition(absent, source, &whole->declared);
    if (doubtful)
        doubt(whole, source, doubtful, word_of(source, doubtful));
    const token *directive = NULL;
    for (const token *one = source->all; one->bytes.end; one++) {
        if (one->starts_directive || !one->in_directive)
            directive = one->starts_directive ? one + 1 : NULL;
        const char *name = directive ? word_of(source, one) : NULL;
        if (!name || !token_is(source, directive, "if ifdef ifndef elif elifdef elifndef"))
            continue;
        add_name(whole, &whole->needed, name);
        bool is_evaluated = token_is(source, directive, "if elif") && !directive[-1].is_skipped &&
                            !token_is(source, one - 1, "defined") &&
                            !token_is(source, one - 2, "defined");
        if (is_evaluated && !file->is_left_out[one->bytes.begin] &&
            hidden_macro(whole, absent, name))
            doubt(whole, source, one, hidden_macro(whole, absent, name));
    }
}

static const char *add_header(whole_source *whole, const char *name, const char *contents)
{
    list_add(&whole->made_headers, name);
    list_add(&whole->made_headers, contents);
    return name;
}

static bool is_all_of_cub(const include *one)
{
    return strcmp(one->name, "cub/cub.cuh") == 0;
}

static const char *stand_in_text(const whole_source *whole, const include *one)
{
    if (stays(whole, one))
        return is_all_of_cub(one) ? contents_of(data_path("nvrtc/cub.h"))
                                  : text("#include <%s>\n", one->name);
    if (one->library && stand_in_for(one->library))
        return contents_of(data_path(text("cuda/yoke_host/%s", stand_in_for(one->library))));
    return strcmp(one->name, "algorithm") == 0 ? contents_of(data_path("nvrtc/algorithm.h")) : "";
}

static void replace(whole_source *whole, const include *one, size_t number)
{
    const char *definitions = draft_text(one->definitions);
    if (one->own_header ? !one->own_header->is_from_disk
                        : stays(whole, one) && !*definitions && !is_all_of_cub(one))
        return;
    const char *name = one->own_header
                           ? one->own_header->name
                           : add_header(whole, text("yoke_system_%zu.h", number),
                                        text("%s%s", stand_in_text(whole, one), definitions));
    blank_directive(&whole->copies, one->file->source, one->bytes);
    plan_insertion(&whole->copies, one->file->source, one->bytes.begin,
                   text("#include \"%s\"", name));
}

/* Those that nvcc implies, and that take NVRTC long to parse. */
static bool uses_library_templates(const whole_source *whole)
{
    const char *const *starts =
        YK_LIST("numeric_limits", "is_", "enable_if", "conditional", "remove_", "make_",
                "integral_constant", "true_type", "false_type", "decay", "declval", "move",
                "forward", "swap", "pair");
    for (size_t i = 0; i < whole->of_library.all.count; i++)
        if (starts_with_any(whole->of_library.all.items[i], starts))
            return true;
    return false;
}

void replace_host_headers(whole_source *whole)
{
    library_set absent = 0;
    for (size_t i = 0; i < whole->includes.count; i++) {
        const include *one = whole->includes.items[i];
        absent |= one->header || stays(whole, one) ? 0 : one->library;
    }
    for (size_t i = 0; i < whole->files.count; i++) {
        rename_compilers(whole, whole->files.items[i]);
        read_conditions(whole, whole->files.items[i], absent);
    }

    yk_text *implied = draft_open();
    fputs(contents_of(data_path("nvrtc/implied.h")), implied->stream);
    if (uses_library_templates(whole))
        fputs("#include <limits>\n#include <type_traits>\n#include <utility>\n", implied->stream);
    define_types(whole, implied->stream);
    define_macros(whole, &whole->needed, implied->stream);
    add_header(whole, IMPLIED_HEADER, draft_text(implied));
    for (size_t i = 0; i < whole->includes.count; i++)
        replace(whole, whole->includes.items[i], i);
}
