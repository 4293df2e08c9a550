/*
 * An outcome on one line, as tables show it and as expectations spell it: each printed line is a
 * word, in quotes unless it is plain, and an ending other than `ok` follows in brackets.
 *
 *     A "two words" C [error: boom]
 */
#ifndef AWAITLAB_EXPLORE_NOTATION_H
#define AWAITLAB_EXPLORE_NOTATION_H

#include "explore/outcome.h"

#define NOTATION_NO_OUTPUT "(nothing)"

void notation_add_line(Text *out, const char *line, size_t length);
void notation_add(Text *out, const Outcome *outcome);

/* As notation_add, in about `width` columns. What it keeps of a longer outcome is the part where
 * it first differs from `other`, or its start if that is NULL. */
void notation_add_brief(Text *out, const Outcome *outcome, const Outcome *other, size_t width);

/* Appends what a limit is and which option raises it: "the limit on steps (--max-steps)". */
void notation_add_limit(Text *out, Limit limit);

/* For a run that is endless, or stopped, perhaps only because its clock is virtual. */
#define NOTATION_STARVED_TIMER \
    "A timer is due, but the loop does not let the runtime get to its timers."

#endif
