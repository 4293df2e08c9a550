/* Lists, strings as sequences, and ranges. */
#include <inttypes.h>

#include "interpreter/operations.h"

bool op_list(const Step *step) {
    sweep_if_due(step->m);
    Value list = list_new(&step->m->heap, step->instruction.b);
    if (list == VALUE_NONE)
        return false;
    Items *items = list_items(&step->m->heap, list);
    for (uint32_t i = 0; i < items->count; i++)
        items->values[i] = take(&step->a[i]);
    return step_set(step, list);
}

bool op_extend(const Step *step) {
    for (uint32_t i = 1; i <= step->instruction.b; i++) {
        if (!list_append(&step->m->heap, *step->a, step->a[i]))
            return false;
        step->a[i] = VALUE_NONE;
    }
    return step_next(step);
}

bool op_unpack(const Step *step) {
    Machine *m = step->m;
    unsigned wanted = step->instruction.b;
    if (!value_is(*step->a, KIND_LIST))
        return STEP_FAIL(step, "cannot unpack %s: it is not a list", value_noun(*step->a));
    if (list_must_wait(m, *step->a, FOOTPRINT_READ))
        return false;
    const Items *items = list_items(&m->heap, *step->a);
    if (items->count != wanted)
        return STEP_FAIL(step, "cannot unpack a list of %" PRIu32 " into %u names", items->count,
                         wanted);
    for (uint32_t i = 1; i < wanted; i++)
        step->a[i] = retain(m, items->values[i]);
    return step_set(step, retain(m, items->values[0]));
}

static bool is_sequence(Value value) {
    return value_is(value, KIND_LIST) || value_is(value, KIND_STRING);
}

static uint32_t length_of(const Machine *m, Value sequence) {
    if (value_is(sequence, KIND_LIST))
        return list_items(&m->heap, sequence)->count;
    return ((const String *)object_of(m, sequence))->characters;
}

/* A negative index counts from the end. Throws if there is no such item. */
static bool find_position(const Step *step, Value sequence, Value index, size_t *position) {
    if (!value_is_integer(index))
        return STEP_FAIL(step, "an index must be an integer, not %s", value_noun(index));
    int64_t wanted = integer_of(&step->m->heap, index);
    int64_t length = length_of(step->m, sequence);
    if (wanted < -length || wanted >= length)
        return STEP_FAIL(step, "index %" PRId64 " is out of range for %s of length %" PRId64,
                         wanted, value_noun(sequence), length);
    *position = (size_t)(wanted < 0 ? wanted + length : wanted);
    return true;
}

static Value character_at(Machine *m, const String *string, size_t offset) {
    return string_new(&m->heap, string->bytes + offset,
                      string_next_offset(string, offset) - offset);
}

static Value item_at(Machine *m, Value sequence, size_t position) {
    if (value_is(sequence, KIND_LIST))
        return retain(m, list_items(&m->heap, sequence)->values[position]);
    const String *string = object_of(m, sequence);
    size_t scanned;
    size_t offset = string_offset(string, position, &scanned);
    charge_bytes(m, scanned);
    return character_at(m, string, offset);
}

bool op_get_item(const Step *step) {
    Value sequence = step_b(step);
    size_t position = 0;
    if (!is_sequence(sequence))
        return STEP_FAIL(step, "cannot index %s", value_noun(sequence));
    if (list_must_wait(step->m, sequence, FOOTPRINT_READ) ||
        !find_position(step, sequence, step_c(step), &position))
        return false;
    Value item = item_at(step->m, sequence, position);
    step_consume(step, step->instruction.b);
    return step_set(step, item);
}

bool op_set_item(const Step *step) {
    Value list = step_b(step);
    size_t position = 0;
    if (!value_is(list, KIND_LIST))
        return STEP_FAIL(step, "cannot assign to an item of %s", value_noun(list));
    if (list_must_wait(step->m, list, FOOTPRINT_WRITE) ||
        !find_position(step, list, step_c(step), &position))
        return false;
    store(step->m, &list_items(&step->m->heap, list)->values[position], take(step->a));
    step_consume(step, step->instruction.b);
    return step_next(step);
}

bool op_for_each(const Step *step) {
    Machine *m = step->m;
    Value sequence = step->a[0];
    if (!is_sequence(sequence))
        return STEP_FAIL(step, "cannot loop over %s", value_noun(sequence));
    if (list_must_wait(m, sequence, FOOTPRINT_READ))
        return false;

    /* For a string, the place is an offset in bytes. */
    const String *string = value_is(sequence, KIND_STRING) ? object_of(m, sequence) : NULL;
    size_t place = (size_t)value_as_small(step->a[1]);
    if (place >= (string ? string->length : length_of(m, sequence)))
        return step_next(step);
    step->a[1] = value_small((int64_t)(string ? string_next_offset(string, place) : place + 1));
    store(m, &step->frame->registers[step->instruction.b],
          string ? character_at(m, string, place) : item_at(m, sequence, place));
    return op_loop(step);
}

