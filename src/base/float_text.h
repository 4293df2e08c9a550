#ifndef AWAITLAB_BASE_FLOAT_TEXT_H
#define AWAITLAB_BASE_FLOAT_TEXT_H

#include "base/text.h"

/* Appends the shortest decimal that reads back as `value`, as Python's repr writes it:
 * 2.0, 0.1, 1e+20, 1.5e-07, inf, nan. LC_NUMERIC must be "C". */
void text_add_float(Text *text, double value);

/* Appends only the digits of that decimal, for a finite value above 0. It gives the power of ten by
 * which 0.digits is to be multiplied. */
int text_add_shortest_digits(Text *text, double value);

#endif
