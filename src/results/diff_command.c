/* `diff`: one program under several profiles. */
#include "render/json.h"
#include "render/label.h"
#include "results/command.h"
#include "results/diff_view.h"
#include "results/input.h"
#include "results/output.h"

typedef struct {
    Profiles profiles;
    Script script;
    ExploreOptions options;
    uint64_t most_outcomes;
    TableFormat format;
    bool json;
} Request;

static json_t *json_of_entry(const Diff *diff, const DiffEntry *entry, size_t most) {
    const char *root = entry->profile->root;
    json_t *object = json_pack("{so}", "usual", json_of_outcome(&entry->behaviour.usual, root));
    json_object_update_new(object, json_of_exploration(entry->behaviour.all, most, root));
    if (!chance_is_usual(entry->chance))
        json_object_set_new(object, "chance_percent",
                            json_integer(chance_in_percent(entry->chance)));
    json_object_set_new(object, "changes", json_of_changes(entry->profile));
    if (entry->why.verdict != WHY_SAME)
        json_object_set_new(
            object, "why",
            json_of_why(&entry->why, diff->entries.items[diff->reference].profile, entry->profile));
    return object;
}

static json_t *json_of_diff(const Diff *diff, size_t most) {
    json_t *profiles = json_object();
    for (size_t i = 0; i < diff->entries.count; i++) {
        const DiffEntry *entry = &diff->entries.items[i];
        json_object_set_new(profiles, entry->profile->name, json_of_entry(diff, entry, most));
    }
    return json_pack("{so so sb sb}", "profiles", profiles, "reference",
                     json_of_string(diff->entries.items[diff->reference].profile->name), "differ",
                     diff->differs, "complete", diff->complete);
}

static Status compare(Request *request, const Arguments *arguments) {
    Diff diff;
    client()->watch(&request->options, "states");
    diff_compare(&diff, request->script.bytecode, &request->profiles, &request->options);
    client()->unwatch();

    Text out = {0};
    if (request->json) {
        output_add_json(&out, json_of_diff(&diff, request->most_outcomes));
    } else {
        diff_view_add_groups(&out, &diff, request->format, output_has_colour());
        diff_view_add_notes(&out, &diff, request->format);
    }
    Status status = diff.complete ? STATUS_DONE : STATUS_INCOMPLETE;
    if (diff.differs && option_given(arguments, OPTION_EXIT_CODE))
        status = STATUS_FAILED;
    diff_free(&diff);
    output_text(&out);
    return status;
}

static Status diff_main(const Arguments *arguments) {
    Request request = {.options = BEHAVIOUR_DEFAULT_OPTIONS};
    Status status = STATUS_BAD_INPUT;
    if (input_profiles(&request.profiles, arguments) &&
        input_search_limits(&request.options, arguments) &&
        input_most_outcomes(&request.most_outcomes, arguments) &&
        input_table_format(&request.format, &request.json, arguments) &&
        input_script(&request.script, arguments->operands.items[0], arguments) &&
        input_add_own(&request.profiles, request.script.program, arguments))
        status = compare(&request, arguments);
    script_free(&request.script);
    profiles_free(&request.profiles);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .usage = "FILE [-p A,B,...]",
    .summary = "compare what a program prints under each runtime, and say why",
    .details =
        "Groups profiles by what they print by default, says which design decisions set each "
        "group apart, and lists what other schedules can print. With --exit-code, profiles "
        "differ if their sets of possible outcomes do.\n\n"
        "Formats: text, markdown, csv, latex, json.",
    .options = TAKES_PROFILE | TAKES_PROGRAM | TAKES(EXIT_CODE) | TAKES(FORMAT) | TAKES(JSON) |
               TAKES(OUT) | TAKES(MAX_OUTCOMES) | TAKES_SEARCH_LIMITS,
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = diff_main,
};
