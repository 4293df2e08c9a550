/* A real runtime on this machine, with a temporary folder in which it builds and runs programs. */
#ifndef AWAITLAB_VERIFY_RUNTIME_H
#define AWAITLAB_VERIFY_RUNTIME_H

#include "translate/target.h"
#include "verify/trial.h"

enum { RUNTIME_DEFAULT_JOBS = 32, RUNTIME_MAX_JOBS = 256 };

typedef struct {
    const Target *target;
    uint32_t jobs;     /* processes at once; they mostly sleep */
    uint32_t slowdown; /* of every run, while the machine is busy */
    Text folder;
    Text version;
} Runtime;

/* On failure, appends what is missing or too old. Close it either way. */
bool runtime_open(Runtime *runtime, const Target *target, uint32_t jobs, Text *error);
void runtime_close(Runtime *runtime);

/* Builds all the programs at once, and gives each the runs that it still wants. The settings only
 * serve to pick each one's scale. A program that does not build, or needs a later release, gets
 * `trouble`. Returns false, with the cause, if none could be run. */
bool runtime_run(Runtime *runtime, Trial *const *trials, size_t count, const Settings *settings,
                 Limits limits, Text *error);

/* Judges a trial. One thread can be held up for a whole tick, which leaves no trace in its records.
 * So a mismatch of a single run, which late timers would explain, stands only if one of several
 * slower runs repeats it. Returns false, with the cause, if those could not be made. */
bool runtime_judge(Runtime *runtime, Trial *trial, const Settings *settings,
                   const JudgeOptions *options, Text *error);

#endif
