/* Small sets, with a bit for each member. */
#ifndef AWAITLAB_BASE_BITS_H
#define AWAITLAB_BASE_BITS_H

#include <stdint.h>

static inline unsigned bits_count(uint64_t set) {
    unsigned count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

/* The set of the members below this one, which is less than 64. */
static inline uint64_t bits_below(unsigned member) {
    return ((uint64_t)1 << member) - 1;
}

/* The next larger number with as many bits (Gosper's method); UINT64_MAX after the empty set. */
static inline uint64_t bits_next_of_same_count(uint64_t set) {
    if (set == 0)
        return UINT64_MAX;
    uint64_t lowest = set & -set;
    uint64_t carried = set + lowest;
    return carried | ((set ^ carried) / lowest >> 2);
}

#endif
