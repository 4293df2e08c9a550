/* Lists, and the ranges that make them. */
#include <inttypes.h>

#include "interpreter/operations.h"

static void write_list(Writer *writer, Value list) {
    write_items(writer, list, list_items(&writer->m->heap, list), "[]", NULL);
}

static Order compare(Machine *m, Value left, Value right, unsigned depth) {
    const Items *a = list_items(&m->heap, left);
    const Items *b = list_items(&m->heap, right);
    Order order = a->count == b->count ? ORDER_EQUAL : ORDER_INCOMPARABLE;
    for (uint32_t i = 0; i < a->count && a != b && order == ORDER_EQUAL; i++)
        order = compare_items(m, a->values[i], b->values[i], depth);
    return order;
}

static uint32_t length(const Machine *m, Value list) {
    return list_items(&m->heap, list)->count;
}

static Value join(Machine *m, Value a, Value b) {
    const Items *left = list_items(&m->heap, a);
    const Items *right = list_items(&m->heap, b);
    Value list = list_new(&m->heap, (size_t)left->count + right->count);
    if (list == VALUE_NONE)
        return list;
    Items *items = list_items(&m->heap, list);
    for (uint32_t i = 0; i < items->count; i++)
        items->values[i] =
            retain(m, i < left->count ? left->values[i] : right->values[i - left->count]);
    m->fuel -= items->count;
    return list;
}

static bool contains(const Step *step, Value list, Value wanted, bool *found) {
    Machine *m = step->m;
    if (contents_must_wait(m, wanted, list))
        return false;
    const Items *items = list_items(&m->heap, list);
    for (uint32_t i = 0; i < items->count; i++, m->fuel--) {
        Order order = value_order(m, items->values[i], wanted);
        if (order == ORDER_TOO_DEEP)
            return STEP_FAIL(step, TOO_DEEP_MESSAGE);
        *found = order == ORDER_EQUAL;
        if (*found)
            break;
    }
    return true;
}

static bool get_item(const Step *step, Value list, Value index, Value *item) {
    size_t position = 0;
    if (!find_position(step, list, index, &position))
        return false;
    *item = retain(step->m, list_items(&step->m->heap, list)->values[position]);
    return true;
}

static bool set_item(const Step *step, Value list, Value index, Value *item) {
    size_t position = 0;
    if (!find_position(step, list, index, &position))
        return false;
    store(step->m, &list_items(&step->m->heap, list)->values[position], take(item));
    return true;
}

static bool next(Machine *m, Value loop[2], Value *item) {
    const Items *items = list_items(&m->heap, loop[0]);
    int64_t place = value_as_small(loop[1]);
    if (place >= items->count)
        return false;
    loop[1] = value_small(place + 1);
    *item = retain(m, items->values[place]);
    return true;
}

/* Methods. */

static bool append_to(const Step *step, Value list, Value *item) {
    if (shared_must_wait(step->m, list, FOOTPRINT_WRITE) ||
        !list_append(&step->m->heap, list, *item))
        return false;
    *item = VALUE_NONE;
    return true;
}

static bool append(const Step *step) {
    return append_to(step, *step->a, step->a + 1) && step_result(step, VALUE_NONE);
}

bool op_append(const Step *step) {
    Value list = step_b(step);
    if (!value_is(list, KIND_LIST))
        return STEP_FAIL(step, "append needs a list, not %s", value_noun(list));
    if (!append_to(step, list, &step->frame->registers[step->instruction.c]))
        return false;
    step_consume(step, step->instruction.b);
    return step_set(step, VALUE_NONE);
}

static bool pop(const Step *step) {
    Machine *m = step->m;
    Value list = *step->a;
    size_t position = 0;
    if (step->instruction.b > 2)
        return STEP_FAIL(step, "a list's pop takes an index, but no fallback");
    if (shared_must_wait(m, list, FOOTPRINT_WRITE))
        return false;
    if (length(m, list) == 0)
        return STEP_FAIL(step, "cannot pop from an empty list");
    if (!find_position(step, list, step->instruction.b > 1 ? step->a[1] : value_small(-1),
                       &position))
        return false;
    charge_bytes(m, length(m, list) - position);
    return step_result(step, list_remove(&m->heap, list, position));
}

const ValueType list_type = {
    .noun = "a list",
    .held = held_by_box,
    .may_form_cycle = true,
    .is_mutable = true,
    .write = write_list,
    .compare = compare,
    .length = length,
    .join = join,
    .contains = contains,
    .get_item = get_item,
    .set_item = set_item,
    .next = next,
    .methods = {[METHOD_APPEND] = append, [METHOD_POP] = pop},
};

/* Making and spreading lists. */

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
    if (shared_must_wait(m, *step->a, FOOTPRINT_READ))
        return false;
    const Items *items = list_items(&m->heap, *step->a);
    bool wants_reject =
        wanted == 3 && items->count == 2 && value_is(items->values[1], KIND_PROMISE);
    if (items->count != wanted)
        return STEP_FAIL(step, "cannot unpack a list of %" PRIu32 " into %u names%s", items->count,
                         wanted, wants_reject ? "; " REJECT_ADVICE : "");
    for (uint32_t i = 1; i < wanted; i++)
        step->a[i] = retain(m, items->values[i]);
    return step_set(step, retain(m, items->values[0]));
}

const Value *step_arguments_or_list(const Step *step, uint32_t *count) {
    *count = step->instruction.b;
    if (*count > 1 || !value_is(*step->a, KIND_LIST))
        return step->a;
    const Items *items = list_items(&step->m->heap, *step->a);
    *count = items->count;
    return items->values;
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
