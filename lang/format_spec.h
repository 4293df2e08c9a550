/* What follows the `:` in a format string: a subset of Python's format specifications. */
#ifndef AWAITLAB_LANG_FORMAT_SPEC_H
#define AWAITLAB_LANG_FORMAT_SPEC_H

#include <stdbool.h>
#include <stddef.h>

#define FORMAT_SPEC_ADVICE \
    "a format is like `>8`, `05d` or `.2f`; in full, " \
    "`[[fill]<^>][+][0][width][,][.digits][dxbfe%]`" \
    ", with numbers below 1,000, and `.digits` only before `f`, `e` or `%`"

typedef struct {
    char fill[5]; /* one character */
    char align;   /* `<`, `^`, `>` or 0 */
    bool shows_sign, pads_with_zeros, groups_digits;
    size_t width;
    int precision; /* or -1 */
    char type;     /* or 0 */
} FormatSpec;

/* Returns false if the text is no format. */
bool format_spec_read(FormatSpec *spec, const char *text, size_t length);

static inline bool format_spec_is_real(const FormatSpec *spec) {
    return spec->type == 'f' || spec->type == 'e' || spec->type == '%';
}

#endif
