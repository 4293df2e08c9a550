#include "verify/real.h"

#include <string.h>

#include "explore/notation.h"
#include "os/process.h"
#include "results/input.h"
#include "results/output.h"
#include "results/real_target.h"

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
