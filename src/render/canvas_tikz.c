/* A LaTeX document whose one page is the size of its one tikzpicture. */
#include <math.h>
#include <string.h>

#include "render/canvas.h"
#include "render/files.h"

/* TeX's lengths end at 16,384 points, so a picture is drawn at half its size. */
#define SCALE 0.5

static void add_ink(Text *out, const char *key, Ink ink) {
    text_printf(out, "%s={rgb,255:red,%u;green,%u;blue,%u}", key, (unsigned)(ink >> 16 & 0xFF),
                (unsigned)(ink >> 8 & 0xFF), (unsigned)(ink & 0xFF));
}

static void add_point(Text *out, Point point) {
    text_printf(out, " (%.1f,%.1f)", point.x, point.y);
}

static void begin_path(Text *out, Ink fill, Pen pen) {
    text_add(out, "\\path[");
    if (fill != INK_NONE)
        add_ink(out, "fill", fill);
    if (pen.width > 0) {
        add_ink(out, fill != INK_NONE ? ",draw" : "draw", pen.ink);
        text_printf(out, ",line width=%.2fbp%s", pen.width * SCALE, pen.dashed ? ",dashed" : "");
    }
}

static void begin(Canvas *canvas, Point size, const char *title) {
    (void)title;
    Text *out = canvas->out;
    text_add(out, render_file("tikz-preamble.tex"));
    text_printf(out, "\\geometry{papersize={%.0fbp,%.0fbp}}\n", ceil(size.x * SCALE) + 1,
                ceil(size.y * SCALE) + 1);
    canvas->preamble_end = out->length;
    text_printf(out,
                "\\begin{document}\n\\begin{tikzpicture}[x=%gbp,y=-%gbp,inner sep=0pt]\n"
                "\\useasboundingbox (0,0) rectangle (%.1f,%.1f);\n",
                SCALE, SCALE, size.x, size.y);
}

static void end(Canvas *canvas) {
    Text *out = canvas->out;
    text_add(out, "\\end{tikzpicture}\n\\end{document}\n");
    if (!canvas->needs_unicode)
        return;
    Text body = {0};
    text_add(&body, out->bytes + canvas->preamble_end);
    text_truncate(out, canvas->preamble_end);
    text_printf(out, "%s%s", render_file("tikz-unicode.tex"), body.bytes);
    text_free(&body);
}

static void box(Canvas *canvas, Point corner, Point size, double radius, Ink fill, Pen pen) {
    Text *out = canvas->out;
    begin_path(out, fill, pen);
    if (radius > 0)
        text_printf(out, ",rounded corners=%.1fbp", radius * SCALE);
    text_add(out, "]");
    add_point(out, corner);
    text_add(out, " rectangle");
    add_point(out, (Point){corner.x + size.x, corner.y + size.y});
    text_add(out, ";\n");
}

static void add_path(Text *out, const Point *points, size_t count, const char *const joints[3]) {
    text_add(out, "]");
    add_point(out, points[0]);
    for (size_t i = 1; i < count; i++) {
        text_add(out, joints[(i - 1) % 3]);
        add_point(out, points[i]);
    }
    text_add(out, ";\n");
}

static void curve(Canvas *canvas, const Point *points, size_t count, Pen pen) {
    begin_path(canvas->out, INK_NONE, pen);
    add_path(canvas->out, points, count, (const char *const[]){" .. controls", " and", " .."});
}

static void triangle(Canvas *canvas, const Point corners[3], Ink fill) {
    begin_path(canvas->out, fill, (Pen){0});
    add_path(canvas->out, corners, 3, (const char *const[]){" --", " --", " --"});
}

static void add_ascii(Text *out, char letter) {
    if (strchr("\\{}$&#^_~%", letter))
        text_printf(out, "\\char%d{}", letter);
    else if (letter == '\'')
        text_add(out, "\\textquotesingle{}");
    else if (letter == '`')
        text_add(out, "\\textasciigrave{}");
    else if (letter == ' ')
        text_add(out, "\\ ");
    else if (strchr("-<>,!?", letter)) /* each may begin a ligature */
        text_printf(out, "%c\\kern0pt{}", letter);
    else
        text_append(out, &letter, 1);
}

/* The pictures' own signs need no font. */
static void add_character(Canvas *canvas, const char *bytes, size_t size) {
    static const char *const signs[][2] = {
        {"…", "\\dots{}"}, {"»", "\\guillemotright{}"}, {"·", "$\\cdot$"}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (strncmp(bytes, signs[i][0], size) == 0) {
            text_add(canvas->out, signs[i][1]);
            return;
        }
    }
    canvas->needs_unicode = true;
    text_printf(canvas->out, "{\\%sfont{}%.*s}",
                text_display_width(bytes, size) > 1 ? "wide" : "narrow", (int)size, bytes);
}

static void add_span(Canvas *canvas, Span span) {
    Style style = span.style;
    text_printf(canvas->out, "\\textcolor[HTML]{%06X}{\\fontsize{%g}{%g}%s%s{}",
                (unsigned)style.ink, style.size * SCALE, style.size * SCALE,
                style.mono ? "\\ttfamily" : "\\sffamily", style.bold ? "\\bfseries" : "");
    size_t length = strlen(span.text);
    for (size_t at = 0, size; at < length; at += size) {
        size = text_skip_characters(span.text + at, length - at, 1);
        if (size == 1)
            add_ascii(canvas->out, span.text[at]);
        else
            add_character(canvas, span.text + at, size);
    }
    text_add(canvas->out, "}");
}

static void text(Canvas *canvas, Point at, Anchor anchor, const Span *spans, size_t count) {
    static const char *const anchors[] = {"base west", "base", "base east"};
    text_printf(canvas->out, "\\node[anchor=%s] at", anchors[anchor]);
    add_point(canvas->out, at);
    text_add(canvas->out, " {");
    for (size_t i = 0; i < count; i++)
        add_span(canvas, spans[i]);
    text_add(canvas->out, "};\n");
}

static void begin_link(Canvas *canvas, const char *target) {
    (void)canvas;
    (void)target;
}

static void end_link(Canvas *canvas) {
    (void)canvas;
}

const Medium tikz_medium = {begin, end, box, curve, triangle, text, begin_link, end_link};
