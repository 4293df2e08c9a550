/*
 * The general case of each instruction and built-in. An operation returns true if its strand goes
 * straight on from its frame's `pc`, and false if the worker must look again at what to do.
 */
#ifndef AWAITLAB_MACHINE_OPERATIONS_H
#define AWAITLAB_MACHINE_OPERATIONS_H

#include "machine/frame.h"
#include "machine/report.h"
#include "machine/strand.h"
#include "machine/values.h"
#include "machine/worker.h"

/* The instruction in progress. */
typedef struct {
    Machine *m;
    Strand *strand;
    Frame *frame;
    Instruction instruction;
    Value *a; /* register A, and for a call the `instruction.b` arguments from there */
} Step;

typedef bool Operation(const Step *step);

Operation op_loop;                                                         /* interpret.c */
Operation op_arithmetic, op_negate, op_compare, op_contains, op_test;      /* op_scalar.c */
Operation op_list, op_extend, op_unpack, op_get_item, op_set_item;         /* op_sequence.c */
Operation op_length, op_append, op_start_range, op_for_each;               /* op_sequence.c */
Operation op_make_cell, op_closure, op_call, op_call_value;                /* op_control.c */
Operation op_return_value, op_unwind_jump, op_end_cleanup;                 /* op_control.c */
Operation op_throw_value, op_fail_assert, op_print;                        /* op_control.c */
Operation op_apply, op_await, op_block_on, op_spawn, op_detach, op_cancel; /* op_task.c */
Operation op_builtin, op_method;                                           /* builtins.c */

Operation builtin_len, builtin_range, method_pop;                                /* op_sequence.c */
Operation builtin_str, builtin_int;                                              /* op_scalar.c */
Operation builtin_sleep, builtin_yield_now, builtin_never, builtin_is_cancelled; /* op_wait.c */
Operation builtin_timeout, builtin_join, builtin_race, builtin_shield;           /* op_wait.c */

Operation op_stdin, builtin_pipe, builtin_listen, builtin_connect; /* toolkit/stream_open.c */

static inline Value step_b(const Step *step) {
    return step->frame->registers[step->instruction.b];
}

static inline Value step_c(const Step *step) {
    return step->frame->registers[step->instruction.c];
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

/* A list that only one register refers to is private. Any other may be shared between threads. */
static inline bool list_must_wait(Machine *m, Value list, Footprint footprint) {
    return m->concurrent && value_is(list, KIND_LIST) &&
           ((Object *)object_of(m, list))->count > 1 && must_wait(m, footprint);
}

/* Reading all of a list may reach shared lists inside it. */
static inline bool contents_must_wait(Machine *m, Value a, Value b) {
    return (value_is(a, KIND_LIST) || value_is(b, KIND_LIST)) && must_wait(m, FOOTPRINT_READ);
}

/* op_task.c. Makes an op into a handle or a coroutine that nobody else can start; or throws. */
bool op_claim(const Step *step, Value *op, const char *construct);

/* op_task.c. Makes a task of the frame, for the program. It is in no queue yet. */
Strand *task_detach_new(const Step *step, Frame *frame);

/* op_wait.c. A sleep, once its step is permitted. */
bool sleep_for(const Step *step, Time delay);

/* The value must be a number. */
Time duration_of(const Machine *m, Value seconds);

/* Throws unless the value can be a duration. */
bool check_duration(const Step *step, Value seconds, const char *construct);

#endif
