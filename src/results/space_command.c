/* `space`: one program under every design. */
#include "render/json.h"
#include "results/command.h"
#include "results/output.h"
#include "results/space_view.h"

static int compare_rows(const void *a, const void *b) {
    const SpaceRow *x = a;
    const SpaceRow *y = b;
    if (x->designs != y->designs)
        return x->designs > y->designs ? -1 : 1;
    return x->group < y->group ? -1 : 1;
}

static void list_rows(SpaceView *view) {
    for (uint32_t group = 0; group < view->grouped->survey.groups.count; group++)
        ARRAY_PUSH(view->rows, (SpaceRow){group, grouped_designs_count(view->grouped, group)});
    if (view->rows.count > 1)
        qsort(view->rows.items, view->rows.count, sizeof *view->rows.items, compare_rows);
}

/* A group has many designs, and a schedule belongs to one. */
static json_t *without_schedule(json_t *outcome) {
    json_object_del(outcome, "schedule");
    return outcome;
}

static json_t *json_of_set(Exploration *all, size_t most) {
    json_t *object = json_of_exploration(all, most, "");
    json_t *outcomes = json_object_get(object, "outcomes");
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        without_schedule(json_array_get(outcomes, i));
    json_object_del(object, "states");
    json_object_del(object, "endless_run");
    return object;
}

static json_t *json_of_group(const SpaceView *view, SpaceRow row) {
    const GroupedDesigns *grouped = view->grouped;
    const Finding *finding = &grouped->survey.groups.items[row.group];
    Outcome stopped = {.ending = ENDING_LIMIT, .limit = finding->limit};
    const Outcome *usual = finding->limit != LIMIT_NONE ? &stopped : &finding->behaviour.usual;
    json_t *object = finding->behaviour.all
                         ? json_of_set(finding->behaviour.all, view->most_outcomes)
                         : without_schedule(json_of_outcome(usual, ""));
    json_t *profiles = json_array();
    for (size_t i = 0; i < grouped->profiles.count; i++)
        if (grouped->group_of_profile[i] == row.group)
            json_array_append_new(profiles, json_of_string(grouped->profiles.items[i].name));
    json_object_update_new(
        object, json_pack("{sI so so}", "designs", (json_int_t)row.designs, "profiles", profiles,
                          "condition", grouped_designs_json_of_condition(grouped, row.group)));
    return object;
}

static json_t *json_of_branch(const SpaceView *view, const Branch *branch) {
    json_t *object = json_pack("{so* sI}", "values",
                               branch->axis ? json_of_places(branch->axis, branch->places) : NULL,
                               "designs", (json_int_t)branch->designs);
    if (branch->branches.count == 0) {
        json_object_set_new(object, "group",
                            json_integer((json_int_t)space_view_row(view, branch->group)));
        return object;
    }
    json_t *branches = json_array();
    for (size_t i = 0; i < branch->branches.count; i++)
        json_array_append_new(branches, json_of_branch(view, &branch->branches.items[i]));
    const char *key = setting_info(branch->branches.items[0].axis->setting)->key;
    json_object_update_new(object, json_pack("{ss so}", "setting", key, "branches", branches));
    return object;
}

static json_t *json_of_space(const SpaceView *view) {
    const GroupedDesigns *grouped = view->grouped;
    json_t *groups = json_array();
    json_t *matters = json_object();
    json_t *elsewhere = json_object();
    for (size_t i = 0; i < view->rows.count; i++) {
        SpaceRow row = view->rows.items[i];
        json_t *group = json_of_group(view, row);
        if (row.designs > 0)
            json_array_append(groups, group);
        for (size_t j = 0; j < grouped->profiles.count && row.designs == 0; j++)
            if (grouped->group_of_profile[j] == row.group)
                json_object_set(elsewhere, grouped->profiles.items[j].name, group);
        json_decref(group);
    }
    for (size_t i = 0; i < grouped->space.axis_count; i++)
        json_object_set_new(matters, setting_info(grouped->space.axes[i].setting)->key,
                            json_boolean(view->tree.matters[i]));
    return json_pack("{sI so so so so so sb}", "designs", (json_int_t)grouped->space.designs.count,
                     "groups", groups, "outside", elsewhere, "matters", matters, "tree",
                     json_of_branch(view, &view->tree.root), "profile",
                     json_of_string(grouped->base.name), "complete",
                     survey_limit(&grouped->survey) == LIMIT_NONE);
}

static Status answer(const GroupedDesigns *grouped, size_t most_outcomes) {
    SpaceView view = {
        .grouped = grouped, .most_outcomes = most_outcomes, .colour = output_has_colour()};
    list_rows(&view);
    decision_tree_build(&view.tree, (Grouping){&grouped->space, grouped->group_of_design});
    Text out = {0};
    if (grouped->json)
        output_add_json(&out, json_of_space(&view));
    else
        space_view_add_tables(&out, &view);
    decision_tree_free(&view.tree);
    ARRAY_FREE(view.rows);
    output_text(&out);
    return survey_limit(&grouped->survey) == LIMIT_NONE ? STATUS_DONE : STATUS_INCOMPLETE;
}

static Status space_main(const Arguments *arguments) {
    GroupedDesigns grouped = {0};
    uint64_t most_outcomes;
    Status status = STATUS_BAD_INPUT;
    if (input_most_outcomes(&most_outcomes, arguments) &&
        grouped_designs_load(&grouped, arguments, true)) {
        grouped.survey.kind = option_given(arguments, OPTION_SETS) ? SURVEY_SETS : SURVEY_USUAL;
        grouped_designs_find(&grouped);
        status = answer(&grouped, most_outcomes);
    }
    grouped_designs_free(&grouped);
    return status;
}

const Command space_command = {
    .name = "space",
    .usage = "FILE [-p PROFILE] [--vary KEY,...]",
    .summary = "run a program under every design, and show what matters",
    .details =
        "Runs the program under all 1,080 combinations of the nine dimensions, and groups "
        "them by default outcome. Each group has the condition that leads to it and the real "
        "runtimes that belong to it. The traits are those of -p, or else of the first "
        "default profile. A dimension that --set gives is held fixed.\n\n"
        "--vary takes settings, the word `dimensions`, or a setting with its values, as in "
        "workers=1/2/8.\n\n"
        "Formats: text, markdown, csv, latex, json.",
    .options = TAKES_DESIGNS | TAKES(SETS) | TAKES(MAX_OUTCOMES),
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = space_main,
};
