/* The toolkit's statements. Each keeps its resource in a temporary until a clean-up releases it. */
#include "compile/builder.h"

static Register push_copy(Builder *builder, Register source) {
    Register copy = push_temporary(builder);
    emit(builder, OP_COPY, copy, source, 0);
    return copy;
}

void note_suspension(Builder *builder) {
    if (builder->sync_lock_line)
        emit(builder, OP_WARN_OF_LOCK, 0, 0, (int32_t)(builder->sync_lock_line & MAX_OPERAND));
}

void emit_hop(Builder *builder) {
    const Function *function = builder->function;
    if (!builder->out->program->uses[FEATURE_ISOLATED].name || !function || !function->is_async)
        return;
    Register actor = builder->next_temporary;
    Position at = builder->at;
    if (function->isolated)
        compile_push(builder, function->isolated);
    else
        emit_none(builder, push_temporary(builder));
    builder->at = at;
    builder->out->races_tasks = true;
    emit(builder, OP_HOP, actor, 1, 0);
    pop_temporaries(builder, actor);
}

/* `async with` takes a record that has `acquire` and `release`, too. */
static bool may_be_record(const Builder *builder, const Node *with) {
    const Program *program = builder->out->program;
    return with->with.is_async && program_has_field(program, "acquire") &&
           program_has_field(program, "release");
}

/* Returns the jump past the code for any other lock. */
static Jumps call_if_record(Builder *builder, Register lock, const char *name, bool is_awaited) {
    Jumps otherwise = 0;
    Jumps done = 0;
    emit_jump(builder, &otherwise, OP_UNLESS_RECORD, lock, 0);
    Register result = push_copy(builder, lock);
    emit_field_call(builder, result, name);
    emit(builder, is_awaited ? OP_AWAIT : OP_APPLY, result, 1, 0);
    emit(builder, OP_CLEAR, result, 0, 0);
    pop_temporaries(builder, result);
    if (!is_awaited)
        emit(builder, OP_CLEAR, lock, 0, 0);
    builder->out->awaits_outside_entry = builder->has_called = true;
    emit_jump(builder, &done, OP_JUMP, 0, 0);
    land_jumps(builder, otherwise);
    return done;
}

static void end_with(Builder *builder, const Node *node, Opcode release, Register resource) {
    builder->at = node->at;
    Register slot = begin_cleanup(builder);
    bool has_branch = node->kind == NODE_WITH && may_be_record(builder, node);
    Jumps released = has_branch ? call_if_record(builder, resource, "release", false) : 0;
    emit(builder, release, resource, 1, 0);
    land_jumps(builder, released);
    end_cleanup(builder, slot, OP_END_CLEANUP);
}

void compile_with(Builder *builder, const Node *node) {
    uint32_t outer_line = builder->sync_lock_line;
    Register lock = compile_push(builder, node->with.lock);
    builder->at = node->at;
    if (node->with.is_async)
        note_suspension(builder);
    else
        builder->sync_lock_line = node->at.line;
    Jumps held = may_be_record(builder, node) ? call_if_record(builder, lock, "acquire", true) : 0;
    emit(builder, OP_LOCK, push_copy(builder, lock), 1, node->with.is_async);
    land_jumps(builder, held);
    pop_temporaries(builder, lock + 1);
    open_protected(builder, REGION_DEFER);
    if (node->with.is_async)
        emit_hop(builder);
    compile_block(builder, node->with.body);
    end_with(builder, node, OP_UNLOCK, lock);
    builder->sync_lock_line = outer_line;
}

static bool calls_generator(const Builder *builder, const Node *node) {
    if (node->kind != NODE_CALL || node->call.callee->kind != NODE_NAME)
        return false;
    Binding callee = node->call.callee->name.binding;
    return callee.kind == BINDING_FUNCTION &&
           builder->out->program->functions.items[callee.index]->is_generator;
}

void compile_async_for(Builder *builder, const Node *node) {
    Jumps done = 0;
    Register stream = compile_push(builder, node->loop.sequence);
    builder->at = node->at;
    builder->out->races_tasks = builder->out->collects_results = true;
    builder->out->holds_streams |= !calls_generator(builder, node->loop.sequence);
    note_suspension(builder);
    open_protected(builder, REGION_DEFER);
    uint32_t top = next_address(builder);
    Register item = push_copy(builder, stream);
    emit(builder, OP_NEXT_ITEM, item, 1, 0);
    emit_hop(builder);
    emit_jump(builder, &done, OP_UNLESS_ITEM, item, 0);
    compile_store(builder, node->loop.variable, item);
    pop_temporaries(builder, item);
    Jumps breaks = compile_loop_body(builder, node, node->loop.body);
    emit(builder, OP_LOOP, 0, 0, (int32_t)top);
    land_jumps(builder, done);
    land_jumps(builder, breaks);
    end_with(builder, node, OP_CLOSE_STREAM, stream);
    emit_hop(builder);
}

void compile_scope(Builder *builder, const Node *node) {
    Register group = push_temporary(builder);
    builder->out->races_tasks = builder->out->has_groups = true;
    note_suspension(builder);
    builder->variant = compile_variant(builder, "scope", node->scope.choices);
    emit(builder, OP_OPEN_GROUP, group, 0, 0);
    if (node->scope.variable)
        compile_store(builder, node->scope.variable, group);
    else
        emit_none(builder, group);
    pop_temporaries(builder, group);
    open_protected(builder, REGION_GROUP);
    builder->open_groups++;
    compile_block(builder, node->scope.body);
    builder->open_groups--;
    builder->at = node->at;
    end_cleanup(builder, begin_cleanup(builder), OP_LEAVE_GROUP);
    emit_hop(builder);
}

void compile_yield(Builder *builder, const Node *node) {
    Register item = compile_push(builder, node->operand);
    builder->at = node->at;
    builder->out->has_generators = true;
    note_suspension(builder);
    emit(builder, OP_PREPARE_YIELD, item, 1, 0);
    emit(builder, OP_YIELD, item, 1, 0);
    emit_hop(builder);
}
