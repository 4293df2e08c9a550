/*
 * The dispatch loop. The common case of each sequential instruction is handled here, with the hot
 * state in locals. Everything else goes to the instruction's operation.
 */
#include "machine/operations.h"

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
    FLOW_PAUSE,   /* nothing has changed: the step has to wait */
} Flow;

static inline void enter_frame(Cursor *c, Frame *frame) {
    c->frame = frame;
    c->r = frame->registers;
    c->ip = c->m->code + frame->pc;
}

static inline void save_pc(const Cursor *c) {
    c->frame->pc = (uint32_t)(c->ip - c->m->code);
}

static inline Flow next(Cursor *c) {
    c->ip++;
    return FLOW_NEXT;
}

static inline Flow jump(Cursor *c) {
    c->ip = c->m->code + c->ip->c;
    return FLOW_NEXT;
}

/* A value that dies may be a handle, whose loss is reported at this line. */
static inline void discard(const Cursor *c, Value value) {
    if (value_is_counted(value) && --((Object *)object_of(c->m, value))->count == 0) {
        save_pc(c);
        release_dead(c->m, object_of(c->m, value));
    }
}

static inline Flow put(Cursor *c, Value *place, Value value) {
    Value old = *place;
    *place = value;
    discard(c, old);
    return next(c);
}

static inline Flow set_a(Cursor *c, Value value) {
    return put(c, &c->r[c->ip->a], value);
}

static inline Value *global(const Cursor *c) {
    return &((Items *)object_of(c->m, c->m->state->globals))->values[c->ip->c];
}

static inline Value *cell(const Cursor *c) {
    return &((Box *)object_of(c->m, c->r[c->ip->b]))->value;
}

static inline Flow get_shared(Cursor *c, const Value *place) {
    if (c->m->concurrent && must_wait(c->m, FOOTPRINT_READ))
        return FLOW_PAUSE;
    return set_a(c, retain(c->m, *place));
}

static inline Flow set_shared(Cursor *c, Value *place) {
    if (c->m->concurrent && must_wait(c->m, FOOTPRINT_WRITE))
        return FLOW_PAUSE;
    return put(c, place, take(&c->r[c->ip->a]));
}

/* A small integer n is the word 2n + 1, so the processor's overflow is the small integers' too. */
static inline Flow calculate(Cursor *c, Operator op, Value right) {
    Value left = c->r[c->ip->b];
    if (!value_is_small(left & right))
        return FLOW_GENERAL;
    int64_t x = (int64_t)left - 1;
    int64_t y = (int64_t)right - 1;
    int64_t doubled = 0;
    bool fails = op >= OPERATOR_DIVIDE && y <= 0;
    switch (op) {
    case OPERATOR_ADD: fails = __builtin_add_overflow(x, y, &doubled); break;
    case OPERATOR_SUBTRACT: fails = __builtin_sub_overflow(x, y, &doubled); break;
    case OPERATOR_MULTIPLY: fails = __builtin_mul_overflow(x, y >> 1, &doubled); break;
    case OPERATOR_DIVIDE: doubled = fails ? 0 : x / y * 2; break;
    default: doubled = fails ? 0 : x % y; break;
    }
    return fails ? FLOW_GENERAL : set_a(c, (Value)doubled + 1);
}

static inline Flow compare(Cursor *c, Operator op, Value right) {
    Value left = c->r[c->ip->a];
    if (!value_is_small(left & right))
        return FLOW_GENERAL;
    int64_t x = (int64_t)left;
    int64_t y = (int64_t)right;
    switch (op) {
    case OPERATOR_EQUAL: return x == y ? next(c) : jump(c);
    case OPERATOR_NOT_EQUAL: return x != y ? next(c) : jump(c);
    case OPERATOR_LESS: return x < y ? next(c) : jump(c);
    case OPERATOR_LESS_EQUAL: return x <= y ? next(c) : jump(c);
    case OPERATOR_GREATER: return x > y ? next(c) : jump(c);
    default: return x >= y ? next(c) : jump(c);
    }
}

static inline Flow test(Cursor *c) {
    Value value = c->r[c->ip->a];
    if (!value_is(value, KIND_BOOLEAN))
        return FLOW_GENERAL;
    return value_payload(value) ? next(c) : jump(c);
}

static inline Flow loop(Cursor *c) {
    return --c->m->fuel < 0 ? FLOW_GENERAL : jump(c);
}

static inline Flow for_range(Cursor *c) {
    Value *range = &c->r[c->ip->a];
    int64_t current = (int64_t)range[0];
    int64_t end = (int64_t)range[1];
    int64_t stride = (int64_t)range[2] - 1;
    if (stride > 0 ? current >= end : current <= end)
        return next(c);
    Value old = c->r[c->ip->b];
    range[0] = (Value)(current + stride);
    c->r[c->ip->b] = (Value)current;
    discard(c, old);
    return loop(c);
}

static inline Flow call(Cursor *c) {
    Machine *m = c->m;
    const Routine *routine = &m->routines[c->ip->c];
    if (m->tracing || m->heap.exhausted || c->frame->depth >= m->limits.depth || m->fuel <= 0)
        return FLOW_GENERAL;
    m->fuel--;
    save_pc(c);
    Frame *frame = frame_new(m, routine, &c->r[c->ip->a]);
    if (routine->is_async) {
        frame->object.flags |= FRAME_JUST_CALLED;
        frame->call_site = c->frame->pc;
        return set_a(c, value_counted(KIND_FRAME, ref_of(m, frame)));
    }
    frame->object.flags |= FRAME_STARTED;
    frame->caller = c->strand->frame;
    frame->depth = c->frame->depth + 1;
    c->strand->frame = ref_of(m, frame);
    enter_frame(c, frame);
    return FLOW_NEXT;
}

