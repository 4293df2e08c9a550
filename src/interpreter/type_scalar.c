/* None, booleans and numbers. */
#include "base/float_text.h"
#include "base/integer_text.h"
#include "state/values.h"

static void write_none(Writer *writer, Value none) {
    (void)none;
    text_add(writer->out, "none");
}

static void write_boolean(Writer *writer, Value boolean) {
    text_add(writer->out, value_payload(boolean) ? "true" : "false");
}

static bool has_payload(const Machine *m, Value value) {
    (void)m;
    return value_payload(value);
}

static void write_integer(Writer *writer, Value value) {
    IntegerText text;
    const char *digits = integer_text(&text, integer_of(&writer->m->heap, value));
    text_append(writer->out, digits, text.length);
}

static void write_float(Writer *writer, Value value) {
    text_add_float(writer->out, real_of(&writer->m->heap, value));
}

static bool is_nonzero(const Machine *m, Value number) {
    return real_of(&m->heap, number) != 0;
}

static Order compare(Machine *m, Value a, Value b, unsigned depth) {
    (void)depth;
    const Heap *heap = &m->heap;
    if (value_is_integer(a) && value_is_integer(b))
        return ORDER_OF(integer_of(heap, a), integer_of(heap, b));
    double x = real_of(heap, a);
    double y = real_of(heap, b);
    if (isnan(x) || isnan(y))
        return ORDER_UNEQUAL;
    if (x != y || value_is_integer(a) == value_is_integer(b))
        return ORDER_OF(x, y);

    /* The integer may equal the float only through rounding, so compare the two as integers. */
    if (!real_fits_integer(x))
        return value_is_integer(a) ? ORDER_LESS : ORDER_GREATER;
    return value_is_integer(a) ? ORDER_OF(integer_of(heap, a), (int64_t)y)
                               : ORDER_OF((int64_t)x, integer_of(heap, b));
}

const ValueType none_type = {.noun = "none", .write = write_none, .is_true = has_payload};

const ValueType boolean_type = {
    .noun = "a boolean", .write = write_boolean, .is_true = has_payload};

const ValueType integer_type = {
    .noun = "an integer",
    .is_ordered = true,
    .write = write_integer,
    .is_true = is_nonzero,
    .compare = compare,
};

const ValueType float_type = {
    .noun = "a float",
    .is_ordered = true,
    .write = write_float,
    .is_true = is_nonzero,
    .compare = compare,
};
