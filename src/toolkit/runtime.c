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
    Value none = VALUE_NONE;
    Strand *task = task_detach_new(step, frame_of_call(m, *step->a, &none));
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

bool builtin_block_on(const Step *step) {
    if (!is_inside_runtime(step->m, step->strand))
        return op_block_on(step);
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
