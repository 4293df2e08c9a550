/* The part of machine/machine.h that the scheduler defines: a driver's say in how time passes. */
#ifndef AWAITLAB_SCHEDULER_TIMING_H
#define AWAITLAB_SCHEDULER_TIMING_H

#include "state/types.h"

/*
 * The machine never offers ACTION_SPIN, since only a search can know that a loop has no other way
 * out. It takes two: the first has the machine watch a round of the loop, and after the second
 * ACTION_LAPSE is on offer. The second function appends the action if the first allows it.
 */
bool machine_may_spin(Machine *machine);
void machine_add_spin(Machine *machine, Actions *actions);

/* Nor does it offer ACTION_SPEED, which must come before the entry starts. The first function says
 * whether that action would have changed any run of this machine. The second appends it. */
bool machine_speed_matters(const Machine *machine);
void machine_add_speeds(Machine *machine, Actions *actions);

/* Whether the clock has stood still through much work, though it has somewhere to go. */
bool machine_waits_for_time(Machine *machine);

/* Whether enough work has been done at this instant that more might move the clock. */
bool machine_has_been_busy(const Machine *machine);

/* Whether a timer has been due for the last half of the run. */
bool machine_starves_timers(const Machine *machine);

#endif
