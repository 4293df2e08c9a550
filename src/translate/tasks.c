/* Awaits, and the starting and cancelling of tasks. */
#include "translate/translator.h"

Op op_of_value(Translator *t, Code value) {
    Op op = {.call = NO_CODE, .name = NO_CODE, .arguments = NO_CODE, .result = KIND_VALUE};
    if (value.type.kind == KIND_TASK || value.type.kind == KIND_UNKNOWN)
        op.result = value.type.result;
    else
        value = type_box(t, value);
    op.tags = type_tag(value.type);
    op.handle = code_has_form(t, "operands-are-closures", 0) ? variable_spill(t, value) : value;
    op.code = FORM(t, "operand", op.tags, op.handle);
    return op;
}

/* An op that is one of the program's calls or values, or is made into a call. */
static Op translate_own_op(Translator *t, const Node *node) {
    node = lift_awaitable(t, node);
    Routine *routine = call_routine(t, node);
    uint32_t arguments = node->kind == NODE_CALL ? node->call.arguments.count : 0;
    if (!routine || !routine->function->is_async ||
        routine->function->parameters.count != arguments)
        return op_of_value(t, call_is_dynamic(t, node) ? call_dynamic(t, node)
                                                       : translate_expression(t, node));
    Op op = {.result = routine->result.kind,
             .tags = TAG_CALL | (routine->throws ? TAG_THROWS : 0),
             .name = code_word(routine->name)};
    op.call =
        call_plain(t, routine, node, code_has_form(t, "operands-are-closures", 0), &op.arguments);
    op.code = FORM(t, "operand", op.tags, op.call);
    return op;
}

Op translate_op(Translator *t, const Node *node) {
    return wait_is_native_op(t, node) ? wait_as_op(t, node) : translate_own_op(t, node);
}

/* Python makes a task of a coroutine only, and `gather`, for one, gives a future. */
static Op translate_task_body(Translator *t, const Node *node) {
    return (code_has_form(t, "tasks-need-coroutines", 0) ? translate_own_op : translate_op)(t,
                                                                                            node);
}

static Type task_of(Kind result) {
    return result == KIND_UNKNOWN ? (Type){0} : (Type){KIND_TASK, result};
}

Code translate_scope_name(Translator *t, Position at) {
    Routine *routine = t->frame->routine;
    if (!code_has_form(t, "scope", 0))
        return NO_CODE;
    if (routine->is_closure && !routine->function->is_async)
        return code_refuse(t, at, "starting a task from a nested function that is not async");
    if (t->frame->group)
        return code_refuse(t, at, "starting a task through a plain function inside `scope`");
    if (routine->function->is_generator)
        return code_refuse(t, at, "starting a task from a generator");
    type_learn(t, &routine->has_scope);
    return FORM(t, "scope-name", 0, NO_CODE);
}

static Code join_group(Translator *t, Op op, Code started, Position at) {
    if (op.tags == TAG_TASK)
        return code_refuse(t, at, "adding a task that has already started to a group");
    started.type = task_of(op.result);
    return started;
}

Code translate_group_spawn(Translator *t, const Node *node) {
    if (!code_has_form(t, ".spawn()", 0))
        return code_refuse(t, node->at, "`.spawn()`");
    Code group = variable_spill(t, translate_boxed(t, node->method_call.receiver, 0, NULL));
    Op op = translate_task_body(t, node->method_call.arguments.items[0]);
    Code number = toolkit_group_number(t, node->method_call.receiver);
    return join_group(t, op, FORM(t, ".spawn()", 0, group, op.code, number), node->at);
}

