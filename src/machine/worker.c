/* A worker runs its strand, phase after phase, until it falls idle or reaches a visible step. */
#include "machine/combine.h"
#include "machine/resource.h"
#include "machine/scheduler.h"

bool worker_pause(Machine *m, Footprint footprint, uint32_t options) {
    Worker *worker = m->worker;
    /* Others may have changed what the step is since it was offered. Then it is offered again. */
    bool is_permitted = m->permit == footprint && worker->options == options;
    m->permit = FOOTPRINT_NONE;
    if (is_permitted)
        return false;
    m->state->habit.streak += m->stepwise;
    worker->footprint = footprint;
    worker->options = (uint16_t)options;
    return true;
}

static void drop_resource(Machine *m, Object *resource) {
    resource->flags = (resource->flags & ~RESOURCE_LOST) | RESOURCE_SPENT;
    resource_type(resource->kind)->lose(m, resource);
    release_dead(m, resource);
}

static void drop_task(Machine *m, Strand *task) {
    if (task->status != STATUS_DONE)
        destroy_lost_task(m, task);
    task->object.flags &= ~TASK_LOST;
    if (task->status == STATUS_DONE)
        release_dead(m, &task->object);
}

static void drop_first(Machine *m) {
    Object *lost = at(m, m->worker->first_drop);
    m->worker->first_drop = lost->count;
    lost->count = 0;
    if (lost->kind == KIND_TASK)
        drop_task(m, (Strand *)lost);
    else
        drop_resource(m, lost);
}

void worker_finish_drops(Machine *m) {
    while (m->worker->first_drop)
        drop_first(m);
}

/* Each task that a drop has started stands on the one before, which should run ahead of it. */
static void order_borrowers(Machine *m) {
    Strand *newest = at(m, m->worker->strand);
    Ref first = 0;
    Strand *task = newest;
    while (task->object.flags & TASK_BORROWS) {
        Strand *below = at(m, task->starter);
        task->object.flags &= ~TASK_BORROWS;
        task->starter = first;
        first = ref_of(m, task);
        task = below;
    }
    if (!first)
        return;
    newest->starter = ref_of(m, task);
    m->worker->strand = first;
}

static void drop_step(Machine *m) {
    Worker *worker = m->worker;
    Ref first = worker->first_drop;
    worker->first_drop = 0;
    bool waits = must_wait(m, FOOTPRINT_ANY);
    worker->first_drop = first;
    if (waits)
        return;
    drop_first(m);
    if (!worker->first_drop && worker->strand)
        order_borrowers(m);
}

static void take_step(Machine *m, Strand *strand) {
    switch ((Phase)strand->phase) {
    case PHASE_EXECUTE: interpret(m, strand); break;
    case PHASE_RESUME: resume_step(m, strand); break;
    case PHASE_COMBINE: combine_step(m, strand); break;
    case PHASE_UNWIND: unwind_step(m, strand); break;
    case PHASE_LEAVE_FRAME: leave_frame_step(m, strand); break;
    case PHASE_CLOSE_SCOPE: close_scope_step(m, strand); break;
    case PHASE_FINISH: finish_step(m, strand); break;
    case PHASE_FORFEIT: forfeit_step(m, strand); break;
    }
}

void worker_run(Machine *m, Worker *worker) {
    m->worker = worker;
    worker->footprint = FOOTPRINT_NONE;
    while (!worker->footprint && !m->state->ending && (worker->strand || take_next_task(m))) {
        if (--m->fuel < 0)
            machine_stop_at(m, LIMIT_STEPS);
        else if (m->heap.exhausted)
            machine_stop_at(m, LIMIT_MEMORY);
        else if (worker->first_drop)
            drop_step(m);
        else
            take_step(m, at(m, worker->strand));
    }
    if (!worker->strand) {
        worker_finish_drops(m);
        m->state->busy_workers--;
        if (worker >= &m->state->workers[m->first_helper])
            threads_on_idle_helper(m, worker);
    }
    m->worker = &m->state->outside;
}
