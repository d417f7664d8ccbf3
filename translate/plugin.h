/* All that needs LLVM is a plug-in. Loading LLVM takes nearly as long as clang needs for a small
 * kernel, so the program does it while clang runs. */
#ifndef YOKE_TRANSLATE_PLUGIN_H
#define YOKE_TRANSLATE_PLUGIN_H

#include "request.h"

/* Prints the translation of a file of clang's output, or dies. */
typedef void translate_function(const request *wanted, const char *bitcode, FILE *out);

__attribute__((visibility("default"))) translate_function yoke_translate;

#endif
