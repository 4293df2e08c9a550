/* Scopes: which tasks belong together, and how a function waits for its own. */
#include "tasks/scope.h"
#include "scheduler/scheduler.h"
#include "state/errors.h"
#include "state/report.h"
#include "tasks/cancel.h"
#include "tasks/strand.h"

Scope *scope_open(Machine *m, Strand *owner, ScopeKind kind, uint32_t clauses) {
    Scope *scope = heap_new(&m->heap, KIND_SCOPE, sizeof *scope + clauses * sizeof(Value));
    *scope = (Scope){.object = scope->object, .kind = kind, .combining.count = clauses};
    ring_init(&m->heap, &scope->members);
    ring_init(&m->heap, &scope->combining.woken);
    if (!owner)
        return scope;

    scope->owner = ref_of(m, owner);
    scope->outer = owner->scope;
    scope->frame = owner->frame;
    owner->scope = ref_of(m, scope);
    if (owner->cancel)
        scope->object.flags |= SCOPE_OUTER_CANCEL;
    if (kind != SCOPE_OF_COMBINATOR && m->rules.cancel.reach == REACHES_TREE)
        scope->cancel = owner->cancel;
    return scope;
}

/* A cancellation that the scope itself caused goes no further than the scope. */
void scope_pop(Machine *m, Strand *owner) {
    Scope *scope = at(m, owner->scope);
    if (scope->object.flags & SCOPE_CANCELLED_OWNER && !(scope->object.flags & SCOPE_OUTER_CANCEL))
        owner->cancel = CANCEL_NONE;
    owner->scope = scope->outer;
    release(m, value_of(m, scope));
}

/* A function's scope is opened by its first spawn, which may be in a plain function below it. */
Scope *scope_for_spawn(Machine *m, Strand *strand) {
    Frame *frame = top_frame(m, strand);
    while (frame && !routine_of(m, frame)->is_async)
        frame = at_or_null(m, frame->caller);
    if (!frame)
        return program_scope(m);

    Scope *scope = at_or_null(m, strand->scope);
    if (scope && scope->frame == ref_of(m, frame))
        return scope;
    scope = scope_open(m, strand, SCOPE_OF_FUNCTION, 0);
    scope->frame = ref_of(m, frame);
    frame->object.flags |= FRAME_SPAWNS;
    return scope;
}

void scope_leave(Machine *m, Strand *member) {
    Scope *scope = at(m, member->parent);
    link_remove(&m->heap, &member->siblings);
    if (!(scope->object.flags & (SCOPE_CLOSING | SCOPE_OUTER_CANCEL)) ||
        !ring_is_empty(&m->heap, &scope->members))
        return;
    if (!(scope->object.flags & SCOPE_CLOSING))
        cancel_on_last_member(m, scope);
    else if (scope->kind != SCOPE_OF_GROUP)
        strand_wake(m, owner_of(m, scope));
}

/*
 * Whether its errors are thrown as a group, as by asyncio's TaskGroup and Trio's nursery. A timeout
 * or a shield needs no nursery. Only a `catch` by kind can tell a group from its first error.
 */
static bool groups_errors(const Machine *m, const Scope *scope) {
    if (!m->bytecode->catches_by_kind)
        return false;
    if (scope->kind == SCOPE_OF_GROUP)
        return rules_of(m, scope->variant)->toolkit.group_failure == GROUP_FAILS;
    bool has_nursery =
        scope->kind == SCOPE_OF_COMBINATOR
            ? scope->combining.kind == COMBINE_JOIN || scope->combining.kind == COMBINE_RACE
            : scope->kind == SCOPE_OF_FUNCTION;
    return has_nursery && m->rules.propagation.on_failure == ERROR_FAILS_SCOPE;
}

static void add_to_group(Machine *m, Scope *scope, Value error) {
    uint32_t count;
    const Value *members = error_members(m, &error, &count);
    if (!error_ends_in_cancellation(m, error)) {
        error_group_add(m, &scope->error, error);
        return;
    }
    for (uint32_t i = 0; i + 1 < count; i++)
        error_group_add(m, &scope->error, members[i]);
}

