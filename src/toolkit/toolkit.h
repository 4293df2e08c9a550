/* The toolkit's operations, for the interpreter. The machine knows it only by its ResourceTypes. */
#ifndef AWAITLAB_TOOLKIT_TOOLKIT_H
#define AWAITLAB_TOOLKIT_TOOLKIT_H

#include "tasks/resource.h"

/* task.c */
Operation op_apply, op_await, op_block_on, op_spawn, op_detach, op_cancel;

/* Makes an op into a handle or a coroutine that nobody else can start; or throws. */
bool op_claim(const Step *step, Value *op, const char *construct);

/* Replaces the value with a coroutine that only awaits it. */
void op_wrap(Machine *m, Value *awaited);

/* Makes a task of the frame, for the program. It is in no queue yet. */
Strand *task_detach_new(const Step *step, Frame *frame);
Strand *task_detach_timer(const Step *step, Frame *frame); /* the same, for after() */

/* False if the profile has no cancellation, which ends the run. */
bool task_cancel(Machine *m, Strand *task);

/* wait.c */
Operation builtin_sleep, builtin_yield_now, builtin_never, builtin_is_cancelled;
Operation builtin_timeout, builtin_join, builtin_race, builtin_shield;

/* A sleep, once its step is permitted. */
bool sleep_for(const Step *step, Time delay);

/* Throws unless the value can be a duration. */
bool check_duration(const Step *step, Value seconds, const char *construct);

/* stream_open.c */
Operation op_stdin, builtin_pipe, builtin_listen, builtin_connect;

/* channel.c */
Operation builtin_channel;

/* signal.c */
Operation builtin_event, builtin_is_abandoned, builtin_token, sleep_with_token;

/* lock.c */
Operation builtin_mutex, builtin_semaphore, builtin_sync_mutex, op_lock, op_unlock, op_warn_of_lock;

/* These take a mutex or a semaphore. */

typedef struct {
    uint32_t permits, waiters;
    bool is_held; /* by the asker, if the lock knows its owner */
} LockState;

LockState lock_state(const Machine *m, Value value, const Strand *asker);
bool lock_is_orphaned(const Machine *m, Value lock); /* its owner has ended */
bool lock_try_acquire(Machine *m, Value lock, const Strand *taker);

/* The first waiter of one lock goes to the end of another's line. False if there is none. */
bool lock_move_waiter(Machine *m, Value from, Value to);

/* actor.c */
Operation builtin_actor, op_hop;

/* group.c */
Operation op_open_group, op_spawn_in_group, op_leave_group;

/* Makes a task one of those that the scope block waits for and takes results from. */
void group_watch(Machine *m, Scope *scope, Strand *task);

typedef struct {
    uint32_t tasks, errors;
    bool is_aborted, is_closing;
} GroupState;

GroupState group_state(const Machine *m, Value value);

/* generator.c */
Operation op_make_generator, op_prepare_yield, op_yield, op_end_stream;
Operation op_next_item, op_unless_item, op_close_stream;

/* future.c */
Operation builtin_future, builtin_ready, op_make_waker, op_unless_pending, op_await_wake;

/* callback.c */
Operation builtin_after, method_then;

/* Throws unless `function` can be called with so many arguments, and is plain if it has to be. */
bool check_callback(const Step *step, Value function, uint32_t arguments, bool must_be_plain,
                    const char *construct);

/* promise.c */
Operation builtin_promise, op_resolve;

/* Whether an await of the task or promise has its answer at once. */
bool promise_is_settled(const Machine *m, Value source);
Value settled_result(const Machine *m, Value source, bool *has_failed); /* it stays the source's */
Strand *task_behind(const Machine *m, Value source); /* NULL for a promise that follows none */

Value *promise_note(const Machine *m, Value promise); /* as ANNEX_NOTE is of a task */
bool promise_has_waiters(const Machine *m, Value promise);

/* `_reject` and `_resume`. */
Operation promise_reject, generator_resume_plain;

/* runtime.c */
Operation builtin_block, builtin_spawn_blocking, builtin_worker, builtin_block_on;
Operation builtin_now, builtin_dump;

#endif
