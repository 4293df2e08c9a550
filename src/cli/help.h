/* `--help`, drawn from the tables of commands and options. */
#ifndef AWAITLAB_CLI_HELP_H
#define AWAITLAB_CLI_HELP_H

#include "results/command.h"

/* NULL past the last. */
const Command *command_at(size_t index);

/* Append the help of the whole program, and of one command. */
void help_add_overview(Text *out);
void help_add_command(Text *out, const Command *command);

#endif
