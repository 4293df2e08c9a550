/* The interpreter, as a worker calls it. */
#ifndef AWAITLAB_INTERPRETER_INTERPRET_H
#define AWAITLAB_INTERPRETER_INTERPRET_H

#include "state/core.h"

/* Runs the strand's instructions until the worker must look again at what to do. */
void interpret(Machine *m, Strand *strand);

#endif
