/*
 * The questions that the machine asks of a design. Each dimension is one module. A policy sees
 * the settings and a small view of the state, and changes neither.
 */
#ifndef AWAITLAB_MODELS_POLICY_H
#define AWAITLAB_MODELS_POLICY_H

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

typedef enum { COMBINE_JOIN, COMBINE_RACE, COMBINE_TIMEOUT, COMBINE_SHIELD } Combinator;

/* Where the operands of a combinator run. */
typedef enum {
    PLACE_STRANDS,  /* inside the calling task */
    PLACE_CHILDREN, /* in tasks that the combinator waits for */
    PLACE_TASKS,    /* in tasks that may outlive it */
} Placement;

/* eagerness.c: a call on its own, a call awaited in place, and a coroutine made into a task. */
Decision eagerness_on_call(const Settings *settings);
Decision eagerness_on_awaited_call(const Settings *settings);
Decision eagerness_on_spawn(const Settings *settings);

/* suspension.c: an await of work that has already finished. */
Decision suspension_on_finished(const Settings *settings);

/* extent.c: who owns a spawned task, and whether the entry lasts until the program's tasks end. */
Decision extent_on_spawn(const Settings *settings);
bool extent_entry_owns_program(const Settings *settings);

/* reference_strength.c: the last handle of an unfinished task has gone. */
Decision reference_strength_on_lost_handle(const Settings *settings);

/* destruction.c: an unfinished task has reached the end of its extent. */
Decision destruction_on(const Settings *settings, EndOfExtent end);

/* propagation.c: a task has ended with an error. */
Decision propagation_on_failure(const Settings *settings);

/* awareness.c: what a cancellation does to its target. */
Decision awareness_on_cancel(const Settings *settings);

/* Whether neither the program nor the runtime can cut a task short before the process ends. */
bool awareness_never_cancels(const Settings *settings);

/* direction.c: a cancellation has reached a task, and will reach others below it. */
Decision direction_on_dependents(const Settings *settings);

/* Whether the tasks of a cancelled task's scopes learn of it only once that task has had a turn;
 * and whether, instead, its wait goes on until its dependents have ended. */
bool direction_puts_members_last(const Settings *settings);
bool direction_puts_owner_last(const Settings *settings);

/* Whether the tasks that a task's drop would cancel are its dependents, and so learn before that.
 */
bool direction_precedes_drop(const Settings *settings);

/* persistence.c: `cancelled` has been thrown in a task. */
Decision persistence_after_throw(const Settings *settings);

/* traits.c: cancellation. A wait is pending until what it waits for has happened. */
Decision trait_cancel_unstarted(const Settings *settings);
Decision trait_cancel_reach(const Settings *settings);
bool trait_cancel_may_spread(const Settings *settings); /* from one task to another */
Decision trait_notice_while_pending(const Settings *settings, Wait wait);
Decision trait_notice_on_resume(const Settings *settings, Wait wait);
Decision trait_cancel_waiters(const Settings *settings);
Decision trait_cancelled_read(const Settings *settings);

/* traits.c: combinators. */
Placement trait_placement(const Settings *settings, Combinator combinator);
bool trait_places_any(const Settings *settings, Placement placement);
bool trait_combining_cancels_tasks(const Settings *settings);
bool trait_notice_by_callback(const Settings *settings, Combinator combinator);
Decision trait_timeout_expired(const Settings *settings);
Decision trait_join_failed(const Settings *settings);
Decision trait_race_won(const Settings *settings);
Decision trait_shield(const Settings *settings);

/* traits.c: scheduling. `lucky` picks the second behaviour where a runtime has two. */
Decision trait_sleep_zero(const Settings *settings, bool lucky);
Decision trait_empty_scope(const Settings *settings);
bool trait_scope_by_callback(const Settings *settings);
bool trait_runs_in_turns(const Settings *settings);
uint32_t trait_thread_count(const Settings *settings);

/* toolkit.c */
Decision trait_cancel_blocking(const Settings *settings);
Decision trait_uncontended(const Settings *settings);
Decision trait_channel_wake(const Settings *settings);
Decision trait_lock_wake(const Settings *settings);
Decision trait_group_exit(const Settings *settings);
Decision trait_group_failure(const Settings *settings);
Decision trait_generator_exit(const Settings *settings);
Decision trait_first_write(const Settings *settings);
bool trait_block_holds_timers(const Settings *settings);
bool trait_block_holds_tasks(const Settings *settings);
bool trait_finalizers_are_cancelled(const Settings *settings);
bool trait_items_go_last_first(const Settings *settings);

#endif
