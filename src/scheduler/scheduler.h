/*
 * The scheduler: queues, workers and timers. Other folders include only this header. It knows a
 * strand as something to queue, and nothing of scopes, cancellation or the program's instructions.
 */
#ifndef AWAITLAB_SCHEDULER_SCHEDULER_H
#define AWAITLAB_SCHEDULER_SCHEDULER_H

#include "scheduler/busy.h"
#include "scheduler/outside.h"
#include "scheduler/pause.h"
#include "scheduler/queue.h"
#include "scheduler/ready.h"
#include "scheduler/thread.h"
#include "scheduler/timer.h"
#include "scheduler/timing.h"

#endif
