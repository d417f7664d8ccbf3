/* A binary is compiled code with its kernels' signatures. It belongs to no context, and can be
 * saved and loaded on another machine with the same kind of device. */
#ifndef YOKE_BINARY_H
#define YOKE_BINARY_H

#include <yoke/image.h>
#include <yoke/program.h>

YK_BEGIN_DECLARATIONS

typedef enum yk_parameter_kind {
    YK_PARAMETER_VALUE,   /* a scalar, a vector or a struct */
    YK_PARAMETER_BUFFER,  /* a pointer to global or constant memory */
    YK_PARAMETER_LOCAL,   /* a pointer to local memory */
    YK_PARAMETER_OPAQUE,  /* a pipe or other type that no argument can stand for */
    YK_PARAMETER_IMAGE,   /* OpenCL C's image2d_t and its kin */
    YK_PARAMETER_SAMPLER, /* OpenCL C's sampler_t */
    YK_PARAMETER_TEXTURE, /* cudaTextureObject_t */
    YK_PARAMETER_SURFACE, /* cudaSurfaceObject_t */
} yk_parameter_kind;

typedef struct yk_parameter {
    const char *name;
    const char *type_name; /* for people: "const real *" */
    yk_parameter_kind kind;
    yk_type type;   /* of the value or of the elements pointed to, with typedefs resolved */
    bool read_only; /* a pointer to const or to constant memory */
    yk_image_kind image_kind; /* of an image, or of a translated kernel's texture */
    yk_access image_access;   /* of an image, or of a translated kernel's surface */
} yk_parameter;

typedef struct yk_signature {
    const char *name; /* as in the source: "scale", "blas::axpy", "reduce<float, 256>" */
    const yk_parameter *parameters;
    size_t parameter_count;
} yk_signature;

/* The library owns this struct and may add fields. */
typedef struct yk_binary_info {
    yk_backend backend;
    const char *target; /* "sm_90", or an OpenCL device's name */
    const char *log;    /* the compiler's warnings */
    size_t kernel_count;
    bool is_portable; /* a translated file, which any device of the back end builds */
} yk_binary_info;

/* Compiles a source file for a CUDA architecture such as "sm_90". Needs NVRTC, and for OpenCL C or
 * a file with host code the translator, but no GPU. */
YK_API yk_binary *yk_binary_compile(const char *path, const char *architecture,
                                    const yk_program_options *options);

/* Translates a CUDA C++ file for YK_BACKEND_OPENCL, or an OpenCL C file for YK_BACKEND_CUDA. Needs
 * yoke-translate, but no device. The binary's data is source text, which loads on any device of
 * that back end with no translator. */
YK_API yk_binary *yk_binary_translate(const char *path, yk_backend backend,
                                      const yk_program_options *options);

/* Both refuse damaged data before any driver sees it. Of a translated file, they check only the
 * manifest. */
YK_API yk_binary *yk_binary_load(const char *path);
YK_API yk_binary *yk_binary_parse(const void *data, size_t bytes);

/* Replaces the file in one step, or fails and leaves it as it was, as for a write-protected one. A
 * pipe, a device or an open file such as /dev/stdout is written to directly. */
YK_API yk_status yk_binary_save(const yk_binary *binary, const char *path);

/* What yk_binary_save writes. Like the results of the next two, it lasts as long as the binary. */
YK_API const void *yk_binary_data(const yk_binary *binary, size_t *bytes);
YK_API const yk_binary_info *yk_binary_describe(const yk_binary *binary);
YK_API const yk_signature *yk_binary_signature(const yk_binary *binary, size_t index);

YK_END_DECLARATIONS

#endif
