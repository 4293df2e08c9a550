/* Records the first steps of a traced run, for the views that look back and ahead. */
#ifndef AWAITLAB_RENDER_HISTORY_H
#define AWAITLAB_RENDER_HISTORY_H

#include "compare/history.h"
#include "render/trace.h"

/* Records at most `most` steps, and fewer if they print a great deal. Either callback of `also` may
 * be NULL; it sees only those steps. */
void history_record(History *history, const Trace *trace, const TracedRun *run,
                    const Settings *settings, size_t most, Observer also);

#endif
