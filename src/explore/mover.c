#include "explore/mover.h"

#include <string.h>

#include "compile/bytecode.h"
#include "models/policy.h"

/* A move is cut after this many actions or more, so that a loop without branches is still found. */
enum { FIRST_CUT = 64, KEY_WORDS_PER_ACTION = 4 };

static unsigned bit(Footprint footprint) {
    return 1U << footprint;
}

/* Whether a task, once running, can have a cancellation set on it by anything but `cancel`. */
static bool cancels_implicitly(const Settings *settings) {
    return extent_on_spawn(settings) == OWNER_IS_SCOPE ||
           destruction_on(settings, END_OF_PROGRAM) == EXIT_CANCELS ||
           destruction_on(settings, END_OF_PROGRAM) == EXIT_SWEEPS ||
           propagation_on_failure(settings) == ERROR_FAILS_SCOPE ||
           reference_strength_on_lost_handle(settings) != LOST_TASK_KEPT;
}

/* A spawn commutes with a cancellation if the new task gets that cancellation either way. */
static bool spawn_is_safe(const Settings *settings) {
    if (eagerness_on_spawn(settings) != SPAWN_QUEUES)
        return !cancels_implicitly(settings) && awareness_on_cancel(settings) == CANCEL_STOPS;
    return persistence_after_throw(settings) == CANCEL_STAYS && !trait_scope_by_callback(settings);
}

/* Whether a task that awaits another behaves the same whether or not it has to suspend. */
static bool awaits_ignore_cancellation(const Settings *settings) {
    return awareness_on_cancel(settings) == CANCEL_THROWS &&
           trait_notice_while_pending(settings, WAIT_TASK) == NOTICES_NOTHING &&
           destruction_on(settings, END_OF_SCOPE) != SCOPE_TERMINATES &&
           trait_placement(settings, COMBINE_JOIN) != PLACE_STRANDS;
}

/* Whether nothing can tell how soon a task that has done its last visible step is seen to end. */
static bool endings_are_unobserved(const Bytecode *bytecode, const Settings *settings) {
    return !bytecode->races_tasks && eagerness_on_spawn(settings) == SPAWN_QUEUES &&
           propagation_on_failure(settings) == ERROR_STAYS &&
           reference_strength_on_lost_handle(settings) == LOST_TASK_KEPT &&
           (!bytecode->awaits_outside_entry || awaits_ignore_cancellation(settings));
}

/* Whether a cancellation may go on to other tasks when a task merely suspends or ends. */
static bool relays_late(const Settings *settings) {
    return (settings->cancel_noticed == NOTICED_NEXT_POLL && trait_cancel_may_spread(settings)) ||
           direction_puts_members_last(settings) ||
           (direction_puts_owner_last(settings) &&
            (trait_cancel_reach(settings) == REACHES_TREE || direction_precedes_drop(settings)));
}

/* The steps that cannot cancel another task. */
static unsigned find_harmless_steps(const Settings *settings) {
    unsigned plain = bit(FOOTPRINT_SPAWN) - 1;
    if (relays_late(settings) ||
        (trait_cancel_reach(settings) == REACHES_AWAITED && !awareness_never_cancels(settings)))
        return plain;
    bool drops_cancel = reference_strength_on_lost_handle(settings) == LOST_TASK_DESTROYED;
    return (bit(FOOTPRINT_ANY) - 1) & ~(drops_cancel ? bit(FOOTPRINT_FINISH) : 0);
}

/*
 * A safe step prints nothing, and taking it sooner only ever enables others, so it alone is a
 * persistent set. That needs a queue that forgets the order in which tasks were put on it.
 */
static unsigned find_safe_steps(const Bytecode *bytecode, const Settings *settings) {
    if (settings->ready_order != READY_ANY || relays_late(settings))
        return 0;
    /* A fatal error strikes once the workers are idle, which rules out an orderly exit. */
    if (propagation_on_failure(settings) == ERROR_IS_FATAL)
        return 0;
    unsigned safe = spawn_is_safe(settings) && !bytecode->has_groups ? bit(FOOTPRINT_SPAWN) : 0;
    if (settings->equal_deadlines == TIES_ANY)
        safe |= bit(FOOTPRINT_SLEEP);
    if (endings_are_unobserved(bytecode, settings))
        safe |= bit(FOOTPRINT_AWAIT) | bit(FOOTPRINT_FINISH);
    return safe;
}

