/* Records schedules. */
#include "explore/schedule.h"

#include <ctype.h>
#include <xxhash.h>

/* A schedule goes on a command line, so a name keeps only what needs no quotes there. */
Departure schedule_departure(const Machine *machine, Action action, uint64_t after) {
    Departure departure = {after, action, ""};
    const char *name = machine_function_of(machine, action);
    size_t length = 0;
    for (const char *next = name; next && *next && length + 1 < SCHEDULE_NAME_SIZE; next++)
        if (isascii(*next) && (isalnum(*next) || *next == '_'))
            departure.function[length++] = *next;
    if (name && length == 0)
        departure.function[0] = '_';
    return departure;
}

void schedule_record(Schedule *schedule, const Machine *machine, const Actions *actions,
                     size_t chosen) {
    if (chosen == 0) {
        schedule->usual_since++;
        return;
    }
    ARRAY_PUSH(schedule->departures,
               schedule_departure(machine, actions->items[chosen], schedule->usual_since));
    schedule->usual_since = 0;
}

/* Stored schedules hold this digest, so the way to make it never changes. */
OutcomeCheck schedule_check_of(Machine *machine) {
    Printed printed = machine_printed(machine);
    Ending ending = machine_ending(machine);
    if (ending == ENDING_NONE || ending == ENDING_LIMIT)
        return (OutcomeCheck){
            .digest = (uint32_t)printed.digest, .is_prefix = true, .lines = printed.lines};
    Text text = {0};
    text_printf(&text, "%s:", ending_name(ending));
    machine_error(machine, &text);
    uint64_t digest = XXH3_64bits_withSeed(text.bytes, text.length, printed.digest);
    text_free(&text);
    return (OutcomeCheck){.digest = (uint32_t)digest};
}

Schedule schedule_copy(const Schedule *schedule) {
    Schedule copy = {.timing = schedule->timing, .check = schedule->check};
    for (size_t i = 0; i < schedule->departures.count; i++)
        ARRAY_PUSH(copy.departures, schedule->departures.items[i]);
    return copy;
}

void schedule_free(Schedule *schedule) {
    ARRAY_FREE(schedule->departures);
    *schedule = (Schedule){0};
}
