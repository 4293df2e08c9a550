/*
 * Cancellation. A request spreads from its roots through whatever it reaches, marks each strand,
 * and interrupts the waits that notice it. It never runs the program's code: a strand reacts when
 * it is next resumed.
 */
#include "scheduler/scheduler.h"
#include "tasks/describe.h"
#include "tasks/resource.h"
#include "tasks/shutdown.h"

/* One request. The strands still to visit are the stack `m->pending`. */
typedef struct {
    Cancel cancel;
    Link *mark;
    bool unordered; /* the strands that it wakes may run in any order */
    bool is_exit;
    Value error; /* a cancellation with a message, which a strand has passed on; or none */
} Spread;

Cancel cancel_kind(const Machine *m) {
    switch (m->rules.awareness.on_cancel) {
    case CANCEL_THROWS: return CANCEL_THROW;
    case CANCEL_DROPS: return CANCEL_DROP;
    default: return CANCEL_KILL;
    }
}

bool cancel_stays(const Machine *m, Cancel cancel) {
    return cancel > CANCEL_THROW || m->rules.persistence.after_throw == CANCEL_STAYS;
}

void cancel_set_error(Machine *m, Strand *strand, Value error) {
    bool is_woken =
        strand->object.flags & STRAND_INTERRUPTED ||
        (strand->cancel && strand->status == STATUS_QUEUED && strand->wait == WAIT_SCOPE);
    if (!is_woken)
        store(m, &strand->annex[ANNEX_CANCELLATION], retain(m, error));
}

Value cancel_take_error(const Machine *m, Strand *strand) {
    Value own = m->has_annexes ? take(&strand->annex[ANNEX_CANCELLATION]) : VALUE_NONE;
    return own == VALUE_NONE ? m->cancellation : own;
}

bool cancel_raise(Machine *m, Strand *strand) {
    Cancel cancel = strand->cancel;
    if (cancel == CANCEL_KILL) {
        report(m, RULE_CANCEL_NOTICE, strand);
        return unwind_begin(m, strand, REASON_KILL, VALUE_NONE);
    }
    if (decide(m, RULE_CANCEL_NOTICE, m->rules.awareness.on_cancel, strand) == CANCEL_DROPS)
        return unwind_begin(m, strand, REASON_DROP, VALUE_NONE);
    if (decide(m, RULE_CANCEL_NOTICE, m->rules.persistence.after_throw, strand) == CANCEL_IS_SPENT)
        strand->cancel = CANCEL_NONE;
    return unwind_begin(m, strand, REASON_THROW, cancel_take_error(m, strand));
}

/* They go on the stack last first, so that they are visited in order. */
static void push_members(Machine *m, Spread *spread, Scope *scope) {
    if (scope->cancel < spread->cancel)
        scope->cancel = spread->cancel;
    spread->unordered |= ring_has_several(&scope->members);
    for (Link *link = link_previous(&m->heap, &scope->members); link != &scope->members;
         link = link_previous(&m->heap, link))
        ARRAY_PUSH(m->pending, ref_of(m, member_of(link)));
}

static bool precedes_drop(const Machine *m, const Strand *strand) {
    return strand->cancel == CANCEL_DROP && m->rules.direction.precedes_drop;
}

static bool reaches_members(const Machine *m, const Strand *owner, const Scope *scope) {
    Decision reach = m->rules.cancel.reach;
    if (scope->kind == SCOPE_OF_COMBINATOR)
        return scope->combining.kind != COMBINE_SHIELD && scope->combining.kind != COMBINE_BORROW;
    if (scope->kind == SCOPE_OF_GROUP && precedes_drop(m, owner))
        return true;
    if (scope->kind == SCOPE_OF_GROUP && scope->object.flags & SCOPE_CLOSING)
        return !scope_uses_callbacks(m, scope);
    return reach == REACHES_TREE ||
           (reach == REACHES_AWAITED && scope->object.flags & SCOPE_CLOSING &&
            !scope_uses_callbacks(m, scope));
}

