/*
 * join, race, timeout and shield. Each starts its operands where its rules put them, watches them
 * through clauses, is settled by one of them or by its timer, and ends once it has no operand left
 * that it must wait for.
 */
#include "tasks/combine.h"
#include "scheduler/scheduler.h"
#include "tasks/deadline.h"
#include "tasks/pinned.h"
#include "tasks/resource.h"

/* An upper bound on what one operand needs: a strand, an awaiter's frame and a clause. */
enum { OPERAND_BYTES = 192 };

static Clause *clause_at(const Machine *m, const Scope *combinator, uint32_t index) {
    return object_of(m, combinator->clauses[index]);
}

/* A timeout's duration, or its deadline, stays in its register. */
static Time timeout_delay(const Machine *m, const Strand *strand) {
    return deadline_time_left(m, *operand_a(m, strand));
}

static bool keeps_result(const Machine *m, const Scope *combinator) {
    return rules_of_combinator(m, combinator)->decision == EXPIRY_AWAITS_RESULT;
}

static bool is_complete(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    return combining->unfinished == 0 ||
           (combining->settled && combining->placement == PLACE_TASKS &&
            !keeps_result(m, combinator));
}

static void wake_if_complete(Machine *m, const Scope *combinator) {
    if (!is_complete(m, combinator))
        return;
    const Link *mark = queue_mark(m);
    strand_wake(m, owner_of(m, combinator));
    if (owner_of(m, combinator)->settles_in_job)
        queue_hasten_since(m, mark);
}

static void settle(Machine *m, Scope *combinator, uint32_t decider) {
    Combining *combining = &combinator->combining;
    combining->settled = true;
    combining->decider = decider;
    combining->polling = false;
    timer_clear(m, &combinator->timer);
    if (combining->unfinished > 0 && combining->placement != PLACE_TASKS)
        cancel_members(m, combinator, cancel_kind(m));
}

/* To drop the wait for a borrowed coroutine is not to drop the coroutine. */
static Decision as_it_shows(const Machine *m, const Scope *combinator, Decision decision) {
    bool drops = decision == LOSERS_DROPPED || decision == EXPIRY_DROPS;
    for (uint32_t i = 0; drops && i < combinator->combining.count; i++) {
        const Scope *inner = combinator_of(m, operand_at(m, combinator, i));
        if (inner && inner->combining.kind == COMBINE_BORROW &&
            operand_at(m, combinator, i)->routine == m->bytecode->awaiter_routine)
            return decision == LOSERS_DROPPED ? LOSER_IS_LEFT : EXPIRY_LEAVES;
    }
    return decision;
}

/* The choice is moot for operands that end because the whole combinator was cancelled. */
static Decision decide_live(Machine *m, const Scope *combinator, const Strand *subject) {
    Decision decision = rules_of_combinator(m, combinator)->decision;
    if (m->tracing && !combinator->cancel)
        decide_for(m, combinator->variant, RULE_COMBINE, as_it_shows(m, combinator, decision),
                   subject);
    return decision;
}

static bool settles(Machine *m, const Scope *combinator, const Strand *operand) {
    switch ((Combinator)combinator->combining.kind) {
    case COMBINE_JOIN:
        return strand_has_failed(operand) &&
               decide_live(m, combinator, operand) != JOIN_KEEPS_WAITING;
    case COMBINE_RACE: decide_live(m, combinator, operand); break;
    case COMBINE_TIMEOUT:
    case COMBINE_SHIELD:
    case COMBINE_BORROW: break;
    }
    return true;
}

/* To WhenAll, a task that a token has stopped was cancelled, and has not failed. */
static bool has_real_error(const Machine *m, const Strand *operand) {
    return strand_has_failed(operand) && !strand_was_cancelled(m, operand) &&
           operand->value != m->cancelled;
}

static void note_first_error(const Machine *m, Scope *combinator, const Clause *clause) {
    if (rules_of(m, combinator->variant)->join_prefers_earliest &&
        !combinator->combining.first_error && has_real_error(m, object_of(m, clause->operand)))
        combinator->combining.first_error = clause->index + 1;
}

