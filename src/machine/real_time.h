/* The OS-IO step of a machine that has an Os. Without one, the clock jumps to each deadline. */
#ifndef AWAITLAB_MACHINE_REAL_TIME_H
#define AWAITLAB_MACHINE_REAL_TIME_H

#include "state/core.h"

/* Nothing can run. Returns false if nothing ever will. */
bool real_time_wait(Machine *m, Time deadline);

/* Follows every action, so that tasks which are never idle cannot shut out the world. */
void real_time_after_action(Machine *m);

#endif
