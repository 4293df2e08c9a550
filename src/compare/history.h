/* The first steps of a run, kept so that they can be compared with those of another. */
#ifndef AWAITLAB_COMPARE_HISTORY_H
#define AWAITLAB_COMPARE_HISTORY_H

#include "base/names.h"
#include "explore/outcome.h"

enum { HISTORY_MOST_STEPS = 10000 };
#define HISTORY_BOUNDS "10,000 steps or 4 MiB of output"

typedef struct {
    Event event;
    uint64_t likeness; /* equal for steps that runs under two designs have in common */
} Moment;

/* A zeroed History is empty. */
typedef struct {
    ARRAY(Moment) moments;
    Outcome outcome; /* if the run was cut short: what it had printed, and LIMIT_SINK */
    Pool texts;
} History;

/* Returns false, and adds nothing, if there are `most` steps already or a great deal of output. */
bool history_add(History *history, const Event *event, size_t most);
void history_free(History *history);

bool history_is_cut(const History *history);

#define NO_MOMENT SIZE_MAX

/* A row of two runs side by side. One of the two may be NO_MOMENT. */
typedef struct {
    size_t left, right;
    bool differs; /* a step of one run alone, or one that is decided in two ways */
} Pairing;

typedef ARRAY(Pairing) Alignment;

/* Appends rows that hold every step of both runs in order. Takes linear time. */
void history_align(Alignment *rows, const History *left, const History *right);

#endif
