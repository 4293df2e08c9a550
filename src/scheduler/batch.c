/*
 * The loop of `timer-checks = between-batches`. It polls the entry if that is ready, runs a batch
 * of tasks in order, and then parks: only there do timers fire, and only then are the tasks that
 * yielded woken. A batch is taken as a series of ordinary turns, so waking a task needs no special
 * case.
 */
#include "scheduler/ready.h"

enum { POLLS_IN_A_BATCH = 61 };

static Strand *entry_of(const Machine *m) {
    return object_of(m, m->state->entry);
}

static Link *first_task(const Machine *m) {
    Link *link = link_next(&m->heap, &m->state->later);
    if (link == &entry_of(m)->link)
        link = link_next(&m->heap, link);
    return link == &m->state->later ? NULL : link;
}

bool batch_is_over(const Machine *m) {
    return m->state->batch_left == 0 || !first_task(m);
}

/* The last to yield is the first to be woken. */
static void wake_deferred(Machine *m) {
    while (!ring_is_empty(&m->heap, &m->state->deferred)) {
        Link *link = link_previous(&m->heap, &m->state->deferred);
        link_remove(&m->heap, link);
        strand_wake(m, (Strand *)job_of(link));
    }
}

void batch_turn(Machine *m) {
    State *state = m->state;
    if (batch_is_over(m)) {
        wake_deferred(m);
        state->batch_left = POLLS_IN_A_BATCH;
        if (entry_of(m)->status == STATUS_QUEUED) {
            queue_remove(m, &entry_of(m)->link);
            ring_append(&m->heap, &state->ready, &entry_of(m)->link);
            return;
        }
    }
    for (Link *job; state->batch_left > 0 && (job = first_task(m)); state->batch_left--) {
        link_remove(&m->heap, job);
        ring_append(&m->heap, &state->ready, job);
    }
}

void batch_forget_order(Machine *m) {
    RING_FOR_EACH(link, &m->heap, &program_scope(m)->members) {
        Strand *task = member_of(link);
        if (task->status != STATUS_QUEUED || task->object.flags & TASK_BLOCKING)
            continue;
        queue_remove(m, &task->link);
        queue_push(m, &task->link);
    }
    queue_tie_since(m, &m->state->later);
}
