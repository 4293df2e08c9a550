/* What decides which actions are enabled. The usual schedule and the full list share these. */
#ifndef AWAITLAB_SCHEDULER_READY_H
#define AWAITLAB_SCHEDULER_READY_H

#include "scheduler/busy.h"
#include "scheduler/queue.h"
#include "scheduler/thread.h"

/* The thread that the entry has to itself is worker 0, and the pool comes after it. */
static inline uint32_t first_pool_worker(const Machine *m) {
    return m->rules.scheduler.entry_thread != ENTRY_SHARED;
}

static inline bool worker_is_free(const Worker *worker) {
    return !worker->strand && !worker->blocked;
}

static inline uint32_t free_pool_workers(const Machine *m) {
    uint32_t taken_entry = first_pool_worker(m) && !worker_is_free(&m->state->workers[0]);
    return m->rules.scheduler.workers + taken_entry - taken_workers(m);
}

static inline bool has_free_pool_worker(const Machine *m) {
    return free_pool_workers(m) > 0;
}

static inline bool needs_entry_thread(const Machine *m, const Object *job) {
    const Strand *task = (const Strand *)job;
    if (!first_pool_worker(m) || job->kind != KIND_TASK || !is_entry(task))
        return false;
    return m->rules.scheduler.entry_thread == ENTRY_PINNED || task->wait == WAIT_START;
}

/* The entry, if it is ready to run on its own thread. */
static inline Object *ready_entry(const Machine *m) {
    Strand *entry = object_of(m, m->state->entry);
    bool is_ready = entry->status == STATUS_QUEUED && needs_entry_thread(m, &entry->object);
    return is_ready ? &entry->object : NULL;
}

/* The job for the pool that comes after `link` in this turn, or NULL. */
static inline Link *next_pool_job(const Machine *m, Link *link) {
    do
        link = m->state->backwards ? link_previous(&m->heap, link) : link_next(&m->heap, link);
    while (link != &m->state->ready && needs_entry_thread(m, job_of(link)));
    return link == &m->state->ready ? NULL : link;
}

static inline bool timers_may_fire(const Machine *m) {
    if (m->state->blocked_threads > 0 && threads_stall_timers(m))
        return false;
    return !m->rules.scheduler.timers_wait ||
           (is_between_turns(m) && !has_idle_waiter(m) &&
            (!m->rules.scheduler.in_batches || batch_is_over(m)));
}

static inline Timer *first_due_timer(const Machine *m) {
    Timer *timer = at_or_null(m, m->state->timers);
    return timer && timer->deadline <= m->state->now && timers_may_fire(m) ? timer : NULL;
}

static inline bool turn_is_enabled(const Machine *m) {
    return (m->rules.scheduler.in_turns || has_idle_waiter(m)) && is_between_turns(m) &&
           (!ring_is_empty(&m->heap, &m->state->later) || m->state->turns_left > 0 ||
            !ring_is_empty(&m->heap, &m->state->deferred));
}

ALWAYS_INLINE void begin_poll(Machine *m, Worker *worker, Strand *task) {
    task->status = STATUS_RUNNING;
    worker->strand = ref_of(m, task);
    worker->spent = 0;
    m->state->usual.polls++;
    m->state->usual.streak = 0;
    busy_charge(m, m->rules.scheduler.poll_time);
}

/* Tokio's budget: each wait that completes spends one unit. */
static inline bool is_out_of_budget(const Machine *m) {
    return m->rules.scheduler.budget > 0 && m->worker->spent >= m->rules.scheduler.budget;
}

ALWAYS_INLINE void spend_budget(const Machine *m) {
    m->worker->spent += m->worker->spent < m->rules.scheduler.budget;
}

/* turn.c */
void turn_begin(Machine *m, bool backwards);

/* Begins a turn if that is plainly the usual action, and says whether it has a job. */
bool take_next_turn(Machine *m);

/*
 * The worker in hand has just fallen idle. If the usual action is plainly to give it the task at
 * the head of the queue, this takes that action, and returns the task.
 */
ALWAYS_INLINE Strand *take_next_task(Machine *m) {
    State *state = m->state;
    Link *link = link_next(&m->heap, &state->ready);
    if (!m->chains_polls || busy_needs_look(m) || (link == &state->ready && !take_next_turn(m)))
        return NULL;
    link = link_next(&m->heap, &state->ready);
    Strand *task = (Strand *)job_of(link);
    if (task->object.kind != KIND_TASK || needs_entry_thread(m, &task->object) ||
        first_due_timer(m) || m->worker->first_drop ||
        (state->stage != STAGE_RUNNING && state->stage != STAGE_DRAINING))
        return NULL;
    queue_remove(m, link);
    begin_poll(m, m->worker, task);
    return task;
}

#endif
