/* Device code is kept, and then whatever types and constants it names, until no more are named. */
#include "device_code/source.h"

static bool has_side(const declaration *one)
{
    return one->is_function || one->cursor.kind == CXCursor_VarDecl;
}

static bool is_host(whole_source *whole, const user_file *file, const declaration *one)
{
    return has_side(one) && side_of(whole, file, one) == HOST_SIDE;
}

static bool is_defined_outside_its_class(const declaration *one)
{
    return !one->is_member && is_class(libclang.getCursorSemanticParent(one->cursor).kind);
}

static void need_names(whole_source *whole, const user_file *file, span bytes)
{
    const tokens *source = file->source;
    for (const token *one = token_at(source, bytes.begin); is_in(one, bytes); one++) {
        if (file->is_left_out[one->bytes.begin] || file->is_local_name[one->bytes.begin])
            continue;
        add_name(whole, &whole->needed, word_of(source, one));
        if (token_is(source, one, "std") && token_is(source, one + 1, "::"))
            add_name(whole, &whole->of_library, word_of(source, one + 2));
    }
    for (size_t i = 0; i < whole->includes.count; i++) {
        const include *one = whole->includes.items[i];
        const user_file *inner = one->own_header;
        if (one->file != file || !span_holds(bytes, one->bytes.begin) || !inner ||
            file->is_left_out[one->bytes.begin] || !inner->is_fragment || !inner->is_left_out[0])
            continue;
        span all = {0, (unsigned)inner->source->size};
        mark_left_out(inner, all, false);
        need_names(whole, inner, all);
    }
}

/* The tree has the names that macros paste together, and tells which host variables are used. */
static enum CXChildVisitResult need_reference(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    whole_source *whole = data;
    CXFile file;
    unsigned offset = byte_offset(libclang.getCursorLocation(cursor), &file);
    const user_file *in = user_file_for(whole, file);
    if (!in || in->is_left_out[offset])
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_TypeRef ||
        cursor.kind == CXCursor_TemplateRef || cursor.kind == CXCursor_OverloadedDeclRef) {
        CXCursor used = libclang.getCanonicalCursor(libclang.getCursorReferenced(cursor));
        if (is_local(used))
            return CXChildVisit_Recurse;
        add_name(whole, &whole->needed, name_of_cursor(used));
        map_set(&whole->referenced, used.data[0], whole);
        if (strcmp(name_of_cursor(libclang.getCursorSemanticParent(used)), "std") == 0)
            add_name(whole, &whole->of_library, name_of_cursor(used));
    }
    return CXChildVisit_Recurse;
}

static bool is_referenced(const whole_source *whole, const declaration *one)
{
    return map_get(&whole->referenced, libclang.getCanonicalCursor(one->cursor).data[0]);
}

/* As in `struct point {...} origin;`. */
static void leave_out_declarators(const part *in, const declaration *first)
{
    const tokens *source = in->file->source;
    const token *one =
        token_at(source, byte_offset(libclang.getCursorLocation(first->cursor), NULL));
    while (one > source->all && token_is(source, one - 1, "*"))
        one--;
    if (one->bytes.begin > in->first->bytes.begin && token_is(source, in->last, ";"))
        mark_left_out(in->file, (span){one->bytes.begin, in->last->bytes.begin}, true);
}

static void keep(whole_source *whole, part *kept)
{
    kept->is_kept = true;
    mark_left_out(kept->file, bytes_of(kept), false);
    for (size_t i = 0; i < kept->declarations.count; i++) {
        const declaration *one = kept->declarations.items[i];
        side its = has_side(one) ? side_of(whole, kept->file, one) : DEVICE_SIDE;
        if (its == EITHER_SIDE && one->is_function)
            move_to_device(whole, kept->file, one);
        else if (its == EITHER_SIDE)
            fold_constant(whole, kept->file, one);
        else if (its == HOST_SIDE && one->is_member)
            leave_out_member(kept->file, one);
        else if (its == HOST_SIDE && !one->is_function && !is_referenced(whole, one))
            leave_out_declarators(kept, one);
    }
    mark_local_names(whole, kept);
    need_names(whole, kept->file, bytes_of(kept));
    visit_part(whole, kept, need_reference);
}

