/*
 * The code around `asyncio.run(main())`. While the call runs as the entry, that code, the *host*,
 * waits on a strand that the scheduler does not know. It goes on once the exit is over.
 */
#ifndef AWAITLAB_TASKS_HOST_H
#define AWAITLAB_TASKS_HOST_H

#include "tasks/strand.h"

bool host_can_wait(const Machine *m, const Strand *strand);

/* The entry's frames become the host's, and the entry goes on with this one alone. */
void host_begin_waiting(Machine *m, Frame *frame);

/* The exit is over. False if the run is too, since no host has anything left to do. */
bool host_go_on(Machine *m);

#endif
