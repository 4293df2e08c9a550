/* Lets the user watch a long search on a terminal, and stop it with Ctrl-C. */
#ifndef AWAITLAB_CLI_PROGRESS_H
#define AWAITLAB_CLI_PROGRESS_H

#include "explore/explore.h"

/* Hooks into the options. The first Ctrl-C then stops every search that uses them, and a second
 * ends the process; but an ignored SIGINT stays ignored. `unit` names what is counted, such as
 * "states"; with NULL, no count is shown. */
void progress_begin(ExploreOptions *options, const char *unit);

/* Erases the line of progress, and gives Ctrl-C its old meaning. */
void progress_end(void);

#endif
