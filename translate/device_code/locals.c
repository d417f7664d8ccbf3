/* A kernel's parameter `n` must not bring the host's constant `n` along. */
#include "device_code/source.h"

bool is_local(CXCursor declared)
{
    switch (declared.kind) {
    case CXCursor_ParmDecl:
    case CXCursor_FieldDecl:
    case CXCursor_LabelStmt:
    case CXCursor_TemplateTypeParameter:
    case CXCursor_NonTypeTemplateParameter:
    case CXCursor_TemplateTemplateParameter:
        return true;
    case CXCursor_VarDecl:
        return is_function(libclang.getCursorSemanticParent(declared).kind);
    default:
        return false;
    }
}

static enum CXChildVisitResult mark_if_local(CXCursor cursor, CXCursor parent, CXClientData whole)
{
    (void)parent;
    CXCursor meant =
        cursor.kind == CXCursor_LabelStmt ? cursor : libclang.getCursorReferenced(cursor);
    if (!is_local(meant))
        return CXChildVisit_Recurse;
    /* Where a macro's argument was written, rather than where the macro was. */
    CXFile file;
    unsigned offset;
    libclang.getFileLocation(libclang.getCursorLocation(cursor), &file, NULL, NULL, &offset);
    const user_file *in = user_file_for(whole, file);
    const char *word = in ? word_of(in->source, token_at(in->source, offset)) : NULL;
    if (word && strcmp(word, name_of_cursor(meant)) == 0)
        in->is_local_name[offset] = true;
    return CXChildVisit_Recurse;
}

void mark_local_names(whole_source *whole, const part *in)
{
    visit_part(whole, in, mark_if_local);
}
