/* Finds every outcome of a program under one design, as an automaton of outcomes. */
#ifndef AWAITLAB_EXPLORE_EXPLORE_H
#define AWAITLAB_EXPLORE_EXPLORE_H

#include "explore/outcome.h"

enum { EXPLORE_DEFAULT_STATES = 20000000 };

typedef struct {
    Limits limits; /* steps and memory are those of the whole search */
    uint64_t max_states;
    size_t jobs;      /* threads to search on, up to PARALLEL_MAX_THREADS; 0 means 1 */
    const char *find; /* if set, only outcomes whose lines, joined by spaces, are this text */
    bool unreduced;   /* tries every interleaving: the oracle for the reductions */

    /* A failed assert ends its run as an error with the warning's text, even if it would be caught.
     */
    bool asserts_are_fatal;

    /* Called every few thousand states, if set. Returning false stops at LIMIT_INTERRUPT. */
    bool (*progress)(void *context, uint64_t states);
    void *context;
} ExploreOptions;

typedef enum {
    ENDLESS_NEVER,
    ENDLESS_POSSIBLE, /* a fair run can go round for ever, but can always still end */
    ENDLESS_TRAPPED,  /* a run can reach a loop that has no way out */
} Endless;

typedef struct {
    Limit limit; /* LIMIT_NONE when the search is complete */
    uint64_t states;
    Endless endless;
} ExploreSummary;

typedef struct Exploration Exploration;

/* The bytecode must outlive the result. */
Exploration *explore(const Bytecode *bytecode, const Settings *settings,
                     const ExploreOptions *options);
void exploration_free(Exploration *exploration);

ExploreSummary exploration_summary(const Exploration *exploration);

/* The number of outcomes found, in decimal since it may exceed 64 bits; NULL if infinite. */
const char *exploration_count(Exploration *exploration);

/* Appends up to `most` outcomes with their schedules: the usual one first, if it was found. */
void exploration_list(Exploration *exploration, size_t most, Outcomes *outcomes);

/* A run up to the loop that makes it endless; its ending is ENDING_NONE. False if there is none. */
bool exploration_endless_run(Exploration *exploration, Outcome *outcome);

bool exploration_contains(Exploration *exploration, const Outcome *outcome);

/* The same, and fills `witness` with a run that has the outcome. */
bool exploration_witness(Exploration *exploration, const Outcome *outcome, Outcome *witness);

/* Whether `a` has an outcome that `b` has too, or one that `b` lacks. Fills `witness` if set. */
bool exploration_overlaps(Exploration *a, Exploration *b, Outcome *witness);
bool exploration_exceeds(Exploration *a, Exploration *b, Outcome *witness);

/*
 * A question about all outcomes, however many, as a deterministic automaton whose state is a
 * number that starts at 0. It reads an outcome's lines, then accepts or rejects its ending.
 */
typedef struct {
    uint32_t (*on_line)(void *context, uint32_t state, const char *line, size_t length);
    bool (*accepts)(void *context, uint32_t state, Ending ending, const char *error);
    void *context;
} Query;

/* From on_line: no outcome that starts like this is accepted. */
#define QUERY_REJECT UINT32_MAX

/* Whether the query accepts some outcome. Fills `witness`, if set, with one of the shortest. */
bool exploration_query(Exploration *exploration, Query query, Outcome *witness);

#endif
