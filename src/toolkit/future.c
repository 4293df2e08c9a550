/* future(poll): the machine's side of the polling loop in compile/helpers.c. */
#include "toolkit/toolkit.h"

enum { WAKER_CALLED = 1 << 0 }; /* since the poll began */

typedef struct {
    Object object;
    Link waiters;  /* at most one */
    uint32_t poll; /* the routine, for people */
} Waker;

typedef struct {
    Object object;
    Value result;
} Ready;

bool builtin_future(const Step *step) {
    Machine *m = step->m;
    if (!check_callback(step, *step->a, 1, true, "future"))
        return false;
    Frame *frame = frame_new(m, helper_routine(m, HELPER_POLL), step->a);
    if (m->rules.suspension.on_finished == FINISHED_GIVES_WAY)
        frame->object.flags |= FRAME_GIVES_WAY;
    return frame_push(m, step->strand, frame);
}

bool builtin_ready(const Step *step) {
    Ready *ready = resource_new(step->m, KIND_READY, sizeof *ready);
    ready->result = take(step->a);
    return step_result(step, value_of(step->m, ready));
}

bool op_make_waker(const Step *step) {
    Machine *m = step->m;
    Waker *waker = resource_new(m, KIND_WAKER, sizeof *waker);
    ring_init(&m->heap, &waker->waiters);
    waker->poll = (uint32_t)(routine_of_value(m, step_b(step)) - m->routines);
    return step_set(step, value_of(m, waker));
}

bool op_unless_pending(const Step *step) {
    if (value_is(*step->a, KIND_PENDING))
        return step_next(step);
    if (!value_is(*step->a, KIND_READY))
        return STEP_FAIL(step, "a poll function must return ready(value) or pending, not %s",
                         value_noun(*step->a));
    store(step->m, step->a, retain(step->m, ((Ready *)resource_of(step))->result));
    step->frame->pc = (uint32_t)step->instruction.c;
    return true;
}

/* Any number of calls before a poll come to one. A call during the poll asks for another. */
bool op_await_wake(const Step *step) {
    Machine *m = step->m;
    Waker *waker = resource_of(step);
    if (!resource_begin(step))
        return false;
    if (m->is_retry) {
        waker->object.flags &= ~WAKER_CALLED;
        return step_result(step, VALUE_NONE);
    }
    if (!(waker->object.flags & WAKER_CALLED))
        return resource_wait(step, &waker->waiters);
    step->strand->object.flags |= STRAND_RETRIES;
    return strand_give_way(m, step->strand, WAIT_RESOURCE);
}

static bool wake(const Step *step) {
    Waker *waker = resource_of(step);
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    waker->object.flags |= WAKER_CALLED;
    Strand *waiter = resource_first_waiter(step->m, &waker->waiters);
    const Link *mark = queue_mark(step->m);
    if (waiter)
        resource_retry(step->m, waiter);
    return resource_end_signal(step, mark, 0);
}

static void describe(const Machine *m, Text *out, const void *resource, const Strand *waiter) {
    enum { OWN_REFERENCES = 2 }; /* the loop's variable, and the operand of its wait */
    const Waker *waker = resource;
    const Routine *poll = &m->routines[waker->poll];
    (void)waiter;
    text_printf(out, "a wake-up: the poll function at line %u returned pending, and %s",
                poll->source ? poll->source->at.line : 0,
                waker->object.count > OWN_REFERENCES ? "its waker has not been called since"
                                                     : "nothing has kept its waker");
}

/* Its waiter is the strand that has it in register A, so it needs no key of its own. */
const ResourceType waker_type = {
    .noun = "a waker",
    .describe_wait = describe,
    .methods = {[METHOD_WAKE] = wake},
};

const ResourceType ready_type = {.noun = "a ready poll", RESOURCE_VALUES(Ready, result, 1)};

/* A constant, with no object. */
const ResourceType pending_type = {.noun = "a pending poll"};
