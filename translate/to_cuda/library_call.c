/* Calls of OpenCL C's built-in functions. The library has one template for each, under a prefix
 * that says how it is called:
 *
 *     yoke_lane_NAME   once for each lane
 *     yoke_test_NAME   the same, giving a bool
 *     yoke_whole_NAME  once, with whole vectors
 *     yoke_range_NAME  once, with the launch's range first */
#include "to_cuda.h"

#include <ctype.h>

typedef struct library_call {
    value call;
    const char *name;    /* without its variable parts */
    const char *variant; /* those, as template arguments */
    source_type *types;  /* of the arguments */
    unsigned count, lanes;
} library_call;

/* The C++ type that the templates know for one of OpenCL C's scalars. */
static const char *true_type(emitter *self, const char *scalar)
{
    if (strcmp(scalar, "half") == 0)
        return use_helper(self, "yoke_half");
    return strcmp(scalar, "char") == 0   ? "signed char"
           : strcmp(scalar, "long") == 0 ? "long long"
           : *scalar == 'u'              ? text("yoke_%s", scalar)
                                         : scalar;
}

static const char *lane_type(emitter *self, source_type type)
{
    const char *scalar = *type.opaque ? "int" : scalar_name(type.element);
    return scalar ? true_type(self, scalar) : "void";
}

static const char *whole_type(emitter *self, source_type type)
{
    const char *lane = lane_type(self, type);
    return type.lanes ? text("yoke_vector<%s, %u>", lane, type.lanes) : lane;
}

static bool cut_ending(char *name, const char *ending)
{
    size_t length = strlen(name), rest = length - strlen(ending);
    if (length <= strlen(ending) || strcmp(name + rest, ending) != 0)
        return false;
    name[rest] = '\0';
    return true;
}

static const char *cut_rounding(char *name)
{
    static const char *const endings[] = {"_rte", "_rtz", "_rtp", "_rtn"};
    static const char *const modes[] = {"YOKE_RTE", "YOKE_RTZ", "YOKE_RTP", "YOKE_RTN"};
    for (size_t i = 0; i < YK_COUNT_OF(endings); i++)
        if (cut_ending(name, endings[i]))
            return modes[i];
    return "YOKE_DEFAULT";
}

static const char *cut_width(char *name)
{
    char *digits = name + strcspn(name, "123468");
    const char *width = *digits ? text("%s", digits) : "1";
    *digits = '\0';
    return width;
}

static void read_name(emitter *self, char *name, library_call *job)
{
    static const char convert[] = "convert_", atom[] = "atom_";
    job->name = name;
    job->variant = "";
    cut_ending(name, "_explicit");
    const char *mode = cut_rounding(name);
    if (starts_with(name, convert)) {
        bool saturates = cut_ending(name, "_sat");
        cut_width(name);
        job->name = "convert";
        job->variant = text("<%s, %s, %s>", true_type(self, name + strlen(convert)),
                            saturates ? "true" : "false", mode);
    } else if (starts_with(name, "vload")) {
        job->variant = text("<%s>", cut_width(name));
    } else if (starts_with(name, "vstore")) {
        cut_width(name);
        job->variant = strstr(name, "_half") ? text("<%s>", mode) : "";
    } else if (starts_with(name, atom)) {
        job->name = text("atomic_%s", name + strlen(atom));
    } else if (self->whole->fast_math && kind_of_lanes(job->call) == LLVMFloatTypeKind &&
               library_has(text("yoke_lane_native_%s", name))) {
        job->name = text("native_%s", name);
    }
}

/* These few are clang's own, and have no recorded type. */
static bool is_address_cast(const char *symbol)
{
    return strcmp(symbol, "__to_global") == 0 || strcmp(symbol, "__to_local") == 0 ||
           strcmp(symbol, "__to_private") == 0;
}

/* OpenCL C's are overloaded, so their symbols are _Z, the name's length, and the name. */
static char *name_in(const char *symbol)
{
    if (is_address_cast(symbol))
        return text("%s", symbol + strlen("__"));
    if (!starts_with(symbol, "_Z") || !isdigit((unsigned char)symbol[2]))
        return NULL;
    char *name;
    int length = (int)strtol(symbol + 2, &name, 10);
    return text("%.*s", length, name);
}

