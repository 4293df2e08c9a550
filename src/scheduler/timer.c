/* Timers, in a pairing heap: setting one takes constant time, and needs no array to grow. */
#include "scheduler/timer.h"

#include <math.h>

#include "scheduler/busy.h"
#include "scheduler/outside.h"
#include "scheduler/timing.h"

static bool is_sooner(const Timer *a, const Timer *b) {
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->order < b->order;
}

/* Makes the later root the first child of the sooner. */
static Ref meld(const Machine *m, Ref a, Ref b) {
    if (!a || !b)
        return a ? a : b;
    bool a_wins = is_sooner(at(m, a), at(m, b));
    Timer *parent = at(m, a_wins ? a : b);
    Timer *child = at(m, a_wins ? b : a);
    child->previous = ref_of(m, parent);
    child->sibling = parent->child;
    if (parent->child)
        ((Timer *)at(m, parent->child))->previous = ref_of(m, child);
    parent->child = ref_of(m, child);
    return ref_of(m, parent);
}

/* The two passes that make a pairing heap fast: neighbours first, then the pairs backwards. */
static Ref meld_siblings(const Machine *m, Ref next) {
    Ref pairs = 0;
    while (next) {
        Ref first = next;
        Ref second = ((Timer *)at(m, first))->sibling;
        next = second ? ((Timer *)at(m, second))->sibling : 0;
        Timer *pair = at(m, meld(m, first, second));
        pair->sibling = pairs;
        pairs = ref_of(m, pair);
    }
    Ref root = 0;
    while (pairs) {
        Ref pair = pairs;
        pairs = ((Timer *)at(m, pair))->sibling;
        ((Timer *)at(m, pair))->sibling = 0;
        root = meld(m, root, pair);
    }
    return root;
}

static bool newest_goes_first(const Machine *m) {
    return m->rules.scheduler.equal_deadlines == TIES_ANY &&
           m->rules.scheduler.usual_ties == USUAL_NEWEST;
}

/* Each sleep ends a little late, so of two chains of sleeps the shorter usually ends first. */
static uint64_t order_of(const Machine *m, uint64_t serial) {
    if (m->rules.scheduler.equal_deadlines == TIES_AS_CREATED)
        return (uint64_t)m->state->chain << TIMER_SERIAL_BITS | serial;
    return newest_goes_first(m) ? (uint64_t)m->state->instant << 32 | (uint32_t)~serial : serial;
}

uint64_t timer_serial(const Machine *m, const Timer *timer) {
    if (newest_goes_first(m))
        return (uint32_t)~timer->order;
    return timer->order & ((UINT64_C(1) << TIMER_SERIAL_BITS) - 1);
}

/* To within a hundredth. */
static bool counts_delay(Time now, Time delay, Time deadline) {
    double wanted = time_in_seconds(delay);
    return delay == 0 ||
           fabs(time_in_seconds(deadline) - time_in_seconds(now) - wanted) <= wanted / 100;
}

ALWAYS_INLINE Time begin_delay(Machine *m, Time delay) {
    if (m->os && delay > 0)
        real_time_read_clock(m);
    if (delay > 0) {
        busy_catch_up(m);
        busy_begin_stretch(&m->state->busy);
    }
    Time deadline = time_after(m->state->now, delay);
    if (m->state->now >= TIME_FAR && !counts_delay(m->state->now, delay, deadline))
        machine_stop_at(m, LIMIT_CLOCK);
    return deadline;
}

Time deadline_after(Machine *m, Time delay) {
    return begin_delay(m, delay);
}

static Value add_timer(Machine *m, Time delay, const void *owner, uint64_t serial) {
    State *state = m->state;
    Time deadline = begin_delay(m, delay);
    Timer *timer = heap_new(&m->heap, KIND_TIMER, sizeof *timer);
    timer->object.flags = ((const Object *)owner)->kind == KIND_SCOPE ? TIMER_OF_TIMEOUT : 0;
    timer->deadline = deadline;
    timer->delay = delay;
    state->common_delay = !state->timers || state->common_delay == delay ? delay : TIME_NEVER;
    timer->order = order_of(m, serial);
    timer->child = timer->sibling = timer->previous = 0;
    timer->owner = ref_of(m, owner);
    timer->born = state->instant;
    timer->lineage = state->lineage;
    state->timers = meld(m, state->timers, ref_of(m, timer));
    state->timer_count++;
    if (state->timers == ref_of(m, timer) && delay == 0)
        state->usual.polls = 0;
    return value_of(m, timer);
}

