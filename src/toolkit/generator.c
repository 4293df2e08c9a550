/*
 * Generators and `async for`. A generator is a frame that is off every stack between two items:
 * asking for one pushes it on the consumer's stack, and `yield` pops it again.
 */
#include "scheduler/scheduler.h"
#include "toolkit/toolkit.h"

typedef struct {
    Object object;
    Value frame;
    Link waiters; /* for their turn to ask for an item */
} Generator;

/* A frame that has been left has no registers. */
static bool is_finished(const Frame *frame) {
    return frame->register_count == 0;
}

static void pop_frame(Strand *strand, Frame *frame) {
    strand->frame = frame->caller;
    frame->caller = 0;
}

bool op_make_generator(const Step *step) {
    Generator *generator = resource_new(step->m, KIND_GENERATOR, sizeof *generator);
    ring_init(&step->m->heap, &generator->waiters);
    generator->frame = value_of(step->m, step->frame);
    pop_frame(step->strand, step->frame);
    return give_result(step->m, step->strand, value_of(step->m, generator));
}

static bool enter(const Step *step, Frame *frame) {
    if (step->m->rules.suspension.on_finished == FINISHED_GIVES_WAY)
        frame->object.flags |= FRAME_GIVES_WAY;
    frame->object.count++;
    return frame_push(step->m, step->strand, frame);
}

static void pass_turn(Machine *m, void *generator, Strand *asker) {
    (void)asker;
    Strand *waiter = resource_first_waiter(m, &((Generator *)generator)->waiters);
    if (waiter)
        resource_retry(m, waiter);
}

static void on_pause(Machine *m, Strand *asker) {
    Value stream = *operand_a(m, asker);
    if (value_is(stream, KIND_GENERATOR))
        pass_turn(m, object_of(m, stream), asker);
}

static bool next(const Step *step) {
    Machine *m = step->m;
    Generator *generator = resource_of(step);
    Frame *frame = object_of(m, generator->frame);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    if (step->strand->object.flags & STRAND_RETRIES && is_finished(frame))
        pass_turn(m, generator, step->strand);
    step->strand->object.flags &= ~STRAND_RETRIES;
    /* Where every await suspends, requests queue up. */
    if (frame->caller && frame->object.flags & FRAME_GIVES_WAY)
        return resource_wait(step, &generator->waiters);
    if (frame->caller)
        return STEP_FAIL(step, "the generator %s is already running", routine_of(m, frame)->name);
    if (is_finished(frame)) {
        step->strand->value = stream_end(m, step->frame);
        return strand_await_done(m, step->strand);
    }
    report(m, RULE_AWAIT, frame);
    frame->pc++;
    return enter(step, frame);
}

/* Where every await suspends, `yield` first awaits its operand. */
bool op_prepare_yield(const Step *step) {
    if (!(step->frame->object.flags & FRAME_GIVES_WAY))
        return step_next(step);
    step->strand->value = take(step->a);
    return strand_await_done(step->m, step->strand);
}

/* A finalizer takes one turn to spawn a task for the clean-up, unless signal_closer says that it
 * may not, and another if that task is queued. */
static bool close_later(const Step *step) {
    Machine *m = step->m;
    Strand *closer = step->strand;
    bool may_be_early = closer->object.flags & STRAND_RETRIES;
    if (may_be_early && must_choose(m, FOOTPRINT_ANY, 2))
        return false;
    closer->object.flags &= ~STRAND_RETRIES;
    bool is_spawned = *step->a != VALUE_NONE || (may_be_early && m->option == 1) ||
                      m->rules.eagerness.on_spawn != SPAWN_QUEUES;
    if (!is_spawned) {
        *step->a = value_boolean(true);
        return strand_give_way(m, closer, WAIT_BUDGET);
    }
    if (m->rules.toolkit.finalizer_is_cancelled)
        closer->cancel = CANCEL_THROW;
    return unwind_begin(m, closer, REASON_RETURN, VALUE_NONE);
}

bool op_yield(const Step *step) {
    Machine *m = step->m;
    Frame *frame = step->frame;
    if (!frame->caller)
        return close_later(step);
    if (m->code[((Frame *)at(m, frame->caller))->pc].op == OP_CLOSE_STREAM)
        return unwind_begin(m, step->strand, REASON_RETURN, VALUE_NONE);
    step->strand->value = take(step->a);
    pop_frame(step->strand, frame);
    frame->object.count--;
    on_pause(m, step->strand);
    return strand_await_done(m, step->strand);
}

