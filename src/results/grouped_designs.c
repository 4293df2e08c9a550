#include "results/grouped_designs.h"

#include <string.h>

#include "base/memory.h"
#include "explore/notation.h"
#include "models/spelling.h"
#include "render/json.h"
#include "results/output.h"

enum { MOST_TERMS = 6 };

static bool read_values(Axis *axis, char *list, Text *error) {
    char *rest;
    axis->count = 0;
    for (char *word = strtok_r(list, "/", &rest); word; word = strtok_r(NULL, "/", &rest)) {
        uint32_t value;
        if (!spelling_read_value(axis->setting, word, &value, error))
            return false;
        uint32_t place = 0;
        while (place < axis->count && axis->values[place] != value)
            place++;
        if (place == AXIS_MAX_VALUES) {
            text_printf(error, "a setting can take at most %d values", AXIS_MAX_VALUES);
            return false;
        }
        axis->values[place] = value;
        axis->count += place == axis->count;
    }
    if (axis->count == 0)
        text_add(error, "expected values after `=`, as in workers=1/2/8");
    return axis->count > 0;
}

/* A dimension that --set gives stays as it is. Those are the ones on which two designs that differ
 * in all of them agree once --set has been applied. */
static void add_dimensions(Space *space, const Arguments *arguments) {
    Profile first = {0};
    Profile last = {0};
    for (Setting setting = 0; (int)setting < DIMENSION_COUNT; setting++)
        settings_set(&last.settings, setting, settings_last_design_value(setting));
    input_overrides(&first, arguments);
    input_overrides(&last, arguments);
    for (Setting setting = 0; (int)setting < DIMENSION_COUNT; setting++)
        if (settings_get(&first.settings, setting) != settings_get(&last.settings, setting))
            space_add_axis(space, axis_of_setting(setting));
}

/* Reads "dimensions", "KEY" or "KEY=VALUE/VALUE". */
static bool add_axis(Space *space, char *word, const Arguments *arguments, Text *error) {
    spelling_normalise(word);
    if (strcmp(word, "dimensions") == 0) {
        add_dimensions(space, arguments);
        return true;
    }
    char *values = strchr(word, '=');
    if (values)
        *values++ = '\0';
    Setting setting;
    if (!spelling_read_key(word, &setting, error))
        return false;
    Axis axis = axis_of_setting(setting);
    if (values && !read_values(&axis, values, error))
        return false;
    space_add_axis(space, axis);
    return true;
}

static bool add_axes(Space *space, const char *list, const Arguments *arguments) {
    char *words = memory_copy_string(list);
    char *rest;
    Text error = {0};
    char *word = strtok_r(words, ", ", &rest);
    bool valid = word || fail("--vary needs settings, as in --vary extent,destruction");
    for (; word && valid; word = strtok_r(NULL, ", ", &rest))
        valid = add_axis(space, word, arguments, &error) || fail("--vary: %s", error.bytes);
    text_free(&error);
    free(words);
    return valid;
}

static bool load_space(Space *space, const Arguments *arguments) {
    const Words *lists = &arguments->values[OPTION_VARY];
    if (lists->count == 0)
        add_dimensions(space, arguments);
    for (size_t i = 0; i < lists->count; i++)
        if (!add_axes(space, lists->items[i], arguments))
            return false;
    return space_lay_out(space) ||
           fail("--vary gives more than %d combinations; vary fewer settings", SPACE_MAX_CELLS);
}

/* The defaults stand for real runtimes, and so are left as they are by --set. */
static void put_defaults_first(Profiles *profiles, bool keeps_own) {
    Profiles own = *profiles;
    *profiles = (Profiles){0};
    profiles_add_defaults(profiles);
    size_t defaults = profiles->count;
    for (size_t i = 0; i < own.count && keeps_own; i++) {
        size_t same = 0;
        while (same < defaults && strcmp(profiles->items[same].name, own.items[i].name) != 0)
            same++;
        if (same == defaults)
            ARRAY_PUSH(*profiles, profile_copy(&own.items[i]));
    }
    profiles_free(&own);
}

