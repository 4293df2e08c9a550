/* A garbage collector, which may find a task that nothing refers to at any time, or never. */
#ifndef AWAITLAB_TASKS_COLLECT_H
#define AWAITLAB_TASKS_COLLECT_H

#include "tasks/step.h"

/* The options of ACTION_COLLECT. A real collector runs inside whichever task is allocating, so a
 * condemned task may be finalised just before any later print. */
enum { COLLECT_NOW, COLLECT_CONDEMN };

static inline bool collector_exists(const Machine *m) {
    return bytecode_uses(m->bytecode, BUILTIN_NEVER) &&
           m->rules.reference_strength.on_lost_handle == LOST_TASK_LINGERS;
}

/* How many of those options apply to a task of the program's scope. */
uint32_t collect_options(const Machine *m, const Strand *task);
void collect_apply(Machine *m, Strand *task, uint32_t option);

/* As must_wait, for a print. It may also give the worker to a condemned task first. */
bool collect_before_print(const Step *step);

/* Such a task runs its `finally` and `defer` but no `catch`, and stops if it suspends. */
static inline bool is_being_finalised(const Strand *task) {
    return task->object.flags & TASK_CONDEMNED && task->cancel == CANCEL_KILL;
}

#endif
