/* The objects that make up a machine's state. All live in the arena. */
#ifndef AWAITLAB_STATE_OBJECTS_H
#define AWAITLAB_STATE_OBJECTS_H

#include "heap/data.h"
#include "heap/ring.h"
#include "models/rules.h"
#include "state/types.h"

/* One call. Until it starts, a program may hold it as a coroutine. */
enum {
    FRAME_STARTED = 1 << 0,
    FRAME_JUST_CALLED = 1 << 1, /* eagerness has yet to decide */
    FRAME_SPAWNS = 1 << 2,      /* it may have a scope to close */
    FRAME_GIVES_WAY = 1 << 3,   /* its caller suspends once it has ended */
    FRAME_ADOPTS = 1 << 4,      /* its result may be a task that it must wait for */
    FRAME_PINNED = 1 << 5,      /* a coroutine that has moved into the Pinned in its one register */
    FRAME_HAS_STEPPED = 1 << 6, /* a reader's library has had its one pause for this call */
};

typedef struct {
    Object object; /* the stack that it is on holds one count */
    Ref caller;
    uint32_t pc; /* the instruction in progress */
    union {
        uint32_t call_site; /* until it starts */
        uint32_t depth;
    };
    uint16_t register_count, first_temporary;
    Value registers[];
} Frame;

/* Why frames are being left. */
typedef enum {
    REASON_RETURN,
    REASON_JUMP, /* break or continue; the value is the address of the UNWIND_JUMP */
    REASON_THROW,
    REASON_DROP, /* unaware cancellation */
    REASON_KILL, /* termination */
} Reason;

/* What a cancellation will do when it is noticed. A later constant overrides an earlier one. */
typedef enum { CANCEL_NONE, CANCEL_THROW, CANCEL_DROP, CANCEL_KILL } Cancel;

typedef enum { STATUS_QUEUED, STATUS_RUNNING, STATUS_WAITING, STATUS_DONE } Status;

/* What a strand does next when it runs. */
typedef enum {
    PHASE_EXECUTE,
    PHASE_RESUME,
    PHASE_COMBINE,
    PHASE_UNWIND,
    PHASE_LEAVE_FRAME,
    PHASE_CLOSE_SCOPE,
    PHASE_FINISH,
    PHASE_FORFEIT,
} Phase;

enum {
    JOB_TIED = 1 << 0,           /* it may run before the job ahead of it in the ready queue */
    STRAND_INTERRUPTED = 1 << 1, /* a cancellation ended its wait */
    STRAND_VISITED = 1 << 2,     /* by the cancellation now spreading */
    TASK_DETACHED = 1 << 3,      /* it needs no handle */
    TASK_CLAIMED = 1 << 4,       /* made by an await or a combinator, which alone gets its error */
    TASK_RETRIEVED = 1 << 5,     /* somebody has asked for its result */
    TASK_UNHANDLED = 1 << 6,     /* it is in the state's ring of that name */
    TASK_LOST = 1 << 7,          /* it is in a worker's drop queue, linked through its count */
    TASK_REVOKED = 1 << 8,       /* its handles say `cancelled`, however it ends */
    TASK_DOOMED = 1 << 9,        /* the shutdown waits for it */
    STRAND_RETRIES = 1 << 10,    /* a resource has woken it to try its operation again */
    TASK_BLOCKING = 1 << 11,     /* it runs on the blocking pool */
    TASK_BORROWS = 1 << 12,      /* a drop has lent it the worker, and more drops may follow */
    TASK_ENDED = 1 << 13,        /* it is over, and is queued only to tell its scope so */
    STRAND_WAS_CANCELLED = 1 << 14, /* at some time; kept only for scopes that use callbacks */
    TASK_CONDEMNED = 1 << 15,       /* by the garbage collector */
};

