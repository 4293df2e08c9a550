/* Runs a built probe many times at once, and repeats the runs that were late. */
#ifndef AWAITLAB_VERIFY_RUNS_H
#define AWAITLAB_VERIFY_RUNS_H

#include "verify/runtime.h"

/* `trials` are in the probe's order. False, with the cause, if the probe does not start or the user
 * interrupts it. */
bool runs_perform(Runtime *runtime, Trial *const *trials, size_t count, Text *error);

#endif
