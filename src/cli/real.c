#include "cli/real.h"

#include "explore/notation.h"
#include <string.h>

#include "cli/input.h"
#include "cli/output.h"
#include "models/spelling.h"
#include "os/process.h"

enum { MAX_RUNS = 100000 };

static bool keep_searching(void *context, uint64_t states) {
    (void)context, (void)states;
    return !process_interrupted();
}

bool real_options(RealOptions *options, const Arguments *arguments) {
    options->judge.search.progress = keep_searching;
    return option_number(arguments, OPTION_RUNS, 1, MAX_RUNS, &options->runs) &&
           option_number(arguments, OPTION_JOBS, 1, RUNTIME_MAX_JOBS, &options->jobs) &&
           input_search_limits(&options->judge.search, arguments);
}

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

bool real_profiles(Profiles *profiles, const Arguments *arguments) {
    bool usable = input_profiles(profiles, arguments);
    for (size_t i = 0; usable && i < profiles->count; i++)
        usable = real_target(&profiles->items[i], arguments) != NULL;
    return usable;
}

bool real_open(Runtime *runtime, const Profile *profile, const RealOptions *options,
               const Arguments *arguments) {
    Text error = {0};
    bool opened =
        runtime_open(runtime, real_target(profile, arguments), (uint32_t)options->jobs, &error);
    if (!opened && !process_interrupted())
        fail("%s is skipped: %s", profile->name, error.bytes);
    text_free(&error);
    return opened;
}

void real_report(const Profile *profile, const Text *error) {
    const char *line = text_string(error);
    size_t length = strcspn(line, "\n");
    fail("%s: %.*s", profile->name, (int)length, line);
    Text quoted = {0};
    while (line[length] && line[length + 1]) {
        line += length + 1;
        length = strcspn(line, "\n");
        text_add(&quoted, "    ");
        text_append_printable(&quoted, line, length);
        text_add(&quoted, "\n");
    }
    output_message(&quoted);
}

static void add_row(Text *out, const char *margin, uint32_t runs, const char *verdict,
                    const Outcome *outcome) {
    text_printf(out, "%s%5u  %-9s  ", margin, runs, verdict);
    notation_add(out, outcome);
    text_add(out, "\n");
}

void real_add_outcomes(Text *out, const Trial *trial, const char *margin) {
    static const char *const verdicts[] = {"predicted", "undecided", "MISMATCH"};
    for (size_t i = 0; i < trial->tallies.count; i++) {
        const Tally *tally = &trial->tallies.items[i];
        add_row(out, margin, tally->runs, verdicts[tally->verdict], &tally->outcome);
    }
    for (size_t i = 0; i < trial->set_aside.count; i++)
        add_row(out, margin, 1, "late", &trial->set_aside.items[i]);
    for (size_t i = 0; i < trial->unseen.count; i++)
        add_row(out, margin, 0, verdicts[VERDICT_PREDICTED], &trial->unseen.items[i]);
    double more = trial->predicted - (double)(trial_seen(trial) + trial->unseen.count);
    if (more > 0)
        text_printf(out, "%s%5u  %-9s  and %.15g more\n", margin, 0, verdicts[VERDICT_PREDICTED],
                    more);
    else if (trial->predicted == 0 && trial->runs > 0)
        text_printf(out, "%s%18sthe model's other outcomes were too many to count\n", margin, "");
}

Status real_status(Verdict verdict) {
    return verdict == VERDICT_MISMATCH    ? STATUS_FAILED
           : verdict == VERDICT_UNDECIDED ? STATUS_INCOMPLETE
                                          : STATUS_DONE;
}

Status real_worse(Status a, Status b) {
    return a == STATUS_DONE || (b != STATUS_DONE && b < a) ? b : a;
}
