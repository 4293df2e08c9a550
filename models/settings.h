/* Every setting of a profile, in one table. Help, errors, traces and tables all draw on it. */
#ifndef AWAITLAB_MODELS_SETTINGS_H
#define AWAITLAB_MODELS_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */

/* Each list is V(constant, spelling, meaning). */

#define EAGERNESS_VALUES(V) \
    V(EAGERNESS_LAZY, "lazy", "makes a coroutine, which does nothing until it is awaited") \
    V(EAGERNESS_EAGER, "eager", "makes a task and runs it at once, to its first suspension") \
    V(EAGERNESS_SEMI_EAGER, "semi-eager", "queues a child task, unless it is awaited in place")
#define SUSPENSION_VALUES(V) \
    V(SUSPENSION_DYNAMIC, "dynamic", "an await of finished work goes straight on") \
    V(SUSPENSION_STATIC, "static", "every await gives way to other tasks")
#define EXTENT_VALUES(V) \
    V(EXTENT_INDEFINITE, "indefinite", "as long as the program") \
    V(EXTENT_DYNAMIC, "dynamic", "as long as the function that spawned it")
#define REFERENCE_STRENGTH_VALUES(V) \
    V(REFERENCE_STRONG, "strong", "the runtime keeps a task that nobody refers to") \
    V(REFERENCE_WEAK, "weak", "a task that nobody refers to is destroyed")
#define DESTRUCTION_VALUES(V) \
    V(DESTRUCTION_AWAITED, "awaited", "it is waited for") \
    V(DESTRUCTION_CANCELLED, "cancelled", "it is cancelled, and may clean up") \
    V(DESTRUCTION_TERMINATED, "terminated", "it stops, with no clean-up")
#define PROPAGATION_VALUES(V) \
    V(PROPAGATION_NEVER, "never", "the error stays in the task") \
    V(PROPAGATION_DESTRUCTIVE, "destructive", "the error cancels its scope, which rethrows it") \
    V(PROPAGATION_FATAL, "fatal", "an error that nobody awaits in time ends the program")
#define AWARENESS_VALUES(V) \
    V(AWARENESS_AWARE, "aware", "`cancelled` is thrown in it, so catch and finally run") \
    V(AWARENESS_UNAWARE, "unaware", "it is dropped at an await, and only its defers run") \
    V(AWARENESS_NONE, "none", "there is no built-in cancellation")
#define DIRECTION_VALUES(V) \
    V(DIRECTION_BOTTOM_UP, "bottom-up", "what a task waits for learns first") \
    V(DIRECTION_TOP_DOWN, "top-down", "a task learns before what it waits for") \
    V(DIRECTION_SIMULTANEOUS, "simultaneous", "all learn at once, and react in any order")
#define PERSISTENCE_VALUES(V) \
    V(PERSISTENCE_PERSISTENT, "persistent", "the task stays cancelled") \
    V(PERSISTENCE_TRANSIENT, "transient", "it is thrown once and then forgotten")

#define ENTRY_THREAD_VALUES(V) \
    V(ENTRY_SHARED, "shared", "on the workers, like any task") \
    V(ENTRY_PINNED, "pinned", "always on a thread of its own") \
    V(ENTRY_FIRST_POLL, "first-poll", "on a thread of its own until it first suspends")
#define TASK_ORDER_VALUES(V) \
    V(TASKS_OLDEST, "oldest", "the one that has been ready longest") \
    V(TASKS_EITHER_WAY, "either-way", "the same, but a turn of the loop may run backwards") \
    V(TASKS_ANY, "any", "any of them")
#define WAKE_ORDER_VALUES(V) \
    V(WAKE_ORDER_OLDEST, "oldest", "the one that has waited longest") \
    V(WAKE_ORDER_ANY, "any", "any of them")
#define WORKER_QUEUE_VALUES(V) \
    V(QUEUE_SHARED, "shared", "no: all take from one queue") \
    V(QUEUE_OWN, "own", "yes, if task-order is any: it keeps some tasks for itself")
#define TIMER_CHECKS_VALUES(V) \
    V(CHECKS_ANY_TIME, "any-time", "at any moment") \
    V(CHECKS_WHEN_IDLE, "when-idle", "only when no task is ready") \
    V(CHECKS_BETWEEN_TURNS, "between-turns", "after each turn, which runs the tasks that were ready") \
    V(CHECKS_BETWEEN_BATCHES, "between-batches", "after a batch of tasks; the entry and yields wait too")
#define EQUAL_DEADLINES_VALUES(V) \
    V(TIES_AS_CREATED, "as-created", "the older, unless each has drifted on its own") \
    V(TIES_SAME_DELAY, "same-delay", "the older if their delays are equal, else either") \
    V(TIES_ANY, "any", "either")
