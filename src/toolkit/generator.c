/*
 * Generators and `async for`. A generator is a frame that is off every stack between two items:
 * asking for one pushes it on the consumer's stack, and `yield` pops it again.
 */
#include "scheduler/scheduler.h"
#include "tasks/pinned.h"
#include "toolkit/toolkit.h"

typedef struct {
    Object object;
    Value frame;
    Value request; /* a Pinned that works on an item for whoever asks, or none */
    Link waiters;  /* for their turn to ask for an item */
    Link alive;    /* in the state's ring */
} Generator;

/* A frame that has been left has no registers. */
static bool is_finished(const Frame *frame) {
    return frame->register_count == 0;
}

/* A reader's generator that is not async. To resume it is a plain call, which takes no turn. */
static bool is_plain(const Machine *m, const Frame *frame) {
    const Function *source = routine_of(m, frame)->source;
    return source && !source->is_async;
}

static void pop_frame(Strand *strand, Frame *frame) {
    strand->frame = frame->caller;
    frame->caller = 0;
}

/* Takes over the frame. */
static Generator *generator_new(Machine *m, Value frame) {
    Generator *generator = resource_new(m, KIND_GENERATOR, sizeof *generator);
    ring_init(&m->heap, &generator->waiters);
    generator->frame = frame;
    return generator;
}

bool op_make_generator(const Step *step) {
    Generator *generator = generator_new(step->m, value_of(step->m, step->frame));
    if (is_plain(step->m, step->frame))
        ring_init(&step->m->heap, &generator->alive);
    else
        ring_append(&step->m->heap, &step->m->state->generators, &generator->alive);
    pop_frame(step->strand, step->frame);
    return give_result(step->m, step->strand, value_of(step->m, generator));
}

static bool enter(const Step *step, Frame *frame) {
    if (step->m->rules.suspension.on_finished == FINISHED_GIVES_WAY)
        frame->object.flags |= FRAME_GIVES_WAY;
    frame->object.count++;
    return frame_push(step->m, step->strand, frame);
}

/* JavaScript goes straight on to the next request. */
static void pass_turn(Machine *m, void *generator, Strand *asker) {
    (void)asker;
    const Link *mark = queue_mark(m);
    Strand *waiter = resource_first_waiter(m, &((Generator *)generator)->waiters);
    if (waiter)
        resource_retry(m, waiter);
    if (m->rules.toolkit.closes_by_request)
        queue_hasten_since(m, mark);
}

/* Whether the strand is in the closing of a stream by a loop that an error has left. */
static bool closes_after_error(const Machine *m, const Strand *strand) {
    return m->code[top_frame(m, strand)->pc].op == OP_CLOSE_STREAM &&
           unwind_saved_reason(operand_a(m, strand)[1]) == REASON_THROW;
}

static void on_pause(Machine *m, Strand *asker) {
    Value stream = *operand_a(m, asker);
    if (value_is(stream, KIND_GENERATOR))
        pass_turn(m, object_of(m, stream), asker);
    if (asker->reason == REASON_THROW && m->rules.toolkit.closes_by_request &&
        closes_after_error(m, asker)) {
        asker->reason = REASON_RETURN;
        store(m, &asker->value, VALUE_NONE);
    }
}

/* Opens a request. Returns whether it has had to wait for its turn, and finds nothing left to do.
 */
static bool finds_nothing_left(const Step *step, Generator *generator) {
    bool has_waited = step->strand->object.flags & STRAND_RETRIES;
    step->strand->object.flags &= ~STRAND_RETRIES;
    if (!has_waited || !is_finished(object_of(step->m, generator->frame)))
        return false;
    pass_turn(step->m, generator, step->strand);
    return true;
}

/* Whether a race or timeout may drop the request, while a variable keeps the generator. */
static bool is_borrowed(const Step *step, const Generator *generator) {
    uint32_t own_references = step->instruction.op == OP_NEXT_ITEM ? 2 : 1;
    return is_arm(step->strand) && generator->object.count > own_references &&
           rules_of(step->m, ((Scope *)at(step->m, step->strand->parent))->variant)->held_operand ==
               OPERAND_IS_BORROWED;
}

/* The request runs apart from the asker, through a second generator that shares the frame. */
static void pin_request(Machine *m, Generator *generator) {
    Generator *inner = generator_new(m, retain(m, generator->frame));
    inner->object.flags |= RESOURCE_SPENT;
    Value stream = value_of(m, inner);
    generator->request = pinned_new(m, frame_new(m, helper_routine(m, HELPER_NEXT_ITEM), &stream));
}

static bool has_pinned_request(Machine *m, Generator *generator) {
    if (generator->request != VALUE_NONE && pinned_is_finished(m, generator->request)) {
        ((Object *)object_of(m, generator->request))->flags |= RESOURCE_SPENT;
        store(m, &generator->request, VALUE_NONE);
    }
    return generator->request != VALUE_NONE;
}

static bool next(const Step *step) {
    Machine *m = step->m;
    Generator *generator = resource_of(step);
    Frame *frame = object_of(m, generator->frame);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    finds_nothing_left(step, generator);
    if (!has_pinned_request(m, generator) && !frame->caller && !is_finished(frame) &&
        is_borrowed(step, generator))
        pin_request(m, generator);
    if (generator->request != VALUE_NONE && pinned_is_idle(m, generator->request))
        return pinned_poll(step, generator->request);
    /* Where every await suspends, requests queue up. */
    if (frame->caller && frame->object.flags & FRAME_GIVES_WAY)
        return resource_wait(step, &generator->waiters);
    if (frame->caller || generator->request != VALUE_NONE)
        return STEP_FAIL(step, "the generator %s is already running", routine_of(m, frame)->name);
    if (is_finished(frame)) {
        step->strand->value = stream_end(m, step->frame);
        return strand_await_done(m, step->strand);
    }
    report(m, RULE_AWAIT, frame);
    frame->pc++;
    return enter(step, frame);
}

