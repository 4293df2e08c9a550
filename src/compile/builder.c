/* Instructions, constants, temporaries and regions. */
#include "compile/builder.h"

Routine *builder_routine(const Builder *builder) {
    return &builder->out->routines.items[builder->routine];
}

void builder_error(Builder *builder, const char *message) {
    if (!builder->failed)
        diagnostics_error(builder->diagnostics, builder->at, "%s", message);
    builder->failed = true;
}

uint32_t next_address(const Builder *builder) {
    return (uint32_t)builder->out->code.count;
}

void emit(Builder *builder, Opcode op, Register a, uint32_t b, int32_t c) {
    if (next_address(builder) >= MAX_OPERAND)
        builder_error(builder, "the program is too large: the limit is 8,388,607 instructions");
    if (builder->failed)
        return;
    ARRAY_PUSH(builder->out->code,
               (Instruction){.op = op, .a = (uint16_t)a, .b = (uint16_t)b, .c = c});
    ARRAY_PUSH(builder->out->sites, (Site){.at = builder->at,
                                           .routine = builder->routine,
                                           .region = builder->region,
                                           .live = (uint16_t)builder->next_temporary,
                                           .variant = builder->variant});
    builder->variant = 0;
}

void emit_jump(Builder *builder, Jumps *jumps, Opcode op, Register a, uint32_t b) {
    emit(builder, op, a, b, (int32_t)*jumps);
    *jumps = next_address(builder);
    if (!builder->failed)
        ARRAY_LAST(builder->out->sites).branches = true;
}

void land_jumps(Builder *builder, Jumps jumps) {
    while (jumps && !builder->failed) {
        Instruction *jump = &builder->out->code.items[jumps - 1];
        jumps = (Jumps)jump->c;
        jump->c = (int32_t)next_address(builder);
    }
}

static uint32_t add_constant(Builder *builder, Constant constant, const char *bytes,
                             size_t length) {
    Text entry = {0};
    text_append(&entry, (const char *)&constant, sizeof constant);
    text_append(&entry, bytes, length);
    uint32_t index = names_intern(&builder->out->constants, entry.bytes, entry.length);
    text_free(&entry);
    return index;
}

uint32_t add_literal(Builder *builder, const Node *literal) {
    Constant constant = {.kind = CONSTANT_NONE};
    if (literal->kind == NODE_STRING)
        return add_constant(builder, (Constant){.kind = CONSTANT_STRING}, literal->string.bytes,
                            literal->string.length);
    if (literal->kind == NODE_BOOLEAN)
        constant = (Constant){.kind = CONSTANT_BOOLEAN, .integer = literal->boolean};
    else if (literal->kind == NODE_INTEGER)
        constant = (Constant){.kind = CONSTANT_INTEGER, .integer = literal->integer};
    else if (literal->kind == NODE_FLOAT)
        constant = (Constant){.kind = CONSTANT_FLOAT, .real = literal->real};
    return add_constant(builder, constant, "", 0);
}

void emit_constant(Builder *builder, Register target, Constant constant) {
    emit(builder, OP_LOAD_CONSTANT, target, 0, (int32_t)add_constant(builder, constant, "", 0));
}

void emit_string(Builder *builder, Register target, const char *bytes, size_t length) {
    uint32_t index = add_constant(builder, (Constant){.kind = CONSTANT_STRING}, bytes, length);
    emit(builder, OP_LOAD_CONSTANT, target, 0, (int32_t)index);
}

void emit_none(Builder *builder, Register target) {
    emit_constant(builder, target, (Constant){.kind = CONSTANT_NONE});
}

Register push_temporary(Builder *builder) {
    Register index = builder->next_temporary++;
    if (builder->registers < builder->next_temporary)
        builder->registers = builder->next_temporary;
    if (builder->registers > MAX_REGISTERS)
        builder_error(builder, "this function needs more than 65,535 variables and temporaries");
    return index;
}

void pop_temporaries(Builder *builder, Register first) {
    builder->next_temporary = first;
}

bool is_temporary(const Builder *builder, Register index) {
    return index >= builder_routine(builder)->first_temporary;
}

uint32_t open_region(Builder *builder, RegionKind kind, Register slot) {
    ARRAY_PUSH(builder->out->regions,
               (Region){.kind = kind, .outer = builder->region, .slot = slot});
    builder->region = (uint32_t)builder->out->regions.count - 1;
    return builder->region;
}

void close_region(Builder *builder) {
    builder->region = builder->out->regions.items[builder->region].outer;
}

void place_handler(Builder *builder, uint32_t region) {
    builder->out->regions.items[region].handler = next_address(builder);
}
