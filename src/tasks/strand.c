/* The life of a strand: start, suspend, wake, resume and finish. */
#include "scheduler/scheduler.h"
#include "state/errors.h"
#include "tasks/combine.h"
#include "tasks/culprit.h"
#include "tasks/describe.h"
#include "tasks/resource.h"
#include "tasks/shutdown.h"

Strand *strand_allocate_with_annex(Machine *m, Kind kind) {
    Strand *strand = heap_new(&m->heap, kind, sizeof *strand + ANNEX_SIZE * sizeof(Value));
    for (unsigned i = 0; i < ANNEX_SIZE; i++)
        strand->annex[i] = VALUE_NONE;
    const Strand *maker = at_or_null(m, m->worker->strand);
    if (maker)
        strand->annex[ANNEX_CONTEXT] = retain(m, maker->annex[ANNEX_CONTEXT]);
    return strand;
}

/* A C# task has the context of the thread that it starts on, so one that starts inside a block_on
 * on the pool stays there. Nor does a bare wait that is blocked on, such as a sleep, need a
 * context. */
static bool inherits_pool(const Machine *m, const Strand *starter, const Strand *task) {
    if (m->rules.eagerness.on_call != CALL_STARTS_TASK)
        return false;
    if (task->holds_thread)
        return starter->is_of_pool || starter->object.flags & TASK_BLOCKING;
    return starter->is_of_pool || (starter->holds_thread && m->routines[task->routine].is_stand_in);
}

bool task_launch(Machine *m, Strand *strand, Strand *task, bool at_once) {
    if (!at_once) {
        queue_push(m, &task->link);
        return true;
    }
    task->status = STATUS_RUNNING;
    task->starter = ref_of(m, strand);
    if (UNLIKELY(strand->is_of_pool || strand->holds_thread || task->holds_thread))
        task->is_of_pool = inherits_pool(m, strand, task);
    m->worker->strand = ref_of(m, task);
    return false;
}

Strand *strand_first_woken(const Machine *m, const Link *mark) {
    Object *job = queue_first_since(m, mark);
    while (job && job->kind == KIND_TASK && ((Strand *)job)->is_continuation)
        job = queue_first_since(m, &((Strand *)job)->link);
    /* A lone thread is a context of its own, to which the pool can only post. */
    if (m->rules.scheduler.threads == 1 && m->worker >= &m->state->workers[m->first_helper])
        return NULL;
    return job && job->kind == KIND_TASK && !needs_entry_thread(m, job) ? (Strand *)job : NULL;
}

void strand_run_inline(Machine *m, Strand *task) {
    queue_remove(m, &task->link);
    task->status = STATUS_RUNNING;
    task->starter = m->worker->strand;
    m->worker->strand = ref_of(m, task);
}

/* The worker goes back to whoever polled or started the strand, or falls idle. */
ALWAYS_INLINE void hand_back(Machine *m, Strand *strand) {
    if (UNLIKELY(m->state->busy_actors))
        actor_type.on_stop(m, strand);
    if (is_arm(strand)) {
        m->worker->strand = ((Scope *)at(m, strand->parent))->owner;
    } else if (strand->holds_thread && strand->status != STATUS_DONE) {
        if (strand->status == STATUS_WAITING)
            strand_block(m, TIME_NEVER);
    } else {
        m->worker->strand = strand->starter;
        strand->starter = 0;
    }
}

/* A task that was cancelled during a poll deals with it at the end of that poll, not the next. */
static void unlatch(Machine *m, Strand *task) {
    Cancel cancel = task->latched;
    task->latched = CANCEL_NONE;
    cancel_strand(m, task, cancel);
    if (task->status == STATUS_QUEUED)
        strand_run_inline(m, task);
}