Value timer_set_numbered(Machine *m, Time delay, const void *owner, uint64_t serial) {
    Time floor = m->rules.scheduler.timer_floor;
    if (floor > 0 && delay < TIME_FAR)
        delay = delay < floor ? floor : delay - delay % floor;
    return add_timer(m, delay, owner, serial);
}

Value timer_set_signal(Machine *m, const Strand *owner) {
    Value timer = add_timer(m, 0, owner, m->state->timers_set++);
    ((Object *)object_of(m, timer))->flags |= TIMER_UNORDERED;
    return timer;
}

Value timer_set_after_turn(Machine *m, const Strand *owner) {
    Value value = add_timer(m, 0, owner, m->state->timers_set++);
    Timer *timer = object_of(m, value);
    timer->object.flags |= TIMER_ENDS_TURN;
    timer_bring_forward(m, timer, m->state->turn_began);
    return value;
}

void timers_advance(Machine *m, Time now) {
    State *state = m->state;
    m->steps_at_tick = steps_taken(m);
    state->now = now;
    state->instant++;
    state->has_finalized = false;
    state->lineage = 1;
    state->chain = 0;
    state->usual.polls = 0;
    busy_reset(&state->busy);
    state->lists_are_gathered = false;
}

void deadlines_collect(Machine *m) {
    const State *state = m->state;
    for (Ref ref = state->program; m->rules.toolkit.deadline_at_call && ref < state->arena.top;) {
        const Deadline *deadline = at(m, ref);
        if (deadline->object.kind == KIND_DEADLINE && deadline->at > state->now)
            ARRAY_PUSH(m->pending, ref);
        ref += (Ref)heap_class_size(deadline->object.size_class);
    }
}

static void postpone_deadlines(Machine *m, uint64_t serial, Time delay) {
    m->pending.count = 0;
    deadlines_collect(m);
    for (size_t i = 0; i < m->pending.count; i++) {
        Deadline *deadline = at(m, m->pending.items[i]);
        if (deadline->serial >= serial)
            deadline->at = time_after(deadline->at, delay);
    }
}

void timers_postpone_from(Machine *m, uint64_t serial, Time delay) {
    State *state = m->state;
    postpone_deadlines(m, serial, delay);
    timers_collect(m, TIME_NEVER, SIZE_MAX);
    for (size_t i = 0; i < m->pending.count; i++) {
        Timer *timer = at(m, m->pending.items[i]);
        if (timer_serial(m, timer) >= serial && timer->deadline > state->now)
            timer->deadline = time_after(timer->deadline, delay);
        timer->child = timer->sibling = timer->previous = 0;
    }
    state->timers = 0;
    for (size_t i = 0; i < m->pending.count; i++)
        state->timers = meld(m, state->timers, m->pending.items[i]);
}

static void detach(const Machine *m, const Timer *timer) {
    Timer *previous = at(m, timer->previous);
    *(previous->child == ref_of(m, timer) ? &previous->child : &previous->sibling) = timer->sibling;
    if (timer->sibling)
        ((Timer *)at(m, timer->sibling))->previous = timer->previous;
}

void timer_bring_forward(Machine *m, Timer *timer, Time deadline) {
    timer->deadline = deadline;
    if (m->state->timers == ref_of(m, timer))
        return;
    detach(m, timer);
    timer->sibling = timer->previous = 0;
    m->state->timers = meld(m, m->state->timers, ref_of(m, timer));
}

void timer_clear(Machine *m, Value *place) {
    if (!value_is(*place, KIND_TIMER))
        return;
    Timer *timer = object_of(m, take(place));
    Ref children = meld_siblings(m, timer->child);
    if (m->state->timers == ref_of(m, timer)) {
        m->state->timers = children;
    } else {
        detach(m, timer);
        m->state->timers = meld(m, m->state->timers, children);
    }
    m->state->timer_count--;
    heap_free(&m->heap, &timer->object);
}

