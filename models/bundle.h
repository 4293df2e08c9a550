/*
 * Version 1 of the settings. Two of its keys each answered several questions; they now stand for a
 * bundle of settings. Some other behaviours had no key, and went along with an unrelated one.
 */
#ifndef AWAITLAB_MODELS_BUNDLE_H
#define AWAITLAB_MODELS_BUNDLE_H

#include "base/text.h"
#include "models/settings.h"

enum { BUNDLE_COUNT = 2, BUNDLE_MOST_PARTS = 7, BUNDLE_MOST_VALUES = 6 };

typedef struct {
    const char *spelling; /* NULL past the last */
    uint32_t parts[BUNDLE_MOST_PARTS];
} BundleValue;

typedef struct {
    const char *key;
    size_t part_count;
    Setting parts[BUNDLE_MOST_PARTS];
    BundleValue values[BUNDLE_MOST_VALUES + 1];
    void (*set_rider)(Settings *settings); /* a setting that this key decided along with another */
} Bundle;

extern const Bundle bundles[BUNDLE_COUNT];

/* Each gives NULL if there is none. The second then appends the cause to `error`. */
const Bundle *bundle_find(const char *key);
const BundleValue *bundle_read_value(const Bundle *bundle, const char *word, Text *error);
const BundleValue *bundle_value_of(const Bundle *bundle, const Settings *settings);

void bundle_apply(const Bundle *bundle, const BundleValue *value, Settings *settings);

/* Whether version 1 had no key for the setting. */
bool bundle_is_split_off(Setting setting);

/* Sets the behaviour, if any, that went along with `carrier` in version 1. */
void bundle_set_rider_of(Setting carrier, Settings *settings);

#endif
