/* The commands, and the command line as they receive it. */
#ifndef YOKE_TOOL_COMMAND_H
#define YOKE_TOOL_COMMAND_H

#include <yoke/yoke.h>

typedef enum option_id {
    OPTION_ARCH,
    OPTION_COMPILER,
    OPTION_DEFINE,
    OPTION_DEVICE,
    OPTION_FAST_MATH,
    OPTION_FOR,
    OPTION_GLOBAL,
    OPTION_HELP,
    OPTION_INCLUDE,
    OPTION_INSTANCE,
    OPTION_JSON,
    OPTION_LOCAL,
    OPTION_OUTPUT,
    OPTION_REPEAT,
    OPTION_SHARED,
    OPTION_TRACE,
    OPTION_COUNT
} option_id;

#define TAKES(name) (1u << OPTION_##name)

typedef struct word_list {
    const char **words; /* ends in NULL */
    size_t count;
} word_list;

typedef struct command_line {
    word_list operands;
    word_list options[OPTION_COUNT]; /* each value given; "" for an option that has none */
} command_line;

typedef struct command {
    const char *name;
    const char *summary;
    const char *help;
    unsigned options; /* TAKES(JSON) | ... */
    size_t max_operands;
    void (*run)(const command_line *line);
} command;

extern const command info_command, run_command, build_command, bench_command, cache_command;

/* argv[0] is the command's name. Stops at --help. */
command_line command_line_parse(const command *chosen, int argc, char **argv);
void command_line_free(command_line *line);

/* The last value given for an option, or NULL. */
const char *option_value(const command_line *line, option_id id);

/* Help for the options that several commands take. */
#define DEVICE_HELP                                                                            \
    "  --device D         cuda, opencl, cuda:1, gpu, cpu or part of a name; see 'yoke info'\n" \
    "                     (default: $YOKE_DEVICE, else the fastest that suits)\n"
#define COMPILER_HELP                                           \
    "  -I DIR             look for headers in DIR\n"            \
    "  -D NAME[=VALUE]    define a macro\n"                     \
    "  --fast-math        allow fast, approximate arithmetic\n" \
    "  --option OPTION    pass this to the compiler, such as -cl-std=CL2.0\n"

#endif
