#include "compare/behaviour.h"

#include <string.h>

/* Small limits are cheap to reach, and so are never reduced. */
enum { REDUCTION = 32, FEW_STEPS = 100000, FEW_STATES = 2000, FEW_BYTES = 1 << 16 };
enum { LITTLE_MEMORY = 1 << 23 };

static uint64_t reduced(uint64_t limit, uint64_t floor) {
    if (limit <= floor)
        return limit;
    return limit / REDUCTION > floor ? limit / REDUCTION : floor;
}

static ExploreOptions share_of(const Budget *budget, bool is_reduced) {
    ExploreOptions options = budget->options;
    if (is_reduced) {
        options.limits.steps = reduced(options.limits.steps, FEW_STEPS);
        options.limits.memory = reduced(options.limits.memory, LITTLE_MEMORY);
        options.limits.output = reduced(options.limits.output, FEW_BYTES);
        options.max_states = reduced(options.max_states, FEW_STATES);
    }
    return options;
}

/* Returns whether the run ended within the limits. */
static bool run_within(Behaviour *behaviour, Limits limits) {
    outcome_free(&behaviour->usual);
    Machine *machine = machine_create(behaviour->bytecode, &behaviour->settings, limits);
    outcome_of_run(&behaviour->usual, machine);
    behaviour->usual_steps = machine_steps(machine);
    machine_destroy(machine);
    return behaviour->usual.ending != ENDING_LIMIT;
}

/* Returns whether the search is complete. */
static bool explore_within(Behaviour *behaviour, ExploreOptions options) {
    exploration_free(behaviour->all);
    behaviour->all = explore(behaviour->bytecode, &behaviour->settings, &options);
    return exploration_summary(behaviour->all).limit == LIMIT_NONE;
}

void behaviour_run(Behaviour *behaviour, Budget *budget) {
    if (!run_within(behaviour, share_of(budget, budget->runs_reduced).limits))
        budget->runs_reduced = budget->searches_reduced = true;
}

void behaviour_explore(Behaviour *behaviour, Budget *budget) {
    if (!explore_within(behaviour, share_of(budget, budget->searches_reduced)))
        budget->searches_reduced = true;
}

void behaviour_seek(Behaviour *behaviour, const Outcome *wanted, Budget *budget) {
    Text words = {0};
    for (size_t i = 0; i < wanted->line_starts.count && wanted->ending != ENDING_LIMIT; i++) {
        size_t length;
        const char *line = outcome_line(wanted, i, &length);
        text_add(&words, i > 0 ? " " : "");
        text_append(&words, line, length);
    }
    budget->options.find = text_string(&words);
    behaviour_explore(behaviour, budget);
    budget->options.find = NULL;
    text_free(&words);
}

bool behaviour_never_ends(const Behaviour *behaviour) {
    const char *count = exploration_count(behaviour->all);
    return exploration_summary(behaviour->all).limit == LIMIT_NONE && count &&
           strcmp(count, "0") == 0;
}

/* A run that is endless under one profile may only be long under the next, as a poll for a timer
 * is. So runs lose their limits only once two have met them and none has ended. */
static void run_at_length(Behaviour *behaviour, Budget *budget) {
    if (budget->long_runs++ < 2 || budget->has_ended_run)
        budget->runs_reduced = false;
    behaviour_run(behaviour, budget);
    budget->has_ended_run |= behaviour->usual.ending != ENDING_LIMIT;
}

/* A long run may be an endless one, which a small search shows far sooner than a limit does. */
void behaviour_find(Behaviour *behaviour, Budget *budget) {
    Limits brief = share_of(budget, true).limits;
    brief.steps = brief.steps < FEW_STEPS ? brief.steps : FEW_STEPS;
    if (run_within(behaviour, brief)) {
        behaviour_explore(behaviour, budget);
        return;
    }
    bool complete = explore_within(behaviour, share_of(budget, true));
    if (behaviour_never_ends(behaviour))
        return;
    run_at_length(behaviour, budget);
    if (!complete && !budget->searches_reduced)
        behaviour_explore(behaviour, budget);
}

Limit behaviour_limit(const Behaviour *behaviour) {
    ExploreSummary summary = exploration_summary(behaviour->all);
    if (summary.limit != LIMIT_NONE || behaviour_never_ends(behaviour))
        return summary.limit;
    return behaviour->usual.ending == ENDING_LIMIT ? behaviour->usual.limit : LIMIT_NONE;
}

bool behaviour_line_is(const Outcome *outcome, size_t index, const char *line, size_t length) {
    if (index >= outcome->line_starts.count)
        return false;
    size_t own_length;
    const char *own = outcome_line(outcome, index, &own_length);
    return length == own_length && memcmp(line, own, length) == 0;
}

size_t behaviour_common_lines(const Outcome *a, const Outcome *b) {
    size_t count = 0;
    for (; count < a->line_starts.count; count++) {
        size_t length;
        const char *line = outcome_line(a, count, &length);
        if (!behaviour_line_is(b, count, line, length))
            break;
    }
    return count;
}

uint32_t behaviour_skip_line(void *context, uint32_t state, const char *line, size_t length) {
    (void)context, (void)line, (void)length;
    return state;
}

bool behaviour_allows(const Behaviour *behaviour, const Outcome *outcome, Outcome *witness) {
    return witness ? exploration_witness(behaviour->all, outcome, witness)
                   : exploration_contains(behaviour->all, outcome);
}

bool behaviour_same_usual(const Behaviour *a, const Behaviour *b) {
    if (a->usual.ending != ENDING_LIMIT || b->usual.ending != ENDING_LIMIT)
        return outcome_equal(&a->usual, &b->usual);
    const Text *one = &a->usual.output;
    const Text *other = &b->usual.output;
    return memcmp(text_string(one), text_string(other),
                  one->length < other->length ? one->length : other->length) == 0;
}

/* Whether `a` can do something that `b` is known never to do. */
static bool exceeds(const Behaviour *a, const Behaviour *b) {
    ExploreSummary of_b = exploration_summary(b->all);
    if (of_b.limit != LIMIT_NONE)
        return false;
    return (of_b.endless == ENDLESS_NEVER &&
            exploration_summary(a->all).endless != ENDLESS_NEVER) ||
           (a->usual.ending != ENDING_LIMIT && !behaviour_allows(b, &a->usual, NULL)) ||
           exploration_exceeds(a->all, b->all, NULL);
}

bool behaviour_differs(const Behaviour *a, const Behaviour *b) {
    if (behaviour_never_ends(a) && behaviour_never_ends(b))
        return !behaviour_same_usual(a, b);
    return exceeds(a, b) || exceeds(b, a);
}

void behaviour_free(Behaviour *behaviour) {
    outcome_free(&behaviour->usual);
    exploration_free(behaviour->all);
    behaviour->all = NULL;
}