bool grouped_designs_load(GroupedDesigns *grouped, const Arguments *arguments, bool with_defaults) {
    if (!input_profiles(&grouped->profiles, arguments))
        return false;
    grouped->base = profile_copy(&grouped->profiles.items[0]);
    grouped->space.base = grouped->base.settings;
    if (with_defaults)
        put_defaults_first(&grouped->profiles, option_given(arguments, OPTION_PROFILE));
    grouped->survey.budget.options = SURVEY_DEFAULT_OPTIONS;
    return load_space(&grouped->space, arguments) &&
           input_search_limits(&grouped->survey.budget.options, arguments) &&
           input_table_format(&grouped->format, &grouped->json, arguments) &&
           input_script(&grouped->script, arguments->operands.items[0], arguments);
}

void grouped_designs_find(GroupedDesigns *grouped) {
    Survey *survey = &grouped->survey;
    const Designs *designs = &grouped->space.designs;
    Designs profiles = {0};
    for (size_t i = 0; i < grouped->profiles.count; i++)
        ARRAY_PUSH(profiles, grouped->profiles.items[i].settings);
    grouped->group_of_profile = memory_alloc(profiles.count * sizeof(uint32_t));
    grouped->group_of_design = memory_alloc(designs->count * sizeof(uint32_t));
    survey->bytecode = grouped->script.bytecode;

    client()->watch(&survey->budget.options, "designs");
    survey_group(survey, profiles.items, profiles.count, grouped->group_of_profile);
    survey_group(survey, designs->items, designs->count, grouped->group_of_design);
    client()->unwatch();
    survey->budget.options.progress = NULL;
    ARRAY_FREE(profiles);
}

size_t grouped_designs_count(const GroupedDesigns *grouped, uint32_t group) {
    size_t count = 0;
    for (size_t i = 0; i < grouped->space.designs.count; i++)
        count += grouped->group_of_design[i] == group;
    return count;
}

static Condition condition_in(const GroupedDesigns *grouped, uint32_t group) {
    Condition condition = {0};
    condition_of_group(&condition, (Grouping){&grouped->space, grouped->group_of_design}, group);
    return condition;
}

void grouped_designs_add_condition(Text *out, const GroupedDesigns *grouped, uint32_t group) {
    Condition condition = condition_in(grouped, group);
    condition_add(out, &condition, &grouped->space,
                  grouped->format == TABLE_CSV ? SIZE_MAX : MOST_TERMS);
    ARRAY_FREE(condition);
}

json_t *json_of_places(const Axis *axis, Places places) {
    json_t *values = json_array();
    for (uint32_t place = 0; place < axis->count; place++) {
        Settings settings = {0};
        settings_set(&settings, axis->setting, axis->values[place]);
        if (places >> place & 1)
            json_array_append_new(values, json_of_setting(&settings, axis->setting));
    }
    return values;
}

json_t *grouped_designs_json_of_condition(const GroupedDesigns *grouped, uint32_t group) {
    Condition condition = condition_in(grouped, group);
    json_t *terms = json_array();
    for (size_t i = 0; i < condition.count; i++) {
        json_t *term = json_object();
        for (size_t j = 0; j < grouped->space.axis_count; j++) {
            const Axis *axis = &grouped->space.axes[j];
            Places places = condition.items[i].places[j];
            if (places != axis_all_places(axis))
                json_object_set_new(term, setting_info(axis->setting)->key,
                                    json_of_places(axis, places));
        }
        json_array_append_new(terms, term);
    }
    ARRAY_FREE(condition);
    return terms;
}

void grouped_designs_add_note(Text *out, const GroupedDesigns *grouped, const char *format, ...) {
    Text note = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&note, format, arguments);
    va_end(arguments);
    table_write_note(note.bytes, grouped->format, out);
    text_free(&note);
}

void grouped_designs_add_limit_note(Text *out, const GroupedDesigns *grouped) {
    Limit limit = survey_limit(&grouped->survey);
    if (limit == LIMIT_NONE)
        return;
    Text cause = {0};
    notation_add_limit(&cause, limit);
    grouped_designs_add_note(out, grouped, "Incomplete: some designs were stopped by %s.",
                             cause.bytes);
    text_free(&cause);
}

void grouped_designs_add_extent(Text *out, const GroupedDesigns *grouped) {
    size_t count = grouped->space.designs.count;
    text_printf(out, "%zu design%s, with the other settings of %s", count, count == 1 ? "" : "s",
                grouped->base.name);
}

void grouped_designs_free(GroupedDesigns *grouped) {
    survey_free(&grouped->survey);
    free(grouped->group_of_design);
    free(grouped->group_of_profile);
    profiles_free(&grouped->profiles);
    space_free(&grouped->space);
    profile_free(&grouped->base);
    script_free(&grouped->script);
}
