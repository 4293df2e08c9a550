/* What `space` and `identify` share: the designs that the options ask for, and how they read. */
#ifndef AWAITLAB_RESULTS_GROUPED_DESIGNS_H
#define AWAITLAB_RESULTS_GROUPED_DESIGNS_H

#include <jansson.h>

#include "designs/condition.h"
#include "designs/survey.h"
#include "results/input.h"

/* A program's groups, over the designs of a space and over some whole profiles. */
typedef struct {
    Script script;
    Profile base;
    Space space;
    Profiles profiles;
    TableFormat format;
    bool json;

    Survey survey;
    uint32_t *group_of_design, *group_of_profile;
} GroupedDesigns;

#define TAKES_DESIGNS \
    (TAKES_PROFILE | TAKES(VARY) | TAKES_PROGRAM | TAKES(FORMAT) | TAKES(JSON) | TAKES(OUT) | \
     TAKES_SEARCH_LIMITS)

/* Reads the options and the program into a zeroed GroupedDesigns, and reports a failure. The base
 * is the first profile of -p. The profiles are those of -p, after the default ones if
 * `with_defaults`. */
bool grouped_designs_load(GroupedDesigns *grouped, const Arguments *arguments, bool with_defaults);

/* Groups the profiles and the designs. The survey's kind must be set. */
void grouped_designs_find(GroupedDesigns *grouped);

size_t grouped_designs_count(const GroupedDesigns *grouped, uint32_t group);

/* The condition for a group: as lines of text, cut short unless the format is CSV; and as a list
 * of terms, each an object with a list of values for each setting that it tests. */
void grouped_designs_add_condition(Text *out, const GroupedDesigns *grouped, uint32_t group);
json_t *grouped_designs_json_of_condition(const GroupedDesigns *grouped, uint32_t group);
json_t *json_of_places(const Axis *axis, Places places);

/* Appends a remark in the chosen format; and the one that says that a limit was met, if any. */
void grouped_designs_add_note(Text *out, const GroupedDesigns *grouped, const char *format, ...)
    PRINTF_LIKE(3, 4);
void grouped_designs_add_limit_note(Text *out, const GroupedDesigns *grouped);

/* Appends "1080 designs, with the other settings of asyncio". */
void grouped_designs_add_extent(Text *out, const GroupedDesigns *grouped);

void grouped_designs_free(GroupedDesigns *grouped);

#endif
