#include "cli/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "os/inherited.h"

enum { MILLISECONDS_BETWEEN_UPDATES = 250, LINE_WIDTH = 60 };

typedef struct {
    const char *unit;
    bool on_terminal, shown, catches_interrupt;
    struct timespec last_shown;
    struct sigaction old_action;
} Progress;

/* A process has one terminal and one SIGINT, so it watches one search at a time. */
static Progress watched;

static void do_nothing(int signal_number) {
    (void)signal_number;
}

/* The handler is reset as it runs, so its absence records the signal without a global flag. */
static bool was_interrupted(const Progress *progress) {
    struct sigaction current;
    return progress->catches_interrupt && sigaction(SIGINT, NULL, &current) == 0 &&
           current.sa_handler == SIG_DFL;
}

static void show(Progress *progress, uint64_t states) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long waited = (now.tv_sec - progress->last_shown.tv_sec) * 1000 +
                  (now.tv_nsec - progress->last_shown.tv_nsec) / 1000000;
    if (waited < MILLISECONDS_BETWEEN_UPDATES)
        return;
    fprintf(stderr, "\r%10" PRIu64 " %s so far%s", states, progress->unit,
            progress->catches_interrupt ? "; Ctrl-C shows what was found" : "");
    progress->last_shown = now;
    progress->shown = true;
}

static bool on_progress(void *context, uint64_t states) {
    Progress *progress = context;
    if (progress->on_terminal)
        show(progress, states);
    return !was_interrupted(progress);
}

void progress_begin(ExploreOptions *options, const char *unit) {
    Progress *progress = &watched;
    *progress = (Progress){.unit = unit, .on_terminal = unit && isatty(STDERR_FILENO)};
    clock_gettime(CLOCK_MONOTONIC, &progress->last_shown);
    struct sigaction once = {.sa_handler = do_nothing, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigemptyset(&once.sa_mask);
    progress->catches_interrupt =
        !inherited_ignores(SIGINT) && sigaction(SIGINT, &once, &progress->old_action) == 0;
    options->progress = on_progress;
    options->context = progress;
}

void progress_end(void) {
    if (watched.shown)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    if (watched.catches_interrupt)
        sigaction(SIGINT, &watched.old_action, NULL);
    watched = (Progress){0};
}
