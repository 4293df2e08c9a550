/* Warns of a statement that does nothing: `x == 1`, `--x`, or `a + b` meant as Rust's result. */
#ifndef AWAITLAB_COMPILE_UNUSED_H
#define AWAITLAB_COMPILE_UNUSED_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

void unused_values_check(const Program *program, Diagnostics *diagnostics);

#endif
