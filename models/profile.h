/* Profiles: named settings, built in or read from a user's file. The loader makes no system calls.
 */
#ifndef AWAITLAB_MODELS_PROFILE_H
#define AWAITLAB_MODELS_PROFILE_H

#include "lang/diagnostics.h"
#include "models/settings.h"

/* A zeroed Profile is empty. The strings of a loaded one are never NULL. */
typedef struct {
    char *name;        /* as options and JSON name it; overrides leave it alone */
    char *label;       /* as people are shown it: "swift", or "swift with timers=loose" */
    char *short_label; /* "swift" or "swift*", for a view that gives the label elsewhere */
    char *root;        /* the built-in that it is or starts from, which its schedules name */
    char *description; /* may be empty */
    char *aliases;     /* separated by spaces; may be empty */
    Settings settings;
    Settings original; /* before any override */
} Profile;

typedef ARRAY(Profile) Profiles;

/* The root of a file that sets everything and has no `base`. */
#define PROFILE_NO_ROOT "custom"

/* Append every built-in profile; and those that commands compare unless told otherwise. */
void profiles_add_builtins(Profiles *profiles);
void profiles_add_defaults(Profiles *profiles);

/* Loads a built-in by its name or an alias, in any letter case. False if there is none. */
bool profile_find(Profile *profile, const char *name);

/* Appends a message that `name` is not a built-in, with a suggestion and the names that are. */
void profile_add_unknown(Text *out, const char *name);

/* Reads a profile file. On failure, reports every error and leaves the profile empty. */
bool profile_parse(Profile *profile, const char *name, const Source *source,
                   Diagnostics *diagnostics);

/* Applies "KEY=VALUE", and renews the labels unless the profile is empty. On failure, appends the
 * cause to `error` and changes nothing. */
bool profile_override(Profile *profile, const char *assignment, Text *error);

/* Whether overrides have changed any setting; and this one. */
bool profile_is_changed(const Profile *profile);
bool profile_has_change(const Profile *profile, Setting setting);

/* Appends "KEY=VALUE" for each changed setting, after `prefix`: " --set " gives the options. */
void profile_add_changes(Text *out, const Profile *profile, const char *prefix);

/* Appends what follows the name in the label: " with timers=loose", or nothing. */
void profile_add_label_suffix(Text *out, const Profile *profile);

/* What follows the name in the short label: "*", or "". */
const char *profile_mark(const Profile *profile);

Profile profile_copy(const Profile *profile);
void profile_free(Profile *profile);
void profiles_free(Profiles *profiles);

#endif
