/* The commands. To add one, define its Command in a new file and add its name to COMMANDS. */
#ifndef AWAITLAB_RESULTS_COMMAND_H
#define AWAITLAB_RESULTS_COMMAND_H

#include "base/text.h"
#include "results/options.h"

typedef enum {
    STATUS_DONE,
    STATUS_FAILED,     /* the program ended badly, or a check failed */
    STATUS_BAD_INPUT,  /* also bad usage, and output that could not be written */
    STATUS_INCOMPLETE, /* a limit cut the answer short */
} Status;

/* What a command's operands are. The library takes each kind as a member of its own. */
typedef enum {
    OPERANDS_PROGRAM = 1 << 0,
    OPERANDS_PROFILES = 1 << 1, /* after the program, if there is one */
    OPERANDS_NAME = 1 << 2,
} OperandKinds;

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name: "FILE -p PROFILE" */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* a paragraph or two, which the help wraps */
    OptionSet options;
    OperandKinds operands;
    size_t least_operands, most_operands;
    Status (*run)(const Arguments *arguments);

    /* The command line sends a command's answer to the file of -o. If this is set
     * and returns true, -o names a folder instead, which the command must fill itself. */
    bool (*writes_folder)(const Arguments *arguments);

    /* A command that fails with no output leaves the file of -o as it was, unless this is set and
     * the input was good: a run may fail before it prints, and that is its answer. */
    bool may_answer_nothing;
} Command;

/* In the order of `--help`. Those marked L need a terminal or other processes, and so are only on
 * the command line. */
/* clang-format off */
#define COMMANDS(C, L) \
    C(run) \
    C(diff) \
    C(why) \
    C(explore) \
    C(trace) \
    L(step) \
    C(emit) \
    L(verify) \
    L(fuzz) \
    C(test) \
    C(space) \
    C(distinguish) \
    C(identify) \
    C(profiles) \
    C(examples) \
    C(check)
/* clang-format on */

#define COMMAND_DECLARATION(name) extern const Command name##_command;
COMMANDS(COMMAND_DECLARATION, COMMAND_DECLARATION)

#endif
