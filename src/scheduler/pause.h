/* Visible steps: where a worker may pause, so that another thread or a choice comes first. */
#ifndef AWAITLAB_SCHEDULER_PAUSE_H
#define AWAITLAB_SCHEDULER_PAUSE_H

#include "state/core.h"

/* How many visible steps in a row the usual schedule gives a worker before it tries the others. */
enum { USUAL_QUANTUM = 1 << 20 };

/* Tasks that keep yielding hold up a due timer or the exit for this many polls, and no more. */
enum { USUAL_PATIENCE = 256 };

bool worker_pause(Machine *m, Footprint footprint, uint32_t options);

/*
 * Comes before any step that another thread could see or that has several options, and before
 * that step has changed anything. On true the caller returns, and is called again later. On false
 * the chosen option is in `m->option`.
 */
static inline bool must_choose(Machine *m, Footprint footprint, uint32_t options) {
    if (m->worker->first_drop)
        return true;
    if (!m->concurrent && options == 1)
        return false;
    if (!m->stepwise && ++m->state->usual.streak < USUAL_QUANTUM)
        return false;
    return worker_pause(m, footprint, options);
}

/* Whether must_wait would say no; if so, this takes its place. It never pauses. */
ALWAYS_INLINE bool goes_unpaused(Machine *m) {
    if (m->worker->first_drop)
        return false;
    if (!m->concurrent)
        return true;
    bool goes_on = !m->stepwise && m->state->usual.streak + 1 < USUAL_QUANTUM;
    m->state->usual.streak += goes_on;
    return goes_on;
}

static inline bool must_wait(Machine *m, Footprint footprint) {
    return must_choose(m, footprint, 1);
}

#endif
