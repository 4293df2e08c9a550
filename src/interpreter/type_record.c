/*
 * Records. One is a fixed run of pairs: a field's name, and its value. Names are constants of the
 * program, so two are equal only if they are the same value.
 */
#include "interpreter/operations.h"

static Value *find_field(const Machine *m, Value record, Value name) {
    return record_field(object_of(m, record), name);
}

static void write_name(Writer *writer, Value name) {
    const String *text = object_of(writer->m, name);
    text_append(writer->out, text->bytes, text->length);
    text_add(writer->out, " = ");
}

static void write_unquoted(Writer *writer, Value value) {
    Writer outermost = *writer;
    outermost.depth = 0;
    write_value(value_is(value, KIND_STRING) ? &outermost : writer, value);
}

/* The library of a reader puts first what the program's own language would show. */
static void write_record(Writer *writer, Value record) {
    const Items *fields = object_of(writer->m, record);
    if (program_is_foreign(writer->m->bytecode->program) && fields->count > 0 &&
        value_kind(fields->values[1]) <= KIND_MAP)
        write_unquoted(writer, fields->values[1]);
    else
        write_items(writer, record, fields, "{}", write_name);
}

static Order compare(Machine *m, Value a, Value b, unsigned depth) {
    const Items *fields = object_of(m, a);
    const Items *others = object_of(m, b);
    Order order = fields->count == others->count ? ORDER_EQUAL : ORDER_INCOMPARABLE;
    for (uint32_t i = 0; i < fields->count && a != b && order == ORDER_EQUAL; i += 2) {
        const Value *other = find_field(m, b, fields->values[i]);
        order = other ? compare_items(m, fields->values[i + 1], *other, depth) : ORDER_INCOMPARABLE;
    }
    return order;
}

static bool get_field(const Step *step, Value record, Value name, Value *item) {
    const Value *place = find_field(step->m, record, name);
    if (!place)
        return fail_for_field(step, record, name);
    *item = retain(step->m, *place);
    return true;
}

static bool set_field(const Step *step, Value record, Value name, Value *item) {
    Value *place = find_field(step->m, record, name);
    if (!place)
        return fail_for_field(step, record, name);
    store(step->m, place, take(item));
    return true;
}

const ValueType record_type = {
    .noun = "a record",
    .held = held_by_items,
    .may_form_cycle = true,
    .is_mutable = true,
    .write = write_record,
    .compare = compare,
    .get_field = get_field,
    .set_field = set_field,
};

/* To a program these are opaque, and their fields are methods. */
const ValueType queue_type = {
    .noun = "a queue", .held = held_by_items, .may_form_cycle = true, .get_field = get_field};
const ValueType condition_type = {
    .noun = "a condition", .held = held_by_items, .may_form_cycle = true, .get_field = get_field};

bool op_record(const Step *step) {
    sweep_if_due(step->m);
    uint32_t count = step->instruction.b;
    static const Kind KINDS[] = {[RECORD_PLAIN] = KIND_RECORD,
                                 [RECORD_QUEUE] = KIND_QUEUE,
                                 [RECORD_CONDITION] = KIND_CONDITION};
    Items *record = items_new(&step->m->heap, KINDS[step->instruction.c], count, count);
    if (!record)
        return false;
    for (uint32_t i = 0; i < count; i++)
        record->values[i] = take(&step->a[i]);
    return step_set(step, value_of(step->m, record));
}

bool op_unless_record(const Step *step) {
    return step_branch(step, value_type(*step->a)->get_field == get_field);
}
