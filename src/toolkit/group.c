/*
 * `scope as g:`. The block is a Scope, whose members are its tasks. The group is the program's
 * handle on it: it watches each task through a clause, as a join does, and queues their results.
 */
#include "state/errors.h"
#include "tasks/combine.h"
#include "toolkit/fifo.h"
#include "toolkit/toolkit.h"

enum { GROUP_WAS_ABORTED = 1 << 0 }; /* kept once the block has ended */

typedef struct {
    Object object;
    Value watched; /* a list of clauses, each at its `index` */
    Fifo finished; /* tasks */
    Link waiters;
    Ref scope; /* 0 once the block has ended */
} Group;

static Group *group_of(const Machine *m, const Scope *scope) {
    return object_of(m, scope->clauses[0]);
}

static const ToolkitRules *rules_of_group(const Machine *m, const Scope *scope) {
    return &rules_of(m, scope->variant)->toolkit;
}

static Items *watched_by(const Machine *m, const Group *group) {
    return list_items(&m->heap, group->watched);
}

bool op_open_group(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    Value watched = list_new(&m->heap, 0);
    if (watched == VALUE_NONE)
        return false;
    Scope *scope = scope_open(m, step->strand, SCOPE_OF_GROUP, 1);
    Group *group = resource_new(m, KIND_GROUP, sizeof *group);
    group->watched = watched;
    group->scope = ref_of(m, scope);
    ring_init(&m->heap, &group->waiters);
    scope->variant = variant_at(m, step->frame);
    scope->combining.placement = PLACE_TASKS;
    scope->clauses[0] = value_of(m, group);
    return step_set(step, retain(m, scope->clauses[0]));
}

GroupState group_state(const Machine *m, Value value) {
    const Group *group = object_of(m, value);
    const Scope *scope = at_or_null(m, group->scope);
    if (!scope)
        return (GroupState){.is_aborted = group->object.flags & GROUP_WAS_ABORTED,
                            .is_closing = true};
    GroupState state = {.tasks = watched_by(m, group)->count,
                        .is_aborted = scope->object.flags & SCOPE_ABORTED,
                        .is_closing = scope->object.flags & SCOPE_CLOSING};
    if (scope->object.flags & SCOPE_FAILED && !is_cancellation(m, scope->error))
        error_members(m, &scope->error, &state.errors);
    return state;
}

/* Tasks. */

void group_watch(Machine *m, Scope *scope, Strand *task) {
    Group *group = group_of(m, scope);
    Clause *clause = heap_new(&m->heap, KIND_CLAUSE, sizeof *clause);
    clause->scope = ref_of(m, scope);
    clause->index = watched_by(m, group)->count;
    clause->operand = retain(m, value_of(m, task));
    if (!list_append(&m->heap, group->watched, value_of(m, clause)))
        release(m, value_of(m, clause));
    else if (strand_is_over(task))
        combine_operand_over(m, clause);
    else
        ring_append(&m->heap, &task->waiters, &clause->link);
}

/* A task that is running already stays in its own scope, and is only watched. */
static bool spawn_into(const Step *step, Scope *scope, Value *op) {
    Machine *m = step->m;
    if (!op_claim(step, op, "spawn"))
        return false;
    if (value_is(*op, KIND_TASK)) {
        Strand *task = object_of(m, *op);
        if (task->status == STATUS_DONE || task->parent != ref_of(m, scope))
            group_watch(m, scope, task);
        return step_result(step, take(op));
    }
    if (scope->object.flags & SCOPE_ABORTED && !cancel_stays(m, cancel_kind(m)))
        return STEP_FAIL(step, "the task group is shutting down");
    Strand *task = strand_new(m, KIND_TASK, object_of(m, take(op)), scope);
    Decision start = decide(m, RULE_SPAWN, m->rules.eagerness.on_spawn, task);
    group_watch(m, scope, task);
    step_result(step, value_of(m, task));
    return task_launch(m, step->strand, task, start != SPAWN_QUEUES);
}

