/* Runs one program under many designs, on all cores, and groups the designs by what it does. */
#ifndef AWAITLAB_DESIGNS_SURVEY_H
#define AWAITLAB_DESIGNS_SURVEY_H

#include "compare/behaviour.h"
#include "os/parallel.h"

/* Each design gets these limits, except that designs that are worked on together share the
 * memory. */
#define SURVEY_DEFAULT_OPTIONS \
    ((ExploreOptions){.limits = {.steps = 3200000, \
                                 .memory = 1U << 30, \
                                 .output = 1U << 20, \
                                 .depth = LIMITS_DEFAULT.depth}, \
                      .max_states = 50000})

typedef enum {
    SURVEY_USUAL, /* by usual outcome */
    SURVEY_SETS,  /* by set of outcomes */
    SURVEY_MATCH, /* by whether they print the text of `options.find` */
} SurveyKind;

typedef enum { MATCH_USUALLY, MATCH_SOMETIMES, MATCH_NEVER } Match;

/* What the designs of a group have in common, as found for the first of them. */
typedef struct {
    Limit limit; /* if set, it kept the answer from being found, and the rest means nothing */

    /* Under SURVEY_USUAL, a program that cannot end has an empty outcome with ENDING_NONE.
     * Only SURVEY_SETS keeps the search. */
    Behaviour behaviour;

    Match match;
} Finding;

/* Set the first three fields, and zero the rest. */
typedef struct {
    const Bytecode *bytecode;
    SurveyKind kind;
    Budget budget;

    ARRAY(Finding) groups;
    Machine *machines[PARALLEL_MAX_THREADS];
} Survey;

/* Gives each design the index of its group. The result does not depend on the order in which the
 * threads run. `options.progress` is called between batches, on the calling thread. */
void survey_group(Survey *survey, const Settings *designs, size_t count, uint32_t *groups);

/* The first limit that stopped any design, or LIMIT_NONE. */
Limit survey_limit(const Survey *survey);

/* Under SURVEY_MATCH: finds a run that prints the text, the usual one if that does. */
bool survey_witness(const Survey *survey, const Settings *design, Outcome *witness);

void survey_free(Survey *survey);

#endif
