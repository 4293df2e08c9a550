/* Scopes, and the end of the extent of their tasks. */
#ifndef AWAITLAB_TASKS_SCOPE_H
#define AWAITLAB_TASKS_SCOPE_H

#include "tasks/cancel.h"

/* With an owner, it becomes that strand's innermost scope. */
Scope *scope_open(Machine *m, Strand *owner, ScopeKind kind, uint32_t clauses);
void scope_pop(Machine *m, Strand *owner);
Scope *scope_for_spawn(Machine *m, Strand *strand);

static inline void scope_join(Machine *m, Scope *scope, Strand *member) {
    member->parent = ref_of(m, scope);
    ring_append(&m->heap, &scope->members, &member->siblings);
    if (scope->cancel > member->cancel && cancel_stays(m, scope->cancel))
        member->cancel = scope->cancel;
}

void scope_leave(Machine *m, Strand *member);
void scope_fail(Machine *m, Scope *scope, Value error, uint32_t site);

/* Replaces the owner's `reason` and `value` if an error of a member has to be rethrown. */
bool scope_rethrow(Machine *m, Strand *owner, const Scope *scope);
void close_scope_step(Machine *m, Strand *strand);

/* scope_callback.c: a scope that hears of its members by callback. */

bool scope_uses_callbacks(const Machine *m, const Scope *scope);

/* Under `scope_by_callback`. Returns true if a member that is finishing has been queued to finish
 * once more. */
bool scope_queue_callback(Machine *m, Strand *member);

/* Returns true if the strand has to come back later. */
bool scope_close_by_callback(Machine *m, Strand *strand, Scope *scope, bool is_empty);

/* destroy.c: the end of a task's extent, whatever ended it. */

void destroy_lost_task(Machine *m, Strand *task);
void warn_of_lost_task(Machine *m, const Strand *task);

/* Returns what was decided, which is already under way. */
Decision destroy_members(Machine *m, Scope *scope, EndOfExtent end);

#endif
