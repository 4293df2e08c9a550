/* Drops: what follows when a task or a resource has lost its last reference. */
#include "tasks/resource.h"

Strand *task_new_for_cleanup(Machine *m, Frame *frame) {
    Strand *task = strand_new(m, KIND_TASK, frame, program_scope(m));
    task->object.flags |= TASK_DETACHED;
    task->object.count = 0;
    task->wait = WAIT_YIELD;
    return task;
}

void task_launch_drop(Machine *m, Strand *task) {
    Strand *dropper = at_or_null(m, m->worker->strand);
    task->object.flags |= dropper ? TASK_BORROWS : 0;
    task_launch(m, dropper, task, dropper != NULL);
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

void drop_step(Machine *m) {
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
