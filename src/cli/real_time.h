/* Gives a run the real system, for --real-time, and records it, for --record. */
#ifndef AWAITLAB_CLI_REAL_TIME_H
#define AWAITLAB_CLI_REAL_TIME_H

#include "results/client.h"

/* Reports a failure. */
bool real_time_open(Outside *outside, const Arguments *arguments, RecordLabel label);

#endif
