/* The primitives by which asyncio's tasks, futures and callbacks are the machine's own. */
#include "interpreter/primitives.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

/* Coroutines. */

bool primitive_op(const Step *step) {
    if (value_is(*step->a, KIND_FRAME))
        ((Object *)resource_of(step))->flags &= ~FRAME_JUST_CALLED;
    return step_next(step);
}

static Frame *coroutine_argument(const Step *step) {
    return value_is(*step->a, KIND_FRAME) ? resource_of(step) : NULL;
}

bool primitive_is_started(const Step *step) {
    const Frame *frame = coroutine_argument(step);
    return step_result(step, value_boolean(frame && frame->object.flags & FRAME_STARTED));
}

/* A frame that has been left has no registers. */
bool primitive_abandon(const Step *step) {
    Frame *frame = coroutine_argument(step);
    bool is_idle = frame && (!(frame->object.flags & FRAME_STARTED) || frame->register_count == 0);
    if (is_idle) {
        frame->object.flags |= FRAME_STARTED;
        frame_clear(step->m, frame, 0);
        frame->register_count = 0;
    }
    return step_result(step, value_boolean(is_idle));
}

/* Warnings. */

bool primitive_warn(const Step *step) {
    if (!primitive_takes(step, "s"))
        return false;
    const String *text = string_argument(step, 0);
    warn_at(step->m, strand_address(step->m, step->strand), "%.*s", (int)text->length, text->bytes);
    return step_result(step, VALUE_NONE);
}

/* Notes. */

static Value *note_of(const Machine *m, Value holder) {
    return value_is(holder, KIND_PROMISE) ? promise_note(m, holder)
                                          : &((Strand *)object_of(m, holder))->annex[ANNEX_NOTE];
}

bool primitive_note(const Step *step) {
    return primitive_takes(step, "t") &&
           step_result(step, retain(step->m, *note_of(step->m, *step->a)));
}

bool primitive_set_note(const Step *step) {
    if (!primitive_takes(step, "t"))
        return false;
    store(step->m, note_of(step->m, *step->a), take(&step->a[1]));
    return step_result(step, VALUE_NONE);
}

/* Tasks. */

/* The count of a task that has been lost is a link, and so can take no handle. */
static bool give_handle(const Step *step, const Strand *strand) {
    if (strand->object.flags & TASK_LOST)
        return STEP_FAIL(step, "the task has been dropped");
    return step_result(step, retain(step->m, value_of(step->m, strand)));
}

bool primitive_strand(const Step *step) {
    return give_handle(step, step->strand);
}

/* The strand whose await, join or timeout has made this one; or NULL if it is a task by its own
 * right. Some profiles make a task of every call that is awaited. */
static Strand *principal_of(const Machine *m, const Strand *strand) {
    if (is_entry(strand) || strand->annex[ANNEX_NOTE] != VALUE_NONE)
        return NULL;
    const Scope *parent = at(m, strand->parent);
    if (parent->kind == SCOPE_OF_COMBINATOR)
        return parent->object.flags & SCOPE_PARKED ? NULL : owner_of(m, parent);
    if (!(strand->object.flags & TASK_CLAIMED) || strand->object.flags & TASK_BLOCKING)
        return NULL;
    if (strand->starter || ring_is_empty(&m->heap, &strand->waiters))
        return at_or_null(m, strand->starter);
    Object *waiter = job_of(link_next(&m->heap, &strand->waiters));
    return waiter->kind == KIND_CLAUSE ? owner_of(m, at(m, ((const Clause *)waiter)->scope))
                                       : (Strand *)waiter;
}

static const Strand *task_in_hand(const Step *step) {
    const Strand *task = step->strand;
    for (const Strand *principal; (principal = principal_of(step->m, task));)
        task = principal;
    return task;
}

bool primitive_task(const Step *step) {
    const Strand *task = task_in_hand(step);
    return task->is_callback || is_arm(task) ? step_result(step, VALUE_NONE)
                                             : give_handle(step, task);
}

bool primitive_is_entry(const Step *step) {
    return step_result(step, value_boolean(is_entry(task_in_hand(step))));
}

bool primitive_is_in_thread(const Step *step) {
    return step_result(step, value_boolean(step->strand->object.flags & TASK_BLOCKING));
}

bool primitive_context(const Step *step) {
    return step_result(step, retain(step->m, step->strand->annex[ANNEX_CONTEXT]));
}

/* Each strand on the way to the task has a copy. */
bool primitive_set_context(const Step *step) {
    Machine *m = step->m;
    for (Strand *strand = step->strand; strand; strand = principal_of(m, strand))
        store(m, &strand->annex[ANNEX_CONTEXT], retain(m, *step->a));
    return step_result(step, VALUE_NONE);
}

