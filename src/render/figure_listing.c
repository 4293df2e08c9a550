/* The program's source, beside the fork figure. */
#include <inttypes.h>
#include <string.h>

#include "render/figure.h"
#include "render/words.h"

enum { MOST_LISTED_LINES = 28 };

static bool has_code(const Source *source, uint32_t line) {
    size_t length;
    const char *text = source_line(source, line, &length);
    size_t indent = strspn(text, " \t");
    return indent < length && text[indent] != '#' && strncmp(text + indent, "//", 2) != 0;
}

void figure_write_listing(Card *card, const Source *source) {
    Text text = {0};
    size_t listed = 0;
    for (uint32_t line = 1; line <= source->line_starts.count && listed <= MOST_LISTED_LINES;
         line++) {
        if (!has_code(source, line))
            continue;
        size_t length;
        size_t indent = strspn(source_line(source, line, &length), " \t");
        if (listed++ > 0 && !has_code(source, line - 1))
            card_add_line(card, "", (Style){.size = 7});
        text_clear(&text);
        text_printf(&text, "%2" PRIu32 " ", line);
        card_add_line(card, text.bytes, (Style){14, INK_FAINT, false, true});
        text_clear(&text);
        text_repeat(&text, ' ',
                    indent < FIGURE_LISTING_COLUMNS / 2 ? indent : FIGURE_LISTING_COLUMNS / 2);
        words_add_source(&text, source, line, FIGURE_LISTING_COLUMNS - text.length);
        card_add_span(card, text.bytes, (Style){14, INK_TEXT, false, true});
    }
    if (listed > MOST_LISTED_LINES)
        card_free(card);
    text_free(&text);
}