void combine_notify(Machine *m, Clause *clause) {
    Scope *combinator = at(m, clause->scope);
    if (combinator->kind == SCOPE_OF_GROUP) {
        group_type.on_member_end(m, combinator, clause);
        return;
    }
    clause->object.flags &= ~CLAUSE_LINKED;
    combinator->combining.unfinished--;
    note_first_error(m, combinator, clause);
    if (!combinator->combining.settled && settles(m, combinator, object_of(m, clause->operand)))
        settle(m, combinator, clause->index);
    wake_if_complete(m, combinator);
}

void combine_operand_over(Machine *m, Clause *clause) {
    const Scope *scope = at(m, clause->scope);
    if (scope->combining.placement == PLACE_TASKS && rules_of_combinator(m, scope)->by_callback)
        queue_push(m, &clause->link);
    else
        combine_notify(m, clause);
}

bool combine_only_awaits_callbacks(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    if (combining->kind != COMBINE_JOIN || combining->placement != PLACE_TASKS ||
        !combining->watching || !rules_of_combinator(m, combinator)->by_callback)
        return false;
    for (uint32_t i = 0; i < combining->count; i++)
        if (!strand_is_over(operand_at(m, combinator, i)) &&
            !task_lags(m, operand_at(m, combinator, i)))
            return false;
    return true;
}

void combine_expire(Machine *m, Scope *combinator) {
    Combining *combining = &combinator->combining;
    Strand *operand = operand_at(m, combinator, 0);
    Decision decision = decide_live(m, combinator, operand);
    /* A sleeping timer that was woken by a cancellation has not expired. */
    combining->expired = decision != EXPIRY_DISCARDS || !combinator->cancel;
    if (decision == EXPIRY_AWAITS_RESULT) {
        cancel_strand(m, operand, cancel_kind(m));
    } else if (decision == EXPIRY_DROPS) {
        strand_wake(m, owner_of(m, combinator));
    } else {
        settle(m, combinator, combining->count);
        wake_if_complete(m, combinator);
    }
}

/* Starting. */

static bool is_promise(const Machine *m, Value operand) {
    return value_is(operand, KIND_FRAME) &&
           routine_is_promise(m, routine_of(m, object_of(m, operand)));
}

/* wait_for sets its timer before it runs a coroutine, but after the call of a gather() or shield().
 */
static void place_timeout(Machine *m, Strand *strand, Scope *combinator) {
    Combining *combining = &combinator->combining;
    Time delay = timeout_delay(m, strand);
    bool keeps = keeps_result(m, combinator);
    combining->instant =
        delay == 0 && (keeps || m->rules.toolkit.sleep_zero[m->option] == ZERO_GOES_ON);
    /* A loop of callbacks has no time to run the operand inline: it cancels it as a task. */
    if (keeps && combining->instant && rules_of_combinator(m, combinator)->by_callback)
        combining->placement = PLACE_TASKS;
    if (keeps && !combining->instant) {
        if (!is_promise(m, clause_at(m, combinator, 0)->operand))
            combinator->timer = timer_set(m, delay, combinator);
    } else if (delay > 0 && m->rules.toolkit.deadline_at_call) {
        deadline_fix(m, operand_a(m, strand));
    }
}

void combine_set_operand(Machine *m, Scope *combinator, uint32_t index, Value operand) {
    Clause *clause = heap_new(&m->heap, KIND_CLAUSE, sizeof *clause);
    clause->scope = ref_of(m, combinator);
    clause->index = index;
    clause->operand = operand;
    combinator->clauses[index] = value_of(m, clause);
}

