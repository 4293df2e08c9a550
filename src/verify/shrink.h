/* Cuts a program, written one statement to a line, down to what a test needs of it. */
#ifndef AWAITLAB_VERIFY_SHRINK_H
#define AWAITLAB_VERIFY_SHRINK_H

#include <stdbool.h>

#include "base/text.h"

/* Sets `holds[i]` for each candidate that still shows the fault; some are not valid programs. They
 * come many at a time, since one build serves them all. Returning false stops the shrinking. */
typedef bool (*ShrinkTest)(void *context, const Text *candidates, size_t count, bool *holds);

/* Replaces the program with one from which the test lets no statement or enclosing block go. */
void shrink_program(Text *program, ShrinkTest test, void *context);

#endif
