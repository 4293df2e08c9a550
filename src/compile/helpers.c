/* The routines behind the built-ins that call back into the program. They have no lines. */
#include "compile/builder.h"

static void begin_helper(Builder *builder, Helper helper, Routine routine) {
    routine.first_capture = routine.parameters;
    routine.first_temporary += routine.parameters;
    builder->out->helpers[helper] = (uint32_t)builder->out->routines.count;
    ARRAY_PUSH(builder->out->routines, routine);
    begin_routine(builder, builder->out->helpers[helper], (Position){0});
}

static Register push_from(Builder *builder, Opcode op, Register source) {
    Register target = push_temporary(builder);
    emit(builder, op, target, source, 0);
    return target;
}

/* async fn(poll): calls poll(waker) until it is ready, and waits for the waker in between. */
static void compile_poll(Builder *builder) {
    const Register poll = 0;
    Jumps ready = 0;
    begin_helper(builder, HELPER_POLL,
                 (Routine){.name = "future", .parameters = 1, .is_async = true});
    Register waker = push_from(builder, OP_MAKE_WAKER, poll);
    uint32_t top = next_address(builder);
    Register result = push_from(builder, OP_COPY, poll);
    push_from(builder, OP_COPY, waker);
    emit(builder, OP_CALL_VALUE, result, 2, 0);
    emit_jump(builder, &ready, OP_UNLESS_PENDING, result, 0);
    emit(builder, OP_COPY, result, waker, 0);
    emit(builder, OP_AWAIT_WAKE, result, 1, 0);
    emit(builder, OP_LOOP, 0, 0, (int32_t)top);
    land_jumps(builder, ready);
    end_routine(builder, result);
}

/* async fn(source, callback): callback(await source), itself awaited if it is async. As in
 * JavaScript, the callback need not take the value. */
static void compile_then(Builder *builder, Helper helper) {
    const Register source = 0;
    const Register callback = 1;
    begin_helper(builder, helper, (Routine){.name = "then", .parameters = 2, .is_async = true});
    Register result = push_from(builder, OP_MOVE, callback);
    emit(builder, OP_AWAIT, push_from(builder, OP_MOVE, source), 1, 0);
    emit(builder, OP_CALL_VALUE, result, 2, true);
    emit(builder, helper == HELPER_THEN_AWAIT ? OP_AWAIT : OP_APPLY, result, 1, 0);
    end_routine(builder, result);
}

/* fn(value), a closure whose one capture is its promise. */
static void compile_resolve(Builder *builder) {
    const Register value = 0;
    const Register promise = 1;
    begin_helper(
        builder, HELPER_RESOLVE,
        (Routine){.name = "resolve", .parameters = 1, .first_temporary = 1, .is_lenient = true});
    Register result = push_from(builder, OP_MOVE, promise);
    push_from(builder, OP_MOVE, value);
    emit(builder, OP_RESOLVE, result, 2, 0);
    end_routine(builder, result);
}

/* async fn(source): await source, after the turn that JavaScript takes to subscribe to it. */
static void compile_adopt(Builder *builder) {
    begin_helper(builder, HELPER_ADOPT,
                 (Routine){.name = "adopt", .parameters = 1, .is_async = true});
    Register result = push_temporary(builder);
    emit(builder, OP_BUILTIN, result, 0, BUILTIN_YIELD_NOW);
    emit(builder, OP_MOVE, result, 0, 0);
    emit(builder, OP_AWAIT, result, 1, 0);
    end_routine(builder, result);
}

/* async fn(stream): its next item, or the mark of its end. */
static void compile_next_item(Builder *builder) {
    begin_helper(builder, HELPER_NEXT_ITEM,
                 (Routine){.name = "next", .parameters = 1, .is_async = true});
    Register result = push_from(builder, OP_MOVE, 0);
    emit(builder, OP_NEXT_ITEM, result, 1, 0);
    end_routine(builder, result);
}

void compile_helpers(Builder *builder) {
    compile_poll(builder);
    compile_then(builder, HELPER_THEN);
    compile_then(builder, HELPER_THEN_AWAIT);
    compile_resolve(builder);
    compile_adopt(builder);
    compile_next_item(builder);
}
