#ifndef AWAITLAB_BASE_RANDOM_H
#define AWAITLAB_BASE_RANDOM_H

#include <stdint.h>

/* SplitMix64. Any state will do as a seed, and gives the same sequence on every machine. */
static inline uint64_t random_next(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

#endif
