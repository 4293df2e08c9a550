/* Settles what follows a `.`: a built-in method, or a field of some record. Private to lang/. */
#ifndef AWAITLAB_LANG_MEMBERS_H
#define AWAITLAB_LANG_MEMBERS_H

#include "lang/syntax.h"

/* Whether a method, or a field of a record seen so far, has that name. */
bool members_can_call(const Program *program, const Node *name);
void members_report_unknown(const Program *program, Diagnostics *diagnostics, const Node *name);

/* The program must have all its records, the library's too. */
void members_resolve(const Parser *parser);

#endif
