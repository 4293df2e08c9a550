/*
 * The library: functions written in the language itself. Each file of lang/library/ is named for
 * the one function that it offers, and is read only if a program uses that. Private to lang/.
 *
 * A parameter named `op` or `ops` takes operations unstarted, as a built-in's does. Only the
 * library can use the built-ins and files whose names begin with `_`.
 */
#ifndef AWAITLAB_LANG_LIBRARY_H
#define AWAITLAB_LANG_LIBRARY_H

#include "base/suggest.h"
#include "lang/diagnostics.h"
#include "lang/tree.h"

bool library_has(const char *name);

/* Offers its names, which it copies into the pool. */
void library_offer_names(Suggestion *suggestion, Pool *pool);

/* Adds the function of that name to the program, unless it is there already. NULL if there is none.
 */
Function *library_link(Program *program, Diagnostics *diagnostics, const char *name);

/* For linker.c too. The statements of some text of a library, with no lines. */
NodeList library_parse(Program *program, Diagnostics *diagnostics, const char *text, size_t length);
OpArguments library_find_operations(NodeList parameters);

#endif
