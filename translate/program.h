/* What a source file holds, and what becomes of it. */
#ifndef YOKE_TRANSLATE_PROGRAM_H
#define YOKE_TRANSLATE_PROGRAM_H

#include "ir.h"
#include "request.h"

#include <yoke/binary.h>

enum {
    MOST_THREADS = 1024 /* of a block */
};

/* A hidden parameter on CUDA: a texture object, or a surface object if it has no sampler. */
typedef struct handle {
    int image, sampler; /* parameters' indices, or -1 */
    int sampler_bits;   /* of a constant sampler, else 0 */
} handle;

static inline bool is_surface_handle(const handle *one)
{
    return one->sampler < 0 && !one->sampler_bits;
}

typedef struct kernel {
    value function;
    list names;
    const char *symbol; /* in the output */
    yk_parameter *parameters;
    unsigned parameter_count;
    size_t max_group_size, required_group[3];

    const char *refusal; /* if set, there is no code */
    const char *code;
    const char *device_refusal; /* if set, the code is only for some devices */
    bool uses_variables, uses_shared, uses_range, uses_sizes;
    list handles;
    list traps;      /* their places */
    list references; /* the texture references that its last parameters stand for */
} kernel;

/* One that the host may change. All lie in one buffer. */
typedef struct variable {
    value global;
    const char *name; /* NULL for the compiler's own */
    yk_type type;
    size_t offset, bytes;
    unsigned char *initial; /* NULL if it holds an address, which bytes cannot say */
} variable;

typedef struct program {
    const target *target;
    bool fast_math, fuses_freely, flushes_denormals;
    LLVMModuleRef module;
    list kernels, variables, texture_references;
    size_t variable_bytes;

    yk_text *declarations; /* what the kernels' code needs ahead of it */
    list declared;         /* the names in that */
} program;

/* kernels.c: finds them, with their names and signatures. */
void find_kernels(program *whole, const request *wanted);

/* variables.c */
void find_variables(program *whole);
variable *variable_for(const program *whole, value global);
unsigned char *initial_bytes(value global); /* NULL if it holds an address */

/* Leaves zeros for addresses, and lists them. */
typedef struct held_address {
    size_t offset;
    value pointer;
} held_address;

unsigned char *initial_bytes_and_addresses(value global, list *addresses);

/* optimize.c: leaves each kernel one function, with few values in memory. */
void optimize(const program *whole);

/* function.c: gives the kernel its code, or its refusal. */
void translate_kernel(program *whole, kernel *one);

/* output.c */
void print_program(const program *whole, FILE *out);

#endif