#define SPAWN_START_VALUES(V) \
    V(SPAWN_QUEUED, "queued", "when the scheduler reaches it") \
    V(SPAWN_AT_ONCE, "at-once", "inside the spawn, up to its first suspension")
#define SLEEP_ZERO_VALUES(V) \
    V(SLEEP_ZERO_YIELD, "yield", "the same as yield_now()") \
    V(SLEEP_ZERO_TIMER, "timer", "sets a timer like any other sleep") \
    V(SLEEP_ZERO_READY, "ready", "does not suspend") \
    V(SLEEP_ZERO_EITHER, "either", "sets a timer or does not suspend")
#define WEAK_TASK_ENDS_VALUES(V) \
    V(WEAK_UNREACHABLE, "unreachable", "perhaps, once no handle, timer or queue refers to it") \
    V(WEAK_HANDLE_DROPPED, "handle-dropped", "when its last handle is dropped")
#define SCOPE_EXIT_VALUES(V) \
    V(SCOPE_EXIT_PROMPT, "prompt", "only to wait for its tasks") \
    V(SCOPE_EXIT_GIVES_WAY, "gives-way", "always") \
    V(SCOPE_EXIT_BY_CALLBACK, "by-callback", "until a callback has told it of each task's end")
#define AT_EXIT_VALUES(V) \
    V(AT_EXIT_PER_DESTRUCTION, "per-destruction", "as destruction says") \
    V(AT_EXIT_TERMINATED, "terminated", "they stop with the process") \
    V(AT_EXIT_CANCELLED, "cancelled", "each is cancelled, and their errors end nothing")
#define SHUTDOWN_VALUES(V) \
    V(SHUTDOWN_PROMPT, "prompt", "as soon as the entry ends; other threads race with it") \
    V(SHUTDOWN_NEXT_TURN, "next-turn", "after one more turn of the loop")
#define CANCEL_UNSTARTED_VALUES(V) \
    V(UNSTARTED_NEVER_RUNS, "never-runs", "it never runs") \
    V(UNSTARTED_RUNS, "runs", "it runs until it notices")
#define CANCEL_REACH_VALUES(V) \
    V(REACH_AWAITED, "awaited", "the task or join that it awaits") \
    V(REACH_SCOPE_TREE, "scope-tree", "the tasks of its scopes, and theirs") \
    V(REACH_INLINE, "inline", "only what runs inside it")
#define CANCEL_BEFORE_WAIT_VALUES(V) \
    V(BEFORE_WAIT_TRIES, "tries", "it tries the operation all the same") \
    V(BEFORE_WAIT_GIVES_WAY, "gives-way", "it gives way in place of trying, and then notices") \
    V(BEFORE_WAIT_THROWS, "throws", "it throws at once, as does a sleep")
#define CANCEL_AT_AWAIT_VALUES(V) \
    V(AT_AWAIT_NOTICES, "notices", "yes") \
    V(AT_AWAIT_IGNORES, "ignores", "no: it goes on waiting")
#define CANCEL_AFTER_WAIT_VALUES(V) \
    V(AFTER_WAIT_NOTICES, "notices", "yes, in place of the result") \
    V(AFTER_WAIT_UNLESS_SERVED, "unless-served", "after a sleep or a yield, but it keeps a result") \
    V(AFTER_WAIT_IGNORES, "ignores", "no")
#define CANCEL_IN_POLL_VALUES(V) \
    V(IN_POLL_AT_ONCE, "at-once", "at once") \
    V(IN_POLL_AT_END, "at-end", "when its poll ends")
#define CANCEL_AT_RETURN_VALUES(V) \
    V(AT_RETURN_CANCELLED, "cancelled", "as cancelled, if the cancellation is transient") \
    V(AT_RETURN_RESULT, "result", "with its result")
#define CANCEL_OWNER_VALUES(V) \
    V(CANCEL_OWNER_WAITS, "waits", "yes: it stays at its await until they have ended") \
    V(CANCEL_OWNER_NOTICES, "notices", "no: it notices at once, and waits only to leave a scope")
#define BLOCKING_CANCEL_VALUES(V) \
    V(BLOCKING_WHEN_FINISHED, "when-finished", "once the function has returned") \
    V(BLOCKING_AT_ONCE, "at-once", "at the cancel, while the function runs on")
#define CANCEL_WAKES_VALUES(V) \
    V(WAKES_WHEN_FINISHED, "when-finished", "once it has cleaned up") \
    V(WAKES_AT_ONCE, "at-once", "at the cancel, before its clean-up")
#define CANCELLED_HANDLE_VALUES(V) \
    V(HANDLE_CANCELLATION, "cancellation", "a cancellation") \
    V(HANDLE_ERROR, "error", "an ordinary error that prints as `cancelled`")
