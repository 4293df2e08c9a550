/*
 * Destruction: what happens to an unfinished task at the end of its extent.
 *
 * That end is its scope's, its last reference's or the program's. A design without cancellation
 * terminates what it would have cancelled. `at-exit` may overrule the third case.
 *
 * Where it acts:
 *   tasks/destroy.c        waits for, cancels or terminates the tasks
 *   tasks/scope.c          the end of a scope
 *   tasks/shutdown.c       whether the exit waits
 *   tasks/collect.c        whether a collected task runs its clean-up
 *   tasks/cancel.c         a task's drop cancels the task that it awaits
 *   tasks/strand.c         an error in a task that the exit has cancelled
 *   machine/real_time.c    whom Ctrl-C cancels
 */
#include "models/rules.h"

void resolve_destruction(Rules *rules, const Settings *settings) {
    static const Decision decisions[][DESTRUCTION_TERMINATED + 1] = {
        [END_OF_SCOPE] = {SCOPE_WAITS, SCOPE_CANCELS, SCOPE_TERMINATES},
        [END_OF_REFERENCES] = {LOSS_WAITS, LOSS_CANCELS, LOSS_TERMINATES},
        [END_OF_PROGRAM] = {EXIT_WAITS, EXIT_CANCELS, EXIT_TERMINATES},
    };
    bool can_cancel = settings->awareness != AWARENESS_NONE;
    Destruction destruction = settings->destruction;
    if (destruction == DESTRUCTION_CANCELLED && !can_cancel)
        destruction = DESTRUCTION_TERMINATED;
    for (EndOfExtent end = 0; end <= END_OF_PROGRAM; end++)
        rules->destruction.at[end] = decisions[end][destruction];

    if (settings->at_exit == AT_EXIT_TERMINATED)
        rules->destruction.at[END_OF_PROGRAM] = EXIT_ABANDONS;
    else if (settings->at_exit == AT_EXIT_CANCELLED)
        rules->destruction.at[END_OF_PROGRAM] = can_cancel ? EXIT_SWEEPS : EXIT_TERMINATES;
}
