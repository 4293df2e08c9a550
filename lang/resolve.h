/* The second pass over names: binds each one, and chooses the entry. Private to lang/. */
#ifndef AWAITLAB_LANG_RESOLVE_H
#define AWAITLAB_LANG_RESOLVE_H

#include "lang/syntax.h"

/* Resolves the program that `parser` has read. `entry` is as for lang_parse. */
void resolve_program(const Parser *parser, const char *entry);

/* Adds a library file's functions to the program. They see none of the program's names. */
void resolve_library_file(Program *program, Diagnostics *diagnostics, NodeList declarations);

/* Resolves a definition that linker.c has added. One `scopes` serves for all of them. */
struct Scopes;
void resolve_definition(struct Scopes *scopes, Node *statement);

#endif
