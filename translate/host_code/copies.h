/* Changed copies of the user's files, for clang to read in their place. Lines never move. */
#ifndef YOKE_TRANSLATE_HOST_CODE_COPIES_H
#define YOKE_TRANSLATE_HOST_CODE_COPIES_H

#include "host_code/tokens.h"
#include "support.h"

typedef struct file_copy {
    const char *path;
    char *text;
    size_t size;
    list insertions;
} file_copy;

file_copy *copy_of(list *copies, const tokens *source);

/* Puts blanks in place of the tokens in these bytes; false if they were blank already. Directives
 * among code stay, since they bear on what follows; a loop's pragma goes with its loop. */
bool blank_code(list *copies, const tokens *source, span bytes);
bool blank_directive(list *copies, const tokens *source, span bytes);

/* The same for code whose first byte is marked, even if the preprocessor skipped it. */
void blank_marked(list *copies, const tokens *source, const bool *is_marked);

/* Insertions wait, so that the tokens' offsets stay valid. */
void plan_insertion(list *copies, const tokens *source, unsigned offset, const char *code);
void make_insertions(const list *copies);

/* Parses as the clang command would, past any errors. NULL if it cannot start. */
CXTranslationUnit parse_copies(CXIndex index, const list *command, const list *copies,
                               unsigned flags);

#endif
