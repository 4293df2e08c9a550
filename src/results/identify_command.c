/* `identify`: the profiles and designs under which a program can print a given text. */
#include <string.h>

#include "base/memory.h"
#include "designs/neighbours.h"
#include "explore/notation.h"
#include "explore/schedule.h"
#include "models/spelling.h"
#include "render/json.h"
#include "results/command.h"
#include "results/grouped_designs.h"
#include "results/output.h"

enum { MOST_CHANGES = 3, OUTCOME_WIDTH = 24 };

/* What is known of one profile. */
typedef struct {
    const Profile *profile;
    Finding finding;
    Outcome run;     /* one that prints the text, or else the usual one */
    Designs changes; /* its nearest neighbours that usually print the text, if it never does */
} Suspect;

typedef struct {
    GroupedDesigns grouped;
    Text text;
    ARRAY(Suspect) suspects;
} Inquiry;

static bool can_print(const Finding *finding) {
    return finding->limit == LIMIT_NONE && finding->match != MATCH_NEVER;
}

static const char *verdict_of(const Finding *finding) {
    static const char *const names[] = {
        [MATCH_USUALLY] = "usually", [MATCH_SOMETIMES] = "sometimes", [MATCH_NEVER] = "never"};
    return finding->limit == LIMIT_NONE ? names[finding->match] : "unknown";
}

/* Pasted output has its lines apart, and a newline at its end. */
static void add_joined_lines(Text *out, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\r\n");
        text_append(out, lines, length);
        lines += length;
        lines += *lines == '\r';
        lines += *lines == '\n';
        text_add(out, *lines ? " " : "");
    }
}

static void examine(Suspect *suspect, Survey *survey) {
    const Settings *settings = &suspect->profile->settings;
    if (can_print(&suspect->finding) && survey_witness(survey, settings, &suspect->run))
        return;
    Behaviour usual = {.bytecode = survey->bytecode, .settings = *settings};
    Budget budget = survey->budget;
    behaviour_run(&usual, &budget);
    suspect->run = usual.usual;
    if (suspect->finding.limit == LIMIT_NONE)
        neighbours_that_match(&suspect->changes, survey, settings);
}

static void investigate(Inquiry *inquiry) {
    GroupedDesigns *grouped = &inquiry->grouped;
    grouped->survey.kind = SURVEY_MATCH;
    grouped->survey.budget.options.find = text_string(&inquiry->text);
    grouped_designs_find(grouped);
    for (size_t i = 0; i < grouped->profiles.count; i++) {
        Suspect suspect = {.profile = &grouped->profiles.items[i],
                           .finding = grouped->survey.groups.items[grouped->group_of_profile[i]]};
        examine(&suspect, &grouped->survey);
        ARRAY_PUSH(inquiry->suspects, suspect);
    }
}

static void add_change(Text *out, const Settings *from, const Settings *to) {
    const char *separator = "";
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (settings_get(from, setting) != settings_get(to, setting)) {
            text_add(out, separator);
            spelling_add_setting(out, to, setting);
            separator = ", ";
        }
    }
}

static void add_remark(Text *out, const Suspect *suspect) {
    if (can_print(&suspect->finding) && suspect->finding.match == MATCH_SOMETIMES) {
        text_add(out, "with --schedule ");
        schedule_add_text(out, suspect->profile->root, &suspect->run.schedule);
        profile_add_changes(out, suspect->profile, " --set ");
    }
    for (size_t i = 0; i < suspect->changes.count && i < MOST_CHANGES; i++) {
        text_add(out, i > 0 ? "\nor " : "it would with ");
        add_change(out, &suspect->profile->settings, &suspect->changes.items[i]);
    }
}

static void add_profiles(Text *out, const Inquiry *inquiry, bool colour) {
    Table table = {.columns = 4, .has_heading = true, .colour = colour};
    bool is_text = inquiry->grouped.format == TABLE_TEXT;
    table_add(&table, is_text ? "PROFILE" : "profile");
    table_add(&table, is_text ? "PRINTS IT" : "prints it");
    table_add(&table, is_text ? "OUTCOME" : "outcome");
    table_add(&table, is_text ? "HOW" : "how");
    for (size_t i = 0; i < inquiry->suspects.count; i++) {
        const Suspect *suspect = &inquiry->suspects.items[i];
        table_add(&table, suspect->profile->label);
        table_add(&table, verdict_of(&suspect->finding));
        notation_add_brief(table_cell(&table), &suspect->run, NULL, OUTCOME_WIDTH);
        add_remark(table_cell(&table), suspect);
    }
    table_write(&table, inquiry->grouped.format, out);
    table_free(&table);
}

/* The group of designs with this match, if it has any. */
static bool find_group(const GroupedDesigns *grouped, Match match, uint32_t *group) {
    for (*group = 0; *group < grouped->survey.groups.count; ++*group) {
        const Finding *finding = &grouped->survey.groups.items[*group];
        if (finding->limit == LIMIT_NONE && finding->match == match)
            return grouped_designs_count(grouped, *group) > 0;
    }
    return false;
}

