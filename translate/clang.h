/* From source to LLVM's unoptimised code, by way of a clang process. */
#ifndef YOKE_TRANSLATE_CLANG_H
#define YOKE_TRANSLATE_CLANG_H

#include "target.h"

#define CLANG "clang-19"

/* A variable of this name and a number points to each of the instances. */
#define INSTANCE_VARIABLE "__yoke_instance_"

typedef struct request {
    const target *target;
    const char *path;
    list instances;
    list options; /* for clang */
    bool fast_math, only_device_code;
} request;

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

/* Clang's diagnostics go to standard error. Dies if the source does not compile. */
LLVMModuleRef compile_source(const request *wanted);

/* Writes the precompiled preludes into the data folder, or dies. */
void precompile_preludes(void);

#endif
