/*
 * Fast paths for calls, returns, awaits and task switches. Each takes several rules as one, so most
 * apply only while nobody watches the single steps, and only where no cancellation is about.
 *
 * They shorten op_call and op_return_value in op_control.c, op_await and op_spawn in
 * toolkit/task.c, builtin_yield_now in toolkit/wait.c, and the loop of worker_run.
 */
#ifndef AWAITLAB_INTERPRETER_FAST_CONTROL_H
#define AWAITLAB_INTERPRETER_FAST_CONTROL_H

#include "interpreter/cursor.h"
#include "scheduler/scheduler.h"

/* What a poll costs against the step limit, about as its rules would. */
enum { STEPS_PER_SWITCH = 4 };

ALWAYS_INLINE bool is_undisturbed(const Cursor *c) {
    return c->m->unwatched && !c->strand->cancel && !c->strand->latched && !is_arm(c->strand) &&
           !c->strand->is_transparent;
}

ALWAYS_INLINE bool may_go_deeper(const Cursor *c) {
    const Machine *m = c->m;
    return !m->tracing && !m->heap.exhausted && c->frame->depth < m->unchecked_depth &&
           m->fuel > m->fuel_to_check_in;
}

ALWAYS_INLINE Flow push_frame(Cursor *c, Frame *frame, uint16_t flags) {
    frame->object.flags = (frame->object.flags & FRAME_SPAWNS) | FRAME_STARTED | flags;
    frame->caller = c->strand->frame;
    frame->depth = c->frame->depth + 1;
    c->strand->frame = ref_of(c->m, frame);
    enter_frame(c, frame);
    return FLOW_NEXT;
}

ALWAYS_INLINE Flow push_awaited(Cursor *c, Frame *frame) {
    return push_frame(c, frame, c->m->gives_way_always ? FRAME_GIVES_WAY : 0);
}

ALWAYS_INLINE Flow call(Cursor *c) {
    Machine *m = c->m;
    const Routine *routine = &m->routines[c->ip->c];
    if (!may_go_deeper(c))
        return FLOW_GENERAL;
    m->fuel--;
    save_pc(c);
    Frame *frame = frame_new(m, routine, &c->r[c->ip->a]);
    if (!routine->is_async)
        return push_frame(c, frame, 0);
    if (c->ip[1].op == OP_AWAIT && m->unwatched && m->awaits_inline) {
        c->frame->pc++;
        return push_awaited(c, frame);
    }
    frame->object.flags |= FRAME_JUST_CALLED;
    frame->call_site = c->frame->pc;
    return set_a(c, value_counted(KIND_FRAME, ref_of(m, frame)));
}

/* Suspends a task, to end its instruction later with `result`. */
ALWAYS_INLINE Flow give_way(Cursor *c, Value result, Status status) {
    Strand *task = c->strand;
    save_pc(c);
    task->value = result;
    task->wait = WAIT_YIELD;
    task->phase = PHASE_RESUME;
    task->status = status;
    c->m->worker->strand = task->starter;
    task->starter = 0;
    return FLOW_SWITCH;
}

/* Whether a task that gave way now would be the very next to run, with nothing in between. */
ALWAYS_INLINE bool would_run_next(const Cursor *c) {
    const Machine *m = c->m;
    const State *state = m->state;
    const Timer *timer = at_or_null(m, state->timers);
    return ring_is_empty(&m->heap, &state->ready) && m->chains_polls &&
           !m->rules.scheduler.in_turns && !c->strand->starter && state->stage == STAGE_RUNNING &&
           m->fuel > 0 && !busy_needs_look(m) && !(timer && timer->deadline <= state->now);
}

ALWAYS_INLINE Flow requeue(Cursor *c, Value result) {
    if (would_run_next(c)) {
        c->m->fuel -= STEPS_PER_SWITCH;
        begin_poll(c->m, c->m->worker, c->strand);
        return set_a(c, result);
    }
    queue_push(c->m, &c->strand->link);
    return give_way(c, result, STATUS_QUEUED);
}

ALWAYS_INLINE Flow yield_now(Cursor *c) {
    if (!is_undisturbed(c) || !goes_unpaused(c->m))
        return FLOW_GENERAL;
    if (!c->m->rules.scheduler.in_batches)
        return requeue(c, VALUE_NONE);
    queue_defer(c->m, c->strand);
    return give_way(c, VALUE_NONE, STATUS_WAITING);
}

ALWAYS_INLINE Value pop_frame(Cursor *c) {
    Frame *frame = c->frame;
    Value result = take(&c->r[c->ip->a]);
    for (const Value *value = c->r + c->ip->b; value != c->r;)
        discard(c, *--value);
    c->strand->frame = frame->caller;
    heap_free(&c->m->heap, &frame->object);
    return result;
}

ALWAYS_INLINE Flow end_strand(Cursor *c) {
    Strand *strand = c->strand;
    save_pc(c);
    strand->site = c->frame->pc;
    strand->value = pop_frame(c);
    strand->phase = PHASE_FINISH;
    if (c->m->worker->first_drop)
        return FLOW_LEAVE;
    finish_step(c->m, strand);
    return c->m->state->ending || c->m->worker->footprint ? FLOW_LEAVE : FLOW_SWITCH;
}

