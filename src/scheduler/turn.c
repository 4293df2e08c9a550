/* The turns of an event loop: each runs the tasks that were ready when it began. */
#include "scheduler/ready.h"

static void plain_turn(Machine *m) {
    State *state = m->state;
    ring_move(&m->heap, &state->ready, &state->later);
    while (!ring_is_empty(&m->heap, &state->deferred)) {
        Link *job = link_next(&m->heap, &state->deferred);
        link_remove(&m->heap, job);
        ring_append(&m->heap, &state->ready, job);
    }
}

void turn_begin(Machine *m, bool backwards) {
    State *state = m->state;
    if (m->rules.scheduler.in_batches)
        batch_turn(m);
    else
        plain_turn(m);
    state->backwards = backwards;
    state->firing = false;
    state->usual.turn_start = state->now;
    if (state->turns_left > 0)
        state->turns_left--;
}

bool take_next_turn(Machine *m) {
    const State *state = m->state;
    const Timer *timer = at_or_null(m, state->timers);
    if (!m->rules.scheduler.in_turns || state->stage != STAGE_RUNNING || m->worker->first_drop ||
        (timer && timer->deadline <= state->now) ||
        (ring_is_empty(&m->heap, &state->later) && ring_is_empty(&m->heap, &state->deferred)) ||
        m->concurrent || !ring_is_empty(&m->heap, &state->unhandled))
        return false;
    turn_begin(m, false);
    return !ring_is_empty(&m->heap, &state->ready);
}
