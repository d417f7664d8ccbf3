/* Programs: kernel source or a saved binary, built for a context's device. */
#ifndef YOKE_PROGRAM_H
#define YOKE_PROGRAM_H

#include <yoke/device.h>
#include <yoke/type.h>

YK_BEGIN_DECLARATIONS

typedef enum yk_math {
    YK_MATH_PRECISE, /* float division and square root are correctly rounded, if the device can */
    YK_MATH_FAST,    /* the compiler's fast approximations; NaN and infinity may be mishandled */
} yk_math;

/* A macro whose value is a number of the host's, written exactly and in any locale. */
typedef struct yk_constant {
    const char *name;
    yk_type type; /* an integer scalar, YK_BOOL, YK_FLOAT or YK_DOUBLE */
    const void *value;
} yk_constant;

/* .constants = YK_CONSTANTS(YK_CONSTANT("SCALE", 0.5f), YK_CONSTANT("N", n)) */
#define YK_CONSTANT(name, value) \
    ((yk_constant){name, YK_TYPE_OF(value), (__typeof__(value)[1]){value}})
#define YK_CONSTANTS(...) ((const yk_constant[]){__VA_ARGS__, {NULL, YK_NO_TYPE, NULL}})

/* Lists of strings end in NULL; YK_LIST makes one. Nothing here is needed after the call. */
typedef struct yk_program_options {
    size_t size;
    const char *const *defines;   /* "NAME", which is 1, or "NAME=any text on one line" */
    const yk_constant *constants; /* ends with a NULL name */
    /* #include "x" looks beside the including file, then in these, then in the working folder. */
    const char *const *include_folders;
    /* Template instances to build with the program, such as "reduce<float, 256>". */
    const char *const *instances;
    const char *const *compiler_options; /* one option each; for clang, if it is translated */
    const char *name;                    /* what errors call a program made from a string */
    /* Default: by the name's ending (.cl, .cu, .cuh), and else the device's own language. */
    yk_language language;
    yk_math math;
    bool background; /* return once the source is read; see yk_program_built */
    bool skip_cache; /* neither read nor write the disk cache */
} yk_program_options;

#define YK_PROGRAM_OPTIONS(...) YK_OPTIONS(yk_program_options, __VA_ARGS__)

/* Builds a source file, or loads a file written by yk_binary_save. Source is UTF-8 with any line
 * endings, with or without a byte-order mark. A failed build's error has the compiler's log.
 *
 * Source in the other back end's language goes through yoke-translate, and fails with
 * YK_ERROR_UNSUPPORTED if that is missing. A file that is translated for the device does not. */
YK_API yk_program *yk_program_load(yk_context *context, const char *path,
                                   const yk_program_options *options);
YK_API yk_program *yk_program_create(yk_context *context, const char *source,
                                     const yk_program_options *options);
YK_API yk_program *yk_program_from_binary(yk_context *context, yk_binary *binary);

YK_API yk_context *yk_program_context(const yk_program *program);

/* The event of the program's build, borrowed: poll it, wait for it or give it a handler. The calls
 * below and yk_kernel_create wait for it themselves, and fail with its error. */
YK_API yk_event *yk_program_built(const yk_program *program);

/* The compiled code and its signatures, borrowed. */
YK_API yk_binary *yk_program_binary(yk_program *program);

/* Whether the code came from the disk cache. */
YK_API bool yk_program_was_cached(yk_program *program);

/* A new view of a __device__ or __constant__ variable, by its name in the source. An array is a
 * buffer of its elements. OpenCL C gives the host no access to a program's variables. */
YK_API yk_buffer *yk_program_variable(yk_program *program, const char *name);

/* The language of a source file by its ending, or YK_LANGUAGE_ANY. */
YK_API yk_language yk_language_of(const char *path);

YK_END_DECLARATIONS

#endif