#define TIMEOUT_VALUES(V) \
    V(TIMEOUT_KEEP_RESULT, "keep-result", "cancels it, waits, and keeps a value that it returns") \
    V(TIMEOUT_DISCARD_RESULT, "discard-result", "cancels it, waits, and discards its result") \
    V(TIMEOUT_ABANDON, "abandon", "lets it go on") \
    V(TIMEOUT_DROP, "drop", "polls it a last time, then drops it")
#define JOIN_VALUES(V) \
    V(JOIN_RETHROW, "rethrow", "rethrows at once; the rest go on") \
    V(JOIN_WAIT_ALL, "wait-all", "waits for all, and rethrows the first listed error, or else a cancellation") \
    V(JOIN_CANCEL, "cancel", "cancels the rest and waits for them") \
    V(JOIN_DROP, "drop", "drops the rest, which run inside the caller") \
    V(JOIN_WAIT_ALL_EARLIEST, "wait-all-earliest", "as wait-all, but rethrows the error that came first")
#define RACE_VALUES(V) \
    V(RACE_GO_ON, "go-on", "they go on") \
    V(RACE_FIRST_LISTED, "first-listed", "they go on; the first listed of those done wins") \
    V(RACE_CANCEL, "cancel", "they are cancelled and waited for") \
    V(RACE_DROP, "drop", "they are dropped, having run inside the caller")
#define SHIELD_VALUES(V) \
    V(SHIELD_INLINE, "inline", "inside the caller, which notices no cancellation meanwhile") \
    V(SHIELD_TASK, "task", "in a detached task") \
    V(SHIELD_RELAY, "relay", "in a detached task, whose result a callback passes on")
#define OPERAND_NOTICE_VALUES(V) \
    V(NOTICE_DIRECT, "direct", "at once") \
    V(NOTICE_CALLBACK, "callback", "by a callback that waits in the ready queue")
#define POLL_ORDER_VALUES(V) \
    V(POLL_LISTED, "listed", "the first listed") \
    V(POLL_FAIR, "fair", "any, except in the first poll of a join")
#define IO_VALUES(V) \
    V(IO_READINESS, "readiness", "nothing: it only waited to hear that there were bytes") \
    V(IO_COMPLETION, "completion", "the next bytes: the system was already reading for it")
#define TIMERS_VALUES(V) \
    V(TIMERS_STRICT, "strict", "no: an earlier deadline fires first") \
    V(TIMERS_LOOSE, "loose", "yes, by any amount")

#define UNCONTENDED_VALUES(V) \
    V(UNCONTENDED_PROMPT, "prompt", "no more than any await of finished work") \
    V(UNCONTENDED_GIVES_WAY, "gives-way", "always, once it has done its work")
#define CHANNEL_WAKE_VALUES(V) \
    V(CHANNEL_HAND_OVER, "hand-over", "its value has already changed hands") \
    V(CHANNEL_RETRY, "retry", "it tries again, and may have been overtaken") \
    V(CHANNEL_RESERVE, "reserve", "it tries again, but its room or its value is kept for it")
#define LOCK_WAKE_VALUES(V) \
    V(LOCK_HAND_OVER, "hand-over", "the task that has waited longest") \
    V(LOCK_IN_LINE, "in-line", "the same, once cancelled waiters at the front have run") \
    V(LOCK_RETRY, "retry", "whoever asks first, until a waiter has starved")
#define GROUP_EXIT_VALUES(V) \
    V(GROUP_EXIT_WAIT, "wait", "it waits for them") \
    V(GROUP_EXIT_BY_CALLBACK, "by-callback", "it waits, and learns of ends and cancellations a turn late") \
    V(GROUP_EXIT_ABORT, "abort", "it cancels them and goes on")
#define GROUP_FAILURE_VALUES(V) \
    V(GROUP_FAILURE_CANCEL, "cancel", "it cancels the other tasks and the block, and rethrows") \
    V(GROUP_FAILURE_KEEP, "keep", "it keeps the error for next()")
#define GENERATOR_EXIT_VALUES(V) \
    V(GENERATOR_BY_LOOP, "by-loop", "by the `async for` that leaves it") \
    V(GENERATOR_LATER, "later", "by a new task, after its last reference goes") \
    V(GENERATOR_DROP, "drop", "with its last reference; only its defers run") \
    V(GENERATOR_BY_REQUEST, "by-request", "as by-loop, after earlier requests; the loop's own error wins")
#define FINALIZER_START_VALUES(V) \
    V(FINALIZER_QUEUED, "queued", "it joins the ready queue") \
    V(FINALIZER_SIGNALLED, "signalled", "when the loop next looks for outside events")
#define FINALIZER_CANCEL_VALUES(V) \
    V(FINALIZER_FREE, "free", "no: it may wait") \
    V(FINALIZER_CANCELLED, "cancelled", "yes, if awareness is aware")
#define LIST_DROP_VALUES(V) \
    V(LIST_FIRST_FIRST, "first", "the first") \
    V(LIST_LAST_FIRST, "last", "the last")
