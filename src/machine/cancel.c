/*
 * Cancellation. A request spreads from its roots through whatever it reaches, marks each strand,
 * and interrupts the waits that notice it. It never runs the program's code: a strand reacts when
 * it is next resumed.
 */
#include "machine/describe.h"
#include "machine/queue.h"
#include "machine/resource.h"
#include "machine/timer.h"

/* One request. The strands still to visit are the stack `m->pending`. */
typedef struct {
    Cancel cancel;
    Link *mark;
    bool unordered; /* the strands that it wakes may run in any order */
} Spread;

Cancel cancel_kind(const Machine *m) {
    switch (awareness_on_cancel(&m->settings)) {
    case CANCEL_THROWS: return CANCEL_THROW;
    case CANCEL_DROPS: return CANCEL_DROP;
    default: return CANCEL_KILL;
    }
}

bool cancel_stays(const Machine *m, Cancel cancel) {
    return cancel > CANCEL_THROW || persistence_after_throw(&m->settings) == CANCEL_STAYS;
}

bool cancel_raise(Machine *m, Strand *strand) {
    Cancel cancel = strand->cancel;
    if (cancel == CANCEL_KILL) {
        report(m, RULE_CANCEL_NOTICE, strand);
        return unwind_begin(m, strand, REASON_KILL, VALUE_NONE);
    }
    if (decide(m, RULE_CANCEL_NOTICE, awareness_on_cancel(&m->settings), strand) == CANCEL_DROPS)
        return unwind_begin(m, strand, REASON_DROP, VALUE_NONE);
    if (decide(m, RULE_CANCEL_NOTICE, persistence_after_throw(&m->settings), strand) ==
        CANCEL_IS_SPENT)
        strand->cancel = CANCEL_NONE;
    return unwind_begin(m, strand, REASON_THROW, m->cancellation);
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

static bool reaches_members(const Machine *m, const Scope *scope, Decision reach) {
    if (scope->kind == SCOPE_OF_COMBINATOR)
        return scope->combining.kind != COMBINE_SHIELD;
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
static void pass_on(const Machine *m, Strand *strand) {
    if (!cancel_stays(m, strand->cancel))
        strand->cancel = CANCEL_NONE;
}

/* The timer of such a timeout is a sleeping child, which the cancellation wakes like any other. */
static void wake_sleeping_timer(Machine *m, Scope *combinator) {
    if (combinator->combining.placement != PLACE_CHILDREN ||
        !value_is(combinator->timer, KIND_TIMER))
        return;
    timer_clear(m, &combinator->timer);
    combinator->timer = timer_set(m, 0, combinator);
}

static bool waits_for_awaited_first(const Machine *m, Decision direction) {
    return direction == CANCEL_PASSES_DOWN && trait_cancel_reach(&m->settings) == REACHES_AWAITED &&
           m->settings.cancel_noticed != NOTICED_CHECKPOINT;
}

/* `reaches_awaited` says that the request goes on to something that the strand waits for. */
static void deliver(Machine *m, Strand *strand, bool reaches_awaited, Decision direction) {
    Scope *combinator = combinator_of(m, strand);
    bool must_outwait = combinator ? combinator->combining.placement != PLACE_TASKS
                                   : strand->status == STATUS_WAITING && strand->wait == WAIT_SCOPE;
    if (must_outwait) {
        if (reaches_awaited)
            pass_on(m, strand);
        if (combinator)
            wake_sleeping_timer(m, combinator);
        else if (scope_uses_callbacks(m, at(m, strand->scope)))
            strand_wake(m, strand);
        return;
    }
    if (strand->status != STATUS_WAITING)
        return;
    if (strand->cancel == CANCEL_THROW) {
        if (trait_notice_while_pending(&m->settings, resource_wait_class(m, strand)) ==
            NOTICES_NOTHING) {
            decide(m, RULE_CANCEL, NOTICES_NOTHING, strand);
            return;
        }
        if (reaches_awaited && waits_for_awaited_first(m, direction)) {
            pass_on(m, strand);
            return;
        }
    }
    interrupt(m, strand);
}

/* Applies the strand's cancellation to its wait, and to its scopes inside `within`. */
static void apply(Machine *m, Spread *spread, Strand *strand, const Scope *within) {
    Decision reach = trait_cancel_reach(&m->settings);
    bool was_unordered = spread->unordered;
    size_t before = m->pending.count;
    if (reach == REACHES_AWAITED)
        push_awaited(m, strand);
    size_t awaited = m->pending.count - before;
    Scope *scope = at_or_null(m, strand->scope);
    for (; scope != within; scope = at_or_null(m, scope->outer)) {
        scope->object.flags |= SCOPE_OUTER_CANCEL;
        if (reaches_members(m, scope, reach))
            push_members(m, spread, scope);
        if (ref_of(m, scope) == strand->scope)
            awaited = m->pending.count - before;
    }

    size_t dependents = m->pending.count - before;
    Decision direction = direction_on_dependents(&m->settings);
    if (dependents > 0 || strand->wait == WAIT_TASK)
        decide(m, RULE_CANCEL, reach, strand);
    if (dependents > 0)
        decide(m, RULE_CANCEL, direction, strand);

    /* A tree of scopes keeps its branches, a sleep among them, in sets that have no order. */
    size_t branches = dependents + (strand->status == STATUS_WAITING && strand->wait == WAIT_TIMER);
    spread->unordered = was_unordered || (reach == REACHES_TREE && branches > 1) ||
                        (direction == CANCEL_HITS_ALL && dependents > 0);
    deliver(m, strand, awaited > 0, direction);
}

static void visit(Machine *m, Spread *spread, Strand *strand) {
    /* At the exit, the blocking pool still works through all that it was given. */
    if (strand->object.flags & TASK_BLOCKING && m->state->stage != STAGE_RUNNING)
        return;
    bool is_redundant = strand->cancel >= spread->cancel && cancel_stays(m, strand->cancel);
    if (strand->status == STATUS_DONE || strand->object.flags & (STRAND_VISITED | TASK_ENDED) ||
        is_redundant)
        return;
    strand->object.flags |= STRAND_VISITED;
    if (trait_scope_by_callback(&m->settings) ||
        (m->bytecode->has_groups && m->settings.group_exit == GROUP_EXIT_BY_CALLBACK))
        strand->object.flags |= STRAND_WAS_CANCELLED;
    ARRAY_PUSH(m->visited, ref_of(m, strand));
    report(m, RULE_CANCEL, strand);

    bool is_being_polled = strand->status == STATUS_RUNNING && !is_arm(strand) &&
                           !(strand->object.flags & TASK_BLOCKING) &&
                           m->settings.cancel_noticed == NOTICED_NEXT_POLL;
    uint8_t *cancel = is_being_polled ? &strand->latched : &strand->cancel;
    if (*cancel < spread->cancel)
        *cancel = spread->cancel;
    if (!is_being_polled)
        apply(m, spread, strand, NULL);
}

static Spread begin_spread(Machine *m, Cancel cancel) {
    m->pending.count = m->visited.count = 0;
    return (Spread){.cancel = cancel, .mark = queue_mark(m)};
}

static void finish_spread(Machine *m, Spread *spread) {
    while (m->pending.count > 0)
        visit(m, spread, at(m, m->pending.items[--m->pending.count]));
    for (size_t i = 0; i < m->visited.count; i++)
        ((Object *)at(m, m->visited.items[i]))->flags &= ~STRAND_VISITED;
    if (spread->unordered)
        queue_tie_since(m, spread->mark);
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
        spread.unordered = true;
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