static inline Flow return_to_caller(Cursor *c) {
    Machine *m = c->m;
    Frame *frame = c->frame;
    if (frame->object.flags != FRAME_STARTED || frame->object.count > 1 || !frame->caller ||
        m->tracing)
        return FLOW_GENERAL;
    Value result = take(&c->r[c->ip->a]);
    for (uint32_t i = frame->register_count; i-- > 0;)
        discard(c, c->r[i]);
    c->strand->frame = frame->caller;
    enter_frame(c, at(m, frame->caller));
    heap_free(&m->heap, &frame->object);
    return set_a(c, result);
}

static inline Flow dispatch(Cursor *c) {
    const Instruction *i = c->ip;
    Value *r = c->r;
    switch ((Opcode)i->op) {
    case OP_LOAD_INTEGER: return set_a(c, value_small(i->c));
    case OP_LOAD_CONSTANT: return set_a(c, c->m->constants[i->c]);
    case OP_COPY: return set_a(c, retain(c->m, r[i->b]));
    case OP_MOVE: return set_a(c, take(&r[i->b]));
    case OP_CLEAR: return set_a(c, VALUE_NONE);
    case OP_GET_GLOBAL: return get_shared(c, global(c));
    case OP_GET_FIXED_GLOBAL: return set_a(c, retain(c->m, *global(c)));
    case OP_SET_GLOBAL: return set_shared(c, global(c));
    case OP_GET_CELL: return get_shared(c, cell(c));
    case OP_SET_CELL: return set_shared(c, cell(c));
    case OP_ADD: return calculate(c, OPERATOR_ADD, r[i->c]);
    case OP_SUBTRACT: return calculate(c, OPERATOR_SUBTRACT, r[i->c]);
    case OP_MULTIPLY: return calculate(c, OPERATOR_MULTIPLY, r[i->c]);
    case OP_DIVIDE: return calculate(c, OPERATOR_DIVIDE, r[i->c]);
    case OP_REMAINDER: return calculate(c, OPERATOR_REMAINDER, r[i->c]);
    case OP_ADD_BY: return calculate(c, OPERATOR_ADD, value_small(i->c));
    case OP_SUBTRACT_BY: return calculate(c, OPERATOR_SUBTRACT, value_small(i->c));
    case OP_MULTIPLY_BY: return calculate(c, OPERATOR_MULTIPLY, value_small(i->c));
    case OP_DIVIDE_BY: return calculate(c, OPERATOR_DIVIDE, value_small(i->c));
    case OP_REMAINDER_BY: return calculate(c, OPERATOR_REMAINDER, value_small(i->c));
    case OP_UNLESS_EQUAL: return compare(c, OPERATOR_EQUAL, r[i->b]);
    case OP_UNLESS_UNEQUAL: return compare(c, OPERATOR_NOT_EQUAL, r[i->b]);
    case OP_UNLESS_LESS: return compare(c, OPERATOR_LESS, r[i->b]);
    case OP_UNLESS_AT_MOST: return compare(c, OPERATOR_LESS_EQUAL, r[i->b]);
    case OP_UNLESS_GREATER: return compare(c, OPERATOR_GREATER, r[i->b]);
    case OP_UNLESS_AT_LEAST: return compare(c, OPERATOR_GREATER_EQUAL, r[i->b]);
    case OP_UNLESS_EQUAL_TO: return compare(c, OPERATOR_EQUAL, value_small(i->b));
    case OP_UNLESS_UNEQUAL_TO: return compare(c, OPERATOR_NOT_EQUAL, value_small(i->b));
    case OP_UNLESS_LESS_TO: return compare(c, OPERATOR_LESS, value_small(i->b));
    case OP_UNLESS_AT_MOST_TO: return compare(c, OPERATOR_LESS_EQUAL, value_small(i->b));
    case OP_UNLESS_GREATER_TO: return compare(c, OPERATOR_GREATER, value_small(i->b));
    case OP_UNLESS_AT_LEAST_TO: return compare(c, OPERATOR_GREATER_EQUAL, value_small(i->b));
    case OP_UNLESS: return test(c);
    case OP_JUMP: return jump(c);
    case OP_LOOP: return loop(c);
    case OP_FOR_RANGE: return for_range(c);
    case OP_CALL: return call(c);
    case OP_RETURN: return return_to_caller(c);
    default: return FLOW_GENERAL;
    }
}

bool op_out_of_steps(const Step *step) {
    return machine_stop_at(step->m, LIMIT_STEPS);
}

static bool operate(Machine *m, Strand *strand, Frame *frame) {
#define OPERATION_ROW(name, operation, meaning) operation,
    static Operation *const operations[] = {OPCODES(OPERATION_ROW)};
    Instruction instruction = m->code[frame->pc];
    Step step = {m, strand, frame, instruction, &frame->registers[instruction.a]};
    return operations[instruction.op](&step) && --m->fuel >= 0 && !m->heap.exhausted &&
           !m->state->ending;
}

void interpret(Machine *m, Strand *strand) {
    Cursor c = {.m = m, .strand = strand};
    Flow flow;
    do {
        enter_frame(&c, top_frame(m, strand));
        do
            flow = dispatch(&c);
        while (flow == FLOW_NEXT);
        save_pc(&c);
    } while (flow == FLOW_GENERAL && operate(m, strand, c.frame));
}
