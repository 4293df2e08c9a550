/* The end of a run: by itself, at a limit, or because the supervisor says so. */
#include <string.h>

#include "base/supervisor.h"
#include "state/report.h"

bool machine_end(Machine *m, Ending ending) {
    if (m->state->ending)
        return false;
    if (m->state->open_line != VALUE_NONE && ending != ENDING_LIMIT && !print_open_line(m))
        return false;
    m->state->ending = ending;
    if (m->worker->strand)
        m->state->end_site = strand_address(m, at(m, m->worker->strand)) + 1;
    return false;
}

bool machine_refuse(Machine *m, const char *reason) {
    if (!m->state->ending)
        store(m, &program_scope(m)->error, string_new(&m->heap, reason, strlen(reason)));
    m->state->has_reason = true;
    m->gap = LIMIT_SUBSET;
    return machine_end(m, ENDING_UNSUPPORTED);
}

bool machine_stop_at(Machine *m, Limit limit) {
    if (!m->state->ending)
        m->state->limit = limit;
    return machine_end(m, ENDING_LIMIT);
}

void plan_check_in(Machine *m) {
    enum { STEPS_BETWEEN = 1 << 20 };
    bool is_due = m->fuel > STEPS_BETWEEN && supervisor_get();
    m->fuel_to_check_in = is_due ? m->fuel - STEPS_BETWEEN : 0;
}

bool machine_check_in(Machine *m) {
    plan_check_in(m);
    return m->fuel <= 0 || supervisor_allows("steps", steps_taken(m)) ||
           machine_stop_at(m, LIMIT_INTERRUPT);
}
