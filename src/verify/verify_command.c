/* `verify`: holds the model against real runs of the user's programs. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "os/process.h"
#include "render/json.h"
#include "results/input.h"
#include "results/output.h"
#include "results/real_target.h"
#include "verify/journal.h"
#include "verify/real.h"

enum { DEFAULT_RUNS = 10, DEFAULT_UNSEEN = 3, STATES_TO_COUNT = 200000 };

typedef struct {
    const Arguments *arguments;
    RealOptions options;
    Script *scripts;
    size_t script_count;
    bool has_own_runtimes; /* each program is real code, and is run on its own runtime alone */
    json_t *json;          /* by profile, or NULL for text */
    size_t pairs[VERDICT_MISMATCH + 1], refused, skipped_profiles;
    Status status;
} Verification;

static const char *const VERDICTS[] = {"ok", "undecided", "mismatch"};

static json_t *json_of_trial(const Trial *trial, const Script *script) {
    json_t *outcomes = json_array();
    for (size_t i = 0; i < trial->tallies.count; i++) {
        const Tally *tally = &trial->tallies.items[i];
        json_t *outcome = journal_tally(tally);
        json_object_set_new(outcome, "verdict", json_string(VERDICTS[tally->verdict]));
        json_array_append_new(outcomes, outcome);
    }
    json_t *set_aside = json_array();
    for (size_t i = 0; i < trial->set_aside.count; i++)
        json_array_append_new(set_aside,
                              journal_tally(&(Tally){trial->set_aside.items[i], .runs = 1}));
    bool is_refused = trial->refusals.error_count > 0;
    bool is_counted = trial->predicted > 0 && isfinite(trial->predicted);
    return json_pack("{so ss sI sI so so so so* so*}", "file", json_of_string(script->source.name),
                     "verdict", is_refused ? "refused" : VERDICTS[trial->verdict], "runs",
                     (json_int_t)trial->runs, "late", (json_int_t)trial->late_runs, "outcomes",
                     outcomes, "set_aside", set_aside, "predicted",
                     is_counted ? json_real(trial->predicted) : json_null(), "refusals",
                     is_refused ? json_of_diagnostics(&trial->refusals) : NULL, "trouble",
                     trial->trouble.length ? json_of_text(&trial->trouble) : NULL);
}

static void show_trial(const Trial *trial, const Script *script) {
    Text out = {0};
    text_add(&out, "  ");
    text_append_printable(&out, script->source.name, strlen(script->source.name));
    if (trial->refusals.error_count > 0) {
        const Diagnostic *first = &trial->refusals.list.items[0];
        text_printf(&out, ":%u: skipped: %s", first->at.line, first->message);
    } else {
        text_printf(&out, ": %s", VERDICTS[trial->verdict]);
    }
    if (trial->trouble.length > 0)
        text_printf(&out, ": %s", trial->trouble.bytes);
    if (trial->late_runs > 0)
        text_printf(&out, " (late and repeated: %u)", trial->late_runs);
    text_add(&out, "\n");
    real_add_outcomes(&out, trial, "  ");
    if (trial->verdict == VERDICT_MISMATCH && trial->raises_error)
        text_add(
            &out,
            "    The program meets one of the language's own errors, such as a wrong type "
            "or an overflow.\n    A translation may word that differently, or not raise it.\n");
    output_text(&out);
    client()->flush();
}

static void judge_all(Verification *v, const Profile *profile, Runtime *runtime, Trial *trials) {
    json_t *programs = json_array();
    if (!v->json) {
        Text title = {0};
        text_printf(&title, "%s, on %s\n", profile->name, runtime->version.bytes);
        output_text(&title);
    }
    for (size_t i = 0; i < v->script_count && !process_interrupted(); i++) {
        if (v->has_own_runtimes && !trials[i].original)
            continue;
        Text error = {0};
        if (!runtime_judge(runtime, &trials[i], &profile->settings, &v->options.judge, &error))
            real_report(profile, &error);
        text_free(&error);
        if (trials[i].refusals.error_count > 0) {
            v->refused++;
        } else {
            v->pairs[trials[i].verdict]++;
            v->status = real_worse(v->status, real_status(trials[i].verdict));
        }
        if (v->json)
            json_array_append_new(programs, json_of_trial(&trials[i], &v->scripts[i]));
        else
            show_trial(&trials[i], &v->scripts[i]);
    }
    if (v->json)
        json_object_set_new(
            v->json, profile->name,
            json_pack("{so sO}", "runtime", json_of_text(&runtime->version), "programs", programs));
    else
        putchar('\n');
    json_decref(programs);
}

/* The wait would otherwise look like a hang. */
static void warn_if_slow(const Verification *v, const Profile *profile, const Script *script,
                         Trial *trial) {
    enum { PATIENCE_SECONDS = 15 };
    if ((trial->original || !script->program->runtime) &&
        trial_plan(trial, &profile->settings, v->options.judge.search.limits) &&
        trial->duration * trial->scale > PATIENCE_SECONDS)
        fail("%s: a run of %s takes about %.0f s%s", profile->name, script->source.name,
             trial->duration * trial->scale,
             trial->original ? "" : ", to keep its closest timers apart");
}

