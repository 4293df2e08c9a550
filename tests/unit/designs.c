/* Every dimension matters, and every combination of them runs. */
#include "compare/behaviour.h"
#include "models/profile.h"
#include "models/spelling.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

enum { DESIGN_COUNT = 1080 };

static bool flip_changes_outcome(const Bytecode *bytecode, const Settings *settings,
                                 Setting dimension, uint32_t from, uint32_t to) {
    Budget budget = {.options = BEHAVIOUR_DEFAULT_OPTIONS};
    Behaviour before = {.bytecode = bytecode, .settings = *settings};
    Behaviour after = before;
    settings_set(&before.settings, dimension, from);
    settings_set(&after.settings, dimension, to);
    behaviour_find(&before, &budget);
    behaviour_find(&after, &budget);
    bool changes = behaviour_differs(&before, &after);
    behaviour_free(&before);
    behaviour_free(&after);
    return changes;
}

/* Each value is held against the first. */
TEST_REPEATED(each_value_of_a_dimension_alone_changes_the_outcomes_of_its_program,
              DIMENSION_COUNT) {
    const SettingInfo *info = setting_info((Setting)_i);
    Text pattern = {0};
    text_printf(&pattern, "corpus/dimensions/%s.aw", info->key);
    glob_t paths = sample_paths(pattern.bytes);
    Sample sample = sample_load(paths.gl_pathv[0]);
    Profiles profiles = {0};
    profiles_add_defaults(&profiles);
    for (uint32_t value = 1; value <= info->most; value++) {
        bool changes = false;
        for (size_t i = 0; i < profiles.count && !changes; i++)
            changes = flip_changes_outcome(sample.bytecode, &profiles.items[i].settings,
                                           (Setting)_i, 0, value);
        ck_assert_msg(changes, "%s = %s changes nothing", info->key, info->values[value].spelling);
    }
    profiles_free(&profiles);
    sample_free(&sample);
    globfree(&paths);
    text_free(&pattern);
}

static void require_sound_end(Machine *machine, const char *path, const Settings *settings) {
    Text report = {0};
    Ending ending = machine_ending(machine);
    if (machine_check_heap(machine, &report) && ending != ENDING_NONE && ending != ENDING_LIMIT) {
        text_free(&report);
        return;
    }
    for (Setting dimension = 0; (int)dimension < DIMENSION_COUNT; dimension++) {
        text_add(&report, "\n");
        spelling_add_setting(&report, settings, dimension);
    }
    ck_abort_msg("%s ends as %d: %.2000s", path, ending, report.bytes);
}

static void run_every_design(const char *path, Settings settings) {
    Sample sample = sample_load(path);
    Limits limits = {.steps = 100000, .memory = 1U << 20, .output = 1U << 16, .depth = 1000};
    Machine *machine = machine_create(sample.bytecode, &settings, limits);
    int designs = 0;
    settings_first_design(&settings);
    do {
        machine_restart(machine, &settings);
        machine_run(machine);
        require_sound_end(machine, path, &settings);
        designs++;
    } while (settings_next_design(&settings));
    ck_assert_int_eq(designs, DESIGN_COUNT);
    machine_destroy(machine);
    sample_free(&sample);
}

static const char *const FOLDERS[] = {"corpus/dimensions/*.aw", "tests/observed/dimensions/*.aw"};

/* The traits are those of each runtime in turn. */
TEST_EACH(every_design_runs_the_dimension_programs_with_a_sound_heap, FOLDERS) {
    glob_t paths = sample_paths(FOLDERS[_i]);
    Profiles profiles = {0};
    profiles_add_defaults(&profiles);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        for (size_t j = 0; j < profiles.count; j++)
            run_every_design(paths.gl_pathv[i], profiles.items[j].settings);
    profiles_free(&profiles);
    globfree(&paths);
}
