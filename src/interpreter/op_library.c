/* The primitives that only lang/library/ can call. */
#include "interpreter/operations.h"
#include "toolkit/toolkit.h"

/* A Task.Delay is done once its timer has fired, though its stand-in here has yet to have a turn.
 */
static bool is_elapsed_sleep(const Machine *m, Value source) {
    const Strand *task = value_is(source, KIND_TASK) ? object_of(m, source) : NULL;
    return task && m->rules.eagerness.on_call == CALL_STARTS_TASK &&
           m->routines[task->routine].is_stand_in && task->status == STATUS_QUEUED &&
           task->wait == WAIT_TIMER && !task->cancel;
}

bool builtin_is_done(const Step *step) {
    Machine *m = step->m;
    return !must_wait(m, FOOTPRINT_ANY) &&
           step_result(step, value_boolean(promise_is_settled(m, *step->a) ||
                                           is_elapsed_sleep(m, *step->a)));
}

bool builtin_is_promise(const Step *step) {
    return step_result(step, value_boolean(value_is(*step->a, KIND_PROMISE)));
}

/* asyncio's gather adds a callback to a task or a future, and puts no task of its own between. */
bool builtin_is_watched(const Step *step) {
    const Rules *rules = &step->m->rules;
    bool is_running = value_is(*step->a, KIND_TASK) || value_is(*step->a, KIND_PROMISE);
    return step_result(step,
                       value_boolean(is_running && rules->combinators[COMBINE_JOIN].by_callback &&
                                     rules->suspension.on_finished != FINISHED_GIVES_WAY));
}

/* Replaces the coroutine in register A with the handle of a detached task that runs it. */
static bool start(const Step *step, bool at_once, bool is_transparent, bool is_continuation) {
    Strand *task = task_detach_new(step, object_of(step->m, take(step->a)));
    task->is_transparent = is_transparent;
    task->is_continuation = is_continuation;
    step_result(step, value_of(step->m, task));
    return task_launch(step->m, step->strand, task, at_once);
}

bool builtin_relay(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) && start(step, true, true, false);
}

/* The call begins with an await. Where even that of finished work gives way, it always starts now.
 */
bool builtin_start(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    bool at_once =
        value_is_true(m, step->a[1]) || m->rules.suspension.on_finished == FINISHED_GIVES_WAY;
    return start(step, at_once, false, value_is_true(m, step->a[2]));
}

bool builtin_lock_owner(const Step *step) {
    bool has_owner = step->m->rules.toolkit.lock_has_owner;
    return step_result(step,
                       has_owner ? value_small(party_of(step->m, step->strand).task) : VALUE_NONE);
}

bool builtin_wait_notifies(const Step *step) {
    return step_result(step, value_boolean(step->m->rules.toolkit.cancelled_wait_notifies));
}

/* A value that could be an operation is left for the construct that starts it to judge. */
static bool check_operation(const Step *step, Value op, const char *construct) {
    Machine *m = step->m;
    bool may_be_one = value_is(op, KIND_FRAME) || value_is(op, KIND_TASK) ||
                      routine_of_value(m, op) || resource_type_of(op)->await ||
                      m->rules.toolkit.plain_value == VALUE_PASSES;
    return may_be_one || op_claim(step, &op, construct);
}

static bool check_list(const Step *step, Value ops, const char *construct) {
    return value_is(ops, KIND_LIST) ||
           STEP_FAIL(step, "%s needs two or more operations, or one list of them, not %s",
                     construct, value_noun(ops));
}

/* `_require(sort, value)`, so that a message names the function that the program called. The sort
 * is "seconds", "operation", "list" or "callback", and its first letter tells which. */
bool builtin_require(const Step *step) {
    const char *construct = routine_of(step->m, step->frame)->name;
    const String *sort = object_of(step->m, step->a[0]);
    Value value = step->a[1];
    bool fits;
    switch (sort->bytes[0]) {
    case 's': fits = check_duration(step, value, construct); break;
    case 'o': fits = check_operation(step, value, construct); break;
    case 'l': fits = check_list(step, value, construct); break;
    default: fits = check_callback(step, value, 1, true, construct); break;
    }
    return fits && step_result(step, VALUE_NONE);
}
