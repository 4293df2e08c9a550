/* From the end of the entry to the end of the run. */
#ifndef AWAITLAB_TASKS_SHUTDOWN_H
#define AWAITLAB_TASKS_SHUTDOWN_H

#include "state/core.h"

void shutdown_on_task_done(Machine *m, Strand *task);
bool shutdown_is_enabled(const Machine *m);
bool shutdown_is_forced(const Machine *m);
void shutdown_step(Machine *m);
void shutdown_when_stuck(Machine *m);

/* Whether the exit neither cancels nor waits for it: to asyncio, call_later makes no task. */
bool shutdown_overlooks(const Machine *m, const Strand *task);

/* Ends the run if only the blocking pool holds it up, and has had its time. */
bool shutdown_gives_up(Machine *m);

/* Ends the run at once with this error, which it takes over. Returns false. */
bool shutdown_abort(Machine *m, Value error, uint32_t site);

/* The task or scope error that the run ends with, if any. */
bool shutdown_error(const Machine *m, Value *error, uint32_t *site);

/* Ends the run well, whatever tasks are left. Returns false. */
bool shutdown_at_once(Machine *m);

#endif