Code translate_start(Translator *t, Start start, const Node *node, Tags use, Code name) {
    Op op = translate_task_body(t, node);
    bool is_scoped = start == START_SPAWN || (start == START_CALL && code_has_form(t, "scope", 0));
    if (is_scoped && t->frame->group)
        return join_group(t, op, toolkit_spawn(t, op.code, t->frame->group), node->at);
    const char *form = start == START_DETACH ? "detach" : "spawn";
    Code scope = start != START_DETACH ? translate_scope_name(t, node->at) : NO_CODE;
    if (op.tags == TAG_TASK && start != START_DETACH)
        return op.handle;
    if (op.tags == TAG_TASK && code_has_form(t, "cancel", TAG_TASK))
        return code_refuse(t, node->at, "`detach` of a task that has already started");
    t->detaches |= start == START_DETACH;
    Tags tags = op.tags;
    if (!code_has_variant(t, form, tags, use))
        use = 0;
    Code name_and_arguments = code_join(t, CODES(op.name, op.arguments), ", ");
    Code code = FORM(t, form, tags | use, op.code, scope, op.call, name_and_arguments, name);
    if (!use) {
        code.type = task_of(op.result);
        return code;
    }
    code_put(t, code);
    return translate_none(t);
}

Code translate_cancel(Translator *t, const Node *node) {
    Code handle = translate_expression(t, node->operand);
    if (!code_has_form(t, "cancel", TAG_TASK)) {
        if (handle.type.kind == KIND_TASK || !t->has_cancellables)
            return code_refuse(t, node->at, "`cancel`");
        return code_typed(FORM(t, "cancel-token", 0, type_box(t, handle)), KIND_VOID);
    }
    if (handle.type.kind != KIND_TASK)
        handle = type_box(t, handle);
    return code_typed(
        FORM(t, "cancel", type_tag(handle.type) | (t->uses_pool ? TAG_THREADS : 0), handle),
        KIND_VOID);
}

Code translate_duration(Translator *t, const Node *node, Tags when) {
    Code seconds;
    if (node->kind == NODE_NAME && node->name.binding.kind <= BINDING_GLOBAL)
        seconds = variable_read(t, variable_slot(t, node->name.binding), true);
    else
        seconds = translate_expression(t, node);
    if (seconds.type.kind == KIND_UNKNOWN)
        return seconds;
    if (t->has_negatives && (!seconds.literal || seconds.loose))
        seconds =
            code_typed(FORM(t, "at-least-zero", 0, type_unbox(t, seconds, KIND_FLOAT)), KIND_FLOAT);
    if (t->mode) { /* a form may put off the report of the timer, but not the working out */
        seconds = variable_spill(t, type_unbox(t, seconds, KIND_FLOAT));
        seconds = code_typed(FORM(t, "scaled", when, seconds), KIND_FLOAT);
    }
    Code duration =
        seconds.literal && seconds.type.kind == KIND_INT && !seconds.loose
            ? FORM(t, "duration", TAG_INT, code_printf(t, "%lld", strtoll(seconds.text, NULL, 10)))
            : FORM(t, "duration", 0, type_unbox(t, seconds, KIND_FLOAT));
    duration.stable = seconds.stable;
    return duration;
}

static Code await_any(Translator *t, const Node *operand, Tags use) {
    if (call_is_awaitable(t, operand) || wait_is_native_op(t, operand))
        return wait_in_place(t, operand, use);
    Routine *routine = operand->kind == NODE_CALL ? call_routine(t, operand) : NULL;
    if (routine && routine->function->is_async) {
        Code arguments, call = call_plain(t, routine, operand, false, &arguments);
        Code code = code_typed(FORM(t, "await", 0, call), routine->result.kind);
        return routine->throws ? code_checked(t, code) : code;
    }
    Code value =
        call_is_dynamic(t, operand) ? call_dynamic(t, operand) : translate_expression(t, operand);
    if (value.type.kind == KIND_TASK || value.type.kind == KIND_UNKNOWN)
        return code_typed(FORM(t, "await", TAG_TASK, value), value.type.result);
    return code_typed(FORM(t, "await", TAG_VALUE, type_box(t, value)), KIND_VALUE);
}

Code translate_await(Translator *t, const Node *operand, Tags use) {
    t->effects++;
    t->awaits++;
    Code code = await_any(t, operand, use);
    if (!t->passes_iterator_results || use || code.type.kind != KIND_VALUE)
        return code;
    return code_typed(FORM(t, "item-of", 0, code), KIND_VALUE);
}
