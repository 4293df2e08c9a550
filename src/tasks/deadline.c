#include "tasks/deadline.h"

#include <math.h>

#include "scheduler/scheduler.h"
#include "state/far_time.h"
#include "tasks/resource.h"

/* A far time is rounded, so it stays a delay, which the timer checks. */
void deadline_fix(Machine *m, Value *length) {
    if (!value_is_small(*length) &&
        (!value_is_number(*length) || isnan(real_of(&m->heap, *length))))
        return;
    Time delay = duration_of(m, *length);
    if (delay == 0 || delay >= TIME_FAR - m->state->now)
        return;
    Deadline *deadline = heap_new(&m->heap, KIND_DEADLINE, sizeof *deadline);
    deadline->at = m->state->now + delay;
    deadline->serial = m->state->timers_set++;
    deadline->born = m->state->instant;
    store(m, length, value_of(m, deadline));
}

static bool is_old(const Machine *m, const Deadline *deadline) {
    return deadline->born != m->state->instant;
}

/* Smol orders its timers by the moment of their call. A deadline of an earlier instant has not
 * drifted along with the timers that are set now. */
Value deadline_set_timer(Machine *m, Value length, Time left, const void *owner) {
    if (!value_is(length, KIND_DEADLINE))
        return timer_set(m, left, owner);
    const Deadline *deadline = object_of(m, length);
    if (is_old(m, deadline)) {
        Value timer = timer_set(m, left, owner);
        ((Object *)object_of(m, timer))->flags |= TIMER_UNORDERED;
        return timer;
    }
    bool has_place = m->rules.scheduler.equal_deadlines != TIES_ANY;
    return timer_set_numbered(m, left, owner,
                              has_place ? deadline->serial : m->state->timers_set++);
}

static void put_key(KeyWalk *walk, const void *deadline) {
    const Machine *m = key_machine(walk);
    key_put_deadline(walk, time_after(m->state->now, deadline_distance(m, deadline)));
    const Busy *busy = &m->state->busy;
    bool is_of_round =
        busy->spin != SPIN_UNKNOWN && ((const Deadline *)deadline)->serial >= busy->first_new_timer;
    key_put(walk, is_of_round << 1 | is_old(m, deadline));
}

const ResourceType deadline_type = {.noun = "a deadline", .put_key = put_key};
