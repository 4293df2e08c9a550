/* The built-ins that use or show the runtime itself: its threads, its clock and its tasks. */
#include <string.h>

#include "scheduler/scheduler.h"
#include "tasks/describe.h"
#include "toolkit/toolkit.h"

bool builtin_block(const Step *step) {
    Machine *m = step->m;
    uint32_t ways = thread_ways_to_block(m);
    if (!check_duration(step, *step->a, "block") || must_choose(m, FOOTPRINT_ANY, ways))
        return false;
    Time delay = duration_of(m, *step->a);
    if (delay == 0)
        return step_result(step, VALUE_NONE);
    strand_block(m, deadline_after(m, delay));
    thread_hold_up(m, ways > 1 ? m->option : 0, ways);
    return false;
}

bool builtin_spawn_blocking(const Step *step) {
    Machine *m = step->m;
    if (!check_callback(step, *step->a, 0, true, "spawn_blocking") || must_wait(m, FOOTPRINT_ANY))
        return false;
    /* Trio's run_sync, awaited in place, is part of its caller and no task of the nursery. */
    bool is_claimed = m->rules.cancel.outwaits_blocking && site_at(m, step->frame->pc)->is_operand;
    bool is_awaited = m->code[step->frame->pc + 1].op == OP_AWAIT;
    if (is_claimed && is_awaited && resource_notices_first(m, step->strand))
        return false;
    Value none = VALUE_NONE;
    Strand *task = task_detach_new(step, frame_of_call(m, *step->a, &none));
    task->object.flags |= is_claimed ? TASK_CLAIMED : 0;
    threads_submit(m, task);
    return step_result(step, value_of(m, task));
}

bool builtin_worker(const Step *step) {
    return step_result(step, value_small(step->m->worker - step->m->state->workers));
}

/* Only the entry's plain code is outside the runtime. */
static bool is_inside_runtime(const Machine *m, const Strand *strand) {
    for (const Frame *frame = top_frame(m, strand); frame; frame = at_or_null(m, frame->caller))
        if (routine_of(m, frame)->is_async)
            return true;
    return !is_entry(strand);
}

/* A task that keeps the thread while it waits runs the operation, inside the caller. The
 * instruction then runs again, and takes its result. */
static bool block_on_nested(const Step *step) {
    Machine *m = step->m;
    Strand *guest = value_is(*step->a, KIND_TASK) ? object_of(m, *step->a) : NULL;
    if (guest && guest->holds_thread) {
        strand_take_result(m, step->strand, guest);
        return strand_deliver(m, step->strand);
    }
    if (must_wait(m, FOOTPRINT_ANY) || !op_claim(step, step->a, "block_on"))
        return false;
    Frame *frame = guest ? NULL : object_of(m, *step->a);
    if (frame && m->rules.eagerness.on_call == CALL_STARTS_TASK &&
        !routine_of(m, frame)->is_stand_in) {
        /* The call is a task like any other, which needs a worker to go on. */
        frame->object.flags &= ~FRAME_STARTED;
        frame = NULL;
    }
    if (!frame)
        op_wrap(m, step->a);
    guest = task_detach_new(step, object_of(m, *step->a));
    guest->object.flags |= TASK_CLAIMED | TASK_RETRIEVED;
    guest->holds_thread = true;
    *step->a = value_of(m, guest);
    return task_launch(m, step->strand, guest, true);
}

bool builtin_block_on(const Step *step) {
    if (!is_inside_runtime(step->m, step->strand))
        return op_block_on(step);
    const ToolkitRules *rules = &step->m->rules.toolkit;
    if (rules->block_on_nests ||
        (rules->block_on_in_pool && step->strand->object.flags & TASK_BLOCKING))
        return block_on_nested(step);
    /* The error says enough: the coroutine needs no warning of its own. */
    if (value_is(*step->a, KIND_FRAME) && ((Object *)object_of(step->m, *step->a))->count == 1)
        ((Object *)object_of(step->m, *step->a))->flags |= FRAME_STARTED;
    return STEP_FAIL(step, BLOCK_ON_ERROR);
}

bool builtin_now(const Step *step) {
    if (step->m->os)
        real_time_read_clock(step->m);
    busy_note_clock_read(step->m);
    double seconds = time_in_seconds(step->m->state->now);
    return step_result(step, float_new(&step->m->heap, seconds));
}

bool builtin_dump(const Step *step) {
    Machine *m = step->m;
    if (must_wait(m, FOOTPRINT_ANY))
        return false;
    Text tasks = {0};
    describe_tasks(m, &tasks, SIZE_MAX);
    m->fuel -= (int64_t)m->pending.count;
    bool fits = true;
    for (char *line = tasks.bytes, *end; fits && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        fits = print_line(m, line, (size_t)(end - line));
    }
    text_free(&tasks);
    return fits && step_result(step, VALUE_NONE);
}
