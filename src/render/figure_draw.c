/* Draws the fork figure once it is laid out: the program and the legend, then the graph. */
#include <math.h>

#include "render/figure.h"

enum { MARGIN = 24, GUTTER = 36, BOX_PADDING = 9, LABEL_PADDING = 3, RADIUS = 7 };

static double padding_of(const Figure *figure, size_t index) {
    return index < figure->forks.stops.count ? BOX_PADDING : LABEL_PADDING;
}

Point figure_plaque_size(const Figure *figure, size_t index) {
    Point size = figure->plaques.items[index].card.size;
    double padding = size.y > 0 ? padding_of(figure, index) : 1;
    return (Point){size.x + 2.5 * padding, size.y + 2 * padding};
}

static Point shifted(Point point, Point by) {
    return (Point){point.x + by.x, point.y + by.y};
}

static void draw_curve(Canvas *canvas, const Points *curve, Point origin, Pen pen, bool has_head) {
    Points points = {0};
    for (size_t i = 0; i < curve->count; i++)
        ARRAY_PUSH(points, shifted(curve->items[i], origin));
    if (has_head && points.count > 2) {
        Point *tip = &ARRAY_LAST(points);
        Point from = tip[-2];
        double back = fmin(1, 6 / fmax(1, hypot(tip->x - from.x, tip->y - from.y)));
        canvas_arrowhead(canvas, from, *tip, pen.ink);
        *tip = (Point){tip->x + (from.x - tip->x) * back, tip->y + (from.y - tip->y) * back};
    }
    canvas->medium->curve(canvas, points.items, points.count, pen);
    ARRAY_FREE(points);
}

static void draw_leg(const Figure *figure, Canvas *canvas, size_t index, Point origin) {
    const Plaque *label = &figure->plaques.items[figure->forks.stops.count + index];
    const Points *halves = &figure->curves.items[2 * index];
    Pen pen = {label->ink, 2, false};
    draw_curve(canvas, &halves[0], origin, pen, false);
    if (label->card.lines.count == 0)
        canvas_line(canvas, shifted(ARRAY_LAST(halves[0]), origin),
                    shifted(halves[1].items[0], origin), pen);
    draw_curve(canvas, &halves[1], origin, pen, true);
    Point top = {label->centre.x, label->centre.y - label->card.size.y / 2};
    card_draw(&label->card, canvas, shifted(top, origin), ANCHOR_MIDDLE);
}

static void begin_link(const Figure *figure, Canvas *canvas, const Stop *stop) {
    Text target = {0};
    FOR_EACH_RUN(run, stop->runs) {
        size_t count = figure->forks.paths[run].glances.count;
        text_printf(&target, "%s%zu:%zu", target.length > 0 ? " " : "", run,
                    stop->moments[run] < count ? stop->moments[run] + 1 : count);
    }
    canvas->medium->begin_link(canvas, text_string(&target));
    text_free(&target);
}

static void draw_stop(const Figure *figure, Canvas *canvas, size_t index, Point origin) {
    const Stop *stop = &figure->forks.stops.items[index];
    const Plaque *box = &figure->plaques.items[index];
    Point size = figure_plaque_size(figure, index);
    Point centre = shifted(box->centre, origin);
    Point corner = {centre.x - size.x / 2, centre.y - size.y / 2};
    begin_link(figure, canvas, stop);
    if (stop->kind == STOP_ENDING)
        canvas->medium->box(canvas, corner, size, 0, INK_PAPER, (Pen){INK_TEXT, 3, false});
    else
        canvas->medium->box(canvas, corner, size, RADIUS, ink_tint(box->ink),
                            (Pen){box->ink, 1.6, false});
    card_draw(&box->card, canvas, (Point){centre.x, corner.y + BOX_PADDING}, ANCHOR_MIDDLE);
    canvas->medium->end_link(canvas);
}

void figure_draw(const Figure *figure, Canvas *canvas) {
    Point listing = {0};
    if (figure->listing.lines.count > 0)
        listing = shifted(figure->listing.size, (Point){2 * BOX_PADDING, 2 * BOX_PADDING});
    Point legend = {MARGIN, MARGIN + (listing.y > 0 ? listing.y + MARGIN : 0)};
    Point origin = {MARGIN + fmax(listing.x, figure->legend.size.x) + GUTTER, MARGIN};
    Point size = {origin.x + figure->size.x + MARGIN,
                  fmax(legend.y + figure->legend.size.y, origin.y + figure->size.y) + MARGIN};

    canvas->medium->begin(canvas, size, "Where the runs part, and why");
    if (listing.y > 0) {
        canvas->medium->box(canvas, (Point){MARGIN, MARGIN}, listing, RADIUS, INK_SHADE, (Pen){0});
        card_draw(&figure->listing, canvas, (Point){MARGIN + BOX_PADDING, MARGIN + BOX_PADDING},
                  ANCHOR_START);
    }
    card_draw(&figure->legend, canvas, legend, ANCHOR_START);
    for (size_t i = 0; i < figure->forks.stops.count; i++)
        draw_stop(figure, canvas, i, origin);
    for (size_t i = 0; i < figure->forks.legs.count; i++)
        draw_leg(figure, canvas, i, origin);
    canvas->medium->end(canvas);
}
