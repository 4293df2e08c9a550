#include "base/wrap.h"

#include <stdbool.h>
#include <string.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t wrap_fit(const char *bytes, size_t length, size_t width) {
    size_t end = 0;
    for (size_t used = 0; end < length;) {
        size_t size = 1;
        while (end + size < length && size < 4 && continues_character(bytes[end + size]))
            size++;
        used += text_display_width(bytes + end, size);
        if (used > width)
            break;
        end += size;
    }
    return end;
}

size_t wrap_next_line(const char **text, size_t width) {
    /* No character takes more bytes for each column, bar a pile of accents. */
    enum { MOST_BYTES_PER_COLUMN = 16 };
    const char *line = *text;
    size_t length = strnlen(line, (width + 1) * MOST_BYTES_PER_COLUMN);
    const char *newline = memchr(line, '\n', length);
    size_t end = wrap_fit(line, newline ? (size_t)(newline - line) : length, width);
    if (line[end] == '\n' || line[end] == '\0') {
        *text = line + end + (line[end] == '\n');
        return end;
    }
    size_t space = end;
    while (space > 0 && line[space] != ' ')
        space--;
    if (space > 0)
        end = space;
    else if (end == 0)
        end = 1;
    *text = line + end + strspn(line + end, " ");
    return end;
}

void wrap_add(Text *out, const char *text, size_t first_indent, size_t indent) {
    for (size_t margin = first_indent; *text; margin = indent) {
        const char *line = text;
        size_t length = wrap_next_line(&text, PAGE_WIDTH - margin);
        text_repeat(out, ' ', length > 0 ? margin : 0);
        text_append(out, line, length);
        text_add(out, "\n");
    }
}
