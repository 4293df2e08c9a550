/* `explore`: every outcome under one profile. */
#include <inttypes.h>
#include <string.h>

#include "base/wrap.h"
#include "explore/notation.h"
#include "explore/schedule.h"
#include "models/spelling.h"
#include "os/parallel.h"
#include "render/json.h"
#include "render/label.h"
#include "results/command.h"
#include "results/input.h"
#include "results/output.h"

enum { DETAIL_INDENT = 4, ENDLESS_WIDTH = 200, ENDLESS_STEPS = 4000000 };

typedef struct {
    const Profile *profile;
    Exploration *exploration;
    const char *find;
    size_t most;
    const Bytecode *bytecode;
} Listing;

/* A schedule is never wrapped, so that it can be copied. */
static void add_details(Text *out, const Listing *listing, const Outcome *outcome) {
    text_add(out, "\n");
    if (outcome->ending == ENDING_DEADLOCK)
        wrap_add(out, text_string(&outcome->waits), DETAIL_INDENT, DETAIL_INDENT);
    else if (outcome->ending != ENDING_OK && outcome->at.line > 0)
        text_printf(out, "%*sat line %" PRIu32 "\n", DETAIL_INDENT, "", outcome->at.line);
    text_printf(out, "%*s--schedule ", DETAIL_INDENT, "");
    schedule_add_text(out, listing->profile->root, &outcome->schedule);
    text_add(out, "\n");
}

static void add_outcome(Text *out, const Listing *listing, const Outcome *outcome) {
    notation_add(out, outcome);
    add_details(out, listing, outcome);
}

static uint32_t ignore_line(void *context, uint32_t state, const char *line, size_t length) {
    (void)context, (void)line, (void)length;
    return state;
}

static bool is_deadlock(void *context, uint32_t state, Ending ending, const char *error) {
    (void)context, (void)state, (void)error;
    return ending == ENDING_DEADLOCK;
}

/* A deadlock matters too much to hide behind --max-outcomes. */
static void add_unlisted_deadlock(Text *out, const Listing *listing, const Outcomes *listed) {
    for (size_t i = 0; i < listed->count; i++)
        if (listed->items[i].ending == ENDING_DEADLOCK)
            return;
    Outcome deadlock = {0};
    if (exploration_query(listing->exploration, (Query){ignore_line, is_deadlock, NULL},
                          &deadlock)) {
        text_add(out, "\nAmong the outcomes not listed is a deadlock:\n");
        add_outcome(out, listing, &deadlock);
    }
    outcome_free(&deadlock);
}

static bool usual_run_starves_timers(const Listing *listing) {
    Limits limits = LIMITS_DEFAULT;
    limits.steps = ENDLESS_STEPS;
    Machine *machine = machine_create(listing->bytecode, &listing->profile->settings, limits);
    machine_run(machine);
    bool starves = machine_limit(machine) == LIMIT_STEPS && machine_starves_timers(machine);
    machine_destroy(machine);
    return starves;
}

static void add_endless_run(Text *out, const Listing *listing) {
    Outcome run = {0};
    if (exploration_endless_run(listing->exploration, &run)) {
        text_add(out, out->length > 0 ? "\n" : "");
        text_add(out, exploration_summary(listing->exploration).endless == ENDLESS_TRAPPED
                          ? "A run can reach a loop that has no way out:\n"
                          : "A run can go on for ever, though it can always still end:\n");
        notation_add_brief(out, &run, NULL, ENDLESS_WIDTH);
        add_details(out, listing, &run);
        if (usual_run_starves_timers(listing))
            wrap_add(out, NOTATION_STARVED_TIMER, 0, 0);
    }
    outcome_free(&run);
}

static void add_count(Text *out, const Listing *listing, size_t listed) {
    const char *count = exploration_count(listing->exploration);
    bool complete = exploration_summary(listing->exploration).limit == LIMIT_NONE;
    if (!count)
        text_add(out, "Infinitely many outcomes");
    else if (strcmp(count, "0") == 0)
        text_add(out, "No outcome");
    else
        text_printf(out, "%s outcome%s", count, strcmp(count, "1") == 0 ? "" : "s");
    text_add(out, listing->find ? " with that output" : "");
    text_printf(out, " under %s%s", listing->profile->label, complete ? "" : " so far");
    if (!count || strtoull(count, NULL, 10) > listed)
        text_printf(out, "; %zu listed (--max-outcomes)", listed);
    text_add(out, ".\n");
}

