#include "verify/trial.h"

#include <math.h>
#include <string.h>

/* In real seconds: the step between two instants, the length of a run above which that step may
 * stand for more than a second, and the longest run. */
static const double TICK = 0.1, COMFORTABLE_RUN = 3, LONGEST_RUN = 120;

typedef struct {
    Time last, smallest_step;
    Time floor; /* the shortest timer: `sleep(0)` takes that long in Node, at any scale */
} Pace;

static bool note_time(void *context, const Event *event) {
    Pace *pace = context;
    if (event->time - pace->last > pace->floor && event->time - pace->last < pace->smallest_step)
        pace->smallest_step = event->time - pace->last;
    pace->last = event->time;
    return true;
}

static void plan(Trial *trial, const Settings *settings, Limits limits) {
    Pace pace = {.smallest_step = TIME_NEVER,
                 .floor = (Time)settings->timer_floor * (TIME_SECOND / 1000000)};
    Machine *machine = machine_create(trial->bytecode, settings, limits);
    machine_set_sink(machine, (Sink){EVENTS_SCHEDULING | EVENTS_OUTPUT, note_time, &pace});
    machine_run(machine);
    bool ends = machine_ending(machine) != ENDING_LIMIT;
    bool is_refused = trial->original && machine_ending(machine) == ENDING_UNSUPPORTED;
    trial->raises_error = machine_has_raised_error(machine) && !trial->original;
    machine_destroy(machine);

    trial->ties_are_ordered = settings->equal_deadlines == TIES_AS_CREATED;
    trial->duration = time_in_seconds(pace.last);
    double step = fmax(1, trial->duration * TICK / COMFORTABLE_RUN);
    trial->scale =
        trial->original ? 1 : TICK / fmin(step, (double)pace.smallest_step / TIME_SECOND);
    if (is_refused)
        text_add(&trial->trouble, "its default run is unsupported in the model, so it was not run");
    else if (!ends)
        text_add(&trial->trouble, "a limit stopped its default run in the model");
    else if (trial->duration * trial->scale > LONGEST_RUN)
        text_printf(&trial->trouble, "%s would %stake over %.0f s",
                    trial->original ? "a run" : "keeping its timers apart",
                    trial->original ? "" : "make a run ", LONGEST_RUN);
}

bool trial_plan(Trial *trial, const Settings *settings, Limits limits) {
    if (trial->scale == 0)
        plan(trial, settings, limits);
    return trial->trouble.length == 0;
}

void trial_add_runs(Trial *trial, Outcome *outcome, uint32_t runs) {
    trial->runs += runs;
    size_t index = 0;
    while (index < trial->tallies.count &&
           !outcome_equal(&trial->tallies.items[index].outcome, outcome))
        index++;
    if (index == trial->tallies.count)
        ARRAY_PUSH(trial->tallies, (Tally){.outcome = *outcome});
    else
        outcome_free(outcome);
    trial->tallies.items[index].runs += runs;
    *outcome = (Outcome){0};
}

static int by_frequency(const void *a, const void *b) {
    const Tally *first = a, *second = b;
    if (first->runs != second->runs)
        return first->runs > second->runs ? -1 : 1;
    return strcmp(text_string(&first->outcome.output), text_string(&second->outcome.output));
}

/* A query for runs that print the lines of an outcome, or stop at some of them as unsupported. */
typedef struct {
    const Outcome *outcome;
    Ending ending;
} Likeness;

static uint32_t follow_line(void *context, uint32_t seen, const char *line, size_t length) {
    const Outcome *outcome = ((const Likeness *)context)->outcome;
    size_t wanted_length = 0;
    const char *wanted =
        seen < outcome->line_starts.count ? outcome_line(outcome, seen, &wanted_length) : NULL;
    return wanted && wanted_length == length && memcmp(wanted, line, length) == 0 ? seen + 1
                                                                                  : UINT32_MAX - 1;
}

static bool ends_alike(void *context, uint32_t seen, Ending ending, const char *error) {
    const Likeness *likeness = context;
    size_t lines = likeness->outcome->line_starts.count;
    (void)error;
    return ending == likeness->ending &&
           (ending == ENDING_UNSUPPORTED ? seen <= lines : seen == lines);
}

static bool has_like(Exploration *exploration, const Outcome *outcome, Ending ending) {
    Outcome found = {0};
    bool has = exploration_query(
        exploration, (Query){follow_line, ends_alike, &(Likeness){outcome, ending}}, &found);
    outcome_free(&found);
    return has;
}

/* A real runtime words an uncaught error in its own way, and Node fails on a module that cannot
 * end. */
static Verdict verdict_of(const Trial *trial, Exploration *exploration, const Outcome *outcome) {
    bool has_failed = trial->original && outcome->ending == ENDING_ERROR;
    if (exploration_contains(exploration, outcome) ||
        (has_failed && (has_like(exploration, outcome, ENDING_ERROR) ||
                        (trial->program->language != LANGUAGE_PYTHON &&
                         has_like(exploration, outcome, ENDING_DEADLOCK)))))
        return VERDICT_PREDICTED;
    bool complete = exploration_summary(exploration).limit == LIMIT_NONE &&
                    !(trial->original && has_like(exploration, outcome, ENDING_UNSUPPORTED));
    return complete && outcome->ending != ENDING_LIMIT ? VERDICT_MISMATCH : VERDICT_UNDECIDED;
}

