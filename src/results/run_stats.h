/* What `run --stats` shows. */
#ifndef AWAITLAB_RESULTS_RUN_STATS_H
#define AWAITLAB_RESULTS_RUN_STATS_H

#include <jansson.h>

#include "machine/machine.h"
#include "render/stats.h"

/* Zero it, and set `uses_wall_clock` if busy times are to be real and not the machine's. */
typedef struct {
    bool uses_wall_clock;
    Stats stats;
    uint64_t steps;
    size_t state_bytes;
} RunStats;

void run_stats_add(RunStats *run, const Event *event);
void run_stats_finish(RunStats *run, const Machine *machine, const Settings *settings);

/* Writes them as a message. */
void run_stats_report(const RunStats *run, const Settings *settings);
json_t *run_stats_json(const RunStats *run);

#endif