static bool suspend(Machine *m, Strand *strand, Wait wait, bool wakes_at_once) {
    if (m->tracing)
        report_event(m, RULE_SUSPEND, NO_DECISION, NULL,
                     wait_description(m, strand, wakes_at_once ? WAIT_YIELD : wait));
    strand->wait = wait;
    strand->status = STATUS_WAITING;
    strand->phase = PHASE_RESUME;
    if (wakes_at_once)
        strand_wake(m, strand);
    else if (strand->cancel && wait != WAIT_OPERANDS && wait != WAIT_SCOPE)
        cancel_new_wait(m, strand);
    if (strand->cancel)
        cancel_end_turn(m, strand);
    hand_back(m, strand);
    if (strand->latched)
        unlatch(m, strand);
    return false;
}

bool strand_suspend(Machine *m, Strand *strand, Wait wait) {
    return suspend(m, strand, wait, false);
}

bool strand_give_way(Machine *m, Strand *strand, Wait wait) {
    return suspend(m, strand, wait, true);
}

bool strand_deliver(Machine *m, Strand *strand) {
    if (strand->reason == REASON_RETURN)
        return give_result(m, strand, take(&strand->value));
    strand->phase = PHASE_UNWIND;
    return false;
}

/* A promise that is settled from the start takes no turn: each await of it will. */
bool strand_gives_way_when_done(Machine *m, const Strand *strand) {
    if (strand->is_transparent && strand->wait == WAIT_START && !top_frame(m, strand)->caller)
        return false;
    return decide(m, RULE_AWAIT, m->rules.suspension.on_finished, NULL) == FINISHED_GIVES_WAY;
}

bool strand_await_done(Machine *m, Strand *strand) {
    return strand_gives_way_when_done(m, strand) ? strand_give_way(m, strand, WAIT_YIELD)
                                                 : strand_deliver(m, strand);
}

bool strand_block(Machine *m, Time until) {
    report(m, RULE_BLOCK, NULL);
    cancel_end_turn(m, at(m, m->worker->strand));
    thread_block(m, until);
    return false;
}

void strand_wake_waiters(Machine *m, Strand *strand) {
    if (ring_is_empty(&m->heap, &strand->waiters))
        return;
    Link *mark = queue_mark(m);
    while (!ring_is_empty(&m->heap, &strand->waiters)) {
        Link *link = link_next(&m->heap, &strand->waiters);
        link_remove(&m->heap, link);
        if (job_of(link)->kind == KIND_CLAUSE)
            combine_operand_over(m, (Clause *)job_of(link));
        else
            strand_wake(m, (Strand *)job_of(link));
    }
    queue_tie_waiters(m, mark);
}

void task_retrieve(Machine *m, Strand *task) {
    bool was_unhandled = task->object.flags & TASK_UNHANDLED;
    task->object.flags = (task->object.flags & ~TASK_UNHANDLED) | TASK_RETRIEVED;
    if (was_unhandled) {
        link_remove(&m->heap, &task->link);
        release(m, value_of(m, task));
    }
}

/* The cancellation with which the source has ended. asyncio gives one with a message only once, and
 * its callbacks do not take it. */
static Value take_cancellation(Machine *m, const Strand *strand, Strand *source) {
    bool has_thrown = source->reason == REASON_THROW && is_cancellation(m, source->value);
    if (has_thrown && error_carried(m, source->value) == VALUE_NONE)
        return retain(m, source->value);
    if (strand->is_callback || (strand->is_transparent && !combinator_of(m, strand)))
        return m->cancellation;
    if (!has_thrown)
        return cancel_take_error(m, source);
    Value cancellation = source->value;
    source->value = m->cancellation;
    return cancellation;
}

void strand_take_result(Machine *m, Strand *strand, Strand *source) {
    if (!strand_was_cancelled(m, source)) {
        strand->reason = source->reason;
        strand->site = source->site;
        store(m, &strand->value, retain(m, source->value));
        return;
    }
    bool is_ordinary = m->rules.cancel.handle_throws_error && !combinator_of(m, strand) &&
                       !(source->object.flags & TASK_CLAIMED);
    strand->reason = REASON_THROW;
    strand->site = strand_address(m, strand);
    store(m, &strand->value, is_ordinary ? m->cancelled : take_cancellation(m, strand, source));
}

