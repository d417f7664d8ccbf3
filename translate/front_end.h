/* Clang's front end, linked into this program. Starting the clang command takes three times as long
 * as all the rest of a small translation, and its C API makes no code, so this part is C++. */
#ifndef YOKE_TRANSLATE_FRONT_END_H
#define YOKE_TRANSLATE_FRONT_END_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes clang's command line, which must ask for one file of bitcode or one precompiled header. It
 * frees little, so call it once in a process. */
bool run_front_end(const char *const *command, size_t count);

#ifdef __cplusplus
}
#endif

#endif
