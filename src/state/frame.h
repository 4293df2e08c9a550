/* Calls, and the end of an instruction. */
#ifndef AWAITLAB_STATE_FRAME_H
#define AWAITLAB_STATE_FRAME_H

#include "state/core.h"

/* A frame that has not started. It takes the arguments, and leaves none in their place. */
ALWAYS_INLINE Frame *frame_new(Machine *m, const Routine *routine, Value *arguments) {
    uint32_t count = routine->registers;
    uint32_t given = routine->parameters;
    Frame *frame = heap_new(&m->heap, KIND_FRAME, sizeof *frame + count * sizeof(Value));
    frame->object.flags = routine->has_spawn ? FRAME_SPAWNS : 0;
    frame->caller = 0;
    frame->pc = routine->start;
    frame->depth = 0;
    frame->register_count = routine->registers;
    frame->first_temporary = routine->first_temporary;
    /* One loop, so that no compiler turns these few words into a call of memset. */
    for (uint32_t i = 0; i < count; i++)
        frame->registers[i] = i < given ? take(&arguments[i]) : VALUE_NONE;
    return frame;
}

/* The routine of a function or closure, or NULL for any other value. */
const Routine *routine_of_value(const Machine *m, Value function);
Frame *frame_of_call(Machine *m, Value function, Value *arguments);

/* For `Machine.unchecked_depth`. The machine must have its bytecode and its limits. */
uint32_t frame_unchecked_depth(const Machine *m);

/* The stack takes over the caller's count. False at the depth limit. */
bool frame_push(Machine *m, Strand *strand, Frame *frame);

/* Sets the registers from `first` on to none, last first. */
void frame_clear(Machine *m, Frame *frame, uint32_t first);

/*
 * Operations return true if their strand goes straight on with its next instruction. These end
 * the instruction in progress, with a result or an error.
 */
bool give_result(Machine *m, Strand *strand, Value result);
bool throw_error(Machine *m, Strand *strand, const char *format, ...) PRINTF_LIKE(3, 4);

bool unwind_begin(Machine *m, Strand *strand, Reason reason, Value value);

#endif
