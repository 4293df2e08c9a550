#include "verify/original.h"

#include <errno.h>
#include <string.h>

#include "os/folder.h"
#include "os/process.h"
#include "state/far_time.h"

/* Starting takes processor time, which would make the timers of the runs under way late. */
enum { MOST_AT_ONCE = 16 };
static const Time TIME_TO_START = TIME_SECOND / 10;

/* A run that lasts this much longer than twice the model's is taken for a deadlock. */
static const Time PATIENCE = 5 * TIME_SECOND;

/* The last words of a Python traceback, which frames those of a group of errors; or the first line
 * of Node's that names an error. */
static void add_cause(Text *out, const char *said, Language language) {
    const char *cause = "";
    for (const char *line = said; *line; line += strcspn(line, "\n")) {
        line += strspn(line, "\n |+-");
        const char *word = strstr(line, "Error");
        bool names_error = word && word < line + strcspn(line, " \n");
        if (language == LANGUAGE_PYTHON ? *line != '\0' : !*cause && names_error)
            cause = line;
    }
    text_append_printable(out, cause, strcspn(cause, "\n"));
}

static void count_run(Trial *trial, Process *process) {
    Outcome outcome = {0};
    const Text *printed = &process->output[0];
    const char *end = text_string(printed) + printed->length;
    for (const char *line = text_string(printed); line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        outcome_add_line(&outcome, line, (size_t)((newline ? newline : end) - line));
        line = newline ? newline + 1 : end;
    }
    Text cause = {0};
    add_cause(&cause, text_string(&process->output[1]), trial->program->language);
    outcome.ending = process->overflowed        ? ENDING_LIMIT
                     : process_is_done(process) ? ENDING_OK
                                                : ENDING_DEADLOCK;
    if (!process_end(process) && outcome.ending == ENDING_OK) {
        outcome.ending = ENDING_ERROR;
        text_append(&outcome.error, text_string(&cause), cause.length);
    }
    text_free(&cause);
    trial_add_runs(trial, &outcome, 1);
}

static bool are_done(Process *const *processes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!process_is_done(processes[i]))
            return false;
    return true;
}

static void collect_until(Process *const *processes, size_t count, Time deadline) {
    while (!are_done(processes, count) && process_clock() < deadline && !process_interrupted())
        process_collect(processes, count, TIME_TO_START);
}

static bool run_together(const Runtime *runtime, Trial *trial, const char *const *command,
                         size_t wanted) {
    Process processes[MOST_AT_ONCE];
    Process *started[MOST_AT_ONCE];
    size_t count = 0;
    while (count < wanted && !process_interrupted() &&
           process_start(&processes[count], command, runtime->folder.bytes, false)) {
        started[count] = &processes[count];
        count++;
        collect_until(started, count, process_clock() + TIME_TO_START * runtime->slowdown);
    }
    collect_until(started, count,
                  process_clock() + time_of_seconds(2 * trial->duration) + PATIENCE);
    for (size_t i = 0; i < count; i++)
        count_run(trial, started[i]);
    return count == wanted && !process_interrupted();
}

bool original_run(const Runtime *runtime, Trial *trial, Text *error) {
    const Source *source = trial->original;
    Text name = {0};
    text_printf(&name, "main.%s", LANGUAGE_EXTENSIONS[source->language]);
    /* Without -u, Python would lose what it has printed if it has to be stopped. */
    const char *python[] = {runtime->target->toolchain->tool, "-u", "-Xutf8", name.bytes, NULL};
    const char *node[] = {runtime->target->toolchain->tool, name.bytes, NULL};
    size_t most = runtime->jobs < MOST_AT_ONCE ? runtime->jobs : MOST_AT_ONCE;
    bool works = folder_write(runtime->folder.bytes, name.bytes,
                              &(Text){source->bytes, source->length, source->length}, false);
    while (works && trial->runs < trial->runs_wanted) {
        size_t left = trial->runs_wanted - trial->runs;
        works = run_together(runtime, trial, source->language == LANGUAGE_PYTHON ? python : node,
                             left < most ? left : most);
    }
    if (!works)
        text_printf(error, "cannot run %s: %s", source->name,
                    process_interrupted() ? "interrupted" : strerror(errno));
    text_free(&name);
    return works;
}
