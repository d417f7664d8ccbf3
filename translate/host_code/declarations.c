#include "host_code/declarations.h"

static span extent_of(CXCursor cursor, CXFile *file)
{
    CXSourceRange range = libclang.getCursorExtent(cursor);
    return (span){byte_offset(libclang.getRangeStart(range), file),
                  byte_offset(libclang.getRangeEnd(range), NULL)};
}

bool is_function(enum CXCursorKind kind)
{
    return kind == CXCursor_FunctionDecl || kind == CXCursor_FunctionTemplate ||
           kind == CXCursor_CXXMethod || kind == CXCursor_Constructor ||
           kind == CXCursor_Destructor || kind == CXCursor_ConversionFunction;
}

bool is_class(enum CXCursorKind kind)
{
    return kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl ||
           kind == CXCursor_UnionDecl || kind == CXCursor_ClassTemplate ||
           kind == CXCursor_ClassTemplatePartialSpecialization;
}

/* clang gives a constexpr function the attribute too. */
static enum CXChildVisitResult read_part(CXCursor part, CXCursor parent, CXClientData data)
{
    declarations *declared = data;
    declaration *whole = declared->all.items[declared->all.count - 1];
    CXFile file;
    if (part.kind == CXCursor_CUDADeviceAttr || part.kind == CXCursor_CUDAGlobalAttr)
        whole->is_device = true;
    whole->is_kernel |= part.kind == CXCursor_CUDAGlobalAttr;
    if (part.kind == CXCursor_CUDAGlobalAttr && parent.kind == CXCursor_FunctionTemplate)
        declared->has_kernel_template = true;
    if (part.kind == CXCursor_CompoundStmt) {
        span body = extent_of(part, &file);
        if (libclang.File_isEqual(file, whole->file))
            whole->body = body;
    }
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult read_declaration(CXCursor cursor, CXCursor parent, CXClientData data)
{
    declarations *declared = data;
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
        cursor.kind == CXCursor_FriendDecl)
        return CXChildVisit_Recurse;
    if (!libclang.isDeclaration(cursor.kind))
        return CXChildVisit_Continue;

    declaration *found = allocate(1, sizeof *found);
    *found = (declaration){
        .cursor = cursor,
        .is_function = is_function(cursor.kind),
        .is_member = is_class(parent.kind) || parent.kind == CXCursor_FriendDecl ||
                     (parent.kind == CXCursor_EnumDecl &&
                      is_class(libclang.getCursorLexicalParent(parent).kind)),
    };
    found->bytes = extent_of(cursor, &found->file);
    list_add(&declared->all, found);
    if (found->is_function || cursor.kind == CXCursor_VarDecl)
        libclang.visitChildren(cursor, read_part, declared);
    bool is_users = !libclang.Location_isInSystemHeader(libclang.getCursorLocation(cursor));
    return cursor.kind == CXCursor_EnumDecl || (is_users && is_class(cursor.kind))
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

declarations read_declarations(CXTranslationUnit unit)
{
    declarations declared = {0};
    libclang.visitChildren(libclang.getTranslationUnitCursor(unit), read_declaration, &declared);
    return declared;
}

const declaration *function_at(const declarations *declared, CXFile file, unsigned offset)
{
    const declaration *found = NULL;
    for (size_t i = 0; i < declared->all.count; i++) {
        const declaration *one = declared->all.items[i];
        if (span_holds(one->body, offset) && libclang.File_isEqual(one->file, file) &&
            (!found || one->is_device))
            found = one;
    }
    return found;
}

static bool overlaps(const declaration *one, CXFile file, span bytes)
{
    return one->bytes.begin < bytes.end && bytes.begin < one->bytes.end &&
           libclang.File_isEqual(one->file, file);
}

/* Whether device code that names `removed` might get another declaration without a word: an outer
 * one that it hid, an overload, or the template that it specialized. */
static bool has_understudy(const declarations *declared, const declaration *removed, span bytes)
{
    const char *name = name_of_cursor(removed->cursor);
    CXCursor entity = libclang.getCanonicalCursor(removed->cursor);
    bool found = false;
    for (size_t i = 0; !found && i < declared->all.count; i++) {
        const declaration *one = declared->all.items[i];
        if (one->is_member || overlaps(one, removed->file, bytes) ||
            (removed->is_function && !one->is_device) ||
            libclang.equalCursors(entity, libclang.getCanonicalCursor(one->cursor)))
            continue;
        CXString other = libclang.getCursorSpelling(one->cursor);
        found = *name && strcmp(name, libclang.getCString(other)) == 0;
        libclang.disposeString(other);
    }
    return found;
}

/* Clang keeps nothing of some faulty declarations, such as `using T = absent::type;`. Any word that
 * stands where a declared name could is taken for one then. */
static bool may_hide_a_name(const declarations *declared, const tokens *source, span bytes)
{
    const char *followers = code_has(source, bytes, "constexpr") ? "= ; , [ (" : "= ; , [";
    list names = {0};
    for (const token *one = source->code; one->bytes.end; one++)
        if (span_holds(bytes, one->bytes.begin) && token_is(source, one + 1, followers))
            list_add(&names, text("%.*s", (int)(one->bytes.end - one->bytes.begin),
                                  source->text + one->bytes.begin));
    for (size_t i = 0; i < declared->all.count; i++) {
        const declaration *one = declared->all.items[i];
        if (!one->is_member && (one->is_device || !one->is_function) &&
            one->cursor.kind != CXCursor_UsingDirective &&
            list_has_text(&names, name_of_cursor(one->cursor)))
            return true;
    }
    return false;
}

bool can_remove(const declarations *declared, const tokens *source, span bytes)
{
    /* A file that declares nothing outside classes may be the inside of a struct or a kernel. */
    bool is_outermost = false, is_known = false;
    for (size_t i = 0; i < declared->all.count; i++) {
        const declaration *one = declared->all.items[i];
        is_outermost |= !one->is_member && libclang.File_isEqual(one->file, source->file);
        is_known |= overlaps(one, source->file, bytes);
        if (overlaps(one, source->file, bytes) &&
            (one->is_device || (!one->is_member && has_understudy(declared, one, bytes))))
            return false;
    }
    return is_outermost && (is_known || !may_hide_a_name(declared, source, bytes)) &&
           !code_has(source, bytes, "__global__ __device__ __constant__ __shared__ __managed__");
}
