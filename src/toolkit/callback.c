/* after() and then(). Each callback runs in a detached task. */
#include "scheduler/scheduler.h"
#include "toolkit/toolkit.h"

bool check_callback(const Step *step, Value function, uint32_t arguments, bool must_be_plain,
                    const char *construct) {
    const Routine *routine = routine_of_value(step->m, function);
    if (!routine)
        return STEP_FAIL(step, "%s needs a function, not %s", construct, value_noun(function));
    if (routine->source && routine->source->is_generator)
        return STEP_FAIL(step, "%s cannot call the generator %s", construct, routine->name);
    if (must_be_plain && routine->is_async)
        return STEP_FAIL(step, "%s needs a plain function, but %s is async", construct,
                         routine->name);
    bool has_defaults = arguments > 0 && arguments < routine->parameters &&
                        arguments + routine->defaults >= routine->parameters;
    if (!routine_accepts(routine, arguments) && !has_defaults)
        return STEP_FAIL(step, "%s passes %s, but %s takes %u", construct,
                         arguments ? "one argument" : "no arguments", routine->name,
                         routine->parameters);
    return true;
}

/* asyncio finds a timer of no length due as its next turn begins, and calls it last in that turn.
 */
static bool ends_next_turn(const Machine *m, const Strand *callback) {
    const SchedulerRules *loop = &m->rules.scheduler;
    return m->rules.toolkit.after_runs_at_fire && is_plain_callback(m, callback) &&
           loop->in_turns && !loop->in_batches;
}

/* The task waits for its timer before its first poll, so the timer is set now, in order. */
bool builtin_after(const Step *step) {
    Machine *m = step->m;
    if (!check_duration(step, *step->a, "after") ||
        !check_callback(step, step->a[1], 0, false, "after") || must_wait(m, FOOTPRINT_ANY))
        return false;
    Value none = VALUE_NONE;
    Strand *task = task_detach_timer(step, frame_of_call(m, step->a[1], &none));
    Time delay = duration_of(m, *step->a);
    if (delay == 0 && ends_next_turn(m, task)) {
        queue_defer(m, task);
    } else if (delay == 0 && m->rules.toolkit.sleep_zero[0] == ZERO_GOES_ON &&
               m->past_version == 0) {
        queue_push(m, &task->link); /* Task.Delay(0) is done already */
    } else {
        task->status = STATUS_WAITING;
        task->value = timer_set(m, delay, task);
        if (task->cancel)
            cancel_new_wait(m, task);
    }
    return step_result(step, value_of(m, task));
}

/* The task may start at once, to take its place among the waiters, but never calls back at once.
 */
bool method_then(const Step *step) {
    Machine *m = step->m;
    if (!value_is(*step->a, KIND_TASK) && !value_is(*step->a, KIND_PROMISE))
        return STEP_FAIL(step, "then needs a promise or a task, not %s", value_noun(*step->a));
    const Routine *callback = routine_of_value(m, step->a[1]);
    bool takes_value = !callback || callback->parameters > 0;
    if (!check_callback(step, step->a[1], takes_value, false, "then") ||
        must_wait(m, FOOTPRINT_ANY))
        return false;
    bool suspends =
        !promise_is_settled(m, *step->a) || m->rules.suspension.on_finished == FINISHED_GIVES_WAY;
    /* Where results are adopted, that is how an async callback is waited for. */
    bool awaits_callback =
        callback->is_async && (m->rules.toolkit.returned_task != RESULT_IS_ADOPTED ||
                               m->rules.eagerness.on_call == CALL_MAKES_COROUTINE);
    Helper helper = awaits_callback ? HELPER_THEN_AWAIT : HELPER_THEN;
    Strand *task = task_detach_new(step, frame_new(m, helper_routine(m, helper), step->a));
    task->is_continuation = true;
    step_result(step, value_of(m, task));
    return task_launch(m, step->strand, task, suspends && m->rules.toolkit.then_starts_at_once);
}
