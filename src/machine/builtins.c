/* Which operation implements each built-in and method. */
#include "machine/operations.h"

bool op_builtin(const Step *step) {
    static Operation *const table[BUILTIN_COUNT] = {
        [BUILTIN_LEN] = builtin_len,         [BUILTIN_STR] = builtin_str,
        [BUILTIN_INT] = builtin_int,         [BUILTIN_RANGE] = builtin_range,
        [BUILTIN_SLEEP] = builtin_sleep,     [BUILTIN_YIELD_NOW] = builtin_yield_now,
        [BUILTIN_NEVER] = builtin_never,     [BUILTIN_IS_CANCELLED] = builtin_is_cancelled,
        [BUILTIN_TIMEOUT] = builtin_timeout, [BUILTIN_JOIN] = builtin_join,
        [BUILTIN_RACE] = builtin_race,       [BUILTIN_SHIELD] = builtin_shield,
    };
    Operation *operation = table[step->instruction.c];
    return operation ? operation(step) : machine_end(step->m, ENDING_UNSUPPORTED);
}

bool op_method(const Step *step) {
    static Operation *const table[METHOD_COUNT] = {
        [METHOD_APPEND] = method_append,
        [METHOD_POP] = method_pop,
    };
    Operation *operation = table[step->instruction.c];
    return operation ? operation(step) : machine_end(step->m, ENDING_UNSUPPORTED);
}
