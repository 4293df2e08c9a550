/* Calls, ops and awaits. A call of an async function makes a coroutine; what follows starts it. */
#include <string.h>

#include "compile/builder.h"

/* A built-in function or method, as one instruction. */
typedef struct {
    const Signature *signature;
    Opcode op;
    uint32_t operand;
} Native;

static bool is_call(const Node *node) {
    return node->kind == NODE_CALL || node->kind == NODE_METHOD_CALL ||
           node->kind == NODE_FIELD_CALL;
}

static bool may_call_field(const Node *node) {
    return node->kind == NODE_FIELD_CALL ||
           (node->kind == NODE_METHOD_CALL && node->method_call.may_be_field);
}

static bool callee_is(const Node *node, BindingKind kind) {
    return node->kind == NODE_CALL && node->call.callee->kind == NODE_NAME &&
           node->call.callee->name.binding.kind == kind;
}

static uint32_t callee_index(const Node *node) {
    return node->call.callee->name.binding.index;
}

/* The signature is NULL unless the node surely is a call of one. */
static Native native_of(const Node *node) {
    if (node->kind == NODE_METHOD_CALL && !may_call_field(node)) {
        Method method = node->method_call.method;
        return (Native){method_signature(method), OP_METHOD, method};
    }
    if (callee_is(node, BINDING_BUILTIN))
        return (Native){builtin_signature(callee_index(node)), OP_BUILTIN, callee_index(node)};
    return (Native){0};
}

static bool is_apply(Native native) {
    return native.op == OP_BUILTIN && native.operand == PRIMITIVE_APPLY;
}

static bool surely_makes_coroutine(const Builder *builder, const Node *node) {
    if (callee_is(node, BINDING_FUNCTION))
        return builder->out->routines.items[callee_index(node)].is_async;
    const Signature *signature = native_of(node).signature;
    return signature && signature->awaitable;
}

static bool may_make_coroutine(const Builder *builder, const Node *call) {
    bool is_known = callee_is(call, BINDING_FUNCTION) ||
                    (native_of(call).signature && !is_apply(native_of(call)));
    return !is_known || surely_makes_coroutine(builder, call);
}

static void note_awaited(Builder *builder, const Node *node) {
    if (builder->routine != builder->out->entry_routine && !surely_makes_coroutine(builder, node))
        builder->out->awaits_outside_entry = true;
}

/* Whether it behaves the same however soon a task that has no step left is seen to end. */
static bool is_blind_to_endings(Opcode op, uint32_t operand) {
    if (op == OP_METHOD)
        return operand <= METHOD_POP || operand == METHOD_SEND || operand == METHOD_RECV ||
               operand == METHOD_CLOSE || operand == METHOD_SET || operand == METHOD_WAIT;
    return (operand <= BUILTIN_JOIN && operand != BUILTIN_TIMEOUT) || operand == BUILTIN_CHANNEL ||
           operand == BUILTIN_MUTEX || operand == BUILTIN_EVENT;
}

static void note_native(Builder *builder, Opcode op, uint32_t operand) {
    if (op == OP_BUILTIN && operand >= FIRST_PRIMITIVE) {
        builder->out->counts_cancellations |= operand == PRIMITIVE_CANCEL_REQUESTS;
        if (builtin_signature(operand)->is_pure)
            return;
        operand = FIRST_PRIMITIVE;
    }
    builder->out->races_tasks |= !is_blind_to_endings(op, operand);
    builder->out->inspects_tasks |= op == OP_BUILTIN && operand == BUILTIN_DUMP;
    builder->out->collects_results |= op == OP_METHOD && operand == METHOD_NEXT;
    builder->out->holds_streams |= op == OP_METHOD && operand == METHOD_NEXT;
    if (op == OP_BUILTIN)
        builder->out->builtins |= UINT64_C(1) << operand;
}

uint32_t add_stand_in(Builder *builder, const Signature *signature, Opcode op, uint32_t operand,
                      uint32_t parameters) {
    uint32_t routine = (uint32_t)builder->out->routines.count;
    ARRAY_PUSH(builder->out->routines, (Routine){.name = signature->spelling,
                                                 .parameters = (uint16_t)parameters,
                                                 .first_capture = (uint16_t)parameters,
                                                 .first_temporary = (uint16_t)parameters,
                                                 .is_async = signature->awaitable,
                                                 .is_stand_in = true});
    ARRAY_PUSH(builder->stand_ins, (StandIn){routine, op, operand, builder->at, builder->variant});
    if (op != OP_AWAIT)
        note_native(builder, op, operand);
    builder->out->awaits_outside_entry |= signature->ops != OPS_NONE;
    return routine;
}

