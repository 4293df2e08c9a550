/* What the commands that deal with real runtimes share. */
#ifndef AWAITLAB_VERIFY_REAL_H
#define AWAITLAB_VERIFY_REAL_H

#include "models/profile.h"
#include "render/table.h"
#include "results/command.h"
#include "verify/runtime.h"

#define TAKES_REAL_RUNS \
    (TAKES_PROFILE | TAKES(AGAINST) | TAKES(RUNS) | TAKES(JOBS) | TAKES_SEARCH_LIMITS)

typedef struct {
    uint64_t runs, jobs;
    JudgeOptions judge;
} RealOptions;

/* Changes only what an option gives. Reports a bad value. */
bool real_options(RealOptions *options, const Arguments *arguments);

/* Loads the profiles of -p. False, after saying why, unless each has a runtime. */
bool real_profiles(Profiles *profiles, const Arguments *arguments);

/* Opens the profile's runtime, or says why it is skipped. Close it either way. */
bool real_open(Runtime *runtime, const Profile *profile, const RealOptions *options,
               const Arguments *arguments);

/* Reports why a runtime failed. The lines after the first are what a tool wrote. */
void real_report(const Profile *profile, const Text *error);

/* A judged trial's outcomes, real and predicted, each on a line that starts with `margin`. */
void real_add_outcomes(Text *out, const Trial *trial, const char *margin);

Status real_status(Verdict verdict);

/* A mismatch outranks bad input, which outranks an incomplete answer. */
Status real_worse(Status a, Status b);

#endif
