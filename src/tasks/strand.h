/* The life of a strand: start, suspend, wake, resume and finish. */
#ifndef AWAITLAB_TASKS_STRAND_H
#define AWAITLAB_TASKS_STRAND_H

#include "scheduler/scheduler.h"
#include "state/frame.h"
#include "state/report.h"
#include "tasks/scope.h"

Strand *strand_allocate_with_annex(Machine *m, Kind kind);

/* Takes over the frame, and returns a handle's count. The strand is in no queue yet. */
ALWAYS_INLINE Strand *strand_new(Machine *m, Kind kind, Frame *frame, Scope *parent) {
    Strand *strand = UNLIKELY(m->has_annexes) ? strand_allocate_with_annex(m, kind)
                                              : heap_new(&m->heap, kind, sizeof *strand);
    frame->object.flags = (frame->object.flags & ~FRAME_JUST_CALLED) | FRAME_STARTED;
    frame->depth = 0;
    *strand = (Strand){.object = strand->object,
                       .frame = ref_of(m, frame),
                       .id = m->state->strands_made++,
                       .routine = site_at(m, frame->pc)->routine,
                       .status = STATUS_QUEUED,
                       .wait = WAIT_START,
                       .phase = PHASE_RESUME};
    if (UNLIKELY(site_at(m, frame->pc)->at.line == 0) && m->worker->strand)
        strand->origin = strand_address(m, at(m, m->worker->strand));
    ring_init(&m->heap, &strand->waiters);
    if (parent)
        scope_join(m, parent, strand);
    return strand;
}

/* Queues a new task, or has it run before `strand` goes on. Returns whether `strand` does. */
bool task_launch(Machine *m, Strand *strand, Strand *task, bool at_once);

/* The first task that was queued since the mark, if the worker in hand could run it; or NULL. */
Strand *strand_first_woken(const Machine *m, const Link *mark);

/* Takes a task out of the queue, to run before the worker's strand goes on. */
void strand_run_inline(Machine *m, Strand *task);

/* Whether a call of this built-in gives a promise on the real runtime, and not a coroutine. Its
 * task starts at the call, and is transparent: the runtime has no such task, so the turn in which
 * it ends is really that of its waiters. */
bool routine_is_promise(const Machine *m, const Routine *routine);

/* Whether it is such a task on a loop of callbacks, and its future is done already. */
bool task_lags(const Machine *m, const Strand *task);

/* If the value is a task that lags, has it end now, inside the worker's strand. Its waiters take
 * its place in the queue. Then this returns true, and the instruction in progress must run again.
 */
bool task_catches_up(Machine *m, Value task);

/* What a result must be for `returned-task` to matter. */
ALWAYS_INLINE bool is_adoptable(Value result) {
    return value_is_counted(result) &&
           (value_is(result, KIND_TASK) || value_is(result, KIND_PROMISE));
}

/* The strand must already be linked to what it waits for. Returns false. */
bool strand_suspend(Machine *m, Strand *strand, Wait wait);

/* Suspends and at once wakes; `reason` and `value` say how its instruction then ends. */
bool strand_give_way(Machine *m, Strand *strand, Wait wait);

/* Ends an await that had nothing to wait for, with `reason` and `value`. */
bool strand_await_done(Machine *m, Strand *strand);
bool strand_gives_way_when_done(Machine *m, const Strand *strand);

/* Ends the instruction in progress with `reason` and `value`. */
bool strand_deliver(Machine *m, Strand *strand);

/* Ends the running strand's turn, but has it hold its thread. Returns false. */
bool strand_block(Machine *m, Time until);

void strand_wake_waiters(Machine *m, Strand *strand);
void resume_step(Machine *m, Strand *strand);
void finish_step(Machine *m, Strand *strand);

void task_retrieve(Machine *m, Strand *task);

/* Copies how `source` ended into the `reason` and `value` of `strand`. */
void strand_take_result(Machine *m, Strand *strand, Strand *source);

/* unwind.c: leaves frames, once unwind_begin has given the reason. */
bool unwind_resume(Machine *m, Strand *strand, Value *saved);

/* Of the first register of a clean-up. One that was reached normally has REASON_RETURN. */
Reason unwind_saved_reason(Value saved);
void unwind_step(Machine *m, Strand *strand);
void leave_frame_step(Machine *m, Strand *strand);

#define ALREADY_STARTED_ERROR "the coroutine %s has already been started, and cannot run again"

/* drop.c: a task, with no handle, in which a resource that has been lost runs its clean-up. A drop
 * lends it the worker, so that it runs at once. */
Strand *task_new_for_cleanup(Machine *m, Frame *frame);
void task_launch_drop(Machine *m, Strand *task);

/* drop.c: the worker's queue of objects that have lost their last reference. */
void drop_step(Machine *m);
void worker_finish_drops(Machine *m);

#endif