bool op_spawn_in_group(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) &&
           spawn_into(step, at(step->m, step->strand->scope), step->a);
}

static bool spawn(const Step *step) {
    const Group *group = resource_of(step);
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    if (!group->scope)
        return STEP_FAIL(step, "cannot spawn in a group whose scope block has ended");
    return spawn_into(step, at(step->m, group->scope), step->a + 1);
}

static void cancel_tasks(Machine *m, const Scope *scope, Cancel cancel) {
    RING_FOR_EACH(link, &m->heap, &scope->members)
    cancel_strand(m, member_of(link), cancel);
    const Items *watched = watched_by(m, group_of(m, scope));
    for (uint32_t i = 0; i < watched->count; i++) {
        Strand *task = object_of(m, ((Clause *)object_of(m, watched->values[i]))->operand);
        if (task->parent != ref_of(m, scope))
            cancel_strand(m, task, cancel);
    }
}

static bool cancel(const Step *step) {
    Machine *m = step->m;
    const Group *group = resource_of(step);
    if (group->scope ? cancel_members_must_wait(m, at(m, group->scope))
                     : must_wait(m, FOOTPRINT_ANY))
        return false;
    if (m->rules.awareness.on_cancel == CANCEL_STOPS)
        return machine_end(m, ENDING_UNSUPPORTED);
    Scope *scope = at_or_null(m, group->scope);
    if (scope && rules_of_group(m, scope)->group_stays_cancelled && scope->cancel < cancel_kind(m))
        scope->cancel = cancel_kind(m);
    if (scope && rules_of_group(m, scope)->group_cancels_block)
        cancel_scope(m, scope, cancel_kind(m));
    if (scope)
        cancel_tasks(m, scope, cancel_kind(m));
    return step_result(step, VALUE_NONE);
}

/* Results. */

/* Frees the clause, and hands its task to the caller. */
static Value stop_watching(Machine *m, const Group *group, Clause *clause) {
    Items *watched = watched_by(m, group);
    Value last = watched->values[--watched->count];
    watched->values[clause->index] = last;
    ((Clause *)object_of(m, last))->index = clause->index;
    Value task = clause->operand;
    heap_free(&m->heap, &clause->object);
    return task;
}

static void wake_collectors(Machine *m, Group *group) {
    bool is_drained = watched_by(m, group)->count == 0;
    for (Strand *waiter; (waiter = resource_first_waiter(m, &group->waiters));) {
        if (is_drained || group->finished.count > 0)
            resource_retry(m, waiter);
        if (!is_drained)
            break;
    }
}

/* Only a cancellation of the whole scope is the scope's business. */
static void note_failure(Machine *m, Scope *scope, Strand *task) {
    Decision decision = rules_of_group(m, scope)->group_failure;
    if (strand_was_cancelled(m, task)) {
        if (decision == GROUP_FAILS && scope->cancel && !scope_uses_callbacks(m, scope))
            scope_fail(m, scope, m->cancellation, task->site);
    } else if (decide_for(m, scope->variant, RULE_TASK_DONE, decision, task) == GROUP_FAILS) {
        task_retrieve(m, task);
        scope_fail(m, scope, task->value, task->site);
    }
}

/* A task hands over its result before it ends, but a callback finds the scope's own ahead of it. */
static void group_notify(Machine *m, Scope *scope, Clause *clause) {
    Group *group = group_of(m, scope);
    Value task = stop_watching(m, group, clause);
    bool is_callback = rules_of_combinator(m, scope)->by_callback;
    if (m->bytecode->collects_results)
        fifo_push(m, &group->finished, retain(m, task));
    if (!is_callback)
        wake_collectors(m, group);
    if (strand_has_failed(object_of(m, task)))
        note_failure(m, scope, object_of(m, task));
    if (is_callback)
        wake_collectors(m, group);
    release(m, task);
    if (scope->object.flags & SCOPE_CLOSING && watched_by(m, group)->count == 0)
        strand_wake(m, owner_of(m, scope));
}

