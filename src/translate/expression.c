#include <inttypes.h>
#include <math.h>

#include "base/float_text.h"
#include "translate/translator.h"

static Code literal(Code code, Kind kind) {
    code.stable = code.literal = true;
    return code_typed(code, kind);
}

Code translate_none(Translator *t) {
    return literal(FORM(t, "none", 0, NO_CODE), KIND_VOID);
}

static Code translate_integer(Translator *t, int64_t integer) {
    Code digits = code_printf(t, "%" PRId64, integer);
    digits.loose = integer < 0;
    Code code = FORM(t, integer == (int32_t)integer ? "integer" : "wide-integer", 0, digits);
    code.loose = digits.loose;
    if (code.loose)
        type_learn(t, &t->has_negatives);
    return literal(code, KIND_INT);
}

static Code translate_float(Translator *t, double real) {
    Text text = {0};
    text_add_float(&text, real);
    Code code = code_printf(t, "%s", text.bytes);
    text_free(&text);
    code.loose = signbit(real);
    if (code.loose)
        type_learn(t, &t->has_negatives);
    return literal(code, KIND_FLOAT);
}

Code *translate_operands(Translator *t, NodeList nodes, OperandTranslator each, void *context) {
    Code *codes = code_array(t, nodes.count), *before = code_array(t, nodes.count);
    size_t last_with_statements = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        Text lines = {0}, *outer = code_begin_lines(t, &lines);
        codes[i] = each(t, nodes.items[i], i, context);
        before[i] = code_end_lines(t, outer);
        if (*before[i].text)
            last_with_statements = i;
    }
    /* An operand's statements must not overtake the operands to its left. */
    for (size_t i = 0; i < nodes.count; i++) {
        code_put(t, before[i]);
        if (i < last_with_statements)
            codes[i] = variable_spill(t, codes[i]);
    }
    return codes;
}

static Code translate_value(Translator *t, const Node *node, size_t index, void *context) {
    (void)index, (void)context;
    Code code = translate_expression(t, node);
    return code.type.kind == KIND_VOID ? type_box(t, code) : code;
}

Code translate_boxed(Translator *t, const Node *node, size_t index, void *context) {
    return type_box(t, translate_value(t, node, index, context));
}

Code *translate_values(Translator *t, NodeList nodes) {
    return translate_operands(t, nodes, translate_value, NULL);
}

Code translate_condition(Translator *t, const Node *node) {
    return type_unbox(t, translate_expression(t, node), KIND_BOOL);
}

static Code translate_name(Translator *t, const Node *node) {
    Binding binding = node->name.binding;
    if (binding.kind == BINDING_FUNCTION || binding.kind == BINDING_BUILTIN)
        return translate_function_value(t, node);
    Slot *slot = variable_slot(t, binding);
    if (t->surveying)
        slot->last_read = node;
    return variable_read(t, slot, false);
}

Code translate_expression(Translator *t, const Node *node) {
    switch (node->kind) {
    case NODE_NONE: return translate_none(t);
    case NODE_BOOLEAN:
        return literal(FORM(t, node->boolean ? "true" : "false", 0, NO_CODE), KIND_BOOL);
    case NODE_INTEGER: return translate_integer(t, node->integer);
    case NODE_FLOAT: return translate_float(t, node->real);
    case NODE_STRING: return translate_string(t, node->string.bytes, node->string.length);
    case NODE_LIST: return translate_list(t, node->list);
    case NODE_NAME: return translate_name(t, node);
    case NODE_FUNCTION: return translate_closure(t, t->routines.items[node->function->index], NULL);
    case NODE_NEGATE: return translate_negation(t, node);
    case NODE_NOT:
        return code_typed(FORM(t, "not", 0, translate_condition(t, node->operand)), KIND_BOOL);
    case NODE_BINARY: return translate_binary(t, node);
    case NODE_MAP:
    case NODE_RECORD: return translate_entries(t, node);
    case NODE_ERROR: return translate_error(t, node);
    case NODE_INDEX:
    case NODE_FIELD: return part_read(t, node, part_operands(t, node, translate_boxed));
    case NODE_CALL:
    case NODE_FIELD_CALL:
    case NODE_METHOD_CALL: return translate_call(t, node, 0);
    case NODE_AWAIT: return translate_await(t, node->operand, 0);
    case NODE_SPAWN: return translate_start(t, START_SPAWN, node->operand, 0, NO_CODE);
    case NODE_DETACH: return translate_start(t, START_DETACH, node->operand, 0, NO_CODE);
    case NODE_CANCEL: return translate_cancel(t, node);
    case NODE_TRY_EXPRESSION: return translate_try_expression(t, node, false);
    case NODE_PRINT: translate_print(t, node); return translate_none(t);
    case NODE_DROP:
        variable_drop(t, variable_slot(t, node->operand->name.binding));
        return translate_none(t);
    case NODE_PENDING: return code_typed(FORM(t, "pending", 0, NO_CODE), KIND_VALUE);
    default: return code_refuse(t, node->at, "`stdin`");
    }
}

void translate_discarded(Translator *t, const Node *node) {
    Code code;
    if (node->kind == NODE_SPAWN || node->kind == NODE_DETACH)
        code = translate_start(t, node->kind == NODE_SPAWN ? START_SPAWN : START_DETACH,
                               node->operand, TAG_DISCARDED, NO_CODE);
    else if (node->kind == NODE_AWAIT)
        code = translate_await(t, node->operand, TAG_DISCARDED);
    else if (node->kind == NODE_TRY_EXPRESSION)
        code = translate_try_expression(t, node, true);
    else if (node->kind == NODE_CALL || node->kind == NODE_METHOD_CALL)
        code = translate_call(t, node, TAG_DISCARDED);
    else
        code = translate_expression(t, node);
    if (!code.stable)
        PUT(t, "statement", type_tag(code.type), code);
}
