/* OpenCL C's printf takes only literal strings and knows fewer sizes than C's, and CUDA's has no
 * vectors. So each format is written anew, in what both know. */
#include "emitter.h"

enum {
    MOST_ARGUMENTS = 32 /* of CUDA's */
};

typedef struct printing {
    value call;
    unsigned next; /* argument of the call */
    yk_text *format;
    list arguments;
} printing;

static void put_letter(FILE *out, char letter)
{
    if (letter >= ' ' && letter <= '~' && !strchr("\"\\?", letter))
        fputc(letter, out);
    else
        fprintf(out, letter == '\n' ? "\\n" : "\\%03o", (unsigned char)letter);
}

static value next_argument(emitter *self, printing *job)
{
    if (job->next >= LLVMGetNumArgOperands(job->call))
        refuse(self, "a printf with too few arguments for its format");
    return operand(job->call, job->next++);
}

static const char *string_text(emitter *self, value given)
{
    const char *known = is_pointer(given) ? string_at(given) : NULL;
    if (known) {
        yk_text *literal = draft_open();
        for (; *known; known++)
            put_letter(literal->stream, *known);
        return text("\"%s\"", draft_text(literal));
    }
    if (!is_pointer(given) || (!is_to_cuda(self) && spaces_of(self, given) != IN_CONSTANT))
        refuse(self, "printing a string that is not a constant");
    if (is_to_cuda(self))
        return text("(char *)%s", text_of(self, given));
    return text("%s((constant char *)%s)", use_helper(self, "yoke_printable"),
                text_of(self, given));
}

static void flush(emitter *self, printing *job)
{
    line(self, "printf(\"%s\"%s%s);", draft_text(job->format), job->arguments.count ? ", " : "",
         joined(&job->arguments));
    job->format = draft_open();
    job->arguments = (list){0};
}

typedef struct conversion {
    const char *flags; /* with the width and the precision */
    size_t most_bytes; /* of an integer, by the h or hh */
    char letter;
} conversion;

/* The size comes from the argument, since the format's letters for it differ. */
static void put_lane(emitter *self, printing *job, conversion how, value given, unsigned lane)
{
    static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    bool is_real = !is_pointer(given) && kind_of_lanes(given) != LLVMIntegerTypeKind;
    size_t bytes = size_of(lane_type_of(given));
    bytes = bytes < how.most_bytes || is_pointer(given) ? bytes : how.most_bytes;
    if (!how.letter || !strchr(is_real ? "aAeEfFgG" : "cdiopsuxX", how.letter))
        refuse(self, "printing this argument with %%%.1s", &how.letter);
    if (is_to_cuda(self) && job->arguments.count == MOST_ARGUMENTS)
        flush(self, job);
    const char *held = how.letter == 's'   ? string_text(self, given)
                       : is_pointer(given) ? plain_text_of(self, given)
                                           : lane_of(self, given, lane);
    bool is_integer = !is_real && how.letter != 's';
    if (is_integer)
        held = text("(%s%s)%s", strchr("cdi", how.letter) ? bytes == 1 ? "signed " : "" : "u",
                    integers[bytes], held);
    list_add(&job->arguments,
             kind_of_lanes(given) == LLVMHalfTypeKind ? text("(float)%s", held) : held);
    fprintf(job->format->stream, "%%%s%s%c", how.flags, is_integer && bytes > 4 ? "l" : "",
            how.letter == 'p' ? 'x' : how.letter);
}

static const char *read_flags(emitter *self, printing *job, const char **at)
{
    yk_text *flags = draft_open();
    for (; **at && strchr("-+ #0123456789.*", **at); ++*at) {
        value count = **at == '*' ? next_argument(self, job) : NULL;
        if (count && !LLVMIsAConstantInt(count))
            refuse(self, "a printf whose width or precision is computed");
        if (count)
            fprintf(flags->stream, "%lld", LLVMConstIntGetSExtValue(count));
        else
            fputc(**at, flags->stream);
    }
    return draft_text(flags);
}

/* Returns the conversion's last letter. */
static const char *put_conversion(emitter *self, printing *job, const char *at)
{
    conversion how = {read_flags(self, job, &at), sizeof(uint64_t), '\0'};
    at += *at == 'v' ? strspn(at, "v0123456789") : 0;
    if (*at == 'h' && at[1] != 'l')
        how.most_bytes = at[1] == 'h' ? 1 : 2;
    at += strspn(at, "hljztL");
    how.letter = *at;
    value given = next_argument(self, job);
    for (unsigned lane = 0; lane < lane_count(given); lane++) {
        fputs(lane ? "," : "", job->format->stream);
        put_lane(self, job, how, given, lane);
    }
    return at;
}

void emit_printf(emitter *self, value call)
{
    const char *given = string_at(operand(call, 0));
    if (!given)
        refuse(self, "a printf whose format is not a literal");
    printing job = {call, 1, draft_open(), {0}};
    for (const char *at = given; *at; at++) {
        if (*at != '%') {
            put_letter(job.format->stream, *at);
        } else if (at[1] == '%') {
            fputs("%%", job.format->stream);
            at++;
        } else {
            at = put_conversion(self, &job, at + 1);
        }
    }
    flush(self, &job);
    /* CUDA's gives the number of its arguments, and OpenCL C's 0. */
    line(self, "%s = %u;", name_for(self, call), is_to_cuda(self) ? 0 : job.next - 1);
}
