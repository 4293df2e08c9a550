/* What the two halves of forks_find share: forks.c finds the forks, and forks_blame.c their causes.
 */
#ifndef AWAITLAB_RENDER_FORKS_BUILDER_H
#define AWAITLAB_RENDER_FORKS_BUILDER_H

#include "render/forks.h"

typedef struct {
    Grain grain;
    bool keeps_diamonds; /* forks whose branches all meet again before the next */
} Detail;

/* A key that some run has. */
typedef struct {
    RunSet runs;
    uint32_t next; /* of the first run seen */
    bool parts, is_ending, is_kept;
    size_t stop; /* 0 until it has one */
} Junction;

/* A run's usual schedule, with one setting changed. */
typedef struct {
    size_t run;
    Setting setting;
    uint32_t value;
    Route route;
} Experiment;

typedef struct {
    Forks *forks;
    Detail detail;
    bool is_tangled;
    RunSet everyone;
    Route routes[FORKS_MOST_RUNS];
    Names keys;
    ARRAY(Junction) nodes;
    ARRAY(Experiment) experiments;
} Builder;

typedef struct {
    RunSet sets[FORKS_MOST_RUNS];
    size_t count;
} Partition;

/* The landmark to which a route goes from a fork, or NULL if it never comes to that fork. */
const Landmark *forks_way(const Builder *builder, const Route *route, uint64_t fork);

/* Splits runs that do not all go one way into two or more branches, and returns the cause. */
Cause forks_blame(Builder *builder, uint64_t fork, RunSet runs, Partition *branches);

#endif
