#include "explore/outcome.h"

#include <string.h>

void outcome_add_line(Outcome *outcome, const char *bytes, size_t length) {
    ARRAY_PUSH(outcome->line_starts, outcome->output.length);
    text_append(&outcome->output, bytes, length);
    text_append(&outcome->output, "\n", 1);
}

const char *outcome_line(const Outcome *outcome, size_t index, size_t *length) {
    size_t start = outcome->line_starts.items[index];
    bool is_last = index + 1 == outcome->line_starts.count;
    *length =
        (is_last ? outcome->output.length : outcome->line_starts.items[index + 1]) - start - 1;
    return outcome->output.bytes + start;
}

static bool collect_line(void *outcome, const Event *event) {
    outcome_add_line(outcome, event->text, event->text_length);
    return true;
}

Sink outcome_sink(Outcome *outcome) {
    return (Sink){EVENTS_OUTPUT, collect_line, outcome};
}

void outcome_finish(Outcome *outcome, Machine *machine) {
    outcome->ending = machine_ending(machine);
    outcome->limit = machine_limit(machine);
    outcome->starves_timers = outcome->limit == LIMIT_STEPS && machine_starves_timers(machine);
    outcome->schedule.check = schedule_check_of(machine);
    outcome->at = machine_error(machine, &outcome->error);
    if (outcome->ending == ENDING_DEADLOCK)
        machine_describe_tasks(machine, &outcome->waits);
}

void outcome_of_run(Outcome *outcome, Machine *machine) {
    machine_set_sink(machine, outcome_sink(outcome));
    machine_run(machine);
    machine_set_sink(machine, (Sink){0});
    outcome_finish(outcome, machine);
}

static bool same_text(const Text *a, const Text *b) {
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

bool outcome_equal(const Outcome *a, const Outcome *b) {
    size_t lines = a->line_starts.count;
    return a->ending == b->ending && same_text(&a->error, &b->error) &&
           same_text(&a->output, &b->output) && lines == b->line_starts.count &&
           (lines == 0 ||
            memcmp(a->line_starts.items, b->line_starts.items, lines * sizeof(size_t)) == 0);
}

void outcome_free(Outcome *outcome) {
    text_free(&outcome->output);
    ARRAY_FREE(outcome->line_starts);
    text_free(&outcome->error);
    text_free(&outcome->waits);
    schedule_free(&outcome->schedule);
    *outcome = (Outcome){0};
}

void outcomes_free(Outcomes *outcomes) {
    for (size_t i = 0; i < outcomes->count; i++)
        outcome_free(&outcomes->items[i]);
    ARRAY_FREE(*outcomes);
}
