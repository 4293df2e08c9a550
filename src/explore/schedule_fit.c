/* Holds a stored schedule against the program and the model as they are today. */
#include "compile/bytecode.h"
#include "explore/explore.h"
#include "models/rules.h"

static bool refuse_misfit(const Chooser *chooser, Text *error) {
    text_add(error, text_string(&chooser->misfit));
    return chooser->misfit.length == 0;
}

/* Version 2. */

enum { STEPS_TAKEN_FOR_ENDLESS = 2000000 };

typedef struct {
    Machine *machine;
    Chooser chooser;
    OutcomeCheck wanted, found;
} Trial;

static bool has_prefix(const Trial *trial) {
    return trial->wanted.is_prefix && trial->found.lines == trial->wanted.lines;
}

/* The run may be endless, so it is stopped once it has shown all that the schedule says. */
static bool on_line(void *context, const Event *event) {
    Trial *trial = context;
    (void)event;
    if (!has_prefix(trial))
        trial->found = schedule_check_of(trial->machine);
    return !has_prefix(trial) || chooser_has_departure(&trial->chooser) || trial->wanted.is_endless;
}

static void run_trial(Trial *trial) {
    if (!trial->wanted.is_prefix) {
        chooser_run(&trial->chooser, trial->machine);
        trial->found = schedule_check_of(trial->machine);
        return;
    }
    machine_set_sink(trial->machine, (Sink){EVENTS_OUTPUT, on_line, trial});
    while (chooser_has_departure(&trial->chooser) && chooser_step(&trial->chooser, trial->machine))
        continue;
    if (trial->wanted.is_endless)
        machine_set_steps(trial->machine, STEPS_TAKEN_FOR_ENDLESS);
    if (!has_prefix(trial) || trial->wanted.is_endless)
        chooser_run(&trial->chooser, trial->machine);
}

/* A run that a limit stops first proves nothing, and will itself say that it was stopped. */
static bool has_outcome(const Trial *trial) {
    if (trial->wanted.is_endless && machine_ending(trial->machine) != ENDING_LIMIT)
        return false;
    if (!has_prefix(trial) && machine_ending(trial->machine) == ENDING_LIMIT)
        return true;
    return trial->found.digest == trial->wanted.digest && trial->found.lines == trial->wanted.lines;
}

static bool still_holds(const Schedule *schedule, Machine *machine, Text *error) {
    Trial trial = {machine, {.schedule = schedule}, .wanted = schedule->check};
    run_trial(&trial);
    bool holds = refuse_misfit(&trial.chooser, error);
    if (holds && !has_outcome(&trial)) {
        text_add(error, "it now leads to another outcome than the one that it was made for");
        holds = false;
    }
    chooser_free(&trial.chooser);
    return holds;
}

/*
 * Version 1 was counted on a machine that differs from today's. Computation took no time. A lone
 * thread did not pause before a first write, unless the first item started the entry with option 1.
 * machine_restart_in_past has the rest.
 */
typedef struct {
    Machine *machine;
    bool lacks_pause;
    Outcome outcome;
} OldMachine;

/* Returns whether the schedule began with that item, which it then loses. */
static bool take_first_write_option(Schedule *schedule) {
    Departure *items = schedule->departures.items;
    if (schedule->departures.count == 0 ||
        !action_equal(items[0].action, (Action){.kind = ACTION_START, .option = 1}))
        return false;
    uint64_t actions_before = items[0].after + 1;
    schedule->departures.count--;
    for (size_t i = 0; i < schedule->departures.count; i++)
        items[i] = items[i + 1];
    items[0].after += actions_before;
    return true;
}

static void take_action(Schedule *taken, Machine *machine, const Actions *actions, size_t index) {
    schedule_record(taken, machine, actions, index);
    machine_apply(machine, actions->items[index]);
}

static bool goes_on_with_loop(Action action) {
    return action.kind == ACTION_STEP && action.footprint == FOOTPRINT_PRIVATE;
}

/* Has today's machine do what the old one has just done. A pause that only one of them makes also
 * shifts those in long loops, so both kinds are passed over. */
static void mirror(Schedule *taken, Machine *machine, const OldMachine *old, Action done,
                   Actions *actions) {
    if (goes_on_with_loop(done))
        return;
    for (machine_actions(machine, actions, SIZE_MAX);
         actions->count > 0 && (goes_on_with_loop(actions->items[0]) ||
                                (old->lacks_pause && machine_is_at_first_write(machine)));
         machine_actions(machine, actions, SIZE_MAX))
        take_action(taken, machine, actions, 0);
    for (size_t i = 0; i < actions->count; i++)
        if (action_equal(actions->items[i], done))
            take_action(taken, machine, actions, i);
}

