/* Calls, closures, exits, choices and print. */
#include "base/memory.h"
#include "interpreter/operations.h"
#include "tasks/collect.h"
#include "tasks/shutdown.h"

bool op_make_cell(const Step *step) {
    return step_set(step, cell_new(&step->m->heap, take(step->a)));
}

bool op_closure(const Step *step) {
    sweep_if_due(step->m);
    uint32_t count = step->instruction.b;
    Items *closure = items_new(&step->m->heap, KIND_CLOSURE, count, count);
    if (!closure)
        return false;
    closure->routine = (uint32_t)step->instruction.c;
    for (uint32_t i = 0; i < count; i++)
        closure->values[i] = take(&step->a[i]);
    return step_set(step, value_of(step->m, closure));
}

bool step_call(const Step *step, Value function, Value *arguments) {
    Machine *m = step->m;
    Frame *frame = frame_of_call(m, function, arguments);
    if (routine_of_value(m, function)->is_async) {
        frame->object.flags |= FRAME_JUST_CALLED;
        frame->call_site = step->frame->pc;
        return step_set(step, value_of(m, frame));
    }
    report(m, RULE_APP, frame);
    return frame_push(m, step->strand, frame);
}

bool op_call(const Step *step) {
    return step_call(step, value_uncounted(KIND_FUNCTION, (uint32_t)step->instruction.c), step->a);
}

Value default_argument(const Machine *m, const Routine *routine, unsigned index) {
    const uint32_t *defaults = &m->bytecode->defaults.items[routine->first_default];
    return m->constants[defaults[index + routine->defaults - routine->parameters]];
}

static bool call_with_defaults(const Step *step, const Routine *routine, unsigned given) {
    Machine *m = step->m;
    Value *arguments = memory_alloc(routine->parameters * sizeof(Value));
    for (unsigned i = 0; i < routine->parameters; i++)
        arguments[i] = i < given ? take(&step->a[1 + i]) : default_argument(m, routine, i);
    bool goes_on = step_call(step, *step->a, arguments);
    free(arguments);
    return goes_on;
}

bool op_call_value(const Step *step) {
    const Routine *routine = routine_of_value(step->m, *step->a);
    unsigned given = step->instruction.b - 1U;
    if (!routine)
        return STEP_FAIL(step, "cannot call %s", value_noun(*step->a));
    if (step->instruction.c && routine->parameters == 0)
        for (; given > 0; given--)
            release(step->m, take(&step->a[given]));
    if (given < routine->parameters && given + routine->defaults >= routine->parameters)
        return call_with_defaults(step, routine, given);
    if (routine->defaults && !routine_accepts(routine, given))
        return STEP_FAIL(step, "%s takes %u to %u arguments, but was given %u", routine->name,
                         routine->parameters - routine->defaults, routine->parameters, given);
    if (!routine_accepts(routine, given))
        return STEP_FAIL(step, "%s takes %u argument%s, but was given %u", routine->name,
                         routine->parameters, routine->parameters == 1 ? "" : "s", given);
    Value none = VALUE_NONE;
    return step_call(step, *step->a, given ? step->a + 1 : &none);
}

/* The variable keeps its value, for the clean-ups that run on the way out. */
static bool leave(const Step *step, Reason reason) {
    return unwind_begin(step->m, step->strand, reason, retain(step->m, *step->a));
}

bool op_return_value(const Step *step) {
    return leave(step, REASON_RETURN);
}

bool op_throw_value(const Step *step) {
    return leave(step, REASON_THROW);
}

bool op_unwind_jump(const Step *step) {
    return unwind_begin(step->m, step->strand, REASON_JUMP, value_small(step->frame->pc));
}

bool op_end_cleanup(const Step *step) {
    return *step->a == VALUE_NONE ? step_next(step) : unwind_resume(step->m, step->strand, step->a);
}

bool op_fail_assert(const Step *step) {
    Machine *m = step->m;
    if (m->asserts_are_fatal && must_wait(m, FOOTPRINT_ANY))
        return false;
    text_clear(&m->text);
    text_add(&m->text, "assertion failed");
    if (step->instruction.b) {
        text_add(&m->text, ": ");
        value_add_text(m, &m->text, *step->a);
    }
    warn_at(m, step->frame->pc, "%s", m->text.bytes);
    Value error = string_new(&m->heap, m->text.bytes, m->text.length);
    if (m->asserts_are_fatal)
        return shutdown_abort(m, error, step->frame->pc);
    return unwind_begin(m, step->strand, REASON_THROW, error);
}

/* Its list may be shared, so a choice counts as a read. */
bool builtin_choose(const Step *step) {
    Machine *m = step->m;
    uint32_t count;
    const Value *values = step_arguments_or_list(step, &count);
    if (count == 0 || count > UINT16_MAX)
        return STEP_FAIL(step, "choose needs from 1 to 65,535 values, but its list has %u", count);
    if (must_choose(m, FOOTPRINT_READ, count))
        return false;
    Value chosen = values[count > 1 ? m->option : 0];
    m->option = 0;
    report_value(m, RULE_CHOOSE, chosen);
    return step_result(step, retain(m, chosen));
}

bool op_print(const Step *step) {
    Machine *m = step->m;
    if (collect_before_print(step))
        return false;
    text_clear(&m->text);
    if (m->state->open_line != VALUE_NONE) {
        value_add_text(m, &m->text, m->state->open_line);
        store(m, &m->state->open_line, VALUE_NONE);
    }
    for (uint32_t i = 0; i < step->instruction.b && m->text.length <= m->limits.output; i++) {
        text_add(&m->text, i ? " " : "");
        value_add_text(m, &m->text, step->a[i]);
    }
    if (m->heap.exhausted)
        return false;
    return print_line(m, text_string(&m->text), m->text.length) && step_result(step, VALUE_NONE);
}
