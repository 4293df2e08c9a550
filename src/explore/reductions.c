#include "explore/reductions.h"

#include "base/memory.h"
#include "compile/bytecode.h"
#include "models/rules.h"

/*
 * The settings and built-ins that the reductions have been thought through for. With any other
 * built-in, or another setting at any but its first value, a search takes no shortcut. `worker` and
 * `dump` are left out because they show which thread did what.
 */
/* clang-format off */
static const Setting KNOWN_SETTINGS[] = {
    SETTING_EAGERNESS, SETTING_SUSPENSION, SETTING_EXTENT, SETTING_REFERENCE_STRENGTH,
    SETTING_DESTRUCTION, SETTING_PROPAGATION, SETTING_AWARENESS, SETTING_DIRECTION,
    SETTING_PERSISTENCE, SETTING_WORKERS, SETTING_ENTRY_THREAD, SETTING_TASK_ORDER,
    SETTING_WAKE_ORDER, SETTING_WORKER_QUEUE, SETTING_TIMER_CHECKS, SETTING_TIMER_DRIVER,
    SETTING_EQUAL_DEADLINES, SETTING_TIMERS, SETTING_BUDGET, SETTING_BLOCKING_THREADS,
    SETTING_SHUTDOWN, SETTING_SHUTDOWN_TIMEOUT, SETTING_POLL_TIME, SETTING_SPAWN_START,
    SETTING_SLEEP_ZERO, SETTING_WEAK_TASK_ENDS, SETTING_SCOPE_EXIT, SETTING_AT_EXIT,
    SETTING_CANCEL_UNSTARTED, SETTING_CANCEL_REACH, SETTING_CANCEL_BEFORE_WAIT,
    SETTING_CANCEL_AT_AWAIT, SETTING_CANCEL_AFTER_WAIT, SETTING_CANCEL_IN_POLL,
    SETTING_CANCEL_AT_RETURN, SETTING_CANCEL_OWNER, SETTING_CANCEL_WAKES, SETTING_BLOCKING_CANCEL,
    SETTING_CANCELLED_HANDLE, SETTING_TIMEOUT, SETTING_JOIN, SETTING_RACE, SETTING_SHIELD,
    SETTING_OPERAND_NOTICE, SETTING_POLL_ORDER, SETTING_GROUP_EXIT, SETTING_GROUP_FAILURE,
    SETTING_UNCONTENDED, SETTING_CHANNEL_WAKE, SETTING_LOCK_WAKE, SETTING_GENERATOR_EXIT,
    SETTING_FINALIZER_START, SETTING_FINALIZER_CANCEL, SETTING_LIST_DROP, SETTING_THEN_START,
    SETTING_IO, SETTING_FIRST_WRITE, SETTING_USUAL_TIES, SETTING_USUAL_TIMERS, SETTING_USUAL_EXIT,
    SETTING_WAITER_START, SETTING_DEADLINE_START, SETTING_BLOCKING_AWAIT, SETTING_NESTED_BLOCK_ON,
    SETTING_HELD_OPERAND, SETTING_GROUP_CANCEL, SETTING_CHANNEL_ROOM, SETTING_CLOSED_SEND,
    SETTING_RECEIVER_CLOSE, SETTING_CANCELLED_RECEIVE, SETTING_LOCK_OWNER, SETTING_PROMISE_CANCEL,
    SETTING_AWAIT_VALUE, SETTING_GENERATORS_AT_EXIT, SETTING_CANCELLED_GROUP, SETTING_CLOSE_WAKES, SETTING_CONDITION_CANCEL};

static const Builtin KNOWN_BUILTINS[] = {
    BUILTIN_LEN, BUILTIN_STR, BUILTIN_INT, BUILTIN_RANGE, BUILTIN_FORMAT, BUILTIN_CHOOSE,
    BUILTIN_SLEEP, BUILTIN_YIELD_NOW,
    BUILTIN_NEVER, BUILTIN_IS_CANCELLED, BUILTIN_TIMEOUT, BUILTIN_JOIN, BUILTIN_RACE,
    BUILTIN_SHIELD, BUILTIN_CHANNEL, BUILTIN_MUTEX, BUILTIN_EVENT, BUILTIN_SYNC_MUTEX,
    BUILTIN_TOKEN, BUILTIN_BLOCK, BUILTIN_SPAWN_BLOCKING, BUILTIN_FUTURE, BUILTIN_READY,
    BUILTIN_AFTER, BUILTIN_PROMISE, BUILTIN_PIPE, BUILTIN_LISTEN, BUILTIN_CONNECT, BUILTIN_NOW,
    BUILTIN_SEMAPHORE};
/* clang-format on */

static bool is_all_known(const Bytecode *bytecode, Settings settings) {
    uint64_t others = bytecode->builtins;
    for (size_t i = 0; i < COUNT_OF(KNOWN_BUILTINS); i++)
        others &= ~(UINT64_C(1) << KNOWN_BUILTINS[i]);
    for (size_t i = 0; i < COUNT_OF(KNOWN_SETTINGS); i++)
        settings_set(&settings, KNOWN_SETTINGS[i], 0);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        others |= settings_get(&settings, setting);
    return others == 0 && bytecode->variants.count == 0;
}

/* Whether a task, once running, can have a cancellation set on it by anything but `cancel`. */
static bool cancels_implicitly(const Rules *rules) {
    return rules->extent.on_spawn == OWNER_IS_SCOPE ||
           rules->destruction.at[END_OF_PROGRAM] == EXIT_CANCELS ||
           rules->destruction.at[END_OF_PROGRAM] == EXIT_SWEEPS ||
           rules->propagation.on_failure == ERROR_FAILS_SCOPE ||
           rules->reference_strength.on_lost_handle != LOST_TASK_KEPT;
}

