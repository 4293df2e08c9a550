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
    return call_has_token(node) ? code_has_variant(t, form, 0, TAG_TOKEN)
                                : code_has_form(t, form, 0);
}

static const char *op_form(Translator *t, const Node *node) {
    return code_printf(t, "op-%s", call_form(t, node)).text;
}

bool wait_is_native_op(Translator *t, const Node *node) {
    return call_signature(node) && has_form_for(t, op_form(t, node), node);
}

/* A combinator's ops all give nothing if its result is discarded, and values otherwise. */
typedef struct {
    const Node *call;
    Tags use;
} Combination;

static Code translate_member(Translator *t, const Node *node, size_t index, void *context) {
    const Combination *combination = context;
    bool is_timeout = call_is_builtin(combination->call, BUILTIN_TIMEOUT);
    if (is_timeout && index == 0)
        return translate_duration(t, node);
    if (is_timeout && index == 2)
        return variable_spill(t, translate_boxed(t, node, index, NULL));
    Op op = translate_op(t, node);
    bool may_lose = is_timeout || call_is_builtin(combination->call, BUILTIN_RACE);
    if (may_lose && op.tags == TAG_VALUE && code_has_form(t, "borrowed", 0))
        op.code = FORM(t, "borrowed", 0, op.handle);
    Kind wanted = combination->use ? KIND_VOID : KIND_VALUE;
    return op.result == wanted ? op.code : FORM(t, "uniform", combination->use, op.code);
}

static Code translate_timeout(Translator *t, const Node *node, const char *form, Tags use) {
    NodeList arguments = node->call.arguments;
    if (arguments.count > 2)
        use = 0;
    Code *codes = translate_operands(t, arguments, translate_member, &(Combination){node, use});
    if (arguments.count == 2)
        codes[2] = use ? translate_none(t) : type_box(t, translate_none(t));
    Code code = code_expand(t, form, use | (arguments.count == 2 ? TAG_VOID : 0), codes, 3);
    return code_typed(code, use ? KIND_VOID : KIND_VALUE);
}

/* Whether the only argument of a combinator may be a list of its ops. */
static bool may_be_list(Translator *t, const Node *node) {
    const Routine *routine = call_routine(t, node);
    return !call_is_awaitable(node) && !(routine && routine->function->is_async);
}

static Code translate_several(Translator *t, const Node *node, const char *form, Tags use) {
    NodeList ops = node->call.arguments;
    if (ops.count == 1 && call_signature(node)->ops == OPS_ALL) {
        const Node *only = ops.items[0];
        if (only->kind == NODE_LIST && only->list.count > 0)
            ops = only->list;
        else if (may_be_list(t, only))
            return code_typed(FORM(t, form, TAG_LISTED, translate_boxed(t, only, 0, NULL)),
                              KIND_VALUE);
    }
    Code *codes = translate_operands(t, ops, translate_member, &(Combination){node, use});
    Code code = FORM(t, form, use, code_join(t, codes, ops.count, ", "));
    return code_typed(code, use ? KIND_VOID : KIND_VALUE);
}

static Code translate_wait(Translator *t, const Node *node, const char *form, Tags use) {
    if (call_is_builtin(node, BUILTIN_TIMEOUT))
        return translate_timeout(t, node, form, use);
    if (node->kind == NODE_CALL && call_signature(node)->ops != OPS_NONE)
        return translate_several(t, node, form, use);
    return translate_library_call(t, node, form, 0);
}

Op wait_as_op(Translator *t, const Node *node) {
    Code code = translate_wait(t, node, op_form(t, node), 0);
    if (call_signature(node) == method_signature(METHOD_NEXT) && code_has_form(t, "item-of", 0))
        type_learn(t, &t->passes_iterator_results);
    return (Op){code,         code.type.kind,  TAG_CALL,
                .call = code, .name = NO_CODE, .arguments = NO_CODE};
}

Code wait_in_place(Translator *t, const Node *node, Tags use) {
    const char *form = call_form(t, node);
    if (call_is_awaitable(node) && has_form_for(t, form, node))
        return translate_wait(t, node, form, use);
    if (!wait_is_native_op(t, node))
        return call_refuse(t, node);
    Code op = translate_wait(t, node, op_form(t, node), 0);
    return code_typed(FORM(t, "await", TAG_TASK, op), op.type.kind);
}
