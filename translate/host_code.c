#include "host_code.h"

#include "host_code/libraries.h"
#include "precompiled.h"

/* Leaving out a declaration makes errors of its uses, so it takes several rounds. A host function
 * loses single statements at first, because its launches instantiate the kernel templates. */
enum {
    STATEMENT_ROUNDS = 8,
    ROUNDS = 16
};

/* A system header, and the #include in a user's file that led to it. */
typedef struct inclusion {
    CXFile header;
    CXSourceLocation directive;
} inclusion;

typedef struct repair {
    list copies;
    library_set absent;
    yk_text *notes;
    unsigned round, refusals;
    bool is_in_doubt;

    /* Of this round. */
    CXTranslationUnit unit;
    declarations declared;
    list user_files, inclusions;
    map tokens; /* of user files, once read */
    bool has_changed, has_errors;
} repair;

static void add_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    repair *work = data;
    if (!libclang.Location_isInSystemHeader(libclang.getLocationForOffset(work->unit, file, 0))) {
        list_add(&work->user_files, file);
        return;
    }
    for (unsigned i = 0; i < depth; i++) {
        if (!libclang.Location_isInSystemHeader(stack[i])) {
            inclusion *added = allocate(1, sizeof *added);
            *added = (inclusion){file, stack[i]};
            list_add(&work->inclusions, added);
            return;
        }
    }
}

/* NULL unless the file is the user's. */
static const tokens *tokens_of(repair *work, CXFile file)
{
    for (size_t i = 0; i < work->user_files.count; i++) {
        CXFile known = work->user_files.items[i];
        if (!libclang.File_isEqual(known, file))
            continue;
        if (!map_get(&work->tokens, known))
            map_set(&work->tokens, known, (void *)read_tokens(work->unit, known));
        return map_get(&work->tokens, known);
    }
    return NULL;
}

static void say(const repair *work, const tokens *source, unsigned offset, const char *message)
{
    fprintf(work->notes->stream, "%s: %s\n", place_at(work->unit, source, offset), message);
}

static int name_length(const char *name)
{
    return (int)strcspn(name, " \t\r\n'()&|<>=!/");
}

static void doubt(repair *work, const tokens *source, unsigned offset, const char *macro)
{
    say(work, source, offset,
        text("error: device code may depend on %.*s, which an absent library might define",
             name_length(macro), macro));
    work->is_in_doubt = true;
}

static void leave_out_include(repair *work, CXSourceLocation location, const char *why)
{
    CXFile file;
    unsigned offset = byte_offset(location, &file);
    const tokens *source = tokens_of(work, file);
    span directive = source ? directive_at(source, offset) : (span){0};
    library_set library = directive.end ? library_included_by(source, directive) : 0;
    work->absent |= library;
    if (library && blank_directive(&work->copies, source, directive)) {
        if (stand_in_for(library))
            plan_insertion(&work->copies, source, directive.begin,
                           text("#include <yoke_host/%s>", stand_in_for(library)));
        say(work, source, offset, text("note: left out an #include: %s", why));
        work->has_changed = true;
    }
}

/* An installed toolkit's headers clash with ours, and cause errors elsewhere too. */
static void leave_out_broken_header(repair *work, CXDiagnostic error, const char *message)
{
    CXFile file;
    byte_offset(libclang.getDiagnosticLocation(error), &file);
    for (size_t i = 0; i < work->inclusions.count; i++) {
        const inclusion *one = work->inclusions.items[i];
        if (libclang.File_isEqual(one->header, file))
            leave_out_include(work, one->directive, text("it does not compile (%s)", message));
    }
}

static void leave_out_missing_header(repair *work, CXDiagnostic error, const char *message)
{
    if (strstr(message, "' file not found"))
        leave_out_include(work, libclang.getDiagnosticLocation(error), message);
}

/* nvcc takes alignas among the specifiers, as in `__shared__ alignas(16) float`. Clang takes only
 * C's spelling there. */
