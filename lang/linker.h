/*
 * The library of a reader's language. Its definitions are parsed one by one, as the program or
 * another definition names them. lang/reader/README.md has the rules that they follow.
 */
#ifndef AWAITLAB_LANG_LINKER_H
#define AWAITLAB_LANG_LINKER_H

#include "base/embedded.h"
#include "lang/diagnostics.h"
#include "lang/tree.h"

/* Sets the program's `library`, from those files and the ones that the languages share. */
void linker_open(Program *program, const EmbeddedFile *files);
void linker_close(Program *program);

/* These two take any program, with a library or not. */
bool linker_has(const Program *program, const char *name);
bool linker_has_global(const Program *program, const char *name);

/* Adds a function or a global to the program, unless it is there. False if there is none. */
bool linker_link(Program *program, Diagnostics *diagnostics, const char *name, Binding *binding);
void linker_link_all(Program *program, Diagnostics *diagnostics);

void linker_mention(Program *program, const char *member);

/* Takes note of a call of `_members`, whose argument linker_finish replaces with a map. */
void linker_want_members(Program *program, Node *call);

/* Links all that is reachable, and has the top level set the library's globals. */
void linker_finish(Program *program, Diagnostics *diagnostics);

#endif
