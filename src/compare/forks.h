/* Where runs part and meet again, and the setting behind each fork. */
#ifndef AWAITLAB_COMPARE_FORKS_H
#define AWAITLAB_COMPARE_FORKS_H

#include "compare/path.h"

enum { FORKS_MOST_RUNS = 32 };

/* A bit for each run. */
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

/* Zero it, then set the runs and the way to make more of them. */
typedef struct {
    Path paths[FORKS_MOST_RUNS]; /* with every step but the sequential ones */
    size_t run_count;

    /* Records the usual run under `path->settings`, in the same way. */
    void (*record)(void *context, Path *path);
    void *context;

    ARRAY(Stop) stops; /* the start is first */
    ARRAY(Leg) legs;
    bool simplified; /* forks that change no outcome were left out, to keep it small */
} Forks;

/* Fills in the stops and the legs. */
void forks_find(Forks *forks);
void forks_free(Forks *forks);

#endif
