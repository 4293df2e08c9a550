/* The table of `diff`: a row for each usual outcome. */
#include <string.h>

#include "explore/notation.h"
#include "results/diff_view.h"

/* Wider outputs than the first leave no room for three columns, and get a block each. */
enum { COLUMN_WIDTH = 24, BLOCK_WIDTH = 130 };

static const DiffEntry *reference_of(const Diff *diff) {
    return &diff->entries.items[diff->reference];
}

/* The first member of the group in this row. */
static const DiffEntry *group_at(const Diff *diff, size_t row) {
    size_t first = reference_of(diff)->group;
    for (size_t i = 0; row > 0; i++)
        if (diff->entries.items[i].group == i && i != first && --row == 0)
            return &diff->entries.items[i];
    return &diff->entries.items[first];
}

static void add_output(Text *out, const Diff *diff, size_t row, size_t width) {
    const Behaviour *behaviour = &group_at(diff, row)->behaviour;
    Outcome shown = behaviour->usual;
    if (behaviour_never_ends(behaviour))
        shown.ending = ENDING_NONE;
    const Outcome *other =
        diff->group_count > 1 ? &group_at(diff, row == 0 ? 1 : 0)->behaviour.usual : NULL;
    if (width == SIZE_MAX && behaviour->usual.ending != ENDING_LIMIT)
        notation_add(out, &shown);
    else
        notation_add_brief(out, &shown, other, width < BLOCK_WIDTH ? width : BLOCK_WIDTH);
}

static void add_members(Text *out, const Diff *diff, size_t row) {
    size_t group = group_at(diff, row)->group;
    for (size_t i = group; i < diff->entries.count; i++)
        if (diff->entries.items[i].group == group)
            text_printf(out, "%s%s", i > group ? " " : "",
                        diff->entries.items[i].profile->short_label);
}

static void add_reason(Text *out, const Diff *diff, const DiffEntry *entry) {
    const Why *why = &entry->why;
    switch (why->verdict) {
    case WHY_SAME: break;
    case WHY_UNKNOWN: text_add(out, "unknown: a limit stopped the runs"); break;
    case WHY_SCHEDULE:
        text_printf(out, "only a schedule: %s can print this too",
                    reference_of(diff)->profile->short_label);
        break;
    case WHY_SETTINGS:
        why_add_place(out, why);
        text_printf(out, ": %s\n", text_string(&why->sentence));
        why_add_settings(out, why);
        text_add(out, why->smallest ? "" : " (fewer may do)");
        break;
    }
}

static bool has_reason(const Diff *diff, const DiffEntry *entry, const Text *reason) {
    Text own = {0};
    add_reason(&own, diff, entry);
    bool same = strcmp(text_string(&own), text_string(reason)) == 0;
    text_free(&own);
    return same;
}

/* Gives the reason of one entry, unless an earlier member of its group has it. The members that
 * have it are named, unless all do. */
static void add_shared_reason(Text *out, const Diff *diff, size_t index) {
    const DiffEntry *entries = diff->entries.items;
    Text reason = {0};
    Text names = {0};
    add_reason(&reason, diff, &entries[index]);
    bool told = false;
    bool unanimous = true;
    for (size_t i = 0; i < diff->entries.count; i++) {
        if (entries[i].group != entries[index].group)
            continue;
        bool shares = has_reason(diff, &entries[i], &reason);
        told = told || (shares && i < index);
        unanimous = unanimous && shares;
        if (shares)
            text_printf(&names, "%s%s", names.length > 0 ? " " : "",
                        entries[i].profile->short_label);
    }
    if (!told) {
        text_add(out, out->length > 0 ? "\n" : "");
        if (!unanimous)
            text_printf(out, "(%s) ", text_string(&names));
        text_add(out, text_string(&reason));
    }
    text_free(&reason);
    text_free(&names);
}

static void add_reasons(Text *out, const Diff *diff, size_t row) {
    size_t group = group_at(diff, row)->group;
    for (size_t i = group; i < diff->entries.count; i++)
        if (diff->entries.items[i].group == group)
            add_shared_reason(out, diff, i);
}

