/* The compiler's state, and the pieces that its parts share. */
#ifndef AWAITLAB_COMPILE_BUILDER_H
#define AWAITLAB_COMPILE_BUILDER_H

#include "compile/bytecode.h"

typedef uint32_t Register;

/* Forward jumps that wait for one target, chained through their operands. 0 is the empty chain. */
typedef uint32_t Jumps;

typedef struct Loop {
    struct Loop *outer;
    uint32_t region;
    Jumps breaks, continues;
} Loop;

/* A routine that only passes its arguments to one instruction. */
typedef struct {
    uint32_t routine;
    Opcode op;
    uint32_t operand;
    Position at;
    uint8_t variant;
} StandIn;

typedef struct {
    Bytecode *out;
    Diagnostics *diagnostics;
    bool failed;
    ARRAY(StandIn) stand_ins;
    bool *global_varies; /* by global: it may be written while tasks exist */

    /* The routine in hand. */
    uint32_t routine;
    const Function *function;
    Register next_temporary, registers;
    uint32_t region;
    Loop *loop;
    uint32_t open_groups;
    uint32_t sync_lock_line; /* of the innermost `with` that is open, or 0 */
    bool has_called;         /* anything so far that might have started a task */
    Position at;             /* of the instructions to come */
    uint8_t variant;         /* of the next instruction alone */
} Builder;

/* compile.c */
void begin_routine(Builder *builder, uint32_t index, Position at);
void end_routine(Builder *builder, Register result);

/* helpers.c */
void compile_helpers(Builder *builder);

/* builder.c */
Routine *builder_routine(const Builder *builder);
void builder_error(Builder *builder, const char *message);
uint32_t next_address(const Builder *builder);
void emit(Builder *builder, Opcode op, Register a, uint32_t b, int32_t c);
void emit_jump(Builder *builder, Jumps *jumps, Opcode op, Register a, uint32_t b);
void land_jumps(Builder *builder, Jumps jumps);
void emit_constant(Builder *builder, Register target, Constant constant);
uint32_t add_literal(Builder *builder, const Node *literal); /* gives its index as a constant */
void emit_string(Builder *builder, Register target, const char *bytes, size_t length);
void emit_none(Builder *builder, Register target);
Register push_temporary(Builder *builder);
void pop_temporaries(Builder *builder, Register first);
bool is_temporary(const Builder *builder, Register index);
uint32_t open_region(Builder *builder, RegionKind kind, Register slot);
void close_region(Builder *builder);
void place_handler(Builder *builder, uint32_t region);

/* variable.c. A store takes over `source` if it is a temporary. */
bool name_has_register(const Builder *builder, const Node *node, Register *index);
void compile_load(Builder *builder, const Node *name, Register target);
void compile_store(Builder *builder, const Node *name, Register source);
void compile_rebind(Builder *builder, const Node *name, Register source);
Register compile_closure(Builder *builder, const Function *function);

/* expression.c. A push leaves the value in a new temporary; a read may name a variable instead. */
Register compile_push(Builder *builder, const Node *node);
Register compile_read(Builder *builder, const Node *node);
Register compile_read_before(Builder *builder, const Node *node, const Node *later);
void compile_into(Builder *builder, const Node *node, Register target);
void compile_operation(Builder *builder, Operator op, Register target, Register left,
                       const Node *right);
void compile_jump_unless(Builder *builder, const Node *condition, Jumps *jumps);
Register compile_list(Builder *builder, NodeList items, Register (*push)(Builder *, const Node *));

/* A NODE_SEQUENCE or a NODE_CHOICE, with `push` for whatever gives its value. */
Register compile_branching(Builder *builder, const Node *node,
                           Register (*push)(Builder *, const Node *));

/* The instructions that read and write a NODE_INDEX or a NODE_FIELD. */
static inline Opcode getter_of(const Node *part) {
    return part->kind == NODE_FIELD ? OP_GET_FIELD : OP_GET_ITEM;
}

static inline Opcode setter_of(const Node *part) {
    return part->kind == NODE_FIELD ? OP_SET_FIELD : OP_SET_ITEM;
}

/* call.c. Each leaves its value in a new temporary. In an op, a call only makes a coroutine. */
Register compile_call(Builder *builder, const Node *node);
Register compile_op(Builder *builder, const Node *node);
Register compile_await(Builder *builder, const Node *operand);
uint32_t add_stand_in(Builder *builder, const Signature *signature, Opcode op, uint32_t operand,
                      uint32_t parameters);

/* liveness.c. The routine in hand must be complete. */
void find_needed_variables(Builder *builder);

/* statement.c */
void compile_block(Builder *builder, NodeList statements);

/* Leaves the code at the place where `continue` goes, and returns the pending breaks. */
Jumps compile_loop_body(Builder *builder, const Node *node, NodeList body);

/* What a function gives when it returns no value of its own. */
Register push_no_result(Builder *builder);

/* record.c. Each leaves its value in a new temporary. */
Register compile_map(Builder *builder, const Node *node);
Register compile_record(Builder *builder, const Node *node);

/* Calls a field of the record in the temporary `receiver`, with the temporaries after it. */
void emit_field_call(Builder *builder, Register receiver, const char *name);

/* toolkit.c */
void compile_with(Builder *builder, const Node *node);
void compile_async_for(Builder *builder, const Node *node);
void compile_scope(Builder *builder, const Node *node);
void compile_yield(Builder *builder, const Node *node);

/* Comes before anything that may suspend, to warn if a sync_mutex is held. */
void note_suspension(Builder *builder);

/* In a program with actors, puts the task back where its function belongs. */
void emit_hop(Builder *builder);

/* handler.c. A block opens its defers one by one, and closes them all at its end. */
void compile_try(Builder *builder, const Node *node);
Register compile_try_expression(Builder *builder, const Node *node);

/* A region with a clean-up: open it, compile its body, begin the clean-up, compile that, end it. */
void open_protected(Builder *builder, RegionKind kind);
Register begin_cleanup(Builder *builder);
void end_cleanup(Builder *builder, Register slot, Opcode resume);
void open_defer(Builder *builder);
void close_defer(Builder *builder, const Node *defer);

/* variant.c. The number of the variant that the choices make of the named construct, for a Site. */
uint8_t compile_variant(Builder *builder, const char *name, NodeList choices);

#endif
