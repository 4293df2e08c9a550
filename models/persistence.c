/*
 * Persistence: how long a cancellation lasts.
 *
 * A task that catches `cancelled` may await again under asyncio, and is cancelled again under
 * Trio. A task that cannot react cannot shake it off. Other files ask through cancel_stays.
 *
 * Where it acts:
 *   tasks/cancel.c         cancel_stays, and the moment after the throw
 */
#include "models/rules.h"

void resolve_persistence(Rules *rules, const Settings *settings) {
    bool is_spent = settings->persistence == PERSISTENCE_TRANSIENT &&
                    settings_apply(settings, SETTING_PERSISTENCE);
    rules->persistence.after_throw = is_spent ? CANCEL_IS_SPENT : CANCEL_STAYS;
}
