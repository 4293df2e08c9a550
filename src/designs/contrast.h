/* How sharply one program tells some designs apart. */
#ifndef AWAITLAB_DESIGNS_CONTRAST_H
#define AWAITLAB_DESIGNS_CONTRAST_H

#include "compare/why.h"

enum { CONTRAST_MAX_DESIGNS = 11 };

/* A bit for each pair of designs. */
typedef uint64_t Pairs;

/* The first index must be the smaller. */
static inline Pairs pair_of(size_t first, size_t second) {
    return (Pairs)1 << (second * (second - 1) / 2 + first);
}

static inline Pairs pairs_among(size_t designs) {
    return pair_of(0, designs) - 1;
}

/* How sharp a contrast is; more is better. Two designs are disjoint if they share no outcome.
 * CONTRAST_DISJOINT stands for one such pair, and each further pair adds one. */
enum {
    CONTRAST_NONE,
    CONTRAST_STUCK,       /* the outcomes differ, but some run deadlocks or is unsupported */
    CONTRAST_OVERLAPPING, /* they differ, but some are shared */
    CONTRAST_DISJOINT,
};

typedef struct {
    unsigned sharpness;
    Pairs pairs; /* the pairs that are told apart this sharply */
} Contrast;

typedef struct {
    Settings designs[CONTRAST_MAX_DESIGNS];
    size_t count;
    Pairs wanted;
} Lineup;

/* The best possible sharpness: that of a program under which every wanted pair is disjoint. */
unsigned contrast_sharpest(const Lineup *lineup);

/* A program, and what it does under each design of a lineup. Its text must be valid, and its runs
 * short. */
typedef struct {
    Program *program;
    Bytecode *bytecode;
    Behaviour behaviours[CONTRAST_MAX_DESIGNS];
} Exhibit;

/* exhibit_open compiles the text and finds the usual outcomes. exhibit_explore then finds all
 * outcomes. */
void exhibit_open(Exhibit *exhibit, const Text *text, const Lineup *lineup);
void exhibit_explore(Exhibit *exhibit, const Lineup *lineup);
void exhibit_close(Exhibit *exhibit);

/* If the usual outcomes already show that the sharpness is below `least`, this skips the searches
 * and returns CONTRAST_NONE. */
Contrast contrast_of(const Text *text, const Lineup *lineup, unsigned least);

/*
 * For two explored behaviours with different outcomes: finds an outcome of `to` that `from` lacks,
 * and settings to copy from `to` that make it possible. Returns false if there is no such outcome.
 */
bool contrast_explain(Why *why, Outcome *witness, const Behaviour *from, const Behaviour *to);

#endif