#define THEN_START_VALUES(V) \
    V(THEN_AT_ONCE, "at-once", "inside the call") \
    V(THEN_QUEUED, "queued", "when the scheduler reaches its task")
#define TIMER_DRIVER_VALUES(V) \
    V(DRIVER_WORKERS, "workers", "a worker, so none fires while all are blocked") \
    V(DRIVER_THREAD, "thread", "a thread of their own")
#define FIRST_WRITE_VALUES(V) \
    V(FIRST_WRITE_AT_ONCE, "at-once", "no: it tries at once") \
    V(FIRST_WRITE_WHEN_TOLD, "when-told", "perhaps, until the system has said that there is room")

#define OVERDUE_TIMERS_VALUES(V) \
    V(OVERDUE_BY_DEADLINE, "by-deadline", "by their deadlines") \
    V(OVERDUE_BY_LIST, "by-list", "all of one delay together, starting with the most overdue")
#define AWAIT_VALUE_VALUES(V) \
    V(AWAIT_VALUE_ERROR, "error", "throws") \
    V(AWAIT_VALUE_PASSES, "passes", "gives the value, as finished work would")
#define RETURNED_TASK_VALUES(V) \
    V(RETURNED_KEPT, "kept", "the handle is the result") \
    V(RETURNED_ADOPTED, "adopted", "it waits for that one, and takes its result")
#define WRAPPED_WAITS_VALUES(V) \
    V(WRAPPED_ALL, "all", "all of them") \
    V(WRAPPED_CALLS, "calls", "calls such as sleep(1), but not a promise, join or shield") \
    V(WRAPPED_NONE, "none", "none: each is a promise already")
#define WAITER_START_VALUES(V) \
    V(WAITER_QUEUED, "queued", "wherever the scheduler puts it") \
    V(WAITER_INLINE, "inline", "the first goes on at once, inside whatever woke it")
#define DEADLINE_START_VALUES(V) \
    V(DEADLINE_AT_FIRST_WAIT, "first-wait", "from when it first has to wait") \
    V(DEADLINE_AT_CALL, "call", "from the call, however late it is awaited")
#define BLOCKING_AWAIT_VALUES(V) \
    V(BLOCKING_AWAIT_NOTICES, "notices", "as at any await of a task") \
    V(BLOCKING_AWAIT_IGNORES, "ignores", "not once the function has started")
#define NESTED_BLOCK_ON_VALUES(V) \
    V(NESTED_ERROR, "error", "throws") \
    V(NESTED_BLOCKS, "blocks", "holds the worker until the result is there") \
    V(NESTED_IN_POOL, "in-pool", "throws, except on a thread of the blocking pool")
#define HELD_OPERAND_VALUES(V) \
    V(HELD_MOVED, "moved", "the same as of any operand") \
    V(HELD_BORROWED, "borrowed", "it stays as it is, and runs no further until it is awaited again")
#define GROUP_CANCEL_VALUES(V) \
    V(GROUP_CANCEL_PRESENT, "present", "those that are in the group now") \
    V(GROUP_CANCEL_LASTING, "lasting", "also those that it starts later") \
    V(GROUP_CANCEL_WHOLE, "whole", "all of them and the block, which then ends without an error")
#define CANCELLED_GROUP_VALUES(V) \
    V(CANCELLED_GROUP_BARE, "bare", "the cancellation itself") \
    V(CANCELLED_GROUP_WRAPPED, "wrapped", "a group that holds it, which `catch Cancelled` misses")
#define CLOSE_WAKES_VALUES(V) \
    V(CLOSE_WAKES_ALL, "all", "all of them") \
    V(CLOSE_WAKES_FIRST, "first", "the first; each later use of the channel wakes one more")
#define CONDITION_CANCEL_VALUES(V) \
    V(CONDITION_NOTIFIES, "notifies", "yes, in case it had been notified itself") \
    V(CONDITION_SILENT, "silent", "no")
#define CHANNEL_ROOM_VALUES(V) \
    V(ROOM_BOUNDED, "bounded", "n") \
    V(ROOM_UNBOUNDED, "unbounded", "any number, so a send neither waits nor notices a cancellation")
#define CLOSED_SEND_VALUES(V) \
    V(CLOSED_SEND_THROWS, "throws", "throws") \
    V(CLOSED_SEND_DISCARDS, "discards", "loses the value without a word")
#define RECEIVER_CLOSE_VALUES(V) \
    V(RECEIVER_DRAINS, "drains", "they can still be received") \
    V(RECEIVER_DISCARDS, "discards", "they are lost, and a receive throws")
#define CANCELLED_RECEIVE_VALUES(V) \
    V(RECEIVE_NOTICES, "notices", "the same as to any wait") \
    V(RECEIVE_CLOSES, "closes", "it closes the channel for everyone, and throws nothing")
