/* The words that the machine and its drivers share: endings, limits, actions and keys. */
#ifndef AWAITLAB_STATE_TYPES_H
#define AWAITLAB_STATE_TYPES_H

#include "base/array.h"
#include "state/event.h"

typedef struct Machine Machine;

typedef enum {
    ENDING_NONE, /* still running */
    ENDING_OK,
    ENDING_ERROR,
    ENDING_DEADLOCK,
    ENDING_UNSUPPORTED,
    ENDING_LIMIT,
} Ending;

/* As JSON spells it: "ok", "error" and so on. */
const char *ending_name(Ending ending);

typedef enum {
    LIMIT_NONE,
    LIMIT_STEPS,
    LIMIT_MEMORY,
    LIMIT_DEPTH,
    LIMIT_OUTPUT,
    LIMIT_STATES,
    LIMIT_CLOCK,     /* the clock has gone so far that it cannot count a short delay */
    LIMIT_SAMPLES,   /* a search has tried only some of the values of a random number */
    LIMIT_SUBSET,    /* a run of Python or JavaScript reached what the readers do not know */
    LIMIT_INTERRUPT, /* the user stopped a search */
    LIMIT_SINK,      /* the sink refused an event, or the Os broke down */
} Limit;

/* "steps", "memory" and so on. */
const char *limit_name(Limit limit);

/* A step is a call, a turn of a loop, or one rule of the scheduler. */
typedef struct {
    uint64_t steps;
    uint64_t memory; /* bytes; one machine's state never exceeds 4 GiB */
    uint64_t output; /* bytes printed */
    uint32_t depth;  /* of nested calls in one strand */
} Limits;

#define LIMITS_DEFAULT \
    ((Limits){.steps = 500000000, .memory = 1U << 30, .output = 1U << 28, .depth = 5000000})

/* What a paused worker will do next, which tells a search what the step may conflict with. */
typedef enum {
    FOOTPRINT_NONE,
    FOOTPRINT_PRIVATE, /* goes on with a long loop */
    FOOTPRINT_PRINT,
    FOOTPRINT_READ,     /* of a shared variable or list */
    FOOTPRINT_WRITE,    /* likewise */
    FOOTPRINT_SPAWN,    /* queues a task */
    FOOTPRINT_SLEEP,    /* sets a timer that is not yet due */
    FOOTPRINT_AWAIT,    /* waits for tasks, and runs nothing but that wait */
    FOOTPRINT_FINISH,   /* ends a task with a value */
    FOOTPRINT_SCHEDULE, /* touches the scheduler in another way, but cancels no other task */
    FOOTPRINT_ANY,      /* may cancel */
} Footprint;

typedef enum {
    ACTION_STEP,    /* lets a paused worker take its next visible step */
    ACTION_START,   /* gives a ready task to a free worker; the option says to which */
    ACTION_NOTIFY,  /* runs a queued callback that tells a combinator of an operand */
    ACTION_TURN,    /* begins a turn of the event loop; option 1 runs it backwards */
    ACTION_FIRE,    /* fires a due timer */
    ACTION_WAIT,    /* lets time pass */
    ACTION_COLLECT, /* destroys an unreachable task; option 1 lets that come before any print */
    ACTION_EXIT,    /* shuts the runtime down */
    ACTION_LAPSE,   /* lets time pass while the program is busy */
    ACTION_SPIN,    /* says that only time can end the loop that the program is in */
    ACTION_SPEED,   /* has the clock catch up with work: on a typical computer, or with option 1 a
                       slow one */
} ActionKind;

/* The first three fields name an action; the rest hold only in the state that offered it. */
typedef struct {
    ActionKind kind;
    uint32_t strand; /* the id of whoever it concerns, or 0 */
    uint32_t option; /* which way, where the step has several */
    Footprint footprint;
    uint32_t target;
    bool is_first_poll; /* of an ACTION_START */
} Action;

typedef ARRAY(Action) Actions;

static inline bool action_equal(Action a, Action b) {
    return a.kind == b.kind && a.strand == b.strand && a.option == b.option;
}

/* When time passes while the program is busy: see busy.h. */
typedef enum {
    TIMING_USUAL,  /* by itself, as on a typical computer */
    TIMING_CHOSEN, /* by ACTION_LAPSE, which is on offer as soon as a slow computer would be there
                    */
    TIMING_NEVER,  /* computation takes no time */
} Timing;

/* What has been printed since the start. Stored schedules hold the digest. */
typedef struct {
    uint64_t lines, bytes, digest;
    bool lacks_newline; /* the last line */
} Printed;

/* States with one key have the same futures, though they may offer actions in another order. */
typedef struct {
    uint64_t low, high;
    size_t words; /* that were hashed: a measure of the state's size */
} StateKey;

#endif