bool primitive_start_now(const Step *step) {
    Machine *m = step->m;
    if (!value_is(*step->a, KIND_FRAME))
        return STEP_FAIL(step, "%s is not a coroutine", value_noun(*step->a));
    if (must_wait(m, FOOTPRINT_ANY) || !op_claim(step, step->a, "an eager task"))
        return false;
    Strand *task = task_detach_new(step, object_of(m, take(step->a)));
    task->annex[ANNEX_NOTE] = take(&step->a[1]);
    step_result(step, value_of(m, task));
    return task_launch(m, step->strand, task, true);
}

bool primitive_noted_tasks(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    Value tasks = list_new(&m->heap, 0);
    collect_strands(m, &m->pending);
    m->fuel -= (int64_t)m->pending.count;
    for (size_t i = 0; i < m->pending.count && !m->heap.exhausted; i++) {
        const Strand *task = at(m, m->pending.items[i]);
        if (task->annex[ANNEX_NOTE] != VALUE_NONE && task->cancel != CANCEL_KILL &&
            !strand_is_over(task) && !(task->object.flags & TASK_LOST) &&
            list_append(&m->heap, tasks, value_of(m, task)))
            retain(m, value_of(m, task));
    }
    return step_result(step, tasks);
}

/* Futures. */

bool primitive_outcome(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "t") || must_wait(m, FOOTPRINT_ANY))
        return false;
    if (!promise_is_settled(m, *step->a))
        return STEP_FAIL(step, "_outcome needs something that has ended");
    Strand *task = task_behind(m, *step->a);
    if (task) {
        task_retrieve(m, task);
        strand_take_result(m, step->strand, task);
        return strand_deliver(m, step->strand);
    }
    bool has_failed;
    Value result = retain(m, settled_result(m, *step->a, &has_failed));
    return has_failed ? unwind_begin(m, step->strand, REASON_THROW, result)
                      : step_result(step, result);
}

static bool takes_promise(const Step *step) {
    return value_is(*step->a, KIND_PROMISE) ||
           STEP_FAIL(step, "%s is not a promise", value_noun(*step->a));
}

bool primitive_fulfil(const Step *step) {
    return takes_promise(step) && op_resolve(step);
}

bool primitive_has_waiters(const Step *step) {
    return takes_promise(step) && !must_wait(step->m, FOOTPRINT_ANY) &&
           step_result(step, value_boolean(promise_has_waiters(step->m, *step->a)));
}

static bool joins_by_callback(const Machine *m) {
    const CombinatorRules *join = &m->rules.combinators[COMBINE_JOIN];
    return join->by_callback && join->placement == PLACE_TASKS &&
           m->rules.eagerness.on_call == CALL_MAKES_COROUTINE;
}

bool primitive_joins_by_callback(const Step *step) {
    return step_result(step, value_boolean(joins_by_callback(step->m)));
}

/* It counts as pure, so that a search keeps its reductions under the profiles that never call it.
 */
bool primitive_stand_for(const Step *step) {
    return builtin_relay(step);
}

bool primitive_catch_up(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) && !task_catches_up(step->m, *step->a) &&
           step_result(step, VALUE_NONE);
}

/* Callbacks. */

bool primitive_callback(const Step *step) {
    Machine *m = step->m;
    if (!check_callback(step, *step->a, 0, true, "a callback") || must_wait(m, FOOTPRINT_ANY))
        return false;
    bool at_once = value_is_true(m, step->a[1]);
    Value none = VALUE_NONE;
    Strand *callback = task_detach_new(step, frame_of_call(m, *step->a, &none));
    callback->is_callback = callback->is_continuation = true;
    step_result(step, value_of(m, callback));
    return task_launch(m, step->strand, callback, at_once);
}

/* Its await gives none, in a later turn. */
bool primitive_withdraw(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "t") || must_wait(m, FOOTPRINT_ANY))
        return false;
    Strand *callback = value_is(*step->a, KIND_TASK) ? resource_of(step) : NULL;
    bool waits = callback && callback->status == STATUS_WAITING &&
                 (callback->wait == WAIT_TASK || callback->wait == WAIT_RESOURCE);
    if (waits) {
        link_remove(&m->heap, &callback->link);
        callback->wait = WAIT_YIELD;
        strand_wake(m, callback);
    }
    return step_result(step, value_boolean(waits));
}

bool primitive_end_turn_with(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "t") || must_wait(m, FOOTPRINT_ANY))
        return false;
    Strand *task = value_is(*step->a, KIND_TASK) ? resource_of(step) : NULL;
    if (task && task->status == STATUS_QUEUED && m->rules.scheduler.in_turns) {
        queue_remove(m, &task->link);
        ring_append(&m->heap, &m->state->ready, &task->link);
    }
    return step_result(step, VALUE_NONE);
}

/* Errors that an `except` or a `with` lets pass. */

bool primitive_thrown_at(const Step *step) {
    return step_result(step, value_small(step->strand->site));
}

bool primitive_rethrow(const Step *step) {
    uint32_t site = (uint32_t)value_as_small(step->a[1]);
    unwind_begin(step->m, step->strand, REASON_THROW, take(step->a));
    step->strand->site = site;
    return false;
}