/* The blocking pool can only withdraw a function that has not started, and nobody waits for that.
 */
static void push_if_unfinished(Machine *m, Strand *task) {
    if (strand_is_over(task))
        return;
    if (task->object.flags & TASK_BLOCKING)
        task->cancel = task->status == STATUS_QUEUED ? cancel_kind(m) : task->cancel;
    else
        ARRAY_PUSH(m->pending, ref_of(m, task));
}

static void push_awaited(Machine *m, const Strand *strand) {
    const Scope *combinator = combinator_of(m, strand);
    if (!combinator) {
        if (strand->status == STATUS_WAITING && strand->wait == WAIT_TASK)
            push_if_unfinished(m, object_of(m, *operand_a(m, strand)));
        return;
    }
    const Combining *combining = &combinator->combining;
    if (combining->kind == COMBINE_JOIN && combining->placement == PLACE_TASKS &&
        combining->watching && !combining->settled)
        for (uint32_t i = combining->count; i-- > 0;)
            push_if_unfinished(m, operand_at(m, combinator, i));
}

/* Whether the strand's drop would end the task that it awaits, by taking all of its handles. */
static bool owns_awaited(const Machine *m, const Strand *strand) {
    if (strand->status != STATUS_WAITING || strand->wait != WAIT_TASK ||
        m->rules.reference_strength.on_lost_handle != LOST_TASK_DESTROYED ||
        m->rules.destruction.at[END_OF_REFERENCES] != LOSS_CANCELS)
        return false;
    Value handle = *operand_a(m, strand);
    uint32_t held = 0;
    for (const Frame *frame = top_frame(m, strand); frame; frame = at_or_null(m, frame->caller))
        for (uint32_t i = 0; i < frame->register_count; i++)
            held += frame->registers[i] == handle;
    const Object *task = object_of(m, handle);
    return !(task->flags & TASK_DETACHED) && task->count == held;
}

static void interrupt(Machine *m, Strand *strand) {
    if (strand->wait == WAIT_TIMER || strand->wait == WAIT_START)
        timer_clear(m, &strand->value);
    else if (strand->wait == WAIT_TASK || strand->wait == WAIT_YIELD)
        link_remove(&m->heap, &strand->link);
    else if (strand->wait == WAIT_RESOURCE)
        resource_interrupt(m, strand);
    strand->object.flags |= STRAND_INTERRUPTED;
    strand_wake(m, strand);
}

/* A transient cancellation that has been passed on comes back, if at all, as an error. */
static void pass_on(Machine *m, Spread *spread, Strand *strand) {
    if (cancel_stays(m, strand->cancel))
        return;
    strand->cancel = CANCEL_NONE;
    if (m->has_annexes && strand->annex[ANNEX_CANCELLATION] != VALUE_NONE)
        store(m, &spread->error, take(&strand->annex[ANNEX_CANCELLATION]));
}

/* The timer of such a timeout is a sleeping child, which the cancellation wakes like any other. */
static void wake_sleeping_timer(Machine *m, Scope *combinator) {
    if (combinator->combining.placement != PLACE_CHILDREN ||
        !value_is(combinator->timer, KIND_TIMER))
        return;
    timer_clear(m, &combinator->timer);
    combinator->timer = timer_set(m, 0, combinator);
}

/* A strand cannot leave a scope, or a combinator that owns its operands, before they end. */
static bool must_outwait(const Machine *m, const Strand *strand) {
    const Scope *combinator = combinator_of(m, strand);
    return combinator ? !combinator_can_be_left(combinator)
                      : strand->status == STATUS_WAITING && strand->wait == WAIT_SCOPE;
}

bool cancel_is_ignored_by_wait(const Machine *m, const Strand *waiter) {
    if (waiter->cancel != CANCEL_THROW)
        return false;
    if (waiter->wait != WAIT_TASK)
        return waiter->wait == WAIT_RESOURCE && resource_ignores_cancel(m, waiter);
    const Object *task = object_of(m, *operand_a(m, waiter));
    return task->flags & TASK_BLOCKING && task->flags & TASK_CLAIMED;
}

