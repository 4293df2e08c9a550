/* What a program does under one design: its usual outcome, and all of them. */
#ifndef AWAITLAB_COMPARE_BEHAVIOUR_H
#define AWAITLAB_COMPARE_BEHAVIOUR_H

#include "explore/explore.h"

/* For commands that search under several designs: a few seconds at worst. */
#define BEHAVIOUR_DEFAULT_OPTIONS \
    ((ExploreOptions){.limits = {.steps = 100000000, \
                                 .memory = 1U << 29, \
                                 .output = 1U << 24, \
                                 .depth = LIMITS_DEFAULT.depth}, \
                      .max_states = 250000})

/* Set the first two fields, and zero the rest. */
typedef struct {
    const Bytecode *bytecode;
    Settings settings;
    Outcome usual;
    uint64_t usual_steps;
    Exploration *all; /* NULL until it is explored */
} Behaviour;

/*
 * The limits for a series of runs and searches of one program. The first that meets a limit leaves
 * the rest a small share, so that a program with no end costs one full search and not one each.
 */
typedef struct {
    ExploreOptions options;
    bool runs_reduced, searches_reduced; /* a search that is too large leaves runs their limits */
    unsigned long_runs;                  /* that behaviour_find has made */
    bool has_ended_run;                  /* among those */
} Budget;

void behaviour_run(Behaviour *behaviour, Budget *budget);
void behaviour_explore(Behaviour *behaviour, Budget *budget);

/* Explores only the outcomes that print what `wanted` does, which is far quicker. */
void behaviour_seek(Behaviour *behaviour, const Outcome *wanted, Budget *budget);

/* Runs and explores. A usual run that the search shows to be endless is cut short, at no charge. */
void behaviour_find(Behaviour *behaviour, Budget *budget);

/* The limit that left a found behaviour incomplete, or LIMIT_NONE. */
Limit behaviour_limit(const Behaviour *behaviour);

/* Whether a complete search found that no run ends. */
bool behaviour_never_ends(const Behaviour *behaviour);

/* Whether the search found this outcome. If so, fills `witness`, if set. */
bool behaviour_allows(const Behaviour *behaviour, const Outcome *outcome, Outcome *witness);

/* Two runs that were stopped by limits count as the same if they agree as far as both got. */
bool behaviour_same_usual(const Behaviour *a, const Behaviour *b);

/* Whether the searches prove that the two have different sets of outcomes. */
bool behaviour_differs(const Behaviour *a, const Behaviour *b);

void behaviour_free(Behaviour *behaviour);

/* Whether the outcome has a line at `index`, and it is this one. */
bool behaviour_line_is(const Outcome *outcome, size_t index, const char *line, size_t length);

/* How many lines the two print alike before they first differ. */
size_t behaviour_common_lines(const Outcome *a, const Outcome *b);

/* For a Query about endings alone. */
uint32_t behaviour_skip_line(void *context, uint32_t state, const char *line, size_t length);

#endif
