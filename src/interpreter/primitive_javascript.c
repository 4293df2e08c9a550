/* The primitives of lang/javascript/primitives.h that concern Node's event loop. */
#include "interpreter/primitives.h"
#include "tasks/shutdown.h"
#include "toolkit/toolkit.h"

bool primitive_on_event_loop(const Step *step) {
    return step_result(step, value_boolean(has_job_queue(step->m)));
}

bool primitive_idle(const Step *step) {
    if (!has_job_queue(step->m))
        return builtin_yield_now(step);
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    queue_defer(step->m, step->strand);
    return strand_suspend(step->m, step->strand, WAIT_YIELD);
}

/*
 * The turn that begins may or may not find the clock a millisecond further on, which decides
 * between `setTimeout(f, 0)` and `setImmediate(g)`. After the main script it usually does, and
 * later on it usually does not. Returns false if the worker must pause for that choice.
 */
static bool begin_loop_turn(Machine *m, bool is_first) {
    State *state = m->state;
    Time soon = time_after(state->now, m->rules.scheduler.timer_floor);
    Time next = timers_next_deadline(m);
    bool is_close = !m->os && next <= soon;
    if (must_choose(m, FOOTPRINT_ANY, is_close ? 2 : 1))
        return false;
    if (is_close && is_first == (m->option == 0))
        timers_advance(m, next);
    state->turn_began = state->now;
    return true;
}

bool primitive_after_timers(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "s"))
        return false;
    if (!has_job_queue(m))
        return builtin_yield_now(step);
    const String *turn = string_argument(step, 0);
    if (string_reads(turn, "present") ? must_wait(m, FOOTPRINT_ANY)
                                      : !begin_loop_turn(m, string_reads(turn, "first")))
        return false;
    step->strand->value = timer_set_after_turn(m, step->strand);
    return strand_suspend(m, step->strand, WAIT_TIMER);
}

bool primitive_has_ready_task(const Step *step) {
    Machine *m = step->m;
    return !must_wait(m, FOOTPRINT_ANY) &&
           step_result(step, value_boolean(!ring_is_empty(&m->heap, &m->state->ready)));
}

bool primitive_run_now(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "t") || must_wait(m, FOOTPRINT_ANY))
        return false;
    Strand *task = task_behind(m, *step->a);
    bool runs = has_job_queue(m) && task && task->status == STATUS_QUEUED;
    step_result(step, VALUE_NONE);
    if (runs)
        strand_run_inline(m, task);
    return !runs;
}

bool primitive_peek(const Step *step) {
    Machine *m = step->m;
    if (value_is(*step->a, KIND_FRAME))
        return step_result(step, VALUE_NONE);
    if (!primitive_takes(step, "t") || must_wait(m, FOOTPRINT_ANY))
        return false;
    if (!promise_is_settled(m, *step->a))
        return step_result(step, VALUE_NONE);
    bool has_failed;
    Value result = settled_result(m, *step->a, &has_failed);
    return step_result(step, list_of(&m->heap, (Value[]){value_boolean(!has_failed), result}, 2));
}

bool primitive_take_unhandled(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    Value failures = list_new(&m->heap, 0);
    while (!ring_is_empty(&m->heap, &m->state->unhandled) && !m->heap.exhausted) {
        Strand *task = (Strand *)job_of(link_next(&m->heap, &m->state->unhandled));
        list_append(&m->heap, failures,
                    list_of(&m->heap, (Value[]){task->value, value_of(m, task)}, 2));
        task_retrieve(m, task);
    }
    return step_result(step, failures);
}

/* The strand's `site` is still where the error was thrown. */
bool primitive_abort(const Step *step) {
    Machine *m = step->m;
    if (m->rules.propagation.on_failure != ERROR_IS_FATAL)
        return step_result(step, VALUE_NONE);
    return !must_wait(m, FOOTPRINT_ANY) &&
           shutdown_abort(m, retain(m, *step->a), step->strand->site);
}
