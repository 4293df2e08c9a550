/*
 * A schedule names one run. It is stored as its departures from the usual actions, with a check of
 * the outcome that they led to. docs/architecture.md describes the text that users see:
 *
 *     v2:tokio:4-start-fetch.2,0-step-main.0/1:7c1e09aa
 */
#ifndef AWAITLAB_EXPLORE_SCHEDULE_H
#define AWAITLAB_EXPLORE_SCHEDULE_H

#include "machine/machine.h"

enum { SCHEDULE_NAME_SIZE = 24 };

typedef struct {
    uint64_t after; /* usual actions since the previous departure */
    Action action;
    char function[SCHEDULE_NAME_SIZE]; /* of the action's task; empty if it has none, and in v1 */
} Departure;

/* Of a run that ends, a digest of its outcome. Of any other, one of the lines printed so far. */
typedef struct {
    uint32_t digest;
    bool is_prefix;
    bool is_endless; /* the run was shown never to end */
    uint64_t lines;  /* of the prefix */
} OutcomeCheck;

/* A zeroed Schedule is the usual one. */
typedef struct {
    ARRAY(Departure) departures;
    Timing timing;
    OutcomeCheck check;
    bool is_v1;           /* it has no names and no check, until schedule_fit gives it them */
    uint64_t usual_since; /* while recording: usual actions since the last departure */
} Schedule;

static inline bool schedule_is_usual(const Schedule *schedule) {
    return schedule->departures.count == 0 && schedule->timing == TIMING_USUAL;
}

/* schedule.c */

/* Notes that the machine is about to take `actions.items[chosen]`. */
void schedule_record(Schedule *schedule, const Machine *machine, const Actions *actions,
                     size_t chosen);

/* The departure to an action of the machine's present state. */
Departure schedule_departure(const Machine *machine, Action action, uint64_t after);

/* The check of what the machine has done so far. */
OutcomeCheck schedule_check_of(Machine *machine);

Schedule schedule_copy(const Schedule *schedule);
void schedule_free(Schedule *schedule);

/* schedule_text.c */

/* Reads either version. On failure, appends the cause and its column to `error`. */
bool schedule_parse(Schedule *schedule, const char *text, Text *profile, Text *error);
void schedule_add_text(Text *out, const char *profile, const Schedule *schedule);

/* schedule_fit.c */

/*
 * Runs a schedule that was read from text, in silence, to see that it still leads where it did. One
 * of version 1 is rewritten as one of today. On failure, appends the cause to `error`.
 */
bool schedule_fit(Schedule *schedule, const Bytecode *bytecode, const Settings *settings,
                  Limits limits, Text *error);

/* chooser.c */

/* Steers a machine from its start, one action at a time. Zero it, then set a schedule, a seed or
 * neither. */
typedef struct {
    const Schedule *schedule;
    bool seeded;
    uint64_t seed;   /* advances with each random choice */
    Schedule *taken; /* if set, records the actions */

    size_t next_departure;
    uint64_t usual_since;
    Action last; /* that it applied */
    Actions actions;
    Text misfit; /* why the schedule does not fit; empty while it does */
} Chooser;

/* Applies one action. Returns false, having applied none, at the end or on a misfit. */
bool chooser_step(Chooser *chooser, Machine *machine);

/* Whether the schedule has a departure still to come. */
bool chooser_has_departure(const Chooser *chooser);

/* Runs to the end. Returns false on a misfit. */
bool chooser_run(Chooser *chooser, Machine *machine);

void chooser_free(Chooser *chooser);

#endif
