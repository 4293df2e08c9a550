/*
 * The rules of one design. Settings are resolved into them once, and they are all that the machine
 * sees. Each part is filled by the module that it is named after. A dimension's module lists every
 * file of the machine that reads its part, and a test keeps that list true.
 */
#ifndef AWAITLAB_MODELS_RULES_H
#define AWAITLAB_MODELS_RULES_H

#include "models/decision.h"

/* What a strand is suspended on. */
typedef enum {
    WAIT_START,    /* its first poll */
    WAIT_TIMER,    /* the end of a sleep */
    WAIT_YIELD,    /* one trip through the scheduler */
    WAIT_TASK,     /* the result of a task */
    WAIT_OPERANDS, /* a join, race, timeout or shield */
    WAIT_SCOPE,    /* the tasks of a scope that it is leaving */
    WAIT_RESOURCE, /* a channel, lock, stream or other part of the toolkit */
    WAIT_BUDGET,   /* its next poll, in which it tries its operation again */
    WAIT_NEVER,
} Wait;

/* How a task's extent came to an end. */
typedef enum { END_OF_SCOPE, END_OF_REFERENCES, END_OF_PROGRAM } EndOfExtent;

/* The last polls a coroutine that it has only borrowed: see tasks/pinned.c. */
typedef enum {
    COMBINE_JOIN,
    COMBINE_RACE,
    COMBINE_TIMEOUT,
    COMBINE_SHIELD,
    COMBINE_BORROW
} Combinator;

/* Where the operands of a combinator run. */
typedef enum {
    PLACE_STRANDS,  /* inside the calling task */
    PLACE_CHILDREN, /* in tasks that the combinator waits for */
    PLACE_TASKS,    /* in tasks that may outlive it */
} Placement;

typedef struct {
    bool in_turns, in_batches; /* a batch is a kind of turn */
    bool timers_wait;          /* for a moment when no task is running or ready in this turn */
    bool any_task_next;
    bool turns_go_either_way;
    bool wakes_in_any_order;
    bool workers_drive_timers;
    bool block_holds_timers, block_holds_tasks; /* one blocked worker may, though others are free */
    bool timers_are_loose, timers_in_lists;
    bool exits_after_turn;
    EntryThread entry_thread;
    EqualDeadlines equal_deadlines;
    uint32_t workers, threads; /* the second counts the entry's own, but not the blocking pool */
    uint32_t blocking_threads, shutdown_timeout, budget, poll_time;
    uint32_t timer_floor; /* in nanoseconds */
    UsualTies usual_ties;
    UsualTimers usual_timers;
    UsualExit usual_exit;
} SchedulerRules;

typedef struct {
    Decision unstarted, reach;
    Decision while_pending[WAIT_NEVER + 1]; /* what it waits for has yet to happen */
    Decision on_resume[WAIT_NEVER + 1];     /* that has happened */
    Wait idle_wait; /* what a wait counts as if it gives way but has taken nothing */
    CancelBeforeWait before_wait;
    bool waits_for_end_of_poll;
    bool replaces_result; /* of a task that returns before it has noticed */
    Decision waiters, blocking_waiters;
    bool outwaits_blocking;   /* a function that it alone awaits */
    bool handle_throws_error; /* an ordinary one, and not a cancellation */
} CancelRules;

typedef struct {
    Placement placement;
    Decision decision; /* when a join fails, a race is won, a timeout expires or a shield begins */
    bool by_callback;  /* it hears of an operand's end by way of the ready queue */
} CombinatorRules;

typedef struct {
    Decision sleep_zero[2]; /* by the step's option, of which there are two only if these differ */
    Decision empty_scope;
    bool scope_by_callback;
    Decision group_exit, group_failure;
    bool group_by_callback, group_stays_cancelled, group_cancels_block, groups_cancellation;
    bool deadline_at_call, block_on_nests, block_on_in_pool;
    Decision uncontended, channel_wake, lock_wake;
    bool lock_keeps_line,
        cancelled_wait_notifies; /* it is not free until cancelled waiters at the front have run */
    bool lock_has_owner;
    bool channel_is_unbounded, closed_send_discards, close_wakes_one, receiver_close_discards;
    Decision cancelled_receive;
    Decision generator_exit;
    bool closes_by_request, closes_generators_at_exit;
    bool finalizer_by_signal, finalizer_is_cancelled;
    bool list_drops_last_first;
    bool then_starts_at_once, after_runs_at_fire;
    Decision plain_value, returned_task, waiter_start, promise_cancel;
    WrappedWaits wrapped_waits;
    Decision cancelled_read, first_write;
} ToolkitRules;

typedef struct {
    SchedulerRules scheduler;

    struct {
        Decision on_call, on_awaited_call, on_spawn;
    } eagerness;
    struct {
        Decision on_finished;
    } suspension;
    struct {
        Decision on_spawn;
        bool entry_owns_program;
    } extent;
    struct {
        Decision on_lost_handle;
        bool applies;
    } reference_strength;
    struct {
        Decision at[END_OF_PROGRAM + 1];
    } destruction;
    struct {
        Decision on_failure;
    } propagation;
    struct {
        Decision on_cancel;
    } awareness;
    struct {
        Decision on_dependents;
        bool members_go_last, owner_goes_last, precedes_drop;
    } direction;
    struct {
        Decision after_throw;
    } persistence;

    CancelRules cancel;
    CombinatorRules combinators[COMBINE_BORROW + 1];
    bool race_prefers_first_listed, join_prefers_earliest, polls_fairly;
    Decision held_operand;
    ToolkitRules toolkit;
} Rules;

Rules rules_resolve(const Settings *settings);

/* What follows from several parts together. */

/* Whether neither the program nor the runtime can cut a task short before the process ends. */
bool rules_never_cancel(const Rules *rules);

/* Whether a cancellation may go on from one task to another. */
bool rules_cancel_may_spread(const Rules *rules);

/* Whether the steps that a combinator's owner takes may cancel other tasks. */
bool rules_combining_cancels_tasks(const Rules *rules);

/* The modules, for rules_resolve. Each reads only the settings. */
typedef void Resolver(Rules *rules, const Settings *settings);
Resolver resolve_eagerness, resolve_suspension, resolve_extent, resolve_reference_strength;
Resolver resolve_destruction, resolve_propagation;
Resolver resolve_awareness, resolve_direction, resolve_persistence;
Resolver resolve_scheduler, resolve_cancel, resolve_combinators, resolve_toolkit;

#endif