static void add_completeness(Text *out, const Listing *listing) {
    const Settings *settings = &listing->profile->settings;
    ExploreSummary summary = exploration_summary(listing->exploration);
    if (summary.limit == LIMIT_NONE) {
        text_add(out, "Complete: all schedules explored");
    } else {
        text_add(out, "Incomplete: stopped by ");
        notation_add_limit(out, summary.limit);
        text_printf(out, " after %" PRIu64 " states", summary.states);
    }
    text_add(out, ", with ");
    spelling_add_value(out, settings, SETTING_TIMERS);
    text_printf(out, " timers and %" PRIu32 " worker%s%s.", settings->workers,
                settings->workers == 1 ? "" : "s",
                settings->entry_thread == ENTRY_SHARED ? "" : " beside the entry's thread");
}

static void add_text(Text *out, const Listing *listing) {
    Outcomes outcomes = {0};
    exploration_list(listing->exploration, listing->most, &outcomes);
    for (size_t i = 0; i < outcomes.count; i++)
        add_outcome(out, listing, &outcomes.items[i]);
    if (outcomes.count == listing->most)
        add_unlisted_deadlock(out, listing, &outcomes);
    add_endless_run(out, listing);

    Text summary = {0};
    add_count(&summary, listing, outcomes.count);
    add_completeness(&summary, listing);
    text_add(out, out->length > 0 ? "\n" : "");
    wrap_add(out, summary.bytes, 0, 0);
    text_free(&summary);
    outcomes_free(&outcomes);
}

static void add_json(Text *out, const Listing *listing) {
    const Profile *profile = listing->profile;
    json_t *object = json_pack("{so so so}", "profile", json_of_string(profile->name), "timers",
                               json_of_setting(&profile->settings, SETTING_TIMERS), "workers",
                               json_of_setting(&profile->settings, SETTING_WORKERS));
    if (profile_is_changed(profile))
        json_object_set_new(object, "changes", json_of_changes(profile));
    json_object_update_new(object,
                           json_of_exploration(listing->exploration, listing->most, profile->root));
    output_add_json(out, object);
}

static Status status_of(const Listing *listing) {
    if (exploration_summary(listing->exploration).limit != LIMIT_NONE)
        return STATUS_INCOMPLETE;
    const char *count = exploration_count(listing->exploration);
    return listing->find && count && strcmp(count, "0") == 0 ? STATUS_FAILED : STATUS_DONE;
}

static Status explore_main(const Arguments *arguments) {
    Profile profile = {0};
    Script script = {0};
    ExploreOptions options = {.limits = LIMITS_DEFAULT,
                              .max_states = EXPLORE_DEFAULT_STATES,
                              .find = option_text(arguments, OPTION_FIND)};
    uint64_t most;
    uint64_t jobs = parallel_threads();
    Status status = STATUS_BAD_INPUT;
    if (input_search_limits(&options, arguments) && input_most_outcomes(&most, arguments) &&
        option_number(arguments, OPTION_JOBS, 1, PARALLEL_MAX_THREADS, &jobs) &&
        input_script_and_profile(&script, &profile, arguments)) {
        options.jobs = (size_t)jobs;
        client()->watch(&options, "states");
        Listing listing = {&profile, explore(script.bytecode, &profile.settings, &options),
                           options.find, most, script.bytecode};
        client()->unwatch();

        Text out = {0};
        (option_given(arguments, OPTION_JSON) ? add_json : add_text)(&out, &listing);
        output_text(&out);
        status = status_of(&listing);
        exploration_free(listing.exploration);
    }
    script_free(&script);
    profile_free(&profile);
    return status;
}

const Command explore_command = {
    .name = "explore",
    .usage = "FILE -p PROFILE",
    .summary = "list every outcome that a program can have under one runtime",
    .details =
        "Tries every schedule and lists each outcome, the default one first, with a schedule "
        "that `run --schedule` replays. It also finds deadlocks and runs that never end. "
        "A limit or Ctrl-C gives what was found so far, marked incomplete. "
        "A large search uses every core, and gives the same answer on any number.",
    .options = TAKES_PROFILE | TAKES_PROGRAM | TAKES(FIND) | TAKES(JSON) | TAKES(MAX_OUTCOMES) |
               TAKES(JOBS) | TAKES(OUT) | TAKES_SEARCH_LIMITS,
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = explore_main,
};
