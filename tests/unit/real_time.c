/* Real runs against the model, and their recordings. AWAITLAB_SEEDS=N tries N programs, not 40. */
#include <string.h>
#include <unistd.h>

#include "explore/explore.h"
#include "explore/schedule.h"
#include "generate/generate.h"
#include "models/profile.h"
#include "os/record.h"
#include "tests/unit/sample.h"
#include "tests/unit/stream_sample.h"
#include "tests/unit/unit.h"

static const RecordLabel LABEL = {.program = 1, .options = "-p any"};

/* Takes over the Os. `stepwise` takes one action at a time, as a trace does. */
static Outcome run_on(Os *os, const Sample *sample, const Settings *settings, bool stepwise) {
    Outcome outcome = {0};
    Text report = {0};
    Chooser chooser = {0};
    Machine *machine = machine_create(sample->bytecode, settings, LIMITS_DEFAULT);
    machine_set_os(machine, os);
    machine_set_sink(machine, outcome_sink(&outcome));
    while (stepwise && chooser_step(&chooser, machine))
        continue;
    machine_run(machine);
    outcome_finish(&outcome, machine);
    ck_assert_msg(machine_check_heap(machine, &report), "%s", report.bytes);
    machine_destroy(machine);
    chooser_free(&chooser);
    os->destroy(os);
    return outcome;
}

/* A recording with no checksum, as a killed run leaves it, is checked only answer by answer. */
static const char *const IMPOSSIBLE[] = {
    "0 pipe 0 done 5 5 \"\"\n",
    "0 pipe 0 done 5 99999999999 \"\"\n",
    "0 pipe 0 again 0 0 \"\"\n",
    "0 listen 0 done 5 80 \"\"\n",
    "0 pipe 0 done 5 6 \"\"\n0 write 5 done 3 0 \"\"\n",
    "0 pipe 0 done 5 6 \"\"\n0 write 6 done 2 0 \"\"\n",
    "0 pipe 0 done 5 6 \"\"\n0 write 5 done 2 0 \"\"\n0 read 6 done 0 0 \"ab\"\n",
};

TEST_EACH(a_replay_refuses_an_answer_that_its_request_cannot_have, IMPOSSIBLE) {
    Text source = {0};
    Text problem = {0};
    Profile profile;
    text_add(&source, "async fn main():\n  a, b = pipe(); await a.write('ab'); await b.read(1)\n");
    Sample sample = sample_compile(&source);
    ck_assert(profile_find(&profile, "asyncio"));
    FILE *file = tmpfile();
    fprintf(file, "awaitlab-recording 1\nprogram 1 \"-p any\"\n%s", IMPOSSIBLE[_i]);
    rewind(file);
    Outcome outcome = run_on(os_replayer(file, LABEL, &problem), &sample, &profile.settings, false);
    ck_assert_int_eq(outcome.ending, ENDING_LIMIT);
    ASSERT_CONTAINS(text_string(&problem), "parts from the recording");
    fclose(file);
    outcome_free(&outcome);
    profile_free(&profile);
    sample_free(&sample);
    text_free(&source);
    text_free(&problem);
}

#ifdef HAVE_EPOLL

#define TIME_SCALE 1e-4

static int lowest_free_descriptor(void) {
    int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

/* Runs in real time, and requires that the recording gives the same outcome. */
static Outcome run_and_replay(const Sample *sample, const Settings *settings, const char *name) {
    Text problem = {0};
    FILE *file = tmpfile();
    int first_free = lowest_free_descriptor();
    Os *recorder = os_recorder(os_epoll(TIME_SCALE), file, LABEL, &problem);
    Outcome real = run_on(recorder, sample, settings, false);
    ck_assert_int_eq(lowest_free_descriptor(), first_free);
    rewind(file);
    Outcome replayed = run_on(os_replayer(file, LABEL, &problem), sample, settings, true);
    ck_assert_msg(problem.length == 0 && outcome_equal(&real, &replayed),
                  "the replay differs (%s): %.3000s", text_string(&problem), name);
    outcome_free(&replayed);
    fclose(file);
    return real;
}

/* Returns false if the search cannot list every outcome, or some runs have none. */
static bool check_against_search(const Sample *sample, const Profile *profile, const char *name) {
    ExploreOptions options = {.limits = LIMITS_DEFAULT, .max_states = 200000};
    options.limits.steps /= 20;
    Exploration *all = explore(sample->bytecode, &profile->settings, &options);
    bool can_judge =
        exploration_summary(all).limit == LIMIT_NONE && strcmp(exploration_count(all), "0") != 0;
    if (can_judge) {
        Outcome real = run_and_replay(sample, &profile->settings, name);
        ck_assert_msg(exploration_contains(all, &real),
                      "under %s, explore lacks this real run:\n%s[%s]\nof %.3000s", profile->name,
                      text_string(&real.output), ending_name(real.ending), name);
        outcome_free(&real);
    }
    exploration_free(all);
    return can_judge;
}

static bool needs_outside_peer(const char *path) {
    char line[256];
    FILE *file = fopen(path, "r");
    bool says_so = fgets(line, sizeof line, file) && strstr(line, "needs an outside peer");
    fclose(file);
    return says_so;
}

static const char *const PROGRAMS[] = {"corpus/*/*.aw", "tests/programs/stream-*.aw"};

TEST_EACH(a_program_gives_in_real_time_an_outcome_that_explore_lists, PROGRAMS) {
    glob_t paths = sample_paths(PROGRAMS[_i]);
    Profiles profiles = {0};
    profiles_add_defaults(&profiles);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        const char *path = paths.gl_pathv[i];
        Sample sample = sample_load(path);
        for (size_t j = 0; j < profiles.count && !needs_outside_peer(path); j++)
            ck_assert_msg(check_against_search(&sample, &profiles.items[j], path),
                          "explore cannot judge %s under %s", path, profiles.items[j].name);
        sample_free(&sample);
    }
    profiles_free(&profiles);
    globfree(&paths);
}

TEST(a_generated_program_gives_in_real_time_an_outcome_that_explore_lists) {
    const char *wanted = getenv("AWAITLAB_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 40;
    Profiles profiles = {0};
    profiles_add_defaults(&profiles);
    size_t checked = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        Text source = {0};
        GenerateOptions tasks = {
            .seed = seed, .size = 10, .tasks = 3, .features = GENERATE_EVERYTHING};
        if (seed % 4 == 3)
            generate_program(&tasks, &source);
        else
            stream_sample_generate(seed, &source);
        Sample sample = sample_compile(&source);
        for (size_t i = 0; i < profiles.count; i++)
            checked += check_against_search(&sample, &profiles.items[i], source.bytes);
        sample_free(&sample);
        text_free(&source);
    }
    ck_assert_uint_ge(checked, seeds * (profiles.count - 1));
    profiles_free(&profiles);
}

#endif
