#include "results/tracing.h"

#include <string.h>

#include "explore/notation.h"
#include "results/output.h"
#include "results/requested_schedule.h"

/* Appends the profile that a schedule names. False, in silence, if it cannot be read. */
static bool add_root(Text *root, const char *text) {
    Schedule schedule = {0};
    Text error = {0};
    bool valid = schedule_parse(&schedule, text, root, &error);
    schedule_free(&schedule);
    text_free(&error);
    return valid;
}

static bool is_for(const char *schedule, const Profile *profile) {
    Text root = {0};
    bool fits = add_root(&root, schedule) && strcmp(root.bytes, profile->root) == 0;
    text_free(&root);
    return fits;
}

static bool has_profile_for(const Profiles *profiles, const char *schedule) {
    for (size_t i = 0; i < profiles->count; i++)
        if (is_for(schedule, &profiles->items[i]))
            return true;
    return false;
}

/* Without -p, the schedules say which profiles are meant, or else a Python or JavaScript file will.
 */
static bool load_profiles(Profiles *profiles, const Arguments *arguments) {
    const Words *schedules = &arguments->values[OPTION_SCHEDULE];
    bool valid = true;
    for (size_t i = 0; valid && !option_given(arguments, OPTION_PROFILE) && i < schedules->count;
         i++) {
        Text root = {0};
        if (!has_profile_for(profiles, schedules->items[i]) && add_root(&root, schedules->items[i]))
            valid = input_named_profile(profiles, root.bytes, arguments);
        text_free(&root);
    }
    if (!valid || profiles->count > 0)
        return valid;
    bool takes_own = !option_given(arguments, OPTION_PROFILE) && input_is_foreign(arguments);
    return takes_own || input_profiles(profiles, arguments);
}

/* Adds the run that the options give when `schedule`, which may be NULL, is their only one. */
static bool add_run(Tracing *tracing, const Profile *profile, const Arguments *arguments,
                    const char *schedule) {
    Arguments narrowed = *arguments;
    RequestedSchedule requested;
    narrowed.values[OPTION_SCHEDULE] = (Words){&schedule, schedule != NULL, 0};
    bool valid = requested_schedule_load(&requested, &narrowed, profile, tracing->trace.bytecode,
                                         tracing->trace.limits);
    ARRAY_PUSH(tracing->trace.runs, (TracedRun){.profile = profile,
                                                .schedule = requested.schedule,
                                                .seeded = requested.seeded,
                                                .seed = requested.seed});
    return valid;
}

static bool add_scheduled(Tracing *tracing, const Profile *profile, const Arguments *arguments) {
    const Words *schedules = &arguments->values[OPTION_SCHEDULE];
    size_t before = tracing->trace.runs.count;
    for (size_t i = 0; i < schedules->count; i++) {
        /* One that fits no profile is tried too, so that its fault is reported. */
        const char *schedule = schedules->items[i];
        if ((is_for(schedule, profile) || !has_profile_for(&tracing->profiles, schedule)) &&
            !add_run(tracing, profile, arguments, schedule))
            return false;
    }
    return tracing->trace.runs.count > before || add_run(tracing, profile, arguments, NULL);
}

/* A profile that has no such outcome is left out, with a message. */
static bool add_found(Tracing *tracing, const Profile *profile, const Arguments *arguments) {
    ExploreOptions options = tracing->search;
    Outcomes found = {0};
    Text text = {0};
    options.find = option_text(arguments, OPTION_FIND);
    client()->watch(&options, "states");
    Exploration *exploration = explore(tracing->script.bytecode, &profile->settings, &options);
    client()->unwatch();
    exploration_list(exploration, 1, &found);

    Limit limit = exploration_summary(exploration).limit;
    if (found.count > 0) {
        ARRAY_PUSH(tracing->trace.runs,
                   (TracedRun){profile, .schedule = schedule_copy(&found.items[0].schedule)});
    } else if (limit == LIMIT_NONE) {
        fail("%s never prints `%s`", profile->label, options.find);
    } else {
        notation_add_limit(&text, limit);
        fail("the search for `%s` under %s was stopped by %s", options.find, profile->label,
             text.bytes);
        tracing->incomplete = true;
    }
    text_free(&text);
    outcomes_free(&found);
    exploration_free(exploration);
    return true;
}

/* The runs of one profile are adjacent. */
static void label_runs(Trace *trace) {
    size_t number = 0;
    for (size_t i = 0; i < trace->runs.count; i++) {
        TracedRun *run = &trace->runs.items[i];
        number = i > 0 && run[-1].profile == run->profile ? number + 1 : 1;
        text_add(&run->label, run->profile->name);
        if (number > 1 || (i + 1 < trace->runs.count && run[1].profile == run->profile))
            text_printf(&run->label, "/%zu", number);
    }
}

