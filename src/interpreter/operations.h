/* The rules for the language's own instructions and built-ins. The toolkit has the rest. */
#ifndef AWAITLAB_INTERPRETER_OPERATIONS_H
#define AWAITLAB_INTERPRETER_OPERATIONS_H

#include "tasks/step.h"

/* interpret.c */
Operation op_loop;

/* op_scalar.c */
Operation op_arithmetic, op_negate, op_compare, op_contains, op_test, builtin_str, builtin_int;

/* op_sequence.c */
Operation op_list, op_extend, op_unpack, op_get_item, op_set_item, op_length, op_append;
Operation op_start_range, op_for_each, builtin_len, builtin_range, method_pop;

/* op_control.c */
Operation op_make_cell, op_closure, op_call, op_call_value, op_return_value;
Operation op_unwind_jump, op_end_cleanup, op_throw_value, op_fail_assert, op_print;

/* builtins.c */
Operation op_builtin, op_method;

#endif
