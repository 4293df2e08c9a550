/* Fits text to the width of a terminal. */
#ifndef AWAITLAB_BASE_WRAP_H
#define AWAITLAB_BASE_WRAP_H

#include "base/text.h"

enum { PAGE_WIDTH = 80 };

/* The bytes of the longest start of `bytes` that fills at most `width` columns. */
size_t wrap_fit(const char *bytes, size_t length, size_t width);

/* The length of the first line of `*text`, broken at a space if need be. Moves `*text` past it. */
size_t wrap_next_line(const char **text, size_t width);

/* Appends text as whole lines of the page, the first at one indent and the rest at another. */
void wrap_add(Text *out, const char *text, size_t first_indent, size_t indent);

#endif