/* A view may stop a replay early, which leaves answers unread and is no fault. */
static void abandon_recording(Outside *outside) {
    if (outside->os)
        outside->os->destroy(outside->os);
    outside->os = NULL;
    text_clear(&outside->problem);
    outside_close(outside);
}

static bool open_recording(Tracing *tracing) {
    bool is_open = outside_open(&tracing->outside, tracing->arguments, tracing->trace.source,
                                tracing->profiles.items);
    outside_attach(&tracing->outside, tracing->trace.machine, tracing->profiles.items);
    return is_open;
}

static void rewind_recording(void *context) {
    Tracing *tracing = context;
    abandon_recording(&tracing->outside);
    open_recording(tracing);
}

/* Replays the whole recording in silence, so that a fault is reported before anything is shown. */
static bool load_recording(Tracing *tracing) {
    Trace *trace = &tracing->trace;
    const TracedRun *run = trace->runs.items;
    const char *path = option_text(tracing->arguments, OPTION_REPLAY);
    if (trace->runs.count != 1)
        return fail(
            "--replay needs the one profile that the run was recorded with, as in `-p trio`");
    FileKind kind = client()->kind_of(path);
    if (kind != FILE_ABSENT && kind != FILE_REGULAR)
        return fail("%s must be a file, since it is read more than once", path);
    Chooser chooser = {.seeded = run->seeded, .seed = run->seed};
    trace_restart(trace, &run->profile->settings, (Sink){0});
    bool fits = open_recording(tracing) && chooser_run(&chooser, trace->machine);
    chooser_free(&chooser);
    trace->rewind = rewind_recording;
    trace->context = tracing;
    return outside_close(&tracing->outside) && fits;
}

/* A trace is output too: that of a runaway program would fill a disk before any other limit. */
static uint64_t most_steps_shown(Limits limits) {
    enum { BYTES_PER_STEP = 128, LEAST_STEPS = 1000 };
    uint64_t steps = limits.output / BYTES_PER_STEP;
    return steps > LEAST_STEPS ? steps : LEAST_STEPS;
}

Status tracing_load(Tracing *tracing, const Arguments *arguments) {
    Trace *trace = &tracing->trace;
    size_t level = LEVEL_SCHEDULING;
    tracing->arguments = arguments;
    tracing->search =
        (ExploreOptions){.limits = outside_limits(arguments), .max_states = EXPLORE_DEFAULT_STATES};
    if (!options_exclude(arguments, OPTION_FIND, OPTION_SEED) ||
        !options_exclude(arguments, OPTION_FIND, OPTION_SCHEDULE) ||
        !options_exclude(arguments, OPTION_FIND, OPTION_REPLAY) ||
        !option_choice(arguments, OPTION_LEVEL, level_names, LEVEL_COUNT, &level) ||
        !load_profiles(&tracing->profiles, arguments) ||
        !input_search_limits(&tracing->search, arguments) ||
        !input_script(&tracing->script, arguments->operands.items[0], arguments) ||
        (tracing->profiles.count == 0 &&
         !input_named_profile(&tracing->profiles, tracing->script.program->runtime, arguments)))
        return STATUS_BAD_INPUT;

    trace->source = &tracing->script.source;
    trace->bytecode = tracing->script.bytecode;
    trace->level = (Level)level;
    trace->limits = tracing->search.limits;
    trace->most_steps = most_steps_shown(tracing->search.limits);
    trace->machine = machine_create(trace->bytecode, &tracing->profiles.items[0].settings,
                                    tracing->search.limits);
    for (size_t i = 0; i < tracing->profiles.count; i++)
        if (!(option_given(arguments, OPTION_FIND) ? add_found : add_scheduled)(
                tracing, &tracing->profiles.items[i], arguments))
            return STATUS_BAD_INPUT;
    label_runs(trace);
    if (option_given(arguments, OPTION_REPLAY) && !load_recording(tracing))
        return STATUS_BAD_INPUT;
    if (trace->runs.count > 0)
        return STATUS_DONE;
    return tracing->incomplete ? STATUS_INCOMPLETE : STATUS_FAILED;
}

void tracing_free(Tracing *tracing) {
    trace_free(&tracing->trace);
    abandon_recording(&tracing->outside);
    profiles_free(&tracing->profiles);
    script_free(&tracing->script);
}
