/*
 * Awareness: whether a task can react to its cancellation.
 *
 * `cancelled` is thrown in it, or it is dropped as a Rust future is, or it just stops. A request
 * carries that answer, which whoever makes one gets from cancel_kind.
 *
 * Where it acts:
 *   tasks/cancel.c         cancel_kind, and the unwinding of a task that notices
 *   toolkit/task.c         refuses `cancel` where there is none
 *   toolkit/group.c        likewise for a group
 */
#include "models/rules.h"

void resolve_awareness(Rules *rules, const Settings *settings) {
    static const Decision decisions[] = {[AWARENESS_AWARE] = CANCEL_THROWS,
                                         [AWARENESS_UNAWARE] = CANCEL_DROPS,
                                         [AWARENESS_NONE] = CANCEL_STOPS};
    rules->awareness.on_cancel = decisions[settings->awareness];
}
