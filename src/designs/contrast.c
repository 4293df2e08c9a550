/* Runs and explores one program under a few designs, and scores how well it tells them apart. */
#include "designs/contrast.h"

#include <assert.h>

#include "base/bits.h"
#include "compare/blame.h"
#include "lang/lang.h"

static ExploreOptions small_options(void) {
    ExploreOptions options = BEHAVIOUR_DEFAULT_OPTIONS;
    options.limits.memory = 1U << 25;
    return options;
}

unsigned contrast_sharpest(const Lineup *lineup) {
    return CONTRAST_OVERLAPPING + bits_count(lineup->wanted);
}

static void compile(Exhibit *exhibit, const Text *text) {
    Source source;
    Diagnostics diagnostics = {0};
    source_init(&source, "", text->bytes, text->length);
    exhibit->program = lang_parse(&source, NULL, &diagnostics);
    assert(exhibit->program);
    exhibit->bytecode = compile_program(exhibit->program, &diagnostics);
    assert(exhibit->bytecode);
    diagnostics_free(&diagnostics);
    source_free(&source);
}

void exhibit_open(Exhibit *exhibit, const Text *text, const Lineup *lineup) {
    *exhibit = (Exhibit){0};
    compile(exhibit, text);
    Machine *machine = machine_create(exhibit->bytecode, lineup->designs, small_options().limits);
    for (size_t i = 0; i < lineup->count; i++) {
        Behaviour *behaviour = &exhibit->behaviours[i];
        *behaviour = (Behaviour){.bytecode = exhibit->bytecode, .settings = lineup->designs[i]};
        machine_restart(machine, &behaviour->settings);
        outcome_of_run(&behaviour->usual, machine);
        behaviour->usual_steps = machine_steps(machine);
    }
    machine_destroy(machine);
}

void exhibit_explore(Exhibit *exhibit, const Lineup *lineup) {
    for (size_t i = 0; i < lineup->count; i++)
        behaviour_explore(&exhibit->behaviours[i], &(Budget){.options = small_options()});
}

void exhibit_close(Exhibit *exhibit) {
    for (size_t i = 0; i < CONTRAST_MAX_DESIGNS; i++)
        behaviour_free(&exhibit->behaviours[i]);
    bytecode_free(exhibit->bytecode);
    program_free(exhibit->program);
}

typedef bool (*PairTest)(const Behaviour *a, const Behaviour *b);

static Pairs pairs_where(const Exhibit *exhibit, const Lineup *lineup, PairTest test) {
    Pairs pairs = 0;
    for (size_t second = 1; second < lineup->count; second++)
        for (size_t first = 0; first < second; first++)
            if (lineup->wanted & pair_of(first, second) &&
                test(&exhibit->behaviours[first], &exhibit->behaviours[second]))
                pairs |= pair_of(first, second);
    return pairs;
}

static bool is_stuck(Ending ending) {
    return ending == ENDING_DEADLOCK || ending == ENDING_UNSUPPORTED;
}

static bool may_be_disjoint(const Behaviour *a, const Behaviour *b) {
    return !outcome_equal(&a->usual, &b->usual) && !is_stuck(a->usual.ending) &&
           !is_stuck(b->usual.ending);
}

static bool is_complete(const Behaviour *behaviour) {
    return exploration_summary(behaviour->all).limit == LIMIT_NONE;
}

static bool are_disjoint(const Behaviour *a, const Behaviour *b) {
    return is_complete(a) && is_complete(b) && !exploration_overlaps(a->all, b->all, NULL);
}

static bool ends_stuck(void *context, uint32_t state, Ending ending, const char *error) {
    (void)context, (void)state, (void)error;
    return is_stuck(ending);
}

static bool any_gets_stuck(const Exhibit *exhibit, const Lineup *lineup) {
    for (size_t i = 0; i < lineup->count; i++)
        if (exploration_query(exhibit->behaviours[i].all,
                              (Query){behaviour_skip_line, ends_stuck, NULL}, NULL))
            return true;
    return false;
}

static Contrast contrast_in(const Exhibit *exhibit, const Lineup *lineup) {
    bool stuck = any_gets_stuck(exhibit, lineup);
    Pairs pairs = stuck ? 0 : pairs_where(exhibit, lineup, are_disjoint);
    if (pairs)
        return (Contrast){CONTRAST_OVERLAPPING + bits_count(pairs), pairs};
    pairs = pairs_where(exhibit, lineup, behaviour_differs);
    if (pairs)
        return (Contrast){stuck ? CONTRAST_STUCK : CONTRAST_OVERLAPPING, pairs};
    return (Contrast){0};
}

Contrast contrast_of(const Text *text, const Lineup *lineup, unsigned least) {
    Exhibit exhibit;
    Contrast contrast = {0};
    exhibit_open(&exhibit, text, lineup);
    if (CONTRAST_OVERLAPPING + bits_count(pairs_where(&exhibit, lineup, may_be_disjoint)) >=
        least) {
        exhibit_explore(&exhibit, lineup);
        contrast = contrast_in(&exhibit, lineup);
    }
    exhibit_close(&exhibit);
    return contrast;
}

typedef struct {
    const Bytecode *bytecode;
    const Outcome *outcome;
} Sought;

static bool allows(Inquiry *inquiry, const Settings *mixed) {
    const Sought *sought = inquiry->context;
    Behaviour trial = {.bytecode = sought->bytecode, .settings = *mixed};
    behaviour_seek(&trial, sought->outcome, &(Budget){.options = small_options()});
    bool allowed = behaviour_allows(&trial, sought->outcome, NULL);
    behaviour_free(&trial);
    return allowed;
}

/* The cause is the settings that `from` needs of `to` for the outcome to be possible. */
static void keep_needed_settings(Why *why, const Outcome *outcome, const Behaviour *from,
                                 const Behaviour *to) {
    Sought sought = {to->bytecode, outcome};
    Inquiry inquiry = {
        .from = &from->settings, .to = &to->settings, .test = allows, .context = &sought};
    SettingSet needed = blame_needed(&inquiry);
    *why = (Why){.verdict = WHY_SETTINGS, .mixed = blame_mix(&inquiry, needed)};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        why->copied[setting] = needed & SETTING_BIT(setting);
}

bool contrast_explain(Why *why, Outcome *witness, const Behaviour *from, const Behaviour *to) {
    if (!behaviour_allows(from, &to->usual, NULL)) {
        why_explain(why, from, to, small_options().limits);
        if (why->verdict == WHY_SETTINGS)
            return behaviour_allows(to, &to->usual, witness);
        why_free(why);
    }
    if (!exploration_exceeds(to->all, from->all, witness))
        return false;
    keep_needed_settings(why, witness, from, to);
    return true;
}
