/*
 * An operation is the rule for one instruction or built-in. It returns true if its strand goes
 * straight on from its frame's `pc`, and false if the worker must look again at what to do.
 */
#ifndef AWAITLAB_TASKS_STEP_H
#define AWAITLAB_TASKS_STEP_H

#include "scheduler/scheduler.h"
#include "state/frame.h"
#include "state/report.h"
#include "state/values.h"
#include "tasks/strand.h"

/* The instruction in progress. */
struct Step {
    Machine *m;
    Strand *strand;
    Frame *frame;
    Instruction instruction;
    Value *a; /* register A, and for a call the `instruction.b` arguments from there */
};

static inline Value step_b(const Step *step) {
    return step->frame->registers[step->instruction.b];
}

static inline Value step_c(const Step *step) {
    return step->frame->registers[step->instruction.c];
}

static inline const Rules *step_rules(const Step *step) {
    return rules_of(step->m, variant_at(step->m, step->frame));
}

/* Clears an operand that has been read, if it is a temporary. */
static inline void step_consume(const Step *step, uint32_t index) {
    Value *operand = &step->frame->registers[index];
    if (value_is_counted(*operand) && index >= step->frame->first_temporary)
        release(step->m, take(operand));
}

static inline bool step_next(const Step *step) {
    step->frame->pc++;
    return true;
}

/* Ends an instruction that goes to its operand c unless something holds. */
static inline bool step_branch(const Step *step, bool holds) {
    step->frame->pc = holds ? step->frame->pc + 1 : (uint32_t)step->instruction.c;
    return true;
}

/* Ends an instruction that sets register A. */
static inline bool step_set(const Step *step, Value value) {
    store(step->m, step->a, value);
    return step_next(step);
}

/* Ends an instruction that replaces its arguments with a result. */
static inline bool step_result(const Step *step, Value value) {
    return give_result(step->m, step->strand, value);
}

#define STEP_FAIL(step, ...) throw_error((step)->m, (step)->strand, __VA_ARGS__)

/* A container that only one register refers to is private. Threads may share any other. */
static inline bool shared_must_wait(Machine *m, Value value, Footprint footprint) {
    return m->concurrent && value_type(value)->is_mutable &&
           ((Object *)object_of(m, value))->count > 1 && !is_frozen(object_of(m, value)) &&
           must_wait(m, footprint);
}

/* Reading all of a container may reach shared ones inside it. */
static inline bool contents_must_wait(Machine *m, Value a, Value b) {
    return (value_type(a)->is_mutable || value_type(b)->is_mutable) && must_wait(m, FOOTPRINT_READ);
}

#endif
