/* The primitives on values of any kind, on functions and on lists. */
#include "base/memory.h"
#include "interpreter/primitives.h"

static bool fits(Value value, char letter) {
    switch (letter) {
    case 's': return value_is(value, KIND_STRING);
    case 'i': return value_is_integer(value);
    case 'n': return value_is_number(value);
    case 'l': return value_is(value, KIND_LIST);
    case 't': return value_is(value, KIND_TASK) || value_is(value, KIND_PROMISE);
    default: return true;
    }
}

static bool fail_for_argument(const Step *step, Value argument) {
    return STEP_FAIL(step, "%s cannot take %s", builtin_signature(step->instruction.c)->spelling,
                     value_noun(argument));
}

bool primitive_takes(const Step *step, const char *letters) {
    for (unsigned i = 0; letters[i] && i < step->instruction.b; i++)
        if (!fits(step->a[i], letters[i]))
            return fail_for_argument(step, step->a[i]);
    return true;
}

bool step_result_text(const Step *step, const char *bytes, size_t length) {
    charge_bytes(step->m, length);
    return step_result(step, string_new(&step->m->heap, bytes, length));
}

/* A call of it is an instruction of its own. */
bool primitive_is(const Step *step) {
    return STEP_FAIL(step, "_is is not a value");
}

bool primitive_kind(const Step *step) {
    const char *spelling = sort_spelling(sort_of(*step->a));
    return step_result_text(step, spelling, strlen(spelling));
}

bool primitive_same(const Step *step) {
    return step_result(step, value_boolean(step->a[0] == step->a[1]));
}

/* The linker has put the map in the place of the owner's name. */
bool primitive_members(const Step *step) {
    if (!value_is(*step->a, KIND_MAP))
        return fail_for_argument(step, *step->a);
    ((Object *)object_of(step->m, *step->a))->flags |= MAP_FROZEN;
    return step_next(step);
}

bool primitive_apply(const Step *step) {
    enum { FEW = 16 };
    Machine *m = step->m;
    if (!primitive_takes(step, "l"))
        return false;
    const Items *call = list_items(&m->heap, *step->a);
    const Routine *routine = call->count > 0 ? routine_of_value(m, call->values[0]) : NULL;
    if (!routine)
        return STEP_FAIL(step, "cannot call %s", call->count ? value_noun(call->values[0]) : "[]");
    uint32_t given = call->count - 1;
    uint32_t required = routine->parameters - routine->defaults - routine->is_lenient;
    if (given < required || given > routine->parameters)
        return STEP_FAIL(step, "%s cannot take %u arguments", routine->name, given);

    Value few[FEW] = {0};
    Value *arguments =
        routine->parameters > FEW ? memory_alloc(routine->parameters * sizeof(Value)) : few;
    for (uint32_t i = 0; i < given; i++)
        arguments[i] = retain(m, call->values[i + 1]);
    for (uint32_t i = given; i < routine->parameters && routine->defaults; i++)
        arguments[i] = default_argument(m, routine, i);
    bool goes_on = step_call(step, call->values[0], arguments);
    if (arguments != few)
        free(arguments);
    return goes_on;
}

static Value string_of(Machine *m, const char *text) {
    return string_new(&m->heap, text, strlen(text));
}

bool primitive_signature(const Step *step) {
    Machine *m = step->m;
    const Routine *routine = routine_of_value(m, *step->a);
    if (value_is(*step->a, KIND_FRAME))
        routine = routine_of(m, object_of(m, *step->a));
    else if (value_is(*step->a, KIND_TASK))
        routine = &m->routines[((const Strand *)object_of(m, *step->a))->routine];
    if (!routine)
        return fail_for_argument(step, *step->a);
    const Function *source = routine->source;
    Value names = list_new(&m->heap, routine->parameters);
    Value defaults = list_new(&m->heap, routine->defaults);
    Value parts[] = {string_of(m, !source        ? routine->name
                                  : source->name ? source->name
                                                 : ""),
                     names, defaults, value_boolean(source ? source->is_async : routine->is_async),
                     value_boolean(source && source->is_generator)};
    for (uint32_t i = 0; i < routine->parameters && !m->heap.exhausted; i++)
        list_items(&m->heap, names)->values[i] =
            string_of(m, source ? source->variables.items[i].name : "");
    for (uint32_t i = 0; i < routine->defaults && !m->heap.exhausted; i++)
        list_items(&m->heap, defaults)->values[i] =
            default_argument(m, routine, routine->parameters - routine->defaults + i);
    Value signature = list_of(&m->heap, parts, COUNT_OF(parts));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        release(m, parts[i]);
    return step_result(step, signature);
}

/* The second and third arguments, as places in the first. */
static bool find_range(const Step *step, size_t *start, size_t *end) {
    int64_t first = integer_argument(step, 1);
    int64_t last = integer_argument(step, 2);
    if (first < 0 || first > last || last > value_type(*step->a)->length(step->m, *step->a))
        return STEP_FAIL(step, "a slice is out of range");
    *start = (size_t)first;
    *end = (size_t)last;
    return true;
}

bool primitive_slice(const Step *step) {
    Machine *m = step->m;
    bool is_string = value_is(*step->a, KIND_STRING);
    size_t start = 0;
    size_t end = 0;
    if (!primitive_takes(step, is_string ? "sii" : "lii") ||
        shared_must_wait(m, *step->a, FOOTPRINT_READ) || !find_range(step, &start, &end))
        return false;
    if (is_string) {
        const String *string = string_argument(step, 0);
        size_t from = string_byte_at(string, start);
        return step_result_text(step, string->bytes + from, string_byte_at(string, end) - from);
    }
    sweep_if_due(m);
    charge_bytes(m, (end - start) * sizeof(Value));
    const Value *items = list_items(&m->heap, *step->a)->values;
    return step_result(step, list_of(&m->heap, items + start, end - start));
}

bool primitive_splice(const Step *step) {
    Machine *m = step->m;
    size_t start = 0;
    size_t end = 0;
    if (!primitive_takes(step, "liil") || shared_must_wait(m, *step->a, FOOTPRINT_WRITE) ||
        !find_range(step, &start, &end))
        return false;
    Box *list = object_of(m, *step->a);
    const Items *old = object_of(m, list->value);
    const Items *added = list_items(&m->heap, step->a[3]);
    size_t count = old->count - (end - start) + added->count;
    Items *items = items_new(&m->heap, KIND_ITEMS, 0, count + 1);
    if (!items)
        return false;
    for (size_t i = 0; i < start; i++)
        items->values[items->count++] = retain(m, old->values[i]);
    for (size_t i = 0; i < added->count; i++)
        items->values[items->count++] = retain(m, added->values[i]);
    for (size_t i = end; i < old->count; i++)
        items->values[items->count++] = retain(m, old->values[i]);
    charge_bytes(m, count * sizeof(Value));
    store(m, &list->value, value_of(m, items));
    return step_result(step, VALUE_NONE);
}

bool primitive_refuse(const Step *step) {
    Text reason = {0};
    value_add_text(step->m, &reason, *step->a);
    text_add(&reason, " is not supported");
    machine_refuse(step->m, text_string(&reason));
    text_free(&reason);
    return false;
}

bool primitive_sample(const Step *step) {
    step->m->gap = LIMIT_SAMPLES;
    return builtin_choose(step);
}
