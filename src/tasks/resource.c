/* Waiting on a resource. */
#include "tasks/resource.h"
#include "scheduler/scheduler.h"

#include <string.h>

void *resource_new(Machine *m, Kind kind, size_t size) {
    Object *resource = heap_new(&m->heap, kind, size);
    memset(resource + 1, 0, size - sizeof *resource);
    resource->count += m->keeps_ends && (kind == KIND_SENDER || kind == KIND_RECEIVER ||
                                         kind == KIND_STREAM || kind == KIND_LISTENER);
    return resource;
}

/* Some runtimes look for a cancellation before they try the operation. */
bool resource_notices_first(Machine *m, Strand *strand) {
    if (strand->cancel != CANCEL_THROW || resource_ignores_cancel(m, strand))
        return false;
    if (m->rules.cancel.before_wait == BEFORE_WAIT_GIVES_WAY)
        return !strand_give_way(m, strand, WAIT_BUDGET);
    return m->rules.cancel.before_wait == BEFORE_WAIT_THROWS &&
           !resource_type_of(*operand_a(m, strand))->awaits_tasks &&
           !cancel_raise_at_wait(m, strand);
}

static bool has_token_argument(Instruction call) {
    return call.op == OP_METHOD && call.b > 1 + method_signature((Method)call.c)->min_arguments;
}

Footprint resource_footprint(Value resource) {
    return resource_type_of(resource)->only_wakes ? FOOTPRINT_SCHEDULE : FOOTPRINT_ANY;
}

Value resource_token(const Machine *m, const Strand *strand) {
    Instruction call = m->code[top_frame(m, strand)->pc];
    return has_token_argument(call) ? operand_a(m, strand)[call.b - 1] : VALUE_NONE;
}

bool resource_fail(const Step *step, Value error) {
    unwind_begin(step->m, step->strand, REASON_THROW, error);
    if (step->m->rules.toolkit.wrapped_waits == WRAPPED_NONE)
        strand_await_done(step->m, step->strand);
    return false;
}

/* Throws if the operation's token is cancelled, or is no token. */
static bool check_token(const Step *step) {
    Value token = resource_token(step->m, step->strand);
    if (!value_is(token, KIND_TOKEN))
        return STEP_FAIL(step, "the last argument of %s must be a token, not %s",
                         method_signature((Method)step->instruction.c)->spelling,
                         value_noun(token));
    Object *object = object_of(step->m, token);
    object->flags |= TOKEN_GUARDS;
    bool has_happened =
        value_is(*step->a, KIND_EVENT) && ((Object *)resource_of(step))->flags & SIGNAL_SET;
    return has_happened || !(object->flags & SIGNAL_SET) || resource_fail(step, step->m->cancelled);
}

bool resource_begin(const Step *step) {
    return resource_begin_choice(step, 1);
}

bool resource_begin_choice(const Step *step, uint32_t options) {
    Machine *m = step->m;
    Strand *strand = step->strand;
    if (must_choose(m, resource_footprint(*step->a), options))
        return false;
    m->is_retry = strand->object.flags & STRAND_RETRIES;
    strand->object.flags &= ~STRAND_RETRIES;
    if (m->is_retry)
        return true;
    m->state->operations_begun++;
    if (is_out_of_budget(m))
        return strand_give_way(m, strand, WAIT_BUDGET);
    return !resource_notices_first(m, strand) &&
           (!has_token_argument(step->instruction) || check_token(step));
}

static bool gives_way(Machine *m, const Strand *strand) {
    if (m->is_retry)
        return false;
    return decide(m, RULE_AWAIT, m->rules.toolkit.uncontended, NULL) == UNCONTENDED_SUSPENDS ||
           strand_gives_way_when_done(m, strand);
}

static bool finish(const Step *step, Value result, Wait if_giving_way) {
    Machine *m = step->m;
    spend_budget(m);
    if (!gives_way(m, step->strand))
        return step_result(step, result);
    step->strand->value = result;
    return strand_give_way(m, step->strand, if_giving_way);
}

