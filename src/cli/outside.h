/* The world that --real-time, --record or --replay puts a run in. */
#ifndef AWAITLAB_CLI_OUTSIDE_H
#define AWAITLAB_CLI_OUTSIDE_H

#include <stdio.h>

#include "cli/options.h"
#include "machine/machine.h"
#include "models/profile.h"

/* A zeroed Outside is the virtual world. It must not move once it is open. */
typedef struct {
    Os *os; /* for machine_set_os */
    const char *path;
    FILE *file;
    Text problem;
} Outside;

/* The default limits: a run in real time, or its replay, has none on steps or output. */
Limits outside_limits(const Arguments *arguments);

/* Both report their failures. Close it, whether or not it opened, after the machine's last step. */
bool outside_open(Outside *outside, const Arguments *arguments, const Source *source,
                  const Profile *profile);
bool outside_close(Outside *outside);

#endif
