/* Starting, awaiting and cancelling coroutines and tasks. */
#include "scheduler/scheduler.h"
#include "tasks/deadline.h"
#include "tasks/pinned.h"
#include "toolkit/toolkit.h"

/* A call of sleep or timeout that is not awaited in place has made this coroutine. */
static void fix_deadline(Machine *m, Frame *frame) {
    const Routine *routine = routine_of(m, frame);
    /* A library function whose second argument is an operation, as fail_after's, is like timeout.
     */
    if (routine->source && routine->source->is_library && routine->source->ops == OPS_SECOND)
        deadline_fix(m, &frame->registers[0]);
    if (!routine->is_stand_in)
        return;
    Instruction call = stand_in_call(m, routine);
    if (call.op == OP_BUILTIN && (call.c == BUILTIN_SLEEP || call.c == BUILTIN_TIMEOUT))
        deadline_fix(m, &frame->registers[0]);
}

void op_wrap(Machine *m, Value *awaited) {
    *awaited = value_of(m, frame_new(m, &m->routines[m->bytecode->awaiter_routine], awaited));
}

/* A coroutine that has been lent to a race is awaited by way of its Pinned. */
static void follow_pin(Machine *m, Value *op) {
    const Frame *frame = value_is(*op, KIND_FRAME) ? object_of(m, *op) : NULL;
    if (frame && frame->object.flags & FRAME_PINNED)
        store(m, op, retain(m, frame->registers[0]));
}

bool op_claim(const Step *step, Value *op, const char *construct) {
    Machine *m = step->m;
    const Routine *routine = routine_of_value(m, *op);
    if (routine && routine->is_async && routine->parameters == 0)
        store(m, op, value_of(m, frame_of_call(m, *op, NULL)));
    if (value_is(*op, KIND_TASK))
        return true;
    follow_pin(m, op);
    if (resource_type_of(*op)->await)
        op_wrap(m, op);
    if (!value_is(*op, KIND_FRAME))
        return STEP_FAIL(step,
                         "%s needs a call of an async function, a coroutine or a task, not %s",
                         construct, routine ? "this function" : value_noun(*op));

    Frame *frame = object_of(m, *op);
    if (frame->object.flags & FRAME_STARTED)
        return STEP_FAIL(step, ALREADY_STARTED_ERROR, routine_of(m, frame)->name);
    if (m->rules.toolkit.deadline_at_call && frame->object.flags & FRAME_JUST_CALLED)
        fix_deadline(m, frame);
    frame->object.flags |= FRAME_STARTED;
    return true;
}

/* Replaces the coroutine in register A with the handle of a task that runs it. */
static Strand *make_task(const Step *step, Scope *scope, uint16_t flags) {
    Strand *task = strand_new(step->m, KIND_TASK, object_of(step->m, *step->a), scope);
    task->object.flags |= flags;
    *step->a = value_of(step->m, task);
    return task;
}

static Strand *detach_new(const Step *step, Frame *frame, bool is_callback) {
    Strand *task = strand_new(step->m, KIND_TASK, frame, program_scope(step->m));
    task->object.flags |= TASK_DETACHED;
    task->site = strand_address(step->m, step->strand);
    task->is_callback = is_callback;
    report(step->m, RULE_SPAWN, task);
    return task;
}

Strand *task_detach_new(const Step *step, Frame *frame) {
    return detach_new(step, frame, false);
}

Strand *task_detach_timer(const Step *step, Frame *frame) {
    return detach_new(step, frame, true);
}

static bool spawn(const Step *step, Rule rule, Decision start, bool detached) {
    Machine *m = step->m;
    Decision owner = m->rules.extent.on_spawn;
    bool is_scoped = !detached && owner == OWNER_IS_SCOPE;
    Scope *scope = is_scoped ? scope_for_spawn(m, step->strand) : program_scope(m);
    if (scope->object.flags & SCOPE_ABORTED && scope_uses_callbacks(m, scope))
        return STEP_FAIL(step, "the task group is shutting down");
    Strand *task = make_task(step, scope, detached ? TASK_DETACHED : 0);
    task->is_transparent = start != SPAWN_QUEUES && start != SPAWN_STARTS_EARLY &&
                           routine_is_promise(m, &m->routines[task->routine]);
    decide(m, rule, start, task);
    if (scope->kind == SCOPE_OF_GROUP)
        group_watch(m, scope, task);
    if (!detached)
        decide(m, RULE_SPAWN, owner, task);
    step_next(step);
    return task_launch(m, step->strand, task, start != SPAWN_QUEUES && start != CALL_QUEUES_TASK);
}