bool resource_done(const Step *step, Value result) {
    return finish(step, result, WAIT_RESOURCE);
}

bool resource_found_set(const Step *step, Value result) {
    return finish(step, result, step->m->rules.cancel.idle_wait);
}

bool resource_conclude(const Step *step) {
    return (step->m->is_retry ? strand_deliver : strand_await_done)(step->m, step->strand);
}

bool resource_wait(const Step *step, Link *ring) {
    ring_append(&step->m->heap, ring, &step->strand->link);
    return strand_suspend(step->m, step->strand, WAIT_RESOURCE);
}

static void leave_ring(Machine *m, Strand *waiter) {
    link_remove(&m->heap, &waiter->link);
    timer_clear(m, &waiter->value);
}

void resource_serve(Machine *m, Strand *waiter, Value result) {
    leave_ring(m, waiter);
    waiter->value = result;
    strand_wake(m, waiter);
}

void resource_refuse(Machine *m, Strand *waiter, Value error) {
    waiter->reason = REASON_THROW;
    waiter->site = strand_address(m, waiter);
    resource_serve(m, waiter, error);
}

void resource_retry(Machine *m, Strand *waiter) {
    waiter->object.flags |= STRAND_RETRIES;
    resource_serve(m, waiter, VALUE_NONE);
}

bool resource_end_signal(const Step *step, const Link *mark, uint8_t variant) {
    Machine *m = step->m;
    const Rules *rules = rules_of(m, variant);
    if (rules->scheduler.wakes_in_any_order)
        queue_tie_since(m, mark);
    Strand *first = strand_first_woken(m, mark);
    bool is_inline = first && decide_for(m, variant, RULE_WAKE, rules->toolkit.waiter_start,
                                         first) == WAITER_RUNS_INLINE;
    step_result(step, VALUE_NONE);
    if (is_inline)
        strand_run_inline(m, first);
    return !is_inline;
}

bool resource_give_pair(const Step *step, Value first, Value second) {
    Value pair = list_new(&step->m->heap, 2);
    if (pair == VALUE_NONE)
        return false;
    list_items(&step->m->heap, pair)->values[0] = first;
    list_items(&step->m->heap, pair)->values[1] = second;
    return step_result(step, pair);
}

static Object *awaited_by(const Machine *m, const Strand *waiter) {
    return object_of(m, *operand_a(m, waiter));
}

Wait resource_wait_class(const Machine *m, const Strand *waiter) {
    bool awaits_tasks =
        waiter->wait == WAIT_RESOURCE && resource_type(awaited_by(m, waiter)->kind)->awaits_tasks;
    return awaits_tasks ? WAIT_TASK : (Wait)waiter->wait;
}

bool resource_ignores_cancel(const Machine *m, const Strand *strand) {
    const ResourceType *type = resource_type_of(*operand_a(m, strand));
    return type->ignores_cancel && type->ignores_cancel(m, awaited_by(m, strand));
}

void resource_interrupt(Machine *m, Strand *waiter) {
    Object *resource = awaited_by(m, waiter);
    leave_ring(m, waiter);
    if (resource_type(resource->kind)->on_interrupt)
        resource_type(resource->kind)->on_interrupt(m, resource, waiter);
}

void resource_resume(Machine *m, Strand *waiter) {
    if (waiter->object.flags & STRAND_RETRIES)
        waiter->phase = PHASE_EXECUTE;
    else
        strand_deliver(m, waiter);
}

void forfeit_step(Machine *m, Strand *waiter) {
    Object *resource = awaited_by(m, waiter);
    if (resource_type(resource->kind)->on_forfeit && waiter->reason == REASON_RETURN) {
        if (must_wait(m, FOOTPRINT_ANY))
            return;
        resource_type(resource->kind)->on_forfeit(m, resource, waiter);
    }
    waiter->object.flags &= ~STRAND_RETRIES;
    cancel_raise(m, waiter);
}
