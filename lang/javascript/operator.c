/* Unary and binary operators, and conditions. */
#include "lang/javascript/script.h"

typedef struct {
    const char *spelling;
    const char *function; /* of the library */
    bool gives_boolean, is_negated;
} Operation;

/* Those that are not listed are `calculate`'s. */
static const Operation *find_operation(const char *spelling) {
    static const Operation operations[] = {
        {"+", "add", false, false},
        {"-", "subtract", false, false},
        {"===", "strictly_equal", true, false},
        {"!==", "strictly_equal", true, true},
        {"==", "loosely_equal", true, false},
        {"!=", "loosely_equal", true, true},
        {"<", "less", true, false},
        {">", "greater", true, false},
        {"<=", "at_most", true, false},
        {">=", "at_least", true, false},
        {"instanceof", "is_instance", true, false},
        {"in", "is_in", true, false},
    };
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (strcmp(operations[i].spelling, spelling) == 0)
            return &operations[i];
    return NULL;
}

Node *make_operation(Script *script, const Phrase *at, const char *spelling, Node *left,
                     Node *right) {
    Reader *reader = script->reader;
    const Operation *operation = find_operation(spelling);
    if (!operation)
        return CALL(reader, at, "calculate", left, make_string(reader, at, spelling), right);
    Node *result = CALL(reader, at, operation->function, left, right);
    return operation->is_negated ? make_unary(reader, at, NODE_NOT, result) : result;
}

Node *make_goes_on(Script *script, const Phrase *at, const char *spelling, Node *left) {
    Reader *reader = script->reader;
    Node *test = CALL(reader, at, spelling[0] == '?' ? "is_nullish" : "truthy", left);
    return spelling[0] == '|' ? make_unary(reader, at, NODE_NOT, test) : test;
}

static const char *operator_of(const Phrase *expression) {
    const Phrase *operator= phrase_field(expression, "operator");
    return operator? operator->type : "";
}

static bool is_and_or(const Phrase *expression) {
    return strcmp(operator_of(expression), "&&") == 0 || strcmp(operator_of(expression), "||") == 0;
}

static bool is_coalescing(const Phrase *expression) {
    return strcmp(operator_of(expression), "??") == 0;
}

/* The grammar takes these, but the language asks for parentheses. */
static void check_grouping(Script *script, const Phrase *binary) {
    const Phrase *left = phrase_field(binary, "left");
    const Phrase *right = phrase_field(binary, "right");
    bool mixes = is_coalescing(binary) && (is_and_or(left) || is_and_or(right));
    bool negates_base =
        strcmp(operator_of(binary), "**") == 0 &&
        (phrase_is(left, "unary_expression") || phrase_is(left, "await_expression"));
    if (mixes || negates_base)
        reject(script->reader, binary, "this needs parentheses");
}

static Node *read_logical(Script *script, Phrase *binary) {
    Reader *reader = script->reader;
    const Phrase *at = phrase_field(binary, "operator");
    NodeList steps = {0};
    Symbol *left = hold(script, at, read_expression(script, phrase_field(binary, "left")), &steps);
    Node *goes_on = make_goes_on(script, at, at->type, make_read(reader, at, left));
    Node *right = read_expression(script, phrase_field(binary, "right"));
    return make_sequence(reader, at, steps,
                         make_choice(reader, at, goes_on, right, make_take(reader, at, left)));
}

bool is_random_call(const Script *script, const Phrase *expression) {
    return phrase_is(expression, "call_expression") &&
           is_builtin_member(script, phrase_field(expression, "function"), "Math", "random") &&
           phrase_reads(phrase_field(expression, "arguments"), "()");
}

/* `Math.random() < 0.5` has just two results, so a search can try them all. Or else NULL. */
static Node *read_chance(Script *script, Phrase *binary) {
    Reader *reader = script->reader;
    const char *spelling = operator_of(binary);
    Phrase *right = phrase_field(binary, "right");
    bool is_order = (spelling[0] == '<' || spelling[0] == '>') && spelling[1] != spelling[0];
    if (!is_order || !is_random_call(script, phrase_field(binary, "left")) ||
        !phrase_is(right, "number"))
        return NULL;
    Node *is_below = CALL(reader, binary, "is_random_below", read_number(script, right));
    return spelling[0] == '<' ? is_below : make_unary(reader, binary, NODE_NOT, is_below);
}

