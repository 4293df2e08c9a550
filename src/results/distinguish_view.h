/* A program that `distinguish` found, with its results and reasons. */
#ifndef AWAITLAB_RESULTS_DISTINGUISH_VIEW_H
#define AWAITLAB_RESULTS_DISTINGUISH_VIEW_H

#include <jansson.h>

#include "designs/distinguish.h"
#include "models/profile.h"

/* The lineup has the profiles' settings, in order. Both explore the program again. */

/* Appends the program, then its outcomes as expectations and the reason as a comment. */
void distinction_add_text(Text *out, const Distinction *found, const Profiles *profiles,
                          const Lineup *lineup);
json_t *json_of_distinction(const Distinction *found, const Profiles *profiles,
                            const Lineup *lineup);

/* Appends "asyncio from trio, js; trio from swift". */
void distinction_add_pairs(Text *out, Pairs pairs, const Profiles *profiles);
json_t *json_of_pairs(Pairs pairs, const Profiles *profiles);

#endif
