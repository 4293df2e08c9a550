/* A real-time run's requests to its Os. */
#ifndef AWAITLAB_SCHEDULER_OUTSIDE_H
#define AWAITLAB_SCHEDULER_OUTSIDE_H

#include "state/core.h"

/* Stops the run if the answer is OS_BROKEN. */
OsAnswer real_time_ask(Machine *m, OsRequest request);

/* Brings the state's `now` up to date. */
void real_time_read_clock(Machine *m);

#endif
