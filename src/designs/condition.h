/* A short condition on the axes of a space that holds for exactly the designs of one group. */
#ifndef AWAITLAB_DESIGNS_CONDITION_H
#define AWAITLAB_DESIGNS_CONDITION_H

#include "designs/space.h"

/* Holds where every axis is at one of its places. An axis with all its places is not tested. */
typedef struct {
    Places places[SETTING_COUNT];
} Term;

/* Holds where any term does. The terms that cover the most come first. */
typedef ARRAY(Term) Condition;

/* No term can be left out of the result, and no term can lose a test or gain a value. */
void condition_of_group(Condition *condition, Grouping grouping, uint32_t group);

/* Appends a line for each of the first `most` terms, without the last newline. */
void condition_add(Text *out, const Condition *condition, const Space *space, size_t most);

#endif
