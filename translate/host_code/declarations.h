/* What a source declares outside its functions, and which of it is device code. */
#ifndef YOKE_TRANSLATE_HOST_CODE_DECLARATIONS_H
#define YOKE_TRANSLATE_HOST_CODE_DECLARATIONS_H

#include "host_code/tokens.h"
#include "support.h"

typedef struct declaration {
    CXCursor cursor;
    CXFile file;
    span bytes, body;
    bool is_function, is_member, is_kernel;
    bool is_device; /* a kernel, a function that one could call, or a __device__ variable */
} declaration;

typedef struct declarations {
    list all;
    bool has_kernel_template;
} declarations;

bool is_function(enum CXCursorKind kind);
bool is_class(enum CXCursorKind kind);

declarations read_declarations(CXTranslationUnit unit);

/* The function whose body holds the byte, or NULL. A file that is included twice can make several
 * of the same text; a device function comes first then. */
const declaration *function_at(const declarations *declared, CXFile file, unsigned offset);

/* Whether device code that still compiles without these declarations keeps its meaning. */
bool can_remove(const declarations *declared, const tokens *source, span bytes);

#endif
