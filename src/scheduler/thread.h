/* Threads that block, and the blocking pool. */
#ifndef AWAITLAB_SCHEDULER_THREAD_H
#define AWAITLAB_SCHEDULER_THREAD_H

#include "state/core.h"

/* The running strand holds its thread. At `until`, its instruction gives none. */
void thread_block(Machine *m, Time until);

/* A worker that has just blocked may take the timers with it, or ready tasks, while the others
 * sleep on. Way 0 takes nothing. */
uint32_t thread_ways_to_block(const Machine *m);
void thread_hold_up(Machine *m, uint32_t way, uint32_t ways);

/* Those that are blocked with this lock in register A run their instruction again. */
void threads_unblock_from(Machine *m, Value lock);
void threads_unblock_due(Machine *m);

/* A strand that `holds_thread` or `is_of_pool` has been woken, and goes on outside the ready queue.
 */
void threads_resume(Machine *m, Strand *strand);

/* Whether every worker is blocked, and whether that keeps timers from firing. */
bool threads_all_blocked(const Machine *m);
bool threads_stall_timers(const Machine *m);

/* When a blocked thread next goes on, or the exit gives up waiting for one; or TIME_NEVER. */
Time threads_next_release(const Machine *m);

/* The sooner of that and the next deadline of a timer that can fire. */
Time threads_next_deadline(Machine *m);

/* Gives a new task to the blocking pool. */
void threads_submit(Machine *m, Strand *task);
void threads_on_idle_helper(Machine *m, Worker *helper);

#endif
