#include "tasks/pinned.h"

#include <string.h>

#include "scheduler/scheduler.h"
#include "tasks/combine.h"
#include "tasks/resource.h"

typedef struct {
    Object object;
    Value combinator;
    uint32_t routine; /* for people */
} Pinned;

static Scope *combinator_in(const Machine *m, const Pinned *pinned) {
    return object_of(m, pinned->combinator);
}

/* The entry stands in as its owner, because it lasts for the whole run. */
static void park(Machine *m, Scope *combinator) {
    combinator->object.flags = SCOPE_PARKED;
    combinator->owner = value_payload(m->state->entry);
    combinator->frame = 0;
    combinator->outer = m->state->parked;
    m->state->parked = ref_of(m, combinator);
}

static void unpark(Machine *m, Scope *combinator) {
    Ref *place = &m->state->parked;
    while (*place != ref_of(m, combinator))
        place = &((Scope *)at(m, *place))->outer;
    *place = combinator->outer;
    combinator->object.flags = 0;
}

static void open_in(Machine *m, Scope *combinator, Strand *poller) {
    unpark(m, combinator);
    combinator->object.count++;
    combinator->owner = ref_of(m, poller);
    combinator->frame = poller->frame;
    combinator->outer = poller->scope;
    combinator->combining.suspended = false;
    poller->scope = ref_of(m, combinator);
    poller->phase = PHASE_COMBINE;
}

Value pinned_new(Machine *m, Frame *frame) {
    Scope *combinator = scope_open(m, NULL, SCOPE_OF_COMBINATOR, 1);
    combinator->combining.kind = COMBINE_BORROW;
    combinator->combining.placement = PLACE_STRANDS;
    combinator->combining.unfinished = 1;
    frame->object.flags |= FRAME_STARTED;
    combine_set_operand(m, combinator, 0, value_of(m, frame));
    park(m, combinator);
    Pinned *pinned = resource_new(m, KIND_PINNED, sizeof *pinned);
    pinned->combinator = value_of(m, combinator);
    pinned->routine = site_at(m, frame->pc)->routine;
    return value_of(m, pinned);
}

void pinned_take_over(Machine *m, Frame *coroutine) {
    size_t size = heap_class_size(coroutine->object.size_class);
    Frame *moved = heap_new(&m->heap, KIND_FRAME, size);
    memcpy(moved, coroutine, size);
    moved->object.count = 1;
    coroutine->object.flags = FRAME_STARTED | FRAME_PINNED;
    coroutine->pc = m->routines[m->bytecode->awaiter_routine].start;
    coroutine->register_count = 1;
    coroutine->registers[0] = pinned_new(m, moved);
}

bool pinned_is_finished(const Machine *m, Value pinned) {
    return combinator_in(m, object_of(m, pinned))->combining.count == 0;
}

bool pinned_is_idle(const Machine *m, Value pinned) {
    return combinator_in(m, object_of(m, pinned))->object.flags & SCOPE_PARKED;
}

bool pinned_poll(const Step *step, Value value) {
    Machine *m = step->m;
    const Pinned *pinned = object_of(m, value);
    if (!pinned_is_idle(m, value))
        return STEP_FAIL(step, ALREADY_STARTED_ERROR, m->routines[pinned->routine].name);
    open_in(m, combinator_in(m, pinned), step->strand);
    return false;
}

void pinned_park(Machine *m, Strand *poller) {
    Scope *combinator = combinator_of(m, poller);
    poller->scope = combinator->outer;
    combinator->object.count--;
    park(m, combinator);
}

bool pinned_holds_up(const Machine *m, const Strand *strand) {
    for (const Scope *scope; is_arm(strand); strand = owner_of(m, scope)) {
        scope = at(m, strand->parent);
        if (scope->object.flags & SCOPE_PARKED)
            return true;
    }
    return false;
}

static bool await_pinned(const Step *step) {
    return !must_wait(step->m, FOOTPRINT_ANY) && pinned_poll(step, *step->a);
}

/* A task takes the combinator for its own, and is dropped at once, with the arm inside it. */
static void drop_arm(Machine *m, Scope *combinator) {
    Value none = VALUE_NONE;
    Frame *frame = frame_new(m, &m->routines[m->bytecode->awaiter_routine], &none);
    Strand *task = task_new_for_cleanup(m, frame);
    task->routine = operand_at(m, combinator, 0)->routine;
    task->site = strand_address(m, operand_at(m, combinator, 0));
    task->cancel = CANCEL_DROP;
    open_in(m, combinator, task);
    combinator->combining.kind = COMBINE_RACE;
    combinator->combining.suspended = true;
    cancel_members(m, combinator, CANCEL_DROP);
    task_launch_drop(m, task);
}

static void lose(Machine *m, void *pinned) {
    Scope *combinator = combinator_in(m, pinned);
    if (!(combinator->object.flags & SCOPE_PARKED))
        return;
    if (combinator->combining.watching)
        drop_arm(m, combinator);
    else
        unpark(m, combinator);
}

const ResourceType pinned_type = {
    .noun = "a coroutine",
    RESOURCE_VALUES(Pinned, combinator, 1),
    .lose = lose,
    .await = await_pinned,
};
