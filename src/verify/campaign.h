/* Fuzzing: generated programs, run on one real runtime and held against one design. */
#ifndef AWAITLAB_VERIFY_CAMPAIGN_H
#define AWAITLAB_VERIFY_CAMPAIGN_H

#include "verify/journal.h"
#include "verify/runtime.h"

typedef struct {
    uint64_t programs, runs, late_runs, mismatches, undecided;
    uint64_t counted;  /* programs whose predicted outcomes could be counted */
    double share_seen; /* summed over those: the share of its predicted outcomes that runs had */
} Totals;

typedef struct Campaign Campaign;

struct Campaign {
    Runtime *runtime;
    Journal *journal;
    const Settings *settings;
    JudgeOptions judge;
    uint64_t first_seed, count;
    uint64_t shard, shards; /* it takes every `shards`th seed; the first shard is 1 */
    uint32_t size, runs;
    uint64_t most_shrunk; /* later mismatches are reported as they are */

    /* The first two return false to stop the campaign. */
    bool (*on_progress)(const Campaign *campaign);
    bool (*on_mismatch)(const Campaign *campaign, uint64_t seed, const Text *program,
                        const Trial *trial);
    void (*on_undecided)(const Campaign *campaign, uint64_t seed, const Trial *trial);
    void *context;

    Totals totals;
};

/* How many programs its shard has. */
uint64_t campaign_length(const Campaign *campaign);

/* False if it stopped early, with the cause unless a callback stopped it. */
bool campaign_run(Campaign *campaign, Text *error);

#endif
