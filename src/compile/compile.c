/* Routines, and the program as a whole. */
#include "base/memory.h"
#include "compile/builder.h"
#include "compile/unused.h"

static void note_self(Node *node, void *context) {
    bool *uses_self = context;
    *uses_self |= node->kind == NODE_NAME && node->name.binding.kind == BINDING_SELF;
    if (node->kind == NODE_FUNCTION)
        for (size_t i = 0; i < node->function->captures.count; i++)
            *uses_self |= node->function->captures.items[i].from.kind == BINDING_SELF;
    node_visit_children(node, note_self, context);
}

/* A function that captures nothing is a constant, and needs no register to name itself. */
static bool needs_own_closure(const Function *function) {
    bool uses_self = false;
    for (uint32_t i = 0; function->captures.count > 0 && i < function->body.count; i++)
        note_self(function->body.items[i], &uses_self);
    return uses_self;
}

/* Where JavaScript would only attach a callback to a promise, the library has a private async
 * function. As a stand-in, it takes no turn of its own there. */
static bool stands_for_reaction(const Function *function) {
    return function->is_library && function->is_async && function->name &&
           name_is_private(function->name);
}

static const char *shown_name(const Bytecode *bytecode, const Function *function) {
    bool is_top_level = function == bytecode->program->top_level && !function->name;
    return is_top_level ? "the top level" : function_shown_name(function);
}

static void declare_function(Builder *builder, const Function *function) {
    bool uses_self = needs_own_closure(function);
    size_t named = function->variables.count + function->captures.count + uses_self;
    builder->at = function->at;
    if (named >= MAX_REGISTERS)
        builder_error(builder, "this function has more than 65,534 variables");
    ARRAY_PUSH(builder->out->routines,
               (Routine){.name = shown_name(builder->out, function),
                         .source = function,
                         .parameters = (uint16_t)function->parameters.count,
                         .first_capture = (uint16_t)function->variables.count,
                         .first_temporary = (uint16_t)named,
                         .defaults = (uint16_t)function->defaults.count,
                         .first_default = (uint32_t)builder->out->defaults.count,
                         .is_async = function->is_async && !function->is_generator,
                         .has_spawn = function->has_spawn,
                         .uses_self = uses_self,
                         .is_stand_in = stands_for_reaction(function)});
    for (uint32_t i = 0; i < function->defaults.count; i++) {
        uint32_t constant = add_literal(builder, function->defaults.items[i]);
        ARRAY_PUSH(builder->out->defaults, constant);
    }
}

void begin_routine(Builder *builder, uint32_t index, Position at) {
    builder->routine = index;
    Routine *routine = builder_routine(builder);
    routine->start = next_address(builder);
    builder->function = routine->source;
    builder->registers = builder->next_temporary = routine->first_temporary;
    builder->has_called = false;
    builder->at = at;
}

void end_routine(Builder *builder, Register result) {
    emit(builder, OP_RETURN, result, builder->next_temporary, 0);
    builder_routine(builder)->registers = (uint16_t)builder->registers;
    find_needed_variables(builder);
}

static Register compile_entry(Builder *builder) {
    const Program *program = builder->out->program;
    if (program->block_on) {
        Register op = compile_op(builder, program->block_on);
        emit(builder, OP_BLOCK_ON, op, 1, 0);
        return op;
    }
    Register target = push_temporary(builder);
    builder->at = program->entry->at;
    emit(builder, OP_CALL, target, 0, (int32_t)program->entry->index);
    if (program->entry->is_async)
        emit(builder, OP_BLOCK_ON, target, 1, 0);
    return target;
}

/* A function ends at its last statement, and not at a comment that trails it. */
static uint32_t last_line_of_code(const Builder *builder) {
    uint32_t line = builder->function->at.line;
    for (uint32_t address = builder_routine(builder)->start; address < next_address(builder);
         address++)
        if (builder->out->sites.items[address].at.line > line)
            line = builder->out->sites.items[address].at.line;
    return line;
}

