/* The ready queue. A run of tied jobs, with the one ahead of them, has no order of its own. */
#include "scheduler/queue.h"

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

void queue_hasten_since(Machine *m, const Link *mark) {
    Link *ready = &m->state->ready;
    Link *front = link_next(&m->heap, ready);
    for (Link *job; mark != ready && (job = link_next(&m->heap, mark)) != tail_ring(m);) {
        link_remove(&m->heap, job);
        link_insert_before(&m->heap, front, job);
    }
}

Object *queue_first_since(const Machine *m, const Link *mark) {
    const Link *first = link_next(&m->heap, mark);
    return first == tail_ring(m) ? NULL : job_of(first);
}
