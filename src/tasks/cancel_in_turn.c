/* A scope that cancels its members one at a time, while other workers run. */
#include "scheduler/scheduler.h"
#include "tasks/cancel.h"

static bool has_heard(const Strand *task, Cancel cancel) {
    return task->cancel >= cancel || task->latched >= cancel;
}

/* The oldest or newest member that has yet to hear, if another has not either. */
static Strand *next_of_several(const Machine *m, const Scope *scope, Cancel cancel, bool newest) {
    Strand *found = NULL;
    const Link *link = &scope->members;
    while ((link = (newest ? link_previous : link_next)(&m->heap, link)) != &scope->members) {
        if (has_heard(member_of(link), cancel))
            continue;
        if (found)
            return found;
        found = member_of(link);
    }
    return NULL;
}

bool cancel_members_must_wait(Machine *m, const Scope *scope) {
    enum { TOGETHER, OLDEST_FIRST, NEWEST_FIRST, WAYS };
    Cancel cancel = cancel_kind(m);
    bool may_part =
        m->concurrent && m->stepwise && cancel != CANCEL_KILL && cancel_stays(m, cancel);
    /* A step keeps the options that it was offered with, or a schedule would take it twice. */
    bool was_offered = m->permit && m->worker->options == WAYS;
    uint32_t ways =
        was_offered || (may_part && next_of_several(m, scope, cancel, false)) ? WAYS : 1;
    if (must_choose(m, FOOTPRINT_ANY, ways))
        return true;
    Strand *first = ways == WAYS && m->option != TOGETHER
                        ? next_of_several(m, scope, cancel, m->option == NEWEST_FIRST)
                        : NULL;
    if (first)
        cancel_strand(m, first, cancel);
    return first != NULL;
}
