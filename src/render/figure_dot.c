/* What the fork figure says to Graphviz, and what it hears back. */
#include <string.h>

#include "render/figure.h"

#define POINTS_PER_INCH 72.0

/* Even in a label of markup, Graphviz gives a backslash a meaning. It also hands the markup to its
 * XML parser piece by piece, and loses a `]` that ends a piece. */
static void add_escaped(Text *out, const char *text) {
    Text escaped = {0};
    xml_add_escaped(&escaped, text);
    for (const char *next = text_string(&escaped); *next; next++) {
        if (*next == ']')
            text_add(out, "&#93;");
        else
            text_repeat(out, *next, *next == '\\' ? 2 : 1);
    }
    text_free(&escaped);
}

static void add_label(Text *out, const Card *card, const char *alignment) {
    text_add(out, "label=<");
    for (size_t i = 0; i < card->lines.count; i++) {
        const CardLine *line = &card->lines.items[i];
        text_add(out, *alignment == 'l' ? " " : ""); /* keeps it off its arrow */
        for (size_t j = line->first; j < line->first + line->count; j++) {
            Span span = card->spans.items[j];
            text_printf(out, "<font face=\"%s\" point-size=\"%g\" color=\"#%06x\">%s",
                        span.style.mono ? "monospace" : "Helvetica", span.style.size,
                        (unsigned)span.style.ink, span.style.bold ? "<b>" : "");
            add_escaped(out, *span.text ? span.text : " ");
            text_add(out, span.style.bold ? "</b></font>" : "</font>");
        }
        text_printf(out, "<br align=\"%s\"/>", alignment);
    }
    text_add(out, card->lines.count > 0 ? ">" : " >");
}

void figure_add_dot(Text *out, const Figure *figure) {
    const Forks *forks = &figure->forks;
    text_add(out, "digraph forks {\n  graph [nodesep=0.5, ranksep=0.3]\n"
                  "  node [shape=box, style=\"rounded,filled\", margin=\"0.15,0.1\", penwidth=2]\n"
                  "  edge [penwidth=2]\n");
    for (size_t i = 0; i < forks->stops.count; i++) {
        const Plaque *box = &figure->plaques.items[i];
        bool is_ending = forks->stops.items[i].kind == STOP_ENDING;
        text_printf(out, "  box%zu [color=\"#%06x\", fillcolor=\"#%06x\", peripheries=%d, ", i,
                    (unsigned)box->ink, (unsigned)ink_tint(box->ink), 1 + is_ending);
        add_label(out, &box->card, "center");
        text_add(out, "]\n");
    }
    for (size_t i = 0; i < forks->legs.count; i++) {
        const Plaque *label = &figure->plaques.items[forks->stops.count + i];
        text_printf(out, "  box%zu -> box%zu [color=\"#%06x\", ", forks->legs.items[i].from,
                    forks->legs.items[i].to, (unsigned)label->ink);
        add_label(out, &label->card, "left");
        text_add(out, "]\n");
    }
    text_add(out, "  labeljust=l\n  ");
    add_label(out, &figure->legend, "left");
    text_add(out, "\n}\n");
}

/* A label is a node that its arrow runs through, so there is no doubt whose it is. */
void figure_add_layout_request(Text *out, const Figure *figure) {
    const Forks *forks = &figure->forks;
    text_add(out, "digraph { nodesep=0.3 ranksep=0.3 node [shape=box fixedsize=true label=\"\"] "
                  "edge [arrowhead=none]\n");
    for (size_t i = 0; i < figure->plaques.count; i++) {
        Point size = figure_plaque_size(figure, i);
        text_printf(out, "%zu [width=%.3f height=%.3f]\n", i, size.x / POINTS_PER_INCH,
                    size.y / POINTS_PER_INCH);
    }
    for (size_t i = 0; i < forks->legs.count; i++)
        text_printf(out, "%zu -> %zu:n %zu:s -> %zu\n", forks->legs.items[i].from,
                    forks->stops.count + i, forks->stops.count + i, forks->legs.items[i].to);
    text_add(out, "}\n");
}

typedef struct {
    Figure *figure;
    const char *next;
    bool failed;
} Reader;

static double read_number(Reader *reader) {
    char *end;
    double number = strtod(reader->next, &end);
    reader->failed |= end == reader->next;
    reader->next = end;
    return number;
}

static size_t read_plaque(Reader *reader) {
    double index = read_number(reader);
    reader->failed |= !(index >= 0 && index < (double)reader->figure->plaques.count);
    return reader->failed ? 0 : (size_t)index;
}

static Point read_point(Reader *reader) {
    double x = read_number(reader) * POINTS_PER_INCH;
    return (Point){x, reader->figure->size.y - read_number(reader) * POINTS_PER_INCH};
}

static void read_edge(Reader *reader) {
    Figure *figure = reader->figure;
    size_t stops = figure->forks.stops.count;
    size_t tail = read_plaque(reader);
    size_t head = read_plaque(reader);
    double count = read_number(reader);
    reader->failed |= (tail < stops) == (head < stops);
    if (reader->failed)
        return;
    Points *curve =
        &figure->curves.items[tail < stops ? 2 * (head - stops) : 2 * (tail - stops) + 1];
    while ((double)curve->count < count && !reader->failed)
        ARRAY_PUSH(*curve, read_point(reader));
}

static bool read_word(Reader *reader, const char *word) {
    bool is_there = strncmp(reader->next, word, strlen(word)) == 0;
    reader->next += is_there ? strlen(word) : 0;
    return is_there;
}

bool figure_read_layout(Figure *figure, const char *plain) {
    Reader reader = {figure, plain, false};
    while (figure->curves.count < 2 * figure->forks.legs.count)
        ARRAY_PUSH(figure->curves, (Points){0});
    while (*reader.next && !reader.failed) {
        if (read_word(&reader, "graph 1 ")) {
            figure->size.x = read_number(&reader) * POINTS_PER_INCH;
            figure->size.y = read_number(&reader) * POINTS_PER_INCH;
        } else if (read_word(&reader, "node ")) {
            size_t index = read_plaque(&reader);
            figure->plaques.items[index].centre = read_point(&reader);
        } else if (read_word(&reader, "edge ")) {
            read_edge(&reader);
        }
        reader.next += strcspn(reader.next, "\n");
        reader.next += *reader.next == '\n';
    }
    for (size_t i = 0; i < figure->curves.count; i++)
        reader.failed |=
            figure->curves.items[i].count % 3 != 1 || figure->curves.items[i].count < 4;
    return !reader.failed;
}
