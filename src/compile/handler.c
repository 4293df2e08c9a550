/* try, catch, finally and defer, as regions for the unwinder. */
#include "compile/builder.h"

/* Opens a region that stops the errors that the filter lets through, and puts them in `slot`. */
static uint32_t open_catch(Builder *builder, Register slot, FilterKind filter,
                           uint32_t error_kind) {
    uint32_t index = open_region(builder, REGION_CATCH, slot);
    if (filter == FILTER_PLAIN && program_is_foreign(builder->out->program))
        filter = FILTER_ALL;
    builder->out->regions.items[index].filter = filter;
    builder->out->regions.items[index].error_kind = error_kind;
    builder->out->catches_by_kind |= filter != FILTER_PLAIN;
    return index;
}

static uint32_t open_clause(Builder *builder, Register slot, Filter filter) {
    FilterKind kind = filter.is_star ? FILTER_MEMBER : filter.name ? FILTER_KIND : FILTER_PLAIN;
    return open_catch(builder, slot, kind, filter.kind);
}

/* Takes the error out of `slot`, which is the last temporary. */
static void bind_error(Builder *builder, const Node *variable, Register slot) {
    if (variable)
        compile_store(builder, variable, slot);
    else
        emit_none(builder, slot);
    pop_temporaries(builder, slot);
    emit_hop(builder);
}

/* Ends the code before a handler, and starts the handler. */
static void begin_catch(Builder *builder, Jumps *done, uint32_t region, const Node *variable) {
    Register slot = builder->out->regions.items[region].slot;
    emit_jump(builder, done, OP_JUMP, 0, 0);
    place_handler(builder, region);
    pop_temporaries(builder, slot);
    bind_error(builder, variable, push_temporary(builder));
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
    if (builder->out->regions.items[region].kind != REGION_GROUP)
        emit_hop(builder); /* an await that throws has not gone back to the actor */
    builder->out->regions.items[region].drop_handler = next_address(builder);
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

/* One clause of `catch*`. What it throws waits in the list after `rest`, for the others to run. */
static void compile_star_clause(Builder *builder, const Node *clause, Register rest) {
    Jumps next = 0;
    Register taken = push_temporary(builder);
    builder->at = clause->at;
    emit(builder, OP_SPLIT_ERRORS, rest, 0, (int32_t)clause->clause.filter.kind);
    emit_jump(builder, &next, OP_UNLESS, taken, true);
    uint32_t region = open_catch(builder, taken, FILTER_ALL, 0);
    bind_error(builder, clause->clause.variable, taken);
    compile_block(builder, clause->clause.body);
    close_region(builder);
    emit_jump(builder, &next, OP_JUMP, 0, 0);
    place_handler(builder, region);
    push_temporary(builder);
    emit(builder, OP_EXTEND, rest + 1, 1, 0);
    pop_temporaries(builder, taken);
    land_jumps(builder, next);
}

/* The clauses' regions, from `innermost` outwards, share one handler. */
static void compile_star_clauses(Builder *builder, NodeList clauses, uint32_t innermost,
                                 Jumps *done) {
    emit_jump(builder, done, OP_JUMP, 0, 0);
    for (uint32_t i = 0; i < clauses.count; i++)
        place_handler(builder, innermost - i);
    builder->at = clauses.items[0]->at;
    Register rest = push_temporary(builder);
    emit(builder, OP_GROUP_ERRORS, rest, 1, 0);
    emit(builder, OP_LIST, push_temporary(builder), 0, 0);
    for (uint32_t i = 0; i < clauses.count; i++)
        compile_star_clause(builder, clauses.items[i], rest);
    builder->at = clauses.items[0]->at;
    emit(builder, OP_THROW_REST, rest, 0, 0);
    pop_temporaries(builder, rest);
}

/* Each clause has a region around the body, and the first clause's is the innermost. */
static void compile_try_catch(Builder *builder, const Node *node) {
    Jumps done = 0;
    NodeList clauses = node->try_block.clauses;
    Register slot = builder->next_temporary;
    uint32_t outer = builder->region;
    uint32_t plain = node->try_block.has_catch ? open_catch(builder, slot, FILTER_PLAIN, 0) : 0;
    for (uint32_t i = clauses.count; i-- > 0;)
        open_clause(builder, slot, clauses.items[i]->clause.filter);
    uint32_t innermost = builder->region;
    compile_block(builder, node->try_block.body);
    builder->region = outer;

    bool is_star = clauses.count > 0 && clauses.items[0]->clause.filter.is_star;
    if (is_star)
        compile_star_clauses(builder, clauses, innermost, &done);
    for (uint32_t i = 0; i < clauses.count && !is_star; i++) {
        builder->at = clauses.items[i]->at;
        begin_catch(builder, &done, innermost - i, clauses.items[i]->clause.variable);
        compile_block(builder, clauses.items[i]->clause.body);
    }
    if (node->try_block.variable)
        builder->at = node->try_block.variable->at;
    else if (node->try_block.handler.count > 0)
        builder->at = node->try_block.handler.items[0]->at;
    if (plain)
        begin_catch(builder, &done, plain, node->try_block.variable);
    compile_block(builder, node->try_block.handler);
    land_jumps(builder, done);
}

void compile_try(Builder *builder, const Node *node) {
    if (node->try_block.has_finally)
        open_protected(builder, REGION_FINALLY);
    if (node->try_block.has_catch || node->try_block.clauses.count > 0)
        compile_try_catch(builder, node);
    else
        compile_block(builder, node->try_block.body);
    if (node->try_block.has_finally)
        close_protected(builder, node->try_block.finally);
}

Register compile_try_expression(Builder *builder, const Node *node) {
    Jumps done = 0;
    Register slot = builder->next_temporary;
    uint32_t region = open_clause(builder, slot, node->try_expression.filter);
    compile_push(builder, node->try_expression.body);
    close_region(builder);
    if (node->try_expression.filter.name)
        builder->at = node->try_expression.filter.name->at;
    begin_catch(builder, &done, region, node->try_expression.variable);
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
