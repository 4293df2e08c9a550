/* Propagation: what happens to an error in a task. */
#include "models/policy.h"

Decision propagation_on_failure(const Settings *settings) {
    switch (settings->propagation) {
    case PROPAGATION_DESTRUCTIVE: return ERROR_FAILS_SCOPE;
    case PROPAGATION_FATAL: return ERROR_IS_FATAL;
    case PROPAGATION_NEVER: break;
    }
    return ERROR_STAYS;
}
