/* NVRTC refuses a file that has host code. This gives it the same text without that. */
#ifndef YOKE_TRANSLATE_DEVICE_CODE_H
#define YOKE_TRANSLATE_DEVICE_CODE_H

#include "clang.h"

/* Prints texts that each end in a zero byte: the source, then a name and a text for each header,
 * then an empty one, then the instances of kernel templates that the host code makes. Lines do not
 * move. Clang's errors are ignored: NVRTC finds those that matter. The options are NVRTC's. */
void print_device_code(const request *wanted, FILE *out);

#endif
