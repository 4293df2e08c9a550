/* event(): a one-shot signal. */
#include "machine/resource.h"

enum { EVENT_SET = 1 << 0 };

typedef struct {
    Object object;
    Link waiters;
} Signal;

bool builtin_event(const Step *step) {
    Signal *signal = resource_new(step->m, KIND_EVENT, sizeof *signal);
    ring_init(&step->m->heap, &signal->waiters);
    return step_result(step, value_of(step->m, signal));
}

static bool set(const Step *step) {
    Signal *signal = resource_of(step);
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    signal->object.flags |= EVENT_SET;
    resource_serve_all(step->m, &signal->waiters);
    return step_result(step, VALUE_NONE);
}

static bool wait_until_set(const Step *step) {
    Signal *signal = resource_of(step);
    if (!resource_begin(step))
        return false;
    return signal->object.flags & EVENT_SET ? resource_done(step, VALUE_NONE)
                                            : resource_wait(step, &signal->waiters);
}

static void put_key(KeyWalk *walk, const void *signal) {
    key_put_ring(walk, &((const Signal *)signal)->waiters);
}

const ResourceType event_type = {
    .noun = "an event",
    .put_key = put_key,
    .methods = {[METHOD_SET] = set, [METHOD_WAIT] = wait_until_set},
};
