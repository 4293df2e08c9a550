/* Arithmetic, concatenation, comparison and conversion. */
#include <errno.h>
#include <string.h>

#include "base/integer_text.h"
#include "interpreter/operations.h"

static const char overflow_message[] = "integer overflow: the result does not fit in 64 bits";

/* Returns false on overflow. The divisor is not zero. */
static bool calculate_integers(Operator op, int64_t a, int64_t b, int64_t *result) {
    switch (op) {
    case OPERATOR_ADD: return !__builtin_add_overflow(a, b, result);
    case OPERATOR_SUBTRACT: return !__builtin_sub_overflow(a, b, result);
    case OPERATOR_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
    case OPERATOR_DIVIDE:
        if (b == -1)
            return !__builtin_sub_overflow(0, a, result);
        *result = a / b;
        return true;
    default: *result = b == -1 ? 0 : a % b; return true;
    }
}

static bool calculate(const Step *step, Operator op, Value a, Value b, Value *result) {
    Heap *heap = &step->m->heap;
    int64_t integer;
    if (op >= OPERATOR_DIVIDE && real_of(heap, b) == 0)
        return STEP_FAIL(step, "division by zero");
    if (!value_is_integer(a) || !value_is_integer(b))
        *result = float_new(heap, real_result(op, real_of(heap, a), real_of(heap, b)));
    else if (calculate_integers(op, integer_of(heap, a), integer_of(heap, b), &integer))
        *result = integer_new(heap, integer);
    else
        return STEP_FAIL(step, overflow_message);
    return true;
}

/* Whether the left operand is about to lose its only reference, so that it can grow in place. */
static bool left_is_spare(const Step *step, Value left) {
    Instruction instruction = step->instruction;
    const Machine *m = step->m;
    if (!value_is_counted(left) || left != step_b(step))
        return false;
    uint32_t count = ((const Object *)object_of(m, left))->count;
    bool is_replaced =
        instruction.a == instruction.b || instruction.b >= step->frame->first_temporary;
    if (!is_replaced || count != 2 || (m->concurrent && m->stepwise))
        return is_replaced && count == 1;

    /* `s += x` on a global or captured variable: the other reference is overwritten next. */
    Instruction next = m->code[step->frame->pc + 1];
    if (next.a != instruction.a || instruction.a < step->frame->first_temporary)
        return false;
    if (next.op == OP_SET_CELL)
        return ((const Box *)object_of(m, step->frame->registers[next.b]))->value == left;
    return next.op == OP_SET_GLOBAL &&
           ((const Items *)object_of(m, m->state->globals))->values[next.c] == left;
}

static Value append(const Step *step, Value left, const char *bytes, size_t length) {
    Machine *m = step->m;
    String *string = object_of(m, left);
    charge_bytes(m, length);
    if (left_is_spare(step, left) && string_extend(string, bytes, length))
        return retain(m, left);
    charge_bytes(m, string->length);
    return string_concatenate(&m->heap, string, bytes, length);
}

static Value concatenate(const Step *step, Value left, Value right) {
    Machine *m = step->m;
    bool left_is_string = value_is(left, KIND_STRING);
    if (left_is_string && value_is(right, KIND_STRING) && left != right) {
        const String *suffix = object_of(m, right);
        return append(step, left, suffix->bytes, suffix->length);
    }
    if (left_is_string && value_is_small(right)) {
        IntegerText suffix;
        const char *digits = integer_text(&suffix, integer_of(&m->heap, right));
        return append(step, left, digits, suffix.length);
    }
    Text *text = &m->text;
    text_clear(text);
    if (!left_is_string)
        value_add_text(m, text, left);
    value_add_text(m, text, right);
    if (left_is_string)
        return append(step, left, text_string(text), text->length);
    charge_bytes(m, text->length);
    return string_new(&m->heap, text_string(text), text->length);
}

static bool operate(const Step *step, Operator op, Value a, Value b, Value *result) {
    Machine *m = step->m;
    if (value_is_number(a) && value_is_number(b))
        return calculate(step, op, a, b, result);
    a = value_plain(m, a);
    b = value_plain(m, b);
    if (contents_must_wait(m, a, b))
        return false;
    if (op == OPERATOR_ADD && (value_is(a, KIND_STRING) || value_is(b, KIND_STRING)))
        *result = concatenate(step, a, b);
    else if (op == OPERATOR_ADD && value_type(a) == value_type(b) && value_type(a)->join)
        *result = value_type(a)->join(m, a, b);
    else
        return STEP_FAIL(step, "cannot apply %s to %s and %s", operator_spelling(op), value_noun(a),
                         value_noun(b));
    return true;
}

bool op_arithmetic(const Step *step) {
    Instruction instruction = step->instruction;
    bool is_immediate = instruction.op >= OP_ADD_BY;
    Operator op = (Operator)(instruction.op - (is_immediate ? OP_ADD_BY : OP_ADD));
    Value right = is_immediate ? value_small(instruction.c) : step_c(step);
    Value result = VALUE_NONE;
    if (!operate(step, op, step_b(step), right, &result))
        return false;
    if (!is_immediate)
        step_consume(step, (uint32_t)instruction.c);
    step_consume(step, instruction.b);
    return step_set(step, result);
}