/*
 * A stack of frames that can be suspended. A task (KIND_TASK) is a strand that the scheduler runs;
 * an arm (KIND_ARM) is one that a combinator polls inside a task. The count is that of its
 * handles, and an unfinished strand outlives them.
 */
typedef struct {
    Object object;
    Link link;     /* in a ready queue, or among the waiters of what it waits for */
    Link siblings; /* among the members of `parent` */
    Link waiters;  /* strands and clauses */
    Ref frame;     /* the innermost */
    Ref scope;     /* the innermost that it has open */
    Ref parent;    /* the scope that it belongs to; the entry has none */
    Ref starter;   /* the strand that goes on when this task first suspends, if it began eagerly */
    uint32_t id;   /* for people: nothing depends on it */
    uint32_t routine;
    uint32_t site;   /* the address where it threw, ended or lost its handle */
    uint32_t origin; /* the address that made it, if its own code has no lines; for people */
    uint8_t status, wait, phase, reason;
    uint8_t cancel;           /* in force */
    uint8_t latched;          /* a Cancel that takes effect when this poll ends */
    bool is_transparent : 1;  /* it stands for a promise: see routine_is_promise */
    bool is_of_pool : 1;      /* it goes on on the blocking pool: see task_launch */
    bool is_callback : 1;     /* of after() */
    bool is_continuation : 1; /* of then() or on_done(): as with ContinueWith, never run inline */
    bool settles_in_job : 1;  /* it runs next once its join or race is decided, as Promise.all is */
    unsigned locks_owned : 3; /* at least those that know it as their owner; 7 is for good */
    bool holds_thread;        /* for a block_on in its starter, even while it waits */
    Value value;              /* what goes with `reason`; while it sleeps, its timer */
    Value annex[];            /* only in a Python program */
} Strand;

/* What the annex holds. Most start as none. */
enum {
    ANNEX_NOTE,         /* the library's own: the task's name, say */
    ANNEX_CONTEXT,      /* of `contextvars`: it starts as that of the strand that made this one */
    ANNEX_CANCELLATION, /* with a message, to throw in place of the plain one */
    ANNEX_CANCEL_REQUESTS, /* as Task.cancelling() counts them, if the program asks */
    ANNEX_SIZE
};

static inline bool strand_has_annex(const Strand *strand) {
    return strand->object.size_class > heap_class(sizeof *strand);
}

static inline int64_t strand_cancel_requests(const Strand *strand) {
    Value count = strand->annex[ANNEX_CANCEL_REQUESTS];
    return count == VALUE_NONE ? 0 : value_as_small(count);
}

/* A combinator's interest in one operand. */
enum { CLAUSE_LINKED = 1 << 1 };

typedef struct {
    Object object;
    Link link; /* among the operand's waiters, then perhaps in the ready queue */
    Ref scope;
    uint32_t index;
    Value operand;
} Clause;

typedef enum { SCOPE_OF_PROGRAM, SCOPE_OF_FUNCTION, SCOPE_OF_COMBINATOR, SCOPE_OF_GROUP } ScopeKind;

enum {
    SCOPE_FAILED = 1 << 0,          /* `error` is set */
    SCOPE_ABORTED = 1 << 1,         /* it has cancelled its own members */
    SCOPE_CANCELLED_OWNER = 1 << 2, /* and the code that runs inside it */
    SCOPE_OUTER_CANCEL = 1 << 3,    /* its owner is cancelled from further out */
    SCOPE_CLOSING = 1 << 4,
    SCOPE_TOLD = 1 << 5,   /* it and those around it have no cancellation held back */
    SCOPE_PARKED = 1 << 6, /* a pinned coroutine that nobody is polling */
    SCOPE_MET_CANCELLATION =
        1 << 7, /* under `cancelled-group = wrapped`: it was one of its errors */
};