static void verify_on(Verification *v, const Profile *profile, Runtime *runtime) {
    Trial *trials = memory_alloc(v->script_count * sizeof *trials);
    Trial **pointers = memory_alloc(v->script_count * sizeof(Trial *));
    for (size_t i = 0; i < v->script_count; i++) {
        trials[i] = (Trial){v->scripts[i].program, v->scripts[i].bytecode,
                            .runs_wanted = (uint32_t)v->options.runs};
        const char *own = v->scripts[i].program->runtime;
        if (own && strcmp(own, runtime->target->name) == 0)
            trials[i].original = &v->scripts[i].source;
        pointers[i] = &trials[i];
        warn_if_slow(v, profile, &v->scripts[i], &trials[i]);
    }
    Text error = {0};
    if (runtime_run(runtime, pointers, v->script_count, &profile->settings,
                    v->options.judge.search.limits, &error)) {
        judge_all(v, profile, runtime, trials);
    } else if (!process_interrupted()) {
        real_report(profile, &error);
        v->skipped_profiles++;
        v->status = real_worse(v->status, STATUS_BAD_INPUT);
    }
    for (size_t i = 0; i < v->script_count; i++)
        trial_free(&trials[i]);
    text_free(&error);
    free(pointers);
    free(trials);
}

static void show_summary(const Verification *v) {
    Text out = {0};
    if (v->json) {
        bool complete = v->pairs[VERDICT_UNDECIDED] == 0 && v->skipped_profiles == 0;
        output_add_json(&out,
                        json_pack("{sO sI sb}", "profiles", v->json, "mismatches",
                                  (json_int_t)v->pairs[VERDICT_MISMATCH], "complete", complete));
    } else {
        text_printf(&out, "Ok: %zu. Mismatches: %zu.", v->pairs[VERDICT_PREDICTED],
                    v->pairs[VERDICT_MISMATCH]);
        if (v->pairs[VERDICT_UNDECIDED])
            text_printf(&out, " Undecided: %zu.", v->pairs[VERDICT_UNDECIDED]);
        if (v->refused)
            text_printf(&out, " Without a translation: %zu.", v->refused);
        if (v->skipped_profiles)
            text_printf(&out, " Runtimes not run: %zu.", v->skipped_profiles);
        text_add(&out, "\n");
    }
    output_text(&out);
}

static void verify_all(Verification *v, const Profiles *profiles) {
    process_hold_signals();
    for (size_t i = 0; i < profiles->count && !process_interrupted(); i++) {
        Runtime runtime;
        if (real_open(&runtime, &profiles->items[i], &v->options, v->arguments)) {
            verify_on(v, &profiles->items[i], &runtime);
        } else {
            v->skipped_profiles++;
            v->status = real_worse(v->status, STATUS_INCOMPLETE);
        }
        runtime_close(&runtime);
    }
    process_release_signals();
    if (v->pairs[VERDICT_PREDICTED] == 0) /* nothing has been shown to hold */
        v->status = real_worse(v->status, STATUS_INCOMPLETE);
    show_summary(v);
}

static bool takes_own_runtimes(const Verification *v) {
    for (size_t i = 0; i < v->script_count; i++)
        if (!v->scripts[i].program->runtime)
            return false;
    return !option_given(v->arguments, OPTION_PROFILE);
}

static bool load_own_runtimes(const Verification *v, Profiles *profiles) {
    profiles_free(profiles);
    bool usable = true;
    for (size_t i = 0; i < v->script_count && usable; i++)
        usable = input_profile_once(profiles, v->scripts[i].program->runtime, v->arguments) &&
                 real_target(&ARRAY_LAST(*profiles), v->arguments);
    return usable;
}

static Status verify_main(const Arguments *arguments) {
    Verification v = {
        .arguments = arguments,
        .options = {DEFAULT_RUNS,
                    RUNTIME_DEFAULT_JOBS,
                    {{.limits = LIMITS_DEFAULT, .max_states = EXPLORE_DEFAULT_STATES},
                     STATES_TO_COUNT,
                     0}},
        .script_count = arguments->operands.count,
        .scripts = memory_alloc(arguments->operands.count * sizeof(Script)),
        .json = option_given(arguments, OPTION_JSON) ? json_object() : NULL,
    };
    Profiles profiles = {0};
    uint64_t most_unseen = DEFAULT_UNSEEN;
    bool usable = real_profiles(&profiles, arguments) && real_options(&v.options, arguments) &&
                  option_number(arguments, OPTION_UNSEEN, 0, UINT32_MAX, &most_unseen);
    v.options.judge.most_unseen = most_unseen;
    for (size_t i = 0; usable && i < v.script_count; i++)
        usable = input_script(&v.scripts[i], arguments->operands.items[i], arguments);
    v.has_own_runtimes = usable && takes_own_runtimes(&v);
    if (v.has_own_runtimes)
        usable = load_own_runtimes(&v, &profiles);
    if (usable)
        verify_all(&v, &profiles);
    for (size_t i = 0; i < v.script_count; i++)
        script_free(&v.scripts[i]);
    free(v.scripts);
    json_decref(v.json);
    profiles_free(&profiles);
    return usable ? v.status : STATUS_BAD_INPUT;
}

const Command verify_command = {
    .name = "verify",
    .usage = "FILE... [-p A,B,...]",
    .summary = "run programs on the real runtimes, and hold the model against them",
    .details =
        "Translates the programs, builds them once for each runtime and runs each 10 times, "
        "with time scaled down. It shows every real outcome with its number of runs, beside "
        "the model's outcomes. A real outcome that the model lacks is a mismatch. A run that "
        "a busy machine made late is repeated. It needs python3, node, dotnet, swiftc and "
        "cargo on PATH, and skips the runtimes that are missing.\n\n"
        "A Python or JavaScript file is run as it is, in real time, on its own runtime.",
    .options = TAKES_REAL_RUNS | TAKES_PROGRAM | TAKES(UNSEEN) | TAKES(JSON) | TAKES(OUT),
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = verify_main,
};
