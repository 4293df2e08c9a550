/*
 * The library's waits: sleeps, combinators, and methods such as `recv`.
 *
 * A target gives the form `sleep()` for a sleep that is awaited in place, and `op-sleep()` for the
 * library's own promise, future or coroutine. With only the second, an await is put before it. With
 * only the first, a sleep that is not awaited in place goes into a small async function (lift.c).
 */
#include "translate/translator.h"

/* Whether the target has the form, with room for the call's token if it passes one. */
static bool has_form_for(const Translator *t, const char *form, const Node *node) {
    return call_has_token(t, node) ? code_has_variant(t, form, 0, TAG_TOKEN)
                                   : code_has_form(t, form, 0);
}

static const char *op_form(Translator *t, const Node *node) {
    return code_printf(t, "op-%s", call_form(t, node)).text;
}

bool wait_is_native_op(Translator *t, const Node *node) {
    return call_signature(t, node) && has_form_for(t, op_form(t, node), node);
}

/* A combinator's ops all give nothing if its result is discarded, and values otherwise. */
typedef struct {
    const Node *call;
    Tags use;
    bool has_handle; /* set if one of them is a task already */
} Combination;

static bool is_timed(const Translator *t, const Node *call) {
    return call_is_builtin(call, BUILTIN_TIMEOUT) || library_is_call_of(t, call, "fail_after");
}

/* Whether it makes a task of each op, as `spawn` does. */
static bool starts_tasks(const Translator *t, const Node *call) {
    return library_is_call_of(t, call, "wait_first") || library_is_call_of(t, call, "on_done") ||
           library_is_call_of(t, call, "until");
}

/* In Rust, an op that may lose is left in the variable that holds it, as with `&mut`. */
static bool may_borrow(const Translator *t, const Node *call) {
    return (is_timed(t, call) || call_is_builtin(call, BUILTIN_RACE)) &&
           code_has_form(t, "borrowed", 0);
}

static Op translate_borrowed(Translator *t, const Node *node) {
    bool is_variable = node->kind == NODE_NAME && node->name.binding.kind == BINDING_VARIABLE;
    Op op = is_variable ? op_of_value(t, variable_hand_over(t, node)) : translate_op(t, node);
    if (op.tags == TAG_VALUE)
        op.code = FORM(t, "borrowed", 0, op.handle);
    return op;
}

static Code translate_member(Translator *t, const Node *node, size_t index, void *context) {
    Combination *combination = context;
    const Node *call = combination->call;
    if (is_timed(t, call) && index == 0)
        return translate_duration(t, node, TAG_DEFERRED);
    if (!signature_takes_op(call_signature(t, call), index))
        return variable_spill(t, translate_boxed(t, node, index, NULL));
    if (starts_tasks(t, call))
        return translate_start(t, START_SPAWN, node, 0, NO_CODE);
    Op op = may_borrow(t, call) ? translate_borrowed(t, node) : translate_op(t, node);
    combination->has_handle |= op.tags == TAG_TASK;
    Kind wanted = combination->use ? KIND_VOID : KIND_VALUE;
    return op.result == wanted ? op.code : FORM(t, "uniform", combination->use, op.code);
}

/* A function of the library that takes one op and one other argument. */
static Code translate_pair(Translator *t, const Node *node, const char *form) {
    Code *codes =
        translate_operands(t, node->call.arguments, translate_member, &(Combination){.call = node});
    return code_typed(code_expand(t, form, 0, codes, 2), library_result(t, node));
}

static Code translate_timeout(Translator *t, const Node *node, const char *form, Tags use) {
    NodeList arguments = node->call.arguments;
    if (arguments.count > 2)
        use = 0;
    Code *codes = translate_operands(t, arguments, translate_member,
                                     &(Combination){.call = node, .use = use});
    if (arguments.count == 2)
        codes[2] = use ? translate_none(t) : type_box(t, translate_none(t));
    Code code = code_expand(t, form, use | (arguments.count == 2 ? TAG_VOID : 0), codes, 3);
    return code_typed(code, use ? KIND_VOID : KIND_VALUE);
}

/* Whether the only argument of a combinator may be a list of its ops. */
static bool may_be_list(Translator *t, const Node *node) {
    const Routine *routine = call_routine(t, node);
    return !call_is_awaitable(t, node) && !(routine && routine->function->is_async);
}

static Code translate_listed(Translator *t, const Node *node, const char *form) {
    const Node *list = node->call.arguments.items[0];
    Code ops = may_borrow(t, node) ? variable_hand_over(t, list) : translate_expression(t, list);
    return code_typed(FORM(t, form, TAG_LISTED, type_box(t, ops)), KIND_VALUE);
}

static Code translate_several(Translator *t, const Node *node, const char *form, Tags use) {
    NodeList ops = node->call.arguments;
    if (ops.count == 1 && call_signature(t, node)->ops == OPS_ALL) {
        const Node *only = ops.items[0];
        if (only->kind == NODE_LIST && only->list.count > 0)
            ops = only->list;
        else if (may_be_list(t, only))
            return translate_listed(t, node, form);
    }
    Combination combination = {.call = node, .use = use};
    Code *codes = translate_operands(t, ops, translate_member, &combination);
    Code code = FORM(t, form, use | (combination.has_handle ? TAG_TASK : 0),
                     code_join(t, codes, ops.count, ", "));
    return code_typed(code, use ? KIND_VOID : KIND_VALUE);
}

static Code translate_wait(Translator *t, const Node *node, const char *form, Tags use) {
    if (call_is_builtin(node, BUILTIN_TIMEOUT))
        return translate_timeout(t, node, form, use);
    OpArguments ops = call_signature(t, node)->ops;
    if (ops != OPS_NONE && library_signature(t, node))
        return ops == OPS_ALL ? translate_several(t, node, form, 0) : translate_pair(t, node, form);
    if (ops != OPS_NONE)
        return translate_several(t, node, form, use);
    return translate_library_call(t, node, form, use);
}

Op wait_as_op(Translator *t, const Node *node) {
    Code code = translate_wait(t, node, op_form(t, node), 0);
    if (call_is_method(node, METHOD_NEXT) && code_has_form(t, "item-of", 0))
        type_learn(t, &t->passes_iterator_results);
    return (Op){code,         code.type.kind,  TAG_CALL,
                .call = code, .name = NO_CODE, .arguments = NO_CODE};
}

Code wait_unawaited(Translator *t, const Node *node) {
    /* A translation runs even its top-level code inside the runtime. */
    const Routine *top_level = t->routines.items[t->program->top_level->index];
    if (call_is_builtin(node, BUILTIN_BLOCK_ON) && top_level->is_start &&
        code_has_form(t, "tasks-cannot-block", 0))
        return code_refuse(t, node->at, "`block_on()` that may run outside a task");
    return translate_wait(t, node, call_form(t, node), 0);
}

Code wait_in_place(Translator *t, const Node *node, Tags use) {
    const char *form = call_form(t, node);
    if (call_is_awaitable(t, node) && has_form_for(t, form, node))
        return translate_wait(t, node, form, use);
    if (!wait_is_native_op(t, node))
        return call_refuse(t, node);
    bool combines = call_signature(t, node)->ops != OPS_NONE;
    Code op = translate_wait(t, node, op_form(t, node), combines ? 0 : use);
    return code_typed(FORM(t, "await", TAG_TASK, op), op.type.kind);
}
