#include "cli/real_time.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/guard.h"
#include "results/output.h"

#define LEAST_SCALE 1e-6
#define MOST_SCALE 1e6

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

static bool begin_recording(Outside *outside, RecordLabel label) {
    if (!guard_output(outside->path) || !may_overwrite(outside->path))
        return false;
    outside->file = fopen(outside->path, "w");
    if (!outside->file)
        return fail("cannot write %s: %s", outside->path, strerror(errno));
    outside->os = os_recorder(outside->os, outside->file, label, &outside->problem);
    return outside->problem.length == 0;
}

bool real_time_open(Outside *outside, const Arguments *arguments, RecordLabel label) {
    outside->path = option_text(arguments, OPTION_RECORD);
    return guard_standard_input() &&
           open_system(outside, option_text(arguments, OPTION_TIME_SCALE)) &&
           (!outside->path || begin_recording(outside, label));
}
