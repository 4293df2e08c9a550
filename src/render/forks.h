/* Where runs part and meet again, and the setting behind each parting. */
#ifndef AWAITLAB_RENDER_FORKS_H
#define AWAITLAB_RENDER_FORKS_H

#include "render/path.h"

enum { FORKS_MOST_RUNS = 32 };

/* A bit for each course of the trace. */
typedef uint32_t RunSet;

#define FOR_EACH_RUN(run, set) \
    for (size_t run = 0; run < FORKS_MOST_RUNS; run++) \
        if ((set) >> run & 1)

static inline size_t first_run(RunSet runs) {
    size_t run = 0;
    while (!(runs >> run & 1))
        run++;
    return run;
}

/* A Setting, or one of these. */
typedef enum {
    CAUSE_SCHEDULE = SETTING_COUNT,
    CAUSE_SEVERAL, /* no one setting is enough */
    CAUSE_NONE,
    CAUSE_COUNT
} Cause;

typedef enum { STOP_START, STOP_FORK, STOP_ENDING } StopKind;

/* A box of the figure. */
typedef struct {
    StopKind kind;
    RunSet runs;
    size_t moments[FORKS_MOST_RUNS]; /* where each of them is */
    bool has_state;                  /* they share the visible state, and not only the output */
    Cause cause;
} Stop;

/* An arrow. Its cause is that of the stop that it leaves. */
typedef struct {
    size_t from, to;
    RunSet runs;
} Leg;

/* A zeroed Forks is empty. */
typedef struct {
    const Trace *trace;
    Path paths[FORKS_MOST_RUNS];
    ARRAY(Stop) stops; /* the start is first */
    ARRAY(Leg) legs;
    bool simplified; /* forks that change no outcome were left out, to keep it small */
} Forks;

/* The trace must be at LEVEL_SCHEDULING, and outlive the result. */
void forks_find(Forks *forks, const Trace *trace);
void forks_free(Forks *forks);

#endif
