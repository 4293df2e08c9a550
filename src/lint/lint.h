/* The likely mistakes that show in a program's text. A run reports those that it meets. */
#ifndef AWAITLAB_LINT_LINT_H
#define AWAITLAB_LINT_LINT_H

#include "lang/diagnostics.h"
#include "lang/tree.h"
#include "models/profile.h"

/* Adds a warning for each. One that holds under only some of the profiles names them. */
void lint_program(const Program *program, const Profiles *profiles, Diagnostics *diagnostics);

#endif
