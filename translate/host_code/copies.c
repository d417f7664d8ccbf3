#include "host_code/copies.h"

#include "clang.h"

typedef struct insertion {
    unsigned offset;
    const char *code;
} insertion;

file_copy *copy_of(list *copies, const tokens *source)
{
    const char *path = take_string(libclang.getFileName(source->file));
    for (size_t i = 0; i < copies->count; i++)
        if (strcmp(((file_copy *)copies->items[i])->path, path) == 0)
            return copies->items[i];
    file_copy *added = allocate(1, sizeof *added);
    added->path = path;
    added->size = source->size;
    added->text = memcpy(allocate(source->size + 1, 1), source->text, source->size);
    list_add(copies, added);
    return added;
}

static bool blank_token(file_copy *copy, const token *one)
{
    bool has_changed = false;
    for (char *at = copy->text + one->bytes.begin; at < copy->text + one->bytes.end; at++) {
        if (!strchr(" \r\n", *at)) {
            *at = ' ';
            has_changed = true;
        }
    }
    return has_changed;
}

static bool blank(file_copy *copy, const token *first, span bytes)
{
    bool has_changed = false;
    for (const token *one = first; one->bytes.end; one++)
        if (span_holds(bytes, one->bytes.begin))
            has_changed |= blank_token(copy, one);
    return has_changed;
}

static bool is_loop_pragma(const tokens *source, const token *hash)
{
    return token_is(source, hash + 1, "pragma") &&
           token_is(source, hash + 2, "unroll nounroll omp");
}

bool blank_code(list *copies, const tokens *source, span bytes)
{
    file_copy *copy = copy_of(copies, source);
    for (const token *one = source->all; one->bytes.end; one++)
        if (one->starts_directive && span_holds(bytes, one->bytes.begin) &&
            is_loop_pragma(source, one))
            blank(copy, source->all, directive_at(source, one->bytes.begin));
    return blank(copy, source->code, bytes);
}

bool blank_directive(list *copies, const tokens *source, span bytes)
{
    return blank(copy_of(copies, source), source->all, bytes);
}

void blank_marked(list *copies, const tokens *source, const bool *is_marked)
{
    file_copy *copy = copy_of(copies, source);
    bool is_for_code = true;
    for (const token *one = source->all; one->bytes.end; one++) {
        if (one->starts_directive || !one->in_directive)
            is_for_code = !one->in_directive || is_loop_pragma(source, one);
        if (is_for_code && is_marked[one->bytes.begin])
            blank_token(copy, one);
    }
}

void plan_insertion(list *copies, const tokens *source, unsigned offset, const char *code)
{
    insertion *added = allocate(1, sizeof *added);
    *added = (insertion){offset, code};
    list_add(&copy_of(copies, source)->insertions, added);
}

static int compare_offsets(const void *first, const void *second)
{
    unsigned a = (*(insertion *const *)first)->offset, b = (*(insertion *const *)second)->offset;
    return (a > b) - (a < b);
}

static void insert_all(file_copy *copy)
{
    qsort((void *)copy->insertions.items, copy->insertions.count, sizeof(void *), compare_offsets);
    yk_text *draft = draft_open();
    size_t done = 0;
    for (size_t i = 0; i < copy->insertions.count; i++) {
        const insertion *one = copy->insertions.items[i];
        fwrite(copy->text + done, 1, one->offset - done, draft->stream);
        fputs(one->code, draft->stream);
        done = one->offset;
    }
    fwrite(copy->text + done, 1, copy->size - done, draft->stream);
    copy->text = (char *)draft_text(draft);
    copy->size = draft->length;
    copy->insertions = (list){0};
}

void make_insertions(const list *copies)
{
    for (size_t i = 0; i < copies->count; i++)
        if (((file_copy *)copies->items[i])->insertions.count > 0)
            insert_all(copies->items[i]);
}

CXTranslationUnit parse_copies(CXIndex index, const list *command, const list *copies,
                               unsigned flags)
{
    list arguments = {0};
    for (size_t i = 0; i < command->count; i++)
        if (strcmp(command->items[i], "-w") != 0)
            list_add(&arguments, command->items[i]);
    list_add(&arguments, "-Wundef");
    list_add(&arguments, "-ferror-limit=0");
    list_add(&arguments, "-fno-spell-checking");
    struct CXUnsavedFile *files = allocate(copies->count, sizeof *files);
    for (size_t i = 0; i < copies->count; i++) {
        const file_copy *copy = copies->items[i];
        files[i] = (struct CXUnsavedFile){copy->path, copy->text, copy->size};
    }
    CXTranslationUnit unit = NULL;
    libclang.parseTranslationUnit2FullArgv(
        index, NULL, (const char **)arguments.items, (int)arguments.count, files,
        (unsigned)copies->count,
        CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord | flags, &unit);
    return unit;
}
