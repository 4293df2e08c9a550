/* Errors as values, and the instructions of `catch*`. */
#include <string.h>

#include "interpreter/operations.h"
#include "state/errors.h"

static Value *held(const Object *error, size_t *count) {
    *count = 1;
    return &((Error *)error)->content;
}

static uint32_t key_word(const Object *error) {
    return ((const Error *)error)->kind;
}

/* A group stands for its first error, which may be any value. */
static Value message_of(const Machine *m, Value error) {
    uint32_t count;
    Value first = error_members(m, &error, &count)[0];
    return value_is(first, KIND_ERROR) ? ((const Error *)object_of(m, first))->content : first;
}

static Order compare(Machine *m, Value a, Value b, unsigned depth) {
    if (error_kind_of(m, a) != error_kind_of(m, b))
        return ORDER_INCOMPARABLE;
    return compare_items(m, ((const Error *)object_of(m, a))->content,
                         ((const Error *)object_of(m, b))->content, depth);
}

static bool is_named(const String *name, const char *text) {
    return name->length == strlen(text) && memcmp(name->bytes, text, name->length) == 0;
}

bool is_field_of_every_error(const String *name) {
    return is_named(name, "kind") || is_named(name, "message");
}

bool error_field(const Step *step, Value error, Value field, Value *item) {
    Machine *m = step->m;
    const String *name = object_of(m, field);
    uint32_t kind = error_kind_of(m, error);
    if (is_named(name, "kind")) {
        const char *text = m->bytecode->program->error_kinds.items[kind].name;
        *item = string_new(&m->heap, text, strlen(text));
    } else if (is_named(name, "message")) {
        *item = string_of_value(m, error);
    } else if (is_named(name, "errors") && kind == ERROR_KIND_GROUP) {
        uint32_t count;
        const Value *members = error_members(m, &error, &count);
        count -= count > 1 && error_ends_in_cancellation(m, error);
        *item = list_of(&m->heap, members, count);
        m->fuel -= count;
    } else {
        return fail_for_field(step, error, field);
    }
    return true;
}

const ValueType error_type = {
    .noun = "an error",
    .held = held,
    .key_word = key_word,
    .may_form_cycle = true,
    .compare = compare,
    .stands_for = message_of,
    .get_field = error_field,
};

bool op_error(const Step *step) {
    Machine *m = step->m;
    if (contents_must_wait(m, *step->a, VALUE_NONE))
        return false;
    Value message = string_of_value(m, *step->a);
    return step_set(step, error_new(&m->heap, (uint32_t)step->instruction.c, message));
}

/* `catch*` keeps the errors that no clause has taken yet in register A, and after it a list of what
 * its clauses have thrown. */

bool op_split_errors(const Step *step) {
    Machine *m = step->m;
    Value rest = VALUE_NONE;
    uint32_t count = 0;
    const Value *members = *step->a == VALUE_NONE ? NULL : error_members(m, step->a, &count);
    step->a[2] = VALUE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        bool is_taken = error_is_a(m, members[i], (uint32_t)step->instruction.c);
        error_group_add(m, is_taken ? &step->a[2] : &rest, members[i]);
    }
    return step_set(step, rest);
}

bool op_group_errors(const Step *step) {
    Value group = VALUE_NONE;
    error_group_add(step->m, &group, *step->a);
    return step_set(step, group);
}

/* As in Python, one new error on its own is thrown as it is. As in a scope, errors take the place
 * of a cancellation. */
bool op_throw_rest(const Step *step) {
    Machine *m = step->m;
    const Items *thrown = list_items(&m->heap, step->a[1]);
    Value rest = *step->a;
    if (thrown->count == 0 && rest == VALUE_NONE) {
        release(m, take(&step->a[1]));
        return step_next(step);
    }
    if (thrown->count == 1 && rest == VALUE_NONE)
        return unwind_begin(m, step->strand, REASON_THROW, retain(m, thrown->values[0]));
    Value group = VALUE_NONE;
    for (uint32_t i = 0; i < thrown->count; i++)
        if (!is_cancellation(m, thrown->values[i]))
            error_group_add(m, &group, thrown->values[i]);
    if (rest != VALUE_NONE)
        error_group_add(m, &group, rest);
    return unwind_begin(m, step->strand, REASON_THROW,
                        group == VALUE_NONE ? m->cancellation : group);
}
