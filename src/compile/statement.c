/* Statements and blocks. */
#include "compile/builder.h"

static void store_item(Builder *builder, const Node *target, Register source) {
    Register list = compile_read_before(builder, target->index.object, target);
    Register index = compile_read(builder, target->index.index);
    builder->at = target->at;
    emit(builder, setter_of(target), source, list, (int32_t)index);
}

static void store(Builder *builder, const Node *target, Register source) {
    Register mark = builder->next_temporary;
    if (target->kind != NODE_NAME)
        store_item(builder, target, source);
    else
        compile_store(builder, target, source);
    pop_temporaries(builder, mark);
}

static void compile_assign(Builder *builder, const Node *node) {
    Register variable;
    if (name_has_register(builder, node->assign.target, &variable))
        compile_into(builder, node->assign.value, variable);
    else
        store(builder, node->assign.target, compile_push(builder, node->assign.value));
}

/* Reading a temporary clears it, so an operand that is needed twice is read through a copy. */
static Register copy_if_temporary(Builder *builder, Register source) {
    if (!is_temporary(builder, source))
        return source;
    Register copy = push_temporary(builder);
    emit(builder, OP_COPY, copy, source, 0);
    return copy;
}

static void update_item(Builder *builder, const Node *node) {
    const Node *target = node->assign.target;
    Register list = compile_read_before(builder, target->index.object, node);
    Register index = compile_read_before(builder, target->index.index, node);
    Register item = push_temporary(builder);
    Register list_copy = copy_if_temporary(builder, list);
    Register index_copy = copy_if_temporary(builder, index);
    builder->at = node->at;
    emit(builder, getter_of(target), item, list_copy, (int32_t)index_copy);
    pop_temporaries(builder, item + 1);
    compile_operation(builder, node->assign.op, item, item, node->assign.value);
    pop_temporaries(builder, item + 1);
    emit(builder, setter_of(target), item, list, (int32_t)index);
}

static void compile_update(Builder *builder, const Node *node) {
    const Node *target = node->assign.target;
    if (target->kind != NODE_NAME) {
        update_item(builder, node);
        return;
    }
    Register value = compile_read_before(builder, target, node);
    builder->at = node->at;
    compile_operation(builder, node->assign.op, value, value, node->assign.value);
    if (is_temporary(builder, value)) {
        pop_temporaries(builder, value + 1);
        compile_store(builder, target, value);
    }
}

static void compile_unpack(Builder *builder, const Node *node) {
    NodeList targets = node->unpack.targets;
    const Node *value = node->unpack.value;
    Register first = builder->next_temporary;
    if (value->kind == NODE_LIST && value->list.count == targets.count) {
        for (uint32_t i = 0; i < targets.count; i++)
            compile_push(builder, value->list.items[i]);
    } else {
        compile_push(builder, value);
        builder->at = node->at;
        emit(builder, OP_UNPACK, first, targets.count, 0);
        for (uint32_t i = 1; i < targets.count; i++)
            push_temporary(builder);
    }
    for (uint32_t i = 0; i < targets.count; i++)
        store(builder, targets.items[i], first + i);
}

static void compile_if(Builder *builder, const Node *node) {
    NodeList branches = node->conditional.branches;
    Jumps done = 0;
    for (uint32_t i = 0; i < branches.count; i++) {
        Jumps otherwise = 0;
        compile_jump_unless(builder, branches.items[i]->guarded.condition, &otherwise);
        compile_block(builder, branches.items[i]->guarded.body);
        if (i + 1 < branches.count || node->conditional.otherwise.count > 0)
            emit_jump(builder, &done, OP_JUMP, 0, 0);
        land_jumps(builder, otherwise);
    }
    compile_block(builder, node->conditional.otherwise);
    land_jumps(builder, done);
}

Jumps compile_loop_body(Builder *builder, const Node *node, NodeList body) {
    Loop loop = {.outer = builder->loop, .region = builder->region};
    builder->loop = &loop;
    compile_block(builder, body);
    builder->loop = loop.outer;
    builder->at = node->at;
    land_jumps(builder, loop.continues);
    return loop.breaks;
}

static void compile_while(Builder *builder, const Node *node) {
    Jumps done = 0;
    uint32_t top = next_address(builder);
    compile_jump_unless(builder, node->guarded.condition, &done);
    Jumps breaks = compile_loop_body(builder, node, node->guarded.body);
    emit(builder, OP_LOOP, 0, 0, (int32_t)top);
    land_jumps(builder, done);
    land_jumps(builder, breaks);
}

static bool is_range(const Node *node) {
    if (node->kind != NODE_CALL || node->call.callee->kind != NODE_NAME)
        return false;
    Binding callee = node->call.callee->name.binding;
    return callee.kind == BINDING_BUILTIN && callee.index == BUILTIN_RANGE;
}

static void push_integer(Builder *builder, int32_t integer) {
    emit(builder, OP_LOAD_INTEGER, push_temporary(builder), 0, integer);
}

/* Pushes what a loop keeps between turns, and returns the instruction that takes a turn. */
static Opcode push_iteration(Builder *builder, const Node *sequence) {
    if (!is_range(sequence)) {
        compile_push(builder, sequence);
        push_integer(builder, 0);
        return OP_FOR_EACH;
    }
    NodeList arguments = sequence->call.arguments;
    Register first = builder->next_temporary;
    if (arguments.count == 1)
        push_integer(builder, 0);
    for (uint32_t i = 0; i < arguments.count; i++)
        compile_push(builder, arguments.items[i]);
    if (arguments.count < 3)
        push_integer(builder, 1);
    builder->at = sequence->at;
    emit(builder, OP_START_RANGE, first, 0, 0);
    return OP_FOR_RANGE;
}

