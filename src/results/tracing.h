/* The runs that the options of `trace` and `step` ask for. */
#ifndef AWAITLAB_RESULTS_TRACING_H
#define AWAITLAB_RESULTS_TRACING_H

#include "render/trace.h"
#include "results/command.h"
#include "results/input.h"
#include "results/outside.h"

/* A trace, and all that it refers to. A zeroed Tracing is empty, and any may be freed. */
typedef struct {
    Script script;
    Profiles profiles;
    ExploreOptions search;
    Trace trace;
    const Arguments *arguments;
    Outside outside; /* for --replay */
    bool incomplete; /* a limit cut short a search for --find */
} Tracing;

#define TAKES_TRACING \
    (TAKES_PROFILE | TAKES_PROGRAM | TAKES(SEED) | TAKES(SCHEDULE) | TAKES(FIND) | TAKES(LEVEL) | \
     TAKES(REPLAY) | TAKES_SEARCH_LIMITS)

/* Reads the program and the options, and reports any failure. On STATUS_DONE there is a run. */
Status tracing_load(Tracing *tracing, const Arguments *arguments);
void tracing_free(Tracing *tracing);

#endif
