/* Destruction: what happens to a task at the end of its extent. */
#include "models/policy.h"

Decision destruction_on(const Settings *settings, EndOfExtent end) {
    static const Decision decisions[][DESTRUCTION_TERMINATED + 1] = {
        [END_OF_SCOPE] = {SCOPE_WAITS, SCOPE_CANCELS, SCOPE_TERMINATES},
        [END_OF_REFERENCES] = {LOSS_WAITS, LOSS_CANCELS, LOSS_TERMINATES},
        [END_OF_PROGRAM] = {EXIT_WAITS, EXIT_CANCELS, EXIT_TERMINATES},
    };
    if (end == END_OF_PROGRAM && settings->at_exit == AT_EXIT_TERMINATED)
        return EXIT_ABANDONS;
    if (end == END_OF_PROGRAM && settings->at_exit == AT_EXIT_CANCELLED)
        return settings->awareness == AWARENESS_NONE ? EXIT_TERMINATES : EXIT_SWEEPS;

    Destruction destruction = settings->destruction;
    if (destruction == DESTRUCTION_CANCELLED && settings->awareness == AWARENESS_NONE)
        destruction = DESTRUCTION_TERMINATED;
    return decisions[end][destruction];
}
