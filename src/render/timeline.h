/* One run as swimlanes: a lane for each task, a bar for each poll, and arrows between them. */
#ifndef AWAITLAB_RENDER_TIMELINE_H
#define AWAITLAB_RENDER_TIMELINE_H

#include "render/canvas.h"
#include "render/history.h"

/* Draws as much of a history as one picture holds, and returns false if that is not all of it.
 * The history must have the scheduling steps. Links name the run by `run_number`. */
bool timeline_draw(Canvas *canvas, const History *history, const TracedRun *run, size_t run_number);

#endif
