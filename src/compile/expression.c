/* Expressions and conditions. */
#include "compile/builder.h"

/* A long list literal is built in pieces, so that it needs few registers. */
enum { LIST_PIECE = 64 };

static bool is_integer_within(const Node *node, int64_t least, int64_t most) {
    return node->kind == NODE_INTEGER && node->integer >= least && node->integer <= most;
}

static bool is_arithmetic(const Node *node) {
    return node->kind == NODE_BINARY && node->binary.op <= OPERATOR_REMAINDER;
}

void compile_operation(Builder *builder, Operator op, Register target, Register left,
                       const Node *right) {
    if (is_integer_within(right, -MAX_OPERAND, MAX_OPERAND)) {
        emit(builder, (Opcode)(OP_ADD_BY + op), target, left, (int32_t)right->integer);
        return;
    }
    Position at = builder->at;
    Register operand = compile_read(builder, right);
    builder->at = at;
    emit(builder, (Opcode)(OP_ADD + op), target, left, (int32_t)operand);
}

static void jump_unless_compared(Builder *builder, const Node *node, Jumps *jumps) {
    const Node *right = node->binary.right;
    bool tests_membership = node->binary.op >= OPERATOR_IN;
    unsigned comparison = node->binary.op - OPERATOR_EQUAL;
    Register left = compile_read_before(builder, node->binary.left, right);
    bool is_immediate = !tests_membership && is_integer_within(right, 0, UINT16_MAX);
    uint32_t operand = is_immediate ? (uint32_t)right->integer : compile_read(builder, right);
    Opcode op = (Opcode)((is_immediate ? OP_UNLESS_EQUAL_TO : OP_UNLESS_EQUAL) + comparison);
    builder->at = node->at;
    emit_jump(builder, jumps, tests_membership ? OP_UNLESS_IN : op, left, operand);
}

/* Turns "go to `skips` unless true" into "go to `jumps` if true". */
static void invert(Builder *builder, Jumps skips, Jumps *jumps) {
    emit_jump(builder, jumps, OP_JUMP, 0, 0);
    land_jumps(builder, skips);
}

static void jump_unless_binary(Builder *builder, const Node *node, Jumps *jumps) {
    Jumps otherwise = 0;
    Jumps holds = 0;
    switch (node->binary.op) {
    case OPERATOR_AND:
        compile_jump_unless(builder, node->binary.left, jumps);
        compile_jump_unless(builder, node->binary.right, jumps);
        break;
    case OPERATOR_OR:
        compile_jump_unless(builder, node->binary.left, &otherwise);
        invert(builder, otherwise, &holds);
        compile_jump_unless(builder, node->binary.right, jumps);
        land_jumps(builder, holds);
        break;
    case OPERATOR_NOT_IN:
        jump_unless_compared(builder, node, &otherwise);
        invert(builder, otherwise, jumps);
        break;
    default: jump_unless_compared(builder, node, jumps); break;
    }
}

/* `_is(value, "int float")`. */
static bool is_sort_test(const Node *node) {
    const Node *callee = node->kind == NODE_CALL ? node->call.callee : NULL;
    return callee && callee->kind == NODE_NAME && callee->name.binding.kind == BINDING_BUILTIN &&
           callee->name.binding.index == PRIMITIVE_IS;
}

static void jump_unless_sort(Builder *builder, const Node *call, Jumps *jumps) {
    const Node *words = call->call.arguments.items[1];
    uint16_t sorts = words->kind == NODE_STRING ? sorts_named(words->string.bytes) : 0;
    if (!sorts)
        builder_error(builder, "`_is` needs a literal that lists kinds of value");
    emit_jump(builder, jumps, OP_UNLESS_SORT, compile_read(builder, call->call.arguments.items[0]),
              sorts);
}

void compile_jump_unless(Builder *builder, const Node *condition, Jumps *jumps) {
    Register mark = builder->next_temporary;
    builder->at = condition->at;
    if (condition->kind == NODE_NOT) {
        Jumps otherwise = 0;
        compile_jump_unless(builder, condition->operand, &otherwise);
        invert(builder, otherwise, jumps);
    } else if (condition->kind == NODE_BINARY && !is_arithmetic(condition)) {
        jump_unless_binary(builder, condition, jumps);
    } else if (is_sort_test(condition)) {
        jump_unless_sort(builder, condition, jumps);
    } else if (condition->kind != NODE_BOOLEAN || !condition->boolean) {
        emit_jump(builder, jumps, OP_UNLESS, compile_read(builder, condition), 0);
    }
    pop_temporaries(builder, mark);
}

