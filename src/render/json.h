/* Results as JSON values. Each function returns a new reference. */
#ifndef AWAITLAB_RENDER_JSON_H
#define AWAITLAB_RENDER_JSON_H

#include <jansson.h>

#include "explore/explore.h"
#include "lang/diagnostics.h"

/* A string of any bytes: each that is not valid UTF-8 becomes U+FFFD. */
json_t *json_of_bytes(const char *bytes, size_t length);
json_t *json_of_string(const char *string);
json_t *json_of_text(const Text *text);

/* The schedule that users see, given a profile's root and an outcome's steps. */
json_t *json_of_schedule(const char *root, const Schedule *schedule);

/* An object with "ending", "error", "schedule" and what else describes that ending. */
json_t *json_of_ending(const Outcome *outcome, const char *root);

/* The same with "output". Of a run that a limit stopped, only the first lines are kept. */
json_t *json_of_outcome(const Outcome *outcome, const char *root);

/*
 * An object with "complete", "states", "count" and at most `most` "outcomes". A count too large for
 * 64 bits is a string of digits, and one without end is "infinite".
 */
json_t *json_of_exploration(Exploration *exploration, size_t most, const char *root);

json_t *json_of_diagnostics(const Diagnostics *diagnostics);

/* A string, or an integer for a setting that is a number. */
json_t *json_of_setting(const Settings *settings, Setting setting);

/* Every setting, and the keys of version 1 wherever one of their values still fits. */
json_t *json_of_settings(const Settings *settings);

#endif
