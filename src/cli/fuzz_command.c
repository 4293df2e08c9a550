/* `fuzz`: holds the model against real runs of generated programs. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/guard.h"
#include "cli/out_folder.h"
#include "generate/generate.h"
#include "os/process.h"
#include "results/input.h"
#include "results/output.h"
#include "verify/campaign_report.h"
#include "verify/real.h"

enum {
    DEFAULT_COUNT = 100,
    DEFAULT_RUNS = 2,
    DEFAULT_SHRUNK = 3,
    MAX_SIZE = 200,
    STATES_TO_COUNT = 20000,
    STATES_TO_FIND = 5000000,
    PROGRAMS_PER_LOGGED_LINE = 250,
};

static const char DEFAULT_FOLDER[] = "awaitlab-fuzz";

typedef struct {
    const Arguments *arguments;
    RealOptions options;
    Campaign plan; /* what every profile's campaign starts from */
    const char *folder;
    const Profile *profile;
    CampaignReport report;
} Fuzzing;

static void erase_progress(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

static bool show_progress(const Campaign *campaign) {
    const Fuzzing *fuzzing = campaign->context;
    const Totals *totals = &campaign->totals;
    bool on_terminal = isatty(STDERR_FILENO);
    bool is_milestone = totals->programs == campaign_length(campaign) ||
                        (totals->programs > 0 && totals->programs % PROGRAMS_PER_LOGGED_LINE == 0);
    erase_progress();
    if (on_terminal || is_milestone)
        fprintf(stderr, "%s: %" PRIu64 " of %" PRIu64 " programs; mismatches: %" PRIu64 "%s",
                fuzzing->profile->name, totals->programs, campaign_length(campaign),
                totals->mismatches, on_terminal ? "" : "\n");
    return true;
}

/* A mismatch that was saved earlier may have been edited since. It stays, and the new one takes the
 * next free name: js-7.aw, js-7.2.aw and so on. */
static void name_mismatch(NamedFile *file, const char *folder, const char *runtime, uint64_t seed) {
    text_printf(&file->name, "%s-%" PRIu64, runtime, seed);
    size_t stem = file->name.length;
    text_add(&file->name, ".aw");
    for (unsigned copy = 2; !out_folder_has_room_for(folder, file); copy++) {
        text_truncate(&file->name, stem);
        text_printf(&file->name, ".%u.aw", copy);
    }
}

static bool save_mismatch(const Campaign *campaign, uint64_t seed, const Text *program,
                          const Trial *trial) {
    const Fuzzing *fuzzing = campaign->context;
    const char *runtime = campaign->runtime->target->name;
    NamedFile file = {0};
    text_printf(&file.contents,
                "// From seed %" PRIu64 ". The runs on %s, beside the model's outcomes:\n", seed,
                runtime);
    real_add_outcomes(&file.contents, trial, "//");
    text_printf(&file.contents, "\n%s", program->bytes);
    name_mismatch(&file, fuzzing->folder, runtime, seed);
    erase_progress();
    bool saved = out_folder_write(fuzzing->folder, &file, 1);
    if (saved)
        fprintf(stderr, "%s: a mismatch is saved in %s/%s\n", fuzzing->profile->name,
                fuzzing->folder, file.name.bytes);
    named_file_free(&file);
    return saved;
}

static void name_undecided(const Campaign *campaign, uint64_t seed, const Trial *trial) {
    const Fuzzing *fuzzing = campaign->context;
    const char *cause = trial->refusals.error_count ? trial->refusals.list.items[0].message
                        : trial->trouble.length     ? trial->trouble.bytes
                                                    : "a limit stopped the search or a run";
    erase_progress();
    fprintf(stderr, "%s: seed %" PRIu64 " is undecided: %s\n", fuzzing->profile->name, seed, cause);
}

static bool may_add_to(const Journal *journal) {
    Text path = {0};
    text_printf(&path, "%s/%s", journal->folder, journal->file_name.bytes);
    bool may = guard_allows_writing(path.bytes);
    text_free(&path);
    return may;
}

static Status fuzz_on(Fuzzing *fuzzing, Runtime *runtime) {
    Journal journal;
    Campaign campaign = fuzzing->plan;
    campaign.runtime = runtime;
    campaign.journal = &journal;
    campaign.settings = &fuzzing->profile->settings;
    Text error = {0};
    bool finished = false;
    if (!journal_open(&journal, fuzzing->folder, runtime->target, campaign.shard,
                      campaign.shards)) {
        text_printf(&error, "cannot use %s: %s", fuzzing->folder, strerror(errno));
    } else if (may_add_to(&journal)) {
        finished = campaign_run(&campaign, &error);
        campaign_report_add(&fuzzing->report, fuzzing->profile->name, &campaign);
    }
    erase_progress();
    if (error.length > 0 && !process_interrupted())
        real_report(fuzzing->profile, &error);
    text_free(&error);
    journal_close(&journal);
    return campaign.totals.mismatches  ? STATUS_FAILED
           : !finished                 ? STATUS_BAD_INPUT
           : campaign.totals.undecided ? STATUS_INCOMPLETE
                                       : STATUS_DONE;
}

static Status fuzz_all(Fuzzing *fuzzing, const Profiles *profiles) {
    Status status = STATUS_DONE;
    process_hold_signals();
    for (size_t i = 0; i < profiles->count && !process_interrupted(); i++) {
        Runtime runtime;
        fuzzing->profile = &profiles->items[i];
        bool opened = real_open(&runtime, fuzzing->profile, &fuzzing->options, fuzzing->arguments);
        status = real_worse(status, opened ? fuzz_on(fuzzing, &runtime) : STATUS_INCOMPLETE);
        runtime_close(&runtime);
    }
    process_release_signals();
    return status;
}

static bool read_shard(Campaign *plan, const char *text) {
    enum { MOST_DIGITS = 9 };
    if (!text)
        return true;
    size_t first = strspn(text, "0123456789");
    size_t second = text[first] == '/' ? strspn(text + first + 1, "0123456789") : 0;
    if (second > 0 && first <= MOST_DIGITS && second <= MOST_DIGITS && !text[first + 1 + second]) {
        plan->shard = strtoull(text, NULL, 10);
        plan->shards = strtoull(text + first + 1, NULL, 10);
        if (plan->shard >= 1 && plan->shard <= plan->shards)
            return true;
    }
    return fail("--shard takes I/N, with I from 1 to N, not `%s`", text);
}

static bool read_plan(Fuzzing *fuzzing) {
    const Arguments *arguments = fuzzing->arguments;
    Campaign *plan = &fuzzing->plan;
    uint64_t size = GENERATE_DEFAULT_SIZE;
    bool valid = real_options(&fuzzing->options, arguments) &&
                 option_number(arguments, OPTION_SEED, 0, INT64_MAX, &plan->first_seed) &&
                 option_number(arguments, OPTION_PROGRAMS, 1, UINT32_MAX, &plan->count) &&
                 option_number(arguments, OPTION_SIZE, 1, MAX_SIZE, &size) &&
                 option_number(arguments, OPTION_SHRINK, 0, UINT32_MAX, &plan->most_shrunk) &&
                 read_shard(plan, option_text(arguments, OPTION_SHARD));
    plan->size = (uint32_t)size;
    plan->runs = (uint32_t)fuzzing->options.runs;
    plan->judge = fuzzing->options.judge;
    return valid;
}

static Status fuzz_main(const Arguments *arguments) {
    const char *folder = option_text(arguments, OPTION_OUT);
    Fuzzing fuzzing = {
        .arguments = arguments,
        .options = {DEFAULT_RUNS,
                    RUNTIME_DEFAULT_JOBS,
                    {{.limits = LIMITS_DEFAULT, .max_states = STATES_TO_FIND}, STATES_TO_COUNT, 0}},
        .plan = {.first_seed = 1,
                 .count = DEFAULT_COUNT,
                 .shard = 1,
                 .shards = 1,
                 .most_shrunk = DEFAULT_SHRUNK,
                 .on_progress = show_progress,
                 .on_mismatch = save_mismatch,
                 .on_undecided = name_undecided,
                 .context = &fuzzing},
        .folder = folder ? folder : DEFAULT_FOLDER,
    };
    campaign_report_begin(&fuzzing.report);
    Profiles profiles = {0};
    TableFormat format = TABLE_TEXT;
    bool as_json = false;
    Status status = STATUS_BAD_INPUT;
    if (real_profiles(&profiles, arguments) && read_plan(&fuzzing) &&
        input_table_format(&format, &as_json, arguments)) {
        status = fuzz_all(&fuzzing, &profiles);
        campaign_report_write(&fuzzing.report, format, as_json);
    }
    campaign_report_free(&fuzzing.report);
    profiles_free(&profiles);
    return status;
}

const Command fuzz_command = {
    .name = "fuzz",
    .usage = "[-p A,B,...] [--programs N] [-o DIR]",
    .summary = "verify generated programs on the real runtimes",
    .details =
        "Generates programs of up to eight tasks, numbered from --seed (default 1), and runs "
        "each twice on every runtime. A mismatch is shrunk and saved in the folder of -o "
        "(default awaitlab-fuzz). The runs are kept there too, so the same command resumes, "
        "and without --shard it adds up the work of all shards.\n\n"
        "SEEN is the share of a program's predicted outcomes that its runs had, on average. "
        "The formats are text, markdown, csv, latex and json.",
    .options = TAKES_REAL_RUNS | TAKES(SEED) | TAKES(PROGRAMS) | TAKES(SIZE) | TAKES(SHARD) |
               TAKES(SHRINK) | TAKES(OUT) | TAKES(FORMAT) | TAKES(JSON),
    .run = fuzz_main,
    .writes_folder = option_has_out_path,
};
