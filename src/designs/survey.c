/* Runs or explores the designs in parallel batches, and groups equal findings after each batch. */
#include "designs/survey.h"

#include <string.h>

#include "base/supervisor.h"
#include "explore/chance.h"

/* A run that takes more than QUICK_STEPS may be endless. A search of QUICK_STATES checks for that
 * before the run gets its full limits. */
enum { QUICK_STEPS = 10000, QUICK_STATES = 200 };

enum { BATCH_SIZE = PARALLEL_MAX_THREADS };

/* Each design gets its own copy of the budget. A limit that one of them meets thus lowers the
 * budget only for later batches, however the threads are timed. */
typedef struct {
    Survey *survey;
    Finding findings[BATCH_SIZE];
    Budget budgets[BATCH_SIZE];
} Batch;

static uint64_t at_most(uint64_t number, uint64_t most) {
    return number < most ? number : most;
}

static ExploreOptions quick_options(ExploreOptions options) {
    options.limits.steps = at_most(options.limits.steps, QUICK_STEPS);
    options.max_states = at_most(options.max_states, QUICK_STATES);
    options.find = NULL;
    return options;
}

static void forget_search(Behaviour *behaviour) {
    exploration_free(behaviour->all);
    behaviour->all = NULL;
}

static bool never_ends(Behaviour *behaviour, const Budget *budget) {
    behaviour_explore(behaviour, &(Budget){.options = quick_options(budget->options)});
    bool endless = behaviour_never_ends(behaviour);
    forget_search(behaviour);
    return endless;
}

/* Finds the usual outcome. Most runs are short, so it first tries a quick run on the machine that
 * this thread reuses. */
static void find_usual(Finding *finding, Budget *budget, Machine **machine) {
    Behaviour *behaviour = &finding->behaviour;
    if (!*machine)
        *machine = machine_create(behaviour->bytecode, &behaviour->settings,
                                  quick_options(budget->options).limits);
    machine_restart(*machine, &behaviour->settings);
    outcome_of_run(&behaviour->usual, *machine);
    behaviour->usual_steps = machine_steps(*machine);
    if (behaviour->usual.ending != ENDING_LIMIT)
        return;
    outcome_free(&behaviour->usual);
    if (never_ends(behaviour, budget))
        return;
    behaviour_run(behaviour, budget);
    finding->limit = behaviour->usual.limit;
}

static void find_set(Finding *finding, Budget *budget) {
    behaviour_explore(&finding->behaviour, budget);
    finding->limit = exploration_summary(finding->behaviour.all).limit;
    if (finding->limit != LIMIT_NONE)
        forget_search(&finding->behaviour);
}

/* A run that stops at a construct that the design lacks is no match: the real runtime could not run
 * that program at all. */
static bool is_supported(void *context, uint32_t state, Ending ending, const char *error) {
    (void)context, (void)state, (void)error;
    return ending != ENDING_UNSUPPORTED;
}

/* `found` is a search for the outcomes that print the wanted text. If the usual outcome is one of
 * them, it is listed first. */
static Match match_in(Exploration *found, Outcome *witness) {
    Outcomes first = {0};
    exploration_list(found, 1, &first);
    if (first.count > 0 && schedule_is_usual(&first.items[0].schedule) &&
        first.items[0].ending != ENDING_UNSUPPORTED) {
        *witness = first.items[0];
        ARRAY_FREE(first);
        return MATCH_USUALLY;
    }
    outcomes_free(&first);
    return exploration_query(found, (Query){behaviour_skip_line, is_supported, NULL}, witness)
               ? MATCH_SOMETIMES
               : MATCH_NEVER;
}

static void find_match(Finding *finding, Budget *budget) {
    Outcome witness = {0};
    behaviour_explore(&finding->behaviour, budget);
    finding->match = match_in(finding->behaviour.all, &witness);
    const Behaviour *design = &finding->behaviour;
    if (finding->match == MATCH_USUALLY &&
        !chance_is_usual(chance_of_outcome(design->bytecode, &design->settings,
                                           budget->options.limits, &witness)))
        finding->match = MATCH_SOMETIMES;
    if (finding->match == MATCH_NEVER)
        finding->limit = exploration_summary(finding->behaviour.all).limit;
    forget_search(&finding->behaviour);
    outcome_free(&witness);
}

