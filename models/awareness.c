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
