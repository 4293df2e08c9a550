/* Writes programs in a real language, with the runtime's own constructs. */
#ifndef AWAITLAB_TRANSLATE_TRANSLATE_H
#define AWAITLAB_TRANSLATE_TRANSLATE_H

#include "lang/diagnostics.h"
#include "lang/tree.h"
#include "translate/target.h"

typedef enum {
    TRANSLATE_PLAIN, /* one program, for people to read and run */
    TRANSLATE_PROBE, /* any number of programs, which report to verify/record.h */
} TranslateMode;

/* One source file in the making. */
typedef struct Translation Translation;

Translation *translation_create(const Target *target, TranslateMode mode);
void translation_destroy(Translation *translation);

/* Whether the target has the form of that name, such as "cancel" or "channel()". */
bool translation_offers(const Translation *translation, const char *form);

/* The GenerateFeatures that the target can express. */
uint32_t target_generator_features(const Target *target);

/* Adds a program; a probe numbers them from 0. Returns false, having added nothing, after
 * reporting each construct that the target cannot express. */
bool translation_add(Translation *translation, const Program *program, Diagnostics *diagnostics);

/* Appends the file. Call it once, after the last program. */
void translation_write(Translation *translation, Text *out);

/* Whether the file that was written has the section of support code with that name. */
bool translation_has_section(const Translation *translation, const char *name);

#endif
