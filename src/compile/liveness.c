/* Which variables a routine may still read. A search need not tell states apart by the others. */
#include "compile/builder.h"

typedef struct {
    Bytecode *bytecode;
    uint32_t tracked;    /* the registers below this one */
    uint64_t after_exit; /* read after some break or continue that runs clean-ups first */
} Analysis;

static uint64_t bit(const Analysis *analysis, uint32_t index) {
    return index < analysis->tracked ? UINT64_C(1) << index : 0;
}

static bool is_between(Opcode op, Opcode first, Opcode last) {
    return op >= first && op <= last;
}

/* Instructions whose register A is only a target. */
static bool overwrites_a(Opcode op) {
    return is_between(op, OP_LOAD_INTEGER, OP_GET_FIXED_GLOBAL) || op == OP_GET_CELL ||
           op == OP_GET_ITEM || op == OP_GET_FIELD || is_between(op, OP_LENGTH, OP_NEGATE);
}

/* Any other instruction has a count in b, or a temporary. */
static uint64_t reads_of(const Analysis *analysis, Instruction instruction) {
    Opcode op = instruction.op;
    bool is_item = is_between(op, OP_GET_ITEM, OP_SET_FIELD);
    bool reads_a = !overwrites_a(op) && op != OP_JUMP && op != OP_LOOP;
    bool reads_b = op == OP_COPY || op == OP_MOVE || op == OP_UNLESS_IN || is_item ||
                   is_between(op, OP_LENGTH, OP_UNLESS_AT_LEAST);
    bool reads_c = is_item || is_between(op, OP_ADD, OP_REMAINDER);
    return (reads_a ? bit(analysis, instruction.a) : 0) |
           (reads_b ? bit(analysis, instruction.b) : 0) |
           (reads_c ? bit(analysis, (uint32_t)instruction.c) : 0);
}

static uint64_t needed_at(const Analysis *analysis, uint32_t address) {
    return analysis->bytecode->sites.items[address].needed;
}

static uint64_t needed_after(const Analysis *analysis, uint32_t address) {
    Instruction instruction = analysis->bytecode->code.items[address];
    uint32_t target = (uint32_t)instruction.c;
    switch ((Opcode)instruction.op) {
    case OP_RETURN:
    case OP_UNWIND_RETURN:
    case OP_THROW: return 0;
    case OP_JUMP:
    case OP_LOOP: return needed_at(analysis, target);
    case OP_FOR_RANGE:
    case OP_FOR_EACH:
        return needed_at(analysis, address + 1) |
               (needed_at(analysis, target) & ~bit(analysis, instruction.b));
    case OP_END_CLEANUP:
    case OP_LEAVE_GROUP: return needed_at(analysis, address + 1) | analysis->after_exit;
    default: break;
    }
    bool branches = analysis->bytecode->sites.items[address].branches;
    return needed_at(analysis, address + 1) | (branches ? needed_at(analysis, target) : 0);
}

/* Any instruction may throw, or be cancelled, into any of the handlers around it. */
static uint64_t needed_by_handlers(const Analysis *analysis, uint32_t index) {
    uint64_t needed = 0;
    for (const Region *region; index; index = region->outer) {
        region = &analysis->bytecode->regions.items[index];
        needed |= region->kind == REGION_CLEANUP ? 0 : needed_at(analysis, region->handler);
        /* A clean-up resumes the unwinding, so its own needs include those further out. */
        if (region->kind != REGION_CLEANUP && region->kind != REGION_CATCH)
            break;
    }
    return needed;
}

static bool update(Analysis *analysis, uint32_t address) {
    Instruction instruction = analysis->bytecode->code.items[address];
    Site *site = &analysis->bytecode->sites.items[address];
    uint64_t written = overwrites_a(instruction.op) ? bit(analysis, instruction.a) : 0;
    uint64_t after = needed_after(analysis, address);
    uint64_t needed = reads_of(analysis, instruction) | (after & ~written) |
                      needed_by_handlers(analysis, site->region);
    uint64_t after_exit = analysis->after_exit | (instruction.op == OP_UNWIND_JUMP ? after : 0);
    bool has_changed = needed != site->needed || after_exit != analysis->after_exit;
    site->needed = needed;
    analysis->after_exit = after_exit;
    return has_changed;
}

void find_needed_variables(Builder *builder) {
    const Routine *routine = builder_routine(builder);
    Analysis analysis = {.bytecode = builder->out, .tracked = tracked_variables(routine)};
    for (bool has_changed = !builder->failed; has_changed;) {
        has_changed = false;
        for (uint32_t address = next_address(builder); address-- > routine->start;)
            has_changed |= update(&analysis, address);
    }
}
