/*
 * Propagation: what happens to an error in a task.
 *
 * It waits in the task for whoever awaits it, or fails the task's whole scope as in Trio, or ends
 * the program if nobody awaits it in time, as in Node.
 *
 * Where it acts:
 *   tasks/strand.c         a task has ended with an error
 *   tasks/scope.c          an error in the scope's own function
 *   toolkit/promise.c      a promise is rejected while nobody awaits it
 *   interpreter/primitive_javascript.c   an error has left a script or a callback
 */
#include "models/rules.h"

void resolve_propagation(Rules *rules, const Settings *settings) {
    static const Decision decisions[] = {[PROPAGATION_NEVER] = ERROR_STAYS,
                                         [PROPAGATION_DESTRUCTIVE] = ERROR_FAILS_SCOPE,
                                         [PROPAGATION_FATAL] = ERROR_IS_FATAL};
    rules->propagation.on_failure = decisions[settings->propagation];
}
