#include "compile/unused.h"

typedef struct {
    Diagnostics *diagnostics;
    bool in_try;
} Place;

/* A call may do anything, and a division or an index may be written for the error that it throws.
 */
static void find_effect(Node *node, void *has_effect) {
    switch (node->kind) {
    case NODE_BINARY:
        if (node->binary.op == OPERATOR_DIVIDE || node->binary.op == OPERATOR_REMAINDER)
            *(bool *)has_effect = true;
        break;
    case NODE_NONE:
    case NODE_BOOLEAN:
    case NODE_INTEGER:
    case NODE_FLOAT:
    case NODE_STRING:
    case NODE_LIST:
    case NODE_MAP:
    case NODE_RECORD:
    case NODE_ERROR:
    case NODE_NAME:
    case NODE_FIELD:
    case NODE_NEGATE:
    case NODE_NOT: break;
    default: *(bool *)has_effect = true; break;
    }
    node_visit_children(node, find_effect, has_effect);
}

/* What the author of a statement that does nothing most likely meant. */
static const char *advise_on_unused(const Node *value) {
    if (value->kind == NODE_ERROR)
        return "write `throw` before an error";
    if (value->kind == NODE_NAME || value->kind == NODE_FIELD)
        return "write `f()` to call a function, or `return x` to give a result";
    if (value->kind == NODE_BINARY && value->binary.op == OPERATOR_EQUAL)
        return "write `=` to assign, or `assert` to check";
    if (value->kind == NODE_NEGATE && value->operand->kind == NODE_NEGATE)
        return "there is no `--`; write `-= 1`";
    return "write `return` to give a result, or end the line before with `\\` to continue it";
}

/* A string may be a docstring, `none` may fill a block, and `1 + none` under `try` may be there to
 * throw. */
static bool has_purpose(Node *value, bool in_try) {
    bool may_throw = value->kind == NODE_FIELD ||
                     (value->kind == NODE_BINARY && value->binary.op != OPERATOR_EQUAL);
    bool has_effect = false;
    find_effect(value, &has_effect);
    return has_effect || value->kind == NODE_STRING || value->kind == NODE_NONE ||
           (may_throw && in_try);
}

static void check_node(Node *node, void *context) {
    Place place = *(const Place *)context;
    place.in_try |= node->kind == NODE_TRY;
    if (node->kind != NODE_EXPRESSION)
        node_visit_children(node, check_node, &place);
    else if (!has_purpose(node->operand, place.in_try))
        diagnostics_warning(place.diagnostics, node->at, "this value is never used; %s",
                            advise_on_unused(node->operand));
}

void unused_values_check(const Program *program, Diagnostics *diagnostics) {
    Place place = {.diagnostics = diagnostics};
    for (size_t i = 0; i < program->functions.count; i++) {
        NodeList body = program->functions.items[i]->body;
        for (uint32_t j = 0; j < body.count; j++)
            check_node(body.items[j], &place);
    }
}
