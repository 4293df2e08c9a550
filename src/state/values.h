/* What values mean to a program: their text, truth and order. */
#ifndef AWAITLAB_STATE_VALUES_H
#define AWAITLAB_STATE_VALUES_H

#include <math.h>

#include "state/value_type.h"

#define ORDER_OF(a, b) ((a) < (b) ? ORDER_LESS : (a) > (b) ? ORDER_GREATER : ORDER_EQUAL)
#define TOO_DEEP_MESSAGE "cannot compare lists that are nested more than 1,000 deep"

/* An error acts as its message. Most values stand for themselves. */
ALWAYS_INLINE Value value_plain(const Machine *m, Value value) {
    if (value_kind(value) <= KIND_STRING || !value_type(value)->stands_for)
        return value;
    return value_type(value)->stands_for(m, value);
}

/* Appends the value as print writes it. Text too long for the heap is cut short, and exhausts it.
 */
void value_add_text(Machine *m, Text *out, Value value);

/* The same, but a string is quoted. */
void value_add_literal(Machine *m, Text *out, Value value);

/* The same again, but short, and at no cost to the run. */
void value_add_brief(Machine *m, Text *out, Value value);

bool value_is_true(const Machine *m, Value value);
Order value_order(Machine *m, Value a, Value b);

/* Whether the whole part of a float fits in 64 bits. */
static inline bool real_fits_integer(double real) {
    return real >= (double)INT64_MIN && real < -(double)INT64_MIN;
}

static inline double real_result(Operator op, double a, double b) {
    switch (op) {
    case OPERATOR_ADD: return a + b;
    case OPERATOR_SUBTRACT: return a - b;
    case OPERATOR_MULTIPLY: return a * b;
    case OPERATOR_DIVIDE: return a / b;
    default: return fmod(a, b);
    }
}

/* Charges the work on a large value against the step limit. */
static inline void charge_bytes(Machine *m, size_t bytes) {
    enum { BYTES_PER_STEP = 16 };
    m->fuel -= (int64_t)(bytes / BYTES_PER_STEP);
}

#endif
