/* The schedule that --seed or --schedule asks for. */
#ifndef AWAITLAB_RESULTS_REQUESTED_SCHEDULE_H
#define AWAITLAB_RESULTS_REQUESTED_SCHEDULE_H

#include "explore/schedule.h"
#include "models/profile.h"
#include "results/options.h"

/* A zeroed RequestedSchedule takes the usual schedule. */
typedef struct {
    bool seeded;
    uint64_t seed;
    Schedule schedule;
} RequestedSchedule;

/* Reads the options, and tries a schedule in silence so that a stale one is refused before anything
 * is printed. */
bool requested_schedule_load(RequestedSchedule *requested, const Arguments *arguments,
                             const Profile *profile, const Bytecode *bytecode, Limits limits);

/* Runs to the end. Records the schedule in `taken`, if that is set. */
void requested_schedule_run(const RequestedSchedule *requested, Machine *machine, Schedule *taken);

void requested_schedule_free(RequestedSchedule *requested);

#endif
