/* One offline HTML page. Its script only shows the data that is computed here. */
#ifndef AWAITLAB_RENDER_PAGE_H
#define AWAITLAB_RENDER_PAGE_H

#include "explore/explore.h"
#include "render/trace.h"

/* `figure` is the fork figure as SVG, or empty. `search` bounds the search for other outcomes. */
TraceResult page_write(Stream *stream, const Trace *trace, const ExploreOptions *search,
                       const Text *figure);

#endif
