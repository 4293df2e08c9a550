/* The front end: from a program's text to its resolved tree. It makes no system calls. */
#ifndef AWAITLAB_LANG_LANG_H
#define AWAITLAB_LANG_LANG_H

#include "lang/diagnostics.h"
#include "lang/source.h"
#include "lang/tree.h"

/* Returns the program, for program_free, or NULL after adding at least one error to `diagnostics`.
 * `entry` names the entry function; with NULL it is a top-level `block_on`, or else `main`.
 * The program does not refer to `source`. */
Program *lang_parse(const Source *source, const char *entry, Diagnostics *diagnostics);

#endif
