/* The life of a strand: start, suspend, wake, resume and finish. */
#ifndef AWAITLAB_MACHINE_STRAND_H
#define AWAITLAB_MACHINE_STRAND_H

#include "machine/scope.h"

/* Takes over the frame, and returns a handle's count. The strand is in no queue yet. */
static inline Strand *strand_new(Machine *m, Kind kind, Frame *frame, Scope *parent) {
    Strand *strand = heap_new(&m->heap, kind, sizeof *strand);
    frame->object.flags = (frame->object.flags & ~FRAME_JUST_CALLED) | FRAME_STARTED;
    frame->depth = 0;
    *strand = (Strand){.object = strand->object,
                       .frame = ref_of(m, frame),
                       .id = m->state->strands_made++,
                       .routine = site_at(m, frame->pc)->routine,
                       .status = STATUS_QUEUED,
                       .wait = WAIT_START,
                       .phase = PHASE_RESUME};
    ring_init(&m->heap, &strand->waiters);
    if (parent)
        scope_join(m, parent, strand);
    return strand;
}

/* Queues a new task, or has it run before `strand` goes on. Returns whether `strand` does. */
bool task_launch(Machine *m, Strand *strand, Strand *task, bool at_once);

/* The strand must already be linked to what it waits for. Returns false. */
bool strand_suspend(Machine *m, Strand *strand, Wait wait);

/* Suspends and at once wakes; `reason` and `value` say how its instruction then ends. */
bool strand_give_way(Machine *m, Strand *strand, Wait wait);

/* Ends an await that had nothing to wait for, with `reason` and `value`. */
bool strand_await_done(Machine *m, Strand *strand);

/* Ends the instruction in progress with `reason` and `value`. */
bool strand_deliver(Machine *m, Strand *strand);

void strand_wake(Machine *m, Strand *strand);
void strand_wake_waiters(Machine *m, Strand *strand);
void resume_step(Machine *m, Strand *strand);
void finish_step(Machine *m, Strand *strand);

/* Whether awaiting it gives an answer at once, and whether that answer is an error. */
static inline bool strand_is_over(const Strand *strand) {
    return strand->status == STATUS_DONE || strand->object.flags & (TASK_REVOKED | TASK_ENDED);
}

static inline bool strand_has_failed(const Strand *strand) {
    return strand->reason != REASON_RETURN || strand->object.flags & TASK_REVOKED;
}

bool strand_was_cancelled(const Machine *m, const Strand *strand);
void task_retrieve(Machine *m, Strand *task);

/* Copies how `source` ended into the `reason` and `value` of `strand`. */
void strand_take_result(Machine *m, Strand *strand, const Strand *source);

#endif