/* CSV has no notes, so they become columns. */
static void add_search_cell(Text *out, const Diff *diff, size_t row) {
    size_t group = group_at(diff, row)->group;
    for (size_t i = group; i < diff->entries.count; i++) {
        const DiffEntry *entry = &diff->entries.items[i];
        const char *count = exploration_count(entry->behaviour.all);
        if (entry->group == group)
            text_printf(out, "%s%s: %s%s", i > group ? ", " : "", entry->profile->short_label,
                        count ? count : "infinite",
                        behaviour_limit(&entry->behaviour) == LIMIT_NONE ? "" : " (incomplete)");
    }
}

static bool has_changed_profile(const Diff *diff) {
    for (size_t i = 0; i < diff->entries.count; i++)
        if (profile_is_changed(diff->entries.items[i].profile))
            return true;
    return false;
}

static void add_changes_cell(Text *out, const Diff *diff, size_t row) {
    size_t group = group_at(diff, row)->group;
    for (size_t i = group; i < diff->entries.count; i++) {
        const DiffEntry *entry = &diff->entries.items[i];
        if (entry->group == group && profile_is_changed(entry->profile))
            text_printf(out, "%s%s", out->length > 0 ? ", " : "", entry->profile->label);
    }
}

static void add_table(Text *out, const Diff *diff, TableFormat format, bool colour) {
    bool has_reasons = diff->group_count > 1 || format == TABLE_CSV;
    bool has_changes = format == TABLE_CSV && has_changed_profile(diff);
    bool is_text = format == TABLE_TEXT;
    Table table = {.has_heading = true, .colour = colour};
    table_add(&table, is_text ? "OUTPUT" : "output");
    table_add(&table, is_text ? "PROFILES" : "profiles");
    if (has_reasons)
        text_printf(table_cell(&table), "%s %s", is_text ? "WHY, AGAINST" : "why, against",
                    reference_of(diff)->profile->short_label);
    if (format == TABLE_CSV)
        table_add(&table, "possible outcomes");
    if (has_changes)
        table_add(&table, "changed profiles");
    table.columns = table.cells.count;
    for (size_t row = 0; row < diff->group_count; row++) {
        add_output(table_cell(&table), diff, row, format == TABLE_CSV ? SIZE_MAX : BLOCK_WIDTH);
        add_members(table_cell(&table), diff, row);
        if (has_reasons)
            add_reasons(table_cell(&table), diff, row);
        if (format == TABLE_CSV)
            add_search_cell(table_cell(&table), diff, row);
        if (has_changes)
            add_changes_cell(table_cell(&table), diff, row);
    }
    table_write(&table, format, out);
    table_free(&table);
}

static void add_block(Text *out, const Diff *diff, size_t row, bool colour) {
    Table table = {.columns = 2, .has_heading = true, .colour = colour};
    table_add(&table, "PROFILES");
    add_members(table_cell(&table), diff, row);
    table_add(&table, "OUTPUT");
    add_output(table_cell(&table), diff, row, BLOCK_WIDTH);
    if (row > 0) {
        table_add(&table, "AGAINST");
        table_add(&table, reference_of(diff)->profile->short_label);
        table_add(&table, "WHY");
        add_reasons(table_cell(&table), diff, row);
        text_add(out, "\n");
    }
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
}

static bool fits_in_columns(const Diff *diff) {
    bool fits = true;
    Text output = {0};
    for (size_t row = 0; row < diff->group_count && fits; row++) {
        text_clear(&output);
        add_output(&output, diff, row, BLOCK_WIDTH);
        fits = text_display_width(output.bytes, output.length) <= COLUMN_WIDTH;
    }
    text_free(&output);
    return fits;
}

void diff_view_add_groups(Text *out, const Diff *diff, TableFormat format, bool colour) {
    if (format != TABLE_TEXT || fits_in_columns(diff)) {
        add_table(out, diff, format, colour);
        return;
    }
    for (size_t row = 0; row < diff->group_count; row++)
        add_block(out, diff, row, colour);
}