static void find(void *context, size_t thread, size_t index) {
    Batch *batch = context;
    Finding *finding = &batch->findings[index];
    Budget *budget = &batch->budgets[index];
    switch (batch->survey->kind) {
    case SURVEY_USUAL: find_usual(finding, budget, &batch->survey->machines[thread]); break;
    case SURVEY_SETS: find_set(finding, budget); break;
    case SURVEY_MATCH: find_match(finding, budget); break;
    }
}

static bool same_set(Exploration *a, Exploration *b) {
    const char *count_a = exploration_count(a);
    const char *count_b = exploration_count(b);
    return exploration_summary(a).endless == exploration_summary(b).endless &&
           strcmp(count_a ? count_a : "", count_b ? count_b : "") == 0 &&
           !exploration_exceeds(a, b, NULL) && (count_a || !exploration_exceeds(b, a, NULL));
}

static bool same_finding(SurveyKind kind, const Finding *a, const Finding *b) {
    if (a->limit != LIMIT_NONE || b->limit != LIMIT_NONE)
        return a->limit == b->limit;
    switch (kind) {
    case SURVEY_USUAL: return outcome_equal(&a->behaviour.usual, &b->behaviour.usual);
    case SURVEY_SETS: return same_set(a->behaviour.all, b->behaviour.all);
    case SURVEY_MATCH: break;
    }
    return a->match == b->match;
}

/* Returns the group with an equal finding, or starts a new one. Takes ownership of the finding. */
static uint32_t group_of(Survey *survey, Finding *finding) {
    for (uint32_t group = 0; group < survey->groups.count; group++) {
        if (same_finding(survey->kind, &survey->groups.items[group], finding)) {
            behaviour_free(&finding->behaviour);
            return group;
        }
    }
    ARRAY_PUSH(survey->groups, *finding);
    return (uint32_t)survey->groups.count - 1;
}

/* Divides the memory among the designs that hold some at once. SURVEY_SETS keeps every search of a
 * batch until it is grouped; the other kinds hold one for each thread. */
static Budget budget_of_design(const Survey *survey) {
    Budget budget = survey->budget;
    budget.options.limits.memory /= survey->kind == SURVEY_SETS ? BATCH_SIZE : parallel_threads();
    budget.options.progress = supervisor_allows_states;
    return budget;
}

static void group_batch(Survey *survey, const Settings *designs, size_t count, uint32_t *groups) {
    Batch batch = {.survey = survey};
    Budget budget = budget_of_design(survey);
    for (size_t i = 0; i < count; i++) {
        batch.findings[i].behaviour =
            (Behaviour){.bytecode = survey->bytecode, .settings = designs[i]};
        batch.budgets[i] = budget;
    }
    parallel_for(count, find, &batch);
    for (size_t i = 0; i < count; i++) {
        groups[i] = group_of(survey, &batch.findings[i]);
        survey->budget.runs_reduced |= batch.budgets[i].runs_reduced;
        survey->budget.searches_reduced |= batch.budgets[i].searches_reduced;
    }
}

void survey_group(Survey *survey, const Settings *designs, size_t count, uint32_t *groups) {
    const ExploreOptions *options = &survey->budget.options;
    size_t done = 0;
    while (done < count && (!options->progress || options->progress(options->context, done))) {
        size_t size = at_most(count - done, BATCH_SIZE);
        group_batch(survey, designs + done, size, groups + done);
        done += size;
    }
    for (; done < count; done++)
        groups[done] = group_of(survey, &(Finding){.limit = LIMIT_INTERRUPT});
}

Limit survey_limit(const Survey *survey) {
    for (size_t i = 0; i < survey->groups.count; i++)
        if (survey->groups.items[i].limit != LIMIT_NONE)
            return survey->groups.items[i].limit;
    return LIMIT_NONE;
}

bool survey_witness(const Survey *survey, const Settings *design, Outcome *witness) {
    Budget budget = budget_of_design(survey);
    Exploration *found = explore(survey->bytecode, design, &budget.options);
    Match match = match_in(found, witness);
    exploration_free(found);
    return match != MATCH_NEVER;
}

void survey_free(Survey *survey) {
    for (size_t i = 0; i < survey->groups.count; i++)
        behaviour_free(&survey->groups.items[i].behaviour);
    ARRAY_FREE(survey->groups);
    for (size_t i = 0; i < PARALLEL_MAX_THREADS; i++)
        machine_destroy(survey->machines[i]);
}
