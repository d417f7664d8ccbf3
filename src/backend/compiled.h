/* What goes into a back end's compiler, and what comes out. */
#ifndef YOKE_BACKEND_COMPILED_H
#define YOKE_BACKEND_COMPILED_H

#include "base/file.h"

#include <yoke/binary.h>

/* A header that the source includes under `name`. */
typedef struct yk_header {
    char *name;
    char *text;
} yk_header;

/* Defines are already in the text, and #line marks give each line its own file. Lists end in NULL
 * and are never NULL. */
typedef struct yk_compile_input {
    const char *name; /* for messages */
    const char *text;
    const yk_header *headers;
    size_t header_count;
    const char *const
        *folders; /* empty unless a macro names a header, which then is on disk only */
    const char *const *instances;
    const char *const *launched; /* instances too, but by their own names only; may be NULL */
    const char *const *options;
    yk_math math;
    bool flushes_denormals; /* of floats, to zero */
    bool omits_signatures;  /* the kernels are known, so the back end need not list them */
    bool is_translation;    /* straight from the translator, so nobody has edited it */
} yk_compile_input;

/* A texture or a surface through which translated OpenCL C reaches an image. */
typedef struct yk_compiled_handle {
    size_t image, sampler; /* indices of parameters */
    bool is_surface, has_sampler;
    unsigned sampler_bits; /* of a texture whose sampler is no parameter */
} yk_compiled_handle;

typedef struct yk_compiled_kernel {
    yk_signature signature;
    char *symbol;
    bool uses_variables; /* the rest is for a translated one */

    size_t max_group_size; /* from CUDA C++ */
    bool uses_shared;
    bool uses_sizes;      /* each buffer is followed by its size */
    char *device_refusal; /* why a device's build may lack it, or NULL */
    char **traps;         /* their places, by which it reports them, from 1 */
    size_t trap_count;

    bool uses_range; /* from OpenCL C */
    size_t required_group[3];
    yk_compiled_handle *handles;
    size_t handle_count;
} yk_compiled_kernel;

typedef struct yk_compiled_variable {
    char *name;
    char *symbol;
    yk_type type;         /* of its elements; the driver knows its size, */
    size_t offset, bytes; /* unless it is a translated one, in its program's one buffer */
} yk_compiled_variable;

/* A kernel that the translator left out. */
typedef struct yk_refusal {
    char *name;
    char *reason;
} yk_refusal;

typedef struct yk_initial_value {
    size_t offset;
    yk_bytes value;
} yk_initial_value;

/* All zeros for code in the back end's own language. */
typedef struct yk_translation {
    yk_language language; /* of the source */
    bool has_fast_math, flushes_denormals;
    char *manifest; /* the JSON that all this was read from, for a new binary to keep */
    yk_refusal *refusals;
    size_t refusal_count;
    size_t variable_bytes;
    yk_initial_value *initial; /* the rest of the variables starts zeroed */
    size_t initial_count;
    /* In a round trip, the kernels of the CUDA C++ in between, and their own translation. */
    struct yk_compiled *next;
} yk_translation;

/* What NVRTC says after a failure that host code or a host's header may explain. */
typedef struct yk_host_code_sign {
    bool is_possible, is_likely;
    int architecture, major, minor; /* as its macros have them */
} yk_host_code_sign;

/* Starts zeroed, and owns all that it points to. A kernel may be listed under several names. */
typedef struct yk_compiled {
    yk_bytes image;
    char *target;
    char *log;
    yk_compiled_kernel *kernels;
    size_t kernel_count;
    void *kernel_index; /* by name */
    yk_compiled_variable *variables;
    size_t variable_count;
    yk_translation translation;
    yk_host_code_sign host_code;
} yk_compiled;

static inline yk_language yk_other_language(yk_language language)
{
    return language == YK_LANGUAGE_CUDA ? YK_LANGUAGE_OPENCL_C : YK_LANGUAGE_CUDA;
}

/* The back end whose own language it is. */
static inline yk_backend yk_backend_of(yk_language language)
{
    return language == YK_LANGUAGE_CUDA ? YK_BACKEND_CUDA : YK_BACKEND_OPENCL;
}

static inline bool yk_parameter_is_view(const yk_parameter *parameter)
{
    return parameter->kind == YK_PARAMETER_TEXTURE || parameter->kind == YK_PARAMETER_SURFACE;
}

/* As strcmp, but blanks do not matter. */
int yk_name_order(const char *a, const char *b);

/* The first kernel of that name. NULL, with no error, if there is none. */
const yk_compiled_kernel *yk_kernel_named(const yk_compiled *compiled, const char *name);

/* Both copy their arguments. */
yk_status yk_compiled_add_kernel(yk_compiled *compiled, const yk_signature *signature,
                                 const char *symbol);
yk_status yk_compiled_add_variable(yk_compiled *compiled, const char *name, const char *symbol,
                                   yk_type type);
void yk_compiled_free(yk_compiled *compiled);

/* Fails with YK_ERROR_BUILD: the log's first error is the message, and the whole log is attached.
 */
yk_status yk_fail_build(const yk_compile_input *input, const char *log);

#endif
