/* A kernel of a built program. It holds no arguments, so threads can share one. */
#ifndef YOKE_KERNEL_H
#define YOKE_KERNEL_H

#include <yoke/binary.h>

YK_BEGIN_DECLARATIONS

/* What a kernel needs and allows on its device. The library owns this struct and may add fields. */
typedef struct yk_kernel_info {
    size_t max_group_size;    /* NVIDIA's OpenCL says 256, but runs more if registers allow */
    size_t group_multiple;    /* group sizes that are multiples of this run best */
    size_t required_group[3]; /* zeros unless the source fixes the group size */
    size_t local_bytes;       /* static local (shared) memory for one group */
    size_t private_bytes;     /* for one work-item */
    unsigned registers;       /* 0 where the driver does not say */
} yk_kernel_info;

/* Finds a kernel by its name in the source. Spaces do not matter. One that could not be translated
 * fails with YK_ERROR_UNSUPPORTED and the reason.
 *
 * A template instance that the program lacks is compiled now, as a module of its own. That module
 * could not share __device__ or __constant__ variables with the rest, so a program that has any
 * must name its instances in its options. So must one that will be saved. */
YK_API yk_kernel *yk_kernel_create(yk_program *program, const char *name);

YK_API yk_context *yk_kernel_context(const yk_kernel *kernel);

/* The language of its source, whose rules its launches follow on any device. */
YK_API yk_language yk_kernel_language(const yk_kernel *kernel);

YK_API const yk_signature *yk_kernel_signature(const yk_kernel *kernel);
YK_API const yk_kernel_info *yk_kernel_describe(const yk_kernel *kernel);

YK_END_DECLARATIONS

#endif
