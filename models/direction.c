/* Direction: the order in which a cancellation spreads. How far it spreads is a trait. */
#include "models/policy.h"

Decision direction_on_dependents(const Settings *settings) {
    if (!settings_apply(settings, SETTING_DIRECTION))
        return CANCEL_PASSES_DOWN;
    switch (settings->direction) {
    case DIRECTION_TOP_DOWN: return CANCEL_STARTS_AT_TOP;
    case DIRECTION_SIMULTANEOUS: return CANCEL_HITS_ALL;
    case DIRECTION_BOTTOM_UP: break;
    }
    return CANCEL_PASSES_DOWN;
}