/* A search for one output is far smaller than one for all. */
static Verdict search_for(const Trial *trial, const Outcome *outcome, const Settings *settings,
                          ExploreOptions options) {
    Text words = {0};
    for (size_t i = 0; i < outcome->line_starts.count; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        text_add(&words, i ? " " : "");
        text_append(&words, line, length);
    }
    options.find = text_string(&words);
    Exploration *exploration = explore(trial->bytecode, settings, &options);
    Verdict verdict = verdict_of(trial, exploration, outcome);
    exploration_free(exploration);
    text_free(&words);
    return verdict;
}

static bool is_seen_as(const Trial *trial, const Outcome *real, const Outcome *predicted) {
    Outcome reworded = *real;
    if (trial->original && real->ending == ENDING_ERROR)
        reworded.error = predicted->error;
    return outcome_equal(&reworded, predicted);
}

static void list_unseen(Trial *trial, Exploration *exploration, size_t most) {
    Outcomes listed = {0};
    exploration_list(exploration, most + trial->tallies.count, &listed);
    for (size_t i = 0; i < listed.count && trial->unseen.count < most; i++) {
        bool seen = false;
        for (size_t j = 0; j < trial->tallies.count && !seen; j++)
            seen = is_seen_as(trial, &trial->tallies.items[j].outcome, &listed.items[i]);
        if (!seen) {
            ARRAY_PUSH(trial->unseen, listed.items[i]);
            listed.items[i] = (Outcome){0};
        }
    }
    outcomes_free(&listed);
}

void trial_judge(Trial *trial, const Settings *settings, const JudgeOptions *options) {
    trial->verdict = trial->runs < trial->runs_wanted ? VERDICT_UNDECIDED : VERDICT_PREDICTED;
    outcomes_free(&trial->unseen);
    if (trial->runs == 0)
        return;
    qsort(trial->tallies.items, trial->tallies.count, sizeof(Tally), by_frequency);
    ExploreOptions counting = options->search;
    if (options->states_to_count < counting.max_states)
        counting.max_states = options->states_to_count;
    Exploration *exploration = explore(trial->bytecode, settings, &counting);
    if (exploration_summary(exploration).limit == LIMIT_NONE) {
        const char *count = exploration_count(exploration);
        trial->predicted = count ? strtod(count, NULL) : INFINITY;
    }
    for (Tally *tally = trial->tallies.items; tally <= &ARRAY_LAST(trial->tallies); tally++) {
        tally->verdict = verdict_of(trial, exploration, &tally->outcome);
        if (tally->verdict == VERDICT_UNDECIDED && tally->outcome.ending != ENDING_LIMIT &&
            trial->predicted == 0)
            tally->verdict = search_for(trial, &tally->outcome, settings, options->search);
        if (tally->verdict > trial->verdict)
            trial->verdict = tally->verdict;
    }
    if (options->most_unseen > 0)
        list_unseen(trial, exploration, options->most_unseen);
    exploration_free(exploration);
}

bool trial_doubt(Trial *trial, const Settings *settings, const JudgeOptions *options) {
    Settings loose = *settings;
    loose.timers = TIMERS_LOOSE;
    bool any = false;
    for (size_t i = 0; i < trial->tallies.count; i++) {
        Tally *tally = &trial->tallies.items[i];
        tally->is_doubtful =
            tally->verdict == VERDICT_MISMATCH && tally->runs == 1 &&
            search_for(trial, &tally->outcome, &loose, options->search) == VERDICT_PREDICTED;
        any |= tally->is_doubtful;
    }
    return any;
}

void trial_drop_doubtful(Trial *trial) {
    for (size_t i = trial->tallies.count; i-- > 0;) {
        Tally *tally = &trial->tallies.items[i];
        if (!tally->is_doubtful || tally->runs > 1)
            continue;
        ARRAY_PUSH(trial->set_aside, tally->outcome);
        *tally = trial->tallies.items[--trial->tallies.count];
        trial->runs--;
        trial->late_runs++;
    }
}

size_t trial_seen(const Trial *trial) {
    size_t seen = 0;
    for (size_t i = 0; i < trial->tallies.count; i++)
        seen += trial->tallies.items[i].verdict == VERDICT_PREDICTED;
    return seen;
}

void trial_free(Trial *trial) {
    for (size_t i = 0; i < trial->tallies.count; i++)
        outcome_free(&trial->tallies.items[i].outcome);
    ARRAY_FREE(trial->tallies);
    diagnostics_free(&trial->refusals);
    text_free(&trial->trouble);
    outcomes_free(&trial->set_aside);
    outcomes_free(&trial->unseen);
}
