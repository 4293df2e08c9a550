/* What `space` and `identify` share: the designs that the options ask for, and how they read. */
#ifndef AWAITLAB_CLI_CENSUS_H
#define AWAITLAB_CLI_CENSUS_H

#include <jansson.h>

#include "cli/input.h"
#include "designs/condition.h"
#include "designs/survey.h"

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
} Census;

#define TAKES_CENSUS \
    (TAKES_PROFILE | TAKES(VARY) | TAKES(ENTRY) | TAKES(FORMAT) | TAKES(JSON) | TAKES(OUT) | \
     TAKES_SEARCH_LIMITS)

/* Reads the options and the program into a zeroed Census, and reports a failure. The base is the
 * first profile of -p. The profiles are those of -p, after the default ones if `with_defaults`. */
bool census_load(Census *census, const Arguments *arguments, bool with_defaults);

/* Groups the profiles and the designs. The survey's kind must be set. */
void census_take(Census *census);

size_t census_count(const Census *census, uint32_t group);

/* The condition for a group: as lines of text, cut short unless the format is CSV; and as a list
 * of terms, each an object with a list of values for each setting that it tests. */
void census_add_condition(Text *out, const Census *census, uint32_t group);
json_t *census_json_of_condition(const Census *census, uint32_t group);
json_t *json_of_places(const Axis *axis, Places places);

/* Appends a remark in the census's format; and the one that says that a limit was met, if any. */
void census_add_note(Text *out, const Census *census, const char *format, ...) PRINTF_LIKE(3, 4);
void census_add_limit_note(Text *out, const Census *census);

/* Appends "1080 designs, with the other settings of asyncio". */
void census_add_extent(Text *out, const Census *census);

void census_free(Census *census);

#endif
