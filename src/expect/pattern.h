/*
 * Patterns of outcomes, in the notation of explore/notation.h with `...` for any lines and `|`
 * between alternatives.
 */
#ifndef AWAITLAB_EXPECT_PATTERN_H
#define AWAITLAB_EXPECT_PATTERN_H

#include "explore/explore.h"

typedef enum { ITEM_LINE, ITEM_ANY_LINES, ITEM_END } PatternItemKind;

/* An alternative is a run of items that finishes with an ITEM_END. */
typedef struct {
    PatternItemKind kind;
    Text text;      /* of a line, or of an error */
    Ending ending;  /* ENDING_NONE for any */
    bool has_error; /* the error must be `text`, */
    bool is_prefix; /* or start with it */
} PatternItem;

/* A zeroed Pattern has no alternative. */
typedef struct {
    ARRAY(PatternItem) items;
    size_t alternatives;
} Pattern;

typedef struct {
    bool open_start; /* each alternative starts with an unwritten `...` */
    Ending ending;   /* for an alternative that names no ending; ENDING_NONE for any */
} PatternDefaults;

/* Returns NULL, or the cause of a failure; `*text` is then left at the fault. */
const char *pattern_parse(Pattern *pattern, const char **text, PatternDefaults defaults);
void pattern_free(Pattern *pattern);

#define PATTERN_ANY_ALTERNATIVE SIZE_MAX

/* Appends one alternative, in its plainest spelling. */
void pattern_add_alternative(Text *out, const Pattern *pattern, size_t alternative);

/* Whether some outcome matches that alternative; and whether some outcome matches none. Both fill
 * `witness`, if set, with such an outcome. */
bool pattern_occurs(const Pattern *pattern, size_t alternative, Exploration *all, Outcome *witness);
bool pattern_has_exception(const Pattern *pattern, Exploration *all, Outcome *witness);

bool pattern_matches(const Pattern *pattern, const Outcome *outcome);

/* Whether some alternative has this ending, whatever lines come before it. */
bool pattern_has_ending(const Pattern *pattern, Ending ending, const char *error);

#endif