/* A spawn commutes with a cancellation if the new task gets that cancellation either way. */
static bool spawn_is_safe(const Rules *rules) {
    if (rules->eagerness.on_spawn != SPAWN_QUEUES)
        return !cancels_implicitly(rules) && rules->awareness.on_cancel == CANCEL_STOPS;
    return rules->persistence.after_throw == CANCEL_STAYS && !rules->toolkit.scope_by_callback;
}

/* Whether a task that awaits another behaves the same whether or not it has to suspend. */
static bool awaits_ignore_cancellation(const Rules *rules) {
    return rules->awareness.on_cancel == CANCEL_THROWS &&
           rules->cancel.while_pending[WAIT_TASK] == AWAIT_IGNORES &&
           rules->cancel.on_resume[WAIT_TASK] == NOTICES_NOTHING &&
           rules->destruction.at[END_OF_SCOPE] != SCOPE_TERMINATES &&
           rules->combinators[COMBINE_JOIN].placement != PLACE_STRANDS;
}

/* Whether nothing can tell how soon a task that has done its last visible step is seen to end. */
static bool endings_are_unobserved(const Bytecode *bytecode, const Rules *rules) {
    return !bytecode->races_tasks && rules->toolkit.waiter_start == WAITER_IS_QUEUED &&
           rules->eagerness.on_spawn == SPAWN_QUEUES &&
           rules->propagation.on_failure == ERROR_STAYS &&
           rules->reference_strength.on_lost_handle == LOST_TASK_KEPT &&
           (!bytecode->awaits_outside_entry || awaits_ignore_cancellation(rules));
}

/* Whether a cancellation may go on to other tasks when a task merely suspends or ends. */
static bool relays_late(const Rules *rules) {
    return (rules->cancel.waits_for_end_of_poll && rules_cancel_may_spread(rules)) ||
           rules->direction.members_go_last ||
           (rules->direction.owner_goes_last &&
            (rules->cancel.reach == REACHES_TREE || rules->direction.precedes_drop));
}

/* The steps that cannot cancel another task. */
static unsigned find_harmless_steps(const Rules *rules) {
    unsigned plain = footprint_bit(FOOTPRINT_SPAWN) - 1;
    if (relays_late(rules) ||
        (rules->cancel.reach == REACHES_AWAITED && !rules_never_cancel(rules)))
        return plain;
    bool drops_cancel = rules->reference_strength.on_lost_handle == LOST_TASK_DESTROYED;
    return (footprint_bit(FOOTPRINT_ANY) - 1) &
           ~(drops_cancel ? footprint_bit(FOOTPRINT_FINISH) : 0);
}

/* Whether nothing depends on when a task became ready, not even when the timers may fire. */
static bool forgets_order(const Rules *rules) {
    return rules->scheduler.any_task_next && !rules->scheduler.timers_wait;
}

/*
 * A safe step prints nothing, and taking it sooner only ever enables others, so it alone is a
 * persistent set. That needs a queue that forgets the order in which tasks were put on it.
 */
static unsigned find_safe_steps(const Bytecode *bytecode, const Rules *rules) {
    if (!forgets_order(rules) || relays_late(rules))
        return 0;
    /* A fatal error strikes once the workers are idle, which rules out an orderly exit. */
    if (rules->propagation.on_failure == ERROR_IS_FATAL)
        return 0;
    unsigned safe =
        spawn_is_safe(rules) && !bytecode->has_groups ? footprint_bit(FOOTPRINT_SPAWN) : 0;
    if (rules->scheduler.equal_deadlines == TIES_ANY)
        safe |= footprint_bit(FOOTPRINT_SLEEP);
    if (endings_are_unobserved(bytecode, rules))
        safe |= footprint_bit(FOOTPRINT_AWAIT) | footprint_bit(FOOTPRINT_FINISH);
    return safe;
}

static bool can_see_any_order(const Bytecode *bytecode, const Rules *rules) {
    /* A generator stops running in no step of its own, which another task that holds it can see. */
    bool shares_generators = bytecode->has_generators && bytecode->holds_streams;
    /* A worker that blocks can tell a ready task from one that is about to be, or has run. */
    bool holds_tasks = bytecode_uses(bytecode, BUILTIN_BLOCK) && rules->scheduler.block_holds_tasks;
    return shares_generators || holds_tasks;
}

Reductions reductions_find(const Bytecode *bytecode, const Settings *settings) {
    Rules rules = rules_resolve(settings);
    const SchedulerRules *scheduler = &rules.scheduler;
    if (scheduler->threads == 1 || !is_all_known(bytecode, *settings) ||
        can_see_any_order(bytecode, &rules))
        return (Reductions){0};
    unsigned safe = footprint_bit(FOOTPRINT_PRIVATE) | find_safe_steps(bytecode, &rules);
    bool errors_stay = rules.propagation.on_failure == ERROR_STAYS;
    Decision at_exit = rules.destruction.at[END_OF_PROGRAM];
    return (Reductions){
        .safe_steps = safe,
        .harmless_steps = find_harmless_steps(&rules),
        .exit_is_harmless = at_exit == EXIT_TERMINATES || at_exit == EXIT_ABANDONS,
        .entry_start_is_safe =
            scheduler->entry_thread == ENTRY_PINNED && errors_stay && !scheduler->in_turns,
        .first_sleep_is_safe = safe & footprint_bit(FOOTPRINT_SLEEP) && errors_stay,
        .fuses_starts =
            forgets_order(&rules) || (!scheduler->timers_wait && scheduler->workers == 1),
        .fuses_fires = forgets_order(&rules) && scheduler->equal_deadlines == TIES_ANY,
    };
}