/* Half the small integers, so that a bound plus a step is still one. */
#define RANGE_MAX (SMALL_INTEGER_MAX / 2)

/* No loop lives to reach an end beyond RANGE_MAX, so such an end is brought in to it. */
static bool check_range(const Step *step, const Value bounds[3], int64_t range[3]) {
    for (int i = 0; i < 3; i++) {
        if (!value_is_integer(bounds[i]))
            return STEP_FAIL(step, "range needs integers, not %s", value_noun(bounds[i]));
        range[i] = integer_of(&step->m->heap, bounds[i]);
    }
    if (range[2] == 0)
        return STEP_FAIL(step, "the step of a range cannot be zero");
    const int64_t most = RANGE_MAX / 2;
    const int64_t most_step = INT32_MAX;
    bool ends_far = range[1] > RANGE_MAX || range[1] < -RANGE_MAX;
    if (range[0] > most || range[0] < -most || range[2] > most || range[2] < -most ||
        (ends_far && (range[2] > most_step || range[2] < -most_step)))
        return STEP_FAIL(step, "this range is too wide: keep its numbers below 2 to the 59th");
    if (ends_far)
        range[1] = range[1] > 0 ? RANGE_MAX : -RANGE_MAX;
    return true;
}

bool op_start_range(const Step *step) {
    int64_t range[3] = {0};
    if (!check_range(step, step->a, range))
        return false;
    store(step->m, &step->a[1], value_small(range[1]));
    return step_next(step);
}

bool builtin_range(const Step *step) {
    uint32_t count = step->instruction.b;
    Value bounds[] = {count > 1 ? step->a[0] : value_small(0), step->a[count > 1],
                      count > 2 ? step->a[2] : value_small(1)};
    int64_t range[3] = {0, 0, 1};
    if (!check_range(step, bounds, range))
        return false;
    int64_t length = (range[1] - range[0] + range[2] - (range[2] > 0 ? 1 : -1)) / range[2];
    Value list = list_new(&step->m->heap, length > 0 ? (size_t)length : 0);
    if (list == VALUE_NONE)
        return false;
    Items *items = list_items(&step->m->heap, list);
    for (uint32_t i = 0; i < items->count; i++)
        items->values[i] = value_small(range[0] + i * range[2]);
    step->m->fuel -= items->count;
    return step_result(step, list);
}

bool op_length(const Step *step) {
    Value sequence = step_b(step);
    if (!is_sequence(sequence))
        return STEP_FAIL(step, "len needs a list or a string, not %s", value_noun(sequence));
    if (list_must_wait(step->m, sequence, FOOTPRINT_READ))
        return false;
    Value length = value_small(length_of(step->m, sequence));
    step_consume(step, step->instruction.b);
    return step_set(step, length);
}

/* As a function value, `len` has its argument where a call puts it. */
bool builtin_len(const Step *step) {
    Step direct = *step;
    direct.instruction.b = step->instruction.a;
    return op_length(&direct);
}

bool op_append(const Step *step) {
    Value list = step_b(step);
    if (!value_is(list, KIND_LIST))
        return STEP_FAIL(step, "append needs a list, not %s", value_noun(list));
    if (list_must_wait(step->m, list, FOOTPRINT_WRITE) ||
        !list_append(&step->m->heap, list, step_c(step)))
        return false;
    step->frame->registers[step->instruction.c] = VALUE_NONE;
    step_consume(step, step->instruction.b);
    return step_set(step, VALUE_NONE);
}

bool method_pop(const Step *step) {
    Machine *m = step->m;
    Value list = *step->a;
    size_t position = 0;
    if (!value_is(list, KIND_LIST))
        return STEP_FAIL(step, "pop needs a list, not %s", value_noun(list));
    if (list_must_wait(m, list, FOOTPRINT_WRITE))
        return false;
    if (length_of(m, list) == 0)
        return STEP_FAIL(step, "cannot pop from an empty list");
    if (!find_position(step, list, step->instruction.b > 1 ? step->a[1] : value_small(-1),
                       &position))
        return false;
    charge_bytes(m, length_of(m, list) - position);
    return step_result(step, list_remove(&m->heap, list, position));
}
