/* Operators: the target's own where the types are known, and support code otherwise. */
#include "translate/translator.h"

static Code spelling(Operator op) {
    return code_word(operator_spelling(op));
}

/* Gives two numbers one type. */
static Kind unify_numbers(Translator *t, Code *left, Code *right) {
    Kind kind = left->type.kind == right->type.kind ? left->type.kind : KIND_FLOAT;
    *left = type_unbox(t, *left, kind);
    *right = type_unbox(t, *right, kind);
    return kind;
}

Code translate_arithmetic(Translator *t, Operator op, Code left, Code right) {
    if (translate_is_concatenation(op, left, right))
        return translate_concatenation(t, CODES(left, right));
    if (left.type.kind == KIND_UNKNOWN || right.type.kind == KIND_UNKNOWN)
        return code_word("?");
    if (op == OPERATOR_SUBTRACT)
        type_learn(t, &t->has_negatives);
    bool divides = op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER;
    bool cannot_fail = !divides || (right.literal && strtod(right.text, NULL) > 0);
    if (!type_is_number(left.type) || !type_is_number(right.type) || !cannot_fail) {
        Code code = FORM(t, op == OPERATOR_ADD ? "add" : "calculate", 0, type_box(t, left),
                         spelling(op), type_box(t, right));
        return code_typed(code, KIND_VALUE);
    }
    Kind kind = unify_numbers(t, &left, &right);
    const char *form = op == OPERATOR_DIVIDE ? "divide" : divides ? "remainder" : "binary";
    Tags tags = type_tag(left.type);
    if (kind == KIND_INT && left.literal && right.literal && !left.loose)
        left = FORM(t, "wide-integer", 0, code_printf(t, "%lld", strtoll(left.text, NULL, 10)));
    return code_typed(FORM(t, form, tags, left, spelling(op), right), kind);
}

static Code translate_comparison(Translator *t, Operator op, Code left, Code right) {
    bool is_equality = op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
    Kind kind = left.type.kind;
    if (type_is_number(left.type) && type_is_number(right.type))
        unify_numbers(t, &left, &right);
    else if (!is_equality)
        return FORM(t, "binary", 0, FORM(t, "compare", 0, type_box(t, left), type_box(t, right)),
                    spelling(op), code_word("0"));
    else if (kind != right.type.kind || (kind != KIND_STRING && kind != KIND_BOOL)) {
        Code equal = FORM(t, "equal", 0, type_box(t, left), type_box(t, right));
        return op == OPERATOR_EQUAL ? equal : FORM(t, "not", 0, equal);
    }
    return FORM(t, "binary", 0, left, spelling(op), right);
}

/* The right side becomes a conditional assignment, unless it is a plain test. */
static Code translate_logic(Translator *t, const Node *node) {
    bool is_and = node->binary.op == OPERATOR_AND;
    Code left = translate_expression(t, node->binary.left);
    uint32_t outer_block = variable_open_block(t), effects = t->effects;
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    Code right = translate_expression(t, node->binary.right);
    Type type = {.kind = left.type.kind == KIND_BOOL && right.type.kind == KIND_BOOL ? KIND_BOOL
                                                                                     : KIND_VALUE};
    right = type_convert(t, right, type);
    Code before = code_end_lines(t, outer);
    variable_close_block(t, outer_block);
    if (left.type.kind == KIND_UNKNOWN || right.type.kind == KIND_UNKNOWN)
        return code_word("?");
    if (type.kind == KIND_BOOL && !*before.text && effects == t->effects)
        return code_typed(FORM(t, is_and ? "and" : "or", 0, left, right), KIND_BOOL);

    Slot slot = {.name = variable_fresh(t, "value").text, .type = type, .reassigned = true};
    variable_declare(t, &slot, type_convert(t, left, type));
    Code result = {.text = slot.name, .type = type, .place = true};
    Code test = type_unbox(t, result, KIND_BOOL);
    Code assignment = FORM(t, "assign", 0, code_word(slot.name), right);
    PUT(t, "if", 0, is_and ? test : FORM(t, "not", 0, test),
        code_join(t, CODES(before, assignment), "\n"));
    result.place = false;
    return result;
}

static bool is_addition(const Node *node) {
    return node->kind == NODE_BINARY && node->binary.op == OPERATOR_ADD;
}

/* A chain of `+` is sums up to its first string, and one concatenation from there on. */
static Code translate_additions(Translator *t, const Node *node) {
    uint32_t count = 1;
    for (const Node *link = node; is_addition(link); link = link->binary.left)
        count++;
    Node **terms = pool_alloc(&t->pool, count * sizeof(Node *));
    for (uint32_t i = count - 1; i > 0; i--) {
        terms[i] = node->binary.right;
        node = terms[0] = node->binary.left;
    }
    Code *codes = translate_values(t, (NodeList){terms, count});
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (translate_is_concatenation(OPERATOR_ADD, codes[i], codes[i + 1]))
            return translate_concatenation(t, codes + i, count - i);
        if (i > 0 && type_is_number(codes[i].type) && codes[i].type.kind == codes[i + 1].type.kind)
            codes[i].loose = false;
        codes[i + 1] = translate_arithmetic(t, OPERATOR_ADD, codes[i], codes[i + 1]);
    }
    return codes[count - 1];
}

Code translate_binary(Translator *t, const Node *node) {
    Operator op = node->binary.op;
    if (op == OPERATOR_AND || op == OPERATOR_OR)
        return translate_logic(t, node);
    if (op == OPERATOR_ADD)
        return translate_additions(t, node);
    Node *sides[] = {node->binary.left, node->binary.right};
    Code *codes = translate_values(t, (NodeList){sides, 2});
    if (op <= OPERATOR_REMAINDER)
        return translate_arithmetic(t, op, codes[0], codes[1]);
    if (op != OPERATOR_IN && op != OPERATOR_NOT_IN)
        return code_typed(translate_comparison(t, op, codes[0], codes[1]), KIND_BOOL);
    Code found = FORM(t, "in", 0, type_box(t, codes[0]), type_box(t, codes[1]));
    return code_typed(op == OPERATOR_IN ? found : FORM(t, "not", 0, found), KIND_BOOL);
}

Code translate_negation(Translator *t, const Node *node) {
    Code operand = translate_expression(t, node->operand);
    type_learn(t, &t->has_negatives);
    if (type_is_number(operand.type) || operand.type.kind == KIND_UNKNOWN)
        return code_typed(FORM(t, "negate", 0, operand), operand.type.kind);
    return code_typed(FORM(t, "negate", TAG_VALUE, type_box(t, operand)), KIND_VALUE);
}
