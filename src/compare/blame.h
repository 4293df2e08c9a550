/* Finds the decision at which two runs part. Private to why.c. */
#ifndef AWAITLAB_COMPARE_BLAME_H
#define AWAITLAB_COMPARE_BLAME_H

#include "compare/why.h"

/* Fills in the place and sentences of a Why whose settings give `wanted`. Replaces the sink. */
void parting_find(Why *why, Machine *machine, const Behaviour *from, const Outcome *wanted);

#endif
