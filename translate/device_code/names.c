#include "base/index.h"
#include "device_code/source.h"
#include "runtime/scanner.h"

static int compare_macros(const void *first, const void *second)
{
    return strcmp(((const macro *)first)->name, ((const macro *)second)->name);
}

macro *macro_named(whole_source *whole, const char *name)
{
    macro *found = yk_index_find(&whole->macros, &(macro){.name = name}, compare_macros);
    if (!found) {
        found = allocate(1, sizeof *found);
        found->name = name;
        check(yk_index_add(&whole->macros, found, compare_macros));
    }
    return found;
}

const char *macro_definition(const whole_source *whole, const macro *one)
{
    CXToken *all = NULL;
    unsigned count = 0;
    libclang.tokenize(whole->unit, libclang.getCursorExtent(one->system), &all, &count);
    yk_text *definition = draft_open();
    bool has_parameters = libclang.Cursor_isMacroFunctionLike(one->system);
    for (unsigned i = 0; i < count; i++) {
        const char *spelling = take_string(libclang.getTokenSpelling(whole->unit, all[i]));
        if (libclang.getTokenKind(all[i]) != CXToken_Comment)
            fprintf(definition->stream, "%s%s", spelling, i == 0 && has_parameters ? "" : " ");
    }
    libclang.disposeTokens(whole->unit, all, count);
    return draft_text(definition);
}

const char *word_of(const tokens *source, const token *one)
{
    const char *start = source->text + one->bytes.begin;
    start += strspn(start, "\\\r\n"); /* a token takes in the continued line ahead of it */
    size_t length = one->bytes.end ? yk_identifier_length(start) : 0;
    return length ? text("%.*s", (int)length, start) : NULL;
}

bool has_name(const name_set *names, const char *name)
{
    return yk_index_find(&names->tree, name, yk_text_order) != NULL;
}

bool has_any_name(const name_set *names, const char *const *wanted)
{
    while (*wanted && !has_name(names, *wanted))
        wanted++;
    return *wanted != NULL;
}

static void list_words(const char *code, list *words)
{
    while (*code) {
        size_t length = yk_identifier_length(code);
        if (length)
            list_add(words, text("%.*s", (int)length, code));
        code += length ? length : 1;
    }
}

/* The list is its own queue, since a chain of macros can be longer than the stack allows. */
void add_name(whole_source *whole, name_set *names, const char *name)
{
    list waiting = {0};
    if (name && !has_name(names, name))
        list_add(&waiting, name);
    for (size_t i = 0; i < waiting.count; i++) {
        const char *next = waiting.items[i];
        if (has_name(names, next))
            continue;
        check(yk_index_add(&names->tree, next, yk_text_order));
        list_add(&names->all, next);
        macro *defined = macro_named(whole, next);
        if (defined->is_systems && !defined->is_read)
            list_words(macro_definition(whole, defined), &defined->words);
        defined->is_read = true;
        for (size_t j = 0; j < defined->words.count; j++)
            list_add(&waiting, defined->words.items[j]);
    }
    free((void *)waiting.items);
}

void add_names_in(whole_source *whole, name_set *names, const char *code)
{
    list words = {0};
    list_words(code, &words);
    for (size_t i = 0; i < words.count; i++)
        add_name(whole, names, words.items[i]);
}

name_set names_at(whole_source *whole, const tokens *source, span bytes)
{
    name_set names = {0};
    for (const token *one = token_at(source, bytes.begin); is_in(one, bytes); one++)
        if (!one->in_directive)
            add_name(whole, &names, word_of(source, one));
    return names;
}
