/*
 * The search for a failed assert ends a run at that assert, but a real run throws and goes on. Both
 * take the same actions until the first assert fails. So the replay follows the search's schedule
 * that far, and the usual schedule from there.
 */
#include <inttypes.h>
#include <string.h>

#include "base/wrap.h"
#include "expect/expect.h"
#include "explore/schedule.h"

enum { MESSAGE_WIDTH = 60 };

static const char ASSERT_WARNING[] = "assertion failed";

typedef struct {
    Outcome outcome;
    Text failure; /* says which assert failed first; empty until one has */
} Replay;

/* The warning has the assert's message, if there is one, after a colon and a space. */
static void describe_failure(Text *out, const Event *warning) {
    size_t start = strlen(ASSERT_WARNING) + strlen(": ");
    text_printf(out, "the assert at line %" PRIu32 " can fail", warning->at.line);
    if (warning->text_length <= start)
        return;
    size_t length = warning->text_length - start;
    size_t kept = wrap_fit(warning->text + start, length, MESSAGE_WIDTH);
    text_printf(out, " (%.*s%s)", (int)kept, warning->text + start, kept < length ? "…" : "");
}

static bool on_event(void *context, const Event *event) {
    Replay *replay = context;
    if (event->rule == RULE_PRINT)
        outcome_add_line(&replay->outcome, event->text, event->text_length);
    else if (replay->failure.length == 0 &&
             strncmp(event->text, ASSERT_WARNING, strlen(ASSERT_WARNING)) == 0)
        describe_failure(&replay->failure, event);
    return true;
}

static void replay_on(Machine *machine, const Schedule *schedule, Replay *replay) {
    Chooser chooser = {.schedule = schedule, .taken = &replay->outcome.schedule};
    machine_set_sink(machine, (Sink){EVENTS_OUTPUT | EVENTS_WARNINGS, on_event, replay});
    while (replay->failure.length == 0 && chooser_step(&chooser, machine))
        continue;
    machine_run(machine);
    outcome_finish(&replay->outcome, machine);
    chooser_free(&chooser);
}

void check_replay_past_assert(Check *check, const Bytecode *bytecode, Limits limits) {
    Replay replay = {0};
    Machine *machine = machine_create(bytecode, &check->profile->settings, limits);
    replay_on(machine, &check->witness.schedule, &replay);
    machine_destroy(machine);

    outcome_free(&check->witness);
    check->witness = replay.outcome;
    if (replay.failure.length > 0) {
        text_free(&check->reason);
        check->reason = replay.failure;
    }
}
