#include "models/rules.h"

#include "base/memory.h"

Rules rules_resolve(const Settings *settings) {
    static Resolver *const modules[] = {
        resolve_eagerness,   resolve_suspension,  resolve_extent,    resolve_reference_strength,
        resolve_destruction, resolve_propagation, resolve_awareness, resolve_direction,
        resolve_persistence, resolve_scheduler,   resolve_cancel,    resolve_combinators,
        resolve_toolkit};
    Rules rules = {0};
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        modules[i](&rules, settings);
    return rules;
}

/* A shield never cancels its operand, and so does not count. */
static bool places_any(const Rules *rules, Placement placement) {
    for (int kind = COMBINE_JOIN; kind <= COMBINE_TIMEOUT; kind++)
        if (rules->combinators[kind].placement == placement)
            return true;
    return false;
}

bool rules_never_cancel(const Rules *rules) {
    return !places_any(rules, PLACE_STRANDS) && !places_any(rules, PLACE_CHILDREN) &&
           rules->awareness.on_cancel == CANCEL_STOPS &&
           rules->extent.on_spawn == OWNER_IS_PROGRAM &&
           rules->propagation.on_failure != ERROR_FAILS_SCOPE &&
           rules->reference_strength.on_lost_handle == LOST_TASK_KEPT;
}

/* The children of a combinator are reached whatever the reach. */
bool rules_cancel_may_spread(const Rules *rules) {
    return rules->cancel.reach != REACHES_INLINE || rules->direction.precedes_drop ||
           places_any(rules, PLACE_CHILDREN);
}

/* It can do so only through its arms, or through children that start at once. */
bool rules_combining_cancels_tasks(const Rules *rules) {
    return rules->combinators[COMBINE_TIMEOUT].decision == EXPIRY_AWAITS_RESULT ||
           (places_any(rules, PLACE_STRANDS) && rules_cancel_may_spread(rules)) ||
           (places_any(rules, PLACE_CHILDREN) && rules->eagerness.on_spawn != SPAWN_QUEUES);
}
