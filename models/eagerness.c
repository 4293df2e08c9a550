/* Eagerness: what a call of an async function does. */
#include "models/policy.h"

Decision eagerness_on_call(const Settings *settings) {
    switch (settings->eagerness) {
    case EAGERNESS_EAGER: return CALL_STARTS_TASK;
    case EAGERNESS_SEMI_EAGER: return CALL_QUEUES_TASK;
    case EAGERNESS_LAZY: break;
    }
    return CALL_MAKES_COROUTINE;
}

Decision eagerness_on_awaited_call(const Settings *settings) {
    return settings->eagerness == EAGERNESS_EAGER ? AWAITED_CALL_IS_TASK : AWAITED_CALL_INLINE;
}

Decision eagerness_on_spawn(const Settings *settings) {
    if (settings->eagerness == EAGERNESS_EAGER)
        return SPAWN_STARTS;
    return settings->spawn_start == SPAWN_AT_ONCE ? SPAWN_STARTS_EARLY : SPAWN_QUEUES;
}
