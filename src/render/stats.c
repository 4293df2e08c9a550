#include "render/stats.h"

enum { TASK_UNSEEN, TASK_READY, TASK_RUNNING, TASK_WAITING };

static uint8_t *state_of(Stats *stats, uint32_t task) {
    while (stats->states.count <= task)
        ARRAY_PUSH(stats->states, TASK_UNSEEN);
    return &stats->states.items[task];
}

static WorkerStats *worker_at(Stats *stats, uint32_t index) {
    while (stats->workers.count <= index)
        ARRAY_PUSH(stats->workers, (WorkerStats){0});
    return &stats->workers.items[index];
}

static void make_ready(Stats *stats, uint32_t task) {
    *state_of(stats, task) = TASK_READY;
    stats->ready++;
}

static void meet(Stats *stats, Party party) {
    if (party.task != NO_STRAND && *state_of(stats, party.task) == TASK_UNSEEN) {
        stats->tasks++;
        if (party.is_timer)
            *state_of(stats, party.task) = TASK_WAITING;
        else
            make_ready(stats, party.task);
    }
}

static void begin_poll(Stats *stats, const Event *event, Time time) {
    WorkerStats *worker = worker_at(stats, event->worker);
    uint8_t *state = state_of(stats, event->actor.task);
    if (worker->depth++ == 0) {
        worker->since = time;
        if (stats->ready > stats->deepest_queue)
            stats->deepest_queue = stats->ready;
    }
    stats->ready -= *state == TASK_READY;
    *state = TASK_RUNNING;
    stats->polls++;
    worker->polls++;
}

/* The end of a task can be reported twice: once more with the fate of its error. */
static void end_poll(Stats *stats, const Event *event, Time time) {
    WorkerStats *worker = worker_at(stats, event->worker);
    uint8_t *state = state_of(stats, event->actor.task);
    if (*state != TASK_RUNNING)
        return;
    *state = TASK_WAITING;
    if (--worker->depth == 0)
        worker->busy += time - worker->since;
}

void stats_add(Stats *stats, const Event *event, Time time) {
    meet(stats, event->actor);
    meet(stats, event->subject);
    bool is_of_task = event->actor.id != NO_STRAND && event->actor.id == event->actor.task;
    if (event->rule == RULE_WAKE && *state_of(stats, event->subject.task) == TASK_WAITING) {
        stats->wake_ups++;
        make_ready(stats, event->subject.task);
    } else if (is_of_task && event->rule == RULE_SCHEDULE) {
        begin_poll(stats, event, time);
    } else if (is_of_task && (event->rule == RULE_SUSPEND || event->rule == RULE_TASK_DONE)) {
        end_poll(stats, event, time);
    }
}

void stats_finish(Stats *stats, uint32_t workers, Time time) {
    worker_at(stats, workers - 1);
    for (size_t i = 0; i < stats->workers.count; i++) {
        WorkerStats *worker = &stats->workers.items[i];
        worker->busy += worker->depth > 0 ? time - worker->since : 0;
    }
}

void stats_free(Stats *stats) {
    ARRAY_FREE(stats->workers);
    ARRAY_FREE(stats->states);
}
