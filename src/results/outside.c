#include "results/outside.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "os/record.h"
#include "results/output.h"

Limits outside_limits(const Arguments *arguments) {
    Limits limits = LIMITS_DEFAULT;
    if (option_given(arguments, OPTION_REAL_TIME) || option_given(arguments, OPTION_REPLAY))
        limits.steps = limits.output = INT64_MAX;
    return limits;
}

static bool needs_real_time(const Arguments *arguments, Option option) {
    return !option_given(arguments, option) || option_given(arguments, OPTION_REAL_TIME) ||
           fail("--%s needs --real-time", option_info(option)->name);
}

static bool options_agree(const Arguments *arguments) {
    return options_exclude(arguments, OPTION_REAL_TIME, OPTION_REPLAY) &&
           options_exclude(arguments, OPTION_REAL_TIME, OPTION_SCHEDULE) &&
           options_exclude(arguments, OPTION_REPLAY, OPTION_SCHEDULE) &&
           needs_real_time(arguments, OPTION_TIME_SCALE) &&
           needs_real_time(arguments, OPTION_RECORD);
}

static void add_deciding_options(Text *out, const Arguments *arguments, const Profile *profile) {
    static const Option options[] = {OPTION_SET, OPTION_TIMERS, OPTION_ENTRY, OPTION_SEED};
    text_printf(out, "-p %s", profile->name);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const Words *values = &arguments->values[options[i]];
        for (size_t j = 0; j < values->count; j++)
            text_printf(out, " --%s %s", option_info(options[i])->name, values->items[j]);
    }
}

static bool open_replay(Outside *outside, const char *path, RecordLabel label) {
    outside->path = path;
    outside->file = client()->open_recording(path);
    if (!outside->file)
        return false;
    outside->os = os_replayer(outside->file, label, &outside->problem);
    outside->is_old_recording = os_replayer_is_old(outside->os);
    return outside->problem.length == 0;
}

bool outside_open(Outside *outside, const Arguments *arguments, const Source *source,
                  const Profile *profile) {
    const char *replay = option_text(arguments, OPTION_REPLAY);
    if (!options_agree(arguments))
        return false;
    if (!replay && !option_given(arguments, OPTION_REAL_TIME))
        return true;
    Text options = {0};
    add_deciding_options(&options, arguments, profile);
    RecordLabel label = {record_checksum(0, source->bytes, source->length), options.bytes};
    bool is_open = replay ? open_replay(outside, replay, label)
                          : client()->open_real_time(outside, arguments, label);
    text_free(&options);
    return is_open;
}

/* A recording is of a run that has happened, so an old one is replayed by the model that made it.
 */
void outside_attach(const Outside *outside, Machine *machine, const Profile *profile) {
    if (outside->is_old_recording)
        machine_restart_in_past(machine, &profile->settings, 2);
    machine_set_os(machine, outside->os);
}

bool outside_close(Outside *outside) {
    if (outside->os)
        outside->os->destroy(outside->os);
    if (outside->file && client()->close_recording(outside->file) != 0 &&
        outside->problem.length == 0)
        text_add(&outside->problem, strerror(errno));
    bool is_fine =
        outside->problem.length == 0 || fail("%s: %s", outside->path, outside->problem.bytes);
    text_free(&outside->problem);
    *outside = (Outside){0};
    return is_fine;
}
