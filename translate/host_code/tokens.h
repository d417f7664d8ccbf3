/* A file's tokens, and the statements that they form. clang's own tree has holes where the errors
 * are, which is just where the extent of a statement is wanted. */
#ifndef YOKE_TRANSLATE_HOST_CODE_TOKENS_H
#define YOKE_TRANSLATE_HOST_CODE_TOKENS_H

#include "host_code/libclang.h"

#include <stdbool.h>

/* Bytes of a file; `end` is past the last. */
typedef struct span {
    unsigned begin, end;
} span;

static inline bool span_holds(span bytes, unsigned offset)
{
    return bytes.begin <= offset && offset < bytes.end;
}

typedef struct token {
    span bytes;
    bool in_directive, starts_directive;
    bool is_skipped; /* by the preprocessor */
} token;

/* Without comments. A zeroed token follows the last. */
typedef struct tokens {
    CXFile file;
    const char *text;
    size_t size;
    token *all, *code; /* `code` has those that the parser saw */
    size_t count;      /* of all */
} tokens;

const tokens *read_tokens(CXTranslationUnit unit, CXFile file);

/* The directive that begins a skipped range was itself obeyed. */
bool is_skipped(const CXSourceRangeList *skipped, unsigned offset);

unsigned byte_offset(CXSourceLocation location, CXFile *file);
const char *take_string(CXString string); /* disposes of the string */
const char *name_of_cursor(CXCursor cursor);

const char *place_at(CXTranslationUnit unit, const tokens *source, unsigned offset); /* file:line */

/* The first of all tokens that begins here or later. */
const token *token_at(const tokens *source, unsigned offset);

static inline bool is_in(const token *one, span bytes)
{
    return one->bytes.end && span_holds(bytes, one->bytes.begin);
}

/* The bracket that closes this one, or NULL. */
const token *closer_of(const tokens *source, const token *one);

/* Whether the token is one of the words, which blanks separate. */
bool token_is(const tokens *source, const token *one, const char *words);

/* Whether any code in these bytes is one of the words. */
bool code_has(const tokens *source, span bytes, const char *words);

/* Each gives what holds the byte at `offset`, or an empty span. */
span directive_at(const tokens *source, unsigned offset);
span declaration_at(const tokens *source, unsigned offset); /* one that only namespaces enclose */
span statement_at(const tokens *source, span body, unsigned offset); /* never a part of a lambda */

#endif
