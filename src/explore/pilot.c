/* Steers a machine by a schedule or a seed. */
#include <string.h>

#include "base/random.h"
#include "explore/schedule.h"

/* A random choice is among this many actions at most, so that it costs the same on any queue. */
enum { MOST_CANDIDATES = 64 };

static const Departure *pending_departure(const Pilot *pilot) {
    if (!pilot->schedule || pilot->next_departure == pilot->schedule->departures.count)
        return NULL;
    return &pilot->schedule->departures.items[pilot->next_departure];
}

bool pilot_has_departure(const Pilot *pilot) {
    return pending_departure(pilot) != NULL;
}

static void set_timing(const Pilot *pilot, Machine *machine) {
    Timing timing = pilot->schedule ? pilot->schedule->timing : TIMING_USUAL;
    machine_set_timing(machine, timing);
    if (pilot->taken)
        pilot->taken->timing = timing;
}

static bool find_action(Pilot *pilot, Machine *machine, Action wanted, size_t most, size_t *index) {
    machine_actions(machine, &pilot->actions, most);
    if (wanted.kind == ACTION_SPIN)
        machine_add_spin(machine, &pilot->actions);
    for (*index = 0; *index < pilot->actions.count; ++*index)
        if (action_equal(pilot->actions.items[*index], wanted))
            return true;
    return false;
}

static bool misfit(Pilot *pilot, const char *cause) {
    if (pilot->misfit.length == 0)
        text_printf(&pilot->misfit, "item %zu of the schedule %s", pilot->next_departure + 1,
                    cause);
    return false;
}

static bool choose(Pilot *pilot, Machine *machine, size_t *index) {
    const Departure *departure = pending_departure(pilot);
    if (departure && pilot->usual_since == departure->after) {
        if (!find_action(pilot, machine, departure->action, MOST_CANDIDATES, index) &&
            !find_action(pilot, machine, departure->action, SIZE_MAX, index))
            return misfit(pilot, "asks for an action that is not possible at that point");
        Departure found = schedule_departure(machine, pilot->actions.items[*index], 0);
        if (!pilot->schedule->is_v1 && strcmp(found.function, departure->function) != 0)
            return misfit(pilot, "names a task that is not the one at that point");
        pilot->next_departure++;
        pilot->usual_since = 0;
        return true;
    }
    bool is_random = pilot->seeded && !departure;
    machine_actions(machine, &pilot->actions, is_random ? MOST_CANDIDATES : 1);
    *index = is_random ? (size_t)(random_next(&pilot->seed) % pilot->actions.count) : 0;
    pilot->usual_since++;
    return true;
}

bool pilot_step(Pilot *pilot, Machine *machine) {
    size_t index = 0;
    set_timing(pilot, machine);
    if (machine_ending(machine)) {
        bool is_cut_short = machine_ending(machine) == ENDING_LIMIT;
        return pending_departure(pilot) && !is_cut_short &&
               misfit(pilot, "comes after the end of the run");
    }
    if (!choose(pilot, machine, &index))
        return false;
    if (pilot->taken)
        schedule_record(pilot->taken, machine, &pilot->actions, index);
    pilot->last = pilot->actions.items[index];
    machine_apply(machine, pilot->last);
    return true;
}

bool pilot_run(Pilot *pilot, Machine *machine) {
    set_timing(pilot, machine);
    while ((pilot->seeded || pending_departure(pilot)) && pilot_step(pilot, machine))
        continue;
    if (pilot->misfit.length > 0)
        return false;
    machine_run(machine);
    return true;
}

void pilot_free(Pilot *pilot) {
    ARRAY_FREE(pilot->actions);
    text_free(&pilot->misfit);
}
