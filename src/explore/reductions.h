/* Which shortcuts a search may take for one program under one design. moves.c takes them. */
#ifndef AWAITLAB_EXPLORE_REDUCTIONS_H
#define AWAITLAB_EXPLORE_REDUCTIONS_H

#include "machine/machine.h"

/* All zero allows none. */
typedef struct {
    unsigned safe_steps;     /* a bit for each Footprint that may always go first */
    unsigned harmless_steps; /* and for each that cannot cancel another task */
    bool exit_is_harmless, entry_start_is_safe, first_sleep_is_safe, fuses_starts, fuses_fires;
} Reductions;

static inline unsigned footprint_bit(Footprint footprint) {
    return 1U << footprint;
}

Reductions reductions_find(const Bytecode *bytecode, const Settings *settings);

#endif
