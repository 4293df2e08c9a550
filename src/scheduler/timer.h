/* Timers and the clock. */
#ifndef AWAITLAB_SCHEDULER_TIMER_H
#define AWAITLAB_SCHEDULER_TIMER_H

#include "state/core.h"
#include "state/far_time.h"

/* How many sleeps, one after another, led to this one. Only `as-created` ties keep count. */
static inline uint32_t timer_chain(const Timer *timer) {
    return (uint32_t)(timer->order >> TIMER_SERIAL_BITS);
}

/* The value must be a number. */
static inline Time duration_of(const Machine *m, Value seconds) {
    if (value_is_small(seconds) && (uint64_t)value_as_small(seconds) < TIME_FAR / TIME_SECOND)
        return value_as_small(seconds) * TIME_SECOND;
    return time_of_seconds(real_of(&m->heap, seconds));
}

/* Stops the run if the clock has gone too far to count the delay. */
Time deadline_after(Machine *m, Time delay);

/* Among timers with one deadline, it takes the place of one that was set with that serial. */
Value timer_set_numbered(Machine *m, Time delay, const void *owner, uint64_t serial);

static inline Value timer_set(Machine *m, Time delay, const void *owner) {
    return timer_set_numbered(m, delay, owner, m->state->timers_set++);
}

/* A timer that is due now, and may fire before or after any other. */
Value timer_set_signal(Machine *m, const Strand *owner);

/* For Node's setImmediate: a timer that fires after all that were due when the loop's present turn
 * began, and before any other. A turn begins when one of those others fires. */
Value timer_set_after_turn(Machine *m, const Strand *owner);

/* Lets time pass. */
void timers_advance(Machine *m, Time now);

void timer_bring_forward(Machine *m, Timer *timer, Time deadline);

/* timer_lists.c. It comes before an overdue timer fires, and is needed once after each move of the
 * clock, unless all timers are in one list. */
void timers_gather_lists(Machine *m);

static inline bool timers_need_gathering(const Machine *m, const Timer *firing) {
    return m->rules.scheduler.timers_in_lists && firing->deadline < m->state->now &&
           !m->state->lists_are_gathered && m->state->common_delay == TIME_NEVER;
}

/* Unsets the timer in `place`, if there is one. */
void timer_clear(Machine *m, Value *place);

/* The timer is about to fire, which the timers that are set next take into account. */
void timer_note_firing(const Machine *m, const Timer *timer);

/* Puts in `m->pending` up to `most` timers whose deadline is at most `latest`, in no order. */
void timers_collect(Machine *m, Time latest, size_t most);

/* Adds to `m->pending` each Deadline that is still to come. It looks through the whole heap. */
void deadlines_collect(Machine *m);

/* The first deadline that is still to come, or TIME_NEVER. */
Time timers_next_deadline(Machine *m);

/* Timers are numbered as they are set. These two take those before a serial, and the rest. */
uint64_t timer_serial(const Machine *m, const Timer *timer);
Time timers_next_deadline_before(Machine *m, uint64_t serial);
void timers_postpone_from(Machine *m, uint64_t serial, Time delay);

/* How late a timer that counts in steps may be, so that a later one fires first; or else 0. */
Time timers_drift(const Machine *m);

/* Whether `first` is sure to fire before `second`. */
bool timer_precedes(const Machine *m, const Timer *first, const Timer *second);
bool lineage_covers(uint32_t lineage, uint32_t instant, uint32_t earlier);

#endif