/* As asyncio.gather does, although calls are lazy. */
static bool start_promise(const Step *step) {
    Strand *task = make_task(step, program_scope(step->m), TASK_DETACHED);
    task->is_transparent = true;
    report(step->m, RULE_SPAWN, task);
    step_next(step);
    return task_launch(step->m, step->strand, task, true);
}

/* Code that calls a function value, and drops the result, may not know that it is async. */
static bool start_call(const Step *step, Decision start) {
    const Instruction *apply = &step->m->code[step->frame->pc];
    if (apply[-1].op == OP_CALL_VALUE && apply[1].op == OP_CLEAR && apply[1].a == apply->a &&
        !routine_of(step->m, step->frame)->is_async)
        warn_at(step->m, strand_address(step->m, step->strand),
                "the callback %s is async, and its result is dropped here, so nothing waits for it "
                "or sees its error",
                party_of(step->m, resource_of(step)).name);
    return spawn(step, RULE_ASYNC_APP, start, false);
}

bool op_apply(const Step *step) {
    Machine *m = step->m;
    Object *coroutine = value_is(*step->a, KIND_FRAME) ? object_of(m, *step->a) : NULL;
    if (!coroutine || !(coroutine->flags & FRAME_JUST_CALLED))
        return step_next(step);

    Decision decision = m->rules.eagerness.on_call;
    if (decision == CALL_MAKES_COROUTINE &&
        routine_is_promise(m, routine_of(m, (Frame *)coroutine)))
        return !must_wait(m, FOOTPRINT_SPAWN) && start_promise(step);
    if (decision != CALL_MAKES_COROUTINE)
        return !must_wait(m, FOOTPRINT_SPAWN) && start_call(step, decision);
    coroutine->flags &= ~FRAME_JUST_CALLED;
    if (m->rules.toolkit.deadline_at_call)
        fix_deadline(m, (Frame *)coroutine);
    decide(m, RULE_ASYNC_APP, decision, coroutine);
    return step_next(step);
}

/* A coroutine that others can see may be started by them first. */
static Footprint footprint_of_spawn(const Step *step) {
    bool is_shared =
        value_is_counted(*step->a) && ((Object *)object_of(step->m, *step->a))->count > 1;
    return is_shared || value_is(*step->a, KIND_TASK) ? FOOTPRINT_ANY : FOOTPRINT_SPAWN;
}

bool op_spawn(const Step *step) {
    if (must_wait(step->m, footprint_of_spawn(step)) || !op_claim(step, step->a, "spawn"))
        return false;
    if (value_is(*step->a, KIND_TASK))
        return step_next(step);
    return spawn(step, RULE_SPAWN, step->m->rules.eagerness.on_spawn, false);
}

bool op_detach(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, footprint_of_spawn(step)) || !op_claim(step, step->a, "detach"))
        return false;
    if (!value_is(*step->a, KIND_TASK))
        return spawn(step, RULE_SPAWN, m->rules.eagerness.on_spawn, true);

    Strand *task = object_of(m, *step->a);
    task->object.flags |= TASK_DETACHED;
    if (task->status != STATUS_DONE && task->parent != m->state->program) {
        scope_leave(m, task);
        scope_join(m, program_scope(m), task);
    }
    return step_next(step);
}

static bool await_task(const Step *step) {
    Machine *m = step->m;
    Strand *task = object_of(m, *step->a);
    bool is_private = task->status == STATUS_DONE && task->object.flags & TASK_CLAIMED;
    const Scope *combinator = is_arm(step->strand) ? at(m, step->strand->parent) : NULL;
    bool only_waits = !combinator || combinator->combining.only_waits;
    if (!is_private && must_wait(m, only_waits ? FOOTPRINT_AWAIT : FOOTPRINT_SCHEDULE))
        return false;
    if (task_catches_up(m, *step->a))
        return false;
    bool spends = strand_is_over(task) && !(task->object.flags & TASK_RETRIEVED);
    if (spends && is_out_of_budget(m))
        return strand_give_way(m, step->strand, WAIT_BUDGET);
    if (spends)
        spend_budget(m);
    report(m, RULE_AWAIT_TASK, task);
    task_retrieve(m, task);
    if (strand_is_over(task)) {
        strand_take_result(m, step->strand, task);
        return strand_await_done(m, step->strand);
    }
    ring_append(&m->heap, &task->waiters, &step->strand->link);
    return strand_suspend(m, step->strand, WAIT_TASK);
}

