/* What the rest of this folder needs of key.c. */
#ifndef AWAITLAB_MACHINE_KEY_H
#define AWAITLAB_MACHINE_KEY_H

#include "state/core.h"

void key_walk_free(struct KeyWalk *walk);

/* A hash of where the strand is, and of the numbers and strings that it will read again. */
uint64_t key_of_plain_data(const Machine *m, const Strand *strand);

#endif
