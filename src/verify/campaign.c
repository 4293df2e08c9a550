#include "verify/campaign.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "generate/generate.h"
#include "lang/lang.h"
#include "os/process.h"
#include "translate/translate.h"
#include "verify/shrink.h"

/* A candidate gets enough runs for a mismatch that not every run shows. */
enum { PROGRAMS_PER_BUILD = 125, LEAST_SHRINKING_RUNS = 4, SHOWN_UNSEEN = 3 };

/* A program that the campaign made itself. Without bytecode, it is not valid. */
typedef struct {
    uint64_t seed;
    Text text;
    Program *program;
    Bytecode *bytecode;
    Trial trial;
} Specimen;

static Specimen *specimen_create(const char *text, uint32_t runs) {
    Specimen *specimen = memory_alloc(sizeof *specimen);
    Source source;
    Diagnostics diagnostics = {0};
    text_add(&specimen->text, text);
    source_init(&source, "generated", text, strlen(text));
    specimen->program = lang_parse(&source, NULL, &diagnostics);
    if (specimen->program)
        specimen->bytecode = compile_program(specimen->program, &diagnostics);
    specimen->trial = (Trial){specimen->program, specimen->bytecode,
                              .runs_wanted = specimen->bytecode ? runs : 0};
    diagnostics_free(&diagnostics);
    source_free(&source);
    return specimen;
}

static void specimen_destroy(Specimen *specimen) {
    if (!specimen)
        return;
    trial_free(&specimen->trial);
    bytecode_free(specimen->bytecode);
    program_free(specimen->program);
    text_free(&specimen->text);
    free(specimen);
}

static bool run_trials(const Campaign *campaign, const Trials *trials, Text *error) {
    return runtime_run(campaign->runtime, trials->items, trials->count, campaign->settings,
                       campaign->judge.search.limits, error);
}

typedef struct {
    const Campaign *campaign;
    uint32_t runs;
    bool may_raise_error; /* or else a cut has only made the program ill-typed */
    Specimen *smallest;   /* of those that have shown a mismatch; NULL until one has */
    Text *error;
} Shrinking;

static bool test_candidates(void *context, const Text *candidates, size_t count, bool *holds) {
    Shrinking *shrinking = context;
    const Campaign *campaign = shrinking->campaign;
    Specimen **specimens = memory_alloc((count + 1) * sizeof(Specimen *));
    Trials trials = {0};
    for (size_t i = 0; i < count; i++) {
        specimens[i] = specimen_create(text_string(&candidates[i]), shrinking->runs);
        ARRAY_PUSH(trials, &specimens[i]->trial);
    }
    bool ran = run_trials(campaign, &trials, shrinking->error);
    JudgeOptions judge = campaign->judge;
    judge.most_unseen = SHOWN_UNSEEN;
    for (size_t i = 0; i < count; i++) {
        Specimen *spare = specimens[i];
        trial_judge(&spare->trial, campaign->settings, &judge);
        holds[i] = spare->trial.verdict == VERDICT_MISMATCH &&
                   (shrinking->may_raise_error || !spare->trial.raises_error);
        if (holds[i] &&
            (!shrinking->smallest || spare->text.length < shrinking->smallest->text.length)) {
            spare = shrinking->smallest;
            shrinking->smallest = specimens[i];
        }
        specimen_destroy(spare);
    }
    ARRAY_FREE(trials);
    free(specimens);
    return ran;
}