/* The progress of a join, race, timeout or shield. */
typedef struct {
    uint8_t kind, placement;
    bool watching;   /* every operand has started */
    bool settled;    /* the result is decided */
    bool expired;    /* the timeout's time is up */
    bool instant;    /* a timeout of no length that needs no timer */
    bool suspended;  /* at least once */
    bool polling;    /* a pass over the arms is under way */
    bool only_waits; /* every operand is a handle */
    uint32_t count, unfinished;
    uint32_t decider;     /* the operand that settled it, or `count` for the timer */
    uint32_t first_error; /* 1 more than the operand of a join that failed first, if that matters */
    uint32_t polls;
    uint32_t first, cursor; /* where this pass began, and how far it or the start has got */
    uint32_t sure_length;   /* how far this pass is sure to get: see poll.c */
    uint32_t woken_count;
    Link woken; /* arms that are ready */
} Combining;

/* A set of strands that end together. Its owner's chain of open scopes holds one count. */
typedef struct {
    Object object;
    Link members;
    Ref owner;
    Ref outer; /* the owner's next open scope; or the next parked one */
    Ref frame; /* that opened it */
    uint32_t error_site;
    uint8_t kind;
    uint8_t cancel;  /* the Cancel that its members have been given */
    uint8_t variant; /* of a group or a combinator */
    Combining combining;
    Value error; /* the values are adjacent, down to the last clause */
    Value timer;
    Value clauses[];
} Scope;

enum {
    TIMER_OF_TIMEOUT = 1 << 0,
    TIMER_UNORDERED = 1 << 1, /* among those with its deadline */
    TIMER_ENDS_TURN = 1 << 2, /* see timer_set_after_turn */
};

/* Longer chains of sleeps count as this long, so that a loop of sleeps comes back to its state. */
enum { LONGEST_CHAIN = 32 };

enum { LINEAGE_BITS = 32, TIMER_SERIAL_BITS = 40 };

/* A node of a pairing heap. Whoever waits for it holds its count. */
typedef struct {
    Object object;
    Time deadline;
    Time delay;
    uint64_t order; /* breaks ties on the usual schedule */
    Ref child, sibling, previous;
    Ref owner;        /* a strand, or the scope of a timeout */
    uint32_t born;    /* the instant at which it was set */
    uint32_t lineage; /* the state's, at that instant */
} Timer;

/* The end of a sleep or timeout that has no timer yet: see tasks/deadline.h. */
typedef struct {
    Object object;
    Time at;
    uint64_t serial; /* among the timers */
    uint32_t born;   /* the instant at which it was fixed */
} Deadline;

/* A simulated thread. */
typedef struct {
    Ref strand;
    Ref first_drop, last_drop; /* tasks and resources that it was the last to let go of */
    uint16_t footprint;        /* of the step before which it is paused */
    uint16_t options;          /* of that step */
    uint32_t spent;            /* of the budget, in this poll */
    Ref blocked;               /* takes the place of `strand` while that holds the thread */
    Time until;                /* it is blocked; TIME_NEVER if by a lock */
    Link captives;             /* while blocked: ready tasks that no other worker can take */
    bool holds_timers;         /* while blocked: it was the one to drive them */
} Worker;

typedef enum {
    STAGE_RUNNING,
    STAGE_LEAVING,  /* the entry has ended */
    STAGE_DRAINING, /* the runtime waits for the tasks that were left */
    STAGE_CLOSING,  /* the loop takes its last turns */
} Stage;

/* What only the usual schedule looks at. It is no part of a state's key. */
typedef struct {
    uint32_t last_worker;
    uint32_t streak;     /* visible steps since that worker was chosen */
    uint32_t polls;      /* since a timer fell due or the entry ended */
    uint32_t overtakes;  /* polls that have begun while another worker was paused */
    uint32_t relieved;   /* the worker that was last given a step because of those */
    uint32_t fired_born; /* when the last timer to fire was set */
    Time turn_start;     /* the clock when the loop last looked at its timers */
} UsualProgress;

