/* try, catch, finally and defer, as regions for the unwinder. */
#include "compile/builder.h"

/* Ends the catch region that is open, and starts its handler, which finds the error in `slot`. */
static void begin_catch(Builder *builder, Jumps *done, const Node *variable, Register slot) {
    uint32_t region = builder->region;
    close_region(builder);
    emit_jump(builder, done, OP_JUMP, 0, 0);
    place_handler(builder, region);
    pop_temporaries(builder, slot);
    push_temporary(builder);
    if (variable)
        compile_store(builder, variable, slot);
    else
        emit_none(builder, slot);
    pop_temporaries(builder, slot);
}

void open_protected(Builder *builder, RegionKind kind) {
    open_region(builder, kind, builder->next_temporary);
    for (int i = 0; i < CLEANUP_REGISTERS; i++)
        push_temporary(builder);
}

/* Code that reaches the end of the region falls into the clean-up, with nothing to resume. */
Register begin_cleanup(Builder *builder) {
    uint32_t region = builder->region;
    Register slot = builder->out->regions.items[region].slot;
    close_region(builder);
    emit_none(builder, slot);
    place_handler(builder, region);
    open_region(builder, REGION_CLEANUP, slot);
    return slot;
}

void end_cleanup(Builder *builder, Register slot, Opcode resume) {
    close_region(builder);
    emit(builder, resume, slot, 0, 0);
    pop_temporaries(builder, slot);
}

static void close_protected(Builder *builder, NodeList cleanup) {
    Register slot = begin_cleanup(builder);
    compile_block(builder, cleanup);
    end_cleanup(builder, slot, OP_END_CLEANUP);
}

static void compile_try_catch(Builder *builder, const Node *node) {
    Jumps done = 0;
    Register slot = builder->next_temporary;
    open_region(builder, REGION_CATCH, slot);
    compile_block(builder, node->try_block.body);
    if (node->try_block.variable)
        builder->at = node->try_block.variable->at;
    else if (node->try_block.handler.count > 0)
        builder->at = node->try_block.handler.items[0]->at;
    begin_catch(builder, &done, node->try_block.variable, slot);
    compile_block(builder, node->try_block.handler);
    land_jumps(builder, done);
}

void compile_try(Builder *builder, const Node *node) {
    if (node->try_block.has_finally)
        open_protected(builder, REGION_FINALLY);
    if (node->try_block.has_catch)
        compile_try_catch(builder, node);
    else
        compile_block(builder, node->try_block.body);
    if (node->try_block.has_finally)
        close_protected(builder, node->try_block.finally);
}

Register compile_try_expression(Builder *builder, const Node *node) {
    Jumps done = 0;
    Register slot = builder->next_temporary;
    open_region(builder, REGION_CATCH, slot);
    compile_push(builder, node->try_expression.body);
    begin_catch(builder, &done, node->try_expression.variable, slot);
    compile_push(builder, node->try_expression.handler);
    land_jumps(builder, done);
    return slot;
}

void open_defer(Builder *builder) {
    open_protected(builder, REGION_DEFER);
}

void close_defer(Builder *builder, const Node *defer) {
    Node *statement = defer->operand;
    builder->at = defer->at;
    close_protected(builder, (NodeList){&statement, 1});
}
