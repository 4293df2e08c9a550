/* The OS-IO step of a machine that has an Os. Without one, the clock jumps to each deadline. */
#ifndef AWAITLAB_MACHINE_REAL_TIME_H
#define AWAITLAB_MACHINE_REAL_TIME_H

#include "machine/core.h"

/* Stops the run if the answer is OS_BROKEN. */
OsAnswer real_time_ask(Machine *m, OsRequest request);

/* Brings the state's `now` up to date. */
void real_time_read_clock(Machine *m);

/* Nothing can run. Returns false if nothing ever will. */
bool real_time_wait(Machine *m, Time deadline);

/* Follows every action, so that tasks which are never idle cannot shut out the world. */
void real_time_after_action(Machine *m);

#endif
