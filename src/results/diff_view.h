/* A Diff, and a Why, as people and programs read them. */
#ifndef AWAITLAB_RESULTS_DIFF_VIEW_H
#define AWAITLAB_RESULTS_DIFF_VIEW_H

#include <jansson.h>

#include "compare/diff.h"
#include "render/table.h"

/* The groups, the reference's first; then the other outcomes, and how far the search went. */
void diff_view_add_groups(Text *out, const Diff *diff, TableFormat format, bool colour);
void diff_view_add_notes(Text *out, const Diff *diff, TableFormat format);

/* In why_command.c. */
json_t *json_of_why(const Why *why, const Profile *from, const Profile *to);

#endif
