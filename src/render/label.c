#include "render/label.h"

#include "render/json.h"
#include "render/words.h"

void label_add(Text *out, const TracedRun *run, size_t width) {
    words_add_brief(out, run->label.bytes, run->label.length, width);
    profile_add_label_suffix(out, run->profile);
}

void label_add_short(Text *out, const TracedRun *run, size_t width) {
    words_add_brief(out, run->label.bytes, run->label.length, width);
    text_add(out, profile_mark(run->profile));
}

void label_add_key(Text *out, const TracedRun *run, size_t width) {
    if (!profile_is_changed(run->profile))
        return;
    label_add_short(out, run, width);
    text_add(out, " is ");
    label_add(out, run, width);
}

void label_add_title(Text *out, const TracedRun *run) {
    label_add(out, run, SIZE_MAX);
    text_add(out, ", on ");
    traced_run_add_schedule(out, run);
}

json_t *json_of_changes(const Profile *profile) {
    json_t *changes = json_object();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (profile_has_change(profile, setting))
            json_object_set_new(changes, setting_info(setting)->key,
                                json_of_setting(&profile->settings, setting));
    return changes;
}