static void read_types(library_call *job)
{
    job->count = LLVMGetNumArgOperands(job->call);
    job->types = allocate(job->count, sizeof *job->types);
    for (unsigned i = 0; i < job->count; i++) {
        job->types[i] = read_source_type(parameter_type(LLVMGetCalledValue(job->call), i));
        job->types[i].is_pointer |= is_address_cast(callee_of(job->call));
    }
    job->lanes = lane_count(job->call);
}

static const char *lane_argument(emitter *self, const library_call *job, unsigned i, unsigned lane)
{
    source_type type = job->types[i];
    value given = operand(job->call, i);
    if (type.is_pointer)
        return text("(%s *)%s", lane_type(self, type), text_of(self, given));
    return text("(%s)%s", lane_type(self, type), lane_of(self, given, lane));
}

static const char *whole_argument(emitter *self, const library_call *job, unsigned i)
{
    source_type type = job->types[i];
    value given = operand(job->call, i);
    if (type.is_pointer)
        return text("(%s *)%s", whole_type(self, type), text_of(self, given));
    if (starts_with(type.opaque, "image"))
        return image_argument(self, job->call, i);
    if (strcmp(type.opaque, "sampler") == 0)
        return sampler_argument(self, given);
    if (*type.opaque) /* an event */
        return "0";
    if (!type.lanes)
        return lane_argument(self, job, i, 0);
    list lanes = {0};
    for (unsigned lane = 0; lane < type.lanes; lane++)
        list_add(&lanes, lane_argument(self, job, i, lane));
    return text("%s{{%s}}", whole_type(self, type), joined(&lanes));
}

static void set_result(emitter *self, value call, unsigned lane, const char *result)
{
    LLVMTypeRef type = lane_type_of(call);
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        result = masked_as(type, text("(%s)%s", type_name(self, type), result));
    else if (is_pointer(call)) /* an address, or an event */
        result = text("(uchar *)(ulong)%s", result);
    line(self, "%s = %s;", lane_of(self, call, lane), result);
}

/* A vector's second result, such as frexp's, is gathered so that one wide store delivers it. */
static void emit_by_lane(emitter *self, const library_call *job, const char *function, bool is_test)
{
    unsigned last = job->count - 1;
    bool gathers = job->lanes > 1 && job->types[last].is_pointer;
    if (gathers)
        line(self, "{ %s yoke_second = {};", whole_type(self, job->types[last]));
    for (unsigned lane = 0; lane < job->lanes; lane++) {
        list arguments = {0};
        for (unsigned i = 0; i < job->count; i++)
            list_add(&arguments, gathers && i == last ? text("yoke_second.s + %u", lane)
                                                      : lane_argument(self, job, i, lane));
        set_result(self, job->call, lane,
                   text("%s%s%s(%s)", is_test && job->lanes > 1 ? "-(int)" : "", function,
                        job->variant, joined(&arguments)));
    }
    if (gathers)
        line(self, "*%s = yoke_second; }", whole_argument(self, job, last));
}

static void emit_whole(emitter *self, const library_call *job, const char *function, bool has_range)
{
    list arguments = {0};
    if (has_range)
        list_add(&arguments, "yoke_launch");
    self->kernel->uses_range |= has_range;
    for (unsigned i = 0; i < job->count; i++)
        list_add(&arguments, whole_argument(self, job, i));
    const char *result = text("%s%s(%s)", function, job->variant, joined(&arguments));
    if (kind_of(job->call) == LLVMVoidTypeKind) {
        line(self, "%s;", result);
    } else if (job->lanes == 1) {
        set_result(self, job->call, 0, result);
    } else {
        line(self, "{ auto yoke_result = %s;", result);
        for (unsigned lane = 0; lane < job->lanes; lane++)
            set_result(self, job->call, lane, text("yoke_result.s[%u]", lane));
        line(self, "}");
    }
}

bool emit_library_call(emitter *self, value call)
{
    enum {
        LANE,
        TEST,
        WHOLE,
        RANGE
    };
    static const char *const prefixes[] = {"lane", "test", "whole", "range"};
    char *name = name_in(callee_of(call));
    if (!name || !LLVMIsDeclaration(LLVMGetCalledValue(call)))
        return false;
    library_call job = {.call = call};
    read_name(self, name, &job);
    for (int way = LANE; way <= RANGE; way++) {
        const char *function = text("yoke_%s_%s", prefixes[way], job.name);
        if (!library_has(function))
            continue;
        read_types(&job);
        use_helper(self, function);
        if (way <= TEST)
            emit_by_lane(self, &job, function, way == TEST);
        else
            emit_whole(self, &job, function, way == RANGE);
        return true;
    }
    return false;
}
