#include "compare/why.h"

#include <inttypes.h>
#include <string.h>

#include "base/bits.h"
#include "compare/blame.h"
#include "models/spelling.h"

enum {
    /* A trial that takes much longer than the two runs that it mixes has gone astray. */
    TRIAL_SLACK = 8,
    TRIAL_LEAST_STEPS = 10000,

    /* Sets are tried in order of size until they have cost this many steps. */
    EXACT_STEPS = 3000000,
    STEPS_PER_RESTART = 50,
};

/* A bit for each candidate. */
typedef uint64_t Set;
_Static_assert(SETTING_COUNT < 64, "a Set has a bit for each setting");

typedef struct {
    const Behaviour *from, *to;
    Setting candidates[SETTING_COUNT]; /* in the table's order: dimensions, traits, usual */
    unsigned count, dimensions;
    Machine *machine;
    size_t printed; /* by the current trial */
    uint64_t cost;
} Search;

static void find_candidates(Search *search) {
    const Settings *to = &search->to->settings;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (settings_get(&search->from->settings, setting) != settings_get(to, setting) &&
            settings_apply(to, setting)) {
            search->candidates[search->count++] = setting;
            search->dimensions += (int)setting < DIMENSION_COUNT;
        }
    }
}

static Settings mix(const Search *search, Set set) {
    Settings mixed = search->from->settings;
    for (unsigned i = 0; i < search->count; i++)
        if (set >> i & 1)
            settings_set(&mixed, search->candidates[i],
                         settings_get(&search->to->settings, search->candidates[i]));
    return mixed;
}

/* Ends a trial at its first wrong line. */
static bool on_trial_line(void *context, const Event *event) {
    Search *search = context;
    const Outcome *wanted = &search->to->usual;
    size_t index = search->printed++;
    return (wanted->ending == ENDING_LIMIT && index >= wanted->line_starts.count) ||
           behaviour_line_is(wanted, index, event->text, event->text_length);
}

static bool trial_ends_as_wanted(Search *search) {
    const Outcome *wanted = &search->to->usual;
    if (machine_ending(search->machine) != wanted->ending)
        return false;
    if (wanted->ending == ENDING_LIMIT)
        return machine_limit(search->machine) != LIMIT_SINK;
    Outcome ended = {0};
    outcome_finish(&ended, search->machine);
    bool same = search->printed == wanted->line_starts.count &&
                strcmp(text_string(&ended.error), text_string(&wanted->error)) == 0;
    outcome_free(&ended);
    return same;
}

static bool works(Search *search, Set set) {
    Settings mixed = mix(search, set);
    search->printed = 0;
    machine_restart(search->machine, &mixed);
    machine_run(search->machine);
    search->cost += STEPS_PER_RESTART + machine_steps(search->machine);
    return trial_ends_as_wanted(search);
}

typedef enum { SET_NONE, SET_FOUND, SET_TOO_COSTLY } Finding;

static Finding try_shape(Search *search, unsigned dimensions, unsigned others, Set *found) {
    Set all_others = bits_below(search->count - search->dimensions);
    for (Set high = bits_below(others); high <= all_others; high = bits_next_of_same_count(high)) {
        for (Set low = bits_below(dimensions); low <= bits_below(search->dimensions);
             low = bits_next_of_same_count(low)) {
            if (search->cost > EXACT_STEPS)
                return SET_TOO_COSTLY;
            *found = high << search->dimensions | low;
            if (works(search, *found))
                return SET_FOUND;
        }
    }
    return SET_NONE;
}

static Finding try_size(Search *search, unsigned size, Set *found) {
    Finding finding = SET_NONE;
    for (unsigned others = 0; others <= size && finding == SET_NONE; others++)
        finding = try_shape(search, size - others, others, found);
    return finding;
}

/* Drops what it can from a set that works: in large blocks first, and traits before dimensions. */
static Set shrink(Search *search, Set set) {
    for (unsigned block = search->count / 2 + 1; block > 0;) {
        Set before = set;
        for (unsigned end = search->count; end > 0;) {
            unsigned start = end > block ? end - block : 0;
            Set rest = set & ~(bits_below(end) & ~bits_below(start));
            if (rest != set && works(search, rest))
                set = rest;
            end = start;
        }
        if (block > 1 || set == before)
            block /= 2;
    }
    return set;
}

/* The set of all candidates must work. */
static Set find_fewest(Search *search, bool *smallest) {
    Set set = 0;
    unsigned size = 0;
    Finding finding = SET_NONE;
    while (finding == SET_NONE && size < search->count)
        finding = try_size(search, ++size, &set);
    if (finding != SET_FOUND)
        set = shrink(search, bits_below(search->count));
    *smallest = bits_count(set) <= size;
    return set;
}

static Set usual_candidates(const Search *search) {
    Set set = 0;
    for (unsigned i = 0; i < search->count; i++)
        set |= (Set)(setting_info(search->candidates[i])->group == GROUP_USUAL) << i;
    return set;
}

static uint64_t steps_if_ended(const Behaviour *behaviour) {
    return behaviour->usual.ending == ENDING_LIMIT ? 0 : behaviour->usual_steps;
}

static Limits trial_limits(const Search *search, Limits limits) {
    uint64_t steps = TRIAL_LEAST_STEPS +
                     TRIAL_SLACK * (steps_if_ended(search->from) + steps_if_ended(search->to));
    limits.steps = steps < limits.steps ? steps : limits.steps;
    return limits;
}

static void search_settings(Why *why, Search *search) {
    if (works(search, 0) || !works(search, bits_below(search->count))) {
        why->verdict = WHY_UNKNOWN;
        return;
    }
    Set usual = usual_candidates(search);
    bool only_usual = usual != 0 && works(search, usual);
    Set set = only_usual ? usual : find_fewest(search, &why->smallest);
    if ((set & ~usual) == 0) {
        why->verdict = WHY_SCHEDULE;
        return;
    }
    why->verdict = WHY_SETTINGS;
    why->mixed = mix(search, set);
    for (unsigned i = 0; i < search->count; i++)
        why->copied[search->candidates[i]] = set >> i & 1;
    parting_find(why, search->machine, search->from, &search->to->usual);
}

void why_explain(Why *why, const Behaviour *from, const Behaviour *to, Limits limits) {
    *why = (Why){0};
    if (behaviour_same_usual(from, to))
        return;

    Outcome witness = {0};
    why->possible = behaviour_allows(from, &to->usual, &witness);
    why->schedule = schedule_copy(&witness.schedule);
    outcome_free(&witness);
    if (why->possible && behaviour_allows(to, &from->usual, NULL)) {
        why->verdict = WHY_SCHEDULE;
        return;
    }

    Search search = {.from = from, .to = to};
    find_candidates(&search);
    search.machine = machine_create(from->bytecode, &from->settings, trial_limits(&search, limits));
    machine_set_sink(search.machine, (Sink){EVENTS_OUTPUT, on_trial_line, &search});
    search_settings(why, &search);
    machine_destroy(search.machine);
}

void why_add_place(Text *out, const Why *why) {
    if (why->at.line > 0)
        text_printf(out, "line %" PRIu32, why->at.line);
    else
        text_add(out, "at exit");
}

void why_add_settings(Text *out, const Why *why) {
    const char *separator = "";
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (why->copied[setting]) {
            text_add(out, separator);
            spelling_add_setting(out, &why->mixed, setting);
            separator = ", ";
        }
    }
}

void why_free(Why *why) {
    text_free(&why->sentence);
    text_free(&why->instead);
    schedule_free(&why->schedule);
}
