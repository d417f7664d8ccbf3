#include "backend/cuda/demangle.h"
#include "device_code/source.h"

static bool is_overloaded(const whole_source *whole, CXCursor pattern)
{
    const char *name = name_of_cursor(pattern);
    for (size_t i = 0; i < whole->declared.all.count; i++) {
        const declaration *one = whole->declared.all.items[i];
        if (one->cursor.kind == CXCursor_FunctionTemplate && user_file_for(whole, one->file) &&
            strcmp(name_of_cursor(one->cursor), name) == 0 &&
            !libclang.equalCursors(libclang.getCanonicalCursor(one->cursor),
                                   libclang.getCanonicalCursor(pattern)))
            return true;
    }
    return false;
}

/* The demangler writes a function as a template's argument as `&(f(int))`, and C++ as `f`. */
static const char *with_plain_functions(const char *instance)
{
    const char *start = strstr(instance, "&(");
    if (!start)
        return instance;
    const char *name = start + strlen("&("), *parameters = name + strcspn(name, "( <"), *end = name;
    for (int depth = 1; *end && depth; end++)
        depth += (*end == '(') - (*end == ')');
    if (*parameters != '(')
        return instance;
    return text("%.*s%.*s%s", (int)(start - instance), instance, (int)(parameters - name), name,
                with_plain_functions(end));
}

/* Lambdas, functions' own types, addresses of templates' instances and the C++ library's types
 * cannot be named from outside, or not in NVRTC. */
static bool can_be_named(const char *instance)
{
    static const char *const signs[] = {"{", "$_", "'", ")::", "main::", "&(", "std::", "__yoke"};
    for (size_t i = 0; i < YK_COUNT_OF(signs); i++)
        if (strstr(instance, signs[i]))
            return false;
    return strchr(instance, '<') != NULL;
}

list launched_instances(const whole_source *whole)
{
    list instances = {0};
    for (size_t i = 0; i < whole->declared.all.count; i++) {
        const declaration *one = whole->declared.all.items[i];
        const user_file *file = one->is_kernel ? user_file_for(whole, one->file) : NULL;
        CXCursor pattern = libclang.getSpecializedCursorTemplate(one->cursor);
        if (!file || libclang.Cursor_isNull(pattern))
            continue;
        const char *symbol = take_string(libclang.Cursor_getMangling(one->cursor));
        yk_source_name name;
        check(yk_demangle(symbol, symbol, &name));
        const char *plain = with_plain_functions(name.plain);
        const char *instance =
            is_overloaded(whole, pattern)
                ? text("static_cast<void (*)%s>(%s)", name.overload + strlen(name.plain), plain)
                : plain;
        if (!can_be_named(plain))
            fprintf(stderr, "%s: note: left out an instance that only host code can name: %s\n",
                    place_at(whole->unit, file->source, one->bytes.begin), name.plain);
        else if (!list_has_text(&instances, instance))
            list_add(&instances, instance);
    }
    return instances;
}
