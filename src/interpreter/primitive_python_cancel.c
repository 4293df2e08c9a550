/* The primitives for what Python adds to cancellation: messages, counts, and deadlines that move.
 */
#include "interpreter/primitives.h"
#include "state/errors.h"
#include "tasks/combine.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

/* Messages. */

bool primitive_cancellation_with(const Step *step) {
    return step_result(step, error_new(&step->m->heap, ERROR_KIND_CANCELLED, take(step->a)));
}

bool primitive_carried(const Step *step) {
    return step_result(step, retain(step->m, error_carried(step->m, *step->a)));
}

static Strand *task_argument(const Step *step) {
    if (value_is(*step->a, KIND_TASK) || value_is(*step->a, KIND_ARM))
        return resource_of(step);
    STEP_FAIL(step, "%s is not a task", value_noun(*step->a));
    return NULL;
}

/* Whether it stands for a gather() whose operands have all ended, which nothing can cancel. */
static bool only_awaits_callbacks(const Machine *m, const Strand *task) {
    const Scope *join = task->is_transparent ? combinator_of(m, task) : NULL;
    return join && combine_only_awaits_callbacks(m, join);
}

/* Whether the last request has gone through a gather() that returns its operands' exceptions. That
 * raises the cancellation of whichever operand ends last, which the machine does not keep. */
static bool has_passed_relay(const Machine *m) {
    for (size_t i = 0; i < m->visited.count; i++) {
        const Strand *strand = at(m, m->visited.items[i]);
        if (strand->is_transparent && !m->routines[strand->routine].is_stand_in)
            return true;
    }
    return false;
}

bool primitive_cancel_with(const Step *step) {
    Machine *m = step->m;
    Strand *task = task_argument(step);
    if (!task || must_wait(m, FOOTPRINT_ANY))
        return false;
    if (only_awaits_callbacks(m, task))
        return step_result(step, value_boolean(false));
    bool has_message = step->a[1] != m->cancellation;
    if (has_message)
        cancel_set_error(m, task, step->a[1]);
    m->visited.count = 0;
    if (!task_cancel(m, task))
        return false;
    if (has_message && has_passed_relay(m))
        return machine_refuse(
            m, "cancelling gather(return_exceptions=True) with a message is not supported");
    return step_result(step, value_boolean(true));
}

/* Counts. */

/* The arm that runs the code inside the strand's timeout, or NULL. */
static Strand *arm_inside(const Machine *m, const Strand *strand) {
    const Scope *timeout = combinator_of(m, strand);
    if (!timeout || timeout->combining.kind != COMBINE_TIMEOUT || !timeout->combining.watching)
        return NULL;
    return is_arm(operand_at(m, timeout, 0)) ? operand_at(m, timeout, 0) : NULL;
}

/* A timeout or a group cancels the task that it is in, and takes that back when it ends. */
static int64_t count_requests(const Machine *m, const Strand *task) {
    int64_t count = strand_cancel_requests(task);
    for (const Strand *strand = task; strand; strand = arm_inside(m, strand))
        for (const Scope *scope = at_or_null(m, strand->scope); scope;
             scope = at_or_null(m, scope->outer))
            count += scope->object.flags & SCOPE_CANCELLED_OWNER ||
                     (scope->combining.expired && scope->combining.placement == PLACE_STRANDS);
    return count;
}

bool primitive_cancel_requests(const Step *step) {
    const Strand *task = task_argument(step);
    return task && !must_wait(step->m, FOOTPRINT_ANY) &&
           step_result(step, value_small(count_requests(step->m, task)));
}

/* A wait that has been interrupted still throws. */
static void forget_cancellation(Machine *m, Strand *task) {
    for (Strand *strand = task; strand; strand = arm_inside(m, strand)) {
        strand->object.flags &= ~STRAND_WAS_CANCELLED;
        if (strand->cancel == CANCEL_THROW && !(strand->object.flags & STRAND_INTERRUPTED)) {
            strand->cancel = CANCEL_NONE;
            store(m, &strand->annex[ANNEX_CANCELLATION], VALUE_NONE);
        }
        for (Scope *scope = at_or_null(m, strand->scope); scope;
             scope = at_or_null(m, scope->outer))
            if (scope->kind != SCOPE_OF_COMBINATOR || scope->combining.kind == COMBINE_TIMEOUT)
                scope->object.flags &= ~SCOPE_OUTER_CANCEL;
    }
}

bool primitive_uncancel(const Step *step) {
    Machine *m = step->m;
    Strand *task = task_argument(step);
    if (!task || must_wait(m, FOOTPRINT_ANY))
        return false;
    int64_t own = strand_cancel_requests(task), all = count_requests(m, task);
    if (own == 0 && all > 0)
        return machine_refuse(m, "uncancel() of a timeout's or a group's request is not supported");
    if (own > 0)
        task->annex[ANNEX_CANCEL_REQUESTS] = own > 1 ? value_small(own - 1) : VALUE_NONE;
    if (all == 1)
        forget_cancellation(m, task);
    return step_result(step, VALUE_NONE);
}

/* The end of a loop. */

static bool is_inside_programs_try(const Machine *m, const Strand *strand) {
    for (const Frame *frame = at_or_null(m, strand->frame); frame;
         frame = at_or_null(m, frame->caller))
        if (site_at(m, frame->pc)->region && site_at(m, frame->pc)->at.line > 0)
            return true;
    return false;
}

bool primitive_kill_others(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    collect_strands(m, &m->pending);
    for (size_t i = 0; i < m->pending.count; i++) {
        const Strand *strand = at(m, m->pending.items[i]);
        if (strand != step->strand && is_inside_programs_try(m, strand))
            return step_result(step, value_boolean(false));
    }
    cancel_members(m, program_scope(m), CANCEL_KILL);
    program_scope(m)->cancel = CANCEL_NONE;
    return step_result(step, value_boolean(true));
}

/* Deadlines. */

/* The timeout that watches the block, or NULL. */
static Scope *timeout_of(const Machine *m, const Strand *block) {
    RING_FOR_EACH(link, &m->heap, &block->waiters) {
        const Clause *clause = (const Clause *)job_of(link);
        Scope *scope = clause->object.kind == KIND_CLAUSE ? at(m, clause->scope) : NULL;
        if (scope && scope->combining.kind == COMBINE_TIMEOUT)
            return scope;
    }
    return NULL;
}

bool primitive_has_expired(const Step *step) {
    const Strand *block = task_argument(step);
    if (!block || must_wait(step->m, FOOTPRINT_ANY))
        return false;
    const Scope *timeout = timeout_of(step->m, block);
    return step_result(step, value_boolean(timeout && timeout->combining.expired));
}

bool primitive_set_timeout(const Step *step) {
    Machine *m = step->m;
    const Strand *block = task_argument(step);
    if (!block || !check_duration(step, step->a[1], "a deadline") || must_wait(m, FOOTPRINT_ANY))
        return false;
    Scope *timeout = timeout_of(m, block);
    if (!timeout)
        return machine_refuse(m, "moving the deadline of this timeout is not supported");
    if (timeout->combining.expired || timeout->combining.settled)
        return step_result(step, VALUE_NONE);
    Time delay = duration_of(m, step->a[1]);
    timer_clear(m, &timeout->timer);
    if (delay > 0)
        timeout->timer = timer_set(m, delay, timeout);
    else
        combine_expire(m, timeout);
    return step_result(step, VALUE_NONE);
}
