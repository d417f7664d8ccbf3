#include "device_code/source.h"

user_file *user_file_for(const whole_source *whole, CXFile file)
{
    for (size_t i = 0; file && i < whole->files.count; i++)
        if (libclang.File_isEqual(((user_file *)whole->files.items[i])->source->file, file))
            return whole->files.items[i];
    return NULL;
}

bool is_ours(CXFile file)
{
    return file && starts_with(take_string(libclang.getFileName(file)), data_path(""));
}

void mark_left_out(const user_file *file, span bytes, bool is_left_out)
{
    memset(file->is_left_out + bytes.begin, is_left_out, bytes.end - bytes.begin);
}

static void add_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    whole_source *whole = data;
    const char *name = basename(take_string(libclang.getFileName(file)));
    bool is_copy = depth == 0 || starts_with(name, "yoke_header_");
    CXFile includer = NULL;
    if (depth > 0)
        byte_offset(stack[0], &includer);
    if (user_file_for(whole, file) || (depth > 0 && !user_file_for(whole, includer)) ||
        (!is_copy &&
         libclang.Location_isInSystemHeader(libclang.getLocationForOffset(whole->unit, file, 0))))
        return;
    user_file *added = allocate(1, sizeof *added);
    added->source = read_tokens(whole->unit, file);
    added->name = is_copy ? name : text("yoke_file_%zu.h", whole->files.count);
    added->is_left_out = allocate(added->source->size + 1, sizeof(bool));
    added->is_local_name = allocate(added->source->size + 1, sizeof(bool));
    added->is_from_disk = !is_copy;
    list_add(&whole->files, added);
}

static include *include_at(const whole_source *whole, CXSourceLocation location)
{
    CXFile file;
    unsigned offset = byte_offset(location, &file);
    const user_file *from = user_file_for(whole, file);
    for (size_t i = 0; from && i < whole->includes.count; i++) {
        include *one = whole->includes.items[i];
        if (one->file == from && span_holds(one->bytes, offset))
            return one;
    }
    return NULL;
}

static void add_include(whole_source *whole, user_file *from, unsigned offset, CXCursor directive)
{
    CXFile header = libclang.getIncludedFile(directive);
    const include *known = include_at(whole, libclang.getCursorLocation(directive));
    if (known && known->header != header)
        die(EXIT_FAILURE, "%s: error: one #include names two headers, in a file with host code",
            place_at(whole->unit, from->source, offset));
    if (known)
        return;
    include *added = allocate(1, sizeof *added);
    *added = (include){from,   directive_at(from->source, offset), name_of_cursor(directive),
                       header, user_file_for(whole, header),       .definitions = draft_open()};
    if (!added->own_header && added->bytes.end)
        added->library = library_included_by(from->source, added->bytes);
    list_add(&whole->includes, added);
}

static enum CXChildVisitResult read_directive(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind != CXCursor_InclusionDirective)
        return CXChildVisit_Continue;
    CXFile file;
    unsigned offset = byte_offset(libclang.getCursorLocation(cursor), &file);
    user_file *from = user_file_for(data, file);
    if (from)
        add_include(data, from, offset, cursor);
    return CXChildVisit_Continue;
}

static void add_origin(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    whole_source *whole = data;
    for (unsigned i = 0; i < depth && !map_get(&whole->origins, file); i++)
        map_set(&whole->origins, file, include_at(whole, stack[i]));
}

void read_files(whole_source *whole)
{
    libclang.getInclusions(whole->unit, add_file, whole);
    libclang.visitChildren(libclang.getTranslationUnitCursor(whole->unit), read_directive, whole);
    libclang.getInclusions(whole->unit, add_origin, whole);
}
