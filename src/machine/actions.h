/* How each kind of action is named. The default schedule and the full list share these. */
#ifndef AWAITLAB_MACHINE_ACTIONS_H
#define AWAITLAB_MACHINE_ACTIONS_H

#include "machine/machine.h"
#include "scheduler/scheduler.h"

/* usual.c. Constant time, whatever the number of tasks and timers. The run must not have ended. */
Action usual_action(const Machine *m);

/* worker.c. Runs the worker until it falls idle or reaches a visible step. */
void worker_run(Machine *m, Worker *worker);

static inline Action action_of_worker(const Machine *m, uint32_t index, uint32_t option) {
    const Worker *worker = &m->state->workers[index];
    return (Action){.kind = ACTION_STEP,
                    .strand = ((Strand *)at(m, worker->strand))->id,
                    .option = option,
                    .footprint = worker->footprint,
                    .target = index};
}

/* Whether the task merely waits for a handle on behalf of a join, and has no error to pass on. */
static inline bool starts_only_a_wait(const Machine *m, const Strand *task) {
    if (task->routine != m->bytecode->awaiter_routine || task->cancel ||
        !((const Scope *)at(m, task->parent))->combining.only_waits)
        return false;
    Value handle =
        task->wait == WAIT_START ? top_frame(m, task)->registers[0] : *operand_a(m, task);
    const Strand *awaited = value_is(handle, KIND_TASK) ? object_of(m, handle) : NULL;
    return awaited && awaited->status == STATUS_DONE ? !strand_has_failed(awaited)
                                                     : awaited != NULL;
}

/* The strands that the actions on a callback and on a timer are named after. */
static inline const Strand *strand_of_clause(const Machine *m, const Clause *clause) {
    const Scope *scope = at(m, clause->scope);
    return scope->kind == SCOPE_OF_GROUP ? object_of(m, clause->operand) : owner_of(m, scope);
}

static inline const Strand *strand_of_timer(const Machine *m, const Timer *timer) {
    const void *owner = at(m, timer->owner);
    return timer->object.flags & TIMER_OF_TIMEOUT ? owner_of(m, owner) : owner;
}

static inline Action action_of_job(const Machine *m, const Object *job) {
    if (job->kind != KIND_CLAUSE)
        return (Action){.kind = ACTION_START,
                        .strand = ((const Strand *)job)->id,
                        .footprint = starts_only_a_wait(m, (const Strand *)job) ? FOOTPRINT_AWAIT
                                                                                : FOOTPRINT_NONE,
                        .target = ref_of(m, job),
                        .is_first_poll = ((const Strand *)job)->wait == WAIT_START};
    const Clause *clause = (const Clause *)job;
    return (Action){.kind = ACTION_NOTIFY,
                    .strand = strand_of_clause(m, clause)->id,
                    .option = clause->index,
                    .footprint = FOOTPRINT_ANY,
                    .target = ref_of(m, job)};
}

static inline Action action_of_timer(const Machine *m, const Timer *timer) {
    const Strand *strand = strand_of_timer(m, timer);
    Footprint footprint = is_arm(strand) ? FOOTPRINT_SCHEDULE : FOOTPRINT_NONE;
    if (timer->object.flags & TIMER_OF_TIMEOUT) {
        Decision expiry = rules_of_combinator(m, at(m, timer->owner))->decision;
        bool cancels = expiry == EXPIRY_AWAITS_RESULT || expiry == EXPIRY_DISCARDS;
        footprint = cancels ? FOOTPRINT_ANY : FOOTPRINT_SCHEDULE;
    }
    return (Action){.kind = ACTION_FIRE,
                    .strand = strand->id,
                    .footprint = footprint,
                    .target = ref_of(m, timer)};
}

static inline Action action_of_runtime(ActionKind kind) {
    return (Action){.kind = kind, .footprint = FOOTPRINT_ANY};
}

#endif
