/* The primitives that only Python's library needs, in the columns of lang/primitives.h. A *block*
 * is the strand that runs the operand of a timeout. */
#ifndef AWAITLAB_LANG_PYTHON_PRIMITIVES_H
#define AWAITLAB_LANG_PYTHON_PRIMITIVES_H

/* clang-format off */
#define PYTHON_TASK_PRIMITIVES(P) \
    P(OP,                op,                1, 1, true,  false, OPS_FIRST, "the coroutine of a call, which has not started under any profile; any other value as it is") \
    P(IS_STARTED,        is_started,        1, 1, true,  false, OPS_NONE, "whether a coroutine has been started") \
    P(ABANDON,           abandon,           1, 1, true,  false, OPS_NONE, "has a coroutine never start; false if it is running") \
    P(THROWN_AT,         thrown_at,         0, 0, true,  false, OPS_NONE, "at the start of a catch, a number for the place that threw the error") \
    P(RETHROW,           rethrow,           2, 2, true,  false, OPS_NONE, "throws an error again, as if from that place") \
    P(WARN,              warn,              1, 1, true,  false, OPS_NONE, "gives a warning at the program's line") \
    P(NOTE,              note,              1, 1, true,  false, OPS_NONE, "the value that the library keeps on a task or a promise, or none") \
    P(SET_NOTE,          set_note,          2, 2, true,  false, OPS_NONE, "sets that value") \
    P(STRAND,            strand,            0, 0, true,  false, OPS_NONE, "a handle of the running strand, which may be inside a task") \
    P(TASK,              task,              0, 0, true,  false, OPS_NONE, "the task on whose behalf this code runs, or none in a callback") \
    P(IS_ENTRY,          is_entry,          0, 0, true,  false, OPS_NONE, "whether that task is the entry") \
    P(IS_IN_THREAD,      is_in_thread,      0, 0, true,  false, OPS_NONE, "whether this code runs on the blocking pool") \
    P(CONTEXT,           context,           0, 0, true,  false, OPS_NONE, "a value of the running task, which the tasks and callbacks that it makes start with") \
    P(SET_CONTEXT,       set_context,       1, 1, true,  false, OPS_NONE, "sets that value") \
    P(START_NOW,         start_now,         2, 2, false, false, OPS_NONE, "detaches a coroutine as a task with that note, which runs at once") \
    P(NOTED_TASKS,       noted_tasks,       0, 0, false, false, OPS_NONE, "the unfinished tasks that have a note") \
    P(OUTCOME,           outcome,           1, 1, false, false, OPS_NONE, "as an await of a task or promise that has ended, but it never takes a turn") \
    P(FULFIL,            fulfil,            2, 2, false, false, OPS_NONE, "resolves a promise") \
    P(HAS_WAITERS,       has_waiters,       1, 1, false, false, OPS_NONE, "whether anything waits for a promise") \
    P(JOINS_BY_CALLBACK, joins_by_callback, 0, 0, true,  false, OPS_NONE, "whether a join makes tasks of lazy calls and hears of them by callbacks, as asyncio's does") \
    P(STAND_FOR,         stand_for,         1, 1, true,  false, OPS_FIRST, "as _relay, and only where joins use callbacks") \
    P(CATCH_UP,          catch_up,          1, 1, false, false, OPS_NONE, "ends the task of a join or shield whose future is done already") \
    P(CALLBACK,          callback,          2, 2, false, false, OPS_NONE, "a callback of the loop for a plain function, which starts now or else in the next turn") \
    P(WITHDRAW,          withdraw,          1, 1, false, false, OPS_NONE, "ends a callback's wait for a task or promise; false if it does not wait") \
    P(END_TURN_WITH,     end_turn_with,     1, 1, false, false, OPS_NONE, "has a task that is ready run last in this turn")

#define PYTHON_CANCEL_PRIMITIVES(P) \
    P(CANCELLATION_WITH, cancellation_with, 1, 1, true,  false, OPS_NONE, "a cancellation that carries a record") \
    P(CARRIED,           carried,           1, 1, true,  false, OPS_NONE, "the record that an error carries, or none") \
    P(CANCEL_WITH,       cancel_with,       2, 2, false, false, OPS_NONE, "cancels a task, which will throw that cancellation; false if it is too late") \
    P(CANCEL_REQUESTS,   cancel_requests,   1, 1, false, false, OPS_NONE, "how many requests to cancel a task stand, with those of its timeouts and groups") \
    P(UNCANCEL,          uncancel,          1, 1, false, false, OPS_NONE, "takes one such request back") \
    P(KILL_OTHERS,       kill_others,       0, 0, false, false, OPS_NONE, "ends all other tasks; false, with none ended, if one is inside the program's try") \
    P(HAS_EXPIRED,       has_expired,       1, 1, false, false, OPS_NONE, "whether the time of a block is up") \
    P(SET_TIMEOUT,       set_timeout,       2, 2, false, false, OPS_NONE, "gives a block so many seconds from now; with none, its time is up at once")

#define PYTHON_RESOURCE_PRIMITIVES(P) \
    P(GROUP_STATE,       group_state,       1, 1, false, false, OPS_NONE, "[its tasks, its errors, whether it has been aborted, whether its block is over]") \
    P(LOCK_STATE,        lock_state,        1, 1, false, false, OPS_NONE, "[its free permits, its waiters]") \
    P(HOLDS,             holds,             1, 1, false, false, OPS_NONE, "whether a mutex is taken, and by this task if it knows its owner") \
    P(IS_ORPHANED,       is_orphaned,       1, 1, true,  false, OPS_NONE, "whether the owner of a mutex has ended without releasing it") \
    P(TRY_ACQUIRE,       try_acquire,       1, 1, false, false, OPS_NONE, "takes a permit if that needs no wait") \
    P(MOVE_WAITER,       move_waiter,       2, 2, false, false, OPS_NONE, "has the first waiter of one lock wait for another, which is taken; false if there is none") \
    P(TRY_SEND,          try_send,          2, 2, false, false, OPS_NONE, "sends without a wait, and gives true; or pending if it cannot, or none if the channel is closed") \
    P(TRY_RECEIVE,       try_receive,       1, 1, false, false, OPS_NONE, "receives without a wait; or gives pending, or none at the end")

#define PYTHON_PRIMITIVES(P) \
    PYTHON_TASK_PRIMITIVES(P) PYTHON_CANCEL_PRIMITIVES(P) PYTHON_RESOURCE_PRIMITIVES(P)
/* clang-format on */

#endif
