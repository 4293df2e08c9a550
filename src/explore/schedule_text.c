/* Schedules as text. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "explore/schedule.h"

enum { DIGEST_DIGITS = 8 };

/* Stored schedules hold these words and letters, so they never change. */
static const char *const VERBS[] = {
    [ACTION_STEP] = "step",       [ACTION_START] = "start", [ACTION_NOTIFY] = "notify",
    [ACTION_TURN] = "turn",       [ACTION_FIRE] = "fire",   [ACTION_WAIT] = "wait",
    [ACTION_COLLECT] = "collect", [ACTION_EXIT] = "exit",   [ACTION_LAPSE] = "lapse",
    [ACTION_SPIN] = "spin",       [ACTION_SPEED] = "speed"};
static const char V1_LETTERS[] = "srntfwcx"; /* by ActionKind */
static const char *const TIMINGS[] = {[TIMING_CHOSEN] = "timed", [TIMING_NEVER] = "untimed"};

static const char BLANKS[] = " \t\r\n";

typedef struct {
    const char *text, *next;
    Text *error;
} Reader;

static bool expected(const Reader *reader, const char *what) {
    text_printf(reader->error, "expected %s at column %td", what, reader->next - reader->text + 1);
    return false;
}

static bool skip(Reader *reader, const char *wanted) {
    bool is_there = strncmp(reader->next, wanted, strlen(wanted)) == 0;
    reader->next += is_there ? strlen(wanted) : 0;
    return is_there;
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

static bool read_small_number(Reader *reader, uint32_t *number) {
    uint64_t wide = 0;
    bool valid = read_number(reader, UINT32_MAX, &wide);
    *number = (uint32_t)wide;
    return valid;
}

/* Version 1: "4r2" or "0s1.1". */
static bool read_v1_departure(Reader *reader, Departure *departure) {
    if (!read_number(reader, UINT64_MAX, &departure->after))
        return false;
    const char *letter = *reader->next ? strchr(V1_LETTERS, *reader->next) : NULL;
    if (!letter)
        return expected(reader, "the letter of an action");
    reader->next++;
    departure->action.kind = (ActionKind)(letter - V1_LETTERS);
    return read_small_number(reader, &departure->action.strand) &&
           (!skip(reader, ".") || read_small_number(reader, &departure->action.option));
}

static bool read_verb(Reader *reader, ActionKind *kind) {
    if (skip(reader, "-"))
        for (*kind = 0; *kind < COUNT_OF(VERBS); ++*kind)
            if (skip(reader, VERBS[*kind]))
                return true;
    return expected(reader, "`-` and an action, such as `-start`,");
}

static bool read_task(Reader *reader, Departure *departure) {
    size_t length = 0;
    while (length + 1 < SCHEDULE_NAME_SIZE &&
           (isalnum((unsigned char)*reader->next) || *reader->next == '_'))
        departure->function[length++] = *reader->next++;
    if (length == 0 || !skip(reader, "."))
        return expected(reader, "a task, such as `main.0`,");
    return read_small_number(reader, &departure->action.strand);
}

/* "4-start-fetch.2", "0-step-main.0/1" or "3-turn/1". */
static bool read_departure(Reader *reader, Departure *departure) {
    return read_number(reader, UINT64_MAX, &departure->after) &&
           read_verb(reader, &departure->action.kind) &&
           (!skip(reader, "-") || read_task(reader, departure)) &&
           (!skip(reader, "/") || read_small_number(reader, &departure->action.option));
}

static bool read_departures(Reader *reader, Schedule *schedule) {
    do {
        Departure departure = {0};
        if (!(schedule->is_v1 ? read_v1_departure : read_departure)(reader, &departure))
            return false;
        ARRAY_PUSH(schedule->departures, departure);
    } while (skip(reader, ","));
    return true;
}

static bool read_choices(Reader *reader, Schedule *schedule) {
    for (Timing timing = TIMING_CHOSEN; timing <= TIMING_NEVER; timing++) {
        if (skip(reader, TIMINGS[timing])) {
            schedule->timing = timing;
            return !skip(reader, ",") || read_departures(reader, schedule);
        }
    }
    return read_departures(reader, schedule);
}

static bool is_at_check(const Reader *reader) {
    return strspn(reader->next, "0123456789abcdef") == DIGEST_DIGITS &&
           reader->next[DIGEST_DIGITS] != '-';
}

static bool read_check(Reader *reader, OutcomeCheck *check) {
    if (!is_at_check(reader))
        return expected(reader, "the eight digits that end a schedule");
    check->digest = (uint32_t)strtoul(reader->next, NULL, 16);
    reader->next += DIGEST_DIGITS;
    check->is_prefix = skip(reader, "+");
    if (check->is_prefix && !read_number(reader, UINT64_MAX, &check->lines))
        return false;
    check->is_endless = check->is_prefix && skip(reader, "-endless");
    return true;
}

static bool read_colon(Reader *reader) {
    return skip(reader, ":") || expected(reader, "`:` and the rest of the schedule");
}

static bool read_body(Reader *reader, Schedule *schedule) {
    if (schedule->is_v1)
        return !skip(reader, ":") || read_departures(reader, schedule);
    return read_colon(reader) &&
           (is_at_check(reader) || (read_choices(reader, schedule) && read_colon(reader))) &&
           read_check(reader, &schedule->check);
}

bool schedule_parse(Schedule *schedule, const char *text, Text *profile, Text *error) {
    Reader reader = {text, text + strspn(text, BLANKS), error};
    schedule->is_v1 = skip(&reader, "v1:");
    if (!schedule->is_v1 && !skip(&reader, "v2:"))
        return expected(&reader, "`v2:`, the start of a schedule that `explore` or `run` gave,");
    size_t length = strcspn(reader.next, ": \t\r\n");
    if (length == 0)
        return expected(&reader, "the name of a profile");
    text_append(profile, reader.next, length);
    reader.next += length;
    return read_body(&reader, schedule) &&
           (reader.next[strspn(reader.next, BLANKS)] == '\0' ||
            expected(&reader, schedule->is_v1 ? "`,` or the end" : "the end"));
}

static void add_departure(Text *out, const Departure *departure) {
    text_printf(out, "%" PRIu64 "-%s", departure->after, VERBS[departure->action.kind]);
    if (departure->function[0])
        text_printf(out, "-%s.%" PRIu32, departure->function, departure->action.strand);
    if (departure->action.option)
        text_printf(out, "/%" PRIu32, departure->action.option);
}

void schedule_add_text(Text *out, const char *profile, const Schedule *schedule) {
    text_printf(out, "v2:%s", profile);
    if (schedule->timing != TIMING_USUAL)
        text_printf(out, ":%s", TIMINGS[schedule->timing]);
    for (size_t i = 0; i < schedule->departures.count; i++) {
        text_add(out, i == 0 && schedule->timing == TIMING_USUAL ? ":" : ",");
        add_departure(out, &schedule->departures.items[i]);
    }
    text_printf(out, ":%0*" PRIx32, DIGEST_DIGITS, schedule->check.digest);
    if (schedule->check.is_prefix)
        text_printf(out, "+%" PRIu64 "%s", schedule->check.lines,
                    schedule->check.is_endless ? "-endless" : "");
}
