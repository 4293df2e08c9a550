/*
 * Threads that are not simply running tasks: blocked workers, and the blocking pool, whose threads
 * follow the runtime's own in `workers`. A blocked thread is not busy, so that time can pass, and
 * its strand stays STATUS_RUNNING, since no cancellation can interrupt it.
 */
#include "scheduler/queue.h"
#include "scheduler/ready.h"
#include "scheduler/timer.h"
#include "state/frame.h"
#include "state/report.h"

static void resume(Machine *m, Worker *worker, Ref strand) {
    worker->strand = strand;
    worker->footprint = FOOTPRINT_ANY;
    worker->options = 1;
    m->state->busy_workers++;
    m->state->taken_offset--;
    m->chains_polls = false;
}

void thread_block(Machine *m, Time until) {
    Worker *worker = m->worker;
    ring_init(&m->heap, &worker->captives);
    worker->blocked = worker->strand;
    worker->strand = 0;
    worker->until = until;
    worker->options = 0;
    m->chains_polls = false;
    m->state->blocked_threads++;
    m->state->taken_offset++;
}

static void unblock(Machine *m, Worker *worker) {
    report(m, RULE_UNBLOCK, at(m, worker->blocked));
    resume(m, worker, worker->blocked);
    worker->blocked = 0;
    worker->holds_timers = false;
    while (!ring_is_empty(&m->heap, &worker->captives)) {
        Link *captive = link_next(&m->heap, &worker->captives);
        link_remove(&m->heap, captive);
        queue_push(m, captive);
    }
    m->state->blocked_threads--;
}

/* Every thread tries again, so any may win. */
void threads_unblock_from(Machine *m, Value lock) {
    for (uint32_t i = 0; m->state->blocked_threads > 0 && i < m->thread_count; i++) {
        Worker *worker = &m->state->workers[i];
        if (worker->blocked && *operand_a(m, at(m, worker->blocked)) == lock)
            unblock(m, worker);
    }
}

void threads_unblock_due(Machine *m) {
    for (uint32_t i = 0; m->state->blocked_threads > 0 && i < m->thread_count; i++) {
        Worker *worker = &m->state->workers[i];
        if (!worker->blocked || worker->until > m->state->now)
            continue;
        Strand *strand = at(m, worker->blocked);
        unblock(m, worker);
        give_result(m, strand, VALUE_NONE);
    }
}

bool threads_all_blocked(const Machine *m) {
    for (uint32_t i = first_pool_worker(m); i < m->first_helper; i++)
        if (!m->state->workers[i].blocked)
            return false;
    return true;
}

/* Whether this worker does the runtime's own work too, which the others then leave to it. */
static bool may_hold_up_others(const Machine *m) {
    ptrdiff_t index = m->worker - m->state->workers;
    const SchedulerRules *rules = &m->rules.scheduler;
    return (rules->block_holds_timers || rules->block_holds_tasks) &&
           index >= first_pool_worker(m) && index < m->first_helper;
}

/*
 * Such a worker keeps for itself the task that it woke last, and those that have yielded on it. The
 * queue does not say which they are. The lowest bit of a way is for the timers, and each other is
 * for a ready task, newest first. The highest also stands for any that are older.
 */
enum { HOLDS_TIMERS = 1, MOST_WAYS_TO_BLOCK = 1 << 10 };

/* The next older task in the ready queue that a worker could hold, or NULL. */
static Link *older_task(const Machine *m, const Link *link) {
    Link *job = link_previous(&m->heap, link);
    while (job != &m->state->ready &&
           (job_of(job)->kind != KIND_TASK || needs_entry_thread(m, job_of(job))))
        job = link_previous(&m->heap, job);
    return job == &m->state->ready ? NULL : job;
}

uint32_t thread_ways_to_block(const Machine *m) {
    if (!may_hold_up_others(m))
        return 1;
    /* A step keeps the options that it was offered with, or a schedule would take it twice. */
    if (m->permit && m->worker->options > 1)
        return m->worker->options;
    uint32_t ways = 2 * HOLDS_TIMERS;
    const Link *job = m->rules.scheduler.block_holds_tasks ? &m->state->ready : NULL;
    while (job && ways < MOST_WAYS_TO_BLOCK && (job = older_task(m, job)))
        ways *= 2;
    return ways;
}

void thread_hold_up(Machine *m, uint32_t way, uint32_t ways) {
    m->worker->holds_timers = way & HOLDS_TIMERS && m->rules.scheduler.block_holds_timers;
    uint32_t bit = 2 * HOLDS_TIMERS;
    for (Link *job = older_task(m, &m->state->ready), *older; job && bit <= way; job = older) {
        older = older_task(m, job);
        if (way & bit) {
            queue_remove(m, job);
            ring_append(&m->heap, &m->worker->captives, job);
        }
        if (2 * bit < ways)
            bit *= 2;
    }
}

bool threads_stall_timers(const Machine *m) {
    for (uint32_t i = first_pool_worker(m); i < m->first_helper; i++)
        if (m->state->workers[i].holds_timers)
            return true;
    return m->rules.scheduler.workers_drive_timers && threads_all_blocked(m);
}

Time threads_next_release(const Machine *m) {
    const State *state = m->state;
    Time next = state->pool_deadline > state->now ? state->pool_deadline : TIME_NEVER;
    for (uint32_t i = 0; i < m->thread_count; i++)
        if (state->workers[i].blocked && state->workers[i].until < next)
            next = state->workers[i].until;
    return state->blocked_threads > 0 ? next : TIME_NEVER;
}

Time threads_next_deadline(Machine *m) {
    if (m->state->blocked_threads == 0)
        return timers_next_deadline(m);
    Time timer = threads_stall_timers(m) ? TIME_NEVER : timers_next_deadline(m);
    Time release = threads_next_release(m);
    return timer < release ? timer : release;
}

static void start_helper(Machine *m, Worker *helper, Strand *task) {
    task->status = STATUS_RUNNING;
    resume(m, helper, ref_of(m, task));
}

void threads_submit(Machine *m, Strand *task) {
    task->object.flags |= TASK_BLOCKING;
    bool has_backlog = !ring_is_empty(&m->heap, &m->state->backlog);
    for (uint32_t i = m->first_helper; !has_backlog && i < m->thread_count; i++) {
        if (worker_is_free(&m->state->workers[i])) {
            start_helper(m, &m->state->workers[i], task);
            return;
        }
    }
    ring_append(&m->heap, &m->state->backlog, &task->link);
}

void threads_on_idle_helper(Machine *m, Worker *helper) {
    if (!worker_is_free(helper))
        return;
    m->state->taken_offset++;
    if (ring_is_empty(&m->heap, &m->state->backlog))
        return;
    Link *job = link_next(&m->heap, &m->state->backlog);
    link_remove(&m->heap, job);
    start_helper(m, helper, (Strand *)job_of(job));
}

void threads_resume(Machine *m, Strand *strand) {
    if (!strand->holds_thread) {
        threads_submit(m, strand);
        return;
    }
    strand->status = STATUS_RUNNING;
    for (uint32_t i = 0; i < m->thread_count; i++)
        if (m->state->workers[i].blocked == ref_of(m, strand))
            unblock(m, &m->state->workers[i]);
}
