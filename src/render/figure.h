/*
 * The fork figure. Graphviz lays it out, but only the command line may run a program, so it is
 * made in three moves: figure_make, then `dot -Tplain` on the request, then figure_draw.
 */
#ifndef AWAITLAB_RENDER_FIGURE_H
#define AWAITLAB_RENDER_FIGURE_H

#include "compare/forks.h"
#include "render/canvas.h"
#include "render/history.h"

enum { FIGURE_LISTING_COLUMNS = 64 };

/* A box, or the label on an arrow. */
typedef struct {
    Card card;
    Ink ink;
    Point centre;
} Plaque;

/* A zeroed Figure is empty. */
typedef struct {
    Trace trace;
    Forks forks;
    ARRAY(Plaque) plaques; /* one for each stop, then one for each leg */
    Card listing, legend;
    ARRAY(Points) curves; /* for each leg: to its label, and from it */
    Point size;           /* of the graph alone */
} Figure;

/* The trace has at most FORKS_MOST_RUNS runs. The figure must not move afterwards. */
TraceResult figure_make(Figure *figure, const Trace *trace);
void figure_free(Figure *figure);

/* Adds nothing for a program too long for a slide. */
void figure_write_listing(Card *card, const Source *source);

/* The whole figure, for Graphviz to draw. */
void figure_add_dot(Text *out, const Figure *figure);

/* A graph of sizes alone; and Graphviz's answer, which is false if it cannot be read. */
void figure_add_layout_request(Text *out, const Figure *figure);
bool figure_read_layout(Figure *figure, const char *plain);

void figure_draw(const Figure *figure, Canvas *canvas);

/* The size of a plaque with its margins. */
Point figure_plaque_size(const Figure *figure, size_t index);

/* The colour of a Setting or a Cause. */
Ink figure_ink(int cause);

#endif
