/* Checks each expectation against the outcomes that a search of the program finds. */
#include "expect/expect.h"

#include <string.h>

#include "explore/chance.h"
#include "explore/notation.h"

/* `no failed assert` needs a search in which a failed assert ends the run. That search has other
 * outcomes than the ordinary one, so the two are kept apart. */
typedef struct {
    Behaviour behaviour;
    bool asserts_are_fatal;
} Study;

typedef struct {
    const Bytecode *bytecode;
    const Expectations *expectations;
    Budget budget;
    ARRAY(Study) studies;
} Grader;

static Behaviour *behaviour_for(Grader *grader, const Settings *settings, bool asserts_are_fatal) {
    for (size_t i = 0; i < grader->studies.count; i++) {
        Study *study = &grader->studies.items[i];
        if (study->asserts_are_fatal == asserts_are_fatal &&
            memcmp(&study->behaviour.settings, settings, sizeof *settings) == 0)
            return &study->behaviour;
    }
    ARRAY_PUSH(grader->studies,
               (Study){{.bytecode = grader->bytecode, .settings = *settings}, asserts_are_fatal});
    return &ARRAY_LAST(grader->studies).behaviour;
}

static void fail_with_witness(Check *check, const char *reason) {
    check->grade = GRADE_FAIL;
    check->has_witness = true;
    text_add(&check->reason, reason);
}

static void leave_undecided(Check *check, Limit limit) {
    check->grade = GRADE_UNDECIDED;
    text_add(&check->reason, "stopped by ");
    notation_add_limit(&check->reason, limit);
}

static void copy_outcome(Outcome *copy, const Outcome *outcome) {
    for (size_t i = 0; i < outcome->line_starts.count; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        outcome_add_line(copy, line, length);
    }
    copy->ending = outcome->ending;
    copy->at = outcome->at;
    copy->schedule = schedule_copy(&outcome->schedule);
    text_append(&copy->error, outcome->error.bytes, outcome->error.length);
    text_append(&copy->waits, outcome->waits.bytes, outcome->waits.length);
}

static bool matches(const void *pattern, const Outcome *outcome) {
    return pattern_matches(pattern, outcome);
}

/* Checks a `usually` claim. Some runtimes choose at random, as Trio does among ready tasks. For
 * those, the claim is about how often the pattern matches, and not only about the default run. */
static void check_usual(Check *check, const Behaviour *behaviour, Limits limits) {
    const Pattern *pattern = &check->expectation->pattern;
    const Outcome *usual = &behaviour->usual;
    if (usual->ending == ENDING_LIMIT) {
        leave_undecided(check, usual->limit);
        return;
    }
    Chance chance =
        chance_of_passing(behaviour->bytecode, &behaviour->settings, limits, matches, pattern);
    if (chance.runs > 0 && chance_is_usual(chance))
        return;
    if (!pattern_matches(pattern, usual)) {
        copy_outcome(&check->witness, usual);
        fail_with_witness(check, "the default schedule gives another outcome");
    } else if (!chance_is_usual(chance)) {
        check->grade = GRADE_FAIL;
        text_add(&check->reason, "the runtime tosses coins, and gives that in ");
        chance_add_text(&check->reason, chance);
    }
}

/* Whether the claim's pattern gives outcomes that the program is meant to have. */
static bool states_outcomes(Claim claim) {
    return claim == CLAIM_EXACTLY || claim == CLAIM_ALWAYS || claim == CLAIM_MAY ||
           claim == CLAIM_USUALLY;
}

/* The endings that some expectation allows under one profile. */
typedef struct {
    const Expectations *expectations;
    const char *profile;
    Claim claim;
} AllowedEndings;

/*
 * Whether a claim might hold only because a run stopped early in this way. For example, `never: B`
 * holds of a run that deadlocks before it can print B, and `no failed assert` of one that throws
 * before the assert. A run that stops at something unsupported proves no claim.
 */
static bool leaves_unchecked(Ending ending, Claim claim) {
    return ending == ENDING_UNSUPPORTED || (ending == ENDING_DEADLOCK && claim == CLAIM_NEVER) ||
           (ending != ENDING_OK && claim == CLAIM_NO_FAILED_ASSERT);
}

static bool is_unexpected(void *context, uint32_t state, Ending ending, const char *error) {
    (void)state;
    const AllowedEndings *allowed = context;
    for (size_t i = 0; i < allowed->expectations->count; i++) {
        const Expectation *each = &allowed->expectations->items[i];
        if (states_outcomes(each->claim) && expectation_is_for(each, allowed->profile) &&
            pattern_has_ending(&each->pattern, ending, error))
            return false;
    }
    return leaves_unchecked(ending, allowed->claim);
}

static void find_early_stop(const Grader *grader, Check *check, Exploration *all) {
    AllowedEndings allowed = {grader->expectations, check->profile->name,
                              check->expectation->claim};
    if (!exploration_query(all, (Query){behaviour_skip_line, is_unexpected, &allowed},
                           &check->witness))
        return;
    fail_with_witness(check, check->witness.ending == ENDING_UNSUPPORTED
                                 ? "a run stops early, at something that this profile lacks"
                                 : "a run stops early, so the rest of it is unchecked");
}

