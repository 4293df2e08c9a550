/* Extent: how long a task may live. */
#include "models/policy.h"

Decision extent_on_spawn(const Settings *settings) {
    return settings->extent == EXTENT_DYNAMIC ? OWNER_IS_SCOPE : OWNER_IS_PROGRAM;
}

/* With structured tasks, detached ones live in an outermost scope that the entry must leave. */
bool extent_entry_owns_program(const Settings *settings) {
    return settings->extent == EXTENT_DYNAMIC;
}
