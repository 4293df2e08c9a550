#include "base/supervisor.h"

static _Thread_local Supervisor *current;

Supervisor *supervisor_get(void) {
    return current;
}

void supervisor_set(Supervisor *supervisor) {
    current = supervisor;
}

bool supervisor_allows(const char *unit, uint64_t count) {
    return !current || current->allows(current, unit, count);
}

bool supervisor_allows_states(void *unused, uint64_t states) {
    (void)unused;
    return supervisor_allows("states", states);
}