void mover_init(Mover *mover, const Bytecode *bytecode, const Settings *settings,
                const ExploreOptions *options) {
    *mover = (Mover){.machine = machine_create(bytecode, settings, options->limits)};
    machine_set_timing(mover->machine, TIMING_CHOSEN);
    machine_set_asserts_fatal(mover->machine, options->asserts_are_fatal);
    bool shows_threads =
        bytecode_uses(bytecode, BUILTIN_WORKER) || bytecode_uses(bytecode, BUILTIN_DUMP);
    /* A generator stops running in no step of its own, which another task that holds it can see. */
    bool shares_generators = bytecode->has_generators && bytecode->holds_streams;
    /* A worker that blocks can tell a task that is ready from one that is about to be, or has run.
     */
    bool holds_tasks = bytecode_uses(bytecode, BUILTIN_BLOCK) && trait_block_holds_tasks(settings);
    if (options->unreduced || holds_tasks || shows_threads || shares_generators ||
        trait_thread_count(settings) == 1)
        return;
    bool is_unordered = settings->ready_order == READY_ANY;
    mover->safe_steps = bit(FOOTPRINT_PRIVATE) | find_safe_steps(bytecode, settings);
    mover->first_sleep_is_safe =
        mover->safe_steps & bit(FOOTPRINT_SLEEP) && propagation_on_failure(settings) == ERROR_STAYS;
    mover->harmless_steps = find_harmless_steps(settings);
    Decision at_exit = destruction_on(settings, END_OF_PROGRAM);
    mover->exit_is_harmless = at_exit == EXIT_TERMINATES || at_exit == EXIT_ABANDONS;
    mover->entry_start_is_safe = settings->entry_thread == ENTRY_PINNED &&
                                 propagation_on_failure(settings) == ERROR_STAYS &&
                                 !trait_runs_in_turns(settings);
    mover->fuses_starts =
        is_unordered || (settings->ready_order == READY_FIFO && settings->workers == 1);
    mover->fuses_fires = is_unordered && settings->equal_deadlines == TIES_ANY;
}

void mover_free(Mover *mover) {
    machine_destroy(mover->machine);
    ARRAY_FREE(mover->moves);
    ARRAY_FREE(mover->actions);
    ARRAY_FREE(mover->waiting);
}

void mover_restart(Mover *mover, const Settings *settings) {
    machine_restart(mover->machine, settings);
    machine_set_timing(mover->machine, TIMING_CHOSEN);
}

size_t mover_list(Mover *mover, bool may_be_trapped) {
    machine_actions(mover->machine, &mover->moves, SIZE_MAX);
    if (may_be_trapped)
        machine_add_spin(mover->machine, &mover->moves);
    return mover->moves.count;
}

static void apply(Mover *mover, const Actions *actions, size_t index) {
    if (mover->recording)
        schedule_record(mover->recording, mover->machine, actions, index);
    if (mover->takes_notes)
        notes_add(&mover->notes, mover->machine, actions->items[index], &mover->waiting);
    machine_apply(mover->machine, actions->items[index]);
    machine_actions(mover->machine, &mover->actions, SIZE_MAX);
}

/* No step is safe then: a sleep, for one, ends later if the clock has moved before it. */
static bool clock_may_move(const Actions *actions) {
    return actions->count > 0 && ARRAY_LAST(*actions).kind == ACTION_LAPSE;
}

static bool is_harmless(const Mover *mover, Action action) {
    if (action.kind == ACTION_EXIT)
        return mover->exit_is_harmless;
    return mover->harmless_steps & bit(action.footprint);
}

/* A step with several options is never taken unasked: its other options would be lost. */
static bool has_alternative(const Actions *actions, Action step) {
    for (size_t i = 0; i < actions->count; i++)
        if (actions->items[i].kind == step.kind && actions->items[i].strand == step.strand &&
            actions->items[i].option != step.option)
            return true;
    return false;
}

/*
 * Only a cancellation can tell a task that has been picked, or woken, from one that is about to
 * be. While none can come next, neither step needs to be tried apart from the task's next one.
 */
static bool nothing_can_cancel(const Mover *mover) {
    for (size_t i = 0; i < mover->moves.count; i++)
        if (!is_harmless(mover, mover->moves.items[i]))
            return false;
    return true;
}

