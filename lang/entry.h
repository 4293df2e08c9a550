/* Where a program starts. Private to lang/. */
#ifndef AWAITLAB_LANG_ENTRY_H
#define AWAITLAB_LANG_ENTRY_H

#include "lang/scopes.h"
#include "lang/syntax.h"

/* Sets the program's `entry`, unless its `block_on` is to be used. `given` may be NULL. */
void entry_choose(const Scopes *scopes, const Parser *parser, const char *given);

#endif
