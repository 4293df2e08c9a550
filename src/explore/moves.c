#include "explore/moves.h"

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

void moves_init(MoveMaker *maker, const Bytecode *bytecode, const Settings *settings,
                const ExploreOptions *options) {
    *maker = (MoveMaker){.machine = machine_create(bytecode, settings, options->limits)};
    machine_set_timing(maker->machine, TIMING_CHOSEN);
    machine_set_asserts_fatal(maker->machine, options->asserts_are_fatal);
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
    maker->safe_steps = bit(FOOTPRINT_PRIVATE) | find_safe_steps(bytecode, settings);
    maker->first_sleep_is_safe =
        maker->safe_steps & bit(FOOTPRINT_SLEEP) && propagation_on_failure(settings) == ERROR_STAYS;
    maker->harmless_steps = find_harmless_steps(settings);
    Decision at_exit = destruction_on(settings, END_OF_PROGRAM);
    maker->exit_is_harmless = at_exit == EXIT_TERMINATES || at_exit == EXIT_ABANDONS;
    maker->entry_start_is_safe = settings->entry_thread == ENTRY_PINNED &&
                                 propagation_on_failure(settings) == ERROR_STAYS &&
                                 !trait_runs_in_turns(settings);
    maker->fuses_starts =
        is_unordered || (settings->ready_order == READY_FIFO && settings->workers == 1);
    maker->fuses_fires = is_unordered && settings->equal_deadlines == TIES_ANY;
}

void moves_free(MoveMaker *maker) {
    machine_destroy(maker->machine);
    ARRAY_FREE(maker->moves);
    ARRAY_FREE(maker->actions);
    ARRAY_FREE(maker->waiting);
}

void moves_restart(MoveMaker *maker, const Settings *settings) {
    machine_restart(maker->machine, settings);
    machine_set_timing(maker->machine, TIMING_CHOSEN);
}

size_t moves_list(MoveMaker *maker, bool may_be_trapped) {
    machine_actions(maker->machine, &maker->moves, SIZE_MAX);
    if (maker->tries_speeds)
        machine_add_speeds(maker->machine, &maker->moves);
    if (may_be_trapped)
        machine_add_spin(maker->machine, &maker->moves);
    return maker->moves.count;
}

static void apply(MoveMaker *maker, const Actions *actions, size_t index) {
    if (maker->recording)
        schedule_record(maker->recording, maker->machine, actions, index);
    if (maker->takes_notes)
        notes_add(&maker->notes, maker->machine, actions->items[index], &maker->waiting);
    machine_apply(maker->machine, actions->items[index]);
    machine_actions(maker->machine, &maker->actions, SIZE_MAX);
}

/* No step is safe then: a sleep, for one, ends later if the clock has moved before it. */
static bool clock_may_move(const Actions *actions) {
    return actions->count > 0 && ARRAY_LAST(*actions).kind == ACTION_LAPSE;
}

static bool is_harmless(const MoveMaker *maker, Action action) {
    if (action.kind == ACTION_EXIT)
        return maker->exit_is_harmless;
    return maker->harmless_steps & bit(action.footprint);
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
static bool nothing_can_cancel(const MoveMaker *maker) {
    for (size_t i = 0; i < maker->moves.count; i++)
        if (!is_harmless(maker, maker->moves.items[i]))
            return false;
    return true;
}

static bool follow(MoveMaker *maker, ActionKind kind, uint32_t strand) {
    for (size_t i = 0; i < maker->actions.count; i++) {
        Action action = maker->actions.items[i];
        if (action.kind == kind && action.strand == strand && is_harmless(maker, action) &&
            !has_alternative(&maker->actions, action)) {
            apply(maker, &maker->actions, i);
            return true;
        }
    }
    return false;
}

static void fuse(MoveMaker *maker, Action first) {
    bool has_started = first.kind == ACTION_START;
    if (first.kind == ACTION_FIRE && first.footprint == FOOTPRINT_NONE && maker->fuses_fires)
        has_started = follow(maker, ACTION_START, first.strand);
    if (has_started)
        follow(maker, ACTION_STEP, first.strand);
}

/* To a cancellation, a task that has only gone to sleep is the same as one that has not started. */
static bool goes_to_sleep(MoveMaker *maker, Action first) {
    if (!first.is_first_poll || !maker->first_sleep_is_safe || clock_may_move(&maker->moves))
        return false;
    for (size_t i = 0; i < maker->actions.count; i++) {
        Action step = maker->actions.items[i];
        if (step.kind == ACTION_STEP && step.strand == first.strand &&
            step.footprint == FOOTPRINT_SLEEP) {
            apply(maker, &maker->actions, i);
            maker->was_safe = machine_sleeps_bare(maker->machine, first);
            return true;
        }
    }
    return false;
}

static bool is_safe(const MoveMaker *maker, Action action) {
    if (action.kind == ACTION_START && action.strand == 0)
        return maker->entry_start_is_safe;
    return action.kind <= ACTION_START && maker->safe_steps & bit(action.footprint);
}

static bool take_forced_action(MoveMaker *maker) {
    const Actions *actions = &maker->actions;
    for (size_t i = 0; i < actions->count && !clock_may_move(actions); i++) {
        Action action = actions->items[i];
        if (actions->count == 1 || (is_safe(maker, action) && !has_alternative(actions, action))) {
            apply(maker, actions, i);
            return true;
        }
    }
    return false;
}

/*
 * Every move of a stored state is tried, so a cycle of safe steps cannot hide another action. A
 * large state is cut less often, which keeps the cost of its keys in proportion to the work.
 */
static StateKey take(MoveMaker *maker, size_t index) {
    Action first = maker->moves.items[index];
    apply(maker, &maker->moves, index);
    maker->was_safe = false;
    if (first.kind == ACTION_SPEED)
        return machine_key(maker->machine);
    if (!goes_to_sleep(maker, first) && maker->fuses_starts && nothing_can_cancel(maker))
        fuse(maker, first);
    for (uint64_t taken = 1, cut = FIRST_CUT; take_forced_action(maker); taken++) {
        if (taken < cut || machine_ending(maker->machine))
            continue;
        StateKey key = machine_key(maker->machine);
        if (key.words <= taken * KEY_WORDS_PER_ACTION)
            return key;
        cut *= 2;
    }
    return machine_ending(maker->machine) ? (StateKey){0} : machine_key(maker->machine);
}

StateKey moves_take(MoveMaker *maker, size_t index) {
    if (!maker->takes_notes)
        return take(maker, index);
    Time start = machine_now(maker->machine);
    Action first = maker->moves.items[index];
    notes_begin(&maker->notes, maker->machine, first, has_alternative(&maker->moves, first),
                &maker->waiting);
    StateKey key = take(maker, index);
    notes_end(&maker->notes, maker->machine, start, clock_may_move(&maker->actions));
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