#define LOCK_OWNER_VALUES(V) \
    V(LOCK_OF_ANYONE, "anyone", "no: any task may release it, and a second lock waits for ever") \
    V(LOCK_OF_TASK, "task", "yes: a second lock, or a release by another task, throws")
#define GENERATORS_AT_EXIT_VALUES(V) \
    V(GENERATORS_LEFT, "left", "nothing") \
    V(GENERATORS_CLOSED, "closed", "it is cleaned up, once the tasks have ended")
#define AFTER_START_VALUES(V) \
    V(AFTER_QUEUED, "queued", "when a task that its timer woke would run") \
    V(AFTER_AT_FIRE, "at-fire", "as its timer fires, ahead of such tasks")
#define PROMISE_CANCEL_VALUES(V) \
    V(PROMISE_LEFT, "leaves", "it stops waiting") \
    V(PROMISE_CANCELLED, "cancels", "the promise is cancelled too, for all its waiters") \
    V(PROMISE_DEAF, "ignores", "it goes on waiting")
#define USUAL_TIES_VALUES(V) \
    V(USUAL_OLDEST, "oldest", "the oldest") \
    V(USUAL_NEWEST, "newest", "the newest of those that were set at the earliest time")
#define USUAL_TIMERS_VALUES(V) \
    V(USUAL_TOGETHER, "together", "all, before any task that they wake") \
    V(USUAL_BY_ORIGIN, "by-origin", "those set at one time together, the rest when idle")
#define USUAL_EXIT_VALUES(V) \
    V(USUAL_EXIT_AT_ONCE, "at-once", "the exit") \
    V(USUAL_EXIT_AFTER_READY, "after-ready", "the tasks that are ready")

/*
 * CHOICE(constant, field, type, key, group, question) takes one of constant_VALUES.
 * NUMBER(constant, field, least, most, key, group, question) takes an integer.
 * The nine dimensions come first.
 */
