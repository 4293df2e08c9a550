#include "verify/record.h"

#include <string.h>

static const Time MICROSECOND = TIME_SECOND / 1000000;

/* Deadlines this close are one instant, told apart only by rounding. */
static const Time SAME_INSTANT = TIME_SECOND / 10000;

/* A timer on a coarse clock may fire this much before its deadline. */
static const Time EARLY = TIME_SECOND / 100;

static const double LONGEST_TIMER_SECONDS = 1e6;

/* The number of instants up to `time`. */
static size_t count_until(const Record *record, Time time) {
    size_t low = 0, high = record->instants.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (record->instants.items[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Instant *add_instant(Record *record, Time time) {
    size_t index = count_until(record, time + SAME_INSTANT);
    if (index > 0 && record->instants.items[index - 1].time >= time - SAME_INSTANT)
        return &record->instants.items[index - 1];
    ARRAY_PUSH(record->instants, (Instant){0});
    Instant *place = record->instants.items + index;
    memmove(place + 1, place, (record->instants.count - 1 - index) * sizeof *place);
    *place = (Instant){.time = time};
    return place;
}

static void add_timer(Record *record, Instant origin, Time now, Time delay) {
    Instant *due = add_instant(record, origin.time + delay);
    record->has_slow_tie |= now + delay < due->real_deadline && now + delay >= due->prompt_deadline;
    if (now + delay > due->real_deadline)
        due->real_deadline = now + delay;
    if (origin.first_record + delay > due->prompt_deadline)
        due->prompt_deadline = origin.first_record + delay;
}

static void take_record(Record *record, char kind, Time time, const char *text, size_t length) {
    if (kind == 'B') {
        record->has_begun = true;
        add_instant(record, 0);
    }
    if (!record->has_begun)
        return;
    Instant *instant = &record->instants.items[count_until(record, time + EARLY) - 1];
    if (time - instant->time > record->worst_delay)
        record->worst_delay = time - instant->time;
    if (instant->first_record == 0)
        instant->first_record = time;
    record->latest = time;
    double seconds = kind == 'T' ? strtod(text, NULL) : 0;
    if (seconds > 0 && seconds < LONGEST_TIMER_SECONDS)
        add_timer(record, *instant, time, (Time)(seconds * (double)TIME_SECOND));
    if (kind == 'P')
        outcome_add_line(&record->outcome, text, length);
    if (kind == 'E')
        text_append(&record->outcome.error, text, length);
    record->outcome.ending = kind == 'O'   ? ENDING_OK
                             : kind == 'E' ? ENDING_ERROR
                             : kind == 'D' ? ENDING_DEADLOCK
                                           : ENDING_NONE;
}

/* Reads " DIGITS". Returns what follows, or NULL. */
static const char *read_number(const char *text, size_t *number) {
    enum { MOST_DIGITS = 12 };
    size_t digits = text && *text == ' ' ? strspn(text + 1, "0123456789") : 0;
    if (digits == 0 || digits > MOST_DIGITS)
        return NULL;
    *number = strtoull(text + 1, NULL, 10);
    return text + 1 + digits;
}

size_t record_read(Record *record, const char *bytes, size_t length) {
    const char *line = bytes, *end = bytes + length, *newline;
    while (record->outcome.ending == ENDING_NONE &&
           (newline = memchr(line, '\n', (size_t)(end - line)))) {
        size_t micros = 0, size = 0;
        const char *space = read_number(read_number(line + 1, &micros), &size);
        if (!space || *space != ' ' || !*line || !strchr("BPTOED", *line)) {
            line = newline + 1;
            continue;
        }
        if ((size_t)(end - space) < size + 2)
            break;
        take_record(record, *line, (Time)micros * MICROSECOND, space + 1, size);
        line = space + size + 2;
    }
    return (size_t)(line - bytes);
}

Time record_tolerance(const Record *record) {
    Time tolerance = TIME_NEVER;
    for (size_t i = 1; i < record->instants.count; i++) {
        Time gap = record->instants.items[i].time - record->instants.items[i - 1].time;
        if (gap / 2 < tolerance)
            tolerance = gap > 2 * EARLY ? gap / 2 : 0;
    }
    return tolerance;
}

Time record_horizon(const Record *record) {
    Time last = record->instants.count ? ARRAY_LAST(record->instants).time : 0;
    return last > record->latest ? last : record->latest;
}

void record_free(Record *record) {
    outcome_free(&record->outcome);
    ARRAY_FREE(record->instants);
    *record = (Record){0};
}
