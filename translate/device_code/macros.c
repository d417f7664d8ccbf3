/* The macros of the user's files, and those that the system's headers leave defined. */
#include "device_code/source.h"
#include "runtime/scanner.h"

/* A header that the preprocessor is in, and how far its #undef lines have been obeyed. Clang's
 * record of the preprocessor lacks those. */
typedef struct open_header {
    CXFile file;
    const char *text;
    size_t size, done;
    struct open_header *includer;
} open_header;

typedef struct reading {
    whole_source *whole;
    open_header *current;
} reading;

static void read_own_macros(whole_source *whole, const tokens *source)
{
    macro *defined = NULL;
    for (const token *one = source->all; one->bytes.end; one++) {
        if (one->starts_directive || !one->in_directive)
            defined = NULL;
        if (one->starts_directive && token_is(source, one + 1, "define") &&
            word_of(source, one + 2)) {
            one += 2;
            defined = macro_named(whole, word_of(source, one));
            defined->is_users = true;
        } else if (defined && word_of(source, one)) {
            list_add(&defined->words, word_of(source, one));
        }
    }
}

static bool is_directive(const char *text, const char *word)
{
    while (word > text && strchr(" \t", word[-1]))
        word--;
    return word > text && word[-1] == '#';
}

static void advance(whole_source *whole, open_header *header, size_t offset)
{
    static const char word[] = "undef";
    while (header->text && header->done < offset) {
        const char *found =
            memmem(header->text + header->done, offset - header->done, word, strlen(word));
        header->done = found ? (size_t)(found - header->text) + strlen(word) : offset;
        if (!found || !is_directive(header->text, found))
            continue;
        CXSourceRangeList *skipped = libclang.getSkippedRanges(whole->unit, header->file);
        const char *name = header->text + header->done + strspn(header->text + header->done, " \t");
        if (!is_skipped(skipped, (unsigned)header->done))
            macro_named(whole, text("%.*s", (int)yk_identifier_length(name), name))->is_systems =
                false;
        libclang.disposeSourceRangeList(skipped);
    }
}

static void leave_headers(reading *self, const open_header *until)
{
    for (; self->current != until; self->current = self->current->includer)
        advance(self->whole, self->current, self->current->size);
}

static void move_to(reading *self, CXFile file, unsigned offset)
{
    open_header *header = self->current;
    while (header && header->file != file)
        header = header->includer;
    if (!header) {
        header = allocate(1, sizeof *header);
        *header = (open_header){file, .includer = self->current};
        if (file && !user_file_for(self->whole, file))
            header->text = libclang.getFileContents(self->whole->unit, file, &header->size);
        self->current = header;
    }
    leave_headers(self, header);
    advance(self->whole, header, offset);
}

/* Our headers' macros are for clang alone, and so are those of its wrappers of the C++ library. */
static bool is_for_clang(CXFile file)
{
    return is_ours(file) ||
           (file && strstr(take_string(libclang.getFileName(file)), "/cuda_wrappers/"));
}

static enum CXChildVisitResult read_directive(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    reading *self = data;
    if (cursor.kind != CXCursor_InclusionDirective && cursor.kind != CXCursor_MacroDefinition)
        return CXChildVisit_Continue;
    CXFile file;
    unsigned offset = byte_offset(libclang.getCursorLocation(cursor), &file);
    move_to(self, file, offset);
    if (cursor.kind == CXCursor_MacroDefinition && !user_file_for(self->whole, file) &&
        !is_for_clang(file)) {
        macro *defined = macro_named(self->whole, name_of_cursor(cursor));
        defined->system = cursor;
        defined->is_systems = true;
    }
    return CXChildVisit_Continue;
}

void read_macros(whole_source *whole)
{
    for (size_t i = 0; i < whole->files.count; i++)
        read_own_macros(whole, ((const user_file *)whole->files.items[i])->source);
    reading self = {whole, NULL};
    libclang.visitChildren(libclang.getTranslationUnitCursor(whole->unit), read_directive, &self);
    leave_headers(&self, NULL);
}
