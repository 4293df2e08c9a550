/* Which operation implements each built-in and method. */
#include "interpreter/primitives.h"
#include "toolkit/toolkit.h"

bool op_builtin(const Step *step) {
#define PRIMITIVE_ROW(constant, name, ...) [PRIMITIVE_##constant] = primitive_##name,
    static Operation *const table[BUILTIN_COUNT] = {
        /* clang-format off */
        [BUILTIN_LEN] = builtin_len,
        [BUILTIN_STR] = builtin_str,
        [BUILTIN_INT] = builtin_int,
        [BUILTIN_RANGE] = builtin_range,
        [BUILTIN_FORMAT] = builtin_format,
        [BUILTIN_CHOOSE] = builtin_choose,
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
        [BUILTIN_CHANNEL] = builtin_channel,
        [BUILTIN_MUTEX] = builtin_mutex,
        [BUILTIN_SYNC_MUTEX] = builtin_sync_mutex,
        [BUILTIN_TOKEN] = builtin_token,
        [BUILTIN_BLOCK] = builtin_block,
        [BUILTIN_SPAWN_BLOCKING] = builtin_spawn_blocking,
        [BUILTIN_WORKER] = builtin_worker,
        [BUILTIN_FUTURE] = builtin_future,
        [BUILTIN_READY] = builtin_ready,
        [BUILTIN_AFTER] = builtin_after,
        [BUILTIN_PROMISE] = builtin_promise,
        [BUILTIN_IS_DONE] = builtin_is_done,
        [BUILTIN_IS_ABANDONED] = builtin_is_abandoned,
        [BUILTIN_START] = builtin_start,
        [BUILTIN_IS_PROMISE] = builtin_is_promise,
        [BUILTIN_IS_WATCHED] = builtin_is_watched,
        [BUILTIN_RELAY] = builtin_relay,
        [BUILTIN_LOCK_OWNER] = builtin_lock_owner,
        [BUILTIN_WAIT_NOTIFIES] = builtin_wait_notifies,
        [BUILTIN_REQUIRE] = builtin_require,
        [BUILTIN_NOW] = builtin_now,
        [BUILTIN_DUMP] = builtin_dump,
        [BUILTIN_BLOCK_ON] = builtin_block_on,
        [BUILTIN_SEMAPHORE] = builtin_semaphore,
        [BUILTIN_ACTOR] = builtin_actor,
        PRIMITIVE_TABLE(PRIMITIVE_ROW)
        /* clang-format on */
    };
    Operation *operation = table[step->instruction.c];
    return operation ? operation(step) : machine_end(step->m, ENDING_UNSUPPORTED);
}

bool op_method(const Step *step) {
    Kind kind = value_kind(*step->a);
    Method method = (Method)step->instruction.c;
    Operation *operation =
        (kind_is_resource(kind) ? resource_type(kind)->methods : kind_type(kind)->methods)[method];
    return operation ? operation(step)
                     : STEP_FAIL(step, "%s has no method `%s`", value_noun(*step->a),
                                 method_signature(method)->spelling);
}
