/* A run as the fork figure sees it: the visible state at each step, and its landmarks. */
#ifndef AWAITLAB_RENDER_PATH_H
#define AWAITLAB_RENDER_PATH_H

#include "render/history.h"

/* The state in which a step is taken. */
typedef struct {
    uint64_t state;  /* a hash of the place, the time, the queue, the timers and the output */
    uint64_t output; /* a hash of that alone */
    uint64_t calls;  /* at a landmark, a hash of where every unfinished call stands */
    size_t printed;  /* lines */
    const char *queue, *timers; /* in words; NULL unless the path is `described` */
} Glance;

/* A zeroed Path is empty. */
typedef struct {
    History history;
    ARRAY(Glance) glances; /* one for each moment */
} Path;

void path_record(Path *path, const Trace *trace, const TracedRun *course, const Settings *settings,
                 bool described);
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

/* Whether the setting has a say in the question that the step answers. Awaited calls do not
 * count: every one of them asks, and the answer seldom shows. */
bool path_consults(const Event *event, Setting setting);

/* Whether this is the step in which the entry ends. */
bool path_is_end_of_entry(const Event *event);

#endif
