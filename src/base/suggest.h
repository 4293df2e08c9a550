/* Finds what a misspelt word was meant to be. */
#ifndef AWAITLAB_BASE_SUGGEST_H
#define AWAITLAB_BASE_SUGGEST_H

#include <stddef.h>

/* Start with `Suggestion suggestion = {.word = typed}`, offer each candidate, then read `best`. */
typedef struct Suggestion {
    const char *word;
    const char *best; /* the closest candidate, the first among equals; NULL if none is close */
    size_t distance;
} Suggestion;

/* A candidate is close if about a third of the word's letters, or fewer, must be added, removed,
 * changed or swapped to reach it. ASCII letter case is ignored. */
void suggest_offer(Suggestion *suggestion, const char *candidate);

/* The closest of `count` candidates, or NULL. */
const char *suggest_closest(const char *word, const char *const *candidates, size_t count);

#endif
