#include "state/values.h"

#include <math.h>
#include <string.h>

#include "base/float_text.h"
#include "state/frame.h"
#include "state/report.h"

enum { MAX_LIST_DEPTH = 1000 };
enum { LIST_BEING_WRITTEN = 1 << 0 };

static void add_integer(Text *out, int64_t integer) {
    char digits[sizeof "-9223372036854775808"];
    char *first = digits + sizeof digits;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (integer < 0)
        *--first = '-';
    text_append(out, first, (size_t)(digits + sizeof digits - first));
}

static void add_value(Machine *m, Text *out, Value value, unsigned depth);

static void add_list(Machine *m, Text *out, Value value, unsigned depth) {
    Object *list = object_of(m, value);
    if (list->flags & LIST_BEING_WRITTEN || depth > MAX_LIST_DEPTH) {
        text_add(out, "[...]");
        return;
    }
    const Items *items = list_items(&m->heap, value);
    list->flags |= LIST_BEING_WRITTEN;
    text_add(out, "[");
    for (uint32_t i = 0; i < items->count && !m->heap.exhausted; i++) {
        text_add(out, i ? ", " : "");
        add_value(m, out, items->values[i], depth + 1);
        m->heap.exhausted |= out->length > m->heap.limit / 4;
        m->fuel--;
    }
    text_add(out, "]");
    list->flags &= ~LIST_BEING_WRITTEN;
}

static void add_string(Text *out, const String *string, bool quoted) {
    if (quoted)
        text_add(out, "\"");
    text_append(out, string->bytes, string->length);
    if (quoted)
        text_add(out, "\"");
}

static void add_value(Machine *m, Text *out, Value value, unsigned depth) {
    switch (value_kind(value)) {
    case KIND_NONE: text_add(out, "none"); break;
    case KIND_BOOLEAN: text_add(out, value_payload(value) ? "true" : "false"); break;
    case KIND_INTEGER:
    case KIND_BIG_INTEGER: add_integer(out, integer_of(&m->heap, value)); break;
    case KIND_FLOAT: text_add_float(out, real_of(&m->heap, value)); break;
    case KIND_STRING: add_string(out, object_of(m, value), depth > 0); break;
    case KIND_LIST: add_list(m, out, value, depth); break;
    case KIND_FUNCTION:
    case KIND_CLOSURE: text_printf(out, "<function %s>", routine_of_value(m, value)->name); break;
    case KIND_FRAME:
    case KIND_TASK:
        text_printf(out, "<%s %s>", strchr(value_noun(value), ' ') + 1,
                    party_of(m, object_of(m, value)).name);
        break;
    default: text_printf(out, "<%s>", strchr(value_noun(value), ' ') + 1); break;
    }
}

void value_add_text(Machine *m, Text *out, Value value) {
    add_value(m, out, value, 0);
}

void value_add_literal(Machine *m, Text *out, Value value) {
    add_value(m, out, value, 1);
}

bool value_is_true(const Machine *m, Value value) {
    switch (value_kind(value)) {
    case KIND_NONE: return false;
    case KIND_BOOLEAN: return value_payload(value);
    case KIND_INTEGER: return value != value_small(0);
    case KIND_FLOAT: return real_of(&m->heap, value) != 0;
    case KIND_STRING: return ((const String *)object_of(m, value))->length > 0;
    case KIND_LIST: return list_items(&m->heap, value)->count > 0;
    default: return true;
    }
}

#define ORDER_OF(a, b) ((a) < (b) ? ORDER_LESS : (a) > (b) ? ORDER_GREATER : ORDER_EQUAL)

static Order order_numbers(const Heap *heap, Value a, Value b) {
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

static Order order_strings(Machine *m, const String *a, const String *b) {
    size_t shared = a->length < b->length ? a->length : b->length;
    int sign = memcmp(a->bytes, b->bytes, shared);
    charge_bytes(m, shared);
    return sign ? ORDER_OF(sign, 0) : ORDER_OF(a->length, b->length);
}

static Order order_at(Machine *m, Value a, Value b, unsigned depth);

/* Lists are equal or not, and have no order. */
static Order order_lists(Machine *m, const Items *a, const Items *b, unsigned depth) {
    if (depth > MAX_LIST_DEPTH)
        return ORDER_TOO_DEEP;
    if (a->count != b->count)
        return ORDER_INCOMPARABLE;
    for (uint32_t i = 0; i < a->count && a != b && --m->fuel >= 0; i++) {
        Order order = order_at(m, a->values[i], b->values[i], depth + 1);
        if (order != ORDER_EQUAL)
            return order == ORDER_TOO_DEEP ? order : ORDER_INCOMPARABLE;
    }
    return ORDER_EQUAL;
}

static Order order_at(Machine *m, Value a, Value b, unsigned depth) {
    if (value_is_number(a) && value_is_number(b))
        return order_numbers(&m->heap, a, b);
    if (value_is(a, KIND_STRING) && value_is(b, KIND_STRING))
        return order_strings(m, object_of(m, a), object_of(m, b));
    if (value_is(a, KIND_LIST) && value_is(b, KIND_LIST))
        return order_lists(m, list_items(&m->heap, a), list_items(&m->heap, b), depth);
    return a == b ? ORDER_EQUAL : ORDER_INCOMPARABLE;
}

Order value_order(Machine *m, Value a, Value b) {
    return order_at(m, a, b, 0);
}
