#include "cli/outside.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "cli/guard.h"
#include "cli/output.h"
#include "os/record.h"

#define LEAST_SCALE 1e-6
#define MOST_SCALE 1e6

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

static bool open_system(Outside *outside, const char *scale_text) {
    char *end = NULL;
    double scale = scale_text ? strtod(scale_text, &end) : 1;
    if ((end && *end) || !(scale >= LEAST_SCALE && scale <= MOST_SCALE))
        return fail("--time-scale takes a number from %f to %.0f, such as 0.01, not `%s`",
                    LEAST_SCALE, MOST_SCALE, scale_text);
#ifdef HAVE_EPOLL
    outside->os = os_epoll(scale);
    return outside->os || fail("cannot run in real time: %s", strerror(errno));
#else
    (void)outside;
    return fail("--real-time needs epoll, and this awaitlab was built without it");
#endif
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

/* A slip such as `--record server.aw` must not cost the file. */
static bool may_overwrite(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0)
        return true;
    char start[sizeof RECORD_MAGIC] = "";
    FILE *file = fopen(path, "r");
    bool is_recording = file && fgets(start, sizeof start, file) && !strcmp(start, RECORD_MAGIC);
    if (file)
        fclose(file);
    return is_recording || fail("will not overwrite %s, which is not a recording", path);
}

static bool open_recording(Outside *outside, RecordLabel label) {
    bool records = outside->os;
    if (!(records ? guard_output(outside->path) && may_overwrite(outside->path)
                  : guard_input(outside->path)))
        return false;
    outside->file = fopen(outside->path, records ? "w" : "r");
    if (!outside->file)
        return fail("cannot %s %s: %s", records ? "write" : "read", outside->path, strerror(errno));
    outside->os = records ? os_recorder(outside->os, outside->file, label, &outside->problem)
                          : os_replayer(outside->file, label, &outside->problem);
    return outside->problem.length == 0;
}

bool outside_open(Outside *outside, const Arguments *arguments, const Source *source,
                  const Profile *profile) {
    bool is_real = option_given(arguments, OPTION_REAL_TIME);
    if (!options_agree(arguments) ||
        (is_real && !(guard_standard_input() &&
                      open_system(outside, option_text(arguments, OPTION_TIME_SCALE)))))
        return false;
    outside->path = option_text(arguments, is_real ? OPTION_RECORD : OPTION_REPLAY);
    if (!outside->path)
        return true;
    Text options = {0};
    add_deciding_options(&options, arguments, profile);
    RecordLabel label = {record_checksum(0, source->bytes, source->length), options.bytes};
    bool is_open = open_recording(outside, label);
    text_free(&options);
    return is_open;
}

bool outside_close(Outside *outside) {
    if (outside->os)
        outside->os->destroy(outside->os);
    if (outside->file && fclose(outside->file) != 0 && outside->problem.length == 0)
        text_add(&outside->problem, strerror(errno));
    bool is_fine =
        outside->problem.length == 0 || fail("%s: %s", outside->path, outside->problem.bytes);
    text_free(&outside->problem);
    *outside = (Outside){0};
    return is_fine;
}
