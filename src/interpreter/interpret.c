/*
 * The dispatch loop. It takes the frequent instructions by a fast path where it can, with the hot
 * state in locals. Everything else goes to the instruction's operation.
 */
#include "interpreter/interpret.h"
#include "interpreter/fast_channel.h"
#include "interpreter/fast_control.h"
#include "interpreter/fast_data.h"
#include "toolkit/toolkit.h"

/* A fast path gives FLOW_GENERAL where it does not apply, so leaving it out changes no outcome. */
#ifdef WITHOUT_FAST_PATHS
#define FAST(path) FLOW_GENERAL
#define FAST_DATA(path) (c->m->fuel++, FLOW_GENERAL) /* which counts as no step either way */
#else
#define FAST(path) (path)
#define FAST_DATA(path) (path)
#endif

ALWAYS_INLINE Flow dispatch(Cursor *c) {
    const Instruction *i = c->ip;
    Value *r = c->r;
    switch ((uint8_t)i->op) {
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
    case OP_ADD: return FAST_DATA(calculate(c, OPERATOR_ADD, r[i->c]));
    case OP_SUBTRACT: return FAST_DATA(calculate(c, OPERATOR_SUBTRACT, r[i->c]));
    case OP_MULTIPLY: return FAST_DATA(calculate(c, OPERATOR_MULTIPLY, r[i->c]));
    case OP_DIVIDE: return FAST_DATA(calculate(c, OPERATOR_DIVIDE, r[i->c]));
    case OP_REMAINDER: return FAST_DATA(calculate(c, OPERATOR_REMAINDER, r[i->c]));
    case OP_ADD_BY: return FAST_DATA(calculate(c, OPERATOR_ADD, value_small(i->c)));
    case OP_SUBTRACT_BY: return FAST_DATA(calculate(c, OPERATOR_SUBTRACT, value_small(i->c)));
    case OP_MULTIPLY_BY: return FAST_DATA(calculate(c, OPERATOR_MULTIPLY, value_small(i->c)));
    case OP_DIVIDE_BY: return FAST_DATA(calculate(c, OPERATOR_DIVIDE, value_small(i->c)));
    case OP_REMAINDER_BY: return FAST_DATA(calculate(c, OPERATOR_REMAINDER, value_small(i->c)));
    case OP_UNLESS_EQUAL: return FAST_DATA(compare(c, OPERATOR_EQUAL, r[i->b]));
    case OP_UNLESS_UNEQUAL: return FAST_DATA(compare(c, OPERATOR_NOT_EQUAL, r[i->b]));
    case OP_UNLESS_LESS: return FAST_DATA(compare(c, OPERATOR_LESS, r[i->b]));
    case OP_UNLESS_AT_MOST: return FAST_DATA(compare(c, OPERATOR_LESS_EQUAL, r[i->b]));
    case OP_UNLESS_GREATER: return FAST_DATA(compare(c, OPERATOR_GREATER, r[i->b]));
    case OP_UNLESS_AT_LEAST: return FAST_DATA(compare(c, OPERATOR_GREATER_EQUAL, r[i->b]));
    case OP_UNLESS_EQUAL_TO: return FAST_DATA(compare(c, OPERATOR_EQUAL, value_small(i->b)));
    case OP_UNLESS_UNEQUAL_TO: return FAST_DATA(compare(c, OPERATOR_NOT_EQUAL, value_small(i->b)));
    case OP_UNLESS_LESS_TO: return FAST_DATA(compare(c, OPERATOR_LESS, value_small(i->b)));
    case OP_UNLESS_AT_MOST_TO: return FAST_DATA(compare(c, OPERATOR_LESS_EQUAL, value_small(i->b)));
    case OP_UNLESS_GREATER_TO: return FAST_DATA(compare(c, OPERATOR_GREATER, value_small(i->b)));
    case OP_UNLESS_AT_LEAST_TO:
        return FAST_DATA(compare(c, OPERATOR_GREATER_EQUAL, value_small(i->b)));
    case OP_UNLESS: return FAST_DATA(test(c));
    case OP_UNLESS_SORT: return unless_sort(c);
    case OP_JUMP: return jump(c);
    case OP_LOOP: return --c->m->slice == 0 ? FLOW_TURN : loop(c);
    case OP_FOR_RANGE: return for_range(c);
    case OP_FOR_EACH: return FAST(for_each(c));
    case OP_GET_ITEM: return FAST_DATA(get_item(c));
    case OP_GET_FIELD: return FAST_DATA(get_field(c));
    case OP_SET_ITEM: return FAST_DATA(set_item(c));
    case OP_LENGTH: return FAST_DATA(length(c));
    case OP_APPEND: return FAST_DATA(append(c));
    case OP_CALL: return FAST(call(c));
    case OP_RETURN: return FAST(return_value(c));
    case OP_AWAIT: return FAST(await(c));
    case OP_SPAWN: return FAST(spawn(c));
    case OP_METHOD: return FAST(method(c));
    case OP_NEXT_ITEM: return FAST(receive_item(c));
    case OP_UNLESS_ITEM: return FAST_DATA(unless_item(c));
    case OP_BUILTIN: return i->c == BUILTIN_YIELD_NOW ? FAST(yield_now(c)) : FLOW_GENERAL;
    /* No opcode is this large. With every byte in its table, the switch needs no range check. */
    case UINT8_MAX: return FLOW_LEAVE;
    default: return FLOW_GENERAL;
    }
}

/* A loop with no visible step still pauses now and then, so that a search can see it repeat. */
bool op_loop(const Step *step) {
    Machine *m = step->m;
    if (m->fuel <= 0)
        return machine_stop_at(m, LIMIT_STEPS);
    step->frame->pc = (uint32_t)step->instruction.c;
    busy_charge(m, TURN_TIME);
    bool pauses = busy_needs_look(m) && busy_look(m);
    if (m->slice == 0 && step->frame->caller && site_at(m, step->frame->pc)->at.line == 0 &&
        program_is_foreign(m->bytecode->program))
        m->slice = 1; /* the pause waits for a loop of the program's own */
    if (!pauses && m->slice > 0)
        return true;
    m->worker->footprint = FOOTPRINT_PRIVATE;
    m->worker->options = 1;
    return false;
}

static bool operate(Machine *m, Strand *strand, Frame *frame, Flow flow) {
    if (UNLIKELY(m->fuel <= m->fuel_to_check_in) && !machine_check_in(m))
        return false;
#define OPERATION_ROW(name, operation, meaning) operation,
    static Operation *const operations[] = {OPCODES(OPERATION_ROW)};
    Instruction instruction = m->code[frame->pc];
    Step step = {m, strand, frame, instruction, &frame->registers[instruction.a]};
    return operations[flow == FLOW_TURN ? OP_LOOP : instruction.op](&step) && --m->fuel >= 0 &&
           !m->heap.exhausted && !m->state->ending;
}

void interpret(Machine *m, Strand *strand) {
    Cursor c = {.m = m, .strand = strand};
    enter_frame(&c, top_frame(m, strand));
    for (;;) {
        Flow flow = dispatch(&c);
        if (flow == FLOW_NEXT)
            continue;
        if (flow == FLOW_GENERAL || flow == FLOW_TURN) {
            save_pc(&c);
            if (operate(m, c.strand, c.frame, flow)) {
                enter_frame(&c, top_frame(m, c.strand));
                continue;
            }
        } else if (flow == FLOW_SWITCH && switch_strand(&c)) {
            continue;
        }
        return;
    }
}
