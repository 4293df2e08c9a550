/* `profiles`: the table of dimensions, or every setting of one profile. */
#include <string.h>

#include "base/wrap.h"
#include "models/spelling.h"
#include "render/json.h"
#include "results/command.h"
#include "results/input.h"
#include "results/output.h"

#define DOES_NOT_APPLY "–"

typedef struct {
    Profiles profiles;
    Setting end; /* the settings before this one are shown */
    TableFormat format;
    bool colour;
} Listing;

static void add_heading(Text *out, const Listing *listing, const char *heading) {
    text_printf(out, listing->colour ? "\033[1m%s\033[0m\n" : "%s\n", heading);
}

static void add_group_heading(Text *out, const Listing *listing, Setting setting) {
    SettingGroup group = setting_info(setting)->group;
    if (setting == 0 || setting_info(setting - 1)->group != group) {
        text_add(out, out->length > 0 ? "\n" : "");
        add_heading(out, listing, spelling_group(group));
    }
}

/* Appends the value, what it means and who has it. A number that nobody has is left out. */
static void add_value(Text *out, const Listing *listing, Setting setting, uint32_t value) {
    enum { VALUE_INDENT = 4, MEANING_INDENT = 18 };
    Text holders = {0};
    for (size_t i = 0; i < listing->profiles.count; i++) {
        const Profile *profile = &listing->profiles.items[i];
        if (settings_apply(&profile->settings, setting) &&
            settings_get(&profile->settings, setting) == value)
            text_printf(&holders, "%s%s", holders.length > 0 ? " " : "", profile->name);
    }
    if (holders.length > 0 || setting_info(setting)->values) {
        Settings settings = {0};
        Text line = {0};
        settings_set(&settings, setting, value);
        spelling_add_value(&line, &settings, setting);
        size_t column = VALUE_INDENT + line.length;
        text_repeat(&line, ' ', column + 2 < MEANING_INDENT ? MEANING_INDENT - column : 2);
        text_printf(&line, "%s\n%s", holders.length > 0 ? holders.bytes : DOES_NOT_APPLY,
                    spelling_meaning(&settings, setting));
        wrap_add(out, line.bytes, VALUE_INDENT, MEANING_INDENT);
        text_free(&line);
    }
    text_free(&holders);
}

static void add_builtins(Text *out, const Listing *listing) {
    Profiles builtins = {0};
    Table table = {.columns = 2, .indent = 2};
    profiles_add_builtins(&builtins);
    for (size_t i = 0; i < builtins.count; i++) {
        const Profile *profile = &builtins.items[i];
        table_add(&table, profile->label);
        text_printf(table_cell(&table), *profile->aliases ? "%s (also: %s)" : "%s%s",
                    profile->description, profile->aliases);
    }
    text_add(out, "\n");
    add_heading(out, listing, "Built-in profiles");
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
    profiles_free(&builtins);
}

/* A column for each profile would not fit a terminal, so profiles are listed by their value. */
static void add_by_value(Text *out, const Listing *listing) {
    Text title = {0};
    for (Setting setting = 0; setting < listing->end; setting++) {
        const SettingInfo *info = setting_info(setting);
        add_group_heading(out, listing, setting);
        text_clear(&title);
        text_printf(&title, "%s: %s", info->key, info->question);
        wrap_add(out, title.bytes, 2, 4);
        for (uint32_t value = info->least; value <= info->most; value++)
            add_value(out, listing, setting, value);
    }
    text_free(&title);
    add_builtins(out, listing);
}

static void add_by_profile(Text *out, const Listing *listing) {
    Table table = {.columns = 1 + listing->profiles.count, .has_heading = true};
    table_add(&table, listing->end == SETTING_COUNT ? "setting" : "dimension");
    for (size_t i = 0; i < listing->profiles.count; i++)
        table_add(&table, listing->profiles.items[i].label);
    for (Setting setting = 0; setting < listing->end; setting++) {
        table_add(&table, setting_info(setting)->key);
        for (size_t i = 0; i < listing->profiles.count; i++) {
            const Settings *settings = &listing->profiles.items[i].settings;
            if (settings_apply(settings, setting))
                spelling_add_value(table_cell(&table), settings, setting);
            else
                table_add(&table, DOES_NOT_APPLY);
        }
    }
    table_write(&table, listing->format, out);
    table_free(&table);
}

