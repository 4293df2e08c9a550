#include "results/requested_schedule.h"

#include <string.h>

#include "results/input.h"
#include "results/output.h"

static bool parse_schedule(Schedule *schedule, const char *text, const Profile *profile) {
    Text root = {0};
    Text error = {0};
    bool valid = schedule_parse(schedule, text, &root, &error) ||
                 fail("--schedule: %s", text_string(&error));
    if (valid && strcmp(text_string(&root), profile->root) != 0)
        valid = fail("the schedule is for %s, not for %s", text_string(&root), profile->root);
    text_free(&root);
    text_free(&error);
    return valid;
}

/* A long schedule does not fit in an argument, so @FILE names a file that holds one. */
static bool read_schedule(Schedule *schedule, const char *text, const Profile *profile) {
    if (text[0] != '@')
        return parse_schedule(schedule, text, profile);
    Source source = {0};
    bool valid = input_source(&source, text + 1) &&
                 (source.original_length <= SOURCE_MAX_BYTES ||
                  fail("%s is larger than the limit of 16 MiB", text + 1)) &&
                 parse_schedule(schedule, source.bytes, profile);
    source_free(&source);
    return valid;
}

static bool schedule_fits(Schedule *schedule, const Profile *profile, const Bytecode *bytecode,
                          Limits limits) {
    Text cause = {0};
    bool fits = schedule_fit(schedule, bytecode, &profile->settings, limits, &cause) ||
                fail("the schedule does not fit this program under %s: %s; `explore --find` gives "
                     "a new schedule for an output",
                     profile->label, text_string(&cause));
    text_free(&cause);
    return fits;
}

bool requested_schedule_load(RequestedSchedule *requested, const Arguments *arguments,
                             const Profile *profile, const Bytecode *bytecode, Limits limits) {
    *requested = (RequestedSchedule){.seeded = option_given(arguments, OPTION_SEED)};
    const char *text = option_text(arguments, OPTION_SCHEDULE);
    return options_exclude(arguments, OPTION_SEED, OPTION_SCHEDULE) &&
           option_number(arguments, OPTION_SEED, 0, UINT64_MAX, &requested->seed) &&
           (!text || (read_schedule(&requested->schedule, text, profile) &&
                      schedule_fits(&requested->schedule, profile, bytecode, limits)));
}

void requested_schedule_run(const RequestedSchedule *requested, Machine *machine, Schedule *taken) {
    Chooser chooser = {.schedule = &requested->schedule,
                       .seeded = requested->seeded,
                       .seed = requested->seed,
                       .taken = taken};
    chooser_run(&chooser, machine);
    chooser_free(&chooser);
}

void requested_schedule_free(RequestedSchedule *requested) {
    schedule_free(&requested->schedule);
}
