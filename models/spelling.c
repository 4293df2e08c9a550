#include "models/spelling.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "models/bundle.h"

void spelling_normalise(char *word) {
    for (; *word; word++)
        *word = (char)(*word == '_' || *word == ' ' ? '-' : tolower((unsigned char)*word));
}

static void add_suggestion(Text *error, const Suggestion *suggestion) {
    if (suggestion->best)
        text_printf(error, "; did you mean `%s`?", suggestion->best);
    else
        text_add(error, ".");
}

bool spelling_read_key(const char *word, Setting *setting, Text *error) {
    for (Setting each = 0; each < SETTING_COUNT; each++) {
        if (strcmp(word, setting_info(each)->key) == 0) {
            *setting = each;
            return true;
        }
    }
    const Bundle *bundle = bundle_find(word);
    if (bundle) {
        text_printf(error, "%s stands for several settings. Name one of them", word);
        for (size_t i = 0; i < bundle->part_count; i++)
            text_printf(error, "%s %s", i ? "," : ":", setting_info(bundle->parts[i])->key);
        return false;
    }
    Suggestion suggestion = {.word = word};
    for (Setting each = 0; each < SETTING_COUNT; each++)
        suggest_offer(&suggestion, setting_info(each)->key);
    suggest_offer(&suggestion, "base");
    suggest_offer(&suggestion, "description");
    text_printf(error, SPELLING_UNKNOWN_KEY " `%s`", word);
    add_suggestion(error, &suggestion);
    return false;
}

void spelling_add_keys(Text *out) {
    for (Setting each = 0; each < SETTING_COUNT; each++)
        text_printf(out, "%s%s", each == 0 ? "The settings are " : ", ", setting_info(each)->key);
    text_add(out, ".");
}

static bool read_number(const SettingInfo *info, const char *word, uint32_t *value, Text *error) {
    char *end;
    unsigned long long number = strtoull(word, &end, 10);
    if (isdigit((unsigned char)*word) && !*end && number >= info->least && number <= info->most) {
        *value = (uint32_t)number;
        return true;
    }
    text_printf(error, "%s is a whole number from %" PRIu32 " to %" PRIu32 ", not `%s`", info->key,
                info->least, info->most, word);
    return false;
}

bool spelling_read_value(Setting setting, const char *word, uint32_t *value, Text *error) {
    const SettingInfo *info = setting_info(setting);
    if (!info->values)
        return read_number(info, word, value, error);

    for (uint32_t each = info->least; each <= info->most; each++) {
        if (strcmp(word, info->values[each].spelling) == 0) {
            *value = each;
            return true;
        }
    }
    Suggestion suggestion = {.word = word};
    for (uint32_t each = info->least; each <= info->most; each++)
        suggest_offer(&suggestion, info->values[each].spelling);
    if (*word)
        text_printf(error, "`%s` is not a value of %s", word, info->key);
    else
        text_printf(error, "%s has no value", info->key);
    add_suggestion(error, &suggestion);
    for (uint32_t each = info->least; each <= info->most; each++)
        text_printf(error, "%s%s", each == info->least ? " The values are " : ", ",
                    info->values[each].spelling);
    return false;
}

void spelling_add_value(Text *out, const Settings *settings, Setting setting) {
    const SettingInfo *info = setting_info(setting);
    uint32_t value = settings_get(settings, setting);
    if (info->values)
        text_add(out, info->values[value].spelling);
    else
        text_printf(out, "%" PRIu32, value);
}

void spelling_add_setting(Text *out, const Settings *settings, Setting setting) {
    text_printf(out, "%s = ", setting_info(setting)->key);
    spelling_add_value(out, settings, setting);
}

const char *spelling_meaning(const Settings *settings, Setting setting) {
    const SettingInfo *info = setting_info(setting);
    return info->values ? info->values[settings_get(settings, setting)].meaning : "";
}

const char *spelling_group(SettingGroup group) {
    static const char *const names[] = {
        [GROUP_START_OF_LIFE] = "Start of life", [GROUP_END_OF_LIFE] = "End of life",
        [GROUP_CANCELLATION] = "Cancellation",   [GROUP_SCHEDULER] = "The scheduler",
        [GROUP_CONSTRUCT] = "Constructs",        [GROUP_USUAL] = "The default schedule"};
    return names[group];
}
