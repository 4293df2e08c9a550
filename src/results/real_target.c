#include "results/real_target.h"

#include "models/spelling.h"
#include "results/output.h"

/* Appends the settings in which a profile departs from a runtime. How late timers may be, how fast
 * the computer is and which schedule is the usual one, concern the model alone. A file with no base
 * may be older than a setting. */
static void add_departures(Text *out, const Profile *profile, const Target *target) {
    Profile real = {0};
    profile_find(&real, target->name);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        bool may_be_unknown = !settings_is_original(setting) && !target_find(profile->root);
        if (setting == SETTING_TIMERS || setting == SETTING_POLL_TIME ||
            setting_info(setting)->group == GROUP_USUAL || may_be_unknown ||
            settings_get(&profile->settings, setting) == settings_get(&real.settings, setting))
            continue;
        text_add(out, out->length ? ", " : "");
        spelling_add_setting(out, &profile->settings, setting);
    }
    profile_free(&real);
}

static bool is_faithful(const Profile *profile, const Target *target) {
    Text departures = {0};
    add_departures(&departures, profile, target);
    bool faithful = departures.length == 0;
    text_free(&departures);
    return faithful;
}

static const Target *named_target(const char *name) {
    Profile profile = {0};
    Text message = {0};
    const Target *target = profile_find(&profile, name) ? target_find(profile.root) : NULL;
    if (!target) {
        profile_add_unknown(&message, name);
        fail("--against: %s", message.bytes);
    }
    text_free(&message);
    profile_free(&profile);
    return target;
}

const Target *real_target(const Profile *profile, const Arguments *arguments) {
    if (option_given(arguments, OPTION_AGAINST))
        return named_target(option_text(arguments, OPTION_AGAINST));
    const Target *root = target_find(profile->root);
    if (root && is_faithful(profile, root))
        return root;
    for (size_t i = 0; i < target_count(); i++)
        if (is_faithful(profile, target_at(i)))
            return target_at(i);
    Text departures = {0};
    if (root) {
        add_departures(&departures, profile, root);
        fail("no real runtime has these settings: they depart from %s in %s", root->name,
             departures.bytes);
    } else {
        fail("no real runtime has the settings of %s", profile->name);
    }
    text_free(&departures);
    return NULL;
}
