#include "compare/history.h"

#include <string.h>
#include <xxhash.h>

/* How far ahead two runs are searched for a step that they share. */
enum { WINDOW = 64 };

enum { MOST_OUTPUT = 4 << 20 };

/* Task numbers and names are left out: they depend on which calls a design makes tasks of. */
static uint64_t likeness_of(const Event *event) {
    const char *question =
        event->decision == NO_DECISION ? "" : decision_info(event->decision)->question;
    const char *subject = event->decision == NO_DECISION ? NULL : event->subject.name;
    int64_t numbers[] = {event->rule, event->at.line, event->at.column, event->time};
    uint64_t hash = XXH3_64bits(numbers, sizeof numbers);
    hash = XXH3_64bits_withSeed(question, strlen(question), hash);
    hash = XXH3_64bits_withSeed(subject, subject ? strlen(subject) : 0, hash);
    return XXH3_64bits_withSeed(event->text, event->text_length, hash);
}

bool history_add(History *history, const Event *event, size_t most) {
    if (history->moments.count == most || history->outcome.output.length > MOST_OUTPUT)
        return false;
    Moment moment = {*event, likeness_of(event)};
    moment.event.text = pool_copy_string(&history->texts, event->text, event->text_length);
    ARRAY_PUSH(history->moments, moment);
    if (event->rule == RULE_PRINT)
        outcome_add_line(&history->outcome, event->text, event->text_length);
    return true;
}

void history_free(History *history) {
    ARRAY_FREE(history->moments);
    outcome_free(&history->outcome);
    pool_free(&history->texts);
}

bool history_is_cut(const History *history) {
    return history->outcome.limit == LIMIT_SINK;
}

typedef struct {
    const Moment *moments;
    size_t next, count;
} Side;

/* Finds the fewest steps to pass over, on each side, to reach a shared one. */
static bool find_shared(const Side *a, const Side *b, size_t *a_end, size_t *b_end) {
    for (size_t distance = 0; distance <= WINDOW; distance++) {
        for (size_t skipped = 0; skipped <= distance; skipped++) {
            *a_end = a->next + skipped;
            *b_end = b->next + distance - skipped;
            if (*a_end < a->count && *b_end < b->count &&
                a->moments[*a_end].likeness == b->moments[*b_end].likeness)
                return true;
        }
    }
    return false;
}

/* Steps that are not shared take turns by their time, and have one row if that is the same. */
static void add_unshared(Alignment *rows, Side *a, size_t a_end, Side *b, size_t b_end) {
    while (a->next < a_end || b->next < b_end) {
        Time a_time = a->next < a_end ? a->moments[a->next].event.time : TIME_NEVER;
        Time b_time = b->next < b_end ? b->moments[b->next].event.time : TIME_NEVER;
        size_t left = a_time <= b_time ? a->next++ : NO_MOMENT;
        size_t right = b_time <= a_time ? b->next++ : NO_MOMENT;
        ARRAY_PUSH(*rows, (Pairing){left, right, true});
    }
}

static size_t half_a_window_on(const Side *side) {
    return side->count - side->next < WINDOW / 2 ? side->count : side->next + WINDOW / 2;
}

void history_align(Alignment *rows, const History *left, const History *right) {
    Side a = {left->moments.items, 0, left->moments.count};
    Side b = {right->moments.items, 0, right->moments.count};
    while (a.next < a.count || b.next < b.count) {
        size_t a_end;
        size_t b_end;
        if (!find_shared(&a, &b, &a_end, &b_end)) {
            add_unshared(rows, &a, half_a_window_on(&a), &b, half_a_window_on(&b));
            continue;
        }
        add_unshared(rows, &a, a_end, &b, b_end);
        bool differs = a.moments[a_end].event.decision != b.moments[b_end].event.decision;
        ARRAY_PUSH(*rows, (Pairing){a.next++, b.next++, differs});
    }
}