/* Those of the C++ library and of libraries for the host go with their headers. */
static bool is_needed_directive(const part *one)
{
    const tokens *source = one->file->source;
    const token *name = one->first + 2 + token_is(source, one->first + 2, "::");
    if (token_is(source, name, "std"))
        return !token_is(source, name + 1, "::");
    return !token_is(source, name, "thrust __gnu_cxx chrono literals") &&
           (one->declarations.count > 0 || token_is(source, name, "cub cuda nvcuda"));
}

/* A library finds a specialization of its own template with no help from the source's names. */
static bool specializes_a_library(const whole_source *whole, const part *in)
{
    const tokens *source = in->file->source;
    if (!token_is(source, in->first, "template"))
        return false;
    const token *one = in->first;
    for (int depth = 0; one < in->last && (depth || !token_is(source, one, "struct class")); one++)
        depth += token_is(source, one, "<") - token_is(source, one, ">");
    while (one < in->last && !token_is(source, one + 1, "< { : ; ("))
        one++;
    if (!token_is(source, one + 1, "<") || token_is(source, one, "hash"))
        return false;
    for (size_t i = 0; i < whole->declared.all.count; i++) {
        const declaration *other = whole->declared.all.items[i];
        if (other->cursor.kind == CXCursor_ClassTemplate && user_file_for(whole, other->file) &&
            token_is(source, one, name_of_cursor(other->cursor)))
            return false;
    }
    return true;
}

/* Clang keeps nothing of some declarations, such as `using T = absent::type;`. */
static void guess_names(part *in, const name_set *names)
{
    const tokens *source = in->file->source;
    bool is_constexpr = has_name(names, "constexpr");
    if (!is_constexpr && !token_is(source, in->last, ";"))
        return;
    for (const token *one = in->first; one < in->last; one++) {
        if (word_of(source, one) && token_is(source, one + 1, is_constexpr ? "= [ (" : "= ; [ { :"))
            list_add(&in->names, word_of(source, one));
        if (token_is(source, one, "( [ {") && closer_of(source, one))
            one = closer_of(source, one);
    }
}

/* A kernel or a device function that lacks its qualifier stays, for NVRTC to refuse. */
static bool lacks_its_qualifier(const part *in)
{
    const tokens *source = in->file->source;
    bool uses_index = false;
    for (const token *one = in->first; one < in->last; one++) {
        bool is_index = token_is(source, one, "threadIdx");
        if (token_is(source, one, "__device__ inline template struct class") ||
            (is_index && !token_is(source, one + 1, ".")))
            return false;
        uses_index |= is_index;
    }
    return uses_index;
}

/* Otherwise it gets the names that would have it kept. */
static bool is_always_kept(whole_source *whole, part *in)
{
    const tokens *source = in->file->source;
    if (token_is(source, in->first, "using") && token_is(source, in->first + 1, "namespace"))
        return is_needed_directive(in);
    const token *start = in->first + token_is(source, in->first, "extern");
    if (token_is(source, start, "template") && !token_is(source, start + 1, "<"))
        return code_has(source, bytes_of(in), "__global__");
    bool is_kept = specializes_a_library(whole, in) || lacks_its_qualifier(in);
    for (size_t i = 0; i < in->declarations.count; i++) {
        const declaration *one = in->declarations.items[i];
        if (one->is_member || is_host(whole, in->file, one))
            continue;
        const char *name = name_of_cursor(one->cursor);
        if (has_side(one) && is_defined_outside_its_class(one))
            name = name_of_cursor(libclang.getCursorSemanticParent(one->cursor));
        else if (has_side(one))
            is_kept |= side_of(whole, in->file, one) == DEVICE_SIDE;
        in->has_assertion |= one->cursor.kind == CXCursor_StaticAssert;
        is_kept |= starts_with(name, "operator");
        list_add(&in->names, name);
    }
    if (in->declarations.count > 0)
        return is_kept;
    name_set names = names_at(whole, source, bytes_of(in));
    guess_names(in, &names);
    in->has_assertion = has_name(&names, "static_assert");
    return is_kept || has_any_name(&names, YK_LIST(DEVICE_WORDS));
}

