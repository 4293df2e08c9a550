/* What commands read: programs, profiles and limits. Each function reports its own failure. */
#ifndef AWAITLAB_RESULTS_INPUT_H
#define AWAITLAB_RESULTS_INPUT_H

#include "explore/explore.h"
#include "models/profile.h"
#include "render/table.h"
#include "results/options.h"

/* Reads a file from the client, and keeps the command from overwriting it. */
bool input_source(Source *source, const char *path);

/* Applies --language, if it is given. */
bool input_language(Language *language, const Arguments *arguments);

/* As input_source, under --language. */
bool input_program(Source *source, const char *path, const Arguments *arguments);

/* Whether the first operand is to be read as Python or JavaScript. */
bool input_is_foreign(const Arguments *arguments);

/* Writes errors and warnings as messages. */
void input_report(const Diagnostics *diagnostics, const Source *source);

/* A program at each stage. A zeroed Script is empty, and any Script may be freed. */
typedef struct {
    Source source;
    Diagnostics diagnostics;
    Program *program;
    Bytecode *bytecode;
} Script;

/* Parses and compiles `script->source`. Reports nothing: see `script->diagnostics`. */
bool script_compile(Script *script, const char *entry);
void script_free(Script *script);

/* Reads and compiles a program, under --entry, and reports its errors and warnings. */
bool input_script(Script *script, const char *path, const Arguments *arguments);

/* Appends the profile with this name or path, under --set and --timers. */
bool input_named_profile(Profiles *profiles, const char *word, const Arguments *arguments);

/* The same, unless the list has it already. */
bool input_profile_once(Profiles *profiles, const char *word, const Arguments *arguments);

/* Appends those of -p, each once, or else the default ones; all under --set and --timers. */
bool input_profiles(Profiles *profiles, const Arguments *arguments);

/* Loads the one profile that -p must give, into a zeroed Profile. */
bool input_profile(Profile *profile, const Arguments *arguments);

/* Reads the first operand, and its one profile: that of -p, or a Python or JavaScript file's own.
 */
bool input_script_and_profile(Script *script, Profile *profile, const Arguments *arguments);

/* Without -p, appends a Python or JavaScript file's own profile, unless the list has it. */
bool input_add_own(Profiles *profiles, const Program *program, const Arguments *arguments);

/* Applies --set and --timers. */
bool input_overrides(Profile *profile, const Arguments *arguments);

/* These change only what an option gives, so set the command's defaults first. */
bool input_limits(Limits *limits, const Arguments *arguments);
bool input_search_limits(ExploreOptions *options, const Arguments *arguments);

/* Reads --max-outcomes, or gives its default. */
bool input_most_outcomes(uint64_t *most, const Arguments *arguments);

/* Reads --format as the name of a table format or "json", which --json also gives. */
bool input_table_format(TableFormat *format, bool *json, const Arguments *arguments);

#endif
