/*
 * The small-step machine. It offers its enabled actions and applies one, deterministically;
 * every command is a driver over it. Machines share nothing but their read-only bytecode.
 */
#ifndef AWAITLAB_MACHINE_MACHINE_H
#define AWAITLAB_MACHINE_MACHINE_H

#include "base/array.h"
#include "compile/compile.h"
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

/* The bytecode must outlive the machine. */
Machine *machine_create(const Bytecode *bytecode, const Settings *settings, Limits limits);
void machine_destroy(Machine *machine);

/* Goes back to the start, under new settings and with fresh limits. The sink stays. */
void machine_restart(Machine *machine, const Settings *settings);

/* Has a failed assert end the run with its error, even where the program would swallow that. */
void machine_set_asserts_fatal(Machine *machine, bool fatal);

/* Has channels and streams close only by `close`, and not with their last reference. */
void machine_set_keeps_ends(Machine *machine, bool keeps);

/* Has the exit cancel every task directly, as if one were in a group. Version 1 schedules of
 * programs with a scope block were counted on such a machine. */
void machine_set_exit_reaches_all(Machine *machine);

/* It must come before the first step. A restart goes back to TIMING_USUAL. */
void machine_set_timing(Machine *machine, Timing timing);

/* Whether the run so far could have gone otherwise under TIMING_USUAL. */
bool machine_timing_matters(const Machine *machine);

void machine_set_sink(Machine *machine, Sink sink);

/* Takes the clock and the streams from `os`, or with NULL keeps them in the state. It must come
 * before the first step, and rules out machine_restore. A restart needs a new Os. */
void machine_set_os(Machine *machine, Os *os);

/* Replaces `actions` with the first `most` enabled actions, the usual one first; none at the end.
 */
void machine_actions(Machine *machine, Actions *actions, size_t most);
void machine_apply(Machine *machine, Action action);

/*
 * The machine never offers ACTION_SPIN, since only a search can know that a loop has no other way
 * out. It takes two: the first has the machine watch a round of the loop, and after the second
 * ACTION_LAPSE is on offer. The second function appends the action if the first allows it.
 */
bool machine_may_spin(Machine *machine);
void machine_add_spin(Machine *machine, Actions *actions);

/* Nor does it offer ACTION_SPEED, which must come before the entry starts. The first function says
 * whether that action would have changed any run of this machine. The second appends it. */
bool machine_speed_matters(const Machine *machine);
void machine_add_speeds(Machine *machine, Actions *actions);

/* Whether the clock has stood still through much work, though it has somewhere to go. */
bool machine_waits_for_time(Machine *machine);

/* Whether enough work has been done at this instant that more might move the clock. */
bool machine_has_been_busy(const Machine *machine);

/* Whether the runtime tosses a coin for any action of this program; and for this action, among how
 * many options from 0, or else 1. */
bool machine_has_coins(const Machine *machine);
uint32_t machine_sides_of_coin(const Machine *machine, Action action);

/* Replaces `actions` with those that a fair runtime owes a turn, whether or not they are enabled
 * just now: the exit, the due timers, the paused workers and the ready tasks. */
void machine_waiting_actions(Machine *machine, Actions *actions);

/* A number, never 0, for the kind of action and the state of its task. It ignores ids. */
uint32_t machine_actor(const Machine *machine, Action action);

/* The name of the function of the action's task, or NULL if the action is the runtime's own. */
const char *machine_function_of(const Machine *machine, Action action);

/* Whether the first thread is paused before a write to a stream that may have to wait. */
bool machine_is_at_first_write(const Machine *machine);

/* Whether the task that `start` started is now in a sleep, with no handler or clean-up around it.
 */
bool machine_sleeps_bare(const Machine *machine, Action start);

/* Applies the usual action until the run ends. */
void machine_run(Machine *machine);

Ending machine_ending(const Machine *machine);
Limit machine_limit(const Machine *machine);
uint64_t machine_steps(const Machine *machine);

/* What has been printed since the start. Stored schedules hold the digest. */
typedef struct {
    uint64_t lines, bytes, digest;
} Printed;

Printed machine_printed(const Machine *machine);

/* Starts the count of steps afresh, with a new limit. */
void machine_set_steps(Machine *machine, uint64_t limit);
Time machine_now(const Machine *machine);

/* Whether a timer has been due for the last half of the run. */
bool machine_starves_timers(const Machine *machine);

/* Whether it has thrown an error of the language's own since the start, such as for a wrong type.
 */
bool machine_has_raised_error(const Machine *machine);

/* The bytes of state that the run has needed so far. */
size_t machine_memory(const Machine *machine);

/* Appends the error of a run that ended in `error`, or the construct of an `unsupported` one, and
 * returns where it arose. For a limit or a deadlock, returns where the run was. */
Position machine_error(Machine *machine, Text *out);

/* Appends a line for each unfinished task: who it is, and what it waits for at which line. */
void machine_describe_tasks(Machine *machine, Text *out);

/* A snapshot is a copy of these bytes. Any machine with the same bytecode and settings can restore
 * it. */
const void *machine_snapshot(const Machine *machine, size_t *size);
void machine_restore(Machine *machine, const void *snapshot, size_t size);

/* States with one key have the same futures, though they may offer actions in another order. */
typedef struct {
    uint64_t low, high;
    size_t words; /* that were hashed: a measure of the state's size */
} StateKey;

StateKey machine_key(Machine *machine);

/*
 * Has keys hold how many operations the run has begun, not what each poll has spent of its
 * `budget`. That merges far more states, and is right for as long as machine_keys_hold says so.
 */
void machine_pool_budget(Machine *machine);
bool machine_keys_hold(const Machine *machine);

/* Recounts every reference. Returns false, with the faults in `report`, on a leak or wrong count.
 */
bool machine_check_heap(Machine *machine, Text *report);

#endif
