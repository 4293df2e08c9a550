/* Searches the sketches for the shortest program that tells designs apart as sharply as any. */
#ifndef AWAITLAB_DESIGNS_DISTINGUISH_H
#define AWAITLAB_DESIGNS_DISTINGUISH_H

#include "designs/contrast.h"

typedef struct {
    unsigned lines; /* the longest program to try, up to SKETCH_MAX_LINES */
    uint64_t sketches;
} DistinguishBounds;

typedef struct {
    Contrast contrast;
    Text program; /* empty if the contrast is none */
    unsigned lines;

    uint64_t sketches;       /* how many were tried */
    unsigned searched_lines; /* no program of this many lines or fewer does better */
    bool complete;           /* no program within the bound on lines does better */
} Distinction;

/* Uses all cores. The result depends only on the arguments. */
void distinguish(Distinction *distinction, const Lineup *lineup, DistinguishBounds bounds);

#endif
