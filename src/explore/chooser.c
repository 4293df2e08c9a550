/* Steers a machine by a schedule or a seed. */
#include <string.h>

#include "base/random.h"
#include "explore/schedule.h"

/* A random choice is among this many actions at most, so that it costs the same on any queue. */
enum { MOST_CANDIDATES = 64 };

static const Departure *pending_departure(const Chooser *chooser) {
    if (!chooser->schedule || chooser->next_departure == chooser->schedule->departures.count)
        return NULL;
    return &chooser->schedule->departures.items[chooser->next_departure];
}

bool chooser_has_departure(const Chooser *chooser) {
    return pending_departure(chooser) != NULL;
}

static void set_timing(const Chooser *chooser, Machine *machine) {
    Timing timing = chooser->schedule ? chooser->schedule->timing : TIMING_USUAL;
    machine_set_timing(machine, timing);
    if (chooser->taken)
        chooser->taken->timing = timing;
}

static bool find_action(Chooser *chooser, Machine *machine, Action wanted, size_t most,
                        size_t *index) {
    machine_actions(machine, &chooser->actions, most);
    if (wanted.kind == ACTION_SPIN)
        machine_add_spin(machine, &chooser->actions);
    if (wanted.kind == ACTION_SPEED)
        machine_add_speeds(machine, &chooser->actions);
    for (*index = 0; *index < chooser->actions.count; ++*index)
        if (action_equal(chooser->actions.items[*index], wanted))
            return true;
    return false;
}

static bool misfit(Chooser *chooser, const char *cause) {
    if (chooser->misfit.length == 0)
        text_printf(&chooser->misfit, "item %zu of the schedule %s", chooser->next_departure + 1,
                    cause);
    return false;
}

static bool choose(Chooser *chooser, Machine *machine, size_t *index) {
    const Departure *departure = pending_departure(chooser);
    if (departure && chooser->usual_since == departure->after) {
        if (!find_action(chooser, machine, departure->action, MOST_CANDIDATES, index) &&
            !find_action(chooser, machine, departure->action, SIZE_MAX, index))
            return misfit(chooser, "asks for an action that is not possible at that point");
        Departure found = schedule_departure(machine, chooser->actions.items[*index], 0);
        if (!chooser->schedule->is_v1 && strcmp(found.function, departure->function) != 0)
            return misfit(chooser, "names a task that is not the one at that point");
        chooser->next_departure++;
        chooser->usual_since = 0;
        return true;
    }
    bool is_random = chooser->seeded && !departure;
    machine_actions(machine, &chooser->actions, is_random ? MOST_CANDIDATES : 1);
    /* The list must not end among the options of one step, such as a `choose`. */
    if (is_random && chooser->actions.count == MOST_CANDIDATES &&
        ARRAY_LAST(chooser->actions).kind == ACTION_STEP && ARRAY_LAST(chooser->actions).option > 0)
        machine_actions(machine, &chooser->actions, SIZE_MAX);
    *index = is_random ? (size_t)(random_next(&chooser->seed) % chooser->actions.count) : 0;
    chooser->usual_since++;
    return true;
}

bool chooser_step(Chooser *chooser, Machine *machine) {
    size_t index = 0;
    set_timing(chooser, machine);
    if (machine_ending(machine)) {
        bool is_cut_short = machine_ending(machine) == ENDING_LIMIT;
        return pending_departure(chooser) && !is_cut_short &&
               misfit(chooser, "comes after the end of the run");
    }
    if (!choose(chooser, machine, &index))
        return false;
    if (chooser->taken)
        schedule_record(chooser->taken, machine, &chooser->actions, index);
    chooser->last = chooser->actions.items[index];
    machine_apply(machine, chooser->last);
    return true;
}

bool chooser_run(Chooser *chooser, Machine *machine) {
    set_timing(chooser, machine);
    while ((chooser->seeded || pending_departure(chooser)) && chooser_step(chooser, machine))
        continue;
    if (chooser->misfit.length > 0)
        return false;
    machine_run(machine);
    return true;
}

void chooser_free(Chooser *chooser) {
    ARRAY_FREE(chooser->actions);
    text_free(&chooser->misfit);
}
