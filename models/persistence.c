/* Persistence: how long a cancellation lasts. A task that cannot react cannot shake it off. */
#include "models/policy.h"

Decision persistence_after_throw(const Settings *settings) {
    bool spent = settings->persistence == PERSISTENCE_TRANSIENT &&
                 settings_apply(settings, SETTING_PERSISTENCE);
    return spent ? CANCEL_IS_SPENT : CANCEL_STAYS;
}
