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

/* In steps of the clock: how long a real turn of the loop may take, and how long it usually does.
 */
typedef struct {
    uint32_t most, usual;
} Lag;

static const Lag QUICK_TURN = {1, 0}, SLOW_TURN = {5, 3};

/*
 * Real code takes time, so a new turn may find timers due that the virtual clock has not reached.
 * That decides between `setTimeout(f, 0)` and `setImmediate(g)`. Returns false if the worker must
 * pause for the choice.
 */
static bool begin_loop_turn(Machine *m, Lag lag) {
    State *state = m->state;
    Time tick = m->rules.scheduler.timer_floor;
    uint32_t lags = 1; /* a bit for each that makes a difference */
    timers_collect(m, time_after(state->now, lag.most * tick), SIZE_MAX);
    for (size_t i = 0; i < m->pending.count && !m->os; i++) {
        Time left = ((const Timer *)at(m, m->pending.items[i]))->deadline - state->now;
        lags |= left > 0 ? 1u << (left + tick - 1) / tick : 0;
    }
    if (must_choose(m, FOOTPRINT_ANY, (uint32_t)__builtin_popcount(lags)))
        return false;
    uint32_t chosen = lag.usual; /* the options count down from there, and wrap round */
    for (uint32_t skips = lags == 1 ? 0 : m->option; !(lags >> chosen & 1) || skips-- > 0;)
        chosen = chosen > 0 ? chosen - 1 : lag.most;
    if (chosen > 0)
        timers_advance(m, time_after(state->now, chosen * tick));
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
    Lag lag = string_reads(turn, "slow") ? SLOW_TURN : QUICK_TURN;
    if (string_reads(turn, "present") ? must_wait(m, FOOTPRINT_ANY) : !begin_loop_turn(m, lag))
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

bool primitive_settle_in_job(const Step *step) {
    step->strand->settles_in_job = has_job_queue(step->m);
    return step_result(step, VALUE_NONE);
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
