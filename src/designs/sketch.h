/*
 * A sketch is a small program with its prints left out, and a probe is a print that may be put into
 * it. A print changes nothing but the output, so running a sketch with all of its probes shows the
 * most that any choice of them could.
 */
#ifndef AWAITLAB_DESIGNS_SKETCH_H
#define AWAITLAB_DESIGNS_SKETCH_H

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

/* The smallest sketch starts one function, of one statement. */
enum { SKETCH_MIN_LINES = 4, SKETCH_MAX_LINES = 16 };

typedef struct {
    uint8_t form;
    uint8_t function; /* the function that it is in; the entry is 0 */
    uint8_t callee;   /* the first function that it starts, if it starts any */
    bool caught;      /* it is wrapped in a `try` whose `catch` prints */
} SketchStatement;

/* Each function but the entry is started by one statement, so every run is short. */
typedef struct {
    SketchStatement statements[SKETCH_MAX_LINES]; /* function by function */
    uint8_t count, functions;
} Sketch;

/* A bit for each place where a line that prints may stand. */
typedef uint32_t Probes;

/* Visits every sketch of this many lines, in a fixed order, until `visit` returns false. Returns
 * whether it never did. */
bool sketch_each(unsigned lines, bool (*visit)(void *context, const Sketch *sketch), void *context);

unsigned sketch_lines(const Sketch *sketch);
unsigned sketch_probe_count(const Sketch *sketch);

/* Appends a valid program: one statement to a line, and a line more for each probe. */
void sketch_write(Text *out, const Sketch *sketch, Probes probes);

#endif
