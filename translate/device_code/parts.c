/* Tokens say where a declaration ends, since clang's tree has holes where it found errors. */
#include "device_code/source.h"

static list declarations_in(const whole_source *whole, const user_file *file)
{
    list found = {0};
    for (size_t i = 0; i < whole->declared.all.count; i++) {
        const declaration *one = whole->declared.all.items[i];
        if (one->file && libclang.File_isEqual(one->file, file->source->file))
            list_add(&found, one);
    }
    return found;
}

/* The last token of a macro's use that begins here, or NULL. */
static const token *end_of_macro(whole_source *whole, const tokens *source, const token *first)
{
    const char *name = word_of(source, first);
    if (!name || !macro_named(whole, name)->is_users)
        return NULL;
    return token_is(source, first + 1, "(") ? closer_of(source, first + 1) : first;
}

static bool holds_a_declaration(const list *declared, span bytes)
{
    bool holds = false;
    for (size_t i = 0; i < declared->count; i++) {
        span one = ((const declaration *)declared->items[i])->bytes;
        if (span_holds(bytes, one.begin) && one.end > bytes.end)
            return false;
        holds |= span_holds(bytes, one.begin);
    }
    return holds;
}

static bool begins_a_declaration(const list *declared, const token *one)
{
    for (size_t i = 0; i < declared->count; i++)
        if (((const declaration *)declared->items[i])->bytes.begin == one->bytes.begin)
            return true;
    return false;
}

/* The last token of what begins here and declares nothing, or NULL: a pragma, or either end of a
 * namespace or a linkage's block, perhaps from a macro. */
static const token *end_of_frame(whole_source *whole, const tokens *source, const list *declared,
                                 const token *first)
{
    if (token_is(source, first, "} ;"))
        return first;
    if (token_is(source, first, "_Pragma"))
        return closer_of(source, first + 1);
    if (token_is(source, first, "extern") && source->text[first[1].bytes.begin] == '"')
        return token_is(source, first + 2, "{") ? first + 2 : NULL;
    const token *one = first + token_is(source, first, "inline");
    if (token_is(source, one, "namespace")) {
        while (one->bytes.end && !token_is(source, one, "{ ="))
            one++;
        return token_is(source, one, "{") ? one : NULL;
    }
    const token *last = end_of_macro(whole, source, first);
    if (!last || begins_a_declaration(declared, first))
        return NULL;
    name_set names = names_at(whole, source, (span){first->bytes.begin, last->bytes.end});
    return names.all.count == 1 || has_any_name(&names, YK_LIST("_Pragma", "namespace", "extern"))
               ? last
               : NULL;
}

static bool ends_a_function(const list *declared, const token *brace)
{
    for (size_t i = 0; i < declared->count; i++) {
        const declaration *one = declared->items[i];
        if (one->is_function && !one->is_member && one->body.end == brace->bytes.end)
            return true;
    }
    return false;
}

static const token *end_of_part(whole_source *whole, const tokens *source, const list *declared,
                                const token *first)
{
    const token *one = end_of_macro(whole, source, first);
    if (one && holds_a_declaration(declared, (span){first->bytes.begin, one->bytes.end}))
        return one + token_is(source, one + 1, ";");
    for (one = first; one->bytes.end && !token_is(source, one, ";"); one++) {
        if (!token_is(source, one, "( [ {"))
            continue;
        const token *closer = closer_of(source, one);
        if (!closer)
            die(EXIT_FAILURE, "%s: error: this bracket is never closed",
                place_at(whole->unit, source, one->bytes.begin));
        /* A class may have an attribute ahead of its brace, and declarators behind it. */
        bool is_body = token_is(source, one, "{") && one > first &&
                       token_is(source, one - 1, ") } const noexcept try") &&
                       !token_is(source, first, "typedef struct class union enum");
        one = closer;
        if ((is_body || ends_a_function(declared, one)) &&
            !token_is(source, one + 1, "; , ( catch"))
            break;
    }
    return one->bytes.end ? one : one - 1;
}

/* An instance of a template is listed at the top, with the bytes of its template. */
static bool repeats(const part *in, const declaration *one)
{
    if (libclang.Cursor_isNull(libclang.getSpecializedCursorTemplate(one->cursor)))
        return false;
    for (size_t i = 0; i < in->declarations.count; i++)
        if (span_holds(((const declaration *)in->declarations.items[i])->bytes, one->bytes.end - 1))
            return !one->is_member;
    return false;
}

static void add_part(whole_source *whole, user_file *file, const list *declared, const token *first,
                     const token *last)
{
    part *added = allocate(1, sizeof *added);
    *added = (part){.file = file, .first = first, .last = last};
    for (size_t i = 0; i < declared->count; i++) {
        const declaration *one = declared->items[i];
        if (span_holds(bytes_of(added), one->bytes.begin) && !repeats(added, one))
            list_add(&added->declarations, one);
    }
    mark_left_out(file, bytes_of(added), true);
    list_add(&whole->parts, added);
}

static void split(whole_source *whole, user_file *file)
{
    const tokens *source = file->source;
    list declared = declarations_in(whole, file);
    for (const token *first = source->code, *last; first->bytes.end; first = last + 1) {
        last = end_of_frame(whole, source, &declared, first);
        if (!last) {
            last = end_of_part(whole, source, &declared, first);
            add_part(whole, file, &declared, first, last);
        }
    }
}

void split_into_parts(whole_source *whole)
{
    for (size_t i = 0; i < whole->files.count; i++) {
        user_file *file = whole->files.items[i];
        if (file->is_fragment)
            mark_left_out(file, (span){0, (unsigned)file->source->size}, true);
        else
            split(whole, file);
        for (size_t j = 0; j < whole->includes.count; j++) {
            const include *one = whole->includes.items[j];
            if (one->file == file && one->own_header && file->is_left_out[one->bytes.begin])
                one->own_header->is_fragment = true;
        }
    }
}

bool names_a_part(const whole_source *whole, const char *name)
{
    for (size_t i = 0; i < whole->parts.count; i++)
        if (list_has_text(&((const part *)whole->parts.items[i])->names, name))
            return true;
    return false;
}

void visit_part(whole_source *whole, const part *in, CXCursorVisitor visitor)
{
    for (size_t i = 0; i < in->declarations.count; i++) {
        const declaration *one = in->declarations.items[i];
        if (!one->is_member)
            libclang.visitChildren(one->cursor, visitor, whole);
    }
}
