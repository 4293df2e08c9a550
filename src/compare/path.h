/*
 * A run, in the form in which forks.h compares it with others: the visible state at each step, and
 * the landmarks. A landmark is a step that any design would have, such as a print or a sleep.
 */
#ifndef AWAITLAB_COMPARE_PATH_H
#define AWAITLAB_COMPARE_PATH_H

#include "compare/history.h"
#include "inspect/inspect.h"

enum { SLOTS_KEPT = 2 };

/* The first entries of the ready queue, or of the timers. */
typedef struct {
    Slot first[SLOTS_KEPT];
    size_t count; /* of the whole list */
} Front;

/* The state in which a step is taken. */
typedef struct {
    uint64_t state;  /* a hash of the place, the time, the queue, the timers and the output */
    uint64_t output; /* a hash of the output alone */
    uint64_t calls;  /* at a landmark, a hash of where every unfinished call stands */
    size_t printed;  /* lines */
    Front queue, timers;
} Glance;

/* A zeroed Path is empty. */
typedef struct {
    const Settings *settings;
    bool is_usual; /* the run takes its usual schedule */
    History history;
    ARRAY(Glance) glances; /* one for each moment */
    uint64_t output;       /* a hash of the lines so far */
    View view;             /* scratch space */
} Path;

/* Notes the state of the machine at the step that has just been added to the path's history. */
void path_add_glance(Path *path, Machine *machine, const Event *event);
void path_free(Path *path);

/* Which steps are landmarks, and how much of the state runs must share to meet at one. */
typedef enum {
    GRAIN_STATE,  /* spawns, sleeps, cancellations, prints and the like; all of the visible state */
    GRAIN_EFFECT, /* timers, cancellations and prints; all but the queue and timers */
    GRAIN_OUTPUT, /* prints; the output */
} Grain;

/* Runs that have a key in common are together there. No key comes twice in a run. */
typedef struct {
    uint64_t key;
    size_t moment;
} Landmark;

/* The first landmark is the start, and the last is the outcome, one past the last moment. */
typedef ARRAY(Landmark) Route;

void path_find_route(const Path *path, Grain grain, Route *route);

/* The index of a key, or the route's count if it lacks it. */
size_t route_find(const Route *route, uint64_t key);

/* Whether this is the step in which the entry ends. */
bool path_is_end_of_entry(const Event *event);

#endif
