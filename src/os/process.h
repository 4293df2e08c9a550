/* Child processes, each with a process group of its own, so that none outlives its caller. */
#ifndef AWAITLAB_OS_PROCESS_H
#define AWAITLAB_OS_PROCESS_H

#include <stdbool.h>

#include "base/text.h"
#include "os/os.h"

typedef struct {
    int id;
    int pipes[2];    /* from its standard output and error; -1 once at their end */
    Text output[2];  /* what has come through them */
    bool overflowed; /* it wrote more than PROCESS_MAX_OUTPUT, and was cut off */
} Process;

enum { PROCESS_MAX_OUTPUT = 1 << 26 };

/* `words` ends with NULL, and no shell reads it. The directory is the program's TMPDIR too, since
 * one that is killed cannot tidy up. False, with errno set, if it cannot start. A program that is
 * not found starts, and exits with status 127. */
bool process_start(Process *process, const char *const *words, const char *directory,
                   bool low_priority);

/* Waits until one of them has output or `patience` runs out, and collects the output. */
void process_collect(Process *const *processes, size_t count, Time patience);

bool process_is_done(const Process *process);

/* Kills what is left of its group and frees it. Returns whether it had exited with status 0. */
bool process_end(Process *process);

/* Runs a program at low priority, and appends all that it writes. False if it fails, takes longer
 * than `limit`, or is interrupted. */
bool process_run(const char *const *words, const char *directory, Time limit, Text *output);

bool process_is_on_path(const char *program);

/* A monotonic clock. */
Time process_clock(void);

/* Between these two, a signal to stop only makes `process_interrupted` true, which leaves time to
 * clean up. The second call lets it take its effect. */
void process_hold_signals(void);
void process_release_signals(void);
bool process_interrupted(void);

#endif
