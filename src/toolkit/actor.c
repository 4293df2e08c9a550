/*
 * actor(), as in Swift: only one strand at a time runs code that is isolated to it. A strand leaves
 * the actor whenever it suspends, or goes on with code that is not isolated to it. The compiler
 * puts a hop at every place where an async function starts or goes on.
 */
#include "scheduler/scheduler.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

typedef struct {
    Object object;
    Link waiters;
    Ref holder;    /* a strand, or 0 */
    Ref next_busy; /* in the state's chain, while it has a holder */
} Actor;

bool builtin_actor(const Step *step) {
    Actor *actor = resource_new(step->m, KIND_ACTOR, sizeof *actor);
    ring_init(&step->m->heap, &actor->waiters);
    return step_result(step, value_of(step->m, actor));
}

/* The place in the chain that refers to the actor that the strand is on, or else its end. */
static Ref *place_of_held(const Machine *m, Ref strand) {
    Ref *place = &m->state->busy_actors;
    while (*place && ((Actor *)at(m, *place))->holder != strand)
        place = &((Actor *)at(m, *place))->next_busy;
    return place;
}

static void report_hop(Machine *m, const Strand *strand, const char *verb) {
    if (m->tracing)
        report_event(m, RULE_HOP, NO_DECISION, strand, verb);
}

static void leave(Machine *m, const Strand *strand) {
    Ref *place = place_of_held(m, ref_of(m, strand));
    Actor *actor = at_or_null(m, *place);
    if (!actor)
        return;
    report_hop(m, strand, "leave");
    Strand *waiter = resource_first_waiter(m, &actor->waiters);
    actor->holder = waiter ? ref_of(m, waiter) : 0;
    if (waiter)
        resource_retry(m, waiter);
    else
        *place = actor->next_busy;
}

bool op_hop(const Step *step) {
    Machine *m = step->m;
    Actor *actor = value_is(*step->a, KIND_ACTOR) ? resource_of(step) : NULL;
    if (!actor && *step->a != VALUE_NONE)
        return STEP_FAIL(step, "an isolated parameter needs an actor, not %s",
                         value_noun(*step->a));
    if (step->strand->object.flags & STRAND_RETRIES)
        report_hop(m, step->strand, "enter"); /* it was handed the actor while it waited */
    step->strand->object.flags &= ~STRAND_RETRIES;
    if (at_or_null(m, *place_of_held(m, ref_of(m, step->strand))) == actor)
        return step_set(step, VALUE_NONE);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    leave(m, step->strand);
    if (actor && actor->holder)
        return resource_wait(step, &actor->waiters);
    if (actor) {
        report_hop(m, step->strand, "enter");
        actor->holder = ref_of(m, step->strand);
        actor->next_busy = m->state->busy_actors;
        m->state->busy_actors = ref_of(m, actor);
    }
    return step_set(step, VALUE_NONE);
}

static void forfeit(Machine *m, void *actor, Strand *waiter) {
    (void)actor;
    leave(m, waiter);
}

static void lose(Machine *m, void *resource) {
    const Actor *actor = resource;
    if (actor->holder)
        leave(m, at(m, actor->holder));
}

static bool ignores_cancel(const Machine *m, const void *actor) {
    (void)m, (void)actor;
    return true;
}

static void put_key(KeyWalk *walk, const void *resource) {
    const Actor *actor = resource;
    key_put_ref(walk, actor->holder);
    key_put_ring(walk, &actor->waiters);
}

static void describe(const Machine *m, Text *out, const void *actor, const Strand *waiter) {
    (void)waiter;
    text_add(out, "an actor that is running ");
    strand_add_name(m, out, at(m, ((const Actor *)actor)->holder));
}

const ResourceType actor_type = {
    .noun = "an actor",
    .put_key = put_key,
    .lose = lose,
    .on_forfeit = forfeit,
    .on_stop = leave,
    .ignores_cancel = ignores_cancel,
    .describe_wait = describe,
};
