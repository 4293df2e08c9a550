/*
 * A scope that a library builds out of callbacks, on top of plain tasks (`scope-exit =
 * by-callback`). It hears of a member's end one turn later. It knows of its owner's cancellation
 * only when that is thrown in the body or at the wait for the members, and only then cancels them.
 */
#include "scheduler/scheduler.h"
#include "tasks/cancel.h"
#include "tasks/scope.h"
#include "tasks/strand.h"

bool scope_uses_callbacks(const Machine *m, const Scope *scope) {
    if (scope->kind == SCOPE_OF_GROUP)
        return rules_of(m, scope->variant)->toolkit.group_by_callback;
    return scope->kind == SCOPE_OF_FUNCTION && m->rules.toolkit.scope_by_callback;
}

/* A group has its clauses for this. */
bool scope_queue_callback(Machine *m, Strand *member) {
    if (is_entry(member) || member->object.flags & TASK_ENDED ||
        ((Scope *)at(m, member->parent))->kind != SCOPE_OF_FUNCTION)
        return false;
    member->object.flags |= TASK_ENDED;
    member->status = STATUS_QUEUED;
    queue_push(m, &member->link);
    return true;
}

static void abort_members(Machine *m, Scope *scope) {
    if (!(scope->object.flags & SCOPE_ABORTED))
        cancel_members(m, scope, cancel_kind(m));
    scope->object.flags |= SCOPE_ABORTED;
}

/* Whether a request other than this scope's own has been made, even if it was swallowed. */
static bool is_cancelled_from_outside(const Machine *m, const Strand *strand, const Scope *scope) {
    for (scope = at_or_null(m, scope->outer);; scope = at_or_null(m, strand->scope)) {
        for (; scope; scope = at_or_null(m, scope->outer))
            if (scope->object.flags & SCOPE_CANCELLED_OWNER)
                return true;
        if (strand->object.flags & STRAND_WAS_CANCELLED || !is_arm(strand))
            return strand->object.flags & STRAND_WAS_CANCELLED;
        strand = owner_of(m, at(m, strand->parent));
    }
}

bool scope_close_by_callback(Machine *m, Strand *strand, Scope *scope, bool is_empty) {
    bool has_waited = scope->object.flags & SCOPE_CLOSING;
    if (has_waited && strand->cancel == CANCEL_THROW && !cancel_stays(m, CANCEL_THROW)) {
        strand->cancel = CANCEL_NONE;
        Value cancellation = cancel_take_error(m, strand);
        if (scope->object.flags & SCOPE_ABORTED) {
            release(m, cancellation);
        } else {
            strand->reason = REASON_THROW;
            store(m, &strand->value, cancellation);
        }
    }
    scope->object.flags |= SCOPE_CLOSING;
    if (strand->reason >= REASON_THROW || (has_waited && strand->cancel))
        abort_members(m, scope);
    if (is_empty) {
        /* A member's error takes the place of the cancellation, which is therefore asked again. */
        bool fails = scope->object.flags & SCOPE_FAILED ||
                     (strand->reason == REASON_THROW && !is_cancellation(m, strand->value));
        if (fails && is_cancelled_from_outside(m, strand, scope)) {
            strand->cancel = cancel_kind(m);
            scope->object.flags |= SCOPE_OUTER_CANCEL;
        }
        return false;
    }
    if (!has_waited && scope->kind == SCOPE_OF_FUNCTION)
        destroy_members(m, scope, END_OF_SCOPE);
    if (!has_waited && strand->cancel)
        strand_give_way(m, strand, WAIT_SCOPE);
    else
        strand_suspend(m, strand, WAIT_SCOPE);
    return true;
}
