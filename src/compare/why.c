#include "compare/why.h"

#include <inttypes.h>
#include <string.h>

#include "compare/blame_step.h"
#include "models/spelling.h"

enum {
    /* A trial that takes much longer than the two runs that it mixes has gone astray. */
    TRIAL_SLACK = 8,
    TRIAL_LEAST_STEPS = 10000,

    STEPS_PER_RESTART = 50, /* what a restart costs, in steps that would take as long */
};

/* A run under mixed settings, which should give the usual outcome of `to`. */
typedef struct {
    const Behaviour *from, *to;
    Machine *machine;
    size_t printed;
} Trial;

/* Ends a trial at its first wrong line. */
static bool on_trial_line(void *context, const Event *event) {
    Trial *trial = context;
    const Outcome *wanted = &trial->to->usual;
    size_t index = trial->printed++;
    return (wanted->ending == ENDING_LIMIT && index >= wanted->line_starts.count) ||
           behaviour_line_is(wanted, index, event->text, event->text_length);
}

static bool trial_ends_as_wanted(Trial *trial) {
    const Outcome *wanted = &trial->to->usual;
    if (machine_ending(trial->machine) != wanted->ending)
        return false;
    if (wanted->ending == ENDING_LIMIT)
        return machine_limit(trial->machine) != LIMIT_SINK;
    Outcome ended = {0};
    outcome_finish(&ended, trial->machine);
    bool same = trial->printed == wanted->line_starts.count &&
                strcmp(text_string(&ended.error), text_string(&wanted->error)) == 0;
    outcome_free(&ended);
    return same;
}

static bool gives_wanted_outcome(Inquiry *inquiry, const Settings *mixed) {
    Trial *trial = inquiry->context;
    trial->printed = 0;
    machine_restart(trial->machine, mixed);
    machine_run(trial->machine);
    inquiry->cost += STEPS_PER_RESTART + machine_steps(trial->machine);
    return trial_ends_as_wanted(trial);
}

/* The settings that only pick the usual schedule. */
static SettingSet usual_settings(void) {
    SettingSet set = 0;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        set |= setting_info(setting)->group == GROUP_USUAL ? SETTING_BIT(setting) : 0;
    return set;
}

static uint64_t steps_if_ended(const Behaviour *behaviour) {
    return behaviour->usual.ending == ENDING_LIMIT ? 0 : behaviour->usual_steps;
}

static Limits trial_limits(const Trial *trial, Limits limits) {
    uint64_t steps =
        TRIAL_LEAST_STEPS + TRIAL_SLACK * (steps_if_ended(trial->from) + steps_if_ended(trial->to));
    limits.steps = steps < limits.steps ? steps : limits.steps;
    return limits;
}

static void find_settings(Why *why, Trial *trial) {
    Inquiry inquiry = {&trial->from->settings, &trial->to->settings, gives_wanted_outcome, trial,
                       0};
    SettingSet suspects = blame_suspects(&inquiry);
    if (blame_is_enough(&inquiry, 0) || !blame_is_enough(&inquiry, suspects)) {
        why->verdict = WHY_UNKNOWN;
        return;
    }
    SettingSet usual = suspects & usual_settings();
    bool only_usual = usual != 0 && blame_is_enough(&inquiry, usual);
    SettingSet copied = only_usual ? usual : blame_fewest(&inquiry, &why->smallest);
    if ((copied & ~usual) == 0) {
        why->verdict = WHY_SCHEDULE;
        return;
    }
    why->verdict = WHY_SETTINGS;
    why->mixed = blame_mix(&inquiry, copied);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        why->copied[setting] = copied & SETTING_BIT(setting);
    blame_step_of_outcome(why, copied, trial->machine, trial->from, &trial->to->usual);
}

void why_explain(Why *why, const Behaviour *from, const Behaviour *to, Limits limits) {
    *why = (Why){0};
    if (behaviour_same_usual(from, to))
        return;

    Outcome witness = {0};
    why->possible = behaviour_allows(from, &to->usual, &witness);
    why->schedule = schedule_copy(&witness.schedule);
    outcome_free(&witness);
    if (why->possible && behaviour_allows(to, &from->usual, NULL)) {
        why->verdict = WHY_SCHEDULE;
        return;
    }

    Trial trial = {.from = from, .to = to};
    trial.machine = machine_create(from->bytecode, &from->settings, trial_limits(&trial, limits));
    machine_set_sink(trial.machine, (Sink){EVENTS_OUTPUT, on_trial_line, &trial});
    find_settings(why, &trial);
    machine_destroy(trial.machine);
}

void why_add_place(Text *out, const Why *why) {
    if (why->at.line > 0)
        text_printf(out, "line %" PRIu32, why->at.line);
    else
        text_add(out, "at exit");
}

void why_add_settings(Text *out, const Why *why) {
    const char *separator = "";
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (why->copied[setting]) {
            text_add(out, separator);
            spelling_add_setting(out, &why->mixed, setting);
            separator = ", ";
        }
    }
}

void why_free(Why *why) {
    text_free(&why->sentence);
    text_free(&why->instead);
    schedule_free(&why->schedule);
}