bool op_negate(const Step *step) {
    Value operand = step_b(step);
    Value result = VALUE_NONE;
    if (!value_is_number(operand))
        return STEP_FAIL(step, "cannot negate %s", value_noun(operand));
    if (!calculate(step, OPERATOR_MULTIPLY, operand, value_small(-1), &result))
        return false;
    step_consume(step, step->instruction.b);
    return step_set(step, result);
}

static bool order_satisfies(Order order, Operator op) {
    switch (op) {
    case OPERATOR_EQUAL: return order == ORDER_EQUAL;
    case OPERATOR_NOT_EQUAL: return order != ORDER_EQUAL;
    case OPERATOR_LESS: return order == ORDER_LESS;
    case OPERATOR_LESS_EQUAL: return order <= ORDER_EQUAL;
    case OPERATOR_GREATER: return order == ORDER_GREATER;
    default: return order == ORDER_GREATER || order == ORDER_EQUAL;
    }
}

static bool have_order(Value a, Value b) {
    return value_type(a)->is_ordered && value_type(a)->compare == value_type(b)->compare;
}

bool op_compare(const Step *step) {
    Instruction instruction = step->instruction;
    bool is_immediate = instruction.op >= OP_UNLESS_EQUAL_TO;
    Operator op = (Operator)(OPERATOR_EQUAL + instruction.op -
                             (is_immediate ? OP_UNLESS_EQUAL_TO : OP_UNLESS_EQUAL));
    Value a = *step->a;
    Value b = is_immediate ? value_small(instruction.b) : step_b(step);
    if (op >= OPERATOR_LESS) {
        a = value_plain(step->m, a);
        b = value_plain(step->m, b);
    }
    if (op >= OPERATOR_LESS && !have_order(a, b))
        return STEP_FAIL(step, "cannot apply %s to %s and %s", operator_spelling(op), value_noun(a),
                         value_noun(b));
    if (contents_must_wait(step->m, a, b))
        return false;
    Order order = value_order(step->m, a, b);
    if (order == ORDER_TOO_DEEP)
        return STEP_FAIL(step, TOO_DEEP_MESSAGE);
    if (!is_immediate)
        step_consume(step, instruction.b);
    step_consume(step, instruction.a);
    return step_branch(step, order_satisfies(order, op));
}

bool op_contains(const Step *step) {
    Machine *m = step->m;
    Value whole = value_plain(m, step_b(step));
    bool found = false;
    if (!value_type(whole)->contains)
        return STEP_FAIL(step, "cannot look for %s in %s", value_noun(*step->a), value_noun(whole));
    if (!value_type(whole)->contains(step, whole, *step->a, &found))
        return false;
    step_consume(step, step->instruction.b);
    step_consume(step, step->instruction.a);
    return step_branch(step, found);
}

bool op_test(const Step *step) {
    if (shared_must_wait(step->m, *step->a, FOOTPRINT_READ))
        return false;
    bool holds = value_is_true(step->m, *step->a);
    if (!step->instruction.b)
        step_consume(step, step->instruction.a);
    return step_branch(step, holds);
}

Value string_of_value(Machine *m, Value value) {
    text_clear(&m->text);
    value_add_text(m, &m->text, value);
    charge_bytes(m, m->text.length);
    return string_new(&m->heap, text_string(&m->text), m->text.length);
}

bool builtin_str(const Step *step) {
    return !contents_must_wait(step->m, *step->a, VALUE_NONE) &&
           step_result(step, string_of_value(step->m, *step->a));
}

static bool integer_of_string(const Step *step, Value string) {
    Text *text = &step->m->text;
    text_clear(text);
    value_add_text(step->m, text, string);
    charge_bytes(step->m, text->length);
    const char *start = text_string(text);
    char *end;
    errno = 0;
    int64_t integer = strtoll(start, &end, 10);
    if (end == start || end + strspn(end, " \t\r\n") != start + text->length)
        return STEP_FAIL(step, "cannot read \"%.60s\" as an integer", start);
    if (errno == ERANGE)
        return STEP_FAIL(step, overflow_message);
    return step_result(step, integer_new(&step->m->heap, integer));
}

bool builtin_int(const Step *step) {
    Heap *heap = &step->m->heap;
    Value value = value_plain(step->m, *step->a);
    if (value_is_integer(value))
        return step_result(step, retain(step->m, value));
    if (value_is(value, KIND_BOOLEAN))
        return step_result(step, value_small(value_payload(value)));
    if (value_is(value, KIND_STRING))
        return integer_of_string(step, value);
    if (!value_is(value, KIND_FLOAT))
        return STEP_FAIL(step, "int needs a number or a string, not %s", value_noun(value));
    double real = real_of(heap, value);
    if (isnan(real))
        return STEP_FAIL(step, "cannot make an integer of nan");
    if (!real_fits_integer(real))
        return STEP_FAIL(step, overflow_message);
    return step_result(step, integer_new(heap, (int64_t)real));
}
