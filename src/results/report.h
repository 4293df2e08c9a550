/* Messages that say what went wrong in a run. */
#ifndef AWAITLAB_RESULTS_REPORT_H
#define AWAITLAB_RESULTS_REPORT_H

#include "base/names.h"
#include "explore/outcome.h"
#include "models/profile.h"
#include "results/command.h"

/* Reports a RULE_WARNING event, unless `seen` holds its place; it then does. */
void report_warning(const Source *source, const Event *event, Names *seen);

/* Explains any ending but `ok`, with the source line where there is one. */
void report_ending(const Source *source, const Profile *profile, const Outcome *outcome,
                   Machine *machine);

Status status_of_ending(Ending ending, const Source *source);

#endif
