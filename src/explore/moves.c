#include "explore/moves.h"

#include <string.h>

#include "compile/bytecode.h"

/* A move is cut after this many actions or more, so that a loop without branches is still found. */
enum { FIRST_CUT = 64, KEY_WORDS_PER_ACTION = 4 };

void moves_init(MoveMaker *maker, const Bytecode *bytecode, const Settings *settings,
                const ExploreOptions *options) {
    *maker = (MoveMaker){.machine = machine_create(bytecode, settings, options->limits)};
    machine_set_timing(maker->machine, TIMING_CHOSEN);
    machine_set_asserts_fatal(maker->machine, options->asserts_are_fatal);
    if (!options->unreduced)
        maker->reductions = reductions_find(bytecode, settings);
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
        return maker->reductions.exit_is_harmless;
    return maker->reductions.harmless_steps & footprint_bit(action.footprint);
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
    if (first.kind == ACTION_FIRE && first.footprint == FOOTPRINT_NONE &&
        maker->reductions.fuses_fires)
        has_started = follow(maker, ACTION_START, first.strand);
    if (has_started)
        follow(maker, ACTION_STEP, first.strand);
}

/* To a cancellation, a task that has only gone to sleep is the same as one that has not started. */
static bool goes_to_sleep(MoveMaker *maker, Action first) {
    if (!first.is_first_poll || !maker->reductions.first_sleep_is_safe ||
        clock_may_move(&maker->moves))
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
        return maker->reductions.entry_start_is_safe;
    return action.kind <= ACTION_START &&
           maker->reductions.safe_steps & footprint_bit(action.footprint);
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
    if (!goes_to_sleep(maker, first) && maker->reductions.fuses_starts && nothing_can_cancel(maker))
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
