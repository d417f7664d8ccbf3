/* What the command line asks for. */
#ifndef YOKE_TRANSLATE_REQUEST_H
#define YOKE_TRANSLATE_REQUEST_H

#include "support.h"

#include <yoke/device.h>

/* A variable of this name and a number points to each of the instances. */
#define INSTANCE_VARIABLE "__yoke_instance_"

typedef struct request {
    yk_backend to;
    const char *path;
    list instances;
    list options; /* for clang */
    bool fast_math, only_device_code;
} request;

#endif
