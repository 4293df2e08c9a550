#include "tasks/host.h"

#include "tasks/cancel.h"
#include "tasks/shutdown.h"

bool host_can_wait(const Machine *m, const Strand *strand) {
    return is_entry(strand) && !strand->scope && m->state->host == VALUE_NONE;
}

void host_begin_waiting(Machine *m, Frame *frame) {
    Strand *entry = object_of(m, m->state->entry);
    Strand *host = strand_new(m, KIND_TASK, frame, NULL);
    m->state->strands_made--; /* it gets a number only if it ever runs */
    host->frame = entry->frame;
    host->routine = entry->routine;
    host->status = STATUS_WAITING;
    host->object.flags |= TASK_RETRIEVED;
    entry->origin = strand_address(m, entry);
    entry->frame = ref_of(m, frame);
    m->state->host = value_of(m, host);
}

/* The first instruction after the one in progress that does more than tidy up. */
static Instruction next_to_matter(const Machine *m, const Frame *frame) {
    for (const Instruction *next = &m->code[frame->pc + 1];;) {
        if (next->op > OP_CLEAR && next->op != OP_JUMP && next->op != OP_APPLY)
            return *next;
        next = next->op == OP_JUMP ? &m->code[next->c] : next + 1;
    }
}

/* Whether the program's own code does more than return and exit. The library only passes on a
 * result. */
static bool has_more_to_do(const Machine *m, const Strand *host) {
    for (const Frame *frame = top_frame(m, host); frame; frame = at_or_null(m, frame->caller)) {
        const Site *site = site_at(m, frame->pc);
        Instruction next = next_to_matter(m, frame);
        if (site->at.line == 0)
            continue;
        if (site->region || next.op != OP_RETURN)
            return site->region || next.op != OP_BUILTIN || next.c != PRIMITIVE_EXIT;
    }
    return false;
}

/* A closed loop never runs the tasks and callbacks that it has left. */
static void forget_leftovers(Machine *m) {
    Scope *program = program_scope(m);
    if (program->cancel == CANCEL_KILL) {
        machine_refuse(m, "going on after an event loop whose tasks cannot end is not supported");
        return;
    }
    m->state->stage = STAGE_DRAINING;
    m->state->doomed = 0;
    cancel_all(m, CANCEL_KILL);
    program->cancel = CANCEL_KILL;
}

static void reopen_program(Machine *m) {
    State *state = m->state;
    Scope *program = program_scope(m);
    store(m, &program->error, VALUE_NONE);
    program->object.flags = 0;
    program->cancel = CANCEL_NONE;
    state->stage = STAGE_RUNNING;
    state->turns_left = state->doomed = 0;
    state->pool_deadline = 0;
}

bool host_go_on(Machine *m) {
    State *state = m->state;
    Strand *host = state->host == VALUE_NONE ? NULL : object_of(m, state->host);
    if (!host || !has_more_to_do(m, host) || !ring_is_empty(&m->heap, &state->unhandled))
        return false;
    if (!ring_is_empty(&m->heap, &program_scope(m)->members)) {
        forget_leftovers(m);
        return true;
    }
    Value result;
    host->reason = shutdown_error(m, &result, &host->site) ? REASON_THROW : REASON_RETURN;
    host->value = retain(m, result);
    host->id = state->strands_made++;
    host->wait = WAIT_YIELD;
    reopen_program(m);
    store(m, &state->entry, take(&state->host));
    report(m, RULE_SPAWN, host);
    strand_wake(m, host);
    return true;
}
