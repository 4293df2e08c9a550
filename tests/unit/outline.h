/* What the front end makes of a program, as text for a test to compare. */
#ifndef AWAITLAB_TESTS_UNIT_OUTLINE_H
#define AWAITLAB_TESTS_UNIT_OUTLINE_H

#include "lang/lang.h"

/* The rendered diagnostics of the file "t.aw", then, if it has no error, a line for each function:
 *
 *     name[variables]{captures} (statement) (statement)
 *
 * A `*` marks a shared variable, and `=` a capture by copy. A name shows its binding, as `x:v0`
 * for variable 0, with c, g, f, b or s for the other kinds. The caller frees the result. */
char *outline_bytes(const char *bytes, size_t length);
char *outline(const char *program);

/* The tree of a program that must be valid. */
Program *parse_valid(const char *program, const char *entry);

#endif
