#include "results/space_view.h"

#include "base/memory.h"
#include "compare/why.h"
#include "explore/notation.h"

enum { OUTCOME_WIDTH = 40, LEAF_WIDTH = 20, MOST_LISTED = 4, MOST_LEAVES = 60 };

size_t space_view_row(const SpaceView *view, uint32_t group) {
    size_t row = 0;
    while (view->rows.items[row].group != group)
        row++;
    return row;
}

static const Finding *finding_of(const GroupedDesigns *grouped, uint32_t group) {
    return &grouped->survey.groups.items[group];
}

static void add_set(Text *out, Exploration *all, size_t most, size_t width) {
    Outcomes outcomes = {0};
    exploration_list(all, most + 1, &outcomes);
    for (size_t i = 0; i < outcomes.count && i < most; i++) {
        text_add(out, i > 0 ? " | " : "");
        if (width == SIZE_MAX)
            notation_add(out, &outcomes.items[i]);
        else
            notation_add_brief(out, &outcomes.items[i],
                               &outcomes.items[i == 0 && outcomes.count > 1], width);
    }
    const char *count = exploration_count(all);
    if (outcomes.count > most)
        text_printf(out, " | … (%s in all)", count ? count : "infinitely many");
    if (exploration_summary(all).endless != ENDLESS_NEVER)
        text_add(out, outcomes.count > 0 ? " | [endless]" : "[endless]");
    outcomes_free(&outcomes);
}

/* A long outcome is cut down to where it differs from that of another group. */
static void add_result(Text *out, const SpaceView *view, uint32_t group, size_t width) {
    const Finding *finding = finding_of(view->grouped, group);
    const Outcome *usual = &finding->behaviour.usual;
    size_t other = view->rows.items[0].group == group && view->rows.count > 1;
    const Outcome *contrast =
        &finding_of(view->grouped, view->rows.items[other].group)->behaviour.usual;
    if (finding->limit != LIMIT_NONE)
        text_printf(out, "[limit: %s]", limit_name(finding->limit));
    else if (finding->behaviour.all)
        add_set(out, finding->behaviour.all, width == SIZE_MAX ? view->most_outcomes : MOST_LISTED,
                width);
    else if (usual->ending == ENDING_NONE)
        text_add(out, "[endless]");
    else if (width == SIZE_MAX)
        notation_add(out, usual);
    else
        notation_add_brief(out, usual, contrast == usual ? NULL : contrast, width);
}

/* Whether the design with the profile's values is in another group than the profile itself. */
static bool is_displaced(const GroupedDesigns *grouped, size_t profile, uint32_t *design) {
    return space_find(&grouped->space, &grouped->profiles.items[profile].settings, design) &&
           grouped->group_of_design[*design] != grouped->group_of_profile[profile];
}

static void add_profiles(Text *out, const GroupedDesigns *grouped, uint32_t group) {
    for (size_t i = 0; i < grouped->profiles.count; i++) {
        uint32_t design;
        bool marked = grouped->format != TABLE_CSV && is_displaced(grouped, i, &design);
        if (grouped->group_of_profile[i] == group)
            text_printf(out, "%s%s%s", out->length > 0 ? " " : "", grouped->profiles.items[i].label,
                        marked ? "*" : "");
    }
}

static void add_group_cells(Table *table, const SpaceView *view, size_t row) {
    const GroupedDesigns *grouped = view->grouped;
    uint32_t group = view->rows.items[row].group;
    text_printf(table_cell(table), "%zu", row + 1);
    add_result(table_cell(table), view, group,
               grouped->format == TABLE_CSV ? SIZE_MAX : OUTCOME_WIDTH);
    text_printf(table_cell(table), "%zu", view->rows.items[row].designs);
    add_profiles(table_cell(table), grouped, group);
    grouped_designs_add_condition(table_cell(table), grouped, group);
}

static void add_group_table(Text *out, const SpaceView *view) {
    static const char *const headings[] = {"group", "output", "designs", "profiles", "condition"};
    Table table = {.columns = COUNT_OF(headings), .has_heading = true};
    for (size_t i = 0; i < table.columns; i++)
        table_add(&table, headings[i]);
    for (size_t row = 0; row < view->rows.count; row++)
        add_group_cells(&table, view, row);
    table_write(&table, view->grouped->format, out);
    table_free(&table);
}

/* A terminal has no room for a condition beside the rest, so each group gets a block. */
static void add_group_block(Text *out, const SpaceView *view, size_t row) {
    uint32_t group = view->rows.items[row].group;
    Table table = {.columns = 2, .has_heading = true, .colour = view->colour};
    Text profiles = {0};
    add_profiles(&profiles, view->grouped, group);
    text_printf(table_cell(&table), "#%zu", row + 1);
    add_result(table_cell(&table), view, group, OUTCOME_WIDTH);
    table_add(&table, "designs");
    text_printf(table_cell(&table), "%zu", view->rows.items[row].designs);
    if (profiles.length > 0) {
        table_add(&table, "profiles");
        table_add(&table, profiles.bytes);
    }
    if (view->rows.items[row].designs > 0) {
        table_add(&table, "when");
        grouped_designs_add_condition(table_cell(&table), view->grouped, group);
    }
    table_write(&table, TABLE_TEXT, out);
    text_add(out, "\n");
    table_free(&table);
    text_free(&profiles);
}

static void add_leaf(Text *out, const SpaceView *view, const Branch *leaf) {
    Text result = {0};
    add_result(&result, view, leaf->group, OUTCOME_WIDTH);
    text_printf(out, "#%zu", space_view_row(view, leaf->group) + 1);
    if (text_display_width(result.bytes, result.length) <= LEAF_WIDTH)
        text_printf(out, " %s", result.bytes);
    text_free(&result);
}

