/*
 * The length of a sleep or timeout: a number of seconds, or a deadline. Rust fixes the deadline at
 * the call, so `nap = sleep(3)` ends three seconds later, whenever it is first awaited.
 */
#ifndef AWAITLAB_TASKS_DEADLINE_H
#define AWAITLAB_TASKS_DEADLINE_H

#include "scheduler/scheduler.h"

/* Replaces a number of seconds with the deadline that far from now. Any other value stays. */
void deadline_fix(Machine *m, Value *length);

static inline Time deadline_distance(const Machine *m, const Deadline *deadline) {
    return deadline->at > m->state->now ? time_between(m->state->now, deadline->at) : 0;
}

static inline Time deadline_time_left(const Machine *m, Value length) {
    return value_is(length, KIND_DEADLINE) ? deadline_distance(m, object_of(m, length))
                                           : duration_of(m, length);
}

/* As timer_set, for the time that deadline_time_left has just given. */
Value deadline_set_timer(Machine *m, Value length, Time left, const void *owner);

#endif
