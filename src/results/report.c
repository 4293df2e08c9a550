#include "results/report.h"

#include <string.h>

#include "base/wrap.h"
#include "explore/notation.h"
#include "inspect/uncaught.h"
#include "results/input.h"
#include "results/output.h"

/* A program can leave any number of tasks waiting. */
enum { MOST_WAITS = 20 };

static void report(const Source *source, Severity severity, Position at, const char *bytes,
                   size_t length) {
    Text message = {0};
    text_append_printable(&message, bytes, length);
    Diagnostics diagnostics = {0};
    if (severity == SEVERITY_ERROR)
        diagnostics_error(&diagnostics, at, "%s", text_string(&message));
    else
        diagnostics_warning(&diagnostics, at, "%s", text_string(&message));
    input_report(&diagnostics, source);
    diagnostics_free(&diagnostics);
    text_free(&message);
}

void report_warning(const Source *source, const Event *event, Names *seen) {
    uint32_t known = seen->count;
    if (names_intern(seen, (const char *)&event->at, sizeof event->at) == known)
        report(source, SEVERITY_WARNING, event->at, event->text, event->text_length);
}

static void report_details(const char *lines) {
    Text text = {0};
    size_t count = 0;
    for (size_t length; *lines; lines += length + (lines[length] == '\n')) {
        length = strcspn(lines, "\n");
        if (count++ >= MOST_WAITS)
            continue;
        text_add(&text, "  ");
        text_append_printable(&text, lines, length);
        text_add(&text, "\n");
    }
    if (count > MOST_WAITS)
        text_printf(&text, "  and %zu more\n", count - MOST_WAITS);
    output_message(&text);
}

void report_ending(const Source *source, const Profile *profile, const Outcome *outcome,
                   Machine *machine) {
    if (outcome->ending == ENDING_OK || outcome->limit == LIMIT_SINK)
        return;
    Text message = {0};
    Text notes = {0};
    if (outcome->ending == ENDING_ERROR) {
        text_add(&message, "uncaught error: ");
        uncaught_describe(machine, &message, &notes);
    } else if (outcome->ending == ENDING_UNSUPPORTED) {
        text_printf(&message, "unsupported under %s: ", profile->label);
    } else if (outcome->ending == ENDING_DEADLOCK) {
        text_add(&message, "deadlock: the program can never finish");
    } else {
        text_add(&message, "the run was stopped by ");
        notation_add_limit(&message, outcome->limit);
    }
    text_append(&message, text_string(&outcome->error), outcome->error.length);
    report(source, SEVERITY_ERROR, outcome->at, message.bytes, message.length);
    report_details(text_string(&outcome->waits));
    report_details(text_string(&notes));
    text_free(&notes);
    if (outcome->starves_timers) {
        text_clear(&message);
        wrap_add(&message, NOTATION_STARVED_TIMER, 2, 2);
        output_message(&message);
    }
    text_free(&message);
}

Status status_of_ending(Ending ending, const Source *source) {
    if (ending == ENDING_LIMIT ||
        (ending == ENDING_UNSUPPORTED && source->language != LANGUAGE_AWAITLAB))
        return STATUS_INCOMPLETE;
    return ending == ENDING_OK ? STATUS_DONE : STATUS_FAILED;
}
