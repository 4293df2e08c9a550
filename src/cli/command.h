/* The commands. To add one, define its Command in a new file and add its name to COMMANDS. */
#ifndef AWAITLAB_CLI_COMMAND_H
#define AWAITLAB_CLI_COMMAND_H

#include "base/text.h"
#include "cli/options.h"

typedef enum {
    STATUS_DONE,
    STATUS_FAILED,     /* the program ended badly, or a check failed */
    STATUS_BAD_INPUT,  /* also bad usage, and output that could not be written */
    STATUS_INCOMPLETE, /* a limit cut the answer short */
} Status;

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name: "FILE -p PROFILE" */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* a paragraph or two, which the help wraps */
    OptionSet options;
    size_t least_operands, most_operands;
    Status (*run)(const Arguments *arguments);

    /* A command writes to standard output, and `main` sends that to the file of -o. If this is set
     * and returns true, -o names a folder instead, which the command must fill itself. */
    bool (*writes_folder)(const Arguments *arguments);

    /* A command that fails with no output leaves the file of -o as it was, unless this is set and
     * the input was good: a run may fail before it prints, and that is its answer. */
    bool may_answer_nothing;
} Command;

/* In the order of `--help`. */
/* clang-format off */
#define COMMANDS(C) \
    C(run) \
    C(diff) \
    C(why) \
    C(explore) \
    C(trace) \
    C(step) \
    C(emit) \
    C(verify) \
    C(fuzz) \
    C(test) \
    C(space) \
    C(distinguish) \
    C(identify) \
    C(profiles) \
    C(examples) \
    C(check)
/* clang-format on */

#define COMMAND_DECLARATION(name) extern const Command name##_command;
COMMANDS(COMMAND_DECLARATION)

/* NULL past the last. */
const Command *command_at(size_t index);

/* Append the help of the whole program, and of one command. */
void help_add_overview(Text *out);
void help_add_command(Text *out, const Command *command);

#endif
