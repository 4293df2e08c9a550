/* Waiting on a resource. */
#include "tasks/resource.h"
#include "scheduler/scheduler.h"

#include <string.h>

void *resource_new(Machine *m, Kind kind, size_t size) {
    Object *resource = heap_new(&m->heap, kind, size);
    memset(resource + 1, 0, size - sizeof *resource);
    resource->count += m->keeps_ends && resource_type(kind)->lose && kind != KIND_GENERATOR;
    return resource;
}

/* Some runtimes look for a cancellation before they try the operation. */
static bool notices_first(Machine *m, Strand *strand) {
    if (strand->cancel != CANCEL_THROW)
        return false;
    if (m->rules.cancel.before_wait == BEFORE_WAIT_GIVES_WAY)
        return !strand_give_way(m, strand, WAIT_BUDGET);
    return m->rules.cancel.before_wait == BEFORE_WAIT_THROWS &&
           !resource_type_of(*operand_a(m, strand))->awaits_tasks &&
           !cancel_raise_at_wait(m, strand);
}

Footprint resource_footprint(Value resource) {
    return resource_type_of(resource)->only_wakes ? FOOTPRINT_SCHEDULE : FOOTPRINT_ANY;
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
    if (m->rules.scheduler.budget && m->worker->spent >= m->rules.scheduler.budget)
        return strand_give_way(m, strand, WAIT_BUDGET);
    return !notices_first(m, strand);
}

static bool gives_way(Machine *m) {
    if (m->is_retry)
        return false;
    return decide(m, RULE_AWAIT, m->rules.toolkit.uncontended, NULL) == UNCONTENDED_SUSPENDS ||
           decide(m, RULE_AWAIT, m->rules.suspension.on_finished, NULL) == FINISHED_GIVES_WAY;
}

static bool finish(const Step *step, Value result, Wait if_giving_way) {
    Machine *m = step->m;
    m->worker->spent += m->rules.scheduler.budget > 0;
    if (!gives_way(m))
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

void resource_serve_all(Machine *m, Link *ring, Value result) {
    Link *mark = queue_mark(m);
    for (Strand *waiter; (waiter = resource_first_waiter(m, ring));)
        resource_serve(m, waiter, retain(m, result));
    queue_tie_waiters(m, mark);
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
