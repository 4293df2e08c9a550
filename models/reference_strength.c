/*
 * Reference strength: whether the runtime keeps a task that the program has let go of.
 *
 * Smol ends such a task with its last handle. asyncio's lingers for as long as a timer or a queue
 * refers to it, and may then be collected. `weak-task-ends` chooses between the two.
 *
 * Where it acts:
 *   tasks/object.c         the last handle of a task has gone
 *   tasks/collect.h        whether there is a collector for lingering tasks
 *   tasks/cancel.c         a task's drop ends the task that it awaits
 *   tasks/sweep.c          dead cycles stay if they may hold a handle
 */
#include "models/rules.h"

void resolve_reference_strength(Rules *rules, const Settings *settings) {
    bool applies = settings_apply(settings, SETTING_REFERENCE_STRENGTH);
    Decision if_weak =
        settings->weak_task_ends == WEAK_HANDLE_DROPPED ? LOST_TASK_DESTROYED : LOST_TASK_LINGERS;
    rules->reference_strength.applies = applies;
    rules->reference_strength.on_lost_handle =
        applies && settings->reference_strength == REFERENCE_WEAK ? if_weak : LOST_TASK_KEPT;
}
