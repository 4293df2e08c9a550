/* The ready queue. */
#ifndef AWAITLAB_SCHEDULER_QUEUE_H
#define AWAITLAB_SCHEDULER_QUEUE_H

#include "scheduler/thread.h"
#include "state/report.h"

ALWAYS_INLINE void queue_push(Machine *m, Link *job) {
    ring_append(&m->heap, m->rules.scheduler.in_turns ? &m->state->later : &m->state->ready, job);
}

static inline void queue_remove(Machine *m, Link *job) {
    Object *object = job_of(job);
    Link *next = link_next(&m->heap, job);
    if (!(object->flags & JOB_TIED) && next != &m->state->ready && next != &m->state->later)
        job_of(next)->flags &= ~JOB_TIED;
    object->flags &= ~JOB_TIED;
    link_remove(&m->heap, job);
}

/* Queues a strand that is waiting. An arm is queued in its combinator, whose owner is woken too. */
static inline void strand_wake(Machine *m, Strand *strand) {
    if (strand->status == STATUS_WAITING)
        report(m, RULE_WAKE, strand);
    while (strand->status == STATUS_WAITING) {
        strand->status = STATUS_QUEUED;
        if (UNLIKELY(strand->holds_thread || strand->is_of_pool)) {
            threads_resume(m, strand);
            return;
        }
        if (!is_arm(strand)) {
            queue_push(m, &strand->link);
            return;
        }
        Scope *combinator = at(m, strand->parent);
        ring_append(&m->heap, &combinator->combining.woken, &strand->link);
        combinator->combining.woken_count++;
        if (combinator->object.flags & SCOPE_PARKED)
            return;
        strand = owner_of(m, combinator);
    }
}

/* Lets the jobs that were pushed since the mark run in any order. */
Link *queue_mark(const Machine *m);
void queue_tie_since(Machine *m, const Link *mark);

/* Moves those jobs to the front, so that they run as if they were part of the job in hand. */
void queue_hasten_since(Machine *m, const Link *mark);

/* The first of those jobs, or NULL. */
Object *queue_first_since(const Machine *m, const Link *mark);

/* As queue_tie_since for the waiters of one thing, on a loop that keeps those in a set. */
static inline void queue_tie_waiters(Machine *m, const Link *mark) {
    if (m->rules.scheduler.wakes_in_any_order)
        queue_tie_since(m, mark);
}

/* In batches, the strand is woken at the end of this one, and the caller suspends it. In plain
 * turns it is ready, and runs last in the next. Without turns it waits until nothing is ready. */
static inline void queue_defer(Machine *m, Strand *strand) {
    ring_append(&m->heap, &m->state->deferred, &strand->link);
}

/* batch.c: a loop that runs in batches. */

bool batch_is_over(const Machine *m);
void batch_turn(Machine *m);

/* The exit destroys tasks in an order that owes nothing to the ready queue. */
void batch_forget_order(Machine *m);

#endif
