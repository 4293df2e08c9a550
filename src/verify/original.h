/* Runs a Python or JavaScript file itself, with no translation and in its own time. */
#ifndef AWAITLAB_VERIFY_ORIGINAL_H
#define AWAITLAB_VERIFY_ORIGINAL_H

#include "verify/runtime.h"

/* Gives the trial the runs that it still wants. False, with the cause, if one cannot start or the
 * user interrupts. */
bool original_run(const Runtime *runtime, Trial *trial, Text *error);

#endif
