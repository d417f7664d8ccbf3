#include "tool/command.h"
#include "tool/fail.h"
#include "tool/number.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long returns a short option's letter, and this plus its id for a long one. */
enum {
    LONG = 256
};

static const struct option long_options[] = {
    {"arch", required_argument, NULL, LONG + OPTION_ARCH},
    {"device", required_argument, NULL, LONG + OPTION_DEVICE},
    {"fast-math", no_argument, NULL, LONG + OPTION_FAST_MATH},
    {"for", required_argument, NULL, LONG + OPTION_FOR},
    {"global", required_argument, NULL, LONG + OPTION_GLOBAL},
    {"help", no_argument, NULL, LONG + OPTION_HELP},
    {"instance", required_argument, NULL, LONG + OPTION_INSTANCE},
    {"json", no_argument, NULL, LONG + OPTION_JSON},
    {"local", required_argument, NULL, LONG + OPTION_LOCAL},
    {"option", required_argument, NULL, LONG + OPTION_COMPILER},
    {"repeat", required_argument, NULL, LONG + OPTION_REPEAT},
    {"shared", required_argument, NULL, LONG + OPTION_SHARED},
    {"trace", required_argument, NULL, LONG + OPTION_TRACE},
    {0}};

static option_id id_of(int code)
{
    switch (code) {
    case 'D':
        return OPTION_DEFINE;
    case 'I':
        return OPTION_INCLUDE;
    case 'h':
        return OPTION_HELP;
    case 'o':
        return OPTION_OUTPUT;
    default:
        return code >= LONG ? (option_id)(code - LONG) : OPTION_COUNT;
    }
}

static void append(word_list *list, const char *word)
{
    list->words[list->count++] = word;
}

/* Negative numbers, -inf among them, are operands. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]) && word[1] != '.' &&
           !number_starts(word);
}

static void read_option(const command *chosen, int argc, char **argv, command_line *line)
{
    const char *word = argv[optind];
    optarg = NULL;
    int code = getopt_long(argc, argv, "+:D:I:ho:", long_options, NULL);
    option_id id = id_of(code == ':' ? optopt : code);
    if (id == OPTION_COUNT || !((chosen->options | TAKES(HELP)) & 1u << id))
        fail_usage("%s has no option %s; see 'yoke %s --help'", chosen->name, word, chosen->name);
    if (code == ':' || (optarg && !*optarg))
        fail_usage("%s needs a value; see 'yoke %s --help'", word, chosen->name);
    append(&line->options[id], optarg ? optarg : "");
}

command_line command_line_parse(const command *chosen, int argc, char **argv)
{
    /* Every list has room for the whole line. */
    size_t room = (size_t)argc;
    const char **words = allocate(room * (OPTION_COUNT + 1), sizeof *words);
    command_line line = {.operands = {words, 0}};
    for (size_t id = 0; id < OPTION_COUNT; id++)
        line.options[id].words = words + room * (id + 1);

    for (bool options_ended = false; optind < argc;) {
        if (options_ended || !is_option(argv[optind])) {
            append(&line.operands, argv[optind++]);
        } else if (strcmp(argv[optind], "--") == 0) {
            options_ended = true;
            optind++;
        } else {
            read_option(chosen, argc, argv, &line);
            if (option_value(&line, OPTION_HELP))
                return line;
        }
    }
    if (line.operands.count > chosen->max_operands)
        fail_usage("\"%s\" is one word too many; see 'yoke %s --help'",
                   line.operands.words[chosen->max_operands], chosen->name);
    return line;
}

void command_line_free(command_line *line)
{
    free(line->operands.words);
}

const char *option_value(const command_line *line, option_id id)
{
    const word_list *list = &line->options[id];
    return list->count ? list->words[list->count - 1] : NULL;
}
