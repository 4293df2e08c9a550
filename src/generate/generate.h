/* Seeded random programs, for fuzzing and for property tests. */
#ifndef AWAITLAB_GENERATE_GENERATE_H
#define AWAITLAB_GENERATE_GENERATE_H

#include <stdint.h>

#include "base/text.h"

enum { GENERATE_MAX_TASKS = 8, GENERATE_DEFAULT_SIZE = 16 };

/* What a program may use, beyond tasks, timers, errors and combinators. */
typedef enum {
    GENERATE_CANCEL = 1 << 0,
    GENERATE_GLOBALS = 1 << 1,
    GENERATE_CHANNELS = 1 << 2,
    GENERATE_LOCKS = 1 << 3,
    GENERATE_EVENTS = 1 << 4,
    GENERATE_TOKENS = 1 << 5,
    GENERATE_GROUPS = 1 << 6,
    GENERATE_CALLBACKS = 1 << 7, /* callbacks, promises and futures */
    GENERATE_GENERATORS = 1 << 8,
    GENERATE_THREADS = 1 << 9,
    GENERATE_TREES = 1 << 10,      /* trees of tasks that are cancelled together */
    GENERATE_LOST_TASKS = 1 << 11, /* unreachable tasks, and garbage to start a collection */
    GENERATE_BLOCKING = 1 << 12,
    GENERATE_PIPES = 1 << 13,
    GENERATE_KEPT = 1 << 14,     /* waits, calls and generators that variables hold */
    GENERATE_OVERLAPS = 1 << 15, /* a `next()` after one that timed out */
    GENERATE_ADOPTION = 1 << 16, /* promises as results, and awaits of plain values */
    GENERATE_SEMAPHORES = 1 << 17,
    GENERATE_TOKEN_WAITS = 1 << 18,
    GENERATE_BLOCK_ON = 1 << 19,
    GENERATE_ACTORS = 1 << 20,
    GENERATE_VALUES = 1 << 21, /* kinds of error, maps, records, formats, `choose`, `fail_after` */
    GENERATE_ERROR_GROUPS = 1 << 22,
    GENERATE_QUEUES = 1 << 23,
    GENERATE_WAIT_FIRST = 1 << 24,
    GENERATE_WAIT_ALL = 1 << 25,
    GENERATE_ON_DONE = 1 << 26,
    GENERATE_UNTIL = 1 << 27,
    GENERATE_EVERYTHING = (1 << 28) - 1,

    /* For a real runtime's profile only. Under a design whose `shield` does not hold off a
     * cancellation, a cancelled waiter tries for ever to take the lock back. */
    GENERATE_CONDITIONS = 1 << 28,
} GenerateFeature;

typedef struct {
    uint64_t seed;
    uint32_t size;     /* roughly the number of statements */
    uint32_t tasks;    /* the most that a run makes, the entry and operands included; 0 means 8 */
    uint32_t features; /* GenerateFeatures */
} GenerateOptions;

/* Appends a valid program, one statement to a line, that depends on nothing but the options. It
 * has no recursion and no endless loop, and its durations are whole seconds. A seed's last digit
 * picks which of the features it uses, beyond cancellation and globals. Some of those programs may
 * deadlock. */
void generate_program(const GenerateOptions *options, Text *out);

#endif
