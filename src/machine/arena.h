/* A machine's memory. It holds the program's constants, and then the state. */
#ifndef AWAITLAB_MACHINE_ARENA_H
#define AWAITLAB_MACHINE_ARENA_H

#include "machine/core.h"

/* The machine must have its bytecode and its limits. */
void arena_open(Machine *m);
void arena_close(Machine *m);

#endif
