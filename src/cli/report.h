/* Tells the user, on standard error, what went wrong in a run. */
#ifndef AWAITLAB_CLI_REPORT_H
#define AWAITLAB_CLI_REPORT_H

#include "base/names.h"
#include "cli/command.h"
#include "explore/outcome.h"
#include "models/profile.h"

/* Reports a RULE_WARNING event, unless `seen` holds its place; it then does. */
void report_warning(const Source *source, const Event *event, Names *seen);

/* Explains any ending but `ok`, with the source line where there is one. */
void report_ending(const Source *source, const Profile *profile, const Outcome *outcome);

Status status_of_ending(Ending ending);

#endif
