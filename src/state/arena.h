/* A machine's memory. It holds the program's constants, and then the state. */
#ifndef AWAITLAB_STATE_ARENA_H
#define AWAITLAB_STATE_ARENA_H

#include "state/core.h"

/* The machine must have its bytecode and its limits. */
void arena_open(Machine *m);
void arena_close(Machine *m);

#endif