static bool is_only_about_host_code(whole_source *whole, const part *assertion)
{
    name_set names = names_at(whole, assertion->file->source, bytes_of(assertion));
    bool is_about_parts = false;
    for (size_t i = 0; i < names.all.count; i++) {
        const char *name = names.all.items[i];
        bool is_part = names_a_part(whole, name);
        if ((is_part || macro_named(whole, name)->is_users) && has_name(&whole->needed, name))
            return false;
        is_about_parts |= is_part;
    }
    return is_about_parts;
}

/* A host variable that device code does use stays, for NVRTC to refuse. */
static bool is_needed(whole_source *whole, const part *in)
{
    if (in->has_assertion && !is_only_about_host_code(whole, in))
        return true;
    for (size_t i = 0; i < in->declarations.count; i++) {
        const declaration *one = in->declarations.items[i];
        if (one->cursor.kind == CXCursor_VarDecl && is_referenced(whole, one))
            return true;
    }
    return in->names.count > 0 && has_any_name(&whole->needed, (const char **)in->names.items);
}

static bool has_only_functions(const tokens *source, span bytes)
{
    int braces = 0;
    bool has_ended = false;
    for (const token *one = token_at(source, bytes.begin); is_in(one, bytes); one++) {
        if (one->in_directive)
            continue;
        if (braces == 0 && (token_is(source, one, "; } struct class union enum") ||
                            (token_is(source, one, "{") && !token_is(source, one - 1, ")"))))
            return false;
        braces += token_is(source, one, "{") - token_is(source, one, "}");
        has_ended = braces == 0 && token_is(source, one, "}");
    }
    return has_ended;
}

/* NVRTC may take a branch that clang did not, as of an #if on a macro of the toolkit's. */
static void read_skipped_code(whole_source *whole, const user_file *file)
{
    const tokens *source = file->source;
    for (const token *one = source->all; one->bytes.end; one++) {
        const token *first = one;
        if (!one->is_skipped || file->is_left_out[one->bytes.begin])
            continue;
        while (one[1].is_skipped)
            one++;
        span bytes = {first->bytes.begin, one->bytes.end};
        name_set names = names_at(whole, source, bytes);
        if (has_any_name(&names, YK_LIST(DEVICE_WORDS)))
            need_names(whole, file, bytes);
        else if (!has_name(&names, "constexpr") && has_only_functions(source, bytes))
            mark_left_out(file, bytes, true);
    }
}

static bool overloads_device_code(const whole_source *whole, const char *name)
{
    for (size_t i = 0; i < whole->parts.count; i++) {
        const part *in = whole->parts.items[i];
        if (in->is_kept && list_has_text(&in->names, name) && in->declarations.count > 0 &&
            ((const declaration *)in->declarations.items[0])->is_function)
            return true;
    }
    return false;
}

static bool bears_on_device_code(const whole_source *whole, const part *in, const declaration *one)
{
    const char *name = name_of_cursor(one->cursor);
    if (!one->is_member)
        return !in->is_kept && !is_defined_outside_its_class(one) &&
               (is_referenced(whole, one) ||
                (has_name(&whole->needed, name) && overloads_device_code(whole, name)));
    return in->is_kept &&
           (one->cursor.kind == CXCursor_Constructor || one->cursor.kind == CXCursor_Destructor ||
            strcmp(name, "operator=") == 0 || libclang.CXXMethod_isVirtual(one->cursor) ||
            has_name(&whole->needed, name));
}

static void keep_signatures(whole_source *whole, const part *in)
{
    for (size_t i = 0; i < in->declarations.count; i++) {
        const declaration *one = in->declarations.items[i];
        if (one->is_function && bears_on_device_code(whole, in, one) &&
            is_host(whole, in->file, one))
            keep_signature(whole, in->file, one);
    }
}

void keep_device_code(whole_source *whole)
{
    for (size_t i = 0; i < whole->files.count; i++)
        read_skipped_code(whole, whole->files.items[i]);
    for (size_t i = 0; i < whole->parts.count; i++)
        if (is_always_kept(whole, whole->parts.items[i]))
            keep(whole, whole->parts.items[i]);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = whole->parts.count; i-- > 0;) {
            part *one = whole->parts.items[i];
            if (!one->is_kept && is_needed(whole, one)) {
                keep(whole, one);
                has_grown = true;
            }
        }
    }
    for (size_t i = 0; i < whole->parts.count; i++)
        keep_signatures(whole, whole->parts.items[i]);
}