/* A scope keeps a cancellation only until it has an error. */
static void keep_error(Machine *m, Scope *scope, Value error, uint32_t site) {
    bool is_first = !(scope->object.flags & SCOPE_FAILED) || is_cancellation(m, scope->error);
    bool is_grouped = !is_cancellation(m, error) && groups_errors(m, scope);
    scope->object.flags |= SCOPE_FAILED;
    if (m->rules.toolkit.groups_cancellation && groups_errors(m, scope) &&
        error_ends_in_cancellation(m, error))
        scope->object.flags |= SCOPE_MET_CANCELLATION;
    if (is_first) {
        store(m, &scope->error, is_grouped ? VALUE_NONE : retain(m, error));
        scope->error_site = site;
    }
    if (is_grouped)
        add_to_group(m, scope, error);
}

void scope_fail(Machine *m, Scope *scope, Value error, uint32_t site) {
    keep_error(m, scope, error, site);
    if (scope->object.flags & SCOPE_ABORTED || (is_cancellation(m, error) && scope->cancel))
        return;
    scope->object.flags |= SCOPE_ABORTED;
    cancel_scope(m, scope, cancel_kind(m));
}

static bool throw_kept_error(Machine *m, Strand *owner, const Scope *scope) {
    /* A TaskGroup adds the error of its own block last. The others have heard of it already. */
    if (owner->reason == REASON_THROW && !is_cancellation(m, owner->value) &&
        scope_uses_callbacks(m, scope) && groups_errors(m, scope))
        keep_error(m, at(m, owner->scope), owner->value, owner->site);
    bool from_outside = scope->object.flags & SCOPE_OUTER_CANCEL;
    if (!(scope->object.flags & SCOPE_FAILED) || (from_outside && owner->reason >= REASON_DROP) ||
        (!from_outside && is_cancellation(m, scope->error)))
        return false;
    owner->reason = REASON_THROW;
    owner->site = scope->error_site;
    store(m, &owner->value, retain(m, scope->error));
    return true;
}

bool scope_rethrow(Machine *m, Strand *owner, const Scope *scope) {
    uint16_t both = SCOPE_MET_CANCELLATION | SCOPE_OUTER_CANCEL;
    if ((scope->object.flags & both) == both && !error_ends_in_cancellation(m, scope->error))
        error_group_add(m, &((Scope *)at(m, owner->scope))->error, m->cancellation);
    bool throws = throw_kept_error(m, owner, scope);
    if (owner->reason == REASON_THROW && owner->value == m->cancellation &&
        m->rules.toolkit.groups_cancellation && groups_errors(m, scope)) {
        owner->value = VALUE_NONE;
        error_group_add(m, &owner->value, m->cancellation);
    }
    return throws;
}

/* Returns true if the strand has to come back later. */
static bool end_extent(Machine *m, Strand *strand, Scope *scope) {
    bool cancels =
        strand->reason != REASON_KILL && m->rules.destruction.at[END_OF_SCOPE] == SCOPE_CANCELS;
    if (!ring_is_empty(&m->heap, &scope->members) &&
        (cancels ? cancel_members_must_wait(m, scope) : must_wait(m, FOOTPRINT_ANY)))
        return true;
    scope->object.flags |= SCOPE_CLOSING;
    if (strand->reason == REASON_THROW && m->rules.propagation.on_failure == ERROR_FAILS_SCOPE)
        scope_fail(m, scope, strand->value, strand->site);

    if (ring_is_empty(&m->heap, &scope->members)) {
        if (decide(m, RULE_SCOPE_EXIT, m->rules.toolkit.empty_scope, NULL) == EMPTY_SCOPE_GOES_ON)
            return false;
        strand_give_way(m, strand, WAIT_SCOPE);
        return true;
    }
    if (strand->reason == REASON_KILL)
        cancel_members(m, scope, CANCEL_KILL);
    else
        destroy_members(m, scope, END_OF_SCOPE);
    strand_suspend(m, strand, WAIT_SCOPE);
    return true;
}

void close_scope_step(Machine *m, Strand *strand) {
    Scope *scope = at(m, strand->scope);
    if (scope->kind == SCOPE_OF_GROUP) {
        strand->phase = PHASE_EXECUTE; /* an instruction closes it */
        return;
    }
    if (scope_uses_callbacks(m, scope)
            ? must_wait(m, FOOTPRINT_ANY) ||
                  scope_close_by_callback(m, strand, scope,
                                          ring_is_empty(&m->heap, &scope->members))
            : !(scope->object.flags & SCOPE_CLOSING) && end_extent(m, strand, scope))
        return;
    scope_rethrow(m, strand, scope);
    scope_pop(m, strand);
    strand->phase = PHASE_LEAVE_FRAME;
}
