#include "state/values.h"

#include <string.h>

enum { MAX_DEPTH = 1000 };
enum { BRIEF_ITEMS = 8, BRIEF_DEPTH = 2 };
enum { BEING_WRITTEN = 1 << 0 };

Value *held_by_box(const Object *box, size_t *count) {
    *count = 1;
    return &((Box *)box)->value;
}

Value *held_by_items(const Object *items, size_t *count) {
    *count = ((Items *)items)->count;
    return ((Items *)items)->values;
}

/* Text. */

void write_value(Writer *writer, Value value) {
    value = value_plain(writer->m, value);
    if (value_type(value)->write)
        value_type(value)->write(writer, value);
    else
        text_printf(writer->out, "<%s>", strchr(value_noun(value), ' ') + 1);
}

static void write_each(Writer *writer, const Items *items, void (*link)(Writer *, Value)) {
    Machine *m = writer->m;
    uint32_t most = !writer->is_brief                  ? UINT32_MAX
                    : writer->depth <= BRIEF_DEPTH + 1 ? BRIEF_ITEMS
                                                       : 0;
    uint32_t written = 0;
    for (uint32_t i = 0; i < items->count && (writer->is_brief || !m->heap.exhausted);
         i += link ? 2 : 1) {
        if (link && items->values[i] == VALUE_NONE)
            continue;
        text_add(writer->out, written ? ", " : "");
        if (written++ == most) {
            text_add(writer->out, "…");
            return;
        }
        if (link)
            link(writer, items->values[i]);
        write_value(writer, items->values[link ? i + 1 : i]);
        if (!writer->is_brief) {
            m->heap.exhausted |= writer->out->length > m->heap.limit / 4;
            m->fuel--;
        }
    }
}

void write_items(Writer *writer, Value container, const Items *items, const char *brackets,
                 void (*link)(Writer *writer, Value key)) {
    Object *object = object_of(writer->m, container);
    text_append(writer->out, brackets, 1);
    if (!writer->is_brief && (object->flags & BEING_WRITTEN || writer->depth > MAX_DEPTH)) {
        text_add(writer->out, "...");
    } else {
        object->flags |= BEING_WRITTEN;
        writer->depth++;
        write_each(writer, items, link);
        writer->depth--;
        object->flags &= ~BEING_WRITTEN;
    }
    text_add(writer->out, brackets + 1);
}

void value_add_text(Machine *m, Text *out, Value value) {
    write_value(&(Writer){m, out, 0, false}, value);
}

void value_add_literal(Machine *m, Text *out, Value value) {
    write_value(&(Writer){m, out, 1, false}, value);
}

void value_add_brief(Machine *m, Text *out, Value value) {
    write_value(&(Writer){m, out, 1, true}, value);
}

/* Truth and order. */

bool value_is_true(const Machine *m, Value value) {
    const ValueType *type = value_type(value);
    if (type->is_true)
        return type->is_true(m, value);
    return !type->length || type->length(m, value) > 0;
}

static Order order_at(Machine *m, Value a, Value b, unsigned depth) {
    if (value_type(a)->compare != value_type(b)->compare) {
        a = value_plain(m, a);
        b = value_plain(m, b);
    }
    const ValueType *type = value_type(a);
    if (!type->compare || type->compare != value_type(b)->compare)
        return a == b ? ORDER_EQUAL : ORDER_INCOMPARABLE;
    return depth > MAX_DEPTH && type->held ? ORDER_TOO_DEEP : type->compare(m, a, b, depth);
}

Order compare_items(Machine *m, Value a, Value b, unsigned depth) {
    Order order = --m->fuel < 0 ? ORDER_EQUAL : order_at(m, a, b, depth + 1);
    return order == ORDER_EQUAL || order == ORDER_TOO_DEEP ? order : ORDER_INCOMPARABLE;
}

Order value_order(Machine *m, Value a, Value b) {
    return order_at(m, a, b, 0);
}
