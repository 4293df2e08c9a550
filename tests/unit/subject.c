#include "tests/unit/subject.h"

#include <stdlib.h>

#include "base/random.h"
#include "models/spelling.h"

/* Of a number, only the least few values are tried: a small program can tell those apart. */
static void scramble(Subject *subject, Setting setting, uint64_t *random) {
    enum { NUMBERS_TRIED = 3 };
    const SettingInfo *info = setting_info(setting);
    uint32_t choices = info->values ? info->most + 1 : NUMBERS_TRIED;
    uint32_t value = info->least + (uint32_t)(random_next(random) % choices);
    if (value == settings_get(&subject->settings, setting))
        return;
    settings_set(&subject->settings, setting, value);
    text_printf(&subject->description, " --set %s=", info->key);
    spelling_add_value(&subject->description, &subject->settings, setting);
}

Subject subject_make(const Bytecode *bytecode, const Text *source, const Profile *profile,
                     Stray stray, uint64_t *random) {
    Subject subject = {.bytecode = bytecode, .settings = profile->settings};
    text_printf(&subject.description, " -p %s", profile->name);
    for (Setting setting = 0; setting < SETTING_COUNT && stray != STRAY_NOT; setting++)
        if ((int)setting < DIMENSION_COUNT ||
            (stray == STRAY_IN_TRAITS_TOO && random_next(random) % 4 == 0))
            scramble(&subject, setting, random);
    text_printf(&subject.description, "\n%s", source->bytes);
    return subject;
}

void subject_free(Subject *subject) {
    text_free(&subject->description);
}

uint64_t subject_count(uint64_t usual) {
    const char *wanted = getenv("AWAITLAB_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}
