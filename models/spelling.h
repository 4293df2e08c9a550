/* Settings as people read and type them. Letter case is ignored, and `_` stands for `-`. */
#ifndef AWAITLAB_MODELS_SPELLING_H
#define AWAITLAB_MODELS_SPELLING_H

#include "base/text.h"
#include "models/settings.h"

/* Rewrites a typed word in the form that the tables use. */
void spelling_normalise(char *word);

/* Both take a normalised word. On failure, they append the cause and a suggestion to `error`. */
bool spelling_read_key(const char *word, Setting *setting, Text *error);
bool spelling_read_value(Setting setting, const char *word, uint32_t *value, Text *error);

/* The keys are too many for one message, so they are listed after any that starts like this. */
#define SPELLING_UNKNOWN_KEY "unknown setting"
void spelling_add_keys(Text *out);

/* Append "lazy"; and "eagerness = lazy". */
void spelling_add_value(Text *out, const Settings *settings, Setting setting);
void spelling_add_setting(Text *out, const Settings *settings, Setting setting);

/* What the value means, or "" for a number. */
const char *spelling_meaning(const Settings *settings, Setting setting);

/* "Start of life", "Traits" and so on. */
const char *spelling_group(SettingGroup group);

#endif
