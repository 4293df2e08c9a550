/* The primitives that only JavaScript's library needs, in the columns of lang/primitives.h. */
#ifndef AWAITLAB_LANG_JAVASCRIPT_PRIMITIVES_H
#define AWAITLAB_LANG_JAVASCRIPT_PRIMITIVES_H

/* clang-format off */
#define JAVASCRIPT_PRIMITIVES(P) \
    P(OPERATE,        operate,        3, 3, true,  false, OPS_NONE, "JavaScript's binary operator between two numbers; none if either is not one") \
    P(NUMBER,         number,         2, 2, true,  false, OPS_NONE, "a string as JavaScript's Number reads it, or with true as parseFloat does") \
    P(ON_EVENT_LOOP,  on_event_loop,  0, 0, true,  false, OPS_NONE, "whether the profile has JavaScript's one queue of promise jobs, which timers wait for") \
    P(IDLE,           idle,           0, 0, false, true,  OPS_NONE, "waits until no task is ready; on another loop, yields") \
    P(AFTER_TIMERS,   after_timers,   1, 1, false, true,  OPS_NONE, "waits for the timers of the loop's \"present\" turn, or of the next after a \"quick\" or \"slow\" one; on another loop, yields") \
    P(HAS_READY_TASK, has_ready_task, 0, 0, false, false, OPS_NONE, "whether any task is ready") \
    P(RUN_NOW,        run_now,        1, 1, false, false, OPS_NONE, "on JavaScript's loop, runs a task that is ready before the caller goes on") \
    P(SETTLE_IN_JOB,  settle_in_job,  0, 0, true,  false, OPS_NONE, "on JavaScript's loop, has the running task go on in the very job that decides its join or race") \
    P(PEEK,           peek,           1, 1, false, false, OPS_NONE, "[whether it has returned, its result or error] of a promise, or none; it does not count as retrieved") \
    P(TAKE_UNHANDLED, take_unhandled, 0, 0, false, false, OPS_NONE, "[error, task] of each failure that would end the run, which now does not") \
    P(ABORT,          abort,          1, 1, true,  false, OPS_NONE, "ends the run with an error that was just caught, if the profile makes unhandled ones fatal")
/* clang-format on */

#endif