bool combine_begin(Machine *m, Strand *strand, Combinator kind, Value *operands, uint32_t count) {
    if (!heap_fits(&m->heap, (uint64_t)count * OPERAND_BYTES))
        return false;
    Scope *combinator = scope_open(m, strand, SCOPE_OF_COMBINATOR, count);
    Combining *combining = &combinator->combining;
    combining->kind = kind;
    combinator->variant = variant_at(m, top_frame(m, strand));
    const CombinatorRules *rules = rules_of_combinator(m, combinator);
    combining->placement = rules->placement;
    combining->unfinished = count;
    combining->only_waits = kind == COMBINE_JOIN;
    for (uint32_t i = 0; i < count; i++) {
        combining->only_waits &= value_is(operands[i], KIND_TASK);
        combine_set_operand(m, combinator, i, take(&operands[i]));
    }
    static const char *const names[] = {"join", "race", "timeout", "shield"};
    if (m->tracing)
        report_event(m, RULE_COMBINE,
                     kind == COMBINE_SHIELD
                         ? decision_to_show(m, combinator->variant, rules->decision)
                         : NO_DECISION,
                     NULL, names[kind]);
    if (kind == COMBINE_TIMEOUT)
        place_timeout(m, strand, combinator);
    strand->phase = PHASE_COMBINE;
    combine_step(m, strand);
    return false;
}

static void start_arm(Machine *m, Scope *combinator, Clause *clause, Frame *frame) {
    Strand *arm = strand_new(m, KIND_ARM, frame, combinator);
    clause->operand = value_of(m, arm);
    ring_append(&m->heap, &combinator->combining.woken, &arm->link);
    combinator->combining.woken_count++;
    report(m, RULE_SPAWN, arm);
}

/* Returns whether the owner goes on, as it does unless the operand starts eagerly. */
ALWAYS_INLINE bool start_operand(Machine *m, Strand *strand, Scope *combinator, Clause *clause) {
    Placement placement = combinator->combining.placement;
    uint16_t shielded = combinator->combining.kind == COMBINE_SHIELD ? TASK_DETACHED : 0;
    bool is_handle = value_is(clause->operand, KIND_TASK);
    if (is_handle && placement == PLACE_TASKS) {
        ((Object *)object_of(m, clause->operand))->flags |= shielded;
        return true;
    }
    const Routine *awaiter = &m->routines[m->bytecode->awaiter_routine];
    Frame *frame =
        is_handle ? frame_new(m, awaiter, &clause->operand) : object_of(m, clause->operand);
    if (placement == PLACE_STRANDS) {
        start_arm(m, combinator, clause, frame);
        return true;
    }
    bool is_child = placement == PLACE_CHILDREN;
    Strand *task = strand_new(m, KIND_TASK, frame, is_child ? combinator : program_scope(m));
    task->object.flags |= TASK_RETRIEVED | shielded | (is_child ? 0 : TASK_CLAIMED);
    task->is_transparent = routine_is_promise(m, &m->routines[task->routine]);
    clause->operand = value_of(m, task);
    Decision decision = decide(m, RULE_SPAWN, m->rules.eagerness.on_spawn, task);
    return task_launch(m, strand, task, decision != SPAWN_QUEUES || task->is_transparent);
}

/* Callbacks run even for work that is done, unless a wait for all of it can skip suspending. */
static void watch_finished(Machine *m, const Combining *combining, Clause *clause) {
    if (combining->kind == COMBINE_RACE || m->rules.suspension.on_finished == FINISHED_GIVES_WAY)
        combine_operand_over(m, clause);
    else
        combine_notify(m, clause);
}

static void watch_operands(Machine *m, Strand *strand, Scope *combinator) {
    Combining *combining = &combinator->combining;
    combining->watching = true;
    for (uint32_t i = 0; i < combining->count; i++) {
        Clause *clause = clause_at(m, combinator, i);
        Strand *operand = object_of(m, clause->operand);
        task_retrieve(m, operand);
        clause->object.flags |= CLAUSE_LINKED;
        if (strand_is_over(operand))
            watch_finished(m, combining, clause);
        else
            ring_append(&m->heap, &operand->waiters, &clause->link);
    }
    if (strand->cancel && !combinator_can_be_left(combinator))
        cancel_new_wait(m, strand);
    /* asyncio's timeout counts only the requests that come after it has begun. */
    if (combining->kind == COMBINE_TIMEOUT && combining->placement == PLACE_STRANDS &&
        rules_of_combinator(m, combinator)->by_callback && !strand->cancel && m->past_version == 0)
        combinator->object.flags &= ~SCOPE_OUTER_CANCEL;
    if (combining->instant && !combining->settled && keeps_result(m, combinator))
        combine_expire(m, combinator);
}

