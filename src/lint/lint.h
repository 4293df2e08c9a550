/* Warnings about likely mistakes that can be seen without running the program. Others are reported
 * by the run that meets them. */
#ifndef AWAITLAB_LINT_LINT_H
#define AWAITLAB_LINT_LINT_H

#include "lang/diagnostics.h"
#include "lang/tree.h"
#include "models/profile.h"

/* Adds a warning for each mistake. A warning that applies under only some of the profiles names
 * them. */
void lint_program(const Program *program, const Profiles *profiles, Diagnostics *diagnostics);

#endif
