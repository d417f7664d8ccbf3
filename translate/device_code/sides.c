/* Which side a declaration is on, and the changes that let NVRTC take those that device code must
 * still see. */
#include "device_code/source.h"

static span head_of(const declaration *function)
{
    return (span){function->bytes.begin,
                  function->body.end ? function->body.begin : function->bytes.end};
}

static bool is_constant(CXType type)
{
    type = libclang.getCanonicalType(type);
    while (!libclang.isConstQualifiedType(type) && libclang.getArrayElementType(type).kind)
        type = libclang.getArrayElementType(type);
    return libclang.isConstQualifiedType(type);
}

side side_of(whole_source *whole, const user_file *file, const declaration *one)
{
    name_set head = names_at(whole, file->source, head_of(one));
    if (one->is_device || has_any_name(&head, YK_LIST(DEVICE_WORDS)))
        return DEVICE_SIDE;
    if (has_any_name(&head, YK_LIST("constexpr", "consteval")))
        return EITHER_SIDE;
    if (!one->is_function)
        return is_constant(libclang.getCursorType(one->cursor)) ? EITHER_SIDE : HOST_SIDE;
    /* The compiler infers these ones' side. */
    const token *last = token_at(file->source, one->bytes.end) - 1;
    return !one->body.end && token_is(file->source, last, "default delete") ? DEVICE_SIDE
                                                                            : HOST_SIDE;
}

/* NULL if a macro makes the declaration, and perhaps others with it. */
static const token *name_token(const user_file *file, const declaration *one)
{
    const char *name = name_of_cursor(one->cursor);
    const token *found =
        token_at(file->source, byte_offset(libclang.getCursorLocation(one->cursor), NULL));
    return found->bytes.end && is_in(found, one->bytes) &&
                   strncmp(name, file->source->text + found->bytes.begin,
                           found->bytes.end - found->bytes.begin) == 0
               ? found
               : NULL;
}

/* With the words and the semicolon that clang leaves out of its extent. */
static span whole_of(const user_file *file, const declaration *one)
{
    const tokens *source = file->source;
    const token *first = token_at(source, one->bytes.begin);
    const token *next = token_at(source, one->bytes.end);
    while (first > source->all && !first[-1].in_directive &&
           token_is(source, first - 1, "__host__ friend"))
        first--;
    if (first - source->all > 4 && token_is(source, first - 1, "]") &&
        token_is(source, first - 2, "]")) {
        while (first > source->all &&
               !(token_is(source, first, "[") && token_is(source, first + 1, "[")))
            first--;
    }
    if (first - source->all > 1 && source->text[first[-1].bytes.begin] == '"' &&
        token_is(source, first - 2, "extern"))
        first -= 2;
    return (span){first->bytes.begin,
                  token_is(source, next, ";") ? next->bytes.end : one->bytes.end};
}

void leave_out_member(const user_file *file, const declaration *one)
{
    if (name_token(file, one))
        mark_left_out(file, whole_of(file, one), true);
}

void move_to_device(whole_source *whole, const user_file *file, const declaration *function)
{
    const tokens *source = file->source;
    const token *place = name_token(file, function);
    span head = {whole_of(file, function).begin, head_of(function).end};
    for (const token *one = token_at(source, head.begin); is_in(one, head); one++) {
        if (token_is(source, one, "__host__"))
            mark_left_out(file, one->bytes, true);
        if (place && one < place && !one->is_skipped &&
            token_is(source, one, "constexpr consteval"))
            place = one;
    }
    if (place)
        plan_insertion(&whole->copies, source, place->bytes.begin, " __device__ ");
}

/* nvcc works out a const float from other ones, and NVRTC only from constexpr ones. */
void fold_constant(whole_source *whole, const user_file *file, const declaration *variable)
{
    const tokens *source = file->source;
    const token *name = name_token(file, variable);
    enum CXTypeKind kind = libclang.getCanonicalType(libclang.getCursorType(variable->cursor)).kind;
    if (!name || (kind != CXType_Float && kind != CXType_Double) ||
        !token_is(source, name + 1, "= ( {"))
        return;
    span head = {variable->bytes.begin, name->bytes.begin};
    name_set words = names_at(whole, source, head);
    if (!has_name(&words, "constexpr") && !code_has(source, head, ", ::"))
        plan_insertion(&whole->copies, source, head.begin, "constexpr ");
}

typedef struct signature {
    const whole_source *whole;
    bool is_available;
} signature;

static enum CXChildVisitResult check_reference(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    signature *checked = data;
    if (cursor.kind == CXCursor_CompoundStmt || cursor.kind == CXCursor_MemberRef)
        return CXChildVisit_Break;
    if (cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_TemplateRef ||
        cursor.kind == CXCursor_DeclRefExpr) {
        CXCursor used = libclang.getCursorReferenced(cursor);
        const char *name = name_of_cursor(used);
        checked->is_available &= has_name(&checked->whole->needed, name) ||
                                 strcmp(name, "size_t") == 0 || used.kind == CXCursor_ParmDecl ||
                                 used.kind == CXCursor_TemplateTypeParameter ||
                                 used.kind == CXCursor_NonTypeTemplateParameter;
    }
    return CXChildVisit_Recurse;
}

/* Whether it names nothing that is left out. */
static bool is_available(const whole_source *whole, const declaration *function)
{
    signature checked = {whole, !libclang.isInvalidDeclaration(function->cursor)};
    libclang.visitChildren(function->cursor, check_reference, &checked);
    return checked.is_available;
}

/* Where a definition has more than a declaration: at its initializers, or else its body. */
static const token *start_of_definition(const tokens *source, const declaration *function,
                                        const token *name)
{
    const token *one = name;
    for (int depth = 0; is_in(one, head_of(function)); one++) {
        depth += token_is(source, one, "(") - token_is(source, one, ")");
        if (depth == 0 && token_is(source, one, ": try"))
            break;
    }
    return one;
}

/* Host functions bear on overloads, on sizeof and on a class's layout. A call of one that has only
 * its signature fails when NVRTC links. */
void keep_signature(whole_source *whole, const user_file *file, const declaration *function)
{
    const tokens *source = file->source;
    const token *name = name_token(file, function);
    if (!name)
        return;
    if (!is_available(whole, function) && !libclang.CXXMethod_isVirtual(function->cursor)) {
        /* Any constructor keeps a derived class out of this one's padding. */
        if (function->cursor.kind == CXCursor_Constructor)
            plan_insertion(
                &whole->copies, source, name->bytes.begin,
                text("__device__ %s(char (**)[%u]);", word_of(source, name), name->bytes.begin));
        /* A template may ask whether a class has a member of this name. */
        if (function->cursor.kind == CXCursor_CXXMethod && !token_is(source, name, "operator"))
            plan_insertion(&whole->copies, source, name->bytes.begin,
                           text("__device__ void %s(char (**)[%u]);", word_of(source, name),
                                name->bytes.begin));
        return;
    }
    mark_left_out(file, whole_of(file, function), false);
    move_to_device(whole, file, function);
    const token *rest = start_of_definition(source, function, name);
    /* A __shared__ or __constant__ variable may have an empty constructor or destructor. */
    if (function->body.end && !(token_is(source, rest, "{") && token_is(source, rest + 1, "}"))) {
        mark_left_out(file, (span){rest->bytes.begin, whole_of(file, function).end}, true);
        plan_insertion(&whole->copies, source, rest->bytes.begin, ";");
    }
}