static bool next(const Step *step) {
    Machine *m = step->m;
    Group *group = resource_of(step);
    if (!resource_begin(step))
        return false;
    bool has_result = group->finished.count > 0;
    if (has_result) {
        Value task = fifo_pop(m, &group->finished);
        task_retrieve(m, object_of(m, task));
        strand_take_result(m, step->strand, object_of(m, task));
        release(m, task);
    } else if (watched_by(m, group)->count > 0) {
        return resource_wait(step, &group->waiters);
    } else {
        step->strand->value = stream_end(m, step->frame);
    }
    bool is_checkpoint = !m->is_retry && m->rules.toolkit.uncontended == UNCONTENDED_SUSPENDS;
    if (!is_checkpoint)
        return resource_conclude(step);
    return strand_give_way(m, step->strand, has_result ? WAIT_RESOURCE : WAIT_YIELD);
}

static void forfeit(Machine *m, void *group, Strand *waiter) {
    (void)waiter;
    wake_collectors(m, group);
}

/* The end of the block. Register A holds the unwinding that has reached it, if any. */

/* A cancellation that the owner has yet to notice goes to the tasks, and comes back at the end. */
static void pass_on_cancel(Machine *m, Strand *owner, Scope *scope) {
    if (!owner->cancel) {
        scope->object.flags &= ~SCOPE_OUTER_CANCEL;
    } else if (scope->object.flags & SCOPE_OUTER_CANCEL) {
        cancel_members(m, scope, owner->cancel);
        if (!cancel_stays(m, owner->cancel))
            owner->cancel = CANCEL_NONE;
    }
}

static bool exit_cancels_tasks(const Machine *m, const Scope *scope, Reason reason) {
    return reason != REASON_KILL && (rules_of_group(m, scope)->group_exit == GROUP_ABORTS ||
                                     (reason >= REASON_THROW && cancel_kind(m) != CANCEL_KILL));
}

static void begin_closing(Machine *m, Strand *owner, Scope *scope) {
    scope->object.flags |= SCOPE_CLOSING;
    pass_on_cancel(m, owner, scope);
    if (owner->reason == REASON_THROW && rules_of_group(m, scope)->group_failure == GROUP_FAILS)
        scope_fail(m, scope, owner->value, owner->site);
    else if (owner->reason == REASON_KILL)
        cancel_tasks(m, scope, CANCEL_KILL);
    else if (exit_cancels_tasks(m, scope, owner->reason))
        cancel_tasks(m, scope, cancel_kind(m));
}

/* Returns true if the owner has to come back later. */
static bool close_directly(Machine *m, Strand *owner, Scope *scope) {
    bool has_begun = scope->object.flags & SCOPE_CLOSING;
    if (!has_begun)
        begin_closing(m, owner, scope);
    bool waits = rules_of_group(m, scope)->group_exit == GROUP_WAITS;
    if (waits && watched_by(m, group_of(m, scope))->count > 0)
        return !strand_suspend(m, owner, WAIT_SCOPE);
    if (waits && !has_begun &&
        decide(m, RULE_SCOPE_EXIT, m->rules.toolkit.empty_scope, NULL) == EMPTY_SCOPE_GIVES_WAY)
        return !strand_give_way(m, owner, WAIT_SCOPE);
    if (scope->object.flags & SCOPE_OUTER_CANCEL && !owner->cancel && owner->reason < REASON_THROW)
        unwind_begin(m, owner, REASON_THROW, m->cancellation);
    return false;
}

