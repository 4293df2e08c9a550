/* One program under several profiles, grouped by usual outcome, with the reason for each group. */
#ifndef AWAITLAB_COMPARE_DIFF_H
#define AWAITLAB_COMPARE_DIFF_H

#include "compare/why.h"
#include "explore/chance.h"
#include "models/profile.h"

typedef struct {
    const Profile *profile;
    Behaviour behaviour;
    size_t group;  /* the first entry with the same usual outcome */
    Chance chance; /* of the default outcome */
    Why why;       /* from the reference to this entry */
} DiffEntry;

typedef struct {
    ARRAY(DiffEntry) entries; /* one for each profile, in order */
    size_t reference;         /* the entry that the others are explained from */
    size_t group_count;
    bool differs;  /* the sets of outcomes are proved not to be all equal */
    bool complete; /* no limit was met */
} Diff;

/* The profiles and the bytecode must outlive the result. */
void diff_compare(Diff *diff, const Bytecode *bytecode, const Profiles *profiles,
                  const ExploreOptions *options);
void diff_free(Diff *diff);

#endif
