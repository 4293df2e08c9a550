/* Arithmetic and comparisons. Each is a function of the library. Where speed may matter, numbers
 * take the machine's own instruction instead. */
#include "lang/python/python.h"

typedef enum {
    SHORTCUT_NONE,
    SHORTCUT_NUMBERS, /* the machine's operator agrees with Python's on all numbers */
    SHORTCUT_NATURALS /* it does on integers that are not negative, with a divisor above 0 */
} Shortcut;

typedef struct Operation {
    const char *spelling;
    const char *function;
    const char *in_place; /* the special method for `+=` and its kin */
    Shortcut shortcut;
    Operator op;
} Operation;

static const Operation OPERATIONS[] = {
    {"+", "py_add", "__iadd__", SHORTCUT_NUMBERS, OPERATOR_ADD},
    {"-", "py_subtract", "__isub__", SHORTCUT_NUMBERS, OPERATOR_SUBTRACT},
    {"*", "py_multiply", "__imul__", SHORTCUT_NUMBERS, OPERATOR_MULTIPLY},
    {"/", "py_divide", "__itruediv__", SHORTCUT_NONE, 0},
    {"//", "py_floor_divide", "__ifloordiv__", SHORTCUT_NATURALS, OPERATOR_DIVIDE},
    {"%", "py_remainder", "__imod__", SHORTCUT_NATURALS, OPERATOR_REMAINDER},
    {"**", "py_power", "__ipow__", SHORTCUT_NONE, 0},
    {"@", "py_matrix_multiply", "__imatmul__", SHORTCUT_NONE, 0},
    {"&", "py_and", "__iand__", SHORTCUT_NONE, 0},
    {"|", "py_or", "__ior__", SHORTCUT_NONE, 0},
    {"^", "py_xor", "__ixor__", SHORTCUT_NONE, 0},
    {"<<", "py_shift_left", "__ilshift__", SHORTCUT_NONE, 0},
    {">>", "py_shift_right", "__irshift__", SHORTCUT_NONE, 0},
    {"==", "py_equal", NULL, SHORTCUT_NUMBERS, OPERATOR_EQUAL},
    {"!=", "py_not_equal", NULL, SHORTCUT_NUMBERS, OPERATOR_NOT_EQUAL},
    {"<", "py_less", NULL, SHORTCUT_NUMBERS, OPERATOR_LESS},
    {"<=", "py_less_equal", NULL, SHORTCUT_NUMBERS, OPERATOR_LESS_EQUAL},
    {">", "py_greater", NULL, SHORTCUT_NUMBERS, OPERATOR_GREATER},
    {">=", "py_greater_equal", NULL, SHORTCUT_NUMBERS, OPERATOR_GREATER_EQUAL},
    {"in", "py_in", NULL, SHORTCUT_NONE, 0},
    {"is", "py_identical", NULL, SHORTCUT_NONE, 0},
};

static const Operation *find_operation(const char *spelling, size_t length) {
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++)
        if (strlen(OPERATIONS[i].spelling) == length &&
            memcmp(OPERATIONS[i].spelling, spelling, length) == 0)
            return &OPERATIONS[i];
    return NULL;
}

static Node *call_library(Python *py, const Phrase *at, const Operation *operation,
                          bool is_in_place, Node *left, Node *right) {
    if (!is_in_place)
        return LIBRARY(py, at, operation->function, left, right);
    return LIBRARY(py, at, "py_update", left, right,
                   make_string(py->reader, at, operation->in_place),
                   make_named(py->reader, at, operation->function));
}

static bool is_number(const Node *node) {
    return node->kind == NODE_INTEGER || node->kind == NODE_FLOAT;
}

/* An operand that is used several times: a temporary, or else a node to copy. */
typedef struct Operand {
    Symbol *temporary;
    const Node *node;
} Operand;

static Operand hold(Python *py, const Phrase *at, Node *node, bool may_copy, NodeList *before) {
    if (node_is_literal(node) ||
        (may_copy && node->kind == NODE_NAME && node->name.binding.kind == BINDING_VARIABLE))
        return (Operand){.node = node};
    return (Operand){.temporary = python_save(py, at, node, before)};
}

static Node *use(Python *py, const Phrase *at, Operand operand) {
    return operand.node ? make(py->reader, at, *operand.node)
                        : make_read(py->reader, at, operand.temporary);
}

static Node *use_last(Python *py, const Phrase *at, Operand operand) {
    return operand.node ? use(py, at, operand) : make_take(py->reader, at, operand.temporary);
}

