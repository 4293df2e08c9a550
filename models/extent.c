/*
 * Extent: how long a task may live.
 *
 * A spawned task belongs to the program, or under dynamic extent to the function that spawned it.
 * Detached tasks then live in an outermost scope, which the entry must leave before it can end.
 *
 * Where it acts:
 *   toolkit/task.c         picks the scope of a new task
 *   tasks/unwind.c         a function closes its scope as it is left
 *   tasks/shutdown.c       the end of the entry
 *   machine/real_time.c    whom Ctrl-C cancels
 *   machine/apply.c        tells the fast paths
 */
#include "models/rules.h"

void resolve_extent(Rules *rules, const Settings *settings) {
    bool is_dynamic = settings->extent == EXTENT_DYNAMIC;
    rules->extent.on_spawn = is_dynamic ? OWNER_IS_SCOPE : OWNER_IS_PROGRAM;
    rules->extent.entry_owns_program = is_dynamic;
}
