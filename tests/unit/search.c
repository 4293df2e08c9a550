/* Properties of the search, on generated programs. AWAITLAB_SEEDS=N tries N of them, not 24. */
#include "base/random.h"
#include "explore/explore.h"
#include "explore/schedule.h"
#include "generate/generate.h"
#include "models/profile.h"
#include "tests/unit/sample.h"
#include "tests/unit/stream_sample.h"
#include "tests/unit/subject.h"
#include "tests/unit/toolkit_sample.h"

enum { BATCHES = 8, RANDOM_RUNS = 6, OUTCOMES_REPLAYED = 4, ORACLE_STATES = 20000 };

static void steer(const Subject *subject, Machine *machine, Chooser *chooser, Outcome *outcome) {
    Text report = {0};
    machine_restart(machine, &subject->settings);
    machine_set_sink(machine, outcome_sink(outcome));
    while (chooser_step(chooser, machine))
        ASSERT_OF(subject, machine_check_heap(machine, &report), text_string(&report));
    outcome_finish(outcome, machine);
    chooser_free(chooser);
}

/* The schedule goes through its text, as it does for a user. */
static void check_replay(const Subject *subject, Machine *machine, const Outcome *wanted) {
    Text text = {0};
    Text ignored = {0};
    Schedule schedule = {0};
    schedule_add_text(&text, "any", &wanted->schedule);
    ASSERT_OF(subject, schedule_parse(&schedule, text.bytes, &ignored, &ignored), text.bytes);

    ASSERT_OF(
        subject,
        schedule_fit(&schedule, subject->bytecode, &subject->settings, LIMITS_DEFAULT, &ignored),
        "a schedule is taken for a stale one");

    Outcome outcome = {0};
    Chooser chooser = {.schedule = &schedule};
    machine_restart(machine, &subject->settings);
    machine_set_sink(machine, outcome_sink(&outcome));
    ASSERT_OF(subject, chooser_run(&chooser, machine), "a schedule does not fit");
    outcome_finish(&outcome, machine);
    ASSERT_OF(subject, outcome_equal(&outcome, wanted), "a schedule gives another outcome");
    ASSERT_OF(subject, machine_check_heap(machine, &ignored), text_string(&ignored));
    outcome_free(&outcome);
    chooser_free(&chooser);
    schedule_free(&schedule);
    text_free(&text);
    text_free(&ignored);
}

static void check_random_runs(const Subject *subject, Machine *machine, Exploration *all) {
    for (uint64_t seed = 0; seed < RANDOM_RUNS; seed++) {
        Outcome outcome = {0};
        steer(subject, machine,
              &(Chooser){.seeded = true, .seed = seed, .taken = &outcome.schedule}, &outcome);
        ASSERT_OF(subject, exploration_contains(all, &outcome), "the search lacks a seeded run");
        check_replay(subject, machine, &outcome);
        outcome_free(&outcome);
    }
}

/* A run that nobody watches takes several rules at a time, and must come to the same. */
static void check_usual_run(const Subject *subject, Machine *machine) {
    Outcome stepwise = {0};
    Chooser chooser = {0};
    steer(subject, machine, &chooser, &stepwise);
    check_replay(subject, machine, &stepwise);
    outcome_free(&stepwise);
}

static void check_listing(const Subject *subject, Machine *machine, Exploration *all) {
    Outcomes outcomes = {0};
    exploration_list(all, OUTCOMES_REPLAYED, &outcomes);
    uint64_t count = strtoull(exploration_count(all), NULL, 10);
    ASSERT_OF(subject, outcomes.count == (count < OUTCOMES_REPLAYED ? count : OUTCOMES_REPLAYED),
              "the list is short");
    ASSERT_OF(subject, schedule_is_usual(&outcomes.items[0].schedule),
              "the usual outcome is not first");
    for (size_t i = 0; i < outcomes.count; i++)
        check_replay(subject, machine, &outcomes.items[i]);
    outcomes_free(&outcomes);
}

/* Returns false if the program is too large for the oracle. */
static bool check_subject(const Subject *subject) {
    ExploreOptions options = {
        .limits = LIMITS_DEFAULT, .max_states = ORACLE_STATES, .unreduced = true};
    Exploration *oracle = explore(subject->bytecode, &subject->settings, &options);
    bool is_complete = exploration_summary(oracle).limit == LIMIT_NONE;
    if (is_complete) {
        options = (ExploreOptions){.limits = LIMITS_DEFAULT, .max_states = EXPLORE_DEFAULT_STATES};
        Exploration *reduced = explore(subject->bytecode, &subject->settings, &options);
        Machine *machine = machine_create(subject->bytecode, &subject->settings, LIMITS_DEFAULT);
        ASSERT_OF(subject, !exploration_exceeds(oracle, reduced, NULL),
                  "a reduction loses an outcome");
        ASSERT_OF(subject, !exploration_exceeds(reduced, oracle, NULL),
                  "a reduction adds an outcome");
        check_random_runs(subject, machine, reduced);
        check_usual_run(subject, machine);
        check_listing(subject, machine, reduced);
        machine_destroy(machine);
        exploration_free(reduced);
    }
    exploration_free(oracle);
    return is_complete;
}

static void generate_tasks(uint64_t seed, Text *source) {
    uint64_t random = seed;
    GenerateOptions options = {.seed = seed, .size = 6 + seed % 11, .tasks = 3 + seed % 3};
    options.features = (uint32_t)random_next(&random) & GENERATE_EVERYTHING;
    generate_program(&options, source);
}

/* Each profile as it is, then with random dimensions, then with some random traits as well. */
static size_t check_source(const Text *source, uint64_t seed, const Profiles *profiles) {
    uint64_t random = seed;
    Sample sample = sample_compile(source);
    size_t checked = 0;
    for (size_t i = 0; i < profiles->count * STRAY_COUNT; i++) {
        const Profile *profile = &profiles->items[i % profiles->count];
        Subject subject =
            subject_make(sample.bytecode, source, profile, (Stray)(i / profiles->count), &random);
        checked += check_subject(&subject);
        subject_free(&subject);
    }
    sample_free(&sample);
    return checked;
}

static void generate_any(uint64_t seed, Text *source) {
    (seed % 4 == 3 ? stream_sample_generate : generate_tasks)(seed, source);
}

static void check_batch(int batch, void (*generate)(uint64_t seed, Text *source)) {
    uint64_t seeds = subject_count(24);
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    size_t checked = 0;
    for (uint64_t seed = (uint64_t)batch; seed < seeds; seed += BATCHES) {
        Text source = {0};
        generate(seed, &source);
        checked += check_source(&source, seed, &profiles);
        text_free(&source);
    }
    ck_assert_uint_ge(checked, seeds / BATCHES * profiles.count * 2);
    profiles_free(&profiles);
}

TEST_REPEATED(reductions_and_seeds_agree_with_the_unreduced_search, BATCHES) {
    check_batch(_i, generate_any);
}

TEST_REPEATED(so_they_do_with_the_toolkit, BATCHES) {
    check_batch(_i, toolkit_sample_generate);
}
