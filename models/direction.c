/*
 * Direction: the order in which a cancellation spreads. `cancel-reach` says how far.
 *
 * From the top down, a task has a turn before the tasks of its scopes hear: members_go_last. From
 * the bottom up, its wait goes on until its dependents have ended: owner_goes_last. Where tasks
 * are dropped, the drop itself works from the top down, so any other order must come before it:
 * precedes_drop.
 *
 * Where it acts:
 *   tasks/cancel.c         each strand that a request visits
 */
#include "models/rules.h"

void resolve_direction(Rules *rules, const Settings *settings) {
    static const Decision decisions[] = {[DIRECTION_BOTTOM_UP] = CANCEL_PASSES_DOWN,
                                         [DIRECTION_TOP_DOWN] = CANCEL_STARTS_AT_TOP,
                                         [DIRECTION_SIMULTANEOUS] = CANCEL_HITS_ALL};
    rules->direction.on_dependents = CANCEL_PASSES_DOWN;
    if (!settings_apply(settings, SETTING_DIRECTION))
        return;
    Direction direction = settings->direction;
    rules->direction.on_dependents = decisions[direction];
    rules->direction.members_go_last =
        direction == DIRECTION_TOP_DOWN && settings->cancel_reach == REACH_SCOPE_TREE;
    rules->direction.owner_goes_last =
        direction == DIRECTION_BOTTOM_UP && settings->cancel_owner == CANCEL_OWNER_WAITS;
    rules->direction.precedes_drop =
        direction != DIRECTION_TOP_DOWN && settings->awareness == AWARENESS_UNAWARE;
}
