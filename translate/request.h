/* What the command line asks for. */
#ifndef YOKE_TRANSLATE_REQUEST_H
#define YOKE_TRANSLATE_REQUEST_H

#include "target.h"

/* A variable of this name and a number points to each of the instances. */
#define INSTANCE_VARIABLE "__yoke_instance_"

typedef struct request {
    const target *target;
    const char *path;
    list instances;
    list options; /* for clang */
    bool fast_math, only_device_code;
} request;

#endif
