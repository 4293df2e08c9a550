#include "models/plain_text.h"

#include <string.h>

#include "base/memory.h"

bool plain_text_check(const Source *source, Diagnostics *diagnostics) {
    if (source->original_length > SOURCE_MAX_BYTES)
        diagnostics_error(diagnostics, (Position){0}, "the file is larger than %d MiB",
                          SOURCE_MAX_BYTES >> 20);
    else if (memchr(source->bytes, '\0', source->length))
        diagnostics_error(diagnostics, (Position){0},
                          "the file is UTF-16 or is not text; save it as UTF-8");
    else
        return true;
    return false;
}

const char *plain_text_lookalike(const char *text) {
    static const struct {
        const char *bytes, *message;
    } lookalikes[] = {
        {"\u00A0", "this is a no-break space; type a plain space"},
        {"\u202F", "this is a no-break space; type a plain space"},
        {"\u200B", "this is a zero-width space; delete it"},
        {"\u2018", "this is a curly quote; type a straight one"},
        {"\u2019", "this is a curly quote; type a straight one"},
        {"\u201C", "this is a curly quote; type a straight one"},
        {"\u201D", "this is a curly quote; type a straight one"},
        {"\u2011", "this is a no-break hyphen; type a plain `-`"},
        {"\u2013", "this is a dash; type a plain `-`"},
        {"\u2014", "this is a dash; type a plain `-`"},
    };
    for (size_t i = 0; (unsigned char)*text > 127 && i < COUNT_OF(lookalikes); i++)
        if (strncmp(text, lookalikes[i].bytes, strlen(lookalikes[i].bytes)) == 0)
            return lookalikes[i].message;
    return NULL;
}
