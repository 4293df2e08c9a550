#include "lang/format_spec.h"

#include <string.h>

#include "base/text.h"

enum { MOST_DIGITS = 3 };

typedef struct {
    const char *next, *end;
} Reader;

/* Takes the next byte if it is one of these, and gives it; or else 0. */
static char take_one_of(Reader *reader, const char *bytes) {
    if (reader->next == reader->end || !*reader->next || !strchr(bytes, *reader->next))
        return '\0';
    return *reader->next++;
}

/* -1 if there is none. */
static int take_number(Reader *reader) {
    int number = -1;
    char digit;
    for (int i = 0; i < MOST_DIGITS && (digit = take_one_of(reader, "0123456789")); i++)
        number = (i == 0 ? 0 : number * 10) + digit - '0';
    return number;
}

static void take_alignment(Reader *reader, FormatSpec *spec) {
    size_t size = text_skip_characters(reader->next, (size_t)(reader->end - reader->next), 1);
    Reader after_fill = {reader->next + size, reader->end};
    if (size < sizeof spec->fill && (spec->align = take_one_of(&after_fill, "<^>"))) {
        memcpy(spec->fill, reader->next, size);
        *reader = after_fill;
    } else {
        spec->align = take_one_of(reader, "<^>");
    }
}

bool format_spec_read(FormatSpec *spec, const char *text, size_t length) {
    Reader reader = {text, text + length};
    *spec = (FormatSpec){0};
    take_alignment(&reader, spec);
    spec->shows_sign = take_one_of(&reader, "+");
    spec->pads_with_zeros = take_one_of(&reader, "0");
    if (!spec->fill[0])
        spec->fill[0] = spec->pads_with_zeros ? '0' : ' ';
    int width = take_number(&reader);
    spec->width = width < 0 ? 0 : (size_t)width;
    spec->groups_digits = take_one_of(&reader, ",");
    bool has_point = take_one_of(&reader, ".");
    spec->precision = has_point ? take_number(&reader) : -1;
    spec->type = take_one_of(&reader, spec->groups_digits ? "dfe%" : "dxbfe%");
    return reader.next == reader.end &&
           (!has_point || (spec->precision >= 0 && format_spec_is_real(spec)));
}
