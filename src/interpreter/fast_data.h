/* Fast paths for small integers, floats and lists. The rules that they shorten are in op_scalar.c,
 * op_container.c and type_list.c. */
#ifndef AWAITLAB_INTERPRETER_FAST_DATA_H
#define AWAITLAB_INTERPRETER_FAST_DATA_H

#include "interpreter/basic.h"

ALWAYS_INLINE bool read_real(const Cursor *c, Value number, double *real) {
    if (value_is_small(number))
        *real = (double)value_as_small(number);
    else if (value_is(number, KIND_FLOAT))
        *real = ((const Number *)object_of(c->m, number))->real;
    else
        return false;
    return true;
}

/* At least one operand is no small integer. */
ALWAYS_INLINE Flow calculate_reals(Cursor *c, Operator op, Value left, Value right) {
    double x;
    double y;
    if (op == OPERATOR_REMAINDER || !read_real(c, left, &x) || !read_real(c, right, &y) ||
        (op == OPERATOR_DIVIDE && y == 0) || c->m->heap.exhausted)
        return FLOW_GENERAL;
    if (value_is_counted(right))
        consume(c, (uint32_t)c->ip->c);
    consume(c, c->ip->b);
    return set_a(c, float_new(&c->m->heap, real_result(op, x, y)));
}

/* A small integer n is the word 4n + 1, so the processor's overflow is the small integers' too. */
ALWAYS_INLINE Flow calculate(Cursor *c, Operator op, Value right) {
    Value left = c->r[c->ip->b];
    if (UNLIKELY(!value_is_small(left & right)))
        return calculate_reals(c, op, left, right);
    int64_t x = (int64_t)left - 1;
    int64_t y = (int64_t)right - 1;
    int64_t scaled = 0;
    bool fails = op >= OPERATOR_DIVIDE && y <= 0;
    switch (op) {
    case OPERATOR_ADD: fails = __builtin_add_overflow(x, y, &scaled); break;
    case OPERATOR_SUBTRACT: fails = __builtin_sub_overflow(x, y, &scaled); break;
    case OPERATOR_MULTIPLY:
        fails = __builtin_mul_overflow(x, value_as_small(right), &scaled);
        break;
    case OPERATOR_DIVIDE: scaled = fails ? 0 : x / y * 4; break;
    default: scaled = fails ? 0 : x % y; break;
    }
    return fails ? FLOW_GENERAL : set_a(c, (Value)scaled + 1);
}

/* None, a boolean and `pending` equal only themselves, or an error that stands for them. */
ALWAYS_INLINE Flow compare_constants(Cursor *c, Operator op, Value left, Value right) {
    bool is_constant =
        right == VALUE_NONE || value_is(right, KIND_BOOLEAN) || value_is(right, KIND_PENDING);
    if (op > OPERATOR_NOT_EQUAL || !is_constant || value_is(left, KIND_ERROR) ||
        (value_is_counted(left) && c->m->concurrent))
        return FLOW_GENERAL;
    consume(c, c->ip->a);
    return (left == right) == (op == OPERATOR_EQUAL) ? next(c) : jump(c);
}

ALWAYS_INLINE Flow compare(Cursor *c, Operator op, Value right) {
    Value left = c->r[c->ip->a];
    if (UNLIKELY(!value_is_small(left & right)))
        return compare_constants(c, op, left, right);
    int64_t x = (int64_t)left;
    int64_t y = (int64_t)right;
    switch (op) {
    case OPERATOR_EQUAL: return x == y ? next(c) : jump(c);
    case OPERATOR_NOT_EQUAL: return x != y ? next(c) : jump(c);
    case OPERATOR_LESS: return x < y ? next(c) : jump(c);
    case OPERATOR_LESS_EQUAL: return x <= y ? next(c) : jump(c);
    case OPERATOR_GREATER: return x > y ? next(c) : jump(c);
    default: return x >= y ? next(c) : jump(c);
    }
}

ALWAYS_INLINE Flow test(Cursor *c) {
    Value value = c->r[c->ip->a];
    if (!value_is(value, KIND_BOOLEAN))
        return FLOW_GENERAL;
    return value_payload(value) ? next(c) : jump(c);
}

/* NULL unless the value is a list that can be used without a pause. */
ALWAYS_INLINE Items *items_at_hand(const Cursor *c, Value list) {
    Machine *m = c->m;
    if (!value_is(list, KIND_LIST))
        return NULL;
    if (m->concurrent && ((Object *)object_of(m, list))->count > 1 && !goes_unpaused(m))
        return NULL;
    return list_items(&m->heap, list);
}

ALWAYS_INLINE Value *item_at_hand(const Cursor *c, Value list, Value index) {
    Items *items = value_is_small(index) ? items_at_hand(c, list) : NULL;
    uint64_t position = (uint64_t)value_as_small(index);
    return items && position < items->count ? &items->values[position] : NULL;
}

ALWAYS_INLINE Flow get_item(Cursor *c) {
    const Value *place = item_at_hand(c, c->r[c->ip->b], c->r[c->ip->c]);
    if (!place)
        return FLOW_GENERAL;
    Value item = retain(c->m, *place);
    consume(c, c->ip->b);
    return set_a(c, item);
}

ALWAYS_INLINE Flow set_item(Cursor *c) {
    Value *place = item_at_hand(c, c->r[c->ip->b], c->r[c->ip->c]);
    if (!place)
        return FLOW_GENERAL;
    Value old = *place;
    *place = take(&c->r[c->ip->a]);
    discard(c, old);
    consume(c, c->ip->b);
    return next(c);
}

ALWAYS_INLINE Flow length(Cursor *c) {
    Value sequence = c->r[c->ip->b];
    const Items *items = items_at_hand(c, sequence);
    if (!items && !value_is(sequence, KIND_STRING))
        return FLOW_GENERAL;
    uint32_t count = items ? items->count : ((const String *)object_of(c->m, sequence))->characters;
    consume(c, c->ip->b);
    return set_a(c, value_small(count));
}

ALWAYS_INLINE Flow append(Cursor *c) {
    Items *items = items_at_hand(c, c->r[c->ip->b]);
    if (!items || items_are_full(items))
        return FLOW_GENERAL;
    items->values[items->count++] = take(&c->r[c->ip->c]);
    consume(c, c->ip->b);
    return set_a(c, VALUE_NONE);
}

ALWAYS_INLINE Flow for_each(Cursor *c) {
    Value *state = &c->r[c->ip->a];
    const Value *place = item_at_hand(c, state[0], state[1]);
    if (!place)
        return FLOW_GENERAL;
    Value old = c->r[c->ip->b];
    c->r[c->ip->b] = retain(c->m, *place);
    state[1] = value_small(value_as_small(state[1]) + 1);
    discard(c, old);
    return loop(c);
}

ALWAYS_INLINE Flow get_field(Cursor *c) {
    Value record = c->r[c->ip->b];
    if (!value_is(record, KIND_RECORD) || c->m->concurrent)
        return FLOW_GENERAL;
    const Value *place = record_field(object_of(c->m, record), c->r[c->ip->c]);
    if (!place)
        return FLOW_GENERAL;
    Value item = retain(c->m, *place);
    consume(c, c->ip->b);
    return set_a(c, item);
}

#endif