static void skip_unstarted(Machine *m, Strand *strand) {
    Frame *frame = top_frame(m, strand);
    frame_clear(m, frame, 0);
    strand->site = frame->pc;
    strand->frame = 0;
    release(m, value_of(m, frame));
    strand->reason = REASON_DROP;
    strand->phase = PHASE_FINISH;
}

/* Whether it is the operand of asyncio's wait_for, which is a part of its caller's own code. A
 * cancellation that is pending goes in with it, and comes out again if no await has thrown it. */
static bool shares_cancellation(const Machine *m, const Strand *strand) {
    const Scope *parent = is_arm(strand) ? at(m, strand->parent) : NULL;
    return parent && strand->cancel == CANCEL_THROW && !cancel_stays(m, CANCEL_THROW) &&
           parent->combining.kind == COMBINE_TIMEOUT &&
           rules_of_combinator(m, parent)->by_callback &&
           (parent->object.flags & SCOPE_OUTER_CANCEL || !parent->combining.expired) &&
           m->past_version == 0;
}

static void give_cancellation_back(Machine *m, Strand *arm) {
    Strand *owner = owner_of(m, at(m, arm->parent));
    owner->cancel = CANCEL_THROW;
    if (m->has_annexes)
        store(m, &owner->annex[ANNEX_CANCELLATION], take(&arm->annex[ANNEX_CANCELLATION]));
}

static void start(Machine *m, Strand *strand) {
    strand->phase = PHASE_EXECUTE;
    if (!strand->cancel || shares_cancellation(m, strand))
        return;
    /* A callback whose timer was cleared has lost its reason to run. */
    bool is_void = strand->cancel == CANCEL_KILL || strand->object.flags & STRAND_INTERRUPTED;
    Decision decision = is_void ? UNSTARTED_IS_SKIPPED : m->rules.cancel.unstarted;
    if (decide(m, RULE_CANCEL_UNSTARTED, decision, strand) == UNSTARTED_IS_SKIPPED)
        skip_unstarted(m, strand);
}

/* Returns true if the cancellation takes the place of what the strand waited for. */
static bool notice_cancel(Machine *m, Strand *strand) {
    Decision decision = NOTICES_NOW;
    bool was_interrupted = strand->object.flags & STRAND_INTERRUPTED;
    if (was_interrupted)
        strand->object.flags &= ~STRAND_INTERRUPTED;
    else if (strand->cancel == CANCEL_THROW)
        decision = decide(m, RULE_CANCEL_NOTICE, m->rules.cancel.on_resume[strand->wait], strand);

    if (decision == NOTICES_NEXT_TURN) {
        strand->object.flags |= STRAND_INTERRUPTED;
        strand_give_way(m, strand, WAIT_YIELD);
    } else if (decision == NOTICES_NOW && strand->wait == WAIT_RESOURCE &&
               (!was_interrupted || strand->object.flags & STRAND_RETRIES)) {
        strand->phase = PHASE_FORFEIT;
    } else if (decision == NOTICES_NOW) {
        if (combinator_of(m, strand))
            combine_close(m, strand);
        cancel_raise(m, strand);
    }
    return decision != NOTICES_NOTHING;
}

/* A strand cannot leave a scope, or a combinator that owns its operands, before they end. */
static bool can_notice(const Machine *m, const Strand *strand) {
    if (strand->wait == WAIT_OPERANDS)
        return combinator_can_be_left(combinator_of(m, strand));
    return strand->wait != WAIT_START && strand->wait != WAIT_SCOPE &&
           !cancel_is_ignored_by_wait(m, strand);
}