static bool is_deaf(const Machine *m, const Strand *waiter) {
    return cancel_is_ignored_by_wait(m, waiter) ||
           (waiter->cancel == CANCEL_THROW &&
            m->rules.cancel.while_pending[resource_wait_class(m, waiter)] == AWAIT_IGNORES);
}

static void ignore(Machine *m, Strand *waiter) {
    Value awaited = *operand_a(m, waiter);
    if (!cancel_is_ignored_by_wait(m, waiter))
        decide(m, RULE_CANCEL, AWAIT_IGNORES, waiter);
    else if (waiter->wait == WAIT_TASK)
        decide(m, RULE_CANCEL, BLOCKING_IS_OUTWAITED, waiter);
    else if (resource_type_of(awaited)->on_ignored_cancel)
        resource_type_of(awaited)->on_ignored_cancel(m, object_of(m, awaited), waiter);
}

/* Whether some task that has been cancelled along with the strand has yet to end. */
static bool has_cancelled_members(const Machine *m, const Strand *strand) {
    if (!cancel_stays(m, strand->cancel) ||
        (m->rules.cancel.reach != REACHES_TREE && !precedes_drop(m, strand)))
        return false;
    for (const Scope *scope = at_or_null(m, strand->scope); scope;
         scope = at_or_null(m, scope->outer))
        if (scope->kind != SCOPE_OF_COMBINATOR && scope->object.flags & SCOPE_OUTER_CANCEL &&
            scope->cancel && reaches_members(m, strand, scope) &&
            !ring_is_empty(&m->heap, &scope->members))
            return true;
    return false;
}

/* Which of a strand's dependents a request goes on to. */
typedef struct {
    bool awaited;   /* the task or join that it awaits */
    bool innermost; /* the members of its innermost scope */
} Reached;

static void deliver(Machine *m, Spread *spread, Strand *strand, Reached reached) {
    Scope *combinator = combinator_of(m, strand);
    if (must_outwait(m, strand)) {
        if (reached.awaited || reached.innermost)
            pass_on(m, spread, strand);
        if (combinator)
            wake_sleeping_timer(m, combinator);
        else if (scope_uses_callbacks(m, at(m, strand->scope)))
            strand_wake(m, strand);
        return;
    }
    if (strand->status != STATUS_WAITING)
        return;
    bool goes_last = strand->cancel != CANCEL_KILL && m->rules.direction.owner_goes_last;
    if (is_deaf(m, strand))
        ignore(m, strand);
    else if (goes_last && reached.awaited)
        pass_on(m, spread, strand);
    else if (!goes_last || !has_cancelled_members(m, strand))
        interrupt(m, strand);
}

/* Whether the strand is about to have a turn, after which it tells the tasks of its scopes. */
static bool tells_members_later(const Machine *m, const Strand *strand) {
    return m->rules.direction.members_go_last && strand->cancel != CANCEL_KILL &&
           cancel_stays(m, strand->cancel) && !must_outwait(m, strand) &&
           (strand->status != STATUS_WAITING || !is_deaf(m, strand));
}

