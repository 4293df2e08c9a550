/* A run's statistics, gathered from its events. */
#ifndef AWAITLAB_RENDER_STATS_H
#define AWAITLAB_RENDER_STATS_H

#include "base/array.h"
#include "state/event.h"

typedef struct {
    uint64_t polls;
    Time busy;
    Time since;     /* when its present poll began */
    uint32_t depth; /* of polls: a task that starts eagerly does so inside another's */
} WorkerStats;

/* Zero it, and give it every event of EVENTS_SCHEDULING. */
typedef struct {
    uint64_t tasks, polls, wake_ups;
    uint64_t deepest_queue; /* the most tasks that were ready when a worker took one */
    ARRAY(WorkerStats) workers;

    uint64_t ready;
    ARRAY(uint8_t) states; /* by id */
} Stats;

/* `time` is that of the event, by whichever clock the busy times are to be measured on. */
void stats_add(Stats *stats, const Event *event, Time time);

/* Counts the polls that the end of the run cut short, and gives every worker its entry. */
void stats_finish(Stats *stats, uint32_t workers, Time time);

void stats_free(Stats *stats);

#endif