static void compile_function(Builder *builder, const Function *function) {
    begin_routine(builder, function->index, function->at);
    for (Register slot = 0; slot < function->variables.count; slot++)
        if (function->variables.items[slot].is_captured)
            emit(builder, OP_MAKE_CELL, slot, 0, 0);
    if (function->is_generator)
        emit(builder, OP_MAKE_GENERATOR, 0, 0, 0);
    emit_hop(builder);
    compile_block(builder, function->body);
    if (function == builder->out->program->top_level) {
        end_routine(builder, compile_entry(builder));
        return;
    }
    builder->at = (Position){.line = last_line_of_code(builder)};
    end_routine(builder, push_no_result(builder));
}

static void compile_stand_in(Builder *builder, StandIn stand_in) {
    begin_routine(builder, stand_in.routine, stand_in.at);
    uint32_t count = builder_routine(builder)->parameters;
    Register first = push_temporary(builder);
    for (Register i = 0; i < count; i++)
        emit(builder, OP_MOVE, i == 0 ? first : push_temporary(builder), i, 0);
    builder->variant = stand_in.variant;
    emit(builder, stand_in.op, first, count, (int32_t)stand_in.operand);
    end_routine(builder, first);
}

static uint32_t find_entry_routine(const Program *program) {
    if (program->entry)
        return program->entry->index;
    const Node *op = program->block_on;
    const Node *name = op->kind == NODE_CALL ? op->call.callee : op;
    bool is_named = name->kind == NODE_NAME && name->name.binding.kind == BINDING_FUNCTION;
    return is_named ? name->name.binding.index : program->top_level->index;
}

static void mark_fixed_globals(const Builder *builder) {
    for (size_t i = 0; i < builder->out->code.count; i++) {
        Instruction *instruction = &builder->out->code.items[i];
        if (instruction->op == OP_GET_GLOBAL && !builder->global_varies[instruction->c])
            instruction->op = OP_GET_FIXED_GLOBAL;
    }
}

static void compile_routines(Builder *builder) {
    static const Signature awaiter = {.spelling = "await", .awaitable = true};
    const Program *program = builder->out->program;
    for (size_t i = 0; i < program->functions.count; i++)
        declare_function(builder, program->functions.items[i]);
    builder->at = (Position){0};
    builder->out->awaiter_routine = add_stand_in(builder, &awaiter, OP_AWAIT, 0, 1);
    for (size_t i = 0; i < program->functions.count; i++)
        compile_function(builder, program->functions.items[i]);
    for (size_t i = 0; i < builder->stand_ins.count; i++)
        compile_stand_in(builder, builder->stand_ins.items[i]);
    compile_helpers(builder);
    mark_fixed_globals(builder);
}

Bytecode *compile_program(const Program *program, Diagnostics *diagnostics) {
    if (!program_is_foreign(program))
        unused_values_check(program, diagnostics);
    Bytecode *bytecode = memory_alloc(sizeof *bytecode);
    bytecode->program = program;
    bytecode->catches_by_kind = program_is_foreign(program);
    bytecode->entry_routine = find_entry_routine(program);
    ARRAY_PUSH(bytecode->regions, (Region){.kind = REGION_NONE});

    Builder builder = {.out = bytecode,
                       .diagnostics = diagnostics,
                       .global_varies = memory_alloc(program->globals.count * sizeof(bool))};
    compile_routines(&builder);
    ARRAY_FREE(builder.stand_ins);
    free(builder.global_varies);
    if (builder.failed) {
        bytecode_free(bytecode);
        return NULL;
    }
    return bytecode;
}

void bytecode_free(Bytecode *bytecode) {
    if (!bytecode)
        return;
    ARRAY_FREE(bytecode->code);
    ARRAY_FREE(bytecode->sites);
    ARRAY_FREE(bytecode->regions);
    ARRAY_FREE(bytecode->routines);
    ARRAY_FREE(bytecode->variants);
    ARRAY_FREE(bytecode->defaults);
    names_free(&bytecode->constants);
    pool_free(&bytecode->pool);
    free(bytecode);
}