static Node *shortcut_applies(Python *py, const Phrase *at, Shortcut shortcut, Operand left,
                              Operand right) {
    Reader *reader = py->reader;
    if (shortcut == SHORTCUT_NATURALS)
        return make_binary(reader, at, OPERATOR_AND, python_is(py, at, use(py, at, left), "int"),
                           make_binary(reader, at, OPERATOR_GREATER_EQUAL, use(py, at, left),
                                       make_integer(reader, at, 0)));
    Node *test = python_is(py, at, use(py, at, left), "int float");
    if (right.node && is_number(right.node))
        return test;
    return make_binary(reader, at, OPERATOR_AND, test,
                       python_is(py, at, use(py, at, right), "int float"));
}

static bool is_worth_a_shortcut(const Python *py, Shortcut shortcut, const Node *left,
                                const Node *right) {
    if (shortcut == SHORTCUT_NATURALS)
        return right->kind == NODE_INTEGER && right->integer > 0;
    if (shortcut == SHORTCUT_NONE || left->kind == NODE_STRING || right->kind == NODE_STRING)
        return false;
    return is_number(right) || py->body->loop || py->body->comprehensions > 0;
}

static Node *operate(Python *py, const Phrase *at, const Operation *operation, bool is_in_place,
                     Node *left, Node *right) {
    Reader *reader = py->reader;
    if (!is_worth_a_shortcut(py, operation->shortcut, left, right))
        return call_library(py, at, operation, is_in_place, left, right);

    NodeList before = {0};
    bool is_right_inert = node_is_literal(right) || right->kind == NODE_NAME;
    Operand a = hold(py, at, left, is_right_inert, &before);
    Operand b = hold(py, at, right, true, &before);
    Node *result = make_choice(
        reader, at, shortcut_applies(py, at, operation->shortcut, a, b),
        make_binary(reader, at, operation->op, use(py, at, a), use(py, at, b)),
        call_library(py, at, operation, is_in_place, use_last(py, at, a), use_last(py, at, b)));
    return before.count > 0 ? make_sequence(reader, at, before, result) : result;
}

/* `x is None`, `x is True` and `__name__ == "__main__"` need nothing of the library. */
static Node *compare_with_literal(Python *py, const Phrase *token, Node *left, Node *right) {
    if (phrase_is(token, "is") && right->kind == NODE_NONE)
        return python_is(py, token, left, "none");
    if (phrase_is(token, "is") && right->kind == NODE_BOOLEAN)
        return LIBRARY(py, token, "_same", left, right);
    if (phrase_is(token, "==") && left->kind == NODE_STRING && right->kind == NODE_STRING)
        return make_binary(py->reader, token, OPERATOR_EQUAL, left, right);
    return NULL;
}

Node *python_operate(Python *py, const Phrase *token, Node *left, Node *right) {
    if (phrase_is(token, "not in") || phrase_is(token, "is not")) {
        Phrase positive = *token;
        positive.type = phrase_is(token, "not in") ? "in" : "is";
        return make_unary(py->reader, token, NODE_NOT, python_operate(py, &positive, left, right));
    }
    Node *node = compare_with_literal(py, token, left, right);
    if (node)
        return node;
    bool is_in_place = phrase_is(token->parent, "augmented_assignment");
    const Operation *operation = find_operation(token->type, strlen(token->type) - is_in_place);
    if (!operation)
        return reject(py->reader, token, "`%s` is not an operator", token->type);
    return operate(py, token, operation, is_in_place, left, right);
}

Node *python_binary(Python *py, Phrase *operation) {
    Node *left = python_expression(py, phrase_field(operation, "left"));
    Node *right = python_expression(py, phrase_field(operation, "right"));
    return python_operate(py, phrase_field(operation, "operator"), left, right);
}

Node *python_unary(Python *py, Phrase *operation) {
    Phrase *token = phrase_field(operation, "operator");
    Phrase *operand = phrase_field(operation, "argument");
    if (python_is_literal(operation))
        return python_number(py, operand, true);
    const char *function = phrase_is(token, "-")   ? "py_negate"
                           : phrase_is(token, "+") ? "py_positive"
                                                   : "py_invert";
    return LIBRARY(py, operation, function, python_expression(py, operand));
}

/* In `a < b < c`, a temporary carries `b` from one comparison to the next. */
Node *python_comparison(Python *py, Phrase *comparison) {
    Reader *reader = py->reader;
    Node *left = python_expression(py, comparison->first);
    Node *result = NULL;
    for (Phrase *token = comparison->first->next; token && token->next;) {
        Phrase *operand = token->next;
        Node *right = python_expression(py, operand);
        Node *next_left = NULL;
        if (operand->next) {
            NodeList before = {0};
            Symbol *saved = python_save(py, operand, right, &before);
            right = make_sequence(reader, operand, before, make_read(reader, operand, saved));
            next_left = make_read(reader, operand, saved);
        }
        Node *link = python_operate(py, token, left, right);
        result = result ? make_binary(reader, token, OPERATOR_AND, result, link) : link;
        left = next_left;
        token = operand->next;
    }
    return result ? result : refuse_phrase(reader, comparison);
}
