/*
 * The failed task behind a deadlock. A worker that dies before it calls task_done() leaves a wait
 * that nothing will end, and is gone by the time that the run is stuck. So the state keeps a note
 * of the latest failures. It is for people, and no part of a key.
 */
#ifndef AWAITLAB_TASKS_CULPRIT_H
#define AWAITLAB_TASKS_CULPRIT_H

#include "state/core.h"

void culprit_note_failure(Machine *m, const Strand *task);

/* Appends a line for each failed task whose code has a call that ends one of the strands' waits. */
void culprit_describe(Machine *m, Text *out, const Refs *strands);

#endif
