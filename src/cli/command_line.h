/* Reads a command's options and operands from argv. */
#ifndef AWAITLAB_CLI_COMMAND_LINE_H
#define AWAITLAB_CLI_COMMAND_LINE_H

#include "results/options.h"

/* Reads the words after the command's name, which is argv[0]. Reports a failure. */
bool command_line_parse(Arguments *arguments, OptionSet allowed, int argc, char **argv);

#endif