static void add_designs(Text *out, const GroupedDesigns *grouped, bool colour) {
    Table table = {.columns = 3, .has_heading = true, .colour = colour};
    bool is_text = grouped->format == TABLE_TEXT;
    table_add(&table, is_text ? "DESIGNS" : "designs");
    table_add(&table, is_text ? "PRINT IT" : "print it");
    table_add(&table, is_text ? "WHEN" : "when");
    for (Match match = MATCH_USUALLY; match < MATCH_NEVER; match++) {
        uint32_t group;
        if (!find_group(grouped, match, &group))
            continue;
        text_printf(table_cell(&table), "%zu", grouped_designs_count(grouped, group));
        table_add(&table, verdict_of(&grouped->survey.groups.items[group]));
        grouped_designs_add_condition(table_cell(&table), grouped, group);
    }
    bool has_rows = table.cells.count > table.columns;
    if (has_rows) {
        text_add(out, "\n");
        table_write(&table, grouped->format, out);
    }
    Text extent = {0};
    grouped_designs_add_extent(&extent, grouped);
    text_add(out, is_text ? "\n" : "");
    grouped_designs_add_note(
        out, grouped,
        has_rows ? "Out of %s."
                 : "It was not found in the %s. The text must be whole lines, with one "
                   "space or line break between them.",
        extent.bytes);
    grouped_designs_add_limit_note(out, grouped);
    text_free(&extent);
    table_free(&table);
}

static json_t *json_of_suspect(const Suspect *suspect) {
    const Settings *own = &suspect->profile->settings;
    json_t *changes = json_array();
    for (size_t i = 0; i < suspect->changes.count; i++) {
        const Settings *changed = &suspect->changes.items[i];
        json_t *change = json_object();
        for (Setting setting = 0; setting < SETTING_COUNT; setting++)
            if (settings_get(own, setting) != settings_get(changed, setting))
                json_object_set_new(change, setting_info(setting)->key,
                                    json_of_setting(changed, setting));
        json_array_append_new(changes, change);
    }
    return json_pack("{ss so so}", "prints", verdict_of(&suspect->finding), "outcome",
                     json_of_outcome(&suspect->run, suspect->profile->root), "changes", changes);
}

static json_t *json_of_inquiry(const Inquiry *inquiry) {
    const GroupedDesigns *grouped = &inquiry->grouped;
    json_t *matching = json_array();
    json_t *details = json_object();
    for (size_t i = 0; i < inquiry->suspects.count; i++) {
        const Suspect *suspect = &inquiry->suspects.items[i];
        if (can_print(&suspect->finding))
            json_array_append_new(matching, json_of_string(suspect->profile->name));
        json_object_set_new(details, suspect->profile->name, json_of_suspect(suspect));
    }
    json_t *groups = json_array();
    size_t designs = 0;
    for (Match match = MATCH_USUALLY; match < MATCH_NEVER; match++) {
        uint32_t group;
        if (!find_group(grouped, match, &group))
            continue;
        size_t count = grouped_designs_count(grouped, group);
        designs += count;
        json_array_append_new(groups, json_pack("{ss sI so}", "prints",
                                                verdict_of(&grouped->survey.groups.items[group]),
                                                "designs", (json_int_t)count, "condition",
                                                grouped_designs_json_of_condition(grouped, group)));
    }
    return json_pack("{so so sI so sI sb}", "profiles", matching, "details", details, "designs",
                     (json_int_t)designs, "groups", groups, "out_of",
                     (json_int_t)grouped->space.designs.count, "complete",
                     survey_limit(&grouped->survey) == LIMIT_NONE);
}

static Status status_of(const Survey *survey) {
    if (survey_limit(survey) != LIMIT_NONE)
        return STATUS_INCOMPLETE;
    for (size_t i = 0; i < survey->groups.count; i++)
        if (can_print(&survey->groups.items[i]))
            return STATUS_DONE;
    return STATUS_FAILED;
}

static Status answer(const Inquiry *inquiry) {
    const GroupedDesigns *grouped = &inquiry->grouped;
    bool colour = output_has_colour();
    Text out = {0};
    if (grouped->json) {
        output_add_json(&out, json_of_inquiry(inquiry));
    } else {
        add_profiles(&out, inquiry, colour);
        if (grouped->format != TABLE_CSV)
            add_designs(&out, grouped, colour);
    }
    output_text(&out);
    return status_of(&grouped->survey);
}

static Status identify_main(const Arguments *arguments) {
    const char *text = option_text(arguments, OPTION_OUTPUT);
    if (!text) {
        fail("identify needs what was printed, as in --output \"A C B\"");
        return STATUS_BAD_INPUT;
    }
    Inquiry inquiry = {0};
    Status status = STATUS_BAD_INPUT;
    add_joined_lines(&inquiry.text, text);
    if (grouped_designs_load(&inquiry.grouped, arguments, false)) {
        investigate(&inquiry);
        status = answer(&inquiry);
    }
    for (size_t i = 0; i < inquiry.suspects.count; i++) {
        outcome_free(&inquiry.suspects.items[i].run);
        ARRAY_FREE(inquiry.suspects.items[i].changes);
    }
    ARRAY_FREE(inquiry.suspects);
    grouped_designs_free(&inquiry.grouped);
    text_free(&inquiry.text);
    return status;
}

const Command identify_command = {
    .name = "identify",
    .usage = "FILE --output TEXT",
    .summary = "find the profiles and designs that could have printed a text",
    .details =
        "Searches all schedules for the text, under each profile and under each of the "
        "designs of `space`. For a profile that never prints it, it gives the default outcome "
        "and the least change of settings that would print it. The designs take their "
        "traits from the first profile. The exit status is 1 if nothing prints the text.\n\n"
        "Formats: text, markdown, csv, latex, json.",
    .options = TAKES_DESIGNS | TAKES(OUTPUT),
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = identify_main,
};
