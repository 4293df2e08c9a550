/*
 * Expectations: claims about a program's outcomes, checked over all schedules.
 *
 *     expect [PROFILE, ...] [KEY=VALUE ...] [CLAIM] [: PATTERN]
 */
#ifndef AWAITLAB_EXPECT_EXPECT_H
#define AWAITLAB_EXPECT_EXPECT_H

#include "compare/behaviour.h"
#include "expect/pattern.h"
#include "models/profile.h"

typedef enum {
    CLAIM_EXACTLY, /* both of the next two */
    CLAIM_ALWAYS,  /* every outcome matches an alternative */
    CLAIM_MAY,     /* every alternative is matched by an outcome */
    CLAIM_NEVER,
    CLAIM_USUALLY,
    CLAIM_NO_DEADLOCK,
    CLAIM_NO_FAILED_ASSERT,
    CLAIM_ENDLESS, /* some run goes on for ever */
    CLAIM_NOT_ENDLESS,
} Claim;

typedef struct {
    Position at;
    Profiles profiles; /* to check it under, with its settings applied */
    bool names_profiles;
    Claim claim;
    Pattern pattern;
    Text wording; /* what follows the profiles, as written */
} Expectation;

typedef ARRAY(Expectation) Expectations;

typedef struct {
    const Profiles *profiles; /* used by an expectation that names no profile */
    const Profiles *nameable; /* a named built-in is skipped unless it is among these */
} Audience;

/* These append the expectations in a program's comments, or in a file that has one on each line.
 * They return false after reporting errors. */
bool expectations_of_program(Expectations *expectations, const Program *program,
                             const Source *source, Audience audience, Diagnostics *diagnostics);
bool expectations_of_file(Expectations *expectations, const Source *source, Audience audience,
                          Diagnostics *diagnostics);
void expectations_free(Expectations *expectations);

/* Whether it is checked under the profile of this name, with whatever settings. */
bool expectation_is_for(const Expectation *expectation, const char *profile);

typedef enum { GRADE_PASS, GRADE_UNDECIDED, GRADE_FAIL } Grade;

/* The result of one expectation under one profile. */
typedef struct {
    const Expectation *expectation;
    const Profile *profile;
    Grade grade;
    Text reason; /* unless it passed */
    bool has_witness;
    Outcome witness; /* a run that breaks the claim, as `run` replays its schedule */
    bool is_prefix;  /* the witness does not end, so its outcome is only how a replay starts */
} Check;

typedef ARRAY(Check) Checks;

/* Appends a check for each expectation and profile. Each design is searched only once. */
void expectations_check(Checks *checks, const Expectations *expectations, const Bytecode *bytecode,
                        const ExploreOptions *options);
void checks_free(Checks *checks);

/*
 * expect_replay.c. Turns a witness from a search in which a failed assert ends the run into the
 * whole run, as `run` would replay it. If an assert fails in it, that becomes the check's reason.
 */
void check_replay_past_assert(Check *check, const Bytecode *bytecode, Limits limits);

#endif