static void respell_alignas(repair *work, CXDiagnostic error, const char *message)
{
    CXFile file;
    unsigned offset = byte_offset(libclang.getDiagnosticLocation(error), &file);
    const tokens *source =
        strstr(message, "an attribute list cannot appear here") ? tokens_of(work, file) : NULL;
    span bytes = {offset, offset + 1};
    if (source && code_has(source, bytes, "alignas") && blank_code(&work->copies, source, bytes)) {
        plan_insertion(&work->copies, source, offset, "_Alignas");
        work->has_changed = true;
    }
}

/* Empty if a macro makes the braces, or if the function's type depends on its statements. */
static span inside_of(const declaration *function, const tokens *source)
{
    span body = function->body;
    if (source->text[body.begin] != '{' || source->text[body.end - 1] != '}' ||
        code_has(source, (span){function->bytes.begin, body.begin}, "auto"))
        return (span){0};
    return (span){body.begin + 1, body.end - 1};
}

/* NULL if the error may be the user's own mistake. */
static const char *unsupported_callee(const repair *work, const char *message)
{
    const char *name = strchr(message, '\'') ? strchr(message, '\'') + 1 : "";
    if (starts_with(message, "reference to __global__ function") ||
        starts_with(name, "cudaConfigureCall"))
        return "a kernel from device code (dynamic parallelism)";
    if (strstr(message, "for call to 'cuda") || strstr(message, "__host__ function 'cuda"))
        return text("CUDA's runtime from device code (%.*s)", name_length(name), name);
    if (starts_with(message, "invalid % escape in inline assembly"))
        return "inline PTX that reads a special register";
    if (libraries_offer_device_code(work->absent, name))
        return text("an absent library (%.*s)", name_length(name), name);
    return NULL;
}

/* A call of a function that has no body gets the kernels that reach it refused, by its name. */
static void refuse_function(repair *work, const tokens *source, span inside, unsigned offset,
                            const char *message)
{
    const char *callee = unsupported_callee(work, message);
    if (!callee || !span_holds(inside, offset) || !blank_code(&work->copies, source, inside))
        return;
    const char *function = text("__yoke_refused_%u", work->refusals++);
    plan_insertion(&work->copies, source, offset,
                   text("__device__ void %s() __asm__(\"%s\"); %s(); __builtin_trap();", function,
                        callee, function));
    work->has_changed = true;
}

static void leave_out_code(repair *work, const tokens *source, unsigned offset, const char *message)
{
    const declaration *function = function_at(&work->declared, source->file, offset);
    span bytes = function ? inside_of(function, source) : (span){0};
    if (function && function->is_device) {
        refuse_function(work, source, bytes, offset, message);
        return;
    }
    if (bytes.end && work->declared.has_kernel_template && work->round < STATEMENT_ROUNDS) {
        span statement = statement_at(source, function->body, offset);
        bytes = statement.end ? statement : bytes;
    } else if (!bytes.end) {
        bytes = declaration_at(source, offset);
        if (!can_remove(&work->declared, source, bytes))
            return;
    }
    if (blank_code(&work->copies, source, bytes)) {
        say(work, source, offset, text("note: left out host code: %s", message));
        work->has_changed = true;
    }
}

/* An error in a system header's template is put down to the user's code that instantiated it. */
static const tokens *locate(repair *work, CXDiagnostic error, unsigned *offset)
{
    CXFile file;
    *offset = byte_offset(libclang.getDiagnosticLocation(error), &file);
    const tokens *source = tokens_of(work, file);
    CXDiagnosticSet notes = libclang.getChildDiagnostics(error);
    for (unsigned i = 0; !source && i < libclang.getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = libclang.getDiagnosticInSet(notes, i);
        *offset = byte_offset(libclang.getDiagnosticLocation(note), &file);
        if (strstr(take_string(libclang.getDiagnosticSpelling(note)), "requested here"))
            source = tokens_of(work, file);
    }
    return source;
}

static void leave_out_cause(repair *work, CXDiagnostic error, const char *message)
{
    unsigned offset;
    const tokens *source = locate(work, error, &offset);
    work->has_errors = true;
    /* An assertion may be all that stands between a kernel and a size that it cannot handle. */
    if (!source || strstr(message, "static assertion failed"))
        return;
    if (!directive_at(source, offset).end)
        leave_out_code(work, source, offset, message);
}