void resume_step(Machine *m, Strand *strand) {
    report(m, RULE_SCHEDULE, NULL);
    if (strand->cancel && can_notice(m, strand) && notice_cancel(m, strand))
        return;
    switch ((Wait)strand->wait) {
    case WAIT_START: start(m, strand); break;
    case WAIT_BUDGET: strand->phase = PHASE_EXECUTE; break;
    case WAIT_OPERANDS: combine_resume(m, strand); break;
    case WAIT_SCOPE: strand->phase = PHASE_CLOSE_SCOPE; break;
    case WAIT_TASK:
        spend_budget(m);
        strand_take_result(m, strand, object_of(m, *operand_a(m, strand)));
        strand_deliver(m, strand);
        break;
    case WAIT_RESOURCE: resource_resume(m, strand); break;
    case WAIT_TIMER:
        spend_budget(m);
        strand_deliver(m, strand);
        break;
    case WAIT_YIELD:
    case WAIT_NEVER: strand_deliver(m, strand); break;
    }
}

static void propagate(Machine *m, Strand *task) {
    Scope *scope = at(m, is_entry(task) ? m->state->program : task->parent);
    Decision decision = m->rules.propagation.on_failure;
    if (!is_entry(task) && !is_cancellation(m, task->value))
        culprit_note_failure(m, task);
    if (scope->kind == SCOPE_OF_GROUP)
        return;
    if (decision == ERROR_FAILS_SCOPE && scope->kind == SCOPE_OF_PROGRAM &&
        m->rules.destruction.at[END_OF_PROGRAM] == EXIT_SWEEPS)
        return;
    if (is_cancellation(m, task->value) && !is_entry(task)) {
        /* Only a cancellation of the whole scope is the scope's business. */
        if (decision == ERROR_FAILS_SCOPE && scope->cancel && !scope_uses_callbacks(m, scope))
            scope_fail(m, scope, task->value, task->site);
        return;
    }
    if (!is_entry(task))
        decide(m, RULE_TASK_DONE, decision, task);
    if (decision == ERROR_FAILS_SCOPE) {
        task_retrieve(m, task);
        scope_fail(m, scope, task->value, task->site);
    } else if (decision == ERROR_IS_FATAL && is_plain_callback(m, task) &&
               task->object.count == 1) {
        /* With no handle there is no promise to reject, and the process ends at once. */
        task_retrieve(m, task);
        shutdown_abort(m, retain(m, task->value), task->site);
    } else if (decision == ERROR_IS_FATAL &&
               (is_entry(task) || !(task->object.flags & (TASK_RETRIEVED | TASK_LOST)))) {
        task->object.flags |= TASK_UNHANDLED;
        task->object.count++;
        ring_append(&m->heap, &m->state->unhandled, &task->link);
    }
}

static const char *ending_description(const Machine *m, const Strand *strand) {
    if (strand_was_cancelled(m, strand))
        return "cancelled";
    return strand->reason == REASON_THROW ? "failed" : "returned";
}

/* Nobody else holds an arm, or a task that has not left its starter, but either may cancel others.
 */
static bool finish_must_wait(Machine *m, const Strand *strand) {
    if (is_arm(strand))
        return m->combining_footprint == FOOTPRINT_ANY && must_wait(m, FOOTPRINT_ANY);
    if (strand->starter && strand->wait == WAIT_START && strand->reason == REASON_RETURN)
        return false;
    if (!m->concurrent || strand->reason != REASON_RETURN || is_entry(strand))
        return must_wait(m, FOOTPRINT_ANY);
    const Scope *scope = at(m, strand->parent);
    bool may_win = scope->kind == SCOPE_OF_COMBINATOR && scope->combining.kind != COMBINE_JOIN;
    /* A result that nobody takes is dropped here, and may be the last end of a channel. */
    bool may_close =
        value_kind(strand->value) > KIND_STRING && bytecode_uses(m->bytecode, BUILTIN_CHANNEL);
    return must_wait(m, may_win || may_close ? FOOTPRINT_ANY : FOOTPRINT_FINISH);
}