static void add_one_profile(Text *out, const Listing *listing) {
    const Profile *profile = &listing->profiles.items[0];
    if (listing->format == TABLE_TEXT) {
        Text title = {0};
        text_printf(&title, *profile->description ? "%s: %s" : "%s%s", profile->label,
                    profile->description);
        table_write_note(title.bytes, TABLE_TEXT, out);
        text_add(out, "\n");
        text_free(&title);
    }
    Table table = {.columns = 3, .has_heading = true, .colour = listing->colour};
    table_add(&table, "setting");
    table_add(&table, "value");
    table_add(&table, "meaning");
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const Settings *settings = &profile->settings;
        const char *meaning = settings_apply(settings, setting)
                                  ? spelling_meaning(settings, setting)
                                  : "does not apply in this design";
        table_add(&table, setting_info(setting)->key);
        spelling_add_value(table_cell(&table), settings, setting);
        text_printf(table_cell(&table), *meaning ? "%s\n%s" : "%s%s",
                    setting_info(setting)->question, meaning);
    }
    table_write(&table, listing->format, out);
    table_free(&table);
}

static json_t *json_of_profile(const Profile *profile) {
    json_t *values = json_of_settings(&profile->settings);
    json_t *idle = json_array();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (!settings_apply(&profile->settings, setting))
            json_array_append_new(idle, json_string(setting_info(setting)->key));
    return json_pack("{so so so so}", "name", json_of_string(profile->name), "description",
                     json_of_string(profile->description), "settings", values, "not_applicable",
                     idle);
}

static json_t *json_of_setting_info(const SettingInfo *info) {
    json_t *object =
        json_pack("{ss ss}", "group", spelling_group(info->group), "question", info->question);
    if (!info->values) {
        json_object_set_new(object, "least", json_integer(info->least));
        json_object_set_new(object, "most", json_integer(info->most));
        return object;
    }
    json_t *values = json_object();
    for (uint32_t value = info->least; value <= info->most; value++)
        json_object_set_new(values, info->values[value].spelling,
                            json_string(info->values[value].meaning));
    json_object_set_new(object, "values", values);
    return object;
}

static json_t *json_of_all(const Profiles *profiles) {
    json_t *by_name = json_object();
    for (size_t i = 0; i < profiles->count; i++)
        json_object_set_new(by_name, profiles->items[i].name, json_of_profile(&profiles->items[i]));
    json_t *settings = json_object();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        json_object_set_new(settings, setting_info(setting)->key,
                            json_of_setting_info(setting_info(setting)));
    return json_pack("{so so}", "profiles", by_name, "settings", settings);
}

static bool load_profiles(Profiles *profiles, const Arguments *arguments) {
    if (arguments->operands.count == 0)
        return input_profiles(profiles, arguments);
    if (option_given(arguments, OPTION_PROFILE))
        return fail("give a NAME or -p, not both");
    return input_named_profile(profiles, arguments->operands.items[0], arguments);
}

static Status profiles_main(const Arguments *arguments) {
    Listing listing = {.end = option_given(arguments, OPTION_TRAITS) ? SETTING_COUNT
                                                                     : (Setting)DIMENSION_COUNT,
                       .colour = output_has_colour()};
    bool json;
    bool done = input_table_format(&listing.format, &json, arguments) &&
                load_profiles(&listing.profiles, arguments);
    if (done) {
        bool named = arguments->operands.count > 0;
        Text out = {0};
        if (json)
            output_add_json(&out, named ? json_of_profile(&listing.profiles.items[0])
                                        : json_of_all(&listing.profiles));
        else if (named)
            add_one_profile(&out, &listing);
        else
            (listing.format == TABLE_TEXT ? add_by_value : add_by_profile)(&out, &listing);
        output_text(&out);
    }
    profiles_free(&listing.profiles);
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command profiles_command = {
    .name = "profiles",
    .usage = "[NAME]",
    .summary = "show the design dimensions, and each runtime's choices",
    .details = "Shows the design dimensions and the choice that each profile makes in them; -p "
               "A,B picks the profiles. With a name or a file, shows every setting of that "
               "profile and what it means.\n\nFormats: text, markdown, csv, latex, json.",
    .options = TAKES_PROFILE | TAKES(TRAITS) | TAKES(FORMAT) | TAKES(JSON) | TAKES(OUT),
    .operands = OPERANDS_NAME,
    .most_operands = 1,
    .run = profiles_main,
};
