/* The schedule that --seed or --schedule asks for. */
#ifndef AWAITLAB_CLI_STEERING_H
#define AWAITLAB_CLI_STEERING_H

#include "cli/options.h"
#include "explore/schedule.h"
#include "models/profile.h"

/* A zeroed Steering takes the usual schedule. */
typedef struct {
    bool seeded;
    uint64_t seed;
    Schedule schedule;
} Steering;

/* Reads the options, and tries a schedule in silence so that a misfit is reported before anything
 * is printed. The machine must have no sink yet, and is left at its start. */
bool steering_load(Steering *steering, const Arguments *arguments, const Profile *profile,
                   Machine *machine);

/* A pilot for one run. The steering must outlive it. */
Pilot steering_pilot(const Steering *steering);

/* Runs to the end. Appends the steps of the schedule to `steps`, if that is set. */
void steering_run(const Steering *steering, Machine *machine, Text *steps);

void steering_free(Steering *steering);

#endif
