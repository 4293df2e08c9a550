/* Schedules as text. */
#include "explore/schedule.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char version[] = "v1:";

/* By ActionKind. Stored schedules hold these letters, so they never change. */
static const char letters[] = "srntfwcx";

typedef struct {
    const char *text, *next;
    Text *error;
} Reader;

static bool expected(const Reader *reader, const char *what) {
    text_printf(reader->error, "expected %s at column %td", what, reader->next - reader->text + 1);
    return false;
}

static bool read_number(Reader *reader, uint64_t most, uint64_t *number) {
    if (!isdigit((unsigned char)*reader->next))
        return expected(reader, "a number");
    char *end;
    errno = 0;
    *number = strtoull(reader->next, &end, 10);
    if (errno == ERANGE || *number > most)
        return expected(reader, "a smaller number");
    reader->next = end;
    return true;
}

static bool skip(Reader *reader, char wanted) {
    bool is_there = *reader->next == wanted;
    reader->next += is_there;
    return is_there;
}

static bool read_departure(Reader *reader, Departure *departure) {
    uint64_t strand = 0;
    uint64_t option = 0;
    if (!read_number(reader, UINT64_MAX, &departure->after))
        return false;
    const char *letter = *reader->next ? strchr(letters, *reader->next) : NULL;
    if (!letter)
        return expected(reader, "the letter of an action");
    reader->next++;
    if (!read_number(reader, UINT32_MAX, &strand) ||
        (skip(reader, '.') && !read_number(reader, UINT32_MAX, &option)))
        return false;
    departure->action = (Action){.kind = (ActionKind)(letter - letters),
                                 .strand = (uint32_t)strand,
                                 .option = (uint32_t)option};
    return true;
}

bool schedule_parse(Schedule *schedule, const char *text, Text *profile, Text *error) {
    static const char blanks[] = " \t\r\n";
    Reader reader = {text, text + strspn(text, blanks), error};
    if (strncmp(reader.next, version, strlen(version)) != 0)
        return expected(&reader, "`v1:`, the start of a schedule that `explore` or `run` gave,");
    reader.next += strlen(version);
    size_t length = strcspn(reader.next, ": \t\r\n");
    if (length == 0)
        return expected(&reader, "the name of a profile");
    text_append(profile, reader.next, length);
    reader.next += length;

    for (char separator = ':'; skip(&reader, separator); separator = ',') {
        Departure departure = {0};
        if (!read_departure(&reader, &departure))
            return false;
        ARRAY_PUSH(schedule->departures, departure);
    }
    return reader.next[strspn(reader.next, blanks)] == '\0' || expected(&reader, "`,` or the end");
}

void schedule_add_steps(Text *out, const Schedule *schedule) {
    for (size_t i = 0; i < schedule->departures.count; i++) {
        const Departure *departure = &schedule->departures.items[i];
        text_printf(out, "%s%" PRIu64 "%c%" PRIu32, i ? "," : "", departure->after,
                    letters[departure->action.kind], departure->action.strand);
        if (departure->action.option)
            text_printf(out, ".%" PRIu32, departure->action.option);
    }
}

void schedule_add_text(Text *out, const char *profile, const char *steps) {
    text_printf(out, "%s%s%s%s", version, profile, *steps ? ":" : "", steps);
}

void schedule_record(Schedule *schedule, const Actions *actions, size_t chosen) {
    if (chosen == 0) {
        schedule->usual_since++;
        return;
    }
    ARRAY_PUSH(schedule->departures, (Departure){schedule->usual_since, actions->items[chosen]});
    schedule->usual_since = 0;
}

void schedule_free(Schedule *schedule) {
    ARRAY_FREE(schedule->departures);
    schedule->usual_since = 0;
}