/* Finds a library's macro that an #if reached through other macros. */
static void check_undefined_macro(repair *work, CXDiagnostic warning, const char *message)
{
    if (!strstr(message, "is not defined, evaluates to 0"))
        return;
    unsigned offset;
    const tokens *source = locate(work, warning, &offset);
    const char *macro = message + 1;
    if (source && libraries_might_define(work->absent, macro) &&
        strncmp(source->text + offset, macro, (size_t)name_length(macro)) != 0)
        doubt(work, source, offset, macro);
}

static void for_each_diagnostic(repair *work, bool errors,
                                void (*handle)(repair *, CXDiagnostic, const char *))
{
    CXDiagnosticSet all = libclang.getDiagnosticSetFromTU(work->unit);
    for (unsigned i = 0; i < libclang.getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic one = libclang.getDiagnosticInSet(all, i);
        if ((libclang.getDiagnosticSeverity(one) >= CXDiagnostic_Error) == errors)
            handle(work, one, take_string(libclang.getDiagnosticSpelling(one)));
    }
}

static void check_conditions(repair *work)
{
    for (size_t i = 0; work->absent && !work->is_in_doubt && i < work->user_files.count; i++) {
        const tokens *source = tokens_of(work, work->user_files.items[i]);
        const token *macro = doubtful_condition(work->absent, source, &work->declared);
        if (macro)
            doubt(work, source, macro->bytes.begin, source->text + macro->bytes.begin);
    }
    for_each_diagnostic(work, false, check_undefined_macro);
}

static void run_round(repair *work)
{
    work->user_files = work->inclusions = (list){0};
    work->tokens = (map){0};
    work->has_changed = work->has_errors = false;
    libclang.getInclusions(work->unit, add_file, work);
    for_each_diagnostic(work, true, leave_out_broken_header);
    for_each_diagnostic(work, true, leave_out_missing_header);
    for_each_diagnostic(work, true, respell_alignas);
    /* Those cause other errors too, so nothing is left out until they are settled. */
    if (!work->has_changed) {
        work->declared = read_declarations(work->unit);
        for_each_diagnostic(work, true, leave_out_cause);
    }
    if (!work->has_changed)
        check_conditions(work);
    make_insertions(&work->copies);
}

/* Behind our own first header, since the source itself may be included by an option. The
 * streams' prelude has them already. */
static list with_implied_headers(const list *command)
{
    list longer = {0};
    const char *first = data_path("cuda/yoke_cuda.h");
    for (size_t i = 0; i < command->count; i++) {
        list_add(&longer, command->items[i]);
        if (strcmp(command->items[i], first) == 0 ||
            strcmp(command->items[i], precompiled_path(BASIC_PRELUDE)) == 0) {
            list_add(&longer, "-include");
            list_add(&longer, data_path("cuda/yoke_host/implied.h"));
        }
    }
    return longer;
}

static repair attempt(const list *command)
{
    CXIndex index = libclang.createIndex(0, 0);
    repair work = {.notes = draft_open()};
    for (; work.round < ROUNDS; work.round++) {
        work.unit =
            parse_copies(index, command, &work.copies, CXTranslationUnit_VisitImplicitAttributes);
        if (!work.unit)
            break;
        run_round(&work);
        libclang.disposeTranslationUnit(work.unit);
        /* Only a round that changes nothing has checked the conditions as clang will see them. */
        if (!work.has_changed)
            return work;
    }
    work.is_in_doubt = true;
    return work;
}

bool leave_out_host_code(list *command, list *copies, FILE *notes)
{
    if (open_libclang() != YK_OK) {
        fprintf(notes, "note: cannot leave out host code (package libclang1-19): %s\n",
                yk_last_error()->message);
        return false;
    }
    repair work = attempt(command);
    bool needs_implied = false;
    if (work.has_errors && !work.is_in_doubt) {
        list longer = with_implied_headers(command);
        repair second = longer.count > command->count ? attempt(&longer) : work;
        needs_implied = !second.has_errors;
        if (needs_implied) {
            *command = longer;
            work = second;
        }
    }
    fputs(draft_text(work.notes), notes);
    *copies = work.copies;
    return !work.is_in_doubt && (needs_implied || copies->count > 0);
}
