/* The least change to a design that makes it print a given text. */
#ifndef AWAITLAB_DESIGNS_NEIGHBOURS_H
#define AWAITLAB_DESIGNS_NEIGHBOURS_H

#include "designs/space.h"
#include "designs/survey.h"

/*
 * Appends the designs that usually print the text of a SURVEY_MATCH survey, and differ from
 * `design` in one dimension; failing that in one trait; failing that in two dimensions.
 */
void neighbours_that_match(Designs *found, Survey *survey, const Settings *design);

#endif
