/*
 * What real runs gave, kept so that a campaign can resume. A journal holds no verdicts: these are
 * worked out afresh, so they always come from the present model.
 *
 * Each shard appends to a file of its own, TARGET.I-of-N.jsonl, and reads those of all. A line is
 *     {"key": "…", "runtime": "…", "late": 0, "outcomes": [{"output", "ending", "error", "runs"}]}
 * where the key is a hash of the translated program. A line that cannot be read is skipped.
 */
#ifndef AWAITLAB_VERIFY_JOURNAL_H
#define AWAITLAB_VERIFY_JOURNAL_H

#include <jansson.h>

#include "translate/target.h"
#include "verify/trial.h"

typedef struct {
    const char *folder;
    const Target *target;
    Text file_name;
    json_t *entries; /* by key */
    Text version;    /* of the runtime, in the entry that was last recalled or added */
} Journal;

/* Makes the folder if need be. False, with errno set, on failure. Close it either way. */
bool journal_open(Journal *journal, const char *folder, const Target *target, uint64_t shard,
                  uint64_t shards);
void journal_close(Journal *journal);

/* Gives a trial without runs those that the journal has of its program, unless they were made on a
 * runtime that is too old for it. */
void journal_recall(Journal *journal, Trial *trial);

/* False, with errno set, if the file cannot be written. */
bool journal_add(Journal *journal, Trial *const *trials, size_t count, const char *version);

/* A real outcome with its "runs". */
json_t *journal_tally(const Tally *tally);

#endif
