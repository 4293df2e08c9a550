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

/* Reads the options, and tries a schedule in silence so that a stale one is refused before anything
 * is printed. */
bool steering_load(Steering *steering, const Arguments *arguments, const Profile *profile,
                   const Bytecode *bytecode, Limits limits);

/* Runs to the end. Records the schedule in `taken`, if that is set. */
void steering_run(const Steering *steering, Machine *machine, Schedule *taken);

void steering_free(Steering *steering);

#endif
