#include "host_code/tokens.h"

#include "support.h"

unsigned byte_offset(CXSourceLocation location, CXFile *file)
{
    unsigned offset;
    libclang.getExpansionLocation(location, file, NULL, NULL, &offset);
    return offset;
}

const char *take_string(CXString string)
{
    const char *copy = text("%s", libclang.getCString(string));
    libclang.disposeString(string);
    return copy;
}

const char *name_of_cursor(CXCursor cursor)
{
    return take_string(libclang.getCursorSpelling(cursor));
}

static span span_of(CXSourceRange range)
{
    return (span){byte_offset(libclang.getRangeStart(range), NULL),
                  byte_offset(libclang.getRangeEnd(range), NULL)};
}

static bool ends_line(const char *text, span gap)
{
    for (unsigned i = gap.begin; i < gap.end; i++) {
        if (text[i] == '\\')
            i += (unsigned)strcspn(text + i, "\n");
        else if (text[i] == '\n')
            return true;
    }
    return false;
}

bool is_skipped(const CXSourceRangeList *skipped, unsigned offset)
{
    for (unsigned i = 0; i < skipped->count; i++) {
        span bytes = span_of(skipped->ranges[i]);
        if (offset != bytes.begin && span_holds(bytes, offset))
            return true;
    }
    return false;
}

const tokens *read_tokens(CXTranslationUnit unit, CXFile file)
{
    tokens *source = allocate(1, sizeof *source);
    source->file = file;
    source->text = libclang.getFileContents(unit, file, &source->size);
    CXSourceRange whole =
        libclang.getRange(libclang.getLocationForOffset(unit, file, 0),
                          libclang.getLocationForOffset(unit, file, (unsigned)source->size));
    CXToken *raw = NULL;
    unsigned count = 0;
    libclang.tokenize(unit, whole, &raw, &count);
    CXSourceRangeList *skipped = libclang.getSkippedRanges(unit, file);
    source->all = allocate(count + 1, sizeof(token));
    source->code = allocate(count + 1, sizeof(token));

    token last = {0}, *all = source->all, *code = source->code;
    bool starts_line = true;
    for (unsigned i = 0; i < count; i++) {
        span bytes = span_of(libclang.getTokenExtent(unit, raw[i]));
        starts_line |= ends_line(source->text, (span){last.bytes.end, bytes.begin});
        last.bytes = bytes;
        if (libclang.getTokenKind(raw[i]) == CXToken_Comment)
            continue;
        last.starts_directive = starts_line && source->text[bytes.begin] == '#';
        last.in_directive = starts_line ? last.starts_directive : last.in_directive;
        last.is_skipped = is_skipped(skipped, bytes.begin);
        starts_line = false;
        *all++ = last;
        if (!last.in_directive && !last.is_skipped)
            *code++ = last;
    }
    source->count = (size_t)(all - source->all);
    libclang.disposeSourceRangeList(skipped);
    libclang.disposeTokens(unit, raw, count);
    return source;
}

const char *place_at(CXTranslationUnit unit, const tokens *source, unsigned offset)
{
    CXString name;
    unsigned line;
    libclang.getPresumedLocation(libclang.getLocationForOffset(unit, source->file, offset), &name,
                                 &line, NULL);
    return text("%s:%u", take_string(name), line);
}

const token *token_at(const tokens *source, unsigned offset)
{
    size_t low = 0;
    for (size_t high = source->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (source->all[middle].bytes.begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return source->all + low;
}

bool token_is(const tokens *source, const token *one, const char *words)
{
    size_t length = one->bytes.end - one->bytes.begin;
    while (*words) {
        size_t word = strcspn(words, " ");
        if (word == length && !memcmp(words, source->text + one->bytes.begin, length))
            return true;
        words += word + (words[word] == ' ');
    }
    return false;
}

bool code_has(const tokens *source, span bytes, const char *words)
{
    for (const token *one = source->code; one->bytes.end; one++)
        if (span_holds(bytes, one->bytes.begin) && token_is(source, one, words))
            return true;
    return false;
}

span directive_at(const tokens *source, unsigned offset)
{
    span found = {0};
    for (const token *one = source->all; one->bytes.end; one++) {
        if (one->starts_directive || !one->in_directive) {
            if (span_holds(found, offset))
                break;
            found.begin = one->bytes.begin;
        }
        found.end = one->in_directive ? one->bytes.end : found.begin;
    }
    return span_holds(found, offset) ? found : (span){0};
}

const token *closer_of(const tokens *source, const token *one)
{
    for (unsigned depth = 0; one->bytes.end; one++) {
        if (token_is(source, one, "( [ {"))
            depth++;
        else if (token_is(source, one, ") ] }") && --depth == 0)
            return one;
    }
    return NULL;
}

/* Whether a statement that begins at `first` may end where this brace closes. */
static bool opens_block(const tokens *source, const token *first, const token *brace)
{
    if (brace == first || token_is(source, brace - 1, ") } : else do try const noexcept"))
        return true;
    span head = {first->bytes.begin, brace->bytes.begin};
    return source->text[brace[-1].bytes.begin] == '"' || code_has(source, head, "namespace") ||
           (code_has(source, head, "auto") && code_has(source, head, "->"));
}

/* Whether the block holds statements, or declarations, that can be left out one by one. */
static bool is_divisible(const tokens *source, const token *first, const token *brace, bool in_body)
{
    if (in_body)
        return token_is(source, first, "{ if for while do switch try case default");
    return token_is(source, first, "namespace") ||
           (token_is(source, first, "extern") && source->text[brace[-1].bytes.begin] == '"');
}

/* Searches the statements from `first` to the end of their block. */
static span find(const tokens *source, const token *first, unsigned offset, bool in_body)
{
    bool may_be_lambda = false;
    for (const token *one = first; one->bytes.end && !token_is(source, one, ") ] }"); one++) {
        bool ends = token_is(source, one, ";");
        may_be_lambda |= in_body && token_is(source, one, "[");
        if (token_is(source, one, "( [ {")) {
            const token *closer = closer_of(source, one);
            if (!closer)
                break;
            bool is_block = token_is(source, one, "{") && opens_block(source, first, one);
            if (is_block && span_holds((span){one->bytes.end, closer->bytes.begin}, offset) &&
                !may_be_lambda && is_divisible(source, first, one, in_body))
                return find(source, one + 1, offset, in_body);
            ends = is_block && !token_is(source, closer + 1, "; , ( catch") &&
                   !(token_is(source, first, "do") && token_is(source, closer + 1, "while"));
            one = closer;
        }
        if (!ends || token_is(source, one + 1, "else"))
            continue;
        span statement = {first->bytes.begin, one->bytes.end};
        if (span_holds(statement, offset))
            return statement;
        first = one + 1;
        may_be_lambda = false;
    }
    return (span){0};
}

span declaration_at(const tokens *source, unsigned offset)
{
    return find(source, source->code, offset, false);
}

span statement_at(const tokens *source, span body, unsigned offset)
{
    for (const token *one = source->code; one->bytes.end; one++)
        if (one->bytes.begin == body.begin && token_is(source, one, "{"))
            return find(source, one + 1, offset, true);
    return (span){0};
}
