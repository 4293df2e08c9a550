/*
 * "Complete" must mean complete: a run on a random schedule has an outcome that the search found.
 * Such a run uses no state key and no reduction, so this catches what the unreduced search cannot.
 * AWAITLAB_SEEDS=N tries N programs.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "explore/explore.h"
#include "lang/builtins.h"
#include "tests/unit/mixed_sample.h"
#include "tests/unit/sample.h"
#include "tests/unit/subject.h"

enum { PROGRAMS = 400, PROGRAMS_IN_A_BATCH = 100, RUNS = 24, MOST_STATES = 4000 };

/* An endless run is given up here, and so is a search that needs such runs. */
static const Limits LIMITS = {.steps = 400000, .memory = 1 << 26, .output = 1 << 16, .depth = 1000};

/* Takes a random action once in `odds`, and otherwise the first. Even odds alone would seldom let
 * one task get far ahead of another. */
static void run_at_random(Machine *machine, uint64_t odds, uint64_t *random, Outcome *outcome) {
    Actions actions = {0};
    machine_set_sink(machine, outcome_sink(outcome));
    while (!machine_ending(machine)) {
        machine_actions(machine, &actions, random_next(random) % odds == 0 ? SIZE_MAX : 1);
        machine_apply(machine, actions.items[random_next(random) % actions.count]);
    }
    outcome_finish(outcome, machine);
    ARRAY_FREE(actions);
}

/* Returns false if a run was stopped by a limit. */
static bool check_run(const Subject *subject, Exploration *all, Outcome *outcome) {
    bool has_ended = outcome->ending != ENDING_LIMIT;
    if (has_ended && !exploration_contains(all, outcome))
        ck_abort_msg("the search lacks this %s run:\n%.500s\nwith%.3000s",
                     ending_name(outcome->ending), text_string(&outcome->output),
                     text_string(&subject->description));
    outcome_free(outcome);
    return has_ended;
}

static void check_runs(const Subject *subject, Exploration *all, uint64_t *random) {
    static const uint64_t odds[] = {1, 2, 6};
    Machine *machine = machine_create(subject->bytecode, &subject->settings, LIMITS);
    Outcome outcome = {0};
    outcome_of_run(&outcome, machine);
    for (size_t run = 0; check_run(subject, all, &outcome) && run < RUNS; run++) {
        machine_restart(machine, &subject->settings);
        run_at_random(machine, odds[run % COUNT_OF(odds)], random, &outcome);
    }
    machine_destroy(machine);
}

/* Returns false if the search was incomplete, and so claimed nothing. */
static bool check_subject(const Subject *subject, uint64_t *random) {
    ExploreOptions options = {.limits = LIMITS, .max_states = MOST_STATES};
    Exploration *all = explore(subject->bytecode, &subject->settings, &options);
    bool is_complete = exploration_summary(all).limit == LIMIT_NONE;
    if (is_complete)
        check_runs(subject, all, random);
    exploration_free(all);
    return is_complete;
}

/* Under two profiles, and two designs that stray from theirs. Returns the complete searches. */
static size_t check_program(uint64_t seed, const Profiles *profiles) {
    static const Stray strays[] = {STRAY_NOT, STRAY_NOT, STRAY_IN_DIMENSIONS, STRAY_IN_TRAITS_TOO};
    Text source = {0};
    mixed_sample_generate(seed, &source);
    Sample sample = sample_compile(&source);
    uint64_t random = ~seed;
    size_t complete = 0;
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        const Profile *profile = &profiles->items[(seed + 3 * i) % profiles->count];
        Subject subject = subject_make(sample.bytecode, &source, profile, strays[i], &random);
        complete += check_subject(&subject, &random);
        subject_free(&subject);
    }
    sample_free(&sample);
    text_free(&source);
    return complete;
}

TEST_REPEATED(random_schedules_land_in_the_explored_set,
              (subject_count(PROGRAMS) + PROGRAMS_IN_A_BATCH - 1) / PROGRAMS_IN_A_BATCH) {
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    uint64_t first = (uint64_t)_i * PROGRAMS_IN_A_BATCH;
    size_t complete = 0;
    for (uint64_t seed = first; seed < first + PROGRAMS_IN_A_BATCH; seed++)
        complete += check_program(seed, &profiles);
    printf("# %zu complete searches of the programs from %" PRIu64 "\n", complete, first);
    ck_assert_uint_ge(complete, (size_t)3 * PROGRAMS_IN_A_BATCH);
    profiles_free(&profiles);
}

#define AS_CALL(name, spelling, ...) spelling "(",
#define AS_METHOD(name, spelling, ...) "." spelling "(",

static void assert_has_each(const Text *all, const char *const *constructs, size_t count) {
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(name_is_private(constructs[i]) || strstr(all->bytes, constructs[i]),
                      "no program has `%s`", constructs[i]);
}

TEST(the_programs_use_every_construct) {
    static const char *const builtins[] = {BUILTIN_TABLE(AS_CALL)};
    static const char *const methods[] = {METHOD_TABLE(AS_METHOD)};
    static const char *const keywords[] = {
        "spawn ",   "detach ", "cancel ",   "drop(",  "defer ",     "catch ",
        "finally:", "throw ",  "assert ",   "while ", "async for ", "async with ",
        "  with ",  "scope:",  "scope as ", "yield ", "stdin"};
    Text all = {0};
    for (uint64_t seed = 0; seed < PROGRAMS; seed++)
        mixed_sample_generate(seed, &all);
    assert_has_each(&all, builtins, COUNT_OF(builtins));
    assert_has_each(&all, methods, COUNT_OF(methods));
    assert_has_each(&all, keywords, COUNT_OF(keywords));
    text_free(&all);
}