/* Returns true once all have started. An inner gather() exists before the outer one is called. */
static bool start_operands(Machine *m, Strand *strand, Scope *combinator) {
    Combining *combining = &combinator->combining;
    bool was_overtaken = combining->cursor > 0 || combining->first > 0;
    if (was_overtaken && must_wait(m, m->combining_footprint))
        return false;
    bool promises_first =
        m->rules.toolkit.wrapped_waits == WRAPPED_CALLS && combining->placement == PLACE_TASKS;
    while (promises_first && combining->first < combining->count) {
        Clause *clause = clause_at(m, combinator, combining->first++);
        if (is_promise(m, clause->operand) && !start_operand(m, strand, combinator, clause))
            return false;
    }
    while (combining->cursor < combining->count)
        if (!start_operand(m, strand, combinator, clause_at(m, combinator, combining->cursor++)))
            return false;
    watch_operands(m, strand, combinator);
    return true;
}

/* Ending. */

void clause_unlink(Machine *m, Clause *clause) {
    if (strand_is_over(object_of(m, clause->operand)))
        queue_remove(m, &clause->link);
    else
        link_remove(&m->heap, &clause->link);
}

void combine_close(Machine *m, Strand *strand) {
    Scope *combinator = combinator_of(m, strand);
    if (combinator->combining.kind == COMBINE_BORROW && combinator->combining.unfinished > 0) {
        pinned_park(m, strand);
        return;
    }
    timer_clear(m, &combinator->timer);
    for (uint32_t i = 0; i < combinator->combining.count; i++) {
        Clause *clause = clause_at(m, combinator, i);
        if (clause->object.flags & CLAUSE_LINKED)
            clause_unlink(m, clause);
        release(m, clause->operand);
        heap_free(&m->heap, &clause->object);
    }
    combinator->combining.count = 0;
    scope_pop(m, strand);
}

static void end_cancelled(Machine *m, Strand *strand) {
    strand->reason = REASON_THROW;
    strand->site = strand_address(m, strand);
    strand->value = m->cancellation;
}

/* The operand whose error a join that has waited for all rethrows, or NULL. */
static Strand *worst_operand(const Machine *m, const Scope *combinator) {
    if (combinator->combining.first_error)
        return operand_at(m, combinator, combinator->combining.first_error - 1);
    Strand *cancelled = NULL;
    for (uint32_t i = 0; i < combinator->combining.count; i++) {
        Strand *operand = operand_at(m, combinator, i);
        if (has_real_error(m, operand))
            return operand;
        if (!cancelled && strand_has_failed(operand))
            cancelled = operand;
    }
    return cancelled;
}

static void end_join(Machine *m, Strand *strand, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    Strand *failed = worst_operand(m, combinator);
    if (failed) {
        strand_take_result(m, strand, failed);
        return;
    }
    /* The cancellation was passed on, and is owed to the caller even if no operand threw it. */
    if (combinator->object.flags & SCOPE_OUTER_CANCEL && !strand->cancel &&
        combining->placement == PLACE_TASKS) {
        end_cancelled(m, strand);
        return;
    }
    strand->value = list_new(&m->heap, combining->count);
    for (uint32_t i = 0; i < combining->count && strand->value != VALUE_NONE; i++)
        list_items(&m->heap, strand->value)->values[i] =
            retain(m, operand_at(m, combinator, i)->value);
}

static void end_timeout(Machine *m, Strand *strand, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    Strand *operand = operand_at(m, combinator, 0);
    bool by_timer = combining->decider == combining->count;
    bool absorbs = keeps_result(m, combinator) && strand_was_cancelled(m, operand) &&
                   !(combinator->object.flags & SCOPE_OUTER_CANCEL);
    bool has_fallback = m->code[top_frame(m, strand)->pc].b > 2;
    if (combining->expired && (by_timer || absorbs))
        strand->value = has_fallback ? retain(m, operand_a(m, strand)[2]) : VALUE_NONE;
    else if (by_timer)
        end_cancelled(m, strand);
    else
        strand_take_result(m, strand, operand);
}

