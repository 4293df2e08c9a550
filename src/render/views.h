/* The views of a trace. docs/traces.md describes each. The fork figure is in figure.h. */
#ifndef AWAITLAB_RENDER_VIEWS_H
#define AWAITLAB_RENDER_VIEWS_H

#include "render/trace.h"

/* These three pass each step on as it is taken. They show every run, one after another. */
TraceResult view_text(Stream *stream, const Trace *trace, bool colour);
TraceResult view_json(Stream *stream, const Trace *trace);
TraceResult view_perfetto(Stream *stream, const Trace *trace);

/* The first two runs, aligned. */
TraceResult view_side_by_side(Text *out, const Trace *trace, bool colour);

#endif
