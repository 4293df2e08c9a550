/* Checks that `await`, `return`, `break` and their kin stand where they can, and notes in each
 * function whether it yields or spawns. Private to lang/. */
#ifndef AWAITLAB_LANG_PLACEMENT_H
#define AWAITLAB_LANG_PLACEMENT_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

void placement_check(const Program *program, Diagnostics *diagnostics);

#endif