static Register push_operand(Builder *builder, const Node *node) {
    note_awaited(builder, node);
    Register operand = compile_op(builder, node);
    if (is_call(node) && !builder->failed)
        ARRAY_LAST(builder->out->sites).is_operand = true;
    return operand;
}

static Register push_argument(Builder *builder, const Node *argument, const Signature *signature,
                              uint32_t index) {
    if (!signature || !signature_takes_op(signature, index))
        return compile_push(builder, argument);
    if (argument->kind == NODE_LIST && signature->ops == OPS_ALL)
        return compile_list(builder, argument->list, push_operand);
    return push_operand(builder, argument);
}

static void push_arguments(Builder *builder, NodeList arguments, const Signature *signature) {
    for (uint32_t i = 0; i < arguments.count; i++)
        push_argument(builder, arguments.items[i], signature, i);
}

/* Each argument has its register from the start, and they are filled in the order of the text. */
static void push_reordered(Builder *builder, const Node *call, const Signature *signature) {
    NodeList arguments = call->call.arguments;
    Register first = builder->next_temporary;
    for (uint32_t i = 0; i < arguments.count; i++)
        emit_none(builder, push_temporary(builder));
    for (uint32_t i = 0; i < arguments.count; i++) {
        uint32_t index = call->call.order[i];
        Register value = push_argument(builder, arguments.items[index], signature, index);
        emit(builder, OP_MOVE, first + index, value, 0);
        pop_temporaries(builder, value);
    }
}

/* Emits an instruction that replaces the temporaries from `target` with its result. */
static Register finish_call(Builder *builder, Opcode op, Register target, uint32_t operand) {
    uint32_t count = builder->next_temporary - target;
    if (count == 0)
        push_temporary(builder);
    emit(builder, op, target, count, (int32_t)operand);
    pop_temporaries(builder, target + 1);
    return target;
}

/* `len` and `append` read their list where it is, so a list in one variable stays private. */
static Register push_list_call(Builder *builder, const Node *node) {
    bool appends = node->kind == NODE_METHOD_CALL;
    Register target = builder->next_temporary;
    Register list = compile_read_before(
        builder, appends ? node->method_call.receiver : node->call.arguments.items[0], node);
    Register item = appends ? compile_push(builder, node->method_call.arguments.items[0]) : 0;
    builder->at = node->at;
    emit(builder, appends ? OP_APPEND : OP_LENGTH, target, list, (int32_t)item);
    pop_temporaries(builder, target);
    return push_temporary(builder);
}

/* The arguments are in the temporaries from `target`. */
static Register finish_native_call(Builder *builder, Native native, Register target,
                                   bool is_awaited) {
    note_native(builder, native.op, native.operand);
    if (is_awaited || !native.signature->awaitable)
        return finish_call(builder, native.op, target, native.operand);
    uint32_t count = builder->next_temporary - target;
    return finish_call(builder, OP_CALL, target,
                       add_stand_in(builder, native.signature, native.op, native.operand, count));
}

static Register push_native_call(Builder *builder, const Node *node, bool is_awaited) {
    Native native = native_of(node);
    uint8_t variant = node->kind == NODE_CALL
                          ? compile_variant(builder, native.signature->spelling, node->call.choices)
                          : 0;
    if (native.operand == (native.op == OP_METHOD ? (uint32_t)METHOD_APPEND : BUILTIN_LEN))
        return push_list_call(builder, node);
    Register target = builder->next_temporary;
    if (node->kind == NODE_METHOD_CALL)
        compile_push(builder, node->method_call.receiver);
    push_arguments(builder,
                   node->kind == NODE_CALL ? node->call.arguments : node->method_call.arguments,
                   native.signature);
    builder->at = node->at;
    if (is_awaited)
        note_suspension(builder);
    builder->variant = variant;
    return finish_native_call(builder, native, target, is_awaited);
}

