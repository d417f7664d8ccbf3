/* From clang's output to the translated file. */
#ifndef YOKE_TRANSLATE_TRANSLATE_H
#define YOKE_TRANSLATE_TRANSLATE_H

#include "request.h"

/* Prints the translation of a file of bitcode, or dies. */
void print_translation(const request *wanted, const char *bitcode, FILE *out);

#endif
