/* The variants of join, race, timeout and shield. */
#include "models/rules.h"

static const CombinatorRules JOINS[] = {
    [JOIN_RETHROW] = {.placement = PLACE_TASKS, .decision = JOIN_RETHROWS},
    [JOIN_WAIT_ALL] = {.placement = PLACE_TASKS, .decision = JOIN_KEEPS_WAITING},
    [JOIN_WAIT_ALL_EARLIEST] = {.placement = PLACE_TASKS, .decision = JOIN_KEEPS_WAITING},
    [JOIN_CANCEL] = {.placement = PLACE_CHILDREN, .decision = JOIN_CANCELS},
    [JOIN_DROP] = {.placement = PLACE_STRANDS, .decision = JOIN_DROPS}};

static const CombinatorRules RACES[] = {
    [RACE_GO_ON] = {.placement = PLACE_TASKS, .decision = LOSERS_GO_ON},
    [RACE_FIRST_LISTED] = {.placement = PLACE_TASKS, .decision = LOSERS_GO_ON},
    [RACE_CANCEL] = {.placement = PLACE_CHILDREN, .decision = LOSERS_CANCELLED},
    [RACE_DROP] = {.placement = PLACE_STRANDS, .decision = LOSERS_DROPPED}};

static const CombinatorRules TIMEOUTS[] = {
    [TIMEOUT_KEEP_RESULT] = {.placement = PLACE_STRANDS, .decision = EXPIRY_AWAITS_RESULT},
    [TIMEOUT_DISCARD_RESULT] = {.placement = PLACE_CHILDREN, .decision = EXPIRY_DISCARDS},
    [TIMEOUT_ABANDON] = {.placement = PLACE_TASKS, .decision = EXPIRY_ABANDONS},
    [TIMEOUT_DROP] = {.placement = PLACE_STRANDS, .decision = EXPIRY_DROPS}};

static const CombinatorRules SHIELDS[] = {
    [SHIELD_INLINE] = {.placement = PLACE_STRANDS, .decision = SHIELD_HOLDS_CALLER},
    [SHIELD_TASK] = {.placement = PLACE_TASKS, .decision = SHIELD_DETACHES},
    [SHIELD_RELAY] = {.placement = PLACE_TASKS, .decision = SHIELD_DETACHES, .by_callback = true}};

void resolve_combinators(Rules *rules, const Settings *settings) {
    rules->combinators[COMBINE_JOIN] = JOINS[settings->join];
    rules->combinators[COMBINE_RACE] = RACES[settings->race];
    rules->combinators[COMBINE_TIMEOUT] = TIMEOUTS[settings->timeout];
    rules->combinators[COMBINE_SHIELD] = SHIELDS[settings->shield];
    rules->combinators[COMBINE_BORROW] =
        (CombinatorRules){.placement = PLACE_STRANDS, .decision = OPERAND_IS_BORROWED};
    for (int kind = COMBINE_JOIN; kind <= COMBINE_TIMEOUT; kind++)
        rules->combinators[kind].by_callback = settings->operand_notice == NOTICE_CALLBACK;
    rules->race_prefers_first_listed = settings->race == RACE_FIRST_LISTED;
    rules->join_prefers_earliest = settings->join == JOIN_WAIT_ALL_EARLIEST;
    rules->held_operand =
        settings->held_operand == HELD_BORROWED ? OPERAND_IS_BORROWED : OPERAND_IS_MOVED;
    rules->polls_fairly = settings->poll_order == POLL_FAIR;
}
