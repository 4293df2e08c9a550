/* promise(): a result that some other code supplies. */
#include "scheduler/scheduler.h"
#include "toolkit/toolkit.h"

enum {
    PROMISE_SETTLED = 1 << 0,
    PROMISE_HAS_FAILED = 1 << 1, /* its `result` is an error, or a cancellation */
    PROMISE_FOLLOWS = 1 << 2,    /* its `result` is a task, which is awaited in its place */
};

typedef struct {
    Object object;
    Value result, note;
    Link waiters;
    uint8_t variant;
} Promise;

static const ToolkitRules *rules_of_promise(const Machine *m, const Promise *promise) {
    return &rules_of(m, promise->variant)->toolkit;
}

bool builtin_promise(const Step *step) {
    Machine *m = step->m;
    Items *resolve = items_new(&m->heap, KIND_CLOSURE, 1, 1);
    if (!resolve)
        return false;
    Promise *promise = resource_new(m, KIND_PROMISE, sizeof *promise);
    ring_init(&m->heap, &promise->waiters);
    promise->variant = variant_at(m, step->frame);
    resolve->routine = m->bytecode->helpers[HELPER_RESOLVE];
    resolve->values[0] = retain(m, value_of(m, promise));
    return resource_give_pair(step, value_of(m, resolve), value_of(m, promise));
}

/* The promise is resolved with another, or with a task. A new task waits for that one, and takes
 * over the waiters. */
static bool follow(const Step *step, Promise *promise) {
    Machine *m = step->m;
    Strand *follower =
        task_detach_new(step, frame_new(m, helper_routine(m, HELPER_ADOPT), &promise->result));
    promise->object.flags |= PROMISE_FOLLOWS;
    promise->result = value_of(m, follower);
    for (Strand *waiter; (waiter = resource_first_waiter(m, &promise->waiters));) {
        link_remove(&m->heap, &waiter->link);
        ring_append(&m->heap, &follower->waiters, &waiter->link);
        waiter->wait = WAIT_TASK;
        store(m, operand_a(m, waiter), retain(m, promise->result));
        task_retrieve(m, follower);
    }
    step_result(step, VALUE_NONE);
    return task_launch(m, step->strand, follower, true);
}

/* Only the first call counts. */
bool op_resolve(const Step *step) {
    Machine *m = step->m;
    Promise *promise = resource_of(step);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    if (promise->object.flags & PROMISE_SETTLED)
        return step_result(step, VALUE_NONE);
    promise->object.flags |= PROMISE_SETTLED;
    promise->result = take(&step->a[1]);
    if (is_adoptable(promise->result) &&
        decide(m, RULE_AWAIT, m->rules.toolkit.returned_task, NULL) == RESULT_IS_ADOPTED)
        return follow(step, promise);
    const Link *mark = queue_mark(m);
    for (Strand *waiter; (waiter = resource_first_waiter(m, &promise->waiters));)
        resource_serve(m, waiter, retain(m, promise->result));
    return resource_end_signal(step, mark, promise->variant);
}

/* Only a task's error can be unhandled, so the promise follows a new one that fails at once. */
static bool fail_unheard(const Step *step, Promise *promise) {
    Machine *m = step->m;
    Value none = VALUE_NONE;
    Strand *task = task_detach_new(step, frame_new(m, helper_routine(m, HELPER_ADOPT), &none));
    task->phase = PHASE_UNWIND;
    task->reason = REASON_THROW;
    task->value = take(&step->a[1]);
    promise->object.flags |= PROMISE_SETTLED | PROMISE_FOLLOWS;
    promise->result = value_of(m, task);
    step_result(step, VALUE_NONE);
    return task_launch(m, step->strand, task, true);
}

bool promise_reject(const Step *step) {
    Machine *m = step->m;
    if (!value_is(*step->a, KIND_PROMISE))
        return STEP_FAIL(step, "cannot reject %s", value_noun(*step->a));
    Promise *promise = resource_of(step);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    if (promise->object.flags & PROMISE_SETTLED)
        return step_result(step, VALUE_NONE);
    if (m->rules.propagation.on_failure == ERROR_IS_FATAL &&
        ring_is_empty(&m->heap, &promise->waiters))
        return fail_unheard(step, promise);
    promise->object.flags |= PROMISE_SETTLED | PROMISE_HAS_FAILED;
    promise->result = take(&step->a[1]);
    const Link *mark = queue_mark(m);
    for (Strand *waiter; (waiter = resource_first_waiter(m, &promise->waiters));)
        resource_refuse(m, waiter, retain(m, promise->result));
    return resource_end_signal(step, mark, promise->variant);
}

Strand *task_behind(const Machine *m, Value source) {
    const Promise *promise = value_is(source, KIND_PROMISE) ? object_of(m, source) : NULL;
    if (promise && !(promise->object.flags & PROMISE_FOLLOWS))
        return NULL;
    return object_of(m, promise ? promise->result : source);
}