/* Applies the strand's cancellation to its wait, and to its scopes inside `within`. */
static void apply(Machine *m, Spread *spread, Strand *strand, const Scope *within) {
    Decision reach = m->rules.cancel.reach;
    bool was_unordered = spread->unordered, is_later = tells_members_later(m, strand);
    size_t before = m->pending.count, held_back = 0;
    if (reach == REACHES_AWAITED || (precedes_drop(m, strand) && owns_awaited(m, strand)))
        push_awaited(m, strand);
    Reached reached = {.awaited = m->pending.count > before};
    Scope *scope = at_or_null(m, strand->scope);
    for (; scope != within; scope = at_or_null(m, scope->outer)) {
        scope->object.flags = (scope->object.flags | SCOPE_OUTER_CANCEL) & ~SCOPE_TOLD;
        if (is_later)
            held_back += !ring_is_empty(&m->heap, &scope->members);
        else if (reaches_members(m, strand, scope))
            push_members(m, spread, scope);
        if (ref_of(m, scope) == strand->scope)
            reached.innermost = m->pending.count > before;
    }

    size_t dependents = m->pending.count - before;
    Decision direction = m->rules.direction.on_dependents;
    if (dependents + held_back > 0 || strand->wait == WAIT_TASK)
        decide(m, RULE_CANCEL, reach, strand);
    if (dependents + held_back > 0)
        decide(m, RULE_CANCEL, direction, strand);

    /* A tree of scopes keeps its branches, a sleep among them, in sets that have no order. */
    size_t branches = dependents + (strand->status == STATUS_WAITING && strand->wait == WAIT_TIMER);
    spread->unordered = was_unordered || (reach == REACHES_TREE && branches > 1) ||
                        (direction == CANCEL_HITS_ALL && dependents > 0);
    deliver(m, spread, strand, reached);
}

/* A cancellation that one of the strand's own scopes has caused would end with that scope. */
static bool is_cancelled_for_good(const Machine *m, const Strand *strand, Cancel cancel) {
    if (strand->cancel < cancel || !cancel_stays(m, strand->cancel))
        return false;
    for (const Scope *scope = at_or_null(m, strand->scope); scope;
         scope = at_or_null(m, scope->outer))
        if (!(scope->object.flags & SCOPE_OUTER_CANCEL))
            return false;
    return true;
}

/* The exit overlooks a callback, but a task that it cancels still cancels the one that it awaits.
 */
static bool has_cancelled_waiter(const Machine *m, const Strand *callback) {
    RING_FOR_EACH(link, &m->heap, &callback->waiters) {
        const Object *waiter = job_of(link);
        if (waiter->kind == KIND_CLAUSE) {
            const Scope *scope = at(m, ((const Clause *)waiter)->scope);
            waiter = scope->combining.kind == COMBINE_JOIN ? at(m, scope->owner) : NULL;
        }
        if (waiter && waiter->flags & STRAND_VISITED)
            return true;
    }
    return false;
}

static void visit(Machine *m, Spread *spread, Strand *strand) {
    /* At the exit, the blocking pool still works through all that it was given. */
    if (strand->object.flags & TASK_BLOCKING && m->state->stage != STAGE_RUNNING)
        return;
    if (spread->is_exit && shutdown_overlooks(m, strand) && !has_cancelled_waiter(m, strand))
        return;
    if (strand->status == STATUS_DONE || strand->object.flags & (STRAND_VISITED | TASK_ENDED) ||
        is_cancelled_for_good(m, strand, spread->cancel))
        return;
    strand->object.flags |= STRAND_VISITED;
    if (m->rules.toolkit.scope_by_callback ||
        (m->bytecode->has_groups && (m->rules.toolkit.group_by_callback || m->variant_rules)))
        strand->object.flags |= STRAND_WAS_CANCELLED;
    if (spread->error != VALUE_NONE)
        cancel_set_error(m, strand, spread->error);
    if (m->bytecode->counts_cancellations)
        strand->annex[ANNEX_CANCEL_REQUESTS] = value_small(strand_cancel_requests(strand) + 1);
    ARRAY_PUSH(m->visited, ref_of(m, strand));
    report(m, RULE_CANCEL, strand);

    bool is_being_polled = strand->status == STATUS_RUNNING && !is_arm(strand) &&
                           !(strand->object.flags & TASK_BLOCKING) &&
                           m->rules.cancel.waits_for_end_of_poll;
    uint8_t *cancel = is_being_polled ? &strand->latched : &strand->cancel;
    if (*cancel < spread->cancel)
        *cancel = spread->cancel;
    if (!is_being_polled)
        apply(m, spread, strand, NULL);
}

static Spread begin_spread(Machine *m, Cancel cancel) {
    m->pending.count = m->visited.count = 0;
    return (Spread){.cancel = cancel,
                    .mark = queue_mark(m),
                    .is_exit = m->state->stage == STAGE_DRAINING && !m->worker->strand &&
                               cancel != CANCEL_KILL};
}

