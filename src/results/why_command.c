/* `why`: the fewest settings that turn one profile's outcome into another's. */
#include "explore/notation.h"
#include "explore/schedule.h"
#include "models/spelling.h"
#include "render/json.h"
#include "render/label.h"
#include "results/command.h"
#include "results/diff_view.h"
#include "results/input.h"
#include "results/output.h"

enum { FROM, TO, SIDES, OUTPUT_WIDTH = 130 };

typedef struct {
    Profiles profiles;
    Script script;
    Behaviour sides[SIDES];
    Why why;
} Inquiry;

static json_t *json_or_null(const Text *text) {
    return text->length > 0 ? json_of_text(text) : json_null();
}

json_t *json_of_why(const Why *why, const Profile *from, const Profile *to) {
    static const char *const verdicts[] = {[WHY_SAME] = "none",
                                           [WHY_SCHEDULE] = "schedule",
                                           [WHY_SETTINGS] = "settings",
                                           [WHY_UNKNOWN] = "unknown"};
    json_t *settings = json_object();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (why->copied[setting])
            json_object_set_new(settings, setting_info(setting)->key,
                                json_of_setting(&why->mixed, setting));
    return json_pack("{so so so so ss sb so so so}", "from", json_of_string(from->name), "to",
                     json_of_string(to->name), "settings", settings, "line",
                     why->at.line > 0 ? json_integer(why->at.line) : json_null(), "difference",
                     verdicts[why->verdict], "smallest",
                     why->verdict == WHY_SETTINGS ? why->smallest : why->verdict != WHY_UNKNOWN,
                     "sentence", json_or_null(&why->sentence), "instead",
                     json_or_null(&why->instead), "schedule",
                     why->possible ? json_of_schedule(from->root, &why->schedule) : json_null());
}

static const char *name_of(const Inquiry *inquiry, int side) {
    return inquiry->profiles.items[side].short_label;
}

static void add_paragraph(Text *out, const char *format, ...) PRINTF_LIKE(2, 3);
static void add_paragraph(Text *out, const char *format, ...) {
    Text paragraph = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&paragraph, format, arguments);
    va_end(arguments);
    text_add(out, "\n");
    table_write_note(paragraph.bytes, TABLE_TEXT, out);
    text_free(&paragraph);
}

static void add_outputs(Text *out, const Inquiry *inquiry) {
    Table table = {.columns = 2};
    for (int side = FROM; side < SIDES; side++) {
        text_printf(table_cell(&table), "%s prints", inquiry->profiles.items[side].label);
        notation_add_brief(table_cell(&table), &inquiry->sides[side].usual,
                           &inquiry->sides[TO - side].usual, OUTPUT_WIDTH);
    }
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
}

static void add_settings(Text *out, const Inquiry *inquiry) {
    const Why *why = &inquiry->why;
    Table table = {.columns = 2, .indent = 2};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (!why->copied[setting])
            continue;
        spelling_add_setting(table_cell(&table), &why->mixed, setting);
        const char *meaning = spelling_meaning(&why->mixed, setting);
        text_printf(table_cell(&table), *meaning ? "%s\n%s" : "%s%s",
                    setting_info(setting)->question, meaning);
    }
    add_paragraph(out, "%s prints what %s does with %s:", name_of(inquiry, FROM),
                  name_of(inquiry, TO),
                  why->smallest ? "this smallest change"
                                : "this change, which has no needless part but may not be the "
                                  "smallest");
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
}

static void add_parting(Text *out, const Inquiry *inquiry) {
    const Why *why = &inquiry->why;
    Text place = {0};
    why_add_place(&place, why);
    add_paragraph(out, "The runs part %s%s: %s.", why->at.line > 0 ? "at " : "", place.bytes,
                  text_string(&why->sentence));
    text_free(&place);
    diagnostics_render_excerpt(&inquiry->script.source, why->at, output_has_colour(), out);
    if (why->instead.length > 0) {
        Text contrast = {0};
        text_printf(&contrast, "Under %s, %s.", name_of(inquiry, FROM), why->instead.bytes);
        table_write_note(contrast.bytes, TABLE_TEXT, out);
        text_free(&contrast);
    }
}

static void add_text(Text *out, const Inquiry *inquiry) {
    const Why *why = &inquiry->why;
    add_outputs(out, inquiry);
    switch (why->verdict) {
    case WHY_SAME:
        add_paragraph(out, "No difference on the default schedules; `awaitlab diff` compares all.");
        break;
    case WHY_UNKNOWN: add_paragraph(out, "No explanation was found."); break;
    case WHY_SCHEDULE:
        add_paragraph(out, "The difference is only a schedule: %s can print what %s does.",
                      name_of(inquiry, FROM), name_of(inquiry, TO));
        break;
    case WHY_SETTINGS:
        add_settings(out, inquiry);
        add_parting(out, inquiry);
        if (why->possible)
            add_paragraph(out, "Without that change, %s can also print it, on another schedule.",
                          name_of(inquiry, FROM));
        break;
    }
    if (why->possible) {
        text_add(out, "  --schedule ");
        schedule_add_text(out, inquiry->profiles.items[FROM].root, &why->schedule);
        profile_add_changes(out, &inquiry->profiles.items[FROM], " --set ");
        text_add(out, "\n");
    }
}