Node *read_binary(Script *script, Phrase *binary) {
    const Phrase *at = phrase_field(binary, "operator");
    Phrase *left = phrase_field(binary, "left");
    check_grouping(script, binary);
    if (is_and_or(binary) || is_coalescing(binary))
        return read_logical(script, binary);
    Node *chance = read_chance(script, binary);
    if (chance)
        return chance;
    bool is_private = phrase_is(left, "private_property_identifier");
    Node *first = is_private ? read_private_name(script, left) : read_expression(script, left);
    Node *second = read_expression(script, phrase_field(binary, "right"));
    return is_private ? CALL(script->reader, at, "has_private", first, second)
                      : make_operation(script, at, at->type, first, second);
}

Node *read_condition(Script *script, Phrase *expression) {
    Reader *reader = script->reader;
    expression = bare(expression);
    const char *spelling = operator_of(expression);
    if (is_and_or(expression)) {
        Node *left = read_condition(script, phrase_field(expression, "left"));
        Node *right = read_condition(script, phrase_field(expression, "right"));
        return make_binary(reader, expression, spelling[0] == '&' ? OPERATOR_AND : OPERATOR_OR,
                           left, right);
    }
    const Operation *operation = find_operation(spelling);
    Node *value = read_expression(script, expression);
    bool is_boolean = value->kind == NODE_BOOLEAN || value->kind == NODE_NOT ||
                      (operation && operation->gives_boolean);
    return is_boolean ? value : CALL(reader, expression, "truthy", value);
}

static Node *read_delete(Script *script, Phrase *target) {
    Reader *reader = script->reader;
    Phrase *property = phrase_field(target, "property");
    Phrase *index = phrase_field(target, "index");
    if ((!phrase_is(property, "property_identifier") && !index) || is_optional_chain(target))
        return refuse(reader, target, "this use of `delete`");
    Node *object = read_expression(script, phrase_field(target, "object"));
    Node *key = index ? read_expression(script, index) : read_key(script, property);
    return CALL(reader, target, "delete_property", object, key,
                make_boolean(reader, target, script->is_strict));
}

/* A name that nothing has declared is no error here. */
static Node *read_typeof(Script *script, Phrase *operand) {
    Reader *reader = script->reader;
    Node *value = read_expression(script, operand);
    bool is_global = phrase_is(operand, "identifier") && !local_named(script, operand) &&
                     value->kind == NODE_CALL && value->call.arguments.count == 1;
    return is_global ? CALL(reader, operand, "type_of_global", value->call.arguments.items[0])
                     : CALL(reader, operand, "type_of", value);
}

Node *read_unary(Script *script, Phrase *unary) {
    Reader *reader = script->reader;
    const char *spelling = operator_of(unary);
    Phrase *operand = bare(phrase_field(unary, "argument"));
    if (strcmp(spelling, "!") == 0)
        return make_unary(reader, unary, NODE_NOT, read_condition(script, operand));
    if (strcmp(spelling, "delete") == 0)
        return read_delete(script, operand);
    if (strcmp(spelling, "typeof") == 0)
        return read_typeof(script, operand);
    if (strcmp(spelling, "void") == 0) {
        NodeList steps = {0};
        read_effect(script, operand, &steps);
        return make_sequence(reader, unary, steps, make_none(reader, unary));
    }
    Node *value = read_expression(script, operand);
    if (spelling[0] == '-' && value->kind == NODE_INTEGER && value->integer != 0)
        return make_integer(reader, unary, -value->integer);
    return CALL(reader, unary,
                spelling[0] == '-'   ? "negate"
                : spelling[0] == '+' ? "positive"
                                     : "complement",
                value);
}
