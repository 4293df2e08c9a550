/* The ready queue. A run of tied jobs, with the one ahead of them, has no order of its own. */
#include "scheduler/queue.h"

#include "state/report.h"

static Link *tail_ring(const Machine *m) {
    return m->rules.scheduler.in_turns ? &m->state->later : &m->state->ready;
}

Link *queue_mark(const Machine *m) {
    return link_previous(&m->heap, tail_ring(m));
}

void queue_tie_since(Machine *m, const Link *mark) {
    const Link *ring = tail_ring(m);
    const Link *first = link_next(&m->heap, mark);
    if (first == ring || m->rules.scheduler.any_task_next)
        return;
    for (Link *job = link_next(&m->heap, first); job != ring; job = link_next(&m->heap, job))
        job_of(job)->flags |= JOB_TIED;
}

/* An arm is ready inside its combinator, which makes the combinator's owner ready in turn. */
void strand_wake(Machine *m, Strand *strand) {
    if (strand->status == STATUS_WAITING)
        report(m, RULE_WAKE, strand);
    while (strand->status == STATUS_WAITING) {
        strand->status = STATUS_QUEUED;
        if (!is_arm(strand)) {
            queue_push(m, &strand->link);
            return;
        }
        Scope *combinator = at(m, strand->parent);
        ring_append(&m->heap, &combinator->combining.woken, &strand->link);
        combinator->combining.woken_count++;
        strand = owner_of(m, combinator);
    }
}
