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

bool direction_puts_members_last(const Settings *settings) {
    return direction_on_dependents(settings) == CANCEL_STARTS_AT_TOP &&
           trait_cancel_reach(settings) == REACHES_TREE;
}

/* Where every wait is a checkpoint, a task notices for itself, whatever its dependents do. */
bool direction_puts_owner_last(const Settings *settings) {
    return settings_apply(settings, SETTING_DIRECTION) &&
           settings->direction == DIRECTION_BOTTOM_UP &&
           settings->cancel_noticed != NOTICED_CHECKPOINT;
}

/* From the top down, the drop itself carries the cancellation. */
bool direction_precedes_drop(const Settings *settings) {
    return settings->awareness == AWARENESS_UNAWARE && settings->direction != DIRECTION_TOP_DOWN;
}
