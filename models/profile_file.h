/* The text of a profile file, before its base is applied. Private to the profile loader. */
#ifndef AWAITLAB_MODELS_PROFILE_FILE_H
#define AWAITLAB_MODELS_PROFILE_FILE_H

#include "lang/diagnostics.h"
#include "models/bundle.h"

typedef struct {
    Text value;
    Position at; /* line 0 if the file lacks it */
} ProfileField;

typedef struct {
    ProfileField version, base, description, aliases;
    Settings settings;
    uint32_t lines[SETTING_COUNT]; /* where each setting is given, or 0 */
    struct {
        const BundleValue *value;
        uint32_t line;
    } bundles[BUNDLE_COUNT];
} ProfileFile;

/* Fills a zeroed ProfileFile, and reports every faulty line. */
void profile_file_read(ProfileFile *file, const Source *source, Diagnostics *diagnostics);

/* Puts what the file says on top of the settings of its base. */
void profile_file_apply(const ProfileFile *file, Settings *settings);

/* A key that the file would need if it had no base, or NULL. */
const char *profile_file_missing_key(const ProfileFile *file);

void profile_file_free(ProfileFile *file);

#endif
