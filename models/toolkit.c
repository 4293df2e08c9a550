/* The traits of channels, locks, groups and generators. */
#include "models/policy.h"

Decision trait_uncontended(const Settings *settings) {
    return settings->uncontended == UNCONTENDED_GIVES_WAY ? UNCONTENDED_SUSPENDS
                                                          : UNCONTENDED_GOES_ON;
}

Decision trait_channel_wake(const Settings *settings) {
    static const Decision decisions[] = {[CHANNEL_HAND_OVER] = CHANNEL_HANDS_OVER,
                                         [CHANNEL_RETRY] = CHANNEL_RETRIES,
                                         [CHANNEL_RESERVE] = CHANNEL_RESERVES};
    return decisions[settings->channel_wake];
}

Decision trait_lock_wake(const Settings *settings) {
    return settings->lock_wake == LOCK_RETRY ? LOCK_RETRIES : LOCK_HANDS_OVER;
}

Decision trait_group_exit(const Settings *settings) {
    return settings->group_exit == GROUP_EXIT_ABORT ? GROUP_ABORTS : GROUP_WAITS;
}

Decision trait_group_failure(const Settings *settings) {
    return settings->group_failure == GROUP_FAILURE_CANCEL ? GROUP_FAILS : GROUP_KEEPS_ERROR;
}

Decision trait_generator_exit(const Settings *settings) {
    static const Decision decisions[] = {[GENERATOR_BY_LOOP] = GENERATOR_CLOSES,
                                         [GENERATOR_LATER] = GENERATOR_CLOSES_LATER,
                                         [GENERATOR_DROP] = GENERATOR_DROPS};
    return decisions[settings->generator_exit];
}

/* Where a cancellation ends the await in progress, it ends the wait for a thread too. */
Decision trait_cancel_blocking(const Settings *settings) {
    return settings->cancel_noticed == NOTICED_PENDING_AWAIT ? WAITERS_WAKE
                                                             : trait_cancel_waiters(settings);
}

/* Such generators are found by counting references, and such a count empties a list from its end.
 */
bool trait_items_go_last_first(const Settings *settings) {
    return settings->generator_exit == GENERATOR_LATER;
}

Decision trait_first_write(const Settings *settings) {
    return settings->first_write == FIRST_WRITE_WHEN_TOLD ? WRITE_MAY_WAIT : WRITE_TRIES;
}

bool trait_block_holds_timers(const Settings *settings) {
    return settings->timer_driver == DRIVER_WORKERS && settings->workers > 1;
}

/* Workers that drive the timers and steal tasks each keep some tasks for themselves too. */
bool trait_block_holds_tasks(const Settings *settings) {
    return trait_block_holds_timers(settings) && settings->ready_order == READY_ANY;
}

/* A runtime of checkpoints lets no task wait that has no scope to answer for it. */
bool trait_finalizers_are_cancelled(const Settings *settings) {
    return settings->awareness == AWARENESS_AWARE && settings->cancel_noticed == NOTICED_CHECKPOINT;
}
