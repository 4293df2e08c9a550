/* Shared by forks.c, which finds the forks, and forks_cause.c, which finds their causes. */
#ifndef AWAITLAB_COMPARE_FORKS_BUILDER_H
#define AWAITLAB_COMPARE_FORKS_BUILDER_H

#include "compare/forks.h"

typedef struct {
    Grain grain;
    bool keeps_diamonds; /* forks whose branches all meet again before the next */
} Detail;

/* A landmark, and the runs that pass it. */
typedef struct {
    RunSet runs;
    uint32_t next; /* of the first run seen */
    bool parts, is_ending, is_kept;
    size_t stop; /* 0 until it has one */
} Junction;

/* The route of the usual run under some settings, kept so that it is found only once. */
typedef struct {
    Settings settings;
    Grain grain;
    Route route;
} Experiment;

typedef ARRAY(Experiment) Experiments;

typedef struct {
    Forks *forks;
    Detail detail;
    bool is_tangled;
    RunSet everyone;
    Route routes[FORKS_MOST_RUNS];
    Names keys;
    ARRAY(Junction) nodes;
    Experiments *experiments;
} Builder;

typedef struct {
    RunSet sets[FORKS_MOST_RUNS];
    size_t count;
} Partition;

/* The landmark to which a route goes from a fork, or NULL if it never comes to that fork. */
const Landmark *forks_way(const Builder *builder, const Route *route, uint64_t fork);

/* Splits runs that do not all go one way into two or more branches, and returns the cause. */
Cause forks_cause(Builder *builder, uint64_t fork, RunSet runs, Partition *branches);

#endif