/* The limit that stopped a usual run, or a search that could have shown a mere schedule. */
static Limit limit_met(const Inquiry *inquiry) {
    for (int side = FROM; side < SIDES; side++)
        if (inquiry->sides[side].usual.ending == ENDING_LIMIT)
            return inquiry->sides[side].usual.limit;
    if (inquiry->why.verdict != WHY_SETTINGS)
        return inquiry->why.verdict == WHY_UNKNOWN ? LIMIT_STEPS : LIMIT_NONE;
    return exploration_summary(inquiry->sides[inquiry->why.possible ? TO : FROM].all).limit;
}

static void investigate(Inquiry *inquiry, ExploreOptions options) {
    client()->watch(&options, "states");
    Budget budget = {.options = options};
    for (int side = FROM; side < SIDES; side++) {
        inquiry->sides[side] = (Behaviour){.bytecode = inquiry->script.bytecode,
                                           .settings = inquiry->profiles.items[side].settings};
        behaviour_run(&inquiry->sides[side], &budget);
    }
    if (!behaviour_same_usual(&inquiry->sides[FROM], &inquiry->sides[TO]))
        for (int side = FROM; side < SIDES; side++)
            behaviour_seek(&inquiry->sides[side], &inquiry->sides[TO - side].usual, &budget);
    client()->unwatch();
    why_explain(&inquiry->why, &inquiry->sides[FROM], &inquiry->sides[TO], options.limits);
}

static Status answer(const Inquiry *inquiry, bool json) {
    const Profile *profiles = inquiry->profiles.items;
    Limit limit = limit_met(inquiry);
    Text out = {0};
    if (json) {
        json_t *object = json_of_why(&inquiry->why, &profiles[FROM], &profiles[TO]);
        json_object_update_new(
            object,
            json_pack("{sb so so}", "complete", limit == LIMIT_NONE, "from_outcome",
                      json_of_outcome(&inquiry->sides[FROM].usual, profiles[FROM].root),
                      "to_outcome", json_of_outcome(&inquiry->sides[TO].usual, profiles[TO].root)));
        json_object_set_new(object, "from_changes", json_of_changes(&profiles[FROM]));
        json_object_set_new(object, "to_changes", json_of_changes(&profiles[TO]));
        output_add_json(&out, object);
    } else {
        add_text(&out, inquiry);
        if (limit != LIMIT_NONE) {
            Text cause = {0};
            notation_add_limit(&cause, limit);
            add_paragraph(&out,
                          "Incomplete: a run or a search of other schedules was stopped by %s.",
                          cause.bytes);
            text_free(&cause);
        }
    }
    output_text(&out);
    return limit == LIMIT_NONE ? STATUS_DONE : STATUS_INCOMPLETE;
}

static Status why_main(const Arguments *arguments) {
    const char *const *operands = arguments->operands.items;
    Inquiry inquiry = {0};
    ExploreOptions options = BEHAVIOUR_DEFAULT_OPTIONS;
    Status status = STATUS_BAD_INPUT;
    if (input_named_profile(&inquiry.profiles, operands[1], arguments) &&
        input_named_profile(&inquiry.profiles, operands[2], arguments) &&
        input_search_limits(&options, arguments) &&
        input_script(&inquiry.script, operands[0], arguments)) {
        investigate(&inquiry, options);
        status = answer(&inquiry, option_given(arguments, OPTION_JSON));
    }
    why_free(&inquiry.why);
    for (int side = FROM; side < SIDES; side++)
        behaviour_free(&inquiry.sides[side]);
    script_free(&inquiry.script);
    profiles_free(&inquiry.profiles);
    return status;
}

const Command why_command = {
    .name = "why",
    .usage = "FILE A B",
    .summary = "name the design decisions behind one difference",
    .details = "Finds the smallest set of settings to copy from profile B into profile A to get "
               "B's default outcome, proves it by running with them, and shows the line where the "
               "runs part. Among sets of one size, dimensions come before traits.",
    .options = TAKES_SETTINGS | TAKES_PROGRAM | TAKES(JSON) | TAKES(OUT) | TAKES_SEARCH_LIMITS,
    .operands = OPERANDS_PROGRAM | OPERANDS_PROFILES,
    .least_operands = 3,
    .most_operands = 3,
    .run = why_main,
};
