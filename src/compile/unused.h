/* Refuses a statement that would run and do nothing: `x == 1`, `--x`, or `a + b` as Rust's result.
 */
#ifndef AWAITLAB_COMPILE_UNUSED_H
#define AWAITLAB_COMPILE_UNUSED_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

/* Returns false after reporting each one. */
bool unused_values_check(const Program *program, Diagnostics *diagnostics);

#endif
