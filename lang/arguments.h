/* Puts the named and default arguments of a call in their places. Private to lang/. */
#ifndef AWAITLAB_LANG_ARGUMENTS_H
#define AWAITLAB_LANG_ARGUMENTS_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

/* Leaves the call with one argument for each of the function's parameters, or reports why not. */
void arguments_place(Program *program, Diagnostics *diagnostics, Node *call,
                     const Function *function);

#endif
