/* Lets the user watch a long search on a terminal, and stop it with Ctrl-C. */
#ifndef AWAITLAB_CLI_PROGRESS_H
#define AWAITLAB_CLI_PROGRESS_H

#include <signal.h>
#include <time.h>

#include "explore/explore.h"

typedef struct {
    const char *unit; /* what is counted: "states", unless it is changed after the start */
    bool on_terminal, shown, catches_interrupt;
    struct timespec last_shown;
    struct sigaction old_action;
} Progress;

/* Hooks into the options. The first Ctrl-C then stops every search that uses them, and a second
 * ends the process; but an ignored SIGINT stays ignored. */
void progress_begin(Progress *progress, ExploreOptions *options);

/* Erases the line of progress, and gives Ctrl-C its old meaning. */
void progress_end(Progress *progress);

#endif
