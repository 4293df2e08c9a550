/* The programs that a command's operands name. */
#ifndef AWAITLAB_CLI_PROGRAM_PATHS_H
#define AWAITLAB_CLI_PROGRAM_PATHS_H

#include "results/client.h"

/* Appends each operand, or for a folder every `.aw` file under it, in order of name. Returns false
 * after reporting a folder that cannot be read or has no program. */
bool program_paths_add(Paths *paths, const Words *operands, Language language);

#endif
