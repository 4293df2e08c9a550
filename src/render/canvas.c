#include "render/canvas.h"

#include <math.h>
#include <string.h>

#include "base/wrap.h"

#define LINE_SPACING 1.25

Ink ink_tint(Ink ink) {
    enum { PARTS_OF_PAPER = 11 };
    Ink tint = 0;
    for (int shift = 0; shift < 24; shift += 8)
        tint |= ((ink >> shift & 0xFF) + 0xFF * PARTS_OF_PAPER) / (PARTS_OF_PAPER + 1) << shift;
    return tint;
}

void canvas_line(Canvas *canvas, Point from, Point to, Pen pen) {
    canvas->medium->curve(canvas, (Point[]){from, from, to, to}, 4, pen);
}

void canvas_label(Canvas *canvas, Point at, Anchor anchor, const char *text, Style style) {
    canvas->medium->text(canvas, at, anchor, &(Span){text, style}, 1);
}

void canvas_arrowhead(Canvas *canvas, Point from, Point tip, Ink ink) {
    const double length = 10;
    const double half_width = 4.5;
    double distance = hypot(tip.x - from.x, tip.y - from.y);
    Point unit = distance > 0 ? (Point){(tip.x - from.x) / distance, (tip.y - from.y) / distance}
                              : (Point){0, 1};
    Point base = {tip.x - unit.x * length, tip.y - unit.y * length};
    Point corners[] = {tip,
                       {base.x - unit.y * half_width, base.y + unit.x * half_width},
                       {base.x + unit.y * half_width, base.y - unit.x * half_width}};
    canvas->medium->triangle(canvas, corners, ink);
}

/* In ems, after Helvetica. */
static double width_of_letter(char letter) {
    if (strchr("ijlft.,:;'!|/()[]-r I", letter))
        return 0.3;
    if (strchr("mwMW@%", letter))
        return 0.88;
    return letter >= 'A' && letter <= 'Z' ? 0.7 : 0.56;
}

double span_width(Span span) {
    double ems = 0;
    size_t length = strlen(span.text);
    for (size_t at = 0, size; at < length; at += size) {
        size = text_skip_characters(span.text + at, length - at, 1);
        if (size > 1)
            ems += text_display_width(span.text + at, size) > 1 || !span.style.mono ? 1 : 0.61;
        else
            ems += span.style.mono ? 0.61 : width_of_letter(span.text[at]);
    }
    return ems * span.style.size * (span.style.bold && !span.style.mono ? 1.08 : 1);
}

void xml_add_escaped(Text *out, const char *text) {
    for (; *text; text++) {
        /* XML has no way to write U+FFFE or U+FFFF. */
        if (strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0) {
            text_add(out, "\uFFFD");
            text += 2;
        } else if (strchr("<>&\"", *text)) {
            text_printf(out, "&#%d;", *text);
        } else {
            text_append(out, text, 1);
        }
    }
}

void card_add_span(Card *card, const char *text, Style style) {
    Span span = {pool_copy_string(&card->texts, text, strlen(text)), style};
    CardLine *line = &ARRAY_LAST(card->lines);
    double height = fmax(line->height, style.size * LINE_SPACING);
    ARRAY_PUSH(card->spans, span);
    line->count++;
    line->width += span_width(span);
    card->size = (Point){fmax(card->size.x, line->width), card->size.y + height - line->height};
    line->height = height;
}

void card_add_line(Card *card, const char *text, Style style) {
    ARRAY_PUSH(card->lines, (CardLine){.first = card->spans.count});
    card_add_span(card, text, style);
}

static size_t count_lines(const char *text, size_t columns) {
    size_t count = 0;
    for (; *text; count++)
        wrap_next_line(&text, columns);
    return count;
}

void card_add_wrapped(Card *card, const char *text, Style style, size_t columns) {
    Text line = {0};
    size_t lines = count_lines(text, columns);
    for (size_t least = columns * 2 / 3;
         lines > 1 && columns > least && count_lines(text, columns - 1) == lines;)
        columns--;
    while (*text) {
        const char *start = text;
        text_clear(&line);
        text_append(&line, start, wrap_next_line(&text, columns));
        card_add_line(card, text_string(&line), style);
    }
    text_free(&line);
}

void card_draw(const Card *card, Canvas *canvas, Point top, Anchor anchor) {
    const double ascent = 0.78;
    for (size_t i = 0; i < card->lines.count; i++) {
        const CardLine *line = &card->lines.items[i];
        canvas->medium->text(canvas, (Point){top.x, top.y + line->height * ascent}, anchor,
                             &card->spans.items[line->first], line->count);
        top.y += line->height;
    }
}

void card_free(Card *card) {
    ARRAY_FREE(card->spans);
    ARRAY_FREE(card->lines);
    pool_free(&card->texts);
    *card = (Card){0};
}