#define SETTINGS(CHOICE, NUMBER) \
    CHOICE(EAGERNESS, eagerness, Eagerness, "eagerness", GROUP_START_OF_LIFE, \
           "What does a call of an async function do?") \
    CHOICE(SUSPENSION, suspension, Suspension, "suspension", GROUP_START_OF_LIFE, \
           "Is an await sure to suspend?") \
    CHOICE(EXTENT, extent, Extent, "extent", GROUP_END_OF_LIFE, \
           "How long may a task live?") \
    CHOICE(REFERENCE_STRENGTH, reference_strength, ReferenceStrength, "reference-strength", \
           GROUP_END_OF_LIFE, "Does the runtime keep a task alive?") \
    CHOICE(DESTRUCTION, destruction, Destruction, "destruction", GROUP_END_OF_LIFE, \
           "What happens to a task at the end of its extent?") \
    CHOICE(PROPAGATION, propagation, Propagation, "propagation", GROUP_END_OF_LIFE, \
           "What happens to an error in a task?") \
    CHOICE(AWARENESS, awareness, Awareness, "awareness", GROUP_CANCELLATION, \
           "Can a task react to its cancellation?") \
    CHOICE(DIRECTION, direction, Direction, "direction", GROUP_CANCELLATION, \
           "In which order does a cancellation spread?") \
    CHOICE(PERSISTENCE, persistence, Persistence, "persistence", GROUP_CANCELLATION, \
           "How long does a cancellation last?") \
    NUMBER(WORKERS, workers, 1, 256, "workers", GROUP_SCHEDULER, \
           "How many threads run tasks?") \
    CHOICE(ENTRY_THREAD, entry_thread, EntryThread, "entry-thread", GROUP_SCHEDULER, \
           "Where does the entry run?") \
    CHOICE(TASK_ORDER, task_order, TaskOrder, "task-order", GROUP_SCHEDULER, \
           "Which ready task runs next?") \
    CHOICE(WAKE_ORDER, wake_order, WakeOrder, "wake-order", GROUP_SCHEDULER, \
           "Of the tasks that one event wakes, which runs first?") \
    CHOICE(WORKER_QUEUE, worker_queue, WorkerQueue, "worker-queue", GROUP_SCHEDULER, \
           "Can a blocked worker hold up a ready task while others are free?") \
    CHOICE(TIMER_CHECKS, timer_checks, TimerChecks, "timer-checks", GROUP_SCHEDULER, \
           "When does the loop look for due timers?") \
    CHOICE(TIMER_DRIVER, timer_driver, TimerDriver, "timer-driver", GROUP_SCHEDULER, \
           "What fires the timers?") \
    CHOICE(EQUAL_DEADLINES, equal_deadlines, EqualDeadlines, "equal-deadlines", GROUP_SCHEDULER, \
           "Which of two timers with one deadline fires first?") \
    CHOICE(TIMERS, timers, Timers, "timers", GROUP_SCHEDULER, \
           "May a timer be late?") \
    CHOICE(OVERDUE_TIMERS, overdue_timers, OverdueTimers, "overdue-timers", GROUP_SCHEDULER, \
           "In which order do timers fire that are all overdue?") \
    NUMBER(TIMER_FLOOR, timer_floor, 0, 1000000, "timer-floor", GROUP_SCHEDULER, \
           "In steps of how many microseconds does a timer count, at least one (0: none)?") \
    NUMBER(BUDGET, budget, 0, 65535, "budget", GROUP_SCHEDULER, \
           "After how many completed waits in one poll must a task give way (0: never)?") \
    NUMBER(BLOCKING_THREADS, blocking_threads, 1, 512, "blocking-threads", GROUP_SCHEDULER, \
           "How many threads has the blocking pool?") \
    CHOICE(SHUTDOWN, shutdown, Shutdown, "shutdown", GROUP_SCHEDULER, \
           "When does the runtime shut down?") \
    NUMBER(SHUTDOWN_TIMEOUT, shutdown_timeout, 0, 1000000, "shutdown-timeout", GROUP_SCHEDULER, \
           "For how many seconds does the exit wait for that pool (0: no limit)?") \
    NUMBER(POLL_TIME, poll_time, 0, 1000000000, "poll-time", GROUP_SCHEDULER, \
           "How many nanoseconds does a task's turn take on a typical computer?") \
    CHOICE(SPAWN_START, spawn_start, SpawnStart, "spawn-start", GROUP_CONSTRUCT, \
           "When does a spawned coroutine start?") \
    CHOICE(AWAIT_VALUE, await_value, AwaitValue, "await-value", GROUP_CONSTRUCT, \
           "What does an await of a plain value do?") \
    CHOICE(RETURNED_TASK, returned_task, ReturnedTask, "returned-task", GROUP_CONSTRUCT, \
           "What if the result of a task or promise is another one?") \
    CHOICE(WRAPPED_WAITS, wrapped_waits, WrappedWaits, "wrapped-waits", GROUP_CONSTRUCT, \
           "Which built-in waits take a turn of their own when used as a task?") \
    CHOICE(WAITER_START, waiter_start, WaiterStart, "waiter-start", GROUP_CONSTRUCT, \
           "Where does the waiter of a promise, event or task go on?") \
    CHOICE(SLEEP_ZERO, sleep_zero, SleepZero, "sleep-zero", GROUP_CONSTRUCT, \
           "What does sleep(0) do?") \
    CHOICE(DEADLINE_START, deadline_start, DeadlineStart, "deadline-start", GROUP_CONSTRUCT, \
           "From when does a sleep or timeout count?") \
    CHOICE(WEAK_TASK_ENDS, weak_task_ends, WeakTaskEnds, "weak-task-ends", GROUP_CONSTRUCT, \
           "When is a weakly held task destroyed?") \
    CHOICE(SCOPE_EXIT, scope_exit, ScopeExit, "scope-exit", GROUP_CONSTRUCT, \
           "When does the end of a scope suspend?") \
    CHOICE(AT_EXIT, at_exit, AtExit, "at-exit", GROUP_CONSTRUCT, \
           "What happens to tasks that are left at exit?") \
    CHOICE(CANCEL_UNSTARTED, cancel_unstarted, CancelUnstarted, "cancel-unstarted", \
           GROUP_CONSTRUCT, "What if a task is cancelled before it starts?") \
    CHOICE(CANCEL_REACH, cancel_reach, CancelReach, "cancel-reach", GROUP_CONSTRUCT, \
           "What is cancelled along with a task?") \
    CHOICE(CANCEL_BEFORE_WAIT, cancel_before_wait, CancelBeforeWait, "cancel-before-wait", \
           GROUP_CONSTRUCT, "What does a cancelled task do at a send, receive, lock or read?") \
    CHOICE(CANCEL_AT_AWAIT, cancel_at_await, CancelAtAwait, "cancel-at-await", GROUP_CONSTRUCT, \
           "Does a task that awaits another notice its own cancellation?") \
    CHOICE(CANCEL_AFTER_WAIT, cancel_after_wait, CancelAfterWait, "cancel-after-wait", \
           GROUP_CONSTRUCT, "Does a task notice a cancellation when its wait has already ended?") \
    CHOICE(CANCEL_IN_POLL, cancel_in_poll, CancelInPoll, "cancel-in-poll", GROUP_CONSTRUCT, \
           "When does a cancellation reach a task that is running?") \
    CHOICE(CANCEL_AT_RETURN, cancel_at_return, CancelAtReturn, "cancel-at-return", \
           GROUP_CONSTRUCT, "How does a task end if it returns before it notices?") \
    CHOICE(CANCEL_OWNER, cancel_owner, CancelOwner, "cancel-owner", GROUP_CONSTRUCT, \
           "Under bottom-up, does a cancelled task notice only after its dependents?") \
    CHOICE(CANCEL_WAKES, cancel_wakes, CancelWakes, "cancel-wakes", GROUP_CONSTRUCT, \
           "When do the waiters of a cancelled task wake?") \
    CHOICE(BLOCKING_CANCEL, blocking_cancel, BlockingCancel, "blocking-cancel", GROUP_CONSTRUCT, \
           "When do the waiters of cancelled blocking work wake?") \
    CHOICE(BLOCKING_AWAIT, blocking_await, BlockingAwait, "blocking-await", GROUP_CONSTRUCT, \
           "Does a task that awaits spawn_blocking(f) in place notice a cancellation?") \
    CHOICE(NESTED_BLOCK_ON, nested_block_on, NestedBlockOn, "nested-block-on", GROUP_CONSTRUCT, \
           "What does block_on do inside a task?") \
    CHOICE(CANCELLED_HANDLE, cancelled_handle, CancelledHandle, "cancelled-handle", \
           GROUP_CONSTRUCT, "What does awaiting a cancelled task throw?") \
    CHOICE(TIMEOUT, timeout, Timeout, "timeout", GROUP_CONSTRUCT, \
           "What does an expired timeout do to its operand?") \
    CHOICE(JOIN, join, Join, "join", GROUP_CONSTRUCT, \
           "What does a join do when an operand fails?") \
    CHOICE(RACE, race, Race, "race", GROUP_CONSTRUCT, \
           "What happens to the losers of a race?") \
    CHOICE(SHIELD, shield, Shield, "shield", GROUP_CONSTRUCT, \
           "Where does shielded work run?") \
    CHOICE(OPERAND_NOTICE, operand_notice, OperandNotice, "operand-notice", GROUP_CONSTRUCT, \
           "How does a join, race, timeout or group learn that a task has ended?") \
    CHOICE(POLL_ORDER, poll_order, PollOrder, "poll-order", GROUP_CONSTRUCT, \
           "Which operand inside a task is polled first?") \
    CHOICE(HELD_OPERAND, held_operand, HeldOperand, "held-operand", GROUP_CONSTRUCT, \
           "What becomes of a coroutine that a variable holds, if it times out or loses a race?") \
    CHOICE(GROUP_EXIT, group_exit, GroupExit, "group-exit", GROUP_CONSTRUCT, \
           "What does the end of a scope block do with its tasks?") \
    CHOICE(GROUP_FAILURE, group_failure, GroupFailure, "group-failure", GROUP_CONSTRUCT, \
           "What does a scope block do when one of its tasks fails?") \
    CHOICE(GROUP_CANCEL, group_cancel, GroupCancel, "group-cancel", GROUP_CONSTRUCT, \
           "Which tasks does g.cancel() reach?") \
    CHOICE(CANCELLED_GROUP, cancelled_group, CancelledGroup, "cancelled-group", GROUP_CONSTRUCT, \
           "What does a cancelled scope throw, if it would throw its errors as a group?") \
    CHOICE(UNCONTENDED, uncontended, Uncontended, "uncontended", GROUP_CONSTRUCT, \
           "Does a send, receive, lock or wait suspend when it need not?") \
    CHOICE(CHANNEL_WAKE, channel_wake, ChannelWake, "channel-wake", GROUP_CONSTRUCT, \
           "What does a task find when a channel wakes it?") \
    CHOICE(CHANNEL_ROOM, channel_room, ChannelRoom, "channel-room", GROUP_CONSTRUCT, \
           "How many values does channel(n) hold?") \
    CHOICE(CLOSED_SEND, closed_send, ClosedSend, "closed-send", GROUP_CONSTRUCT, \
           "What does a send on a closed channel do?") \
    CHOICE(CLOSE_WAKES, close_wakes, CloseWakes, "close-wakes", GROUP_CONSTRUCT, \
           "Which of the tasks that wait to receive does close() wake?") \
    CHOICE(RECEIVER_CLOSE, receiver_close, ReceiverClose, "receiver-close", GROUP_CONSTRUCT, \
           "What does rx.close() do to the values that are queued?") \
    CHOICE(CANCELLED_RECEIVE, cancelled_receive, CancelledReceive, "cancelled-receive", GROUP_CONSTRUCT, \
           "What does a cancellation do to a receive?") \
    CHOICE(LOCK_WAKE, lock_wake, LockWake, "lock-wake", GROUP_CONSTRUCT, \
           "Who gets a released mutex, or the next turn on a stream?") \
    CHOICE(LOCK_OWNER, lock_owner, LockOwner, "lock-owner", GROUP_CONSTRUCT, \
           "Does a mutex know which task holds it?") \
    CHOICE(CONDITION_CANCEL, condition_cancel, ConditionCancel, "condition-cancel", GROUP_CONSTRUCT, \
           "Does a cancelled wait on a condition notify the next waiter?") \
    CHOICE(GENERATOR_EXIT, generator_exit, GeneratorExit, "generator-exit", GROUP_CONSTRUCT, \
           "How is an unfinished generator cleaned up?") \
    CHOICE(GENERATORS_AT_EXIT, generators_at_exit, GeneratorsAtExit, "generators-at-exit", GROUP_CONSTRUCT, \
           "What happens at exit to an unfinished generator that is still held?") \
    CHOICE(FINALIZER_START, finalizer_start, FinalizerStart, "finalizer-start", GROUP_CONSTRUCT, \
           "When does a later clean-up of a generator start?") \
    CHOICE(FINALIZER_CANCEL, finalizer_cancel, FinalizerCancel, "finalizer-cancel", \
           GROUP_CONSTRUCT, "Is that clean-up cancelled from the start?") \
    CHOICE(LIST_DROP, list_drop, ListDrop, "list-drop", GROUP_CONSTRUCT, \
           "Which item of a list is dropped first?") \
    CHOICE(THEN_START, then_start, ThenStart, "then-start", GROUP_CONSTRUCT, \
           "When does then() take its place among the waiters?") \
    CHOICE(AFTER_START, after_start, AfterStart, "after-start", GROUP_CONSTRUCT, \
           "When does after() call a plain function?") \
    CHOICE(PROMISE_CANCEL, promise_cancel, PromiseCancel, "promise-cancel", GROUP_CONSTRUCT, \
           "What if a task is cancelled while it awaits a promise?") \
    CHOICE(IO, io, Io, "io", GROUP_CONSTRUCT, \
           "What does a cancelled read lose?") \
    CHOICE(FIRST_WRITE, first_write, FirstWrite, "first-write", GROUP_CONSTRUCT, \
           "Does the first write to a new stream wait?") \
    CHOICE(USUAL_TIES, usual_ties, UsualTies, "usual-ties", GROUP_USUAL, \
           "Which of several unordered timers fires first?") \
    CHOICE(USUAL_TIMERS, usual_timers, UsualTimers, "usual-timers", GROUP_USUAL, \
           "When do due timers fire?") \
    CHOICE(USUAL_EXIT, usual_exit, UsualExit, "usual-exit", GROUP_USUAL, \
           "What wins the race with the exit?")

