/* Destruction: the one path for a scope's exit, a lost reference and the end of the program. */
#include "state/report.h"
#include "tasks/cancel.h"
#include "tasks/describe.h"
#include "tasks/scope.h"

static Cancel cancel_for(const Machine *m, Decision decision) {
    switch (decision) {
    case SCOPE_CANCELS:
    case LOSS_CANCELS:
    case EXIT_SWEEPS:
    case EXIT_CANCELS: return cancel_kind(m);
    case SCOPE_TERMINATES:
    case LOSS_TERMINATES: return CANCEL_KILL;
    default: return CANCEL_NONE;
    }
}

void warn_of_lost_task(Machine *m, const Strand *task) {
    if (!task->cancel && !task->latched && !(task->object.flags & TASK_CLAIMED))
        warn_at(m, task->object.flags & TASK_LOST ? task->site : strand_address(m, task),
                "the task %s is ended because its last handle was dropped", party_of(m, task).name);
}

void destroy_lost_task(Machine *m, Strand *task) {
    Decision decision = m->rules.destruction.at[END_OF_REFERENCES];
    Cancel cancel = cancel_for(m, decide(m, RULE_DROP_HANDLE, decision, task));
    task->object.flags |= TASK_DETACHED;
    if (!cancel)
        return;
    warn_of_lost_task(m, task);
    cancel_strand(m, task, cancel);
}

static bool has_task_in_group(Machine *m) {
    collect_strands(m, &m->pending);
    for (size_t i = 0; i < m->pending.count; i++) {
        const Scope *parent = at_or_null(m, ((Strand *)at(m, m->pending.items[i]))->parent);
        if (parent && parent->kind == SCOPE_OF_GROUP)
            return true;
    }
    return false;
}

Decision destroy_members(Machine *m, Scope *scope, EndOfExtent end) {
    Decision decision = m->rules.destruction.at[end];
    Rule rule = end == END_OF_PROGRAM ? RULE_BLOCK_DONE : RULE_SCOPE_EXIT;
    if (m->tracing) {
        RING_FOR_EACH(link, &m->heap, &scope->members)
        decide(m, rule, decision, member_of(link));
    }
    Cancel cancel = cancel_for(m, decision);
    /* The runtime knows a group's tasks as well as any others. */
    if (decision == EXIT_SWEEPS || (decision == EXIT_CANCELS && m->bytecode->has_groups &&
                                    (m->past_version == 1 || has_task_in_group(m))))
        cancel_all(m, cancel);
    else if (cancel)
        cancel_members(m, scope, cancel);
    return decision;
}