static void draw_branches(Text *out, const SpaceView *view, const Branch *fork, size_t depth) {
    for (size_t i = 0; i < fork->branches.count; i++) {
        const Branch *branch = &fork->branches.items[i];
        text_repeat(out, ' ', 2 * depth);
        axis_add_test(out, branch->axis, branch->places);
        if (branch->branches.count == 0) {
            text_add(out, "  ->  ");
            add_leaf(out, view, branch);
        }
        text_add(out, "\n");
        draw_branches(out, view, branch, depth + 1);
    }
}

/* A table has a row for each leaf, with the tests on the way to it. */
static void tabulate_leaves(Table *table, const SpaceView *view, const Branch *branch, Text *path) {
    size_t length = path->length;
    if (branch->axis) {
        text_add(path, length > 0 ? ", " : "");
        axis_add_test(path, branch->axis, branch->places);
    }
    for (size_t i = 0; i < branch->branches.count; i++)
        tabulate_leaves(table, view, &branch->branches.items[i], path);
    if (branch->branches.count == 0) {
        table_add(table, text_string(path));
        text_printf(table_cell(table), "%zu", branch->designs);
        add_leaf(table_cell(table), view, branch);
    }
    text_truncate(path, length);
}

static void add_tree(Text *out, const SpaceView *view) {
    const GroupedDesigns *grouped = view->grouped;
    if (view->tree.leaves > MOST_LEAVES) {
        grouped_designs_add_note(out, grouped, "The decision tree has %zu leaves; --json has it.",
                                 view->tree.leaves);
    } else if (grouped->format == TABLE_TEXT) {
        text_add(out, "Decision tree:\n");
        draw_branches(out, view, &view->tree.root, 1);
        text_add(out, "\n");
    } else {
        Table table = {.columns = 3, .has_heading = true};
        Text path = {0};
        table_add(&table, "decisions");
        table_add(&table, "designs");
        table_add(&table, "group");
        tabulate_leaves(&table, view, &view->tree.root, &path);
        text_add(out, "\n");
        table_write(&table, grouped->format, out);
        table_free(&table);
        text_free(&path);
    }
}

static void add_axes_note(Text *out, const SpaceView *view, bool matters, const char *label) {
    const Space *space = &view->grouped->space;
    Text keys = {0};
    for (size_t i = 0; i < space->axis_count; i++)
        if (view->tree.matters[i] == matters)
            text_printf(&keys, "%s%s", keys.length > 0 ? ", " : "",
                        setting_info(space->axes[i].setting)->key);
    if (keys.length > 0)
        grouped_designs_add_note(out, view->grouped, "%s: %s.", label, keys.bytes);
    text_free(&keys);
}

/* Appends the settings that take a design's usual outcome to a profile's, if they are found. */
static void add_cause(Text *out, const GroupedDesigns *grouped, const Settings *design,
                      const Settings *profile) {
    Behaviour from = {.bytecode = grouped->script.bytecode, .settings = *design};
    Behaviour to = {.bytecode = grouped->script.bytecode, .settings = *profile};
    Budget budget = grouped->survey.budget;
    behaviour_run(&from, &budget);
    behaviour_run(&to, &budget);
    Why why = {0};
    if (!behaviour_same_usual(&from, &to)) {
        behaviour_seek(&from, &to.usual, &budget);
        behaviour_seek(&to, &from.usual, &budget);
        why_explain(&why, &from, &to, budget.options.limits);
    }
    if (why.verdict == WHY_SETTINGS)
        why_add_settings(out, &why);
    else
        text_add(out, why.verdict == WHY_SCHEDULE ? "its default schedule" : "its other settings");
    why_free(&why);
    behaviour_free(&from);
    behaviour_free(&to);
}

static void add_displacement(Text *out, const SpaceView *view, size_t index, uint32_t design) {
    const GroupedDesigns *grouped = view->grouped;
    const Profile *profile = &grouped->profiles.items[index];
    Text cause = {0};
    if (grouped->survey.kind == SURVEY_USUAL && survey_limit(&grouped->survey) == LIMIT_NONE)
        add_cause(&cause, grouped, &grouped->space.designs.items[design], &profile->settings);
    else
        text_add(&cause, "its other settings");
    grouped_designs_add_note(out, grouped, "* %s would be in #%zu but for %s.", profile->label,
                             space_view_row(view, grouped->group_of_design[design]) + 1,
                             cause.bytes);
    text_free(&cause);
}

static void add_notes(Text *out, const SpaceView *view) {
    const GroupedDesigns *grouped = view->grouped;
    add_axes_note(out, view, true, "These matter");
    add_axes_note(out, view, false, "These do not");
    for (size_t i = 0; i < grouped->profiles.count; i++) {
        uint32_t design;
        if (is_displaced(grouped, i, &design))
            add_displacement(out, view, i, design);
    }
    Text extent = {0};
    grouped_designs_add_extent(&extent, grouped);
    grouped_designs_add_note(out, grouped, "%s, by %s.", extent.bytes,
                             grouped->survey.kind == SURVEY_SETS ? "set of outcomes"
                                                                 : "default outcome");
    grouped_designs_add_limit_note(out, grouped);
    text_free(&extent);
}

void space_view_add_tables(Text *out, const SpaceView *view) {
    TableFormat format = view->grouped->format;
    if (format != TABLE_TEXT)
        add_group_table(out, view);
    for (size_t row = 0; row < view->rows.count && format == TABLE_TEXT; row++)
        add_group_block(out, view, row);
    if (format == TABLE_CSV)
        return;
    if (view->tree.leaves > 1)
        add_tree(out, view);
    add_notes(out, view);
}