/* What a call of a field does if its receiver is no record. The signature is NULL for nothing. */
static Native fallback_of(const Node *node) {
    static const Signature CANCEL = {.spelling = "cancel"};
    Method method = node->method_call.method;
    if (node->kind == NODE_METHOD_CALL)
        return (Native){method_signature(method), OP_METHOD, method};
    bool cancels = node->method_call.arguments.count == 0 &&
                   strcmp(node->method_call.name->name.text, CANCEL.spelling) == 0;
    return (Native){cancels ? &CANCEL : NULL, OP_CANCEL, 0};
}

/* `x.f()`, where some record has a field `f`. Only the run can tell whether `x` is one. */
static Register push_member_call(Builder *builder, const Node *node, bool is_awaited) {
    Jumps otherwise = 0;
    Jumps done = 0;
    Native native = fallback_of(node);
    Register target = compile_push(builder, node->method_call.receiver);
    push_arguments(builder, node->method_call.arguments, native.signature);
    Register end = builder->next_temporary;
    builder->at = node->at;
    builder->has_called = builder->out->races_tasks = true;
    if (is_awaited)
        note_suspension(builder);
    if (native.signature)
        emit_jump(builder, &otherwise, OP_UNLESS_RECORD, target, 0);
    emit_field_call(builder, target, node->method_call.name->name.text);
    if (is_awaited)
        emit(builder, OP_AWAIT, target, 1, 0);
    if (!native.signature)
        return target;

    emit_jump(builder, &done, OP_JUMP, 0, 0);
    land_jumps(builder, otherwise);
    pop_temporaries(builder, end);
    finish_native_call(builder, native, target, is_awaited);
    land_jumps(builder, done);
    return target;
}

/* A global that is written after such a call may be read by another thread meanwhile. */
static bool may_start_task(Native native) {
    if (!native.signature || native.signature->awaitable || native.signature->ops != OPS_NONE)
        return true;
    return native.op == OP_METHOD
               ? native.operand == METHOD_THEN
               : native.operand == BUILTIN_AFTER || native.operand == BUILTIN_SPAWN_BLOCKING;
}

static Register push_cold_call(Builder *builder, const Node *node) {
    const Signature *signature = native_of(node).signature;
    if (may_call_field(node))
        return push_member_call(builder, node, false);
    builder->has_called |= may_start_task(native_of(node));
    if (signature)
        return push_native_call(builder, node, false);

    Register target = builder->next_temporary;
    bool is_known = callee_is(node, BINDING_FUNCTION);
    if (!is_known)
        compile_push(builder, node->call.callee);
    const Program *program = builder->out->program;
    Signature ops = {.ops =
                         is_known ? program->functions.items[callee_index(node)]->ops : OPS_NONE};
    if (node->call.order)
        push_reordered(builder, node, &ops);
    else
        push_arguments(builder, node->call.arguments, &ops);
    builder->at = node->at;
    if (!is_known)
        return finish_call(builder, OP_CALL_VALUE, target, 0);
    builder->out->awaits_outside_entry |= callee_index(node) == builder->out->entry_routine &&
                                          builder->function != builder->out->program->top_level;
    return finish_call(builder, OP_CALL, target, callee_index(node));
}

Register compile_call(Builder *builder, const Node *node) {
    Register target = push_cold_call(builder, node);
    if (may_make_coroutine(builder, node))
        emit(builder, OP_APPLY, target, 1, 0);
    return target;
}

Register compile_op(Builder *builder, const Node *node) {
    if (node->kind == NODE_SEQUENCE || node->kind == NODE_CHOICE)
        return compile_branching(builder, node, compile_op);
    if (callee_is(node, BINDING_BUILTIN) && callee_index(node) == PRIMITIVE_IS)
        return compile_push(builder, node);
    return is_call(node) ? push_cold_call(builder, node) : compile_push(builder, node);
}

static Register push_awaited(Builder *builder, const Node *operand) {
    Position at = builder->at;
    const Signature *signature = native_of(operand).signature;
    if (signature && signature->awaitable)
        return push_native_call(builder, operand, true);
    if (operand->kind == NODE_METHOD_CALL && fallback_of(operand).signature->awaitable) {
        note_awaited(builder, operand);
        return push_member_call(builder, operand, true);
    }
    Register target = push_operand(builder, operand);
    builder->at = at;
    note_suspension(builder);
    emit(builder, OP_AWAIT, target, 1, 0);
    return target;
}

Register compile_await(Builder *builder, const Node *operand) {
    Register target = push_awaited(builder, operand);
    emit_hop(builder);
    return target;
}
