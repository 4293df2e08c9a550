/* Traits: the differences between real runtimes that the nine dimensions leave open. */
#include "models/policy.h"

Decision trait_cancel_unstarted(const Settings *settings) {
    return settings->cancel_unstarted == UNSTARTED_RUNS ? UNSTARTED_STARTS : UNSTARTED_IS_SKIPPED;
}

Decision trait_cancel_reach(const Settings *settings) {
    switch (settings->cancel_reach) {
    case REACH_AWAITED: return REACHES_AWAITED;
    case REACH_SCOPE_TREE: return REACHES_TREE;
    case REACH_INLINE: break;
    }
    return REACHES_INLINE;
}

Decision trait_notice_while_pending(const Settings *settings, Wait wait) {
    bool awaits_task = wait == WAIT_TASK || wait == WAIT_OPERANDS;
    return awaits_task && settings->cancel_noticed == NOTICED_SLEEP_AND_IO ? NOTICES_NOTHING
                                                                           : NOTICES_NOW;
}

Decision trait_notice_on_resume(const Settings *settings, Wait wait) {
    switch (settings->cancel_noticed) {
    case NOTICED_SLEEP_AND_IO: return NOTICES_NOTHING;
    case NOTICED_CHECKPOINT:
        /* A sleep is itself a cancelled scope, and an enclosing cancellation outranks it. */
        if (wait == WAIT_TIMER)
            return NOTICES_NOW;
        return wait == WAIT_YIELD || wait == WAIT_BUDGET ? NOTICES_NEXT_TURN : NOTICES_NOTHING;
    case NOTICED_PENDING_AWAIT:
    case NOTICED_NEXT_POLL: break;
    }
    return NOTICES_NOW;
}

Decision trait_cancel_waiters(const Settings *settings) {
    return settings->cancel_wakes == WAKES_AT_ONCE ? WAITERS_WAKE : WAITERS_WAIT;
}

Decision trait_cancelled_read(const Settings *settings) {
    return settings->io == IO_COMPLETION ? READ_LOSES_BYTES : READ_KEEPS_BYTES;
}

Placement trait_placement(const Settings *settings, Combinator combinator) {
    static const Placement of_join[] = {[JOIN_RETHROW] = PLACE_TASKS,
                                        [JOIN_WAIT_ALL] = PLACE_TASKS,
                                        [JOIN_CANCEL] = PLACE_CHILDREN,
                                        [JOIN_DROP] = PLACE_STRANDS};
    static const Placement of_race[] = {[RACE_GO_ON] = PLACE_TASKS,
                                        [RACE_FIRST_LISTED] = PLACE_TASKS,
                                        [RACE_CANCEL] = PLACE_CHILDREN,
                                        [RACE_DROP] = PLACE_STRANDS};
    static const Placement of_timeout[] = {[TIMEOUT_KEEP_RESULT] = PLACE_STRANDS,
                                           [TIMEOUT_DISCARD_RESULT] = PLACE_CHILDREN,
                                           [TIMEOUT_ABANDON] = PLACE_TASKS,
                                           [TIMEOUT_DROP] = PLACE_STRANDS};
    switch (combinator) {
    case COMBINE_JOIN: return of_join[settings->join];
    case COMBINE_RACE: return of_race[settings->race];
    case COMBINE_TIMEOUT: return of_timeout[settings->timeout];
    case COMBINE_SHIELD: break;
    }
    return settings->shield == SHIELD_INLINE ? PLACE_STRANDS : PLACE_TASKS;
}

bool trait_places_any(const Settings *settings, Placement placement) {
    for (int kind = COMBINE_JOIN; kind <= COMBINE_TIMEOUT; kind++)
        if (trait_placement(settings, (Combinator)kind) == placement)
            return true;
    return false;
}

/* The children of a combinator are reached whatever the reach. */
bool trait_cancel_may_spread(const Settings *settings) {
    return trait_cancel_reach(settings) != REACHES_INLINE || direction_precedes_drop(settings) ||
           trait_places_any(settings, PLACE_CHILDREN);
}

/* The owner's own steps cancel other tasks only through its arms, or through eager children. */
bool trait_combining_cancels_tasks(const Settings *settings) {
    return settings->timeout == TIMEOUT_KEEP_RESULT ||
           (trait_places_any(settings, PLACE_STRANDS) && trait_cancel_may_spread(settings)) ||
           (trait_places_any(settings, PLACE_CHILDREN) &&
            eagerness_on_spawn(settings) != SPAWN_QUEUES);
}

bool trait_notice_by_callback(const Settings *settings, Combinator combinator) {
    return combinator == COMBINE_SHIELD ? settings->shield == SHIELD_RELAY
                                        : settings->operand_notice == NOTICE_CALLBACK;
}

Decision trait_timeout_expired(const Settings *settings) {
    static const Decision decisions[] = {[TIMEOUT_KEEP_RESULT] = EXPIRY_AWAITS_RESULT,
                                         [TIMEOUT_DISCARD_RESULT] = EXPIRY_DISCARDS,
                                         [TIMEOUT_ABANDON] = EXPIRY_ABANDONS,
                                         [TIMEOUT_DROP] = EXPIRY_DROPS};
    return decisions[settings->timeout];
}

Decision trait_join_failed(const Settings *settings) {
    static const Decision decisions[] = {[JOIN_RETHROW] = JOIN_RETHROWS,
                                         [JOIN_WAIT_ALL] = JOIN_KEEPS_WAITING,
                                         [JOIN_CANCEL] = JOIN_CANCELS,
                                         [JOIN_DROP] = JOIN_DROPS};
    return decisions[settings->join];
}

Decision trait_race_won(const Settings *settings) {
    static const Decision decisions[] = {[RACE_GO_ON] = LOSERS_GO_ON,
                                         [RACE_FIRST_LISTED] = LOSERS_GO_ON,
                                         [RACE_CANCEL] = LOSERS_CANCELLED,
                                         [RACE_DROP] = LOSERS_DROPPED};
    return decisions[settings->race];
}

Decision trait_shield(const Settings *settings) {
    return settings->shield == SHIELD_INLINE ? SHIELD_HOLDS_CALLER : SHIELD_DETACHES;
}

Decision trait_sleep_zero(const Settings *settings, bool lucky) {
    switch (settings->sleep_zero) {
    case SLEEP_ZERO_YIELD: return ZERO_YIELDS;
    case SLEEP_ZERO_TIMER: return ZERO_SETS_TIMER;
    case SLEEP_ZERO_EITHER: return lucky ? ZERO_GOES_ON : ZERO_SETS_TIMER;
    case SLEEP_ZERO_READY: break;
    }
    return ZERO_GOES_ON;
}

Decision trait_empty_scope(const Settings *settings) {
    return settings->scope_exit == SCOPE_EXIT_GIVES_WAY ? EMPTY_SCOPE_GIVES_WAY
                                                        : EMPTY_SCOPE_GOES_ON;
}

bool trait_scope_by_callback(const Settings *settings) {
    return settings->scope_exit == SCOPE_EXIT_BY_CALLBACK;
}

bool trait_runs_in_turns(const Settings *settings) {
    return settings->ready_order == READY_TURNS ||
           settings->ready_order == READY_TURNS_EITHER_WAY ||
           settings->ready_order == READY_BATCHES;
}

uint32_t trait_thread_count(const Settings *settings) {
    return settings->workers + (settings->entry_thread != ENTRY_SHARED);
}
