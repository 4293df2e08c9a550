/* What a run printed and how it ended. A zeroed Outcome is empty. */
#ifndef AWAITLAB_EXPLORE_OUTCOME_H
#define AWAITLAB_EXPLORE_OUTCOME_H

#include "explore/schedule.h"

typedef struct {
    /* These tell outcomes apart. */
    Text output;               /* every line, each followed by a newline */
    ARRAY(size_t) line_starts; /* offsets; a printed line may itself hold a newline */
    Ending ending;
    Text error; /* for ENDING_ERROR and ENDING_UNSUPPORTED */

    /* These describe one run that has the outcome. */
    Position at;         /* of the error, or where a limit struck */
    Limit limit;         /* for ENDING_LIMIT */
    Text waits;          /* for ENDING_DEADLOCK: a line for each task, saying what it waits for */
    bool starves_timers; /* for LIMIT_STEPS: see machine_starves_timers */
    Schedule schedule;
} Outcome;

typedef ARRAY(Outcome) Outcomes;

void outcome_add_line(Outcome *outcome, const char *bytes, size_t length);

/* A line without its newline. */
const char *outcome_line(const Outcome *outcome, size_t index, size_t *length);

/* A sink that adds each printed line to the outcome. */
Sink outcome_sink(Outcome *outcome);

/* Records how a machine has ended, in the check of the schedule too. */
void outcome_finish(Outcome *outcome, Machine *machine);

/* Runs a machine on the usual schedule, from where it is, into an empty outcome. */
void outcome_of_run(Outcome *outcome, Machine *machine);

bool outcome_equal(const Outcome *a, const Outcome *b);
void outcome_free(Outcome *outcome);
void outcomes_free(Outcomes *outcomes);

#endif
