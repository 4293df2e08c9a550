/* A generated program under any design, on a random schedule that the search must then know. The
 * input is a Choice. */
#include <stdio.h>
#include <string.h>

#include "explore/explore.h"
#include "generate/generate.h"
#include "models/spelling.h"
#include "tests/fuzz/harness.h"

enum { LEAST_SIZE = 4, SIZE_RANGE = 24, MOST_WORKERS = 3, MOST_STATES = 300 };

typedef struct {
    uint32_t program;
    uint8_t size, profile, schedule;
    uint8_t settings[SETTING_COUNT]; /* 0 keeps the profile's value */
} Choice;

static Settings settings_of(const Choice *choice) {
    const Profiles *profiles = harness_profiles();
    Settings settings = profiles->items[choice->profile % profiles->count].settings;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const SettingInfo *info = setting_info(setting);
        uint32_t byte = choice->settings[setting];
        if (byte != 0)
            settings_set(&settings, setting,
                         info->values ? byte % (info->most + 1) : 1 + byte % MOST_WORKERS);
    }
    return settings;
}

/* To reproduce a finding with `awaitlab run`. */
static void show(const Text *program, const Settings *settings) {
    Text profile = {0};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        spelling_add_setting(&profile, settings, setting);
        text_add(&profile, "\n");
    }
    fprintf(stderr, "%s\n%s", text_string(program), text_string(&profile));
    text_free(&profile);
}

static void require_search_has(const Subject *subject, const Settings *settings,
                               const Outcome *outcome) {
    ExploreOptions options = {.limits = LIMITS_DEFAULT, .max_states = MOST_STATES};
    Exploration *all = explore(subject->bytecode, settings, &options);
    if (exploration_summary(all).limit == LIMIT_NONE && outcome->ending != ENDING_LIMIT)
        harness_require(exploration_contains(all, outcome), "the search lacks a run's outcome");
    exploration_free(all);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Choice choice = {0};
    memcpy(&choice, data, size < sizeof choice ? size : sizeof choice);
    Text program = {0};
    GenerateOptions options = {.seed = choice.program,
                               .size = LEAST_SIZE + choice.size % SIZE_RANGE,
                               .features = GENERATE_EVERYTHING};
    generate_program(&options, &program);
    Settings settings = settings_of(&choice);
    if (getenv("AWAITLAB_SHOW"))
        show(&program, &settings);

    Subject subject = harness_compile("input.aw", program.bytes, program.length);
    harness_require(subject.bytecode, "a generated program does not compile");
    Chooser chooser = {.seeded = true, .seed = choice.schedule};
    Outcome outcome = harness_run(&subject, &settings, &chooser, NULL);
    require_search_has(&subject, &settings, &outcome);
    outcome_free(&outcome);
    harness_free(&subject);
    text_free(&program);
    return 0;
}
