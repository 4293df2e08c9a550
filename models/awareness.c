/* Awareness: whether a task can react to its cancellation. */
#include "models/policy.h"

Decision awareness_on_cancel(const Settings *settings) {
    switch (settings->awareness) {
    case AWARENESS_AWARE: return CANCEL_THROWS;
    case AWARENESS_UNAWARE: return CANCEL_DROPS;
    case AWARENESS_NONE: break;
    }
    return CANCEL_STOPS;
}

bool awareness_never_cancels(const Settings *settings) {
    return !trait_places_any(settings, PLACE_STRANDS) &&
           !trait_places_any(settings, PLACE_CHILDREN) && settings->awareness == AWARENESS_NONE &&
           extent_on_spawn(settings) == OWNER_IS_PROGRAM &&
           propagation_on_failure(settings) != ERROR_FAILS_SCOPE &&
           reference_strength_on_lost_handle(settings) == LOST_TASK_KEPT;
}
