/* Finds the command, reads its arguments and runs it. */
#include <signal.h>
#include <string.h>

#include "base/attempt.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/out_file.h"
#include "os/inherited.h"
#include "results/output.h"

static const Command *find_command(const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; command_at(i); i++) {
        if (strcmp(name, command_at(i)->name) == 0)
            return command_at(i);
        suggest_offer(&suggestion, command_at(i)->name);
    }
    if (suggestion.best)
        fail("unknown command `%s`; did you mean `%s`?", name, suggestion.best);
    else if (strpbrk(name, "./") || name[0] == '-')
        fail("a command must come before `%s`, as in `awaitlab diff FILE`", name);
    else
        fail("unknown command `%s`; `awaitlab --help` lists the commands", name);
    return NULL;
}

/* Output that could not be written outweighs any other status. */
static Status finish(Status status) {
    return console_finish(NULL) ? status : STATUS_BAD_INPUT;
}

/* Of one command or, given NULL, of the whole program. */
static Status show_help(const Command *command) {
    Text help = {0};
    if (command)
        help_add_command(&help, command);
    else
        help_add_overview(&help);
    output_text(&help);
    return finish(STATUS_DONE);
}

static bool check_operands(const Command *command, const Words *operands) {
    if (operands->count < command->least_operands)
        return fail("too few arguments; usage: awaitlab %s %s", command->name, command->usage);
    if (operands->count > command->most_operands)
        return fail("unexpected argument `%s`; usage: awaitlab %s %s",
                    operands->items[command->most_operands], command->name, command->usage);
    return true;
}

static Status run_and_deliver(const Command *command, const Arguments *arguments) {
    const char *path = option_out_path(arguments);
    if (!path || (command->writes_folder && command->writes_folder(arguments)))
        return finish(command->run(arguments));
    Redirection redirection;
    if (!out_file_redirect(&redirection, path))
        return STATUS_BAD_INPUT;
    Status status = command->run(arguments);
    bool has_answered =
        status == STATUS_DONE || (command->may_answer_nothing && status != STATUS_BAD_INPUT);
    bool written = console_finish(path) && out_file_commit(&redirection, has_answered);
    return written ? status : STATUS_BAD_INPUT;
}

static Status run_command_line(const Command *command, int argc, char **argv) {
    Arguments arguments;
    Status status = STATUS_BAD_INPUT;
    if (command_line_parse(&arguments, command->options | TAKES(HELP), argc, argv)) {
        if (option_given(&arguments, OPTION_HELP))
            status = show_help(command);
        else if (check_operands(command, &arguments.operands))
            status = run_and_deliver(command, &arguments);
    }
    arguments_free(&arguments);
    return status;
}

static Status dispatch(int argc, char **argv) {
    if (argc < 2) {
        Text help = {0};
        help_add_overview(&help);
        output_message(&help);
        return STATUS_BAD_INPUT;
    }
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0) {
        puts(PACKAGE_STRING);
        return finish(STATUS_DONE);
    }
    bool wants_help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (wants_help && argc == 2)
        return show_help(NULL);
    const Command *command = find_command(wants_help ? argv[2] : first);
    if (!command)
        return STATUS_BAD_INPUT;
    return wants_help ? show_help(command) : run_command_line(command, argc - 1, argv + 1);
}

typedef struct {
    int argc;
    char **argv;
    Status status;
} Invocation;

static void invoke(void *context) {
    Invocation *invocation = context;
    invocation->status = dispatch(invocation->argc, invocation->argv);
}

int main(int argc, char **argv) {
    inherited_settle();
    /* A closed pipe or a full quota then fails a write, which is reported like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    json_set_alloc_funcs(memory_alloc, free);
    client_set(&console_client);
    Invocation invocation = {.argc = argc, .argv = argv};
    if (attempt(invoke, &invocation) == SETBACK_NONE)
        return (int)invocation.status;
    fputs("awaitlab: out of memory\n", stderr);
    return STATUS_INCOMPLETE;
}
