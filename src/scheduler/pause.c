#include "scheduler/pause.h"

/* The frame of the call by which a Python or JavaScript program has entered its library; or NULL.
 */
static Frame *library_call(const Machine *m) {
    Frame *outermost = NULL;
    if (!program_is_foreign(m->bytecode->program) || !m->worker->strand)
        return NULL;
    for (Frame *frame = at_or_null(m, ((const Strand *)at(m, m->worker->strand))->frame);
         frame && site_at(m, frame->pc)->at.line == 0; frame = at_or_null(m, frame->caller))
        outermost = frame;
    return outermost;
}

/* As under a global interpreter lock, all the data that such a call touches make one step. */
bool worker_pause(Machine *m, Footprint footprint, uint32_t options) {
    Worker *worker = m->worker;
    bool is_data = options == 1 && (footprint == FOOTPRINT_READ || footprint == FOOTPRINT_WRITE);
    Frame *call = is_data ? library_call(m) : NULL;
    if (call && call->object.flags & FRAME_HAS_STEPPED)
        return false;
    if (call)
        footprint = FOOTPRINT_WRITE;
    /* Others may have changed what the step is since it was offered. Then it is offered again. */
    bool is_permitted = m->permit == footprint && worker->options == options;
    m->permit = FOOTPRINT_NONE;
    if (is_permitted && call)
        call->object.flags |= FRAME_HAS_STEPPED;
    if (is_permitted)
        return false;
    m->state->usual.streak += m->stepwise;
    worker->footprint = footprint;
    worker->options = (uint16_t)options;
    return true;
}
