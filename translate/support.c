#include "support.h"

#include "base/file.h"

#include <ctype.h>
#include <search.h>
#include <stdarg.h>

/* LLVM's exit handlers would only spend time. */
void leave(int status)
{
    _Exit(fflush(NULL) == 0 ? status : EXIT_FAILURE);
}

void die(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    leave(status);
}

void check(yk_status status)
{
    if (status != YK_OK)
        die(EXIT_FAILURE, "error: %s", yk_last_error()->message);
}

static void *present(void *memory)
{
    if (!memory)
        die(EXIT_FAILURE, "error: the translator is out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return present(yk_allocate(count, size));
}

char *text(const char *format, ...)
{
    char *made;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&made, format, arguments);
    va_end(arguments);
    return present(length < 0 ? NULL : made);
}

yk_text *draft_open(void)
{
    yk_text *draft = allocate(1, sizeof *draft);
    check(yk_text_open(draft));
    return draft;
}

const char *draft_text(yk_text *draft)
{
    return present(fflush(draft->stream) == 0 && !ferror(draft->stream) ? draft->data : NULL);
}

void list_add(list *to, const void *item)
{
    to->items = present(reallocarray((void *)to->items, to->count + 2, sizeof *to->items));
    to->items[to->count++] = (void *)item;
    to->items[to->count] = NULL;
}

void list_add_all(list *to, const char *const *texts)
{
    for (; *texts; texts++)
        list_add(to, *texts);
}

bool list_has(const list *items, const void *wanted)
{
    for (size_t i = 0; i < items->count; i++)
        if (items->items[i] == wanted)
            return true;
    return false;
}

bool list_has_text(const list *texts, const char *wanted)
{
    for (size_t i = 0; i < texts->count; i++)
        if (strcmp(texts->items[i], wanted) == 0)
            return true;
    return false;
}

const char *joined(const list *texts)
{
    yk_text *all = draft_open();
    for (size_t i = 0; i < texts->count; i++)
        fprintf(all->stream, "%s%s", i ? ", " : "", (char *)texts->items[i]);
    return draft_text(all);
}

typedef struct pair {
    const void *key;
    void *value;
} pair;

static int compare_keys(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const pair *)first)->key, b = (uintptr_t)((const pair *)second)->key;
    return (a > b) - (a < b);
}

void *map_get(const map *from, const void *key)
{
    pair **found = tfind(&(pair){key, NULL}, &from->tree, compare_keys);
    return found ? (*found)->value : NULL;
}

void map_set(map *to, const void *key, void *value)
{
    pair *added = allocate(1, sizeof *added);
    added->key = key;
    (*(pair **)present(tsearch(added, &to->tree, compare_keys)))->value = value;
}

const char *data_path(const char *name)
{
    static char *prefix;
    if (!prefix) {
        prefix = present(realpath("/proc/self/exe", NULL));
        for (int level = 0; level < 2 && strchr(prefix, '/'); level++)
            *strrchr(prefix, '/') = '\0';
    }
    return text("%s/" YK_TRANSLATOR_DATA "/%s", prefix, name);
}

const char *contents_of(const char *path)
{
    yk_bytes contents;
    check(yk_file_read(path, SIZE_MAX / 2, &contents));
    return contents.data;
}

const char *identifier_from(const char *name)
{
    enum {
        LONGEST = 40
    };
    char *made = allocate(LONGEST + 1, 1);
    for (size_t length = 0; *name && length < LONGEST; name++) {
        if (isalnum((unsigned char)*name))
            made[length++] = *name;
        else if (length > 0 && made[length - 1] != '_')
            made[length++] = '_';
    }
    return made;
}
