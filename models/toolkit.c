/* The variants of sleeps, scopes, channels, locks, generators, lists, callbacks and streams. */
#include "models/rules.h"

static void resolve_scopes(ToolkitRules *rules, const Settings *settings) {
    rules->empty_scope =
        settings->scope_exit == SCOPE_EXIT_GIVES_WAY ? EMPTY_SCOPE_GIVES_WAY : EMPTY_SCOPE_GOES_ON;
    rules->scope_by_callback = settings->scope_exit == SCOPE_EXIT_BY_CALLBACK;
    rules->group_exit = settings->group_exit == GROUP_EXIT_ABORT ? GROUP_ABORTS : GROUP_WAITS;
    rules->group_by_callback = settings->group_exit == GROUP_EXIT_BY_CALLBACK;
    rules->group_failure =
        settings->group_failure == GROUP_FAILURE_CANCEL ? GROUP_FAILS : GROUP_KEEPS_ERROR;
    rules->group_stays_cancelled = settings->group_cancel == GROUP_CANCEL_LASTING;
    rules->group_cancels_block = settings->group_cancel == GROUP_CANCEL_WHOLE;
    rules->groups_cancellation = settings->cancelled_group == CANCELLED_GROUP_WRAPPED;
}

static void resolve_waits(ToolkitRules *rules, const Settings *settings) {
    static const Decision zeros[][2] = {[SLEEP_ZERO_YIELD] = {ZERO_YIELDS, ZERO_YIELDS},
                                        [SLEEP_ZERO_TIMER] = {ZERO_SETS_TIMER, ZERO_SETS_TIMER},
                                        [SLEEP_ZERO_READY] = {ZERO_GOES_ON, ZERO_GOES_ON},
                                        [SLEEP_ZERO_EITHER] = {ZERO_SETS_TIMER, ZERO_GOES_ON}};
    rules->sleep_zero[0] = zeros[settings->sleep_zero][0];
    rules->sleep_zero[1] = zeros[settings->sleep_zero][1];
    rules->uncontended =
        settings->uncontended == UNCONTENDED_GIVES_WAY ? UNCONTENDED_SUSPENDS : UNCONTENDED_GOES_ON;
    rules->deadline_at_call = settings->deadline_start == DEADLINE_AT_CALL;
    rules->block_on_nests = settings->nested_block_on == NESTED_BLOCKS;
    rules->block_on_in_pool = settings->nested_block_on == NESTED_IN_POOL;
    rules->lock_wake = settings->lock_wake == LOCK_RETRY ? LOCK_RETRIES : LOCK_HANDS_OVER;
    rules->cancelled_wait_notifies = settings->condition_cancel == CONDITION_NOTIFIES;
    rules->lock_keeps_line = settings->lock_wake == LOCK_IN_LINE;
    rules->lock_has_owner = settings->lock_owner == LOCK_OF_TASK;
    rules->cancelled_read = settings->io == IO_COMPLETION ? READ_LOSES_BYTES : READ_KEEPS_BYTES;
    rules->first_write =
        settings->first_write == FIRST_WRITE_WHEN_TOLD ? WRITE_MAY_WAIT : WRITE_TRIES;
}

static void resolve_channels(ToolkitRules *rules, const Settings *settings) {
    static const Decision wakes[] = {[CHANNEL_HAND_OVER] = CHANNEL_HANDS_OVER,
                                     [CHANNEL_RETRY] = CHANNEL_RETRIES,
                                     [CHANNEL_RESERVE] = CHANNEL_RESERVES};
    rules->channel_wake = wakes[settings->channel_wake];
    rules->channel_is_unbounded = settings->channel_room == ROOM_UNBOUNDED;
    rules->closed_send_discards = settings->closed_send == CLOSED_SEND_DISCARDS;
    rules->close_wakes_one = settings->close_wakes == CLOSE_WAKES_FIRST;
    rules->receiver_close_discards = settings->receiver_close == RECEIVER_DISCARDS;
    rules->cancelled_receive = settings->cancelled_receive == RECEIVE_CLOSES
                                   ? RECEIVE_CLOSES_CHANNEL
                                   : RECEIVE_IS_ABANDONED;
}

static void resolve_promises(ToolkitRules *rules, const Settings *settings) {
    static const Decision cancels[] = {[PROMISE_LEFT] = PROMISE_IS_LEFT,
                                       [PROMISE_CANCELLED] = PROMISE_IS_CANCELLED,
                                       [PROMISE_DEAF] = PROMISE_HOLDS_WAITER};
    rules->promise_cancel = cancels[settings->promise_cancel];
    rules->plain_value =
        settings->await_value == AWAIT_VALUE_PASSES ? VALUE_PASSES : VALUE_IS_REFUSED;
    rules->returned_task =
        settings->returned_task == RETURNED_ADOPTED ? RESULT_IS_ADOPTED : RESULT_IS_HANDLE;
    rules->waiter_start =
        settings->waiter_start == WAITER_INLINE ? WAITER_RUNS_INLINE : WAITER_IS_QUEUED;
    rules->wrapped_waits = settings->wrapped_waits;
    rules->then_starts_at_once = settings->then_start == THEN_AT_ONCE;
    rules->after_runs_at_fire = settings->after_start == AFTER_AT_FIRE;
}

static void resolve_drops(ToolkitRules *rules, const Settings *settings) {
    static const Decision exits[] = {[GENERATOR_BY_LOOP] = GENERATOR_CLOSES,
                                     [GENERATOR_LATER] = GENERATOR_CLOSES_LATER,
                                     [GENERATOR_DROP] = GENERATOR_DROPS,
                                     [GENERATOR_BY_REQUEST] = GENERATOR_CLOSES};
    rules->generator_exit = exits[settings->generator_exit];
    rules->closes_by_request = settings->generator_exit == GENERATOR_BY_REQUEST;
    rules->closes_generators_at_exit = settings->generators_at_exit == GENERATORS_CLOSED;
    rules->finalizer_by_signal = settings->finalizer_start == FINALIZER_SIGNALLED;
    rules->finalizer_is_cancelled =
        settings->finalizer_cancel == FINALIZER_CANCELLED && settings->awareness == AWARENESS_AWARE;
    rules->list_drops_last_first = settings->list_drop == LIST_LAST_FIRST;
}

void resolve_toolkit(Rules *rules, const Settings *settings) {
    resolve_scopes(&rules->toolkit, settings);
    resolve_waits(&rules->toolkit, settings);
    resolve_channels(&rules->toolkit, settings);
    resolve_promises(&rules->toolkit, settings);
    resolve_drops(&rules->toolkit, settings);
}