void timer_note_firing(const Machine *m, const Timer *timer) {
    State *state = m->state;
    uint32_t age = state->instant - timer->born;
    if (timer->deadline > state->turn_began)
        state->turn_began = state->now;
    if (age > 0)
        busy_begin_stretch(&state->busy);
    if (age < LINEAGE_BITS)
        state->lineage |= timer->lineage << age;
    state->usual.fired_born = timer->born;
    uint32_t chain = timer_chain(timer);
    if (chain >= state->chain)
        state->chain = chain + (chain < LONGEST_CHAIN);
}

void timers_collect(Machine *m, Time latest, size_t most) {
    m->pending.count = 0;
    Ref root = m->state->timers;
    if (root && ((Timer *)at(m, root))->deadline <= latest)
        ARRAY_PUSH(m->pending, root);
    for (size_t i = 0; i < m->pending.count; i++) {
        Ref child = ((Timer *)at(m, m->pending.items[i]))->child;
        for (; child && m->pending.count < most; child = ((Timer *)at(m, child))->sibling)
            if (((Timer *)at(m, child))->deadline <= latest)
                ARRAY_PUSH(m->pending, child);
    }
}

/*
 * A real timer fires a little late, and whatever is set then inherits that lateness. So of two
 * timers with one nominal deadline, the older is sure to be due first only if the younger descends
 * from a timer that was set no sooner. A lineage records those ancestors; the start has no drift.
 */
bool lineage_covers(uint32_t lineage, uint32_t instant, uint32_t earlier) {
    uint32_t age = instant - earlier;
    return earlier == 0 || age >= LINEAGE_BITS || (lineage >> age & 1);
}

Time timers_drift(const Machine *m) {
    enum { STEPS_OF_DRIFT = 5 };
    return (Time)STEPS_OF_DRIFT * m->rules.scheduler.timer_floor;
}

/* Timers of one delay, or of one instant, drift together. One of the start is late only if it is
 * left behind by another with its deadline, which was set a step of the clock sooner. */
static bool may_drift_past(const Machine *m, const Timer *first, const Timer *second) {
    bool is_left_behind = second->deadline - second->delay == first->deadline;
    bool drifts_alone = (first->born > 0 || is_left_behind) && first->born != second->born &&
                        first->delay != second->delay;
    return second->deadline - first->deadline <= timers_drift(m) &&
           (drifts_alone || first->object.flags & TIMER_UNORDERED);
}

bool timer_precedes(const Machine *m, const Timer *first, const Timer *second) {
    if (m->rules.scheduler.timers_are_loose || !is_sooner(first, second))
        return false;
    if ((first->object.flags | second->object.flags) & TIMER_ENDS_TURN)
        return true;
    if (first->deadline != second->deadline)
        return !may_drift_past(m, first, second);
    if ((first->object.flags | second->object.flags) & TIMER_UNORDERED)
        return false;
    switch (m->rules.scheduler.equal_deadlines) {
    case TIES_AS_CREATED:
        return first->born <= second->born &&
               lineage_covers(second->lineage, second->born, first->born);
    case TIES_SAME_DELAY:
        return first->born == second->born ||
               (m->rules.scheduler.timers_in_lists && first->delay == second->delay);
    case TIES_ANY: break;
    }
    return false;
}

Time timers_next_deadline_before(Machine *m, uint64_t serial) {
    Time next = TIME_NEVER;
    timers_collect(m, TIME_NEVER, SIZE_MAX);
    for (size_t i = 0; i < m->pending.count; i++) {
        const Timer *timer = at(m, m->pending.items[i]);
        if (timer->deadline > m->state->now && timer->deadline < next &&
            !time_is_infinite(timer->deadline) && timer_serial(m, timer) < serial)
            next = timer->deadline;
    }
    return next;
}

Time timers_next_deadline(Machine *m) {
    const Timer *root = at_or_null(m, m->state->timers);
    if (!root || root->deadline > m->state->now)
        return root && !time_is_infinite(root->deadline) ? root->deadline : TIME_NEVER;
    return timers_next_deadline_before(m, UINT64_MAX);
}

bool machine_starves_timers(const Machine *machine) {
    const Timer *timer = at_or_null(machine, machine->state->timers);
    return timer && timer->deadline <= machine->state->now &&
           timer->born != machine->state->instant &&
           machine->steps_at_tick < steps_taken(machine) / 2;
}
