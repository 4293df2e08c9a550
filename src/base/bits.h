/* Small sets, with a bit for each member. */
#ifndef AWAITLAB_BASE_BITS_H
#define AWAITLAB_BASE_BITS_H

__extension__ typedef unsigned __int128 Bits;
enum { MOST_BITS = 128 };

static inline unsigned bits_count(Bits set) {
    unsigned count = 0;
    for (; set; set &= set - 1)
        count++;
    return count;
}

/* The set of the members below this one, which is less than MOST_BITS. */
static inline Bits bits_below(unsigned member) {
    return ((Bits)1 << member) - 1;
}

/* The next larger number with as many bits (Gosper's method); every bit after the empty set. */
static inline Bits bits_next_of_same_count(Bits set) {
    if (set == 0)
        return ~(Bits)0;
    Bits lowest = set & -set;
    Bits carried = set + lowest;
    return carried | ((set ^ carried) / lowest >> 2);
}

#endif