static void emit_boolean(Builder *builder, Register target, bool truth) {
    emit_constant(builder, target, (Constant){.kind = CONSTANT_BOOLEAN, .integer = truth});
}

static Register push_truth(Builder *builder, const Node *condition) {
    Jumps otherwise = 0;
    Jumps done = 0;
    compile_jump_unless(builder, condition, &otherwise);
    Register target = push_temporary(builder);
    emit_boolean(builder, target, true);
    invert(builder, otherwise, &done);
    emit_boolean(builder, target, false);
    land_jumps(builder, done);
    return target;
}

/* `and` and `or` give the operand that decided. */
static Register push_logical(Builder *builder, const Node *node) {
    Jumps done = 0;
    Jumps otherwise = 0;
    Register target = compile_push(builder, node->binary.left);
    bool is_and = node->binary.op == OPERATOR_AND;
    emit_jump(builder, is_and ? &done : &otherwise, OP_UNLESS, target, true);
    if (!is_and)
        invert(builder, otherwise, &done);
    emit_none(builder, target);
    pop_temporaries(builder, target);
    compile_push(builder, node->binary.right);
    land_jumps(builder, done);
    return target;
}

Register compile_list(Builder *builder, NodeList items, Register (*push)(Builder *, const Node *)) {
    Register target = builder->next_temporary;
    uint32_t next = 0;
    do {
        Opcode op = next == 0 ? OP_LIST : OP_EXTEND;
        uint32_t count = 0;
        for (; count < LIST_PIECE && next < items.count; count++)
            push(builder, items.items[next++]);
        if (count == 0)
            push_temporary(builder);
        emit(builder, op, target, count, 0);
        pop_temporaries(builder, target + 1);
    } while (next < items.count);
    return target;
}

static Register push_print(Builder *builder, const Node *node) {
    Register target = builder->next_temporary;
    for (uint32_t i = 0; i < node->list.count; i++)
        compile_push(builder, node->list.items[i]);
    if (node->list.count == 0)
        push_temporary(builder);
    builder->at = node->at;
    emit(builder, OP_PRINT, target, node->list.count, 0);
    pop_temporaries(builder, target + 1);
    return target;
}

static Register push_drop(Builder *builder, const Node *node) {
    Register target = push_temporary(builder);
    emit_none(builder, target);
    compile_store(builder, node->operand, target);
    return target;
}

static Register push_take(Builder *builder, const Node *node) {
    Register variable;
    if (name_has_register(builder, node->operand, &variable)) {
        Register target = push_temporary(builder);
        emit(builder, OP_MOVE, target, variable, 0);
        return target;
    }
    Register target = compile_push(builder, node->operand);
    push_drop(builder, node);
    pop_temporaries(builder, target + 1);
    return target;
}

Register compile_branching(Builder *builder, const Node *node,
                           Register (*push)(Builder *, const Node *)) {
    if (node->kind == NODE_SEQUENCE) {
        compile_block(builder, node->sequence.statements);
        return push(builder, node->sequence.value);
    }
    Jumps otherwise = 0;
    Jumps done = 0;
    compile_jump_unless(builder, node->choice.condition, &otherwise);
    Register target = push(builder, node->choice.then);
    invert(builder, otherwise, &done);
    pop_temporaries(builder, target);
    push(builder, node->choice.otherwise);
    land_jumps(builder, done);
    return target;
}

static Register push_error(Builder *builder, const Node *node) {
    Register target = compile_push(builder, node->error.message);
    builder->at = node->at;
    emit(builder, OP_ERROR, target, 1, (int32_t)node->error.kind);
    return target;
}

static Register apply_to(Builder *builder, const Node *node, Opcode op, Register operand) {
    builder->at = node->at;
    builder->has_called = true;
    builder->out->races_tasks |= op == OP_CANCEL;
    emit(builder, op, operand, 1, 0);
    return operand;
}