static void compile_for(Builder *builder, const Node *node) {
    Jumps first_turn = 0;
    Register state = builder->next_temporary;
    Opcode turn = push_iteration(builder, node->loop.sequence);
    Register body_temporaries = builder->next_temporary;
    emit_jump(builder, &first_turn, OP_JUMP, 0, 0);

    uint32_t top = next_address(builder);
    Register item;
    if (!name_has_register(builder, node->loop.variable, &item)) {
        item = push_temporary(builder);
        compile_store(builder, node->loop.variable, item);
        pop_temporaries(builder, body_temporaries);
    }
    Jumps breaks = compile_loop_body(builder, node, node->loop.body);
    land_jumps(builder, first_turn);
    emit(builder, turn, state, item, (int32_t)top);
    land_jumps(builder, breaks);
    if (turn == OP_FOR_EACH)
        emit(builder, OP_CLEAR, state, 0, 0);
}

static void compile_loop_exit(Builder *builder, const Node *node) {
    Loop *loop = builder->loop;
    if (builder->region != loop->region)
        emit(builder, OP_UNWIND_JUMP, 0, 0, (int32_t)loop->region);
    emit_jump(builder, node->kind == NODE_BREAK ? &loop->breaks : &loop->continues, OP_JUMP, 0, 0);
}

Register push_no_result(Builder *builder) {
    Register result = push_temporary(builder);
    if (builder->function->is_generator)
        emit(builder, OP_END_STREAM, result, 0, 0);
    else
        emit_none(builder, result);
    return result;
}

/* Nothing takes a generator's return value, though JavaScript awaits it. */
static void compile_return(Builder *builder, const Node *node) {
    bool has_result = node->operand && !builder->function->is_generator;
    if (node->operand && !has_result) {
        Register unused = compile_push(builder, node->operand);
        emit(builder, OP_PREPARE_YIELD, unused, 1, 0);
        emit(builder, OP_CLEAR, unused, 0, 0);
    }
    Register value = has_result ? compile_read(builder, node->operand) : push_no_result(builder);
    builder->at = node->at;
    emit(builder, builder->region ? OP_UNWIND_RETURN : OP_RETURN, value, builder->next_temporary,
         0);
}

static void compile_throw(Builder *builder, const Node *node) {
    Register error = compile_read(builder, node->operand);
    builder->at = node->at;
    emit(builder, OP_THROW, error, 0, 0);
}

static void compile_assert(Builder *builder, const Node *node) {
    const Node *message = node->assertion.message;
    Jumps fails = 0;
    Jumps holds = 0;
    compile_jump_unless(builder, node->assertion.condition, &fails);
    emit_jump(builder, &holds, OP_JUMP, 0, 0);
    land_jumps(builder, fails);
    Register text = message ? compile_read(builder, message) : 0;
    builder->at = node->at;
    emit(builder, OP_FAIL_ASSERT, text, message != NULL, 0);
    land_jumps(builder, holds);
}

/* A discarded handle dies at once. An instruction that always gives none leaves nothing behind. */
static void compile_discarded(Builder *builder, const Node *expression) {
    Register value = compile_push(builder, expression);
    if (builder->failed)
        return;
    Instruction last = ARRAY_LAST(builder->out->code);
    const Node *call = expression->kind == NODE_AWAIT ? expression->operand : expression;
    bool is_native = call->kind == NODE_METHOD_CALL ? !call->method_call.may_be_field
                                                    : expression->kind == NODE_AWAIT;
    bool gives_none = expression->kind == NODE_PRINT || (is_native && last.op == OP_APPEND) ||
                      (is_native && last.op == OP_BUILTIN &&
                       (last.c == BUILTIN_SLEEP || last.c == BUILTIN_YIELD_NOW));
    gives_none |= is_native && last.op == OP_METHOD && last.c == METHOD_SEND;
    if (!gives_none)
        emit(builder, OP_CLEAR, value, 0, 0);
}

static void compile_statement(Builder *builder, const Node *node) {
    Register mark = builder->next_temporary;
    switch (node->kind) {
    case NODE_PASS: break;
    case NODE_EXPRESSION: compile_discarded(builder, node->operand); break;
    case NODE_ASSIGN:
    case NODE_DECLARE: compile_assign(builder, node); break;
    case NODE_REBIND:
        compile_rebind(builder, node->assign.target, compile_push(builder, node->assign.value));
        break;
    case NODE_UPDATE: compile_update(builder, node); break;
    case NODE_UNPACK: compile_unpack(builder, node); break;
    case NODE_IF: compile_if(builder, node); break;
    case NODE_WHILE: compile_while(builder, node); break;
    case NODE_FOR: (node->loop.is_async ? compile_async_for : compile_for)(builder, node); break;
    case NODE_BREAK:
    case NODE_CONTINUE: compile_loop_exit(builder, node); break;
    case NODE_RETURN: compile_return(builder, node); break;
    case NODE_THROW: compile_throw(builder, node); break;
    case NODE_ASSERT: compile_assert(builder, node); break;
    case NODE_TRY: compile_try(builder, node); break;
    case NODE_WITH: compile_with(builder, node); break;
    case NODE_SCOPE: compile_scope(builder, node); break;
    case NODE_YIELD: compile_yield(builder, node); break;
    default: break;
    }
    pop_temporaries(builder, mark);
}

void compile_block(Builder *builder, NodeList statements) {
    for (uint32_t i = 0; i < statements.count; i++) {
        builder->at = statements.items[i]->at;
        if (statements.items[i]->kind == NODE_DEFER)
            open_defer(builder);
        else
            compile_statement(builder, statements.items[i]);
    }
    for (uint32_t i = statements.count; i-- > 0;)
        if (statements.items[i]->kind == NODE_DEFER)
            close_defer(builder, statements.items[i]);
}
