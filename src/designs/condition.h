/* A short condition on the axes of a space that holds for exactly the designs of one group. */
#ifndef AWAITLAB_DESIGNS_CONDITION_H
#define AWAITLAB_DESIGNS_CONDITION_H

#include "designs/space.h"

/* Tests joined by "and", such as "eagerness = lazy and extent = dynamic". Each axis has the places
 * that the term allows; an axis that allows them all is not tested. */
typedef struct {
    Places places[SETTING_COUNT];
} Term;

/* Terms joined by "or". Those that cover the most cells come first. */
typedef ARRAY(Term) Condition;

/* Finds the condition for a group. It has nothing to spare: dropping a term or a test, or allowing
 * one more value, would make it wrong. */
void condition_of_group(Condition *condition, Grouping grouping, uint32_t group);

/* Appends a line for each of the first `most` terms, without the last newline. */
void condition_add(Text *out, const Condition *condition, const Space *space, size_t most);

#endif