static Strand *decider_of(const Machine *m, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    if (combining->kind == COMBINE_RACE &&
        rules_of(m, combinator->variant)->race_prefers_first_listed)
        for (uint32_t i = 0; i < combining->decider; i++)
            if (strand_is_over(operand_at(m, combinator, i)))
                return operand_at(m, combinator, i);
    return operand_at(m, combinator, combining->decider);
}

static void conclude(Machine *m, Strand *strand, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    bool has_suspended = combining->suspended;
    if (strand->cancel > CANCEL_THROW && has_suspended) {
        combine_close(m, strand);
        cancel_raise(m, strand);
        return;
    }
    if (combining->kind == COMBINE_TIMEOUT)
        end_timeout(m, strand, combinator);
    else if (combining->settled)
        strand_take_result(m, strand, decider_of(m, combinator));
    else
        end_join(m, strand, combinator);
    if (strand->value == VALUE_END)
        strand->value = stream_end(m, top_frame(m, strand));
    scope_rethrow(m, strand, combinator);
    combine_close(m, strand);
    (has_suspended ? strand_deliver : strand_await_done)(m, strand);
}

/* Waiting. */

/* Whether the operand's first poll has used up a deadline that was fixed before it. */
static bool is_late_for_timer(const Machine *m, const Strand *strand, const Scope *combinator) {
    const Combining *combining = &combinator->combining;
    return combining->polling && combinator->timer == VALUE_NONE &&
           combining->kind == COMBINE_TIMEOUT && !combining->expired &&
           value_is(*operand_a(m, strand), KIND_DEADLINE) && timeout_delay(m, strand) == 0;
}

/* A deadline that has passed is a sleep of no length, which may have two ways to go. */
static bool must_choose_lateness(Machine *m, Combining *combining, Footprint footprint) {
    const Decision *zero = m->rules.toolkit.sleep_zero;
    if (must_choose(m, footprint, zero[0] != zero[1] ? 2 : 1))
        return true;
    combining->instant = zero[zero[0] != zero[1] && m->option] == ZERO_GOES_ON;
    return false;
}

/* A timer that races with the operand is set only once the operand has had its first chance. */
static void start_late_timer(Machine *m, Strand *strand, Scope *combinator) {
    Combining *combining = &combinator->combining;
    if (combining->instant) {
        combine_expire(m, combinator);
        return;
    }
    bool wakes_at_once = combinator->cancel && combining->placement == PLACE_CHILDREN;
    Value length = *operand_a(m, strand);
    combinator->timer =
        wakes_at_once ? timer_set(m, 0, combinator)
                      : deadline_set_timer(m, length, deadline_time_left(m, length), combinator);
}

static void wait_for_operands(Machine *m, Strand *strand, Scope *combinator) {
    Combining *combining = &combinator->combining;
    bool is_timed = combining->kind == COMBINE_TIMEOUT && !combining->settled;
    if (is_timed && !combining->expired && combinator->timer == VALUE_NONE)
        start_late_timer(m, strand, combinator);
    if (is_timed && combining->expired && !keeps_result(m, combinator)) {
        if (!combining->settled)
            settle(m, combinator, combining->count);
        return;
    }
    combining->suspended = true;
    if (combining->woken_count > 0) {
        strand_give_way(m, strand, WAIT_OPERANDS);
        return;
    }
    strand_suspend(m, strand, WAIT_OPERANDS);
    if (strand->cancel && combinator_can_be_left(combinator))
        cancel_new_wait(m, strand);
}

void combine_step(Machine *m, Strand *strand) {
    Scope *combinator = combinator_of(m, strand);
    Combining *combining = &combinator->combining;
    if (!combining->watching && !start_operands(m, strand, combinator))
        return;
    if (combining->placement == PLACE_STRANDS && combining->unfinished > 0) {
        Footprint footprint = combining->only_waits ? FOOTPRINT_AWAIT : m->combining_footprint;
        bool pauses = is_late_for_timer(m, strand, combinator)
                          ? must_choose_lateness(m, combining, footprint)
                          : must_choose(m, footprint, poll_options(m, combinator));
        if (pauses || poll_next_arm(m, combinator))
            return;
    }
    if (is_complete(m, combinator))
        conclude(m, strand, combinator);
    else
        wait_for_operands(m, strand, combinator);
}
