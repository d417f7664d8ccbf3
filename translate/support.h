/* The translator does one job and exits, so it frees nothing, and ends at once if memory runs out.
 */
#ifndef YOKE_TRANSLATE_SUPPORT_H
#define YOKE_TRANSLATE_SUPPORT_H

#include "base/memory.h"
#include "runtime/translator_contract.h"

#include <string.h>

_Noreturn void leave(int status);
_Noreturn void die(int status, const char *format, ...) YK_PRINTF(2);

/* Dies with the library's last error, if this is a failure. */
void check(yk_status status);

__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) char *text(const char *format, ...) YK_PRINTF(1);

/* Text that is printed to `stream`, and can be read at any time. */
yk_text *draft_open(void);
const char *draft_text(yk_text *draft);

/* A list of pointers that ends in NULL. It starts zeroed. */
typedef struct list {
    void **items;
    size_t count;
} list;

void list_add(list *to, const void *item);
void list_add_all(list *to, const char *const *texts); /* which end in NULL */
bool list_has(const list *items, const void *wanted);
bool list_has_text(const list *texts, const char *wanted);
const char *joined(const list *texts); /* with commas */

/* From one pointer to another. It starts zeroed. */
typedef struct map {
    void *tree;
} map;

void *map_get(const map *from, const void *key);
void map_set(map *to, const void *key, void *value);

/* The absolute path of a file in the translator's data folder. */
const char *data_path(const char *name);

/* Dies if the file cannot be read. */
const char *contents_of(const char *path);

static inline bool starts_with(const char *whole, const char *start)
{
    return strncmp(whole, start, strlen(start)) == 0;
}

/* At most 40 of the name's letters and digits, with one _ for each run of anything else. */
const char *identifier_from(const char *name);

#endif