/* clang-format on */

#define SETTING_VALUE_CONSTANT(constant, spelling, meaning) constant,
#define SETTING_TYPE(constant, field, type, ...) \
    typedef enum { constant##_VALUES(SETTING_VALUE_CONSTANT) } type;
#define SETTING_NOTHING(...)
SETTINGS(SETTING_TYPE, SETTING_NOTHING)

#define SETTING_CONSTANT(constant, ...) SETTING_##constant,
typedef enum { SETTINGS(SETTING_CONSTANT, SETTING_CONSTANT) SETTING_COUNT } Setting;

enum { DIMENSION_COUNT = SETTING_WORKERS };

/* A value for every setting: all that awaitlab knows of a runtime. */
#define SETTING_CHOICE_FIELD(constant, field, type, ...) type field;
#define SETTING_NUMBER_FIELD(constant, field, ...) uint32_t field;
typedef struct {
    SETTINGS(SETTING_CHOICE_FIELD, SETTING_NUMBER_FIELD)
} Settings;

typedef enum {
    GROUP_START_OF_LIFE,
    GROUP_END_OF_LIFE,
    GROUP_CANCELLATION,
    GROUP_SCHEDULER,
    GROUP_CONSTRUCT, /* the default variant of a construct of the library */
    GROUP_USUAL,     /* picks the schedule that `run` takes, and never changes what is possible */
} SettingGroup;

typedef struct {
    const char *spelling;
    const char *meaning;
} SettingValue;

typedef struct {
    const char *key;
    const char *question;
    SettingGroup group;
    const SettingValue *values; /* indexed by value; NULL for a number */
    uint32_t least, most;       /* the values run from least to most, inclusive */
} SettingInfo;

const SettingInfo *setting_info(Setting setting);
uint32_t settings_get(const Settings *settings, Setting setting);
void settings_set(Settings *settings, Setting setting, uint32_t value);

/* False for a dimension that the others make meaningless: a dash in the table. */
bool settings_apply(const Settings *settings, Setting setting);

/* Whether a profile file of release 0.1.0 decides the setting. If not, its first value keeps the
 * earlier behaviour, and a stored file that has no base gets that. */
bool settings_is_original(Setting setting);

/* The settings without the corrections that came after schedules had reached version 2. */
Settings settings_uncorrected(Settings settings);

/* The last value that the designs have: fatal propagation is an extension, and is left out. */
uint32_t settings_last_design_value(Setting setting);

/*
 * Steps the dimensions to the next of the 1,080 distinct designs, and returns false after the
 * last. Start from settings_first_design. The traits are left alone.
 */
void settings_first_design(Settings *settings);
bool settings_next_design(Settings *settings);

#endif