bool op_end_stream(const Step *step) {
    const Frame *consumer = at_or_null(step->m, step->frame->caller);
    return step_set(step, consumer ? stream_end(step->m, consumer) : VALUE_NONE);
}

bool op_next_item(const Step *step) {
    Operation *operation = resource_type_of(*step->a)->methods[METHOD_NEXT];
    if (operation)
        return operation(step);
    return STEP_FAIL(step, "`async for` needs a generator, a receiver or a group, not %s",
                     value_noun(*step->a));
}

bool op_unless_item(const Step *step) {
    if (*step->a != VALUE_END)
        return step_next(step);
    *step->a = VALUE_NONE;
    step->frame->pc = (uint32_t)step->instruction.c;
    return true;
}

/* The register after A holds the unwinding that leaves the loop, if any. */
bool op_close_stream(const Step *step) {
    Machine *m = step->m;
    if (!value_is(*step->a, KIND_GENERATOR) || m->rules.toolkit.generator_exit != GENERATOR_CLOSES)
        return step_result(step, VALUE_NONE);
    Frame *frame = object_of(m, ((Generator *)resource_of(step))->frame);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    if (is_finished(frame) || frame->caller)
        return step_result(step, VALUE_NONE);
    bool is_dropped = unwind_saved_reason(step->a[1]) == REASON_DROP;
    decide(m, RULE_SCOPE_EXIT, GENERATOR_CLOSES, frame);
    if (!enter(step, frame))
        return false;

    /* Where every await suspends, it first awaits its result. Its `yield` then returns. */
    if (frame->object.flags & FRAME_GIVES_WAY && !is_dropped && !step->strand->cancel)
        return strand_give_way(m, step->strand, WAIT_BUDGET);
    return unwind_begin(m, step->strand, is_dropped ? REASON_DROP : REASON_RETURN, VALUE_NONE);
}

/*
 * Such a loop has a task of its own for finalizers, which hears of them as it would of I/O. That
 * task may be awake already: at the start, or for an earlier one.
 */
static void signal_closer(Machine *m, Strand *closer) {
    const Strand *running = at_or_null(m, m->worker->strand);
    if (m->state->has_finalized || (running && is_entry(running) && running->wait == WAIT_START))
        closer->object.flags |= STRAND_RETRIES;
    m->state->has_finalized = true;
    closer->status = STATUS_WAITING;
    closer->wait = WAIT_TIMER;
    closer->value = timer_set_signal(m, closer);
}

/* Only a task can run the clean-up. A drop lends it the worker, so it runs at once. */
static void lose(Machine *m, void *resource) {
    Generator *generator = resource;
    Frame *frame = object_of(m, generator->frame);
    if (is_finished(frame) || site_at(m, frame->pc)->region == 0)
        return;
    Decision decision = decide(m, RULE_DROP_HANDLE, m->rules.toolkit.generator_exit, frame);
    if (decision == GENERATOR_CLOSES)
        return;
    frame->object.flags &= ~FRAME_GIVES_WAY;
    generator->frame = VALUE_NONE;
    Strand *task = strand_new(m, KIND_TASK, frame, program_scope(m));
    task->object.flags |= TASK_DETACHED;
    task->object.count = 0;
    bool drops = decision == GENERATOR_DROPS;
    task->wait = drops ? WAIT_YIELD : WAIT_BUDGET;
    task->phase = drops ? PHASE_RESUME : PHASE_EXECUTE; /* a first turn notices no cancellation */
    task->reason = drops ? REASON_DROP : REASON_RETURN;
    if (!drops && m->rules.toolkit.finalizer_by_signal) {
        signal_closer(m, task);
        return;
    }
    bool borrows = drops && m->worker->strand;
    task->object.flags |= borrows ? TASK_BORROWS : 0;
    task_launch(m, at_or_null(m, m->worker->strand), task, borrows);
}

static void put_key(KeyWalk *walk, const void *generator) {
    key_put_ring(walk, &((const Generator *)generator)->waiters);
}

static const char *awaited(const Machine *m, const void *generator, const Strand *waiter) {
    (void)m, (void)generator, (void)waiter;
    return "its turn to ask a generator for an item";
}

const ResourceType generator_type = {
    .noun = "a generator",
    RESOURCE_VALUES(Generator, frame, 1),
    .awaited = awaited,
    .put_key = put_key,
    .on_forfeit = pass_turn,
    .on_pause = on_pause,
    .lose = lose,
    .methods = {[METHOD_NEXT] = next},
};
