/*
 * A coroutine that outlives whoever polls it, as a pinned future does in Rust. It runs as the one
 * arm of a combinator of its own. An await of it opens that combinator, and a cancellation of the
 * waiter parks it again: the arm keeps its place in every queue, and may be woken, but does not
 * run.
 */
#ifndef AWAITLAB_TASKS_PINNED_H
#define AWAITLAB_TASKS_PINNED_H

#include "tasks/step.h"

/* Takes over a frame that has not started. */
Value pinned_new(Machine *m, Frame *frame);

/* Moves a coroutine that has not started into a new Pinned. Its frame stays, for the variables that
 * hold it, and leads there. */
void pinned_take_over(Machine *m, Frame *coroutine);

bool pinned_is_finished(const Machine *m, Value pinned);

/* Whether it is unfinished, and nobody is polling it. */
bool pinned_is_idle(const Machine *m, Value pinned);

/* Ends the instruction in progress with its result, once it has one. The step must be permitted. */
bool pinned_poll(const Step *step, Value pinned);

/* The strand stops polling the one that is its innermost scope. */
void pinned_park(Machine *m, Strand *poller);

/* Whether the strand runs inside one that nobody is polling. */
bool pinned_holds_up(const Machine *m, const Strand *strand);

#endif
