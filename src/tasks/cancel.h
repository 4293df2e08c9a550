/* Cancellation: how a request spreads, and how a strand reacts to it. */
#ifndef AWAITLAB_TASKS_CANCEL_H
#define AWAITLAB_TASKS_CANCEL_H

#include "state/core.h"

/* What a cancellation does under this design, and whether it outlasts being noticed. */
Cancel cancel_kind(const Machine *m);
bool cancel_stays(const Machine *m, Cancel cancel);

void cancel_strand(Machine *m, Strand *strand, Cancel cancel);
void cancel_members(Machine *m, Scope *scope, Cancel cancel);

/* As must_wait, before a scope cancels its members. It does so one by one, so on another worker the
 * first may react before the next has heard: the step may cancel just one, and come again. */
bool cancel_members_must_wait(Machine *m, const Scope *scope);

/* Cancels every task in the program directly, in no order. */
void cancel_all(Machine *m, Cancel cancel);

/* Cancels the members and the code that runs inside the scope. */
void cancel_scope(Machine *m, Scope *scope, Cancel cancel);

/* Applies a cancellation that was already in force to the wait that has just begun. */
void cancel_new_wait(Machine *m, Strand *strand);

/* The two moments at which a direction delivers what it has held back: a cancelled strand has
 * come to a wait, or a scope under SCOPE_OUTER_CANCEL has become empty. */
void cancel_end_turn(Machine *m, Strand *strand);
void cancel_on_last_member(Machine *m, const Scope *scope);

/* Whether the thing that the strand waits for, or has just waited for, cannot be cancelled. */
bool cancel_is_ignored_by_wait(const Machine *m, const Strand *waiter);

/* Starts the unwinding that the strand's cancellation calls for. Returns false. */
bool cancel_raise(Machine *m, Strand *strand);

/* The same, in place of a wait. */
bool cancel_raise_at_wait(Machine *m, Strand *strand);

/* Has a strand with an annex throw this for its next cancellation, unless one has woken it already.
 */
void cancel_set_error(Machine *m, Strand *strand, Value error);

/* What the strand is to throw for its cancellation: one with a message, only once. */
Value cancel_take_error(const Machine *m, Strand *strand);

#endif
