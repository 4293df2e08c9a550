/* Items, fields, lengths and loops, for whichever types have them. */
#include <inttypes.h>

#include "interpreter/operations.h"

bool find_position(const Step *step, Value sequence, Value index, size_t *position) {
    if (!value_is_integer(index))
        return STEP_FAIL(step, "an index must be an integer, not %s", value_noun(index));
    int64_t wanted = integer_of(&step->m->heap, index);
    int64_t length = value_type(sequence)->length(step->m, sequence);
    if (wanted < -length || wanted >= length)
        return STEP_FAIL(step, "index %" PRId64 " is out of range for %s of length %" PRId64,
                         wanted, value_noun(sequence), length);
    *position = (size_t)(wanted < 0 ? wanted + length : wanted);
    return true;
}

/* The end of a message about a value that lacks a part. */
static const char *advice_for(Value whole) {
    switch (value_kind(whole)) {
    case KIND_FRAME:
    case KIND_TASK:
    case KIND_PROMISE: return "; await it first";
    case KIND_MAP: return "; for a key, write `m[\"key\"]`";
    default: return "";
    }
}

static bool fail_for_item(const Step *step, const char *action, Value whole) {
    return STEP_FAIL(step, "cannot %s %s%s", action, value_noun(whole),
                     value_is(whole, KIND_RECORD) ? "; for a field, write `r.field`"
                                                  : advice_for(whole));
}

bool fail_for_field(const Step *step, Value whole, Value name) {
    const String *text = object_of(step->m, name);
    const char *advice = advice_for(whole);
    if (!*advice && !value_is(whole, KIND_RECORD) && is_field_of_every_error(text))
        advice = "; it is no error or string, so write `str(e)` for its text";
    return STEP_FAIL(step, "%s has no field `%.*s`%s", value_noun(whole), (int)text->length,
                     text->bytes, advice);
}

typedef bool Accessor(const Step *step, Value whole, Value key, Value *item);

static bool get_part(const Step *step, Value whole, Accessor *get) {
    Value item = VALUE_NONE;
    if (shared_must_wait(step->m, whole, FOOTPRINT_READ) || !get(step, whole, step_c(step), &item))
        return false;
    step_consume(step, (uint32_t)step->instruction.c);
    step_consume(step, step->instruction.b);
    return step_set(step, item);
}

static bool set_part(const Step *step, Value whole, Accessor *set) {
    if (shared_must_wait(step->m, whole, FOOTPRINT_WRITE) ||
        !set(step, whole, step_c(step), step->a))
        return false;
    step_consume(step, (uint32_t)step->instruction.c);
    step_consume(step, step->instruction.b);
    return step_next(step);
}

bool op_get_item(const Step *step) {
    Value whole = value_plain(step->m, step_b(step));
    Accessor *get = value_type(whole)->get_item;
    return get ? get_part(step, whole, get) : fail_for_item(step, "index", whole);
}

bool op_set_item(const Step *step) {
    Value whole = step_b(step);
    Accessor *set = value_type(whole)->set_item;
    return set ? set_part(step, whole, set) : fail_for_item(step, "assign to an item of", whole);
}

bool op_get_field(const Step *step) {
    Value whole = step_b(step);
    Accessor *get = value_type(whole)->get_field;
    return get ? get_part(step, whole, get) : fail_for_field(step, whole, step_c(step));
}

bool op_set_field(const Step *step) {
    Value whole = step_b(step);
    Accessor *set = value_type(whole)->set_field;
    return set ? set_part(step, whole, set)
               : STEP_FAIL(step, "cannot assign to a field of %s%s", value_noun(whole),
                           advice_for(whole));
}

bool op_for_each(const Step *step) {
    Machine *m = step->m;
    if (value_type(*step->a)->stands_for)
        store(m, step->a, retain(m, value_plain(m, *step->a)));
    const ValueType *type = value_type(*step->a);
    Value item = VALUE_NONE;
    if (!type->next)
        return STEP_FAIL(step, "cannot loop over %s", value_noun(*step->a));
    if (shared_must_wait(m, *step->a, FOOTPRINT_READ))
        return false;
    if (!type->next(m, step->a, &item))
        return step_next(step);
    store(m, &step->frame->registers[step->instruction.b], item);
    return op_loop(step);
}

bool op_length(const Step *step) {
    Value whole = value_plain(step->m, step_b(step));
    if (!value_type(whole)->length)
        return STEP_FAIL(step, "len needs a list, a map or a string, not %s", value_noun(whole));
    if (shared_must_wait(step->m, whole, FOOTPRINT_READ))
        return false;
    Value length = value_small(value_type(whole)->length(step->m, whole));
    step_consume(step, step->instruction.b);
    return step_set(step, length);
}

/* As a function value, `len` has its argument where a call puts it. */
bool builtin_len(const Step *step) {
    Step direct = *step;
    direct.instruction.b = step->instruction.a;
    return op_length(&direct);
}
