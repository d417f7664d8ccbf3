/* Parsing headers would be most of a CUDA source's translation, so the build precompiles them. They
 * only save time: if clang refuses them, as after an upgrade, it reads the headers themselves. */
#ifndef YOKE_TRANSLATE_PRECOMPILED_H
#define YOKE_TRANSLATE_PRECOMPILED_H

#include "clang.h"

/* The most that a CUDA source seems to have use for. */
prelude choose_prelude(const request *wanted);

const char *precompiled_path(prelude which);

/* Has clang load the prelude, or else write it. */
void add_precompiled_options(list *command, prelude which);
void add_precompiling_options(list *command, prelude which);

/* Has clang list the headers that the source includes in a file, for the next function. */
void add_listing_options(list *command, const char *listing);
bool lists_a_stream(const char *listing);

#endif
