/* Pictures that are drawn once and written as SVG or TikZ. Units are points, and y runs down. */
#ifndef AWAITLAB_RENDER_CANVAS_H
#define AWAITLAB_RENDER_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/pool.h"
#include "base/text.h"

/* 0xRRGGBB. A colour never carries a meaning alone: words or a shape say the same. */
typedef uint32_t Ink;

enum {
    INK_NONE = 0x1000000,
    INK_PAPER = 0xFFFFFF,
    INK_TEXT = 0x1A1D21,
    INK_FAINT = 0x59616B,
    INK_RULE = 0xC9CED6,
    INK_SHADE = 0xF3F4F6,
    INK_INSERTED = 0x8A4B00,
    INK_HIGHLIGHT = 0xFFE9A8,
};

/* The same hue, pale enough to write on. */
Ink ink_tint(Ink ink);

typedef struct {
    double x, y;
} Point;

typedef ARRAY(Point) Points;

typedef struct {
    double size;
    Ink ink;
    bool bold, mono;
} Style;

/* The text must be printable: see words_add_brief. */
typedef struct {
    const char *text;
    Style style;
} Span;

typedef struct {
    Ink ink;
    double width;
    bool dashed;
} Pen;

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct Canvas Canvas;

typedef struct {
    void (*begin)(Canvas *canvas, Point size, const char *title);
    void (*end)(Canvas *canvas);
    void (*box)(Canvas *canvas, Point corner, Point size, double radius, Ink fill, Pen pen);

    /* Cubic Bézier curves: a start, then three points for each. */
    void (*curve)(Canvas *canvas, const Point *points, size_t count, Pen pen);
    void (*triangle)(Canvas *canvas, const Point corners[3], Ink fill);

    /* `at` is on the baseline. */
    void (*text)(Canvas *canvas, Point at, Anchor anchor, const Span *spans, size_t count);

    /* What is drawn between these two stands for the steps that `target` names: see page.js. */
    void (*begin_link)(Canvas *canvas, const char *target);
    void (*end_link)(Canvas *canvas);
} Medium;

extern const Medium svg_medium, tikz_medium;

/* Set the first two fields, and zero the rest. */
struct Canvas {
    const Medium *medium;
    Text *out;
    size_t preamble_end;
    bool needs_unicode;
};

void canvas_line(Canvas *canvas, Point from, Point to, Pen pen);
void canvas_label(Canvas *canvas, Point at, Anchor anchor, const char *text, Style style);

/* A head whose tip is at `tip`, and which points away from `from`. */
void canvas_arrowhead(Canvas *canvas, Point from, Point tip, Ink ink);

/* An estimate that common fonts do not exceed by much. */
double span_width(Span span);

/* Appends text for XML, as content or as an attribute. */
void xml_add_escaped(Text *out, const char *text);

typedef struct {
    size_t first, count; /* spans */
    double width, height;
} CardLine;

/* Lines of text that are measured and drawn together. A zeroed Card is empty. */
typedef struct {
    ARRAY(Span) spans;
    ARRAY(CardLine) lines;
    Point size;
    Pool texts;
} Card;

/* The first starts a new line, and the second goes on with the last. Both copy the text. */
void card_add_line(Card *card, const char *text, Style style);
void card_add_span(Card *card, const char *text, Style style);

/* Adds lines of at most `columns` characters, and of much the same length. */
void card_add_wrapped(Card *card, const char *text, Style style, size_t columns);

/* `top` is the top of the card's left edge, middle or right edge. */
void card_draw(const Card *card, Canvas *canvas, Point top, Anchor anchor);

/* Leaves the card empty and usable. */
void card_free(Card *card);

#endif
