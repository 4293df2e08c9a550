#include "tasks/collect.h"

#include "scheduler/scheduler.h"
#include "state/report.h"
#include "tasks/scope.h"
#include "tasks/strand.h"

static bool is_unreachable(const Strand *task) {
    return task->object.count == 0 && task->status == STATUS_WAITING && task->wait == WAIT_NEVER &&
           !(task->object.flags & (TASK_DETACHED | TASK_DOOMED));
}

/* A finalizer cannot wait, so it has no way to cancel a task that could react. */
static bool has_finalizer(const Machine *m, const Strand *task) {
    return m->rules.destruction.at[END_OF_REFERENCES] == LOSS_CANCELS &&
           cancel_kind(m) == CANCEL_THROW && !task->scope;
}

uint32_t collect_options(const Machine *m, const Strand *task) {
    if (!is_unreachable(task))
        return 0;
    return has_finalizer(m, task) && !(task->object.flags & TASK_CONDEMNED) ? 2 : 1;
}

static void begin_finalising(Machine *m, Strand *task) {
    decide(m, RULE_DROP_HANDLE, LOSS_CANCELS, task);
    warn_of_lost_task(m, task);
    task->object.flags |= TASK_CONDEMNED | TASK_DETACHED;
    task->cancel = CANCEL_KILL;
    task->reason = REASON_THROW;
    task->phase = PHASE_UNWIND;
    task->site = strand_address(m, task);
    store(m, &task->value, m->cancellation);
}

void collect_apply(Machine *m, Strand *task, uint32_t option) {
    if (option == COLLECT_CONDEMN) {
        task->object.flags |= TASK_CONDEMNED;
    } else if (has_finalizer(m, task)) {
        begin_finalising(m, task);
        strand_wake(m, task);
    } else {
        destroy_lost_task(m, task);
    }
}

static Strand *first_condemned(const Machine *m) {
    RING_FOR_EACH(link, &m->heap, &program_scope(m)->members)
    if (member_of(link)->object.flags & TASK_CONDEMNED && is_unreachable(member_of(link)))
        return member_of(link);
    return NULL;
}

bool collect_before_print(const Step *step) {
    enum { PRINT_FIRST, FINALISE_FIRST, WAYS };
    Machine *m = step->m;
    Strand *task = m->stepwise && collector_exists(m) ? first_condemned(m) : NULL;
    if (!task)
        return must_wait(m, FOOTPRINT_PRINT);
    if (must_choose(m, FOOTPRINT_ANY, WAYS))
        return true;
    if (m->option == PRINT_FIRST)
        return false;
    begin_finalising(m, task);
    return !task_launch(m, step->strand, task, true);
}