static void follow_old(Chooser *chooser, const OldMachine *old, Machine *machine, Schedule *taken) {
    Actions actions = {0};
    machine_set_timing(old->machine, TIMING_NEVER);
    while (chooser_has_departure(chooser) && chooser_step(chooser, old->machine))
        mirror(taken, machine, old, chooser->last, &actions);
    machine_run(old->machine);
    machine_run(machine);
    ARRAY_FREE(actions);
}

static bool migrate(Schedule *schedule, Machine *machine, const OldMachine *old, Text *error) {
    Schedule taken = {0};
    Chooser chooser = {.schedule = schedule};
    schedule->timing = TIMING_NEVER;
    machine_set_timing(machine, TIMING_NEVER);
    follow_old(&chooser, old, machine, &taken);
    bool fits = refuse_misfit(&chooser, error);
    if (fits && machine_limit(machine) == LIMIT_STEPS && machine_waits_for_time(machine)) {
        text_add(error, "its run never ended because no time passed in a loop, and now time does");
        fits = false;
    }
    chooser_free(&chooser);
    taken.timing = machine_timing_matters(machine) ? TIMING_NEVER : TIMING_USUAL;
    taken.check = schedule_check_of(machine);
    schedule_free(schedule);
    *schedule = taken;
    return fits;
}

static void open_old(OldMachine *old, Schedule *schedule, const Bytecode *bytecode,
                     Settings settings, Limits limits) {
    Rules rules = rules_resolve(&settings);
    bool is_lone = rules.scheduler.threads == 1 && !bytecode_uses(bytecode, BUILTIN_SPAWN_BLOCKING);
    old->lacks_pause = schedule->is_v1 && is_lone && rules.toolkit.first_write == WRITE_MAY_WAIT &&
                       !take_first_write_option(schedule);
    if (old->lacks_pause)
        settings.first_write = FIRST_WRITE_AT_ONCE;
    old->machine = machine_create(bytecode, &settings, limits);
    machine_restart_in_past(old->machine, &settings, schedule->is_v1 ? 1 : 2);
    machine_set_sink(old->machine, outcome_sink(&old->outcome));
}

static bool has_lost_outcome(const OldMachine *old, Machine *machine) {
    return machine_ending(old->machine) != ENDING_LIMIT &&
           schedule_check_of(old->machine).digest != schedule_check_of(machine).digest;
}

/* Whether a version 2 schedule that has a whole outcome was made before the model was corrected. */
static bool held_in_past(const Schedule *schedule, const OldMachine *old) {
    Text ignored = {0};
    bool held = !schedule->check.is_prefix && still_holds(schedule, old->machine, &ignored) &&
                machine_ending(old->machine) != ENDING_LIMIT;
    text_free(&ignored);
    return held;
}

/* Replaces the schedule with any that has the outcome today. */
static bool seek(Schedule *schedule, const Outcome *wanted, const Bytecode *bytecode,
                 const Settings *settings, Limits limits, Text *error) {
    enum { MOST_STATES = 250000 };
    Exploration *all =
        explore(bytecode, settings, &(ExploreOptions){.limits = limits, .max_states = MOST_STATES});
    Outcome witness = {0};
    bool is_found = exploration_witness(all, wanted, &witness);
    if (is_found) {
        schedule_free(schedule);
        *schedule = schedule_copy(&witness.schedule);
    } else {
        text_add(error,
                 exploration_summary(all).limit == LIMIT_NONE
                     ? "the model has been corrected since, and its outcome is now impossible"
                     : "its steps have changed, and a search for its outcome met a limit");
    }
    outcome_free(&witness);
    exploration_free(all);
    return is_found;
}

bool schedule_fit(Schedule *schedule, const Bytecode *bytecode, const Settings *settings,
                  Limits limits, Text *error) {
    Machine *machine = machine_create(bytecode, settings, limits);
    OldMachine old = {0};
    bool is_v1 = schedule->is_v1;
    size_t earlier_text = error->length;
    bool fits = !is_v1 && still_holds(schedule, machine, error);
    if (!fits)
        open_old(&old, schedule, bytecode, *settings, limits);
    if (is_v1)
        fits = migrate(schedule, machine, &old, error);
    if (is_v1 ? fits && has_lost_outcome(&old, machine) : !fits && held_in_past(schedule, &old)) {
        text_truncate(error, earlier_text);
        outcome_finish(&old.outcome, old.machine);
        fits = seek(schedule, &old.outcome, bytecode, settings, limits, error);
    }
    outcome_free(&old.outcome);
    machine_destroy(old.machine);
    machine_destroy(machine);
    return fits;
}