/*
 * A run that is trapped in a loop has no outcome, so a claim about all outcomes would pass it
 * unseen. This fails such claims. `no deadlock` is exempt, since it is a fair question about a
 * server that never ends.
 */
static void find_endless_run(Check *check, Exploration *all) {
    Claim claim = check->expectation->claim;
    Endless endless = exploration_summary(all).endless;
    bool forbidden = claim == CLAIM_NOT_ENDLESS
                         ? endless != ENDLESS_NEVER
                         : endless == ENDLESS_TRAPPED && claim != CLAIM_NO_DEADLOCK;
    if (forbidden && exploration_endless_run(all, &check->witness))
        fail_with_witness(check, "a run can go on for ever");
}

/* Looks for a run that breaks a claim about all runs. */
static void find_counterexample(const Grader *grader, Check *check, Exploration *all) {
    const Pattern *pattern = &check->expectation->pattern;
    bool rules_out = !states_outcomes(check->expectation->claim);
    if (!rules_out && pattern_has_exception(pattern, all, &check->witness))
        fail_with_witness(check, "another outcome is possible");
    if (rules_out && pattern_occurs(pattern, PATTERN_ANY_ALTERNATIVE, all, &check->witness))
        fail_with_witness(check, "it can happen");
    if (!check->has_witness)
        find_endless_run(check, all);
    if (!check->has_witness && rules_out)
        find_early_stop(grader, check, all);
}

/* Returns false, with what was not found in `missing`, if the search lacks an example. */
static bool find_examples(const Expectation *expectation, Exploration *all, Text *missing) {
    if (expectation->claim == CLAIM_ENDLESS) {
        text_add(missing, "every run ends");
        return exploration_summary(all).endless != ENDLESS_NEVER;
    }
    for (size_t i = 0; i < expectation->pattern.alternatives; i++) {
        if (!pattern_occurs(&expectation->pattern, i, all, NULL)) {
            text_add(missing, "no schedule gives ");
            pattern_add_alternative(missing, &expectation->pattern, i);
            return false;
        }
    }
    return true;
}

static void check_all(const Grader *grader, Check *check, Exploration *all) {
    Claim claim = check->expectation->claim;
    bool about_some = claim == CLAIM_MAY || claim == CLAIM_ENDLESS;
    if (!about_some)
        find_counterexample(grader, check, all);
    if (check->has_witness)
        return;

    Text missing = {0};
    bool shown =
        !(about_some || claim == CLAIM_EXACTLY) || find_examples(check->expectation, all, &missing);
    Limit limit = exploration_summary(all).limit;
    if (limit != LIMIT_NONE && !(about_some && shown)) {
        leave_undecided(check, limit);
    } else if (!shown) {
        check->grade = GRADE_FAIL;
        text_add(&check->reason, missing.bytes);
    }
    text_free(&missing);
}

static void grade(Grader *grader, Check *check) {
    Claim claim = check->expectation->claim;
    bool asserts_are_fatal = claim == CLAIM_NO_FAILED_ASSERT;
    Behaviour *behaviour = behaviour_for(grader, &check->profile->settings, asserts_are_fatal);
    if (claim == CLAIM_USUALLY) {
        if (behaviour->usual.ending == ENDING_NONE)
            behaviour_run(behaviour, &grader->budget);
        check_usual(check, behaviour, grader->budget.options.limits);
        return;
    }
    grader->budget.options.asserts_are_fatal = asserts_are_fatal;
    if (!behaviour->all)
        behaviour_explore(behaviour, &grader->budget);
    check_all(grader, check, behaviour->all);
    if (asserts_are_fatal && check->witness.ending != ENDING_NONE)
        check_replay_past_assert(check, grader->bytecode, grader->budget.options.limits);
    check->is_prefix = check->has_witness && (check->witness.ending == ENDING_NONE ||
                                              check->witness.ending == ENDING_LIMIT);
}

void expectations_check(Checks *checks, const Expectations *expectations, const Bytecode *bytecode,
                        const ExploreOptions *options) {
    Grader grader = {
        .bytecode = bytecode, .expectations = expectations, .budget = {.options = *options}};
    for (size_t i = 0; i < expectations->count; i++) {
        const Expectation *expectation = &expectations->items[i];
        for (size_t j = 0; j < expectation->profiles.count; j++) {
            Check check = {.expectation = expectation, .profile = &expectation->profiles.items[j]};
            grade(&grader, &check);
            ARRAY_PUSH(*checks, check);
        }
    }
    for (size_t i = 0; i < grader.studies.count; i++)
        behaviour_free(&grader.studies.items[i].behaviour);
    ARRAY_FREE(grader.studies);
}

void checks_free(Checks *checks) {
    for (size_t i = 0; i < checks->count; i++) {
        text_free(&checks->items[i].reason);
        outcome_free(&checks->items[i].witness);
    }
    ARRAY_FREE(*checks);
}
