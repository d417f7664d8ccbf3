/* From source to LLVM's unoptimised code, by way of a clang process. */
#ifndef YOKE_TRANSLATE_CLANG_H
#define YOKE_TRANSLATE_CLANG_H

#include "request.h"

#define CLANG "clang-19"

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

/* Has clang's own headers, which libclang would look for in the working folder. */
const char *resource_folder(void);

/* Returns the path of the bitcode, and calls `meanwhile` as clang runs, once or more. Clang's
 * diagnostics go to standard error. Dies if the source does not compile. */
const char *compile_source(const request *wanted, void (*meanwhile)(void));

/* Writes the precompiled preludes into the data folder, or dies. */
void precompile_preludes(void);

#endif