static void finish_spread(Machine *m, Spread *spread) {
    while (m->pending.count > 0)
        visit(m, spread, at(m, m->pending.items[--m->pending.count]));
    for (size_t i = 0; i < m->visited.count; i++)
        ((Object *)at(m, m->visited.items[i]))->flags &= ~STRAND_VISITED;
    if (spread->unordered)
        queue_tie_since(m, spread->mark);
    release(m, spread->error);
}

void cancel_strand(Machine *m, Strand *strand, Cancel cancel) {
    Spread spread = begin_spread(m, cancel);
    visit(m, &spread, strand);
    finish_spread(m, &spread);
}

void cancel_members(Machine *m, Scope *scope, Cancel cancel) {
    Spread spread = begin_spread(m, cancel);
    push_members(m, &spread, scope);
    finish_spread(m, &spread);
}

void cancel_all(Machine *m, Cancel cancel) {
    Spread spread = begin_spread(m, cancel);
    collect_strands(m, &m->pending);
    spread.unordered = true;
    finish_spread(m, &spread);
}

static void cancel_code_inside(Machine *m, Spread *spread, Scope *scope) {
    if (scope->kind == SCOPE_OF_PROGRAM) {
        visit(m, spread, object_of(m, m->state->entry));
        return;
    }
    Strand *owner = owner_of(m, scope);
    scope->object.flags |= SCOPE_CANCELLED_OWNER;
    if (owner->cancel < spread->cancel)
        owner->cancel = spread->cancel;
    report(m, RULE_CANCEL, owner);
    apply(m, spread, owner, scope);
}

void cancel_scope(Machine *m, Scope *scope, Cancel cancel) {
    Spread spread = begin_spread(m, cancel);
    push_members(m, &spread, scope);
    if (scope->kind != SCOPE_OF_COMBINATOR &&
        (!(scope->object.flags & SCOPE_CLOSING) || scope_uses_callbacks(m, scope))) {
        /* A TaskGroup cancels all its tasks before it cancels their parent. */
        if (scope_uses_callbacks(m, scope) && m->past_version == 0) {
            finish_spread(m, &spread);
            spread = begin_spread(m, cancel);
        } else {
            spread.unordered = true;
        }
        cancel_code_inside(m, &spread, scope);
    }
    finish_spread(m, &spread);
}

/* The strand's older scopes have heard of it already. */
void cancel_new_wait(Machine *m, Strand *strand) {
    Spread spread = begin_spread(m, strand->cancel);
    const Scope *combinator = combinator_of(m, strand);
    apply(m, &spread, strand, at_or_null(m, combinator ? combinator->outer : strand->scope));
    finish_spread(m, &spread);
}

void cancel_end_turn(Machine *m, Strand *strand) {
    if (!strand->cancel || !m->rules.direction.members_go_last || !cancel_stays(m, strand->cancel))
        return;
    Spread spread = begin_spread(m, strand->cancel);
    Scope *scope = at_or_null(m, strand->scope);
    for (; scope && !(scope->object.flags & SCOPE_TOLD); scope = at_or_null(m, scope->outer)) {
        scope->object.flags |= SCOPE_TOLD;
        if (scope->object.flags & SCOPE_OUTER_CANCEL && scope->cancel < strand->cancel &&
            reaches_members(m, strand, scope))
            push_members(m, &spread, scope);
    }
    finish_spread(m, &spread);
}

bool cancel_raise_at_wait(Machine *m, Strand *strand) {
    cancel_end_turn(m, strand);
    return cancel_raise(m, strand);
}

void cancel_on_last_member(Machine *m, const Scope *scope) {
    Strand *owner = owner_of(m, scope);
    if (m->rules.direction.owner_goes_last && owner->cancel && owner->status == STATUS_WAITING &&
        scope->kind != SCOPE_OF_COMBINATOR && reaches_members(m, owner, scope) &&
        !must_outwait(m, owner))
        cancel_new_wait(m, owner);
}