/* What the frame dropped may wake others, who then go ahead of this task. */
ALWAYS_INLINE Flow give_way_after_return(Cursor *c, Value result) {
    if (!c->m->worker->first_drop)
        return requeue(c, result);
    worker_finish_drops(c->m);
    c->strand->value = result;
    strand_await_done(c->m, c->strand);
    return FLOW_LEAVE;
}

/* Such a drop borrows the worker, so it cannot come between a return and its giving way. */
ALWAYS_INLINE bool may_drop_generator(const Machine *m) {
    return m->bytecode->has_generators && m->rules.toolkit.generator_exit == GENERATOR_DROPS;
}

ALWAYS_INLINE bool may_adopt(const Cursor *c) {
    return c->m->adopts_results && is_adoptable(c->r[c->ip->a]);
}

ALWAYS_INLINE Flow return_value(Cursor *c) {
    Machine *m = c->m;
    const Frame *frame = c->frame;
    bool gives_way = frame->object.flags == (FRAME_STARTED | FRAME_GIVES_WAY) &&
                     is_undisturbed(c) && !may_drop_generator(m) && !may_adopt(c);
    if ((frame->object.flags != FRAME_STARTED && !gives_way) || frame->object.count > 1 ||
        m->tracing)
        return FLOW_GENERAL;
    if (!frame->caller)
        return m->unwatched && !may_adopt(c) ? end_strand(c) : FLOW_GENERAL;
    Value result = pop_frame(c);
    enter_frame(c, top_frame(m, c->strand));
    return gives_way ? give_way_after_return(c, result) : set_a(c, result);
}

ALWAYS_INLINE bool is_fresh_coroutine(const Cursor *c, Value value) {
    if (!value_is(value, KIND_FRAME))
        return false;
    const Object *coroutine = object_of(c->m, value);
    return coroutine->count == 1 && !(coroutine->flags & FRAME_STARTED);
}

ALWAYS_INLINE Flow await_finished(Cursor *c, Strand *task) {
    if (task->status != STATUS_DONE || strand_has_failed(task) || !is_undisturbed(c) ||
        is_out_of_budget(c->m) || !goes_unpaused(c->m))
        return FLOW_GENERAL;
    if (!(task->object.flags & TASK_RETRIEVED))
        spend_budget(c->m);
    task->object.flags |= TASK_RETRIEVED;
    Value result = retain(c->m, task->value);
    return c->m->gives_way_always ? requeue(c, result) : set_a(c, result);
}

ALWAYS_INLINE Flow await(Cursor *c) {
    Machine *m = c->m;
    Value *awaited = &c->r[c->ip->a];
    if (value_is(*awaited, KIND_TASK))
        return await_finished(c, object_of(m, *awaited));
    if (!m->unwatched || !m->awaits_inline || !is_fresh_coroutine(c, *awaited) || !may_go_deeper(c))
        return FLOW_GENERAL;
    save_pc(c);
    return push_awaited(c, object_of(m, take(awaited)));
}

ALWAYS_INLINE bool may_be_transparent(const Machine *m, Value coroutine) {
    return !m->queues_spawns && ((Frame *)object_of(m, coroutine))->pc >=
                                    m->routines[m->bytecode->awaiter_routine].start;
}

ALWAYS_INLINE Flow spawn(Cursor *c) {
    Machine *m = c->m;
    Value *op = &c->r[c->ip->a];
    Scope *scope = at_or_null(m, m->spawns_in_scope ? c->strand->scope : m->state->program);
    if (!m->unwatched || !is_fresh_coroutine(c, *op) || may_be_transparent(m, *op) || !scope ||
        scope->object.flags || scope->kind == SCOPE_OF_GROUP ||
        (m->spawns_in_scope && scope->frame != c->strand->frame) || !goes_unpaused(m))
        return FLOW_GENERAL;
    save_pc(c);
    Strand *task = strand_new(m, KIND_TASK, object_of(m, *op), scope);
    *op = value_counted(KIND_TASK, ref_of(m, task));
    c->frame->pc++;
    return task_launch(m, c->strand, task, !m->queues_spawns) ? next(c) : FLOW_SWITCH;
}

/* Goes on with the worker's new strand, if all that it needs is to start or to take a result. */
ALWAYS_INLINE bool switch_strand(Cursor *c) {
    Machine *m = c->m;
    m->fuel -= STEPS_PER_SWITCH;
    if (m->fuel < 0 || !m->unwatched || m->worker->first_drop)
        return false;
    Strand *strand = m->worker->strand ? at(m, m->worker->strand) : take_next_task(m);
    if (!strand || strand->phase > PHASE_RESUME || strand->cancel)
        return false;

    c->strand = strand;
    enter_frame(c, top_frame(m, strand));
    if (strand->phase == PHASE_RESUME && strand->wait != WAIT_START) {
        if (strand->wait > WAIT_YIELD || strand->reason != REASON_RETURN || c->ip->b > 1)
            return false;
        if (strand->wait == WAIT_TIMER)
            spend_budget(m);
        set_a(c, take(&strand->value));
    }
    strand->phase = PHASE_EXECUTE;
    return true;
}

#endif
