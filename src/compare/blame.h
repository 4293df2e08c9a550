/*
 * Which settings are to blame for a difference between two designs. The answer is found by
 * experiment: copy some settings from one design into the other, run the program, and see whether
 * it now goes the way that is wanted. The caller's test says what that means: for `why` it is an
 * outcome, and for the fork figure a way out of a fork.
 */
#ifndef AWAITLAB_COMPARE_BLAME_H
#define AWAITLAB_COMPARE_BLAME_H

#include "base/bits.h"
#include "models/settings.h"

/* A bit for each setting. */
typedef Bits SettingSet;
#define SETTING_BIT(setting) ((SettingSet)1 << (setting))
_Static_assert((int)SETTING_COUNT < MOST_BITS, "a SettingSet has a bit for each setting");

typedef struct Inquiry Inquiry;
struct Inquiry {
    const Settings *from, *to; /* settings are copied from `to` into `from` */
    bool (*test)(Inquiry *inquiry, const Settings *mixed);
    void *context;
    uint64_t cost; /* machine steps so far; a test that adds to this bounds the search */
};

/* The settings in which the designs differ, apart from those that mean nothing in `to`. */
SettingSet blame_suspects(const Inquiry *inquiry);

/* The design `from`, with the values that `to` has for these settings. */
Settings blame_mix(const Inquiry *inquiry, SettingSet copied);

/* Whether copying these settings passes the test. */
bool blame_is_enough(Inquiry *inquiry, SettingSet copied);

/* The first set of `size` suspects that is enough, preferring dimensions to traits. Returns the
 * empty set if there is none, or if the inquiry has grown too costly. */
SettingSet blame_of_size(Inquiry *inquiry, unsigned size);

/* Suspects that are enough, and of which none can be left out. It takes few tests, for a caller
 * whose test is costly. All of the suspects together must be enough. */
SettingSet blame_needed(Inquiry *inquiry);

/* The fewest suspects that are enough; all of them together must be. If the search grew too costly,
 * `*smallest` may be false: none of the result can be left out, but a smaller set may exist. */
SettingSet blame_fewest(Inquiry *inquiry, bool *smallest);

#endif
