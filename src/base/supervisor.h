/*
 * The terms on which work is done inside someone else's process: how much of it the work may take,
 * and when it must stop. Each call of the library has a supervisor, which its worker threads share.
 * The command line has none, and so takes every core and all the address space that it may need.
 */
#ifndef AWAITLAB_BASE_SUPERVISOR_H
#define AWAITLAB_BASE_SUPERVISOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Supervisor Supervisor;
struct Supervisor {
    size_t threads;    /* at most, with the caller's */
    size_t arena_size; /* the address space that one machine may reserve for its state */

    /* Hears of progress, from any of the threads. Once it has returned false, it always does. */
    bool (*allows)(Supervisor *supervisor, const char *unit, uint64_t count);
};

/* That of this thread, or NULL. */
Supervisor *supervisor_get(void);
void supervisor_set(Supervisor *supervisor);

/* Whether work that has got through `count` of a unit, such as "steps", may go on. */
bool supervisor_allows(const char *unit, uint64_t count);

/* The same for states, in the form of ExploreOptions.progress. */
bool supervisor_allows_states(void *unused, uint64_t states);

#endif
