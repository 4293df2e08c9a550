/* The answers that rules give. The machine acts on each, and reports it as an event. */
#ifndef AWAITLAB_MODELS_DECISION_H
#define AWAITLAB_MODELS_DECISION_H

#include "models/settings.h"

/* clang-format off */

/*
 * D(constant, question, setting, value, sentence). Rows with one question are alternatives:
 * `value` is a value of the setting that leads to this row. In a sentence, {task} is the task
 * that the decision is about, and {function} the function in which it was taken.
 */
#define DECISIONS(D) \
    D(CALL_MAKES_COROUTINE, CALL, EAGERNESS, EAGERNESS_LAZY, \
      "the call of {task} makes a coroutine and runs nothing") \
    D(CALL_STARTS_TASK, CALL, EAGERNESS, EAGERNESS_EAGER, \
      "the call starts {task} at once") \
    D(CALL_QUEUES_TASK, CALL, EAGERNESS, EAGERNESS_SEMI_EAGER, \
      "the call queues {task} as a task") \
    D(AWAITED_CALL_INLINE, AWAITED_CALL, EAGERNESS, EAGERNESS_LAZY, \
      "{task} runs inside the task that awaits it") \
    D(AWAITED_CALL_IS_TASK, AWAITED_CALL, EAGERNESS, EAGERNESS_EAGER, \
      "{task} starts at once, as a task of its own") \
    D(SPAWN_QUEUES, SPAWN, EAGERNESS, EAGERNESS_LAZY, \
      "{task} is queued, and {function} goes on") \
    D(SPAWN_STARTS, SPAWN, EAGERNESS, EAGERNESS_EAGER, \
      "{task} starts at once, before {function} goes on") \
    D(SPAWN_STARTS_EARLY, SPAWN, SPAWN_START, SPAWN_AT_ONCE, \
      "{task} starts inside the spawn") \
    D(FINISHED_GOES_ON, FINISHED, SUSPENSION, SUSPENSION_DYNAMIC, \
      "the awaited work is done, so {function} goes straight on") \
    D(FINISHED_GIVES_WAY, FINISHED, SUSPENSION, SUSPENSION_STATIC, \
      "{function} gives way although the awaited work is done") \
    D(OWNER_IS_PROGRAM, OWNER, EXTENT, EXTENT_INDEFINITE, \
      "{task} may outlive {function}") \
    D(OWNER_IS_SCOPE, OWNER, EXTENT, EXTENT_DYNAMIC, \
      "{task} cannot outlive {function}") \
    D(LOST_TASK_KEPT, LOST, REFERENCE_STRENGTH, REFERENCE_STRONG, \
      "the runtime keeps {task} when its handle is dropped") \
    D(LOST_TASK_DESTROYED, LOST, REFERENCE_STRENGTH, REFERENCE_WEAK, \
      "the dropped handle ends {task}") \
    D(LOST_TASK_LINGERS, LOST, WEAK_TASK_ENDS, WEAK_UNREACHABLE, \
      "{task} has no handle, but lives while a timer or queue refers to it") \
    D(SCOPE_WAITS, SCOPE_END, DESTRUCTION, DESTRUCTION_AWAITED, \
      "{function} waits for {task} before it ends") \
    D(SCOPE_CANCELS, SCOPE_END, DESTRUCTION, DESTRUCTION_CANCELLED, \
      "{function} cancels {task} as it ends") \
    D(SCOPE_TERMINATES, SCOPE_END, DESTRUCTION, DESTRUCTION_TERMINATED, \
      "{function} stops {task} as it ends, with no clean-up") \
    D(LOSS_WAITS, LOSS_END, DESTRUCTION, DESTRUCTION_AWAITED, \
      "{task} is left to finish") \
    D(LOSS_CANCELS, LOSS_END, DESTRUCTION, DESTRUCTION_CANCELLED, \
      "{task} is cancelled, having lost its handle") \
    D(LOSS_TERMINATES, LOSS_END, DESTRUCTION, DESTRUCTION_TERMINATED, \
      "{task} is stopped with no clean-up, having lost its handle") \
    D(EXIT_WAITS, EXIT, DESTRUCTION, DESTRUCTION_AWAITED, \
      "the runtime waits for {task}") \
    D(EXIT_CANCELS, EXIT, DESTRUCTION, DESTRUCTION_CANCELLED, \
      "the runtime cancels {task}") \
    D(EXIT_TERMINATES, EXIT, DESTRUCTION, DESTRUCTION_TERMINATED, \
      "the process ends, and {task} with it") \
    D(EXIT_ABANDONS, EXIT, AT_EXIT, AT_EXIT_TERMINATED, \
      "the process ends without a word to {task}") \
    D(EXIT_SWEEPS, EXIT, AT_EXIT, AT_EXIT_CANCELLED, \
      "the runtime cancels {task}, which belongs to no scope") \
    D(ERROR_STAYS, FAILURE, PROPAGATION, PROPAGATION_NEVER, \
      "the error stays in {task} until it is awaited") \
    D(ERROR_FAILS_SCOPE, FAILURE, PROPAGATION, PROPAGATION_DESTRUCTIVE, \
      "the error in {task} cancels its whole scope") \
    D(ERROR_IS_FATAL, FAILURE, PROPAGATION, PROPAGATION_FATAL, \
      "the error in {task} ends the program unless it is awaited at once") \
    D(CANCEL_THROWS, CANCEL, AWARENESS, AWARENESS_AWARE, \
      "`cancelled` is thrown in {task}") \
    D(CANCEL_DROPS, CANCEL, AWARENESS, AWARENESS_UNAWARE, \
      "{task} is dropped: only its defers run") \
    D(CANCEL_STOPS, CANCEL, AWARENESS, AWARENESS_NONE, \
      "{task} is stopped, with no clean-up") \
    D(CANCEL_PASSES_DOWN, SPREAD, DIRECTION, DIRECTION_BOTTOM_UP, \
      "the cancellation goes on to what {task} waits for") \
    D(CANCEL_STARTS_AT_TOP, SPREAD, DIRECTION, DIRECTION_TOP_DOWN, \
      "{task} learns of the cancellation before what it waits for") \
    D(CANCEL_HITS_ALL, SPREAD, DIRECTION, DIRECTION_SIMULTANEOUS, \
      "{task} and the tasks below it are cancelled at once") \
    D(CANCEL_STAYS, AFTER_THROW, PERSISTENCE, PERSISTENCE_PERSISTENT, \
      "{task} stays cancelled") \
    D(CANCEL_IS_SPENT, AFTER_THROW, PERSISTENCE, PERSISTENCE_TRANSIENT, \
      "{task} is no longer cancelled, and may await again") \
    D(UNSTARTED_IS_SKIPPED, UNSTARTED, CANCEL_UNSTARTED, UNSTARTED_NEVER_RUNS, \
      "{task} was cancelled before it started, and never runs") \
    D(UNSTARTED_STARTS, UNSTARTED, CANCEL_UNSTARTED, UNSTARTED_RUNS, \
      "{task} starts although it is cancelled") \
    D(REACHES_AWAITED, REACH, CANCEL_REACH, REACH_AWAITED, \
      "cancelling {task} also cancels what it awaits") \
    D(REACHES_TREE, REACH, CANCEL_REACH, REACH_SCOPE_TREE, \
      "cancelling {task} also cancels the tasks of its scopes") \
    D(REACHES_INLINE, REACH, CANCEL_REACH, REACH_INLINE, \
      "cancelling {task} cancels no other task") \
    D(NOTICES_NOW, NOTICE, CANCEL_AFTER_WAIT, AFTER_WAIT_NOTICES, \
      "{task} notices its cancellation at this await") \
    D(NOTICES_NEXT_TURN, NOTICE, CANCEL_AFTER_WAIT, AFTER_WAIT_UNLESS_SERVED, \
      "{task} gives way once more, then notices its cancellation") \
    D(NOTICES_NOTHING, NOTICE, CANCEL_AFTER_WAIT, AFTER_WAIT_IGNORES, \
      "{task} does not notice its cancellation at this await") \
    D(AWAIT_IGNORES, NOTICE, CANCEL_AT_AWAIT, AT_AWAIT_IGNORES, \
      "{task} does not notice its cancellation at this await") \
    D(WAITERS_WAIT, WAITERS, CANCEL_WAKES, WAKES_WHEN_FINISHED, \
      "whoever awaits {task} waits for its clean-up") \
    D(WAITERS_WAKE, WAITERS, CANCEL_WAKES, WAKES_AT_ONCE, \
      "whoever awaits {task} wakes before its clean-up") \
    D(ZERO_YIELDS, ZERO, SLEEP_ZERO, SLEEP_ZERO_YIELD, \
      "sleep(0) gives way for one turn") \
    D(ZERO_SETS_TIMER, ZERO, SLEEP_ZERO, SLEEP_ZERO_TIMER, \
      "sleep(0) sets a timer") \
    D(ZERO_GOES_ON, ZERO, SLEEP_ZERO, SLEEP_ZERO_READY, \
      "sleep(0) does not suspend") \
    D(EMPTY_SCOPE_GOES_ON, EMPTY_SCOPE, SCOPE_EXIT, SCOPE_EXIT_PROMPT, \
      "{function} has no task left, and ends at once") \
    D(EMPTY_SCOPE_GIVES_WAY, EMPTY_SCOPE, SCOPE_EXIT, SCOPE_EXIT_GIVES_WAY, \
      "{function} gives way as it leaves its scope") \
    D(EXPIRY_AWAITS_RESULT, EXPIRY, TIMEOUT, TIMEOUT_KEEP_RESULT, \
      "the timeout cancels {task} and waits for its result") \
    D(EXPIRY_DISCARDS, EXPIRY, TIMEOUT, TIMEOUT_DISCARD_RESULT, \
      "the timeout cancels {task}, waits, and discards its result") \
    D(EXPIRY_ABANDONS, EXPIRY, TIMEOUT, TIMEOUT_ABANDON, \
      "the timeout returns, and {task} goes on") \
    D(EXPIRY_DROPS, EXPIRY, TIMEOUT, TIMEOUT_DROP, \
      "the timeout drops {task} unless a last poll finishes it") \
    D(JOIN_RETHROWS, JOIN_FAILURE, JOIN, JOIN_RETHROW, \
      "the join rethrows the error of {task}, and the rest go on") \
    D(JOIN_KEEPS_WAITING, JOIN_FAILURE, JOIN, JOIN_WAIT_ALL, \
      "the join waits for the rest although {task} has failed") \
    D(JOIN_CANCELS, JOIN_FAILURE, JOIN, JOIN_CANCEL, \
      "{task} has failed, so the join cancels the rest and waits") \
    D(JOIN_DROPS, JOIN_FAILURE, JOIN, JOIN_DROP, \
      "{task} has failed, so the join drops the rest") \
    D(LOSERS_GO_ON, RACE_WON, RACE, RACE_GO_ON, \
      "{task} wins the race, and the losers go on") \
    D(LOSERS_CANCELLED, RACE_WON, RACE, RACE_CANCEL, \
      "{task} wins the race, which cancels the losers and waits") \
    D(LOSERS_DROPPED, RACE_WON, RACE, RACE_DROP, \
      "{task} wins the race, which drops the losers") \
    D(READ_KEEPS_BYTES, CANCELLED_READ, IO, IO_READINESS, \
      "the cancelled read of {task} leaves the bytes in the stream") \
    D(READ_LOSES_BYTES, CANCELLED_READ, IO, IO_COMPLETION, \
      "the cancelled read of {task} goes on, and its bytes are lost") \
    D(SHIELD_HOLDS_CALLER, SHIELDING, SHIELD, SHIELD_INLINE, \
      "{function} notices no cancellation until the shielded work ends") \
    D(SHIELD_DETACHES, SHIELDING, SHIELD, SHIELD_TASK, \
      "the shielded work runs in a task of its own") \
    D(UNCONTENDED_GOES_ON, NO_WAIT, UNCONTENDED, UNCONTENDED_PROMPT, \
      "{function} has no need to wait, and makes no checkpoint") \
    D(UNCONTENDED_SUSPENDS, NO_WAIT, UNCONTENDED, UNCONTENDED_GIVES_WAY, \
      "{function} gives way although it has no need to wait") \
    D(CHANNEL_HANDS_OVER, CHANNEL_WAKES, CHANNEL_WAKE, CHANNEL_HAND_OVER, \
      "the channel completes the operation of {task} and wakes it") \
    D(CHANNEL_RETRIES, CHANNEL_WAKES, CHANNEL_WAKE, CHANNEL_RETRY, \
      "the channel wakes {task} to try again") \
    D(CHANNEL_RESERVES, CHANNEL_WAKES, CHANNEL_WAKE, CHANNEL_RESERVE, \
      "the channel wakes {task} to try again, and keeps its turn") \
    D(LOCK_HANDS_OVER, LOCK_WAKES, LOCK_WAKE, LOCK_HAND_OVER, \
      "the mutex passes straight to {task}") \
    D(LOCK_RETRIES, LOCK_WAKES, LOCK_WAKE, LOCK_RETRY, \
      "the mutex wakes {task}, but is free for anyone to take") \
    D(GROUP_WAITS, GROUP_END, GROUP_EXIT, GROUP_EXIT_WAIT, \
      "the scope block waits for {task}") \
    D(GROUP_ABORTS, GROUP_END, GROUP_EXIT, GROUP_EXIT_ABORT, \
      "the scope block cancels {task}, and does not wait") \
    D(GROUP_FAILS, MEMBER_FAILURE, GROUP_FAILURE, GROUP_FAILURE_CANCEL, \
      "the error in {task} cancels its whole scope block") \
    D(GROUP_KEEPS_ERROR, MEMBER_FAILURE, GROUP_FAILURE, GROUP_FAILURE_KEEP, \
      "the group keeps the error of {task}, and the rest go on") \
    D(GENERATOR_CLOSES, GENERATOR_END, GENERATOR_EXIT, GENERATOR_BY_LOOP, \
      "only a loop that leaves {task} runs its clean-up") \
    D(GENERATOR_CLOSES_LATER, GENERATOR_END, GENERATOR_EXIT, GENERATOR_LATER, \
      "the clean-up of {task} runs later, in a task of its own") \
    D(GENERATOR_DROPS, GENERATOR_END, GENERATOR_EXIT, GENERATOR_DROP, \
      "{task} is dropped with its last reference: only its defers run") \
    D(VALUE_IS_REFUSED, PLAIN_VALUE, AWAIT_VALUE, AWAIT_VALUE_ERROR, \
      "{function} cannot await a plain value") \
    D(VALUE_PASSES, PLAIN_VALUE, AWAIT_VALUE, AWAIT_VALUE_PASSES, \
      "{function} awaits a plain value, and gets it back") \
    D(RESULT_IS_HANDLE, RETURNED, RETURNED_TASK, RETURNED_KEPT, \
      "{function} gives a task or promise as its result, without waiting for it") \
    D(RESULT_IS_ADOPTED, RETURNED, RETURNED_TASK, RETURNED_ADOPTED, \
      "{function} waits for the task or promise that it gives, and takes its result") \
    D(OPERAND_IS_MOVED, HELD, HELD_OPERAND, HELD_MOVED, \
      "{task} is handed over, although a variable still holds it") \
    D(OPERAND_IS_BORROWED, HELD, HELD_OPERAND, HELD_BORROWED, \
      "{task} is only borrowed, so if it loses it stays in every queue, unpolled") \
    D(WAITER_IS_QUEUED, WOKEN, WAITER_START, WAITER_QUEUED, \
      "{task} is woken, and {function} goes on") \
    D(WAITER_RUNS_INLINE, WOKEN, WAITER_START, WAITER_INLINE, \
      "{task} goes on at once, inside {function}") \
    D(PROMISE_IS_LEFT, PROMISE_WAIT, PROMISE_CANCEL, PROMISE_LEFT, \
      "{task} stops waiting for the promise") \
    D(PROMISE_IS_CANCELLED, PROMISE_WAIT, PROMISE_CANCEL, PROMISE_CANCELLED, \
      "cancelling {task} also cancels the promise that it awaits") \
    D(PROMISE_HOLDS_WAITER, PROMISE_WAIT, PROMISE_CANCEL, PROMISE_DEAF, \
      "{task} goes on waiting for the promise, although it is cancelled") \
    D(RECEIVE_IS_ABANDONED, RECEIVE_WAIT, CANCELLED_RECEIVE, RECEIVE_NOTICES, \
      "{task} stops waiting, and the channel stays open") \
    D(RECEIVE_CLOSES_CHANNEL, RECEIVE_WAIT, CANCELLED_RECEIVE, RECEIVE_CLOSES, \
      "the cancellation of {task} closes the channel that it receives from") \
    D(BLOCKING_IS_OUTWAITED, NOTICE, BLOCKING_AWAIT, BLOCKING_AWAIT_IGNORES, \
      "{task} goes on waiting for its thread, although it is cancelled") \
    D(LOSER_IS_LEFT, RACE_WON, RACE, RACE_DROP, \
      "{task} wins the race, and a borrowed loser is neither dropped nor polled") \
    D(EXPIRY_LEAVES, EXPIRY, TIMEOUT, TIMEOUT_DROP, \
      "the timeout expires, and its borrowed operand is neither dropped nor polled") \
    D(WRITE_TRIES, NEW_STREAM, FIRST_WRITE, FIRST_WRITE_AT_ONCE, \
      "{function} writes to the new stream at once") \
    D(WRITE_MAY_WAIT, NEW_STREAM, FIRST_WRITE, FIRST_WRITE_WHEN_TOLD, \
      "{function} may have to wait to hear that the new stream has room")

/* clang-format on */

#define DECISION_CONSTANT(constant, ...) constant,
typedef enum { DECISIONS(DECISION_CONSTANT) DECISION_COUNT } Decision;

typedef struct {
    const char *question; /* equal for decisions that are alternatives */
    Setting setting;
    uint32_t value;
    const char *sentence;
} DecisionInfo;

const DecisionInfo *decision_info(Decision decision);

#endif
