/* A worker runs its strand, phase after phase, until it falls idle or reaches a visible step. */
#include "interpreter/interpret.h"
#include "machine/actions.h"
#include "scheduler/scheduler.h"
#include "tasks/combine.h"
#include "tasks/resource.h"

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