bool promise_is_settled(const Machine *m, Value source) {
    const Strand *task = task_behind(m, source);
    return task ? strand_is_over(task) : ((Object *)object_of(m, source))->flags & PROMISE_SETTLED;
}

Value settled_result(const Machine *m, Value source, bool *has_failed) {
    const Strand *task = task_behind(m, source);
    if (!task) {
        const Promise *promise = object_of(m, source);
        *has_failed = promise->object.flags & PROMISE_HAS_FAILED;
        return promise->result;
    }
    *has_failed = strand_has_failed(task);
    return strand_was_cancelled(m, task) ? m->cancellation : task->value;
}

Value *promise_note(const Machine *m, Value promise) {
    return &((Promise *)object_of(m, promise))->note;
}

bool promise_has_waiters(const Machine *m, Value promise) {
    return !ring_is_empty(&m->heap, &((const Promise *)object_of(m, promise))->waiters);
}

static bool await_promise(const Step *step) {
    Machine *m = step->m;
    Promise *promise = resource_of(step);
    if (!resource_begin(step))
        return false;
    if (promise->object.flags & PROMISE_FOLLOWS) {
        store(m, step->a, retain(m, promise->result));
        return true; /* the instruction runs again, to await that task */
    }
    if (promise->object.flags & PROMISE_HAS_FAILED) {
        unwind_begin(m, step->strand, REASON_THROW, retain(m, promise->result));
        return promise->result != m->cancellation && resource_conclude(step);
    }
    return promise->object.flags & PROMISE_SETTLED
               ? resource_found_set(step, retain(m, promise->result))
               : resource_wait(step, &promise->waiters);
}

/* Cancellation. */

/* Wakes all its waiters, in their order. One that was `cancelled` itself has left the ring, but its
 * link still says where it stood. */
static void make_void(Machine *m, Promise *promise, Strand *cancelled) {
    promise->object.flags |= PROMISE_SETTLED | PROMISE_HAS_FAILED;
    promise->result = m->cancellation;
    Ref behind = cancelled ? cancelled->link.next : 0;
    for (Strand *waiter; (waiter = resource_first_waiter(m, &promise->waiters));) {
        if (cancelled && ref_of(m, &waiter->link) == behind)
            strand_wake(m, cancelled);
        resource_refuse(m, waiter, m->cancellation);
    }
}

/* Whether it stands for a callback on the promise: that of `then`, or of a shield. */
static bool only_watches(const Machine *m, const Strand *waiter) {
    return waiter->is_continuation || (waiter->routine == m->bytecode->awaiter_routine &&
                                       waiter->object.flags & TASK_DETACHED);
}

/* asyncio cancels the future that a task awaits. */
static void on_interrupt(Machine *m, void *resource, Strand *cancelled) {
    Promise *promise = resource;
    if (only_watches(m, cancelled) ||
        decide_for(m, promise->variant, RULE_CANCEL, rules_of_promise(m, promise)->promise_cancel,
                   cancelled) != PROMISE_IS_CANCELLED)
        return;
    make_void(m, promise, cancelled);
}

static bool cancel(const Step *step) {
    Promise *promise = resource_of(step);
    if (rules_of_promise(step->m, promise)->promise_cancel != PROMISE_IS_CANCELLED)
        return STEP_FAIL(step, "cancel needs a task, not a promise");
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    if (!(promise->object.flags & PROMISE_SETTLED))
        make_void(step->m, promise, NULL);
    return step_result(step, VALUE_NONE);
}

static bool ignores_cancel(const Machine *m, const void *promise) {
    return rules_of_promise(m, promise)->promise_cancel == PROMISE_HOLDS_WAITER;
}

static void on_ignored_cancel(Machine *m, void *promise, Strand *waiter) {
    decide_for(m, ((Promise *)promise)->variant, RULE_CANCEL, PROMISE_HOLDS_WAITER, waiter);
}

static void put_key(KeyWalk *walk, const void *resource) {
    const Promise *promise = resource;
    key_put_ring(walk, &promise->waiters);
    key_put(walk, promise->variant);
}

static void describe(const Machine *m, Text *out, const void *promise, const Strand *waiter) {
    text_add(out, "a promise");
    if (waiter->cancel && ignores_cancel(m, promise))
        text_add(out, ", whose wait cannot be cancelled");
}

const ResourceType promise_type = {
    .noun = "a promise",
    RESOURCE_VALUES(Promise, result, 2),
    .put_key = put_key,
    .on_interrupt = on_interrupt,
    .ignores_cancel = ignores_cancel,
    .on_ignored_cancel = on_ignored_cancel,
    .describe_wait = describe,
    .await = await_promise,
    .cancel = cancel,
    .methods = {[METHOD_THEN] = method_then},
};