bool routine_is_promise(const Machine *m, const Routine *routine) {
    WrappedWaits wrapped = m->rules.toolkit.wrapped_waits;
    if (wrapped == WRAPPED_ALL || !routine->is_stand_in)
        return false;
    Instruction call = stand_in_call(m, routine);
    return wrapped == WRAPPED_NONE || call.op == OP_AWAIT ||
           (call.op == OP_BUILTIN && (call.c == BUILTIN_JOIN || call.c == BUILTIN_SHIELD));
}

bool task_lags(const Machine *m, const Strand *task) {
    return task->is_transparent && task->status == STATUS_QUEUED &&
           m->rules.toolkit.wrapped_waits == WRAPPED_CALLS && m->rules.scheduler.in_turns &&
           m->past_version == 0;
}

bool task_catches_up(Machine *m, Value value) {
    Strand *task = value_is(value, KIND_TASK) ? object_of(m, value) : NULL;
    if (!task || !task_lags(m, task))
        return false;
    const Link *mark = queue_mark(m);
    strand_wake_waiters(m, task);
    for (Object *job; (job = queue_first_since(m, mark));) {
        Link *link = &((Strand *)job)->link;
        link_remove(&m->heap, link);
        link_insert_before(&m->heap, &task->link, link);
    }
    strand_run_inline(m, task);
    return true;
}

/* Returns a waiter that is to go on inside the task that has ended, or NULL. Where any task may
 * run next on any worker, that is no different from a queued one, unless the task is itself inside
 * another, which it then holds up. */
static Strand *tell_waiters(Machine *m, Strand *strand) {
    if (ring_is_empty(&m->heap, &strand->waiters))
        return NULL;
    const Link *mark = queue_mark(m);
    strand_wake_waiters(m, strand);
    if (is_arm(strand))
        return NULL;
    if (strand->is_transparent && !strand->starter)
        queue_hasten_since(m, mark);
    bool is_inline = m->rules.toolkit.waiter_start == WAITER_RUNS_INLINE &&
                     (strand->starter || !m->rules.scheduler.any_task_next) &&
                     !(strand->object.flags & TASK_BLOCKING);
    return is_inline ? strand_first_woken(m, mark) : NULL;
}

void finish_step(Machine *m, Strand *strand) {
    if (finish_must_wait(m, strand))
        return;
    /* A request that no await has thrown yet still ends the task as cancelled. */
    if (strand->cancel == CANCEL_THROW && strand->reason == REASON_RETURN && !is_arm(strand) &&
        m->rules.cancel.replaces_result && !cancel_stays(m, CANCEL_THROW)) {
        strand->reason = REASON_THROW;
        store(m, &strand->value, cancel_take_error(m, strand));
    }
    if (strand->cancel && shares_cancellation(m, strand))
        give_cancellation_back(m, strand);
    if (m->tracing && !(strand->object.flags & TASK_ENDED))
        report_event(m, RULE_TASK_DONE, NO_DECISION, NULL, ending_description(m, strand));
    if (m->rules.toolkit.scope_by_callback && scope_queue_callback(m, strand)) {
        strand_wake_waiters(m, strand);
        hand_back(m, strand);
        return;
    }

    /* A count of its own keeps it alive while those who hear of its end let go of it. */
    bool is_counted = !(strand->object.flags & TASK_LOST);
    strand->object.count += is_counted;
    strand->status = STATUS_DONE;
    if (strand->locks_owned > 0)
        mutex_type.on_owner_end(m);
    strand->cancel = strand->latched = CANCEL_NONE;
    Strand *successor = tell_waiters(m, strand);
    if (strand->reason == REASON_THROW && !is_arm(strand) && !(strand->object.flags & TASK_CLAIMED))
        propagate(m, strand);
    if (!is_entry(strand))
        scope_leave(m, strand);
    hand_back(m, strand);
    if (successor)
        strand_run_inline(m, successor);
    if (m->state->stage != STAGE_RUNNING || is_entry(strand))
        shutdown_on_task_done(m, strand);
    if (is_counted)
        release(m, value_of(m, strand));
}
