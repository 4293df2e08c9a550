/* SVG with attributes only, and no style sheet, which slide programs would drop. */
#include "render/canvas.h"

static void add_paint(Text *out, const char *attribute, Ink ink) {
    if (ink == INK_NONE)
        text_printf(out, " %s=\"none\"", attribute);
    else
        text_printf(out, " %s=\"#%06x\"", attribute, (unsigned)ink);
}

static void add_pen(Text *out, Pen pen) {
    if (pen.width <= 0)
        return;
    add_paint(out, "stroke", pen.ink);
    text_printf(out, " stroke-width=\"%.1f\"%s", pen.width,
                pen.dashed ? " stroke-dasharray=\"5 4\"" : "");
}

static void box(Canvas *canvas, Point corner, Point size, double radius, Ink fill, Pen pen) {
    text_printf(canvas->out,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\"", corner.x,
                corner.y, size.x, size.y, radius);
    add_paint(canvas->out, "fill", fill);
    add_pen(canvas->out, pen);
    text_add(canvas->out, "/>\n");
}

static void begin(Canvas *canvas, Point size, const char *title) {
    text_printf(canvas->out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                "viewBox=\"0 0 %.0f %.0f\" font-family=\"Helvetica, Arial, 'Liberation Sans', "
                "sans-serif\">\n<title>",
                size.x, size.y, size.x, size.y);
    xml_add_escaped(canvas->out, title);
    text_add(canvas->out, "</title>\n");
    box(canvas, (Point){0}, size, 0, INK_PAPER, (Pen){0});
}

static void end(Canvas *canvas) {
    text_add(canvas->out, "</svg>\n");
}

static void add_path(Text *out, const Point *points, size_t count, char command) {
    text_printf(out, "<path d=\"M%.1f %.1f%c", points[0].x, points[0].y, command);
    for (size_t i = 1; i < count; i++)
        text_printf(out, "%s%.1f %.1f", i > 1 ? " " : "", points[i].x, points[i].y);
    text_add(out, "\"");
}

static void curve(Canvas *canvas, const Point *points, size_t count, Pen pen) {
    add_path(canvas->out, points, count, 'C');
    add_paint(canvas->out, "fill", INK_NONE);
    add_pen(canvas->out, pen);
    text_add(canvas->out, "/>\n");
}

static void triangle(Canvas *canvas, const Point corners[3], Ink fill) {
    add_path(canvas->out, corners, 3, 'L');
    add_paint(canvas->out, "fill", fill);
    text_add(canvas->out, "/>\n");
}

static void text(Canvas *canvas, Point at, Anchor anchor, const Span *spans, size_t count) {
    static const char *const anchors[] = {"start", "middle", "end"};
    Text *out = canvas->out;
    text_printf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" xml:space=\"preserve\">", at.x,
                at.y, anchors[anchor]);
    for (size_t i = 0; i < count; i++) {
        Style style = spans[i].style;
        text_printf(out, "<tspan font-size=\"%g\"%s%s", style.size,
                    style.bold ? " font-weight=\"bold\"" : "",
                    style.mono ? " font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\""
                               : "");
        add_paint(out, "fill", style.ink);
        text_add(out, ">");
        xml_add_escaped(out, spans[i].text);
        text_add(out, "</tspan>");
    }
    text_add(out, "</text>\n");
}

static void begin_link(Canvas *canvas, const char *target) {
    text_add(canvas->out, "<g data-steps=\"");
    xml_add_escaped(canvas->out, target);
    text_add(canvas->out, "\">\n");
}

static void end_link(Canvas *canvas) {
    text_add(canvas->out, "</g>\n");
}

const Medium svg_medium = {begin, end, box, curve, triangle, text, begin_link, end_link};