bool generator_resume_plain(const Step *step) {
    Machine *m = step->m;
    if (!value_is(*step->a, KIND_GENERATOR))
        return STEP_FAIL(step, "cannot resume %s", value_noun(*step->a));
    Frame *frame = object_of(m, ((const Generator *)resource_of(step))->frame);
    if (is_finished(frame))
        return step_result(step, stream_end(m, step->frame));
    if (frame->caller || !is_plain(m, frame))
        return STEP_FAIL(step, "the generator %s is async, or is running",
                         routine_of(m, frame)->name);
    frame->pc++;
    frame->object.count++;
    return frame_push(m, step->strand, frame);
}

/* Where every await suspends, `yield` first awaits its operand. */
bool op_prepare_yield(const Step *step) {
    if (!(step->frame->object.flags & FRAME_GIVES_WAY))
        return step_next(step);
    if (is_adoptable(*step->a) && step->m->rules.toolkit.returned_task == RESULT_IS_ADOPTED)
        return op_await(step);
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
    return (is_plain(m, frame) ? strand_deliver : strand_await_done)(m, step->strand);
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
    Generator *generator = resource_of(step);
    Frame *frame = object_of(m, generator->frame);
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    if (finds_nothing_left(step, generator))
        return strand_await_done(m, step->strand);
    if (frame->caller && m->rules.toolkit.closes_by_request && !step->strand->cancel)
        return resource_wait(step, &generator->waiters);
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

static bool needs_cleanup(const Machine *m, const Generator *generator) {
    const Frame *frame = object_of(m, generator->frame);
    return !is_finished(frame) && !frame->caller && site_at(m, frame->pc)->region != 0;
}

/* Only a task can run the clean-up. The generator is left with a frame that has ended. */
static Strand *hand_to_task(Machine *m, Generator *generator) {
    Frame *frame = object_of(m, generator->frame);
    Value none = VALUE_NONE;
    Frame *ended = frame_new(m, &m->routines[m->bytecode->awaiter_routine], &none);
    ended->object.flags = FRAME_STARTED;
    ended->register_count = 0;
    generator->frame = value_of(m, ended);
    frame->object.flags &= ~FRAME_GIVES_WAY;
    return task_new_for_cleanup(m, frame);
}

/* It goes on at the `yield`, in close_later. Its first turn notices no cancellation. */
static Strand *make_closer(Machine *m, Generator *generator) {
    Strand *closer = hand_to_task(m, generator);
    closer->object.flags |= TASK_CLAIMED; /* so its error ends nothing */
    closer->wait = WAIT_BUDGET;
    closer->phase = PHASE_EXECUTE;
    return closer;
}

static void lose(Machine *m, void *resource) {
    Generator *generator = resource;
    link_remove(&m->heap, &generator->alive);
    if (has_pinned_request(m, generator) || !needs_cleanup(m, generator))
        return;
    if (is_plain(m, object_of(m, generator->frame))) {
        /* Python would run its `finally` here, in the middle of whatever dropped it. */
        if (m->bytecode->program->language == LANGUAGE_PYTHON)
            machine_refuse(m, "dropping a generator inside its `try` or `with` is not supported");
        return;
    }
    if (generator->object.flags & GENERATOR_IN_TRACEBACK &&
        m->rules.toolkit.generator_exit == GENERATOR_CLOSES_LATER) {
        machine_refuse(m, "an unfinished generator that only a traceback holds is not supported");
        return;
    }
    Decision decision = decide(m, RULE_DROP_HANDLE, m->rules.toolkit.generator_exit,
                               object_of(m, generator->frame));
    if (decision == GENERATOR_DROPS) {
        Strand *task = hand_to_task(m, generator);
        task->reason = REASON_DROP;
        task_launch_drop(m, task);
    } else if (decision == GENERATOR_CLOSES_LATER && m->rules.toolkit.finalizer_by_signal) {
        signal_closer(m, make_closer(m, generator));
    } else if (decision == GENERATOR_CLOSES_LATER) {
        queue_push(m, &make_closer(m, generator)->link);
    }
}

/* Python keeps its generators in a set, so they are closed in any order. */
static bool close_all(Machine *m) {
    const Link *mark = queue_mark(m);
    RING_FOR_EACH(link, &m->heap, &m->state->generators) {
        Generator *generator = LINK_OWNER(link, Generator, alive);
        if (generator->object.flags & RESOURCE_LOST || has_pinned_request(m, generator) ||
            !needs_cleanup(m, generator))
            continue;
        Strand *closer = make_closer(m, generator);
        store(m, operand_a(m, closer), value_boolean(true)); /* it has been spawned already */
        closer->object.flags |= TASK_DOOMED;
        m->state->doomed++;
        report(m, RULE_SPAWN, closer);
        queue_push(m, &closer->link);
    }
    queue_tie_since(m, mark);
    return queue_first_since(m, mark) != NULL;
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
    RESOURCE_VALUES(Generator, frame, 2),
    .awaited = awaited,
    .put_key = put_key,
    .on_forfeit = pass_turn,
    .on_pause = on_pause,
    .on_exit = close_all,
    .lose = lose,
    .methods = {[METHOD_NEXT] = next},
};
