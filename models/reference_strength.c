/* Reference strength: whether the runtime keeps a task that the program has let go of. */
#include "models/policy.h"

Decision reference_strength_on_lost_handle(const Settings *settings) {
    if (settings->reference_strength == REFERENCE_STRONG ||
        !settings_apply(settings, SETTING_REFERENCE_STRENGTH))
        return LOST_TASK_KEPT;
    return settings->weak_task_ends == WEAK_HANDLE_DROPPED ? LOST_TASK_DESTROYED
                                                           : LOST_TASK_LINGERS;
}
