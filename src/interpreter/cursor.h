/* The dispatch loop's hot state, which lives in locals, and the pieces of its fast paths. */
#ifndef AWAITLAB_INTERPRETER_CURSOR_H
#define AWAITLAB_INTERPRETER_CURSOR_H

#include "interpreter/operations.h"

typedef struct {
    Machine *m;
    Strand *strand;
    Frame *frame;
    Value *r;
    const Instruction *ip;
} Cursor;

typedef enum {
    FLOW_NEXT,    /* done: `ip` is the next instruction */
    FLOW_GENERAL, /* nothing has changed: the operation must do it */
    FLOW_TURN,    /* a loop has only to jump back, and op_loop must do that */
    FLOW_SWITCH,  /* the state is saved, and the worker's strand has changed */
    FLOW_LEAVE,   /* the state is saved, and the worker must look again at what to do */
} Flow;

ALWAYS_INLINE void enter_frame(Cursor *c, Frame *frame) {
    c->frame = frame;
    c->r = frame->registers;
    c->ip = c->m->code + frame->pc;
}

ALWAYS_INLINE void save_pc(const Cursor *c) {
    c->frame->pc = (uint32_t)(c->ip - c->m->code);
}

ALWAYS_INLINE Flow next(Cursor *c) {
    c->ip++;
    return FLOW_NEXT;
}

ALWAYS_INLINE Flow jump(Cursor *c) {
    c->ip = c->m->code + c->ip->c;
    return FLOW_NEXT;
}

/* A value that dies may be a handle, whose loss is reported at this line. */
ALWAYS_INLINE void discard(const Cursor *c, Value value) {
    if (UNLIKELY(value_is_counted(value)) && --((Object *)object_of(c->m, value))->count == 0) {
        save_pc(c);
        release_dead(c->m, object_of(c->m, value));
    }
}

ALWAYS_INLINE Flow put(Cursor *c, Value *place, Value value) {
    Value old = *place;
    *place = value;
    discard(c, old);
    return next(c);
}

ALWAYS_INLINE Flow set_a(Cursor *c, Value value) {
    return put(c, &c->r[c->ip->a], value);
}

ALWAYS_INLINE Flow leave(const Cursor *c) {
    save_pc(c);
    return FLOW_LEAVE;
}

/* Clears an operand that has been read, if it is a temporary. */
ALWAYS_INLINE void consume(const Cursor *c, uint32_t index) {
    if (index >= c->frame->first_temporary)
        discard(c, take(&c->r[index]));
}

#endif
