/* The second pass over names: binds each one, and chooses the entry. Private to lang/. */
#ifndef AWAITLAB_LANG_RESOLVE_H
#define AWAITLAB_LANG_RESOLVE_H

#include "lang/syntax.h"

/* Resolves the program that `parser` has read. `entry` is as for lang_parse. */
void resolve_program(const Parser *parser, const char *entry);

/* Adds the functions that the parser has read to its program. They see none of the program's names.
 */
void resolve_library_file(const Parser *parser);

#endif
