/* Which operation implements each built-in and method. */
#include "machine/resource.h"

bool op_builtin(const Step *step) {
    static Operation *const table[BUILTIN_COUNT] = {
        /* clang-format off */
        [BUILTIN_LEN] = builtin_len,
        [BUILTIN_STR] = builtin_str,
        [BUILTIN_INT] = builtin_int,
        [BUILTIN_RANGE] = builtin_range,
        [BUILTIN_SLEEP] = builtin_sleep,
        [BUILTIN_YIELD_NOW] = builtin_yield_now,
        [BUILTIN_NEVER] = builtin_never,
        [BUILTIN_IS_CANCELLED] = builtin_is_cancelled,
        [BUILTIN_TIMEOUT] = builtin_timeout,
        [BUILTIN_JOIN] = builtin_join,
        [BUILTIN_RACE] = builtin_race,
        [BUILTIN_SHIELD] = builtin_shield,
        [BUILTIN_PIPE] = builtin_pipe,
        [BUILTIN_LISTEN] = builtin_listen,
        [BUILTIN_CONNECT] = builtin_connect,
        [BUILTIN_EVENT] = builtin_event,
        /* clang-format on */
    };
    Operation *operation = table[step->instruction.c];
    return operation ? operation(step) : machine_end(step->m, ENDING_UNSUPPORTED);
}

bool op_method(const Step *step) {
    static Operation *const table[METHOD_COUNT] = {
        [METHOD_POP] = method_pop,
    };
    Kind kind = value_kind(*step->a);
    Method method = (Method)step->instruction.c;
    Operation *operation = (kind_is_resource(kind) ? resource_type(kind)->methods : table)[method];
    return operation ? operation(step)
                     : STEP_FAIL(step, "%s has no method `%s`", value_noun(*step->a),
                                 method_signature(method)->spelling);
}
