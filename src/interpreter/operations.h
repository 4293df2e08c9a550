/* The rules for the language's own instructions and built-ins. The toolkit has the rest. */
#ifndef AWAITLAB_INTERPRETER_OPERATIONS_H
#define AWAITLAB_INTERPRETER_OPERATIONS_H

#include "tasks/step.h"

/* interpret.c */
Operation op_loop;

/* op_scalar.c */
Operation op_arithmetic, op_negate, op_compare, op_contains, op_test, builtin_str, builtin_int;

/* A new string with the value's text. */
Value string_of_value(Machine *m, Value value);

/* op_format.c */
Operation builtin_format;

/* op_library.c */
Operation builtin_is_done, builtin_is_promise, builtin_is_watched, builtin_start, builtin_relay,
    builtin_lock_owner, builtin_wait_notifies, builtin_require;

/* op_container.c */
Operation op_get_item, op_set_item, op_get_field, op_set_field, op_for_each, op_length, builtin_len;

/* A negative index counts from the end. Throws if there is no such item. */
bool find_position(const Step *step, Value sequence, Value index, size_t *position);

/* Throws that there is no such field. */
bool fail_for_field(const Step *step, Value whole, Value name);

/* type_list.c */
Operation op_list, op_extend, op_unpack, op_append, op_start_range, builtin_range;

/* The arguments of a built-in that also takes one list of them. */
const Value *step_arguments_or_list(const Step *step, uint32_t *count);

/* type_map.c and type_record.c */
Operation op_map, op_insert, op_record, op_unless_record;

/* NULL if the record has no such field. */
static inline Value *record_field(Items *fields, Value name) {
    for (uint32_t i = 0; i < fields->count; i += 2)
        if (fields->values[i] == name)
            return &fields->values[i + 1];
    return NULL;
}

/* type_error.c */
Operation op_error, op_group_errors, op_split_errors, op_throw_rest;
bool error_field(const Step *step, Value error, Value field, Value *item);
bool is_field_of_every_error(const String *name);

/* op_control.c */
Operation op_make_cell, op_closure, op_call, op_call_value, op_return_value;
Operation op_unwind_jump, op_end_cleanup, op_throw_value, op_fail_assert, op_print, builtin_choose;

/* Takes over the arguments. The result of an async function is its coroutine. */
bool step_call(const Step *step, Value function, Value *arguments);

/* The constant that a parameter gets if a call leaves it out. */
Value default_argument(const Machine *m, const Routine *routine, unsigned index);

/* builtins.c */
Operation op_builtin, op_method;

#endif
