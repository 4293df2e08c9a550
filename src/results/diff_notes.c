/* What `diff` says under its table: which profiles were changed, the outcomes of other schedules,
 * and how far it searched. */
#include <string.h>

#include "base/wrap.h"
#include "explore/notation.h"
#include "results/diff_view.h"

enum { MOST_LISTED = 3, LISTED_WIDTH = 60 };

/* Appends the remark about one entry, without its subject; or nothing. */
typedef void AddRemark(Text *out, const DiffEntry *entry);

static void add_how_many_more(Text *out, const char *count, size_t known, const char *separator) {
    enum { LONGEST_EXACT = 18 };
    if (!count)
        text_printf(out, "%sinfinitely many more", separator);
    else if (strlen(count) > LONGEST_EXACT)
        text_printf(out, "%s… (a count of %zu digits)", separator, strlen(count));
    else if (strtoull(count, NULL, 10) > known)
        text_printf(out, "%s… (%llu more)", separator, strtoull(count, NULL, 10) - known);
}

static void list_others(Text *out, const Behaviour *behaviour, const char *separator) {
    Outcomes outcomes = {0};
    exploration_list(behaviour->all, MOST_LISTED + 1, &outcomes);
    size_t known = 0; /* those listed, and the usual one */
    for (size_t listed = 0; known < outcomes.count && listed < MOST_LISTED; known++) {
        if (outcome_equal(&outcomes.items[known], &behaviour->usual))
            continue;
        text_add(out, listed++ > 0 ? separator : "");
        notation_add_brief(out, &outcomes.items[known], &behaviour->usual, LISTED_WIDTH);
    }
    if (out->length > 0)
        add_how_many_more(out, exploration_count(behaviour->all), known, separator);
    outcomes_free(&outcomes);
}

static void add_other_outcomes(Text *out, const DiffEntry *entry) {
    Text list = {0};
    list_others(&list, &entry->behaviour, " | ");
    bool is_short = list.length <= PAGE_WIDTH / 2;
    if (!is_short) {
        text_clear(&list);
        list_others(&list, &entry->behaviour, "\n");
    }
    if (list.length > 0)
        text_printf(out, "%s%s", is_short ? " " : "\n", list.bytes);
    text_free(&list);
}

static void add_chance(Text *out, const DiffEntry *entry) {
    if (!chance_is_usual(entry->chance))
        chance_add_text(out, entry->chance);
    text_add(out, out->length > 0 ? "." : "");
}

static void add_endless(Text *out, const DiffEntry *entry) {
    if (behaviour_never_ends(&entry->behaviour))
        text_add(out, "no run ever ends.");
    else if (exploration_summary(entry->behaviour.all).endless != ENDLESS_NEVER)
        text_add(out, "a run can go on for ever.");
}

static void add_starved_timer(Text *out, const DiffEntry *entry) {
    if (entry->behaviour.usual.starves_timers)
        text_add(out, NOTATION_STARVED_TIMER);
}

static void add_limit(Text *out, const DiffEntry *entry) {
    Limit limit = behaviour_limit(&entry->behaviour);
    if (limit != LIMIT_NONE) {
        text_add(out, "stopped by ");
        notation_add_limit(out, limit);
        text_add(out, ", so there may be other outcomes.");
    }
}

static void add_changes(Text *out, const DiffEntry *entry) {
    profile_add_changes(out, entry->profile, " ");
}

/* What stands around the names of the profiles that a remark concerns. */
typedef struct {
    const char *before, *after_one, *after_several;
} Wording;

/* Writes a note for each different remark. */
static void add_remarks(Text *out, const Diff *diff, TableFormat format, AddRemark *add_remark,
                        Wording wording) {
    ARRAY(Text) remarks = {0};
    for (size_t i = 0; i < diff->entries.count; i++) {
        ARRAY_PUSH(remarks, (Text){0});
        add_remark(&ARRAY_LAST(remarks), &diff->entries.items[i]);
    }
    Text note = {0};
    for (size_t i = 0; i < remarks.count; i++) {
        if (remarks.items[i].length == 0)
            continue;
        text_clear(&note);
        const char *infix = wording.after_one;
        text_printf(&note, "%s%s", wording.before, diff->entries.items[i].profile->short_label);
        for (size_t j = i + 1; j < remarks.count; j++) {
            if (strcmp(remarks.items[i].bytes, text_string(&remarks.items[j])) == 0) {
                text_printf(&note, ", %s", diff->entries.items[j].profile->short_label);
                text_free(&remarks.items[j]);
                infix = wording.after_several;
            }
        }
        text_printf(&note, "%s%s", infix, remarks.items[i].bytes);
        table_write_note(note.bytes, format, out);
        text_free(&remarks.items[i]);
    }
    text_free(&note);
    ARRAY_FREE(remarks);
}

static const char *timers_of(const Diff *diff) {
    Timers timers = diff->entries.items[0].profile->settings.timers;
    for (size_t i = 1; i < diff->entries.count; i++)
        if (diff->entries.items[i].profile->settings.timers != timers)
            return "each profile's own";
    return setting_info(SETTING_TIMERS)->values[timers].spelling;
}

static void add_verdict(Text *out, const Diff *diff, TableFormat format) {
    if (diff->group_count == 1 && diff->differs)
        table_write_note("The default outcome is the same, but the possible outcomes differ.",
                         format, out);
    else if (!diff->differs && diff->complete && diff->entries.count > 1)
        table_write_note("These profiles have the same possible outcomes.", format, out);

    Text note = {0};
    text_printf(&note, "%s explored, with %s timers.",
                diff->complete ? "All schedules" : "Not all schedules were", timers_of(diff));
    table_write_note(note.bytes, format, out);
    text_free(&note);
}

void diff_view_add_notes(Text *out, const Diff *diff, TableFormat format) {
    text_add(out, format == TABLE_TEXT ? "\n" : "");
    add_remarks(out, diff, format, add_changes, (Wording){"Changed in ", ":", ":"});
    add_remarks(out, diff, format, add_chance,
                (Wording){"By chance, ", " prints what the table shows in ",
                          " print what the table shows in "});
    add_remarks(out, diff, format, add_other_outcomes,
                (Wording){"On other schedules ", " also prints:", " also print:"});
    add_remarks(out, diff, format, add_endless, (Wording){"Under ", ", ", ", "});
    add_remarks(out, diff, format, add_starved_timer, (Wording){"Under ", ": ", ": "});
    add_remarks(out, diff, format, add_limit, (Wording){"Incomplete for ", ": ", ": "});
    add_verdict(out, diff, format);
}
