/*
 * Some runtimes toss a coin: Trio may run a turn backwards, and Tokio's select! polls a random
 * operand first. The default schedule takes one side of each, so its outcome need not be usual.
 */
#ifndef AWAITLAB_EXPLORE_CHANCE_H
#define AWAITLAB_EXPLORE_CHANCE_H

#include "explore/outcome.h"

/* Of some runs that toss the coins and otherwise follow the default schedule. */
typedef struct {
    uint32_t runs, hits;
} Chance;

typedef bool OutcomeTest(const void *context, const Outcome *outcome);

/* How often the outcome passes a test. The tosses are seeded, and the runs share the limit on
 * steps. There are none if the default run tosses no coin. */
Chance chance_of_passing(const Bytecode *bytecode, const Settings *settings, Limits limits,
                         OutcomeTest *passes, const void *context);

/* The same for the default outcome itself. */
Chance chance_of_outcome(const Bytecode *bytecode, const Settings *settings, Limits limits,
                         const Outcome *outcome);

/* About two runs in three, or more: enough to tell from an even chance. */
static inline bool chance_is_usual(Chance chance) {
    return 100 * chance.hits >= 65 * chance.runs;
}

/* To the nearest 5. The second appends "about 25% of runs". */
uint32_t chance_in_percent(Chance chance);
void chance_add_text(Text *out, Chance chance);

#endif