static bool report_mismatch(Campaign *campaign, Specimen *specimen, Text *error) {
    trial_plan(&specimen->trial, campaign->settings, campaign->judge.search.limits);
    uint32_t runs = campaign->runs > LEAST_SHRINKING_RUNS ? campaign->runs : LEAST_SHRINKING_RUNS;
    Shrinking shrinking = {campaign, runs, specimen->trial.raises_error, NULL, error};
    if (campaign->totals.mismatches <= campaign->most_shrunk) {
        Text text = {0};
        text_add(&text, specimen->text.bytes);
        shrink_program(&text, test_candidates, &shrinking);
        text_free(&text);
    }
    const Specimen *shown = shrinking.smallest ? shrinking.smallest : specimen;
    bool go_on = campaign->on_mismatch(campaign, specimen->seed, &shown->text, &shown->trial);
    specimen_destroy(shrinking.smallest);
    return go_on && error->length == 0;
}

static bool keep_runs(const Campaign *campaign, Trial *const *trials, size_t count, Text *error) {
    if (count == 0 ||
        journal_add(campaign->journal, trials, count, campaign->runtime->version.bytes))
        return true;
    text_printf(error, "cannot write in %s: %s", campaign->journal->folder, strerror(errno));
    return false;
}

static bool judge_specimen(Campaign *campaign, Specimen *specimen, Text *error) {
    Trial *trial = &specimen->trial;
    Totals *totals = &campaign->totals;
    uint32_t runs = trial->runs;
    if (!runtime_judge(campaign->runtime, trial, campaign->settings, &campaign->judge, error) ||
        !keep_runs(campaign, &trial, trial->runs != runs, error) || process_interrupted())
        return false;
    totals->programs++;
    totals->runs += trial->runs;
    totals->late_runs += trial->late_runs;
    totals->undecided += trial->verdict == VERDICT_UNDECIDED;
    totals->mismatches += trial->verdict == VERDICT_MISMATCH;
    if (trial->verdict == VERDICT_UNDECIDED)
        campaign->on_undecided(campaign, specimen->seed, trial);
    if (trial->predicted > 0) {
        totals->counted++;
        totals->share_seen += (double)trial_seen(trial) / trial->predicted;
    }
    return (trial->verdict != VERDICT_MISMATCH || report_mismatch(campaign, specimen, error)) &&
           campaign->on_progress(campaign);
}

static Specimen *generate_specimen(const Campaign *campaign, uint64_t index, uint32_t features) {
    uint64_t seed = campaign->first_seed + campaign->shard - 1 + index * campaign->shards;
    Text text = {0};
    generate_program(&(GenerateOptions){seed, campaign->size, 0, features}, &text);
    Specimen *specimen = specimen_create(text.bytes, campaign->runs);
    specimen->seed = seed;
    text_free(&text);
    return specimen;
}

static bool run_batch(Campaign *campaign, size_t count, uint32_t features, Text *error) {
    Specimen *specimens[PROGRAMS_PER_BUILD];
    Trials fresh = {0};
    for (size_t i = 0; i < count; i++) {
        specimens[i] = generate_specimen(campaign, campaign->totals.programs + i, features);
        journal_recall(campaign->journal, &specimens[i]->trial);
        if (specimens[i]->trial.runs < campaign->runs)
            ARRAY_PUSH(fresh, &specimens[i]->trial);
    }
    bool go_on =
        run_trials(campaign, &fresh, error) && keep_runs(campaign, fresh.items, fresh.count, error);
    for (size_t i = 0; i < count; i++) {
        go_on = go_on && judge_specimen(campaign, specimens[i], error);
        specimen_destroy(specimens[i]);
    }
    ARRAY_FREE(fresh);
    return go_on;
}

uint64_t campaign_length(const Campaign *campaign) {
    return (campaign->count + campaign->shards - campaign->shard) / campaign->shards;
}

bool campaign_run(Campaign *campaign, Text *error) {
    uint32_t features = target_generator_features(campaign->runtime->target);
    bool go_on = campaign->on_progress(campaign);
    for (uint64_t left;
         go_on && (left = campaign_length(campaign) - campaign->totals.programs) > 0;)
        go_on = run_batch(campaign, left < PROGRAMS_PER_BUILD ? left : PROGRAMS_PER_BUILD, features,
                          error);
    return go_on;
}
