/* The primitives that only lang/library/ can call. Each has a task or a coroutine in register A. */
#include "interpreter/operations.h"
#include "toolkit/toolkit.h"

bool builtin_is_done(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) &&
           step_result(step, value_boolean(strand_is_over(object_of(step->m, *step->a))));
}

/* The call begins with an await. Where even that of finished work gives way, it always starts now.
 */
bool builtin_start(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    bool at_once =
        value_is_true(m, step->a[1]) || m->rules.suspension.on_finished == FINISHED_GIVES_WAY;
    Strand *task = task_detach_new(step, object_of(m, take(step->a)));
    step_result(step, value_of(m, task));
    return task_launch(m, step->strand, task, at_once);
}
