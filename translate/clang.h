/* From source to LLVM's unoptimised code, by way of clang. */
#ifndef YOKE_TRANSLATE_CLANG_H
#define YOKE_TRANSLATE_CLANG_H

#include "request.h"

/* The first word of a command. It need not exist: clang looks for the system's headers from there.
 */
#define CLANG "/usr/bin/clang-19"

/* What comes ahead of a source: our headers as text, or for CUDA C++ the same precompiled, alone or
 * with the C++ library's streams. */
typedef enum prelude {
    PARSED_PRELUDE,
    BASIC_PRELUDE,
    STREAMS_PRELUDE
} prelude;

/* clang_options.c */
void add_clang_options(list *command, const request *wanted, prelude ahead);

/* Its include paths would put a toolkit's headers ahead of ours, and no cache knows of them. */
void forget_environment(void);

/* Returns the path of the bitcode. Clang's diagnostics go to standard error. Dies if the source
 * does not compile. */
const char *compile_source(const request *wanted);

/* Writes the precompiled preludes into the data folder, or dies. */
void precompile_preludes(void);

#endif
