/* One program on trial: what a real runtime did with it, and what the model says to that. */
#ifndef AWAITLAB_VERIFY_TRIAL_H
#define AWAITLAB_VERIFY_TRIAL_H

#include "explore/explore.h"

typedef enum {
    VERDICT_PREDICTED,
    VERDICT_UNDECIDED, /* a limit stopped the search, or the runs */
    VERDICT_MISMATCH,
} Verdict;

typedef struct {
    Outcome outcome;
    uint32_t runs;
    Verdict verdict;
    bool is_doubtful;
} Tally;

/* Set the first four, and zero the rest. */
typedef struct {
    const Program *program;
    const Bytecode *bytecode;
    uint32_t runs_wanted;
    const Source *original; /* a Python or JavaScript file, to be run as it is; or NULL */

    ARRAY(Tally) tallies;
    uint32_t runs, late_runs;
    Diagnostics refusals; /* of the translation; the program then has no runs */
    Text trouble;         /* why it has fewer runs than were wanted, otherwise */

    /* From trial_plan. */
    bool ties_are_ordered; /* the model orders timers that were set at different times */
    bool raises_error;     /* of the language's own, which a target may word otherwise */
    double scale;          /* real seconds to a second of the program */
    double duration;       /* of its usual run, in the program's seconds */

    /* From trial_judge. */
    Verdict verdict;
    double predicted;   /* the model's number of outcomes; 0 if a limit stopped the count */
    Outcomes set_aside; /* by trial_drop_doubtful */
    Outcomes unseen;    /* some that the model has and no run had */
} Trial;

typedef ARRAY(Trial *) Trials;

typedef struct {
    ExploreOptions search;
    uint64_t states_to_count; /* past these, it only looks for the real outcomes */
    size_t most_unseen;
} JudgeOptions;

/* Picks the scale from the model's usual run, unless it has already. False, with `trouble`, if that
 * run is too long. */
bool trial_plan(Trial *trial, const Settings *settings, Limits limits);

/* Takes over the outcome, and leaves it empty. */
void trial_add_runs(Trial *trial, Outcome *outcome, uint32_t runs);

/* Also sorts the tallies, the most frequent first. */
void trial_judge(Trial *trial, const Settings *settings, const JudgeOptions *options);

/* Marks each mismatch that one run had and that late timers would explain. True if there is any. */
bool trial_doubt(Trial *trial, const Settings *settings, const JudgeOptions *options);

/* Counts as late each doubtful outcome that no further run has had. */
void trial_drop_doubtful(Trial *trial);

/* How many of the model's outcomes some run had. */
size_t trial_seen(const Trial *trial);

void trial_free(Trial *trial);

#endif
