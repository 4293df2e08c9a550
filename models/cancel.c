/* The settings of `cancel`: how far a request reaches, and where a task notices it. */
#include "models/rules.h"

static Decision while_pending(const Settings *settings, Wait wait) {
    bool awaits_task = wait == WAIT_TASK || wait == WAIT_OPERANDS;
    return awaits_task && settings->cancel_at_await == AT_AWAIT_IGNORES ? AWAIT_IGNORES
                                                                        : NOTICES_NOW;
}

static Decision on_resume(const Settings *settings, Wait wait) {
    /* A task that gave way in order to notice must do so, or it would give way for ever. */
    if (wait == WAIT_BUDGET && settings->cancel_before_wait == BEFORE_WAIT_GIVES_WAY &&
        settings->cancel_after_wait == AFTER_WAIT_IGNORES)
        return NOTICES_NOW;
    if (settings->cancel_after_wait != AFTER_WAIT_UNLESS_SERVED)
        return settings->cancel_after_wait == AFTER_WAIT_NOTICES ? NOTICES_NOW : NOTICES_NOTHING;
    /* Trio's sleep is itself a cancelled scope, and an enclosing cancellation outranks it. */
    if (wait == WAIT_TIMER)
        return NOTICES_NOW;
    return wait == WAIT_YIELD || wait == WAIT_BUDGET ? NOTICES_NEXT_TURN : NOTICES_NOTHING;
}

void resolve_cancel(Rules *rules, const Settings *settings) {
    static const Decision reaches[] = {[REACH_AWAITED] = REACHES_AWAITED,
                                       [REACH_SCOPE_TREE] = REACHES_TREE,
                                       [REACH_INLINE] = REACHES_INLINE};
    rules->cancel = (CancelRules){
        .unstarted =
            settings->cancel_unstarted == UNSTARTED_RUNS ? UNSTARTED_STARTS : UNSTARTED_IS_SKIPPED,
        .reach = reaches[settings->cancel_reach],
        .idle_wait =
            settings->cancel_after_wait == AFTER_WAIT_UNLESS_SERVED ? WAIT_YIELD : WAIT_RESOURCE,
        .before_wait = settings->cancel_before_wait,
        .waits_for_end_of_poll = settings->cancel_in_poll == IN_POLL_AT_END,
        .replaces_result = settings->cancel_at_return == AT_RETURN_CANCELLED,
        .waiters = settings->cancel_wakes == WAKES_AT_ONCE ? WAITERS_WAKE : WAITERS_WAIT,
        .blocking_waiters =
            settings->blocking_cancel == BLOCKING_AT_ONCE ? WAITERS_WAKE : WAITERS_WAIT,
        .outwaits_blocking = settings->blocking_await == BLOCKING_AWAIT_IGNORES,
        .handle_throws_error = settings->cancelled_handle == HANDLE_ERROR,
    };
    for (Wait wait = 0; wait <= WAIT_NEVER; wait++) {
        rules->cancel.while_pending[wait] = while_pending(settings, wait);
        rules->cancel.on_resume[wait] = on_resume(settings, wait);
    }
}
