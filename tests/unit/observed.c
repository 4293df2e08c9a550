/* Holds the model to the outcomes recorded on the real runtimes: see tests/observed/README.md. */
#include <jansson.h>
#include <string.h>

#include "compare/behaviour.h"
#include "explore/notation.h"
#include "explore/schedule.h"
#include "models/profile.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

/* One program under one profile. */
typedef struct {
    const char *path;
    const Bytecode *bytecode;
    Profile profile;
    Outcomes recorded;
    Text *faults;
} Recording;

static Outcome read_outcome(const json_t *object) {
    Outcome outcome = {0};
    size_t index;
    const json_t *line;
    json_array_foreach(json_object_get(object, "output"), index, line)
        outcome_add_line(&outcome, json_string_value(line), json_string_length(line));
    const char *ending = json_string_value(json_object_get(object, "ending"));
    for (Ending each = ENDING_OK; each <= ENDING_LIMIT; each++)
        if (strcmp(ending, ending_name(each)) == 0)
            outcome.ending = each;
    if (outcome.ending == ENDING_ERROR)
        text_add(&outcome.error, json_string_value(json_object_get(object, "error")));
    return outcome;
}

static void add_fault(const Recording *recording, const char *what, const Outcome *outcome) {
    text_printf(recording->faults, "%s -p %s: %s: ", strstr(recording->path, "tests/observed"),
                recording->profile.name, what);
    notation_add(recording->faults, outcome);
    text_add(recording->faults, "\n");
}

static void judge_program(const char *path, void (*judge)(const Recording *), Text *faults) {
    Text json_path = {0};
    text_printf(&json_path, "%.*sjson", (int)(strlen(path) - strlen("aw")), path);
    json_t *profiles = json_load_file(json_path.bytes, 0, NULL);
    ck_assert_msg(json_object_size(profiles) > 0, "cannot read %s", json_path.bytes);
    Sample sample = sample_load(path);
    const char *name;
    json_t *outcomes;
    json_object_foreach(profiles, name, outcomes) {
        Recording recording = {.path = path, .bytecode = sample.bytecode, .faults = faults};
        ck_assert(profile_find(&recording.profile, name));
        for (size_t i = 0; i < json_array_size(outcomes); i++)
            ARRAY_PUSH(recording.recorded, read_outcome(json_array_get(outcomes, i)));
        judge(&recording);
        outcomes_free(&recording.recorded);
        profile_free(&recording.profile);
    }
    sample_free(&sample);
    json_decref(profiles);
    text_free(&json_path);
}

static void judge_all(const char *pattern, void (*judge)(const Recording *)) {
    glob_t paths = sample_paths(pattern);
    Text faults = {0};
    for (size_t i = 0; i < paths.gl_pathc; i++)
        judge_program(paths.gl_pathv[i], judge, &faults);
    ck_assert_msg(faults.length == 0, "\n%.3000s", text_string(&faults));
    globfree(&paths);
}

static Behaviour behaviour_of(const Recording *recording) {
    return (Behaviour){.bytecode = recording->bytecode, .settings = recording->profile.settings};
}

/* Goes through the text of the schedule, as a user's replay does. */
static bool replays(const Recording *recording, const Outcome *witness) {
    Text text = {0};
    Text ignored = {0};
    Schedule schedule = {0};
    schedule_add_text(&text, recording->profile.root, &witness->schedule);
    ck_assert(schedule_parse(&schedule, text.bytes, &ignored, &ignored));

    Outcome replayed = {0};
    Chooser chooser = {.schedule = &schedule};
    Machine *machine =
        machine_create(recording->bytecode, &recording->profile.settings, LIMITS_DEFAULT);
    machine_set_sink(machine, outcome_sink(&replayed));
    bool fits = chooser_run(&chooser, machine);
    outcome_finish(&replayed, machine);
    bool same = fits && outcome_equal(&replayed, witness);

    machine_destroy(machine);
    chooser_free(&chooser);
    outcome_free(&replayed);
    schedule_free(&schedule);
    text_free(&ignored);
    text_free(&text);
    return same;
}

static void judge_reachable(const Recording *recording) {
    for (size_t i = 0; i < recording->recorded.count; i++) {
        const Outcome *wanted = &recording->recorded.items[i];
        Budget budget = {.options = BEHAVIOUR_DEFAULT_OPTIONS};
        Behaviour behaviour = behaviour_of(recording);
        Outcome witness = {0};
        behaviour_seek(&behaviour, wanted, &budget);
        if (!behaviour_allows(&behaviour, wanted, &witness))
            add_fault(recording, "not reached", wanted);
        else if (!replays(recording, &witness))
            add_fault(recording, "not replayed", wanted);
        outcome_free(&witness);
        behaviour_free(&behaviour);
    }
}

static void require_recorded(const Recording *recording, const Outcome *outcome) {
    for (size_t i = 0; i < recording->recorded.count; i++)
        if (outcome_equal(outcome, &recording->recorded.items[i]))
            return;
    add_fault(recording, "never recorded", outcome);
}

static void judge_usual(const Recording *recording) {
    Behaviour behaviour = behaviour_of(recording);
    behaviour_run(&behaviour, &(Budget){.options = BEHAVIOUR_DEFAULT_OPTIONS});
    require_recorded(recording, &behaviour.usual);
    behaviour_free(&behaviour);
}

static void judge_exact(const Recording *recording) {
    const char *name = recording->profile.name;
    if (strcmp(name, "asyncio") != 0 && strcmp(name, "js") != 0)
        return;
    Behaviour behaviour = behaviour_of(recording);
    behaviour_find(&behaviour, &(Budget){.options = BEHAVIOUR_DEFAULT_OPTIONS});
    ck_assert_int_eq(behaviour_limit(&behaviour), LIMIT_NONE);
    Outcomes all = {0};
    exploration_list(behaviour.all, recording->recorded.count + 1, &all);
    for (size_t i = 0; i < all.count; i++)
        require_recorded(recording, &all.items[i]);
    outcomes_free(&all);
    behaviour_free(&behaviour);
}

static const char *const FOLDERS[] = {"tests/observed/dimensions/*.aw", "tests/observed/field/*.aw",
                                      "tests/observed/random/*.aw", "tests/observed/idiomatic/*.aw",
                                      "paper-notes/programs/*.aw"};

TEST_EACH(every_recorded_outcome_is_reached_and_replayed, FOLDERS) {
    judge_all(FOLDERS[_i], judge_reachable);
}

TEST(the_usual_outcome_of_a_dimension_program_was_recorded) {
    judge_all(FOLDERS[0], judge_usual);
}

TEST(one_fifo_loop_has_only_the_recorded_outcomes) {
    judge_all(FOLDERS[0], judge_exact);
}