static bool follow(Mover *mover, ActionKind kind, uint32_t strand) {
    for (size_t i = 0; i < mover->actions.count; i++) {
        Action action = mover->actions.items[i];
        if (action.kind == kind && action.strand == strand && is_harmless(mover, action) &&
            !has_alternative(&mover->actions, action)) {
            apply(mover, &mover->actions, i);
            return true;
        }
    }
    return false;
}

static void fuse(Mover *mover, Action first) {
    bool has_started = first.kind == ACTION_START;
    if (first.kind == ACTION_FIRE && first.footprint == FOOTPRINT_NONE && mover->fuses_fires)
        has_started = follow(mover, ACTION_START, first.strand);
    if (has_started)
        follow(mover, ACTION_STEP, first.strand);
}

/* To a cancellation, a task that has only gone to sleep is the same as one that has not started. */
static bool goes_to_sleep(Mover *mover, Action first) {
    if (!first.is_first_poll || !mover->first_sleep_is_safe || clock_may_move(&mover->moves))
        return false;
    for (size_t i = 0; i < mover->actions.count; i++) {
        Action step = mover->actions.items[i];
        if (step.kind == ACTION_STEP && step.strand == first.strand &&
            step.footprint == FOOTPRINT_SLEEP) {
            apply(mover, &mover->actions, i);
            mover->was_safe = machine_sleeps_bare(mover->machine, first);
            return true;
        }
    }
    return false;
}

static bool is_safe(const Mover *mover, Action action) {
    if (action.kind == ACTION_START && action.strand == 0)
        return mover->entry_start_is_safe;
    return action.kind <= ACTION_START && mover->safe_steps & bit(action.footprint);
}

static bool take_forced_action(Mover *mover) {
    const Actions *actions = &mover->actions;
    for (size_t i = 0; i < actions->count && !clock_may_move(actions); i++) {
        Action action = actions->items[i];
        if (actions->count == 1 || (is_safe(mover, action) && !has_alternative(actions, action))) {
            apply(mover, actions, i);
            return true;
        }
    }
    return false;
}

/*
 * Every move of a stored state is tried, so a cycle of safe steps cannot hide another action. A
 * large state is cut less often, which keeps the cost of its keys in proportion to the work.
 */
static StateKey take(Mover *mover, size_t index) {
    Action first = mover->moves.items[index];
    apply(mover, &mover->moves, index);
    mover->was_safe = false;
    if (!goes_to_sleep(mover, first) && mover->fuses_starts && nothing_can_cancel(mover))
        fuse(mover, first);
    for (uint64_t taken = 1, cut = FIRST_CUT; take_forced_action(mover); taken++) {
        if (taken < cut || machine_ending(mover->machine))
            continue;
        StateKey key = machine_key(mover->machine);
        if (key.words <= taken * KEY_WORDS_PER_ACTION)
            return key;
        cut *= 2;
    }
    return machine_ending(mover->machine) ? (StateKey){0} : machine_key(mover->machine);
}

StateKey mover_take(Mover *mover, size_t index) {
    if (!mover->takes_notes)
        return take(mover, index);
    Time start = machine_now(mover->machine);
    Action first = mover->moves.items[index];
    notes_begin(&mover->notes, mover->machine, first, has_alternative(&mover->moves, first),
                &mover->waiting);
    StateKey key = take(mover, index);
    notes_end(&mover->notes, mover->machine, start, clock_may_move(&mover->actions));
    return key;
}

typedef struct {
    uint64_t tag;
    size_t size;
} Trailer;

void snapshots_push(SnapshotStack *stack, const char *snapshot, size_t size, uint64_t tag) {
    Trailer trailer = {tag, size};
    text_append(&stack->bytes, snapshot, size);
    text_append(&stack->bytes, (const char *)&trailer, sizeof trailer);
}

bool snapshots_pop(SnapshotStack *stack, Text *snapshot, uint64_t *tag) {
    Trailer trailer;
    if (stack->bytes.length == 0)
        return false;
    size_t end = stack->bytes.length - sizeof trailer;
    memcpy(&trailer, stack->bytes.bytes + end, sizeof trailer);
    text_clear(snapshot);
    text_append(snapshot, stack->bytes.bytes + end - trailer.size, trailer.size);
    text_truncate(&stack->bytes, end - trailer.size);
    *tag = trailer.tag;
    return true;
}
