/* What the command line asks for. */
#ifndef YOKE_TRANSLATE_REQUEST_H
#define YOKE_TRANSLATE_REQUEST_H

#include "support.h"

/* A variable of this name and a number points to each of the instances. */
#define INSTANCE_VARIABLE "__yoke_instance_"

typedef enum direction {
    NO_DIRECTION,
    TO_OPENCL,
    TO_CUDA
} direction;

typedef struct request {
    direction direction;
    const char *path;
    list instances;
    list options; /* for clang */
    bool fast_math, only_device_code;
} request;

#endif