/* The tasks that are left finish on their own, as the program's. */
static void abandon_tasks(Machine *m, Scope *scope) {
    Group *group = group_of(m, scope);
    while (!ring_is_empty(&m->heap, &scope->members)) {
        Strand *task = member_of(link_next(&m->heap, &scope->members));
        task->object.flags |= TASK_DETACHED;
        scope_leave(m, task);
        scope_join(m, program_scope(m), task);
    }
    while (watched_by(m, group)->count > 0) {
        Clause *clause = object_of(m, watched_by(m, group)->values[0]);
        clause_unlink(m, clause);
        release(m, stop_watching(m, group, clause));
    }
    group->scope = 0;
    group->object.flags |= scope->object.flags & SCOPE_ABORTED ? GROUP_WAS_ABORTED : 0;
    wake_collectors(m, group);
}

/* The owner carries the unwinding while it waits, and register A says only that there is one. */
static void reach_end(const Step *step, const Scope *scope) {
    Machine *m = step->m;
    if (*step->a != VALUE_NONE) {
        unwind_resume(m, step->strand, step->a);
        *step->a = value_boolean(true);
    }
    if (m->tracing) {
        RING_FOR_EACH(link, &m->heap, &scope->members)
        decide_for(m, scope->variant, RULE_SCOPE_EXIT, rules_of_group(m, scope)->group_exit,
                   member_of(link));
    }
}

static bool will_cancel_tasks(const Step *step, const Scope *scope) {
    return !(scope->object.flags & SCOPE_CLOSING) && !scope_uses_callbacks(step->m, scope) &&
           exit_cancels_tasks(step->m, scope, unwind_saved_reason(*step->a));
}

/* A block that g.cancel() has cut short ends as if it had run to its end. */
static void absorb_own_cancellation(const Step *step, const Scope *scope) {
    Strand *owner = step->strand;
    uint16_t cause = scope->object.flags & (SCOPE_CANCELLED_OWNER | SCOPE_OUTER_CANCEL);
    if (cause != SCOPE_CANCELLED_OWNER || !rules_of_group(step->m, scope)->group_cancels_block ||
        !strand_was_cancelled(step->m, owner))
        return;
    owner->reason = REASON_RETURN;
    store(step->m, &owner->value, VALUE_NONE);
    *step->a = VALUE_NONE;
}

bool op_leave_group(const Step *step) {
    Machine *m = step->m;
    Strand *owner = step->strand;
    Scope *scope = at(m, owner->scope);
    if (will_cancel_tasks(step, scope) ? cancel_members_must_wait(m, scope)
                                       : must_wait(m, FOOTPRINT_ANY))
        return false;
    if (!(scope->object.flags & SCOPE_CLOSING))
        reach_end(step, scope);
    bool is_empty = watched_by(m, group_of(m, scope))->count == 0;
    if (scope_uses_callbacks(m, scope) ? scope_close_by_callback(m, owner, scope, is_empty)
                                       : close_directly(m, owner, scope))
        return false;

    abandon_tasks(m, scope);
    if (!scope_rethrow(m, owner, scope))
        absorb_own_cancellation(step, scope);
    scope_pop(m, owner);
    if (owner->cancel > CANCEL_THROW && owner->reason < REASON_DROP)
        return cancel_raise(m, owner);
    if (take(step->a) == VALUE_NONE && owner->reason == REASON_RETURN)
        return step_next(step);
    owner->phase = PHASE_UNWIND;
    return false;
}

static void put_key(KeyWalk *walk, const void *resource) {
    const Group *group = resource;
    key_put_ref(walk, group->scope);
    key_put_ring(walk, &group->waiters);
}

static const char *awaited(const Machine *m, const void *group, const Strand *waiter) {
    (void)m, (void)group, (void)waiter;
    return "the next result of a group";
}

const ResourceType group_type = {
    .noun = "a group",
    .awaited = awaited,
    .awaits_tasks = true,
    RESOURCE_VALUES(Group, watched, 2),
    .put_key = put_key,
    .on_forfeit = forfeit,
    .on_member_end = group_notify,
    .cancel = cancel,
    .methods = {[METHOD_SPAWN] = spawn, [METHOD_NEXT] = next},
};