/* How far a search has got in showing that the program only goes round a loop. */
typedef enum { SPIN_UNKNOWN, SPIN_WATCHED, SPIN_PROVED } Spin;

/* What has happened since the clock last moved; see busy.h. Work is in nanoseconds. A key holds
 * only what follows from it: where the clock may move to. */
typedef struct {
    Time until_look, look_at; /* work counts down to the next busy_look, at which it is `look_at` */
    Time uncounted;           /* the work that the clock will not catch up with */
    Time stretch_start;       /* the work when a deadline was last set or met */
    uint64_t first_new_timer; /* the serial of the first that the watched round of a loop set */
    Time time_of_reads;       /* of the clock, in the last polls, all of which had one */
    uint32_t polls_at_read;   /* UsualProgress's count, at the last */
    uint8_t clock_reads;      /* in this stretch, up to a few */
    bool round_reads_clock;
    uint8_t spin;

    /* Under TIMING_USUAL. */
    uint8_t looks;         /* in this window */
    uint8_t chances;       /* that the other threads have had */
    uint32_t polls_before; /* UsualProgress's count, when the present wait for a look began */
    uint64_t landmark;     /* the key of an earlier state, or 0 */
    Time next_window;      /* the work at which to compare with it */
} Busy;

/* The root of the state. A snapshot runs from here to the arena's top. */
typedef struct {
    Arena arena;
    Link ready;    /* jobs: tasks and clauses */
    Link later;    /* the jobs of the next turn, on a loop that runs in turns */
    Link deferred; /* strands that wait for the end of this batch, or of the next turn */
    Link backlog;  /* tasks that wait for a thread of the blocking pool */
    Link unhandled;
    Link generators; /* oldest first */
    Ref timers;
    Ref program; /* the scope of tasks that have no other */
    Value entry;
    Value globals;
    Value failures;       /* a list, or none: see tasks/culprit.h */
    Value standard_input; /* once the program has used it */
    Value open_line;      /* what has been printed since the last newline, or none */
    Value host;           /* see tasks/host.h; or none */
    Ref listeners;        /* a chain of those in memory */
    Ref parked;           /* a chain of scopes */
    Ref busy_actors;      /* a chain too */

    Time now;
    Time turn_began;  /* when Node's loop last looked at the clock: see timer_set_after_turn */
    uint32_t instant; /* how often the clock has moved */
    uint32_t lineage; /* bit n: this instant runs at least as late as the one n before it did */
    uint32_t chain;   /* sleeps, one after another, that led to this instant; see LONGEST_CHAIN */
    uint64_t timers_set;
    Time common_delay;    /* of all pending timers, or else TIME_NEVER */
    uint32_t timer_count; /* of those that are pending */
    uint32_t strands_made;

    uint8_t stage, ending, limit;
    uint8_t slowness; /* under TIMING_CHOSEN: how the clock catches up with work; 0 for not */
    bool backwards;   /* this turn */
    bool firing;      /* timers have fired since the last turn */
    bool lists_are_gathered; /* at this instant: see timer_lists.c */
    bool has_reason;         /* for ENDING_UNSUPPORTED, as the program scope's error */
    bool has_finalized;      /* a generator, at this instant */
    uint32_t turns_left;
    uint32_t operations_begun; /* on resources: a bound on what any poll has spent */
    uint32_t batch_left;       /* polls */
    uint32_t doomed;
    uint32_t end_site; /* 1 more than the address at which the run ended, or 0 */
    UsualProgress usual;
    Busy busy;

    uint32_t busy_workers; /* threads that have a step to take, the blocking pool's included */
    int32_t taken_offset;  /* the runtime's blocked threads, less the blocking pool's busy ones */
    uint32_t blocked_threads;
    Time pool_deadline; /* when the exit stops waiting for the blocking pool, or 0 */
    Worker outside;     /* stands in for a worker in the runtime's own steps */
    Worker workers[];
} State;

#endif
