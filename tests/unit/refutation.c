/* What `fuzz` can and cannot refute, with each right profile standing in for its runtime. */
#include <string.h>

#include "explore/explore.h"
#include "generate/generate.h"
#include "models/profile.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

enum { MOST_STATES = 2000, MOST_SEEDS = 3000, SEEDS_OF_IRREFUTABLE = 60 };

static const char *const RUNTIMES[] = {"asyncio", "trio", "js", "csharp", "swift", "tokio", "smol"};

/* docs/real-runtimes.md gives the reasons. */
static const struct {
    const char *profile;
    Setting dimension;
    uint32_t value;
} IRREFUTABLE[] = {
    {"trio", SETTING_DIRECTION, DIRECTION_SIMULTANEOUS},
    {"js", SETTING_REFERENCE_STRENGTH, REFERENCE_WEAK},
    {"csharp", SETTING_REFERENCE_STRENGTH, REFERENCE_WEAK},
    {"csharp", SETTING_DESTRUCTION, DESTRUCTION_CANCELLED},
    {"swift", SETTING_SUSPENSION, SUSPENSION_STATIC},
};

static bool is_irrefutable(const char *profile, Setting dimension, uint32_t value) {
    for (size_t i = 0; i < COUNT_OF(IRREFUTABLE); i++)
        if (strcmp(IRREFUTABLE[i].profile, profile) == 0 && IRREFUTABLE[i].dimension == dimension &&
            IRREFUTABLE[i].value == value)
            return true;
    return false;
}

/* Whether the program has an outcome under `right` that it lacks under `wrong`. */
static bool refutes(uint64_t seed, const Settings *right, const Settings *wrong) {
    uint32_t lacking = right->awareness == AWARENESS_NONE ? GENERATE_CANCEL : 0;
    Text source = {0};
    uint32_t size = GENERATE_DEFAULT_SIZE >> seed / 10 % 2;
    generate_program(&(GenerateOptions){seed, size, 4, GENERATE_EVERYTHING & ~lacking}, &source);
    Sample sample = sample_compile(&source);
    ExploreOptions options = {.limits = LIMITS_DEFAULT, .max_states = MOST_STATES};
    Exploration *real = explore(sample.bytecode, right, &options);
    Exploration *predicted = explore(sample.bytecode, wrong, &options);
    bool is_refuted = exploration_summary(predicted).limit == LIMIT_NONE &&
                      exploration_summary(real).limit == LIMIT_NONE &&
                      exploration_exceeds(real, predicted, NULL);
    exploration_free(real);
    exploration_free(predicted);
    sample_free(&sample);
    text_free(&source);
    return is_refuted;
}

static void check_value(const Profile *profile, Setting dimension, uint32_t value) {
    Settings wrong = profile->settings;
    settings_set(&wrong, dimension, value);
    bool is_expected = !is_irrefutable(profile->name, dimension, value), is_refuted = false;
    uint64_t seeds = is_expected ? MOST_SEEDS : SEEDS_OF_IRREFUTABLE;
    for (uint64_t seed = 1; seed <= seeds && !is_refuted; seed++)
        is_refuted = refutes(seed, &profile->settings, &wrong);
    const SettingInfo *info = setting_info(dimension);
    ck_assert_msg(is_refuted == is_expected, "%s with %s = %s is %srefuted", profile->name,
                  info->key, info->values[value].spelling, is_refuted ? "" : "not ");
}

TEST_EACH(generated_programs_refute_each_wrong_dimension, RUNTIMES) {
    Profile profile = {0};
    ck_assert(profile_find(&profile, RUNTIMES[_i]));
    for (Setting dimension = 0; dimension < (Setting)DIMENSION_COUNT; dimension++)
        for (uint32_t value = 0; value <= setting_info(dimension)->most; value++)
            if (settings_apply(&profile.settings, dimension) &&
                value != settings_get(&profile.settings, dimension))
                check_value(&profile, dimension, value);
    profile_free(&profile);
}
