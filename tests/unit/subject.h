/* A generated program under one design: what a property test is about. */
#ifndef AWAITLAB_TESTS_UNIT_SUBJECT_H
#define AWAITLAB_TESTS_UNIT_SUBJECT_H

#include "compile/compile.h"
#include "models/profile.h"
#include "tests/unit/unit.h"

typedef struct {
    Text description; /* the options and the program, for a failure's message */
    const Bytecode *bytecode;
    Settings settings;
} Subject;

#define ASSERT_OF(subject, condition, what) \
    do { \
        if (!(condition)) \
            ck_abort_msg("%s, with%.3000s", what, text_string(&(subject)->description)); \
    } while (0)

/* How far a design strays from its profile. */
typedef enum { STRAY_NOT, STRAY_IN_DIMENSIONS, STRAY_IN_TRAITS_TOO, STRAY_COUNT } Stray;

Subject subject_make(const Bytecode *bytecode, const Text *source, const Profile *profile,
                     Stray stray, uint64_t *random);
void subject_free(Subject *subject);

/* How many programs to try: AWAITLAB_SEEDS, or else `usual`. */
uint64_t subject_count(uint64_t usual);

#endif
