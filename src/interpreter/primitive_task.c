/* The primitives on tasks and promises that both languages need. */
#include "interpreter/primitives.h"
#include "tasks/host.h"
#include "tasks/shutdown.h"
#include "toolkit/toolkit.h"

bool primitive_run(const Step *step) {
    if (!host_can_wait(step->m, step->strand))
        return STEP_FAIL(step, "an event loop cannot be run from here");
    if (!op_claim(step, step->a, "the event loop"))
        return false;
    if (value_is(*step->a, KIND_TASK))
        op_wrap(step->m, step->a);
    report(step->m, RULE_BLOCK_WAIT, NULL);
    host_begin_waiting(step->m, object_of(step->m, take(step->a)));
    return true;
}

bool primitive_exit(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) && shutdown_at_once(step->m);
}

static const char *state_name(const Machine *m, Value source) {
    bool has_failed;
    Value result = settled_result(m, source, &has_failed);
    if (!promise_is_settled(m, source))
        return "pending";
    return !has_failed ? "returned" : is_cancellation(m, result) ? "cancelled" : "failed";
}

bool primitive_state(const Step *step) {
    if (!primitive_takes(step, "t") || must_wait(step->m, FOOTPRINT_ANY))
        return false;
    const char *name = state_name(step->m, *step->a);
    return step_result_text(step, name, strlen(name));
}

bool primitive_result(const Step *step) {
    Machine *m = step->m;
    if (!primitive_takes(step, "t") || must_wait(m, FOOTPRINT_ANY))
        return false;
    if (!promise_is_settled(m, *step->a))
        return STEP_FAIL(step, "_result needs something that has ended");
    bool has_failed;
    Value result = retain(m, settled_result(m, *step->a, &has_failed));
    Strand *task = task_behind(m, *step->a);
    if (task)
        task_retrieve(m, task);
    return step_result(step, result);
}

bool primitive_current(const Step *step) {
    Machine *m = step->m;
    const Strand *task = step->strand;
    while (is_arm(task))
        task = owner_of(m, at(m, task->parent));
    if (task->object.flags & TASK_LOST)
        return STEP_FAIL(step, "the task has been dropped");
    return step_result(step, retain(m, value_of(m, task)));
}

bool primitive_cancellation(const Step *step) {
    return step_result(step, step->m->cancellation);
}

bool primitive_reject(const Step *step) {
    return promise_reject(step);
}

bool primitive_resume(const Step *step) {
    return generator_resume_plain(step);
}
