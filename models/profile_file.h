/* The text of a profile file, before its base is applied. Private to the profile loader. */
#ifndef AWAITLAB_MODELS_PROFILE_FILE_H
#define AWAITLAB_MODELS_PROFILE_FILE_H

#include "lang/diagnostics.h"
#include "models/settings.h"

typedef struct {
    Text value;
    Position at; /* line 0 if the file lacks it */
} ProfileField;

typedef struct {
    ProfileField base, description, aliases;
    Settings settings;
    uint32_t lines[SETTING_COUNT]; /* where each setting is given, or 0 */
} ProfileFile;

/* Fills a zeroed ProfileFile, and reports every faulty line. */
void profile_file_read(ProfileFile *file, const Source *source, Diagnostics *diagnostics);
void profile_file_free(ProfileFile *file);

#endif
