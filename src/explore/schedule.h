/*
 * A schedule is a list of actions, stored as its departures from the usual ones. Users see
 * "v1:PROFILE" for the usual schedule and "v1:PROFILE:STEPS" for any other. STEPS is a list such
 * as "4r2,0s1.1": each item has the number of usual actions to take first, a letter for the kind
 * of action, the strand that it concerns, and its option if that is not 0.
 */
#ifndef AWAITLAB_EXPLORE_SCHEDULE_H
#define AWAITLAB_EXPLORE_SCHEDULE_H

#include "machine/machine.h"

typedef struct {
    uint64_t after; /* usual actions since the previous departure */
    Action action;
} Departure;

/* A zeroed Schedule is the usual one. */
typedef struct {
    ARRAY(Departure) departures;
    uint64_t usual_since; /* while recording: usual actions since the last departure */
} Schedule;

/* Reads the form that users see. On failure, appends the cause and its column to `error`. */
bool schedule_parse(Schedule *schedule, const char *text, Text *profile, Text *error);

/* Appends STEPS alone; and the form that users see, given STEPS. */
void schedule_add_steps(Text *out, const Schedule *schedule);
void schedule_add_text(Text *out, const char *profile, const char *steps);

/* Notes that `actions.items[chosen]` is being taken. */
void schedule_record(Schedule *schedule, const Actions *actions, size_t chosen);

void schedule_free(Schedule *schedule);

/* Steers a machine, one action at a time. Zero it, then set a schedule, a seed or neither. */
typedef struct {
    const Schedule *schedule;
    bool seeded;
    uint64_t seed;   /* advances with each random choice */
    Schedule *taken; /* if set, records the actions */

    size_t next_departure;
    uint64_t usual_since;
    Actions actions;
    Text misfit; /* why the schedule does not fit; empty while it does */
} Pilot;

/* Applies one action. Returns false, having applied none, at the end or on a misfit. */
bool pilot_step(Pilot *pilot, Machine *machine);

/* Runs to the end. Returns false on a misfit. */
bool pilot_run(Pilot *pilot, Machine *machine);

void pilot_free(Pilot *pilot);

#endif