/* The coroutine in register A runs inside the strand. */
static bool push_coroutine(const Step *step) {
    Frame *frame = object_of(step->m, take(step->a));
    if (step->m->rules.toolkit.returned_task == RESULT_IS_ADOPTED)
        frame->object.flags |= FRAME_ADOPTS;
    return frame_push(step->m, step->strand, frame);
}

static bool await_coroutine(const Step *step) {
    Machine *m = step->m;
    Frame *frame = object_of(m, *step->a);
    if (frame->object.count > 1 && must_wait(m, FOOTPRINT_ANY))
        return false;
    if (frame->object.flags & FRAME_PINNED) {
        follow_pin(m, step->a);
        return pinned_poll(step, *step->a);
    }
    if (!op_claim(step, step->a, "await"))
        return false;

    Rule rule = frame->object.flags & FRAME_JUST_CALLED ? RULE_ASYNC_APP : RULE_AWAIT;
    if (decide(m, rule, m->rules.eagerness.on_awaited_call, frame) == AWAITED_CALL_IS_TASK) {
        /* This instruction runs again, to await the task. */
        Strand *task = make_task(step, program_scope(m), TASK_CLAIMED | TASK_RETRIEVED);
        task->is_transparent = routine_is_promise(m, &m->routines[task->routine]);
        report(m, RULE_SPAWN, task);
        return task_launch(m, step->strand, task, true);
    }
    if (m->rules.suspension.on_finished == FINISHED_GIVES_WAY)
        frame->object.flags |= FRAME_GIVES_WAY;
    return push_coroutine(step);
}

bool op_await(const Step *step) {
    if (value_is(*step->a, KIND_TASK))
        return await_task(step);
    if (value_is(*step->a, KIND_FRAME))
        return await_coroutine(step);
    if (resource_type_of(*step->a)->await)
        return resource_type_of(*step->a)->await(step);
    if (decide(step->m, RULE_AWAIT, step->m->rules.toolkit.plain_value, NULL) == VALUE_PASSES) {
        step->strand->value = take(step->a);
        return strand_await_done(step->m, step->strand);
    }
    const Routine *routine = routine_of_value(step->m, *step->a);
    if (routine)
        return STEP_FAIL(step, "cannot await a function: call it, as in `await %s()`",
                         routine->name);
    return STEP_FAIL(step, "cannot await %s: only a coroutine or a task can be awaited",
                     value_noun(*step->a));
}

/* The entry runs inside the top level's task, whatever the eagerness. */
bool op_block_on(const Step *step) {
    if (!op_claim(step, step->a, "block_on"))
        return false;
    if (value_is(*step->a, KIND_TASK))
        return await_task(step);
    report(step->m, RULE_BLOCK_WAIT, NULL);
    return push_coroutine(step);
}

/* Whether it is so far only an entry in a list of timers, or of a future's callbacks. */
static bool is_uncalled_callback(const Machine *m, const Strand *task) {
    if (task->status == STATUS_RUNNING)
        return false;
    return task->is_callback ? task->wait == WAIT_START
                             : task->is_continuation && !top_frame(m, task)->caller;
}

bool task_cancel(Machine *m, Strand *task) {
    bool can_only_clear = m->rules.awareness.on_cancel == CANCEL_STOPS; /* as clearTimeout does */
    if (can_only_clear && !task->is_callback)
        return machine_end(m, ENDING_UNSUPPORTED);
    if (strand_is_over(task) ||
        (can_only_clear && (task->wait != WAIT_START || task->status == STATUS_RUNNING)))
        return true;
    bool is_only_entry =
        (can_only_clear || m->rules.toolkit.after_runs_at_fire) && is_uncalled_callback(m, task);
    cancel_strand(m, task, cancel_kind(m));
    Decision waiters = task->object.flags & TASK_BLOCKING
                           ? m->rules.cancel.blocking_waiters
                           : decide(m, RULE_CANCEL, m->rules.cancel.waiters, task);
    if (waiters == WAITERS_WAKE || is_only_entry) {
        task->object.flags |= TASK_REVOKED;
        strand_wake_waiters(m, task);
    }
    return true;
}

bool op_cancel(const Step *step) {
    if (resource_type_of(*step->a)->cancel)
        return resource_type_of(*step->a)->cancel(step);
    if (must_wait(step->m, FOOTPRINT_ANY))
        return false;
    if (!value_is(*step->a, KIND_TASK))
        return STEP_FAIL(step, "cancel needs a task, not %s", value_noun(*step->a));
    return task_cancel(step->m, resource_of(step)) && step_result(step, VALUE_NONE);
}