/* Expressions that work in place on the stack of temporaries. False for the others. */
static bool push_in_place(Builder *builder, const Node *node) {
    switch (node->kind) {
    case NODE_LIST: compile_list(builder, node->list, compile_push); break;
    case NODE_MAP: compile_map(builder, node); break;
    case NODE_RECORD: compile_record(builder, node); break;
    case NODE_ERROR: push_error(builder, node); break;
    case NODE_FUNCTION: compile_closure(builder, node->function); break;
    case NODE_NOT: push_truth(builder, node); break;
    case NODE_SEQUENCE:
    case NODE_CHOICE: compile_branching(builder, node, compile_push); break;
    case NODE_TAKE: push_take(builder, node); break;
    case NODE_CALL: (is_sort_test(node) ? push_truth : compile_call)(builder, node); break;
    case NODE_FIELD_CALL:
    case NODE_METHOD_CALL: compile_call(builder, node); break;
    case NODE_AWAIT: compile_await(builder, node->operand); break;
    case NODE_SPAWN:
        apply_to(builder, node, builder->open_groups ? OP_SPAWN_IN_GROUP : OP_SPAWN,
                 compile_op(builder, node->operand));
        break;
    case NODE_DETACH: apply_to(builder, node, OP_DETACH, compile_op(builder, node->operand)); break;
    case NODE_CANCEL:
        apply_to(builder, node, OP_CANCEL, compile_push(builder, node->operand));
        break;
    case NODE_PRINT: push_print(builder, node); break;
    case NODE_DROP: push_drop(builder, node); break;
    case NODE_TRY_EXPRESSION: compile_try_expression(builder, node); break;
    case NODE_BINARY:
        if (is_arithmetic(node))
            return false;
        (node->binary.op >= OPERATOR_AND ? push_logical : push_truth)(builder, node);
        break;
    default: return false;
    }
    return true;
}

static void compile_literal(Builder *builder, const Node *node, Register target) {
    if (is_integer_within(node, -MAX_OPERAND, MAX_OPERAND))
        emit(builder, OP_LOAD_INTEGER, target, 0, (int32_t)node->integer);
    else
        emit(builder, OP_LOAD_CONSTANT, target, 0, (int32_t)add_literal(builder, node));
}

static void compile_with_operands(Builder *builder, const Node *node, Register target) {
    bool is_part = node->kind == NODE_INDEX || node->kind == NODE_FIELD;
    const Node *first = node->kind == NODE_NEGATE ? node->operand
                        : is_part                 ? node->index.object
                                                  : node->binary.left;
    Register left = compile_read_before(builder, first, node);
    Register index = is_part ? compile_read(builder, node->index.index) : 0;
    builder->at = node->at;
    if (node->kind == NODE_BINARY)
        compile_operation(builder, node->binary.op, target, left, node->binary.right);
    else
        emit(builder, is_part ? getter_of(node) : OP_NEGATE, target, left, (int32_t)index);
}

/* Expressions whose last instruction alone writes the target, which may thus be a variable. */
static void compile_direct(Builder *builder, const Node *node, Register target) {
    switch (node->kind) {
    case NODE_NONE:
    case NODE_BOOLEAN:
    case NODE_INTEGER:
    case NODE_FLOAT:
    case NODE_STRING: compile_literal(builder, node, target); break;
    case NODE_PENDING: emit_constant(builder, target, (Constant){.kind = CONSTANT_PENDING}); break;
    case NODE_NAME: compile_load(builder, node, target); break;
    case NODE_STDIN:
        builder->out->races_tasks = true;
        emit(builder, OP_STDIN, target, 0, 0);
        break;
    case NODE_NEGATE:
    case NODE_INDEX:
    case NODE_FIELD:
    case NODE_BINARY: compile_with_operands(builder, node, target); break;
    default: builder_error(builder, "this part of the toolkit is not available"); break;
    }
}

Register compile_push(Builder *builder, const Node *node) {
    Register target = builder->next_temporary;
    builder->at = node->at;
    if (!push_in_place(builder, node)) {
        compile_direct(builder, node, target);
        pop_temporaries(builder, target);
        push_temporary(builder);
    }
    return target;
}

Register compile_read(Builder *builder, const Node *node) {
    Register variable;
    return name_has_register(builder, node, &variable) ? variable : compile_push(builder, node);
}

/* A variable is not read in place if `later`, which is evaluated meanwhile, may change it. */
Register compile_read_before(Builder *builder, const Node *node, const Node *later) {
    return later->may_assign ? compile_push(builder, node) : compile_read(builder, node);
}

void compile_into(Builder *builder, const Node *node, Register target) {
    Register mark = builder->next_temporary;
    builder->at = node->at;
    if (push_in_place(builder, node))
        emit(builder, OP_MOVE, target, mark, 0);
    else
        compile_direct(builder, node, target);
    pop_temporaries(builder, mark);
}
