#include "scheduler/pause.h"

bool worker_pause(Machine *m, Footprint footprint, uint32_t options) {
    Worker *worker = m->worker;
    /* Others may have changed what the step is since it was offered. Then it is offered again. */
    bool is_permitted = m->permit == footprint && worker->options == options;
    m->permit = FOOTPRINT_NONE;
    if (is_permitted)
        return false;
    m->state->usual.streak += m->stepwise;
    worker->footprint = footprint;
    worker->options = (uint16_t)options;
    return true;
}
