/*
 * Where tree-sitter's grammar is looser than the language. It takes operands that need parentheses,
 * as in `-x = 1`. And it lets `await` be a name, so it may take `await (async () => {})()` for a
 * call of a function `await`, whose result is called in turn.
 */
#include "lang/javascript/script.h"

static bool is_await_name(const Phrase *phrase) {
    return phrase_is(phrase, "identifier") && phrase_reads(phrase, "await");
}

static bool begins_link(const Phrase *phrase) {
    return is_link(phrase->parent) && phrase->parent->first == phrase;
}

static void adopt_children(Phrase *phrase) {
    for (Phrase *child = phrase->first; child; child = child->next)
        child->parent = phrase;
}

/* `await (a)` becomes `(a)`, and `await [a]` becomes `[a]`. Returns false for anything else. */
static bool drop_await(Phrase *link) {
    Phrase *arguments = link->first->next;
    if (phrase_is(arguments, "[")) {
        Phrase *items = arguments->next;
        link->type = "array";
        link->first = phrase_is(items, "sequence_expression") ? items->first : arguments;
        items->field = "";
        adopt_children(link);
        return true;
    }
    if (!phrase_is(arguments, "arguments") || phrase_count_parts(arguments) != 1 ||
        phrase_child(arguments, ","))
        return false;
    link->type = "parenthesized_expression";
    link->first = arguments->first;
    adopt_children(link);
    return true;
}

static void repair_await(Script *script, Phrase *expression) {
    if (!is_link(expression) || begins_link(expression))
        return;
    Phrase *link = expression;
    while (is_link(link->first))
        link = link->first;
    Phrase *keyword = link->first;
    if (!is_await_name(keyword) || !drop_await(link))
        return;
    Phrase *operand = pool_copy(&script->reader->pool, expression, sizeof *expression);
    adopt_children(operand);
    operand->field = keyword->field = "";
    operand->next = NULL;
    keyword->type = "await";
    keyword->is_token = true;
    keyword->next = operand;
    expression->type = "await_expression";
    expression->first = keyword;
    adopt_children(expression);
}

/* Whether it binds more loosely than any operator. */
static bool is_loosest(const Phrase *operand) {
    return phrase_is(operand, "arrow_function") || phrase_is(operand, "yield_expression") ||
           phrase_is(operand, "assignment_expression") ||
           phrase_is(operand, "augmented_assignment_expression");
}

static bool is_operation(const Phrase *phrase) {
    return phrase_is(phrase, "binary_expression") || phrase_is(phrase, "unary_expression") ||
           phrase_is(phrase, "update_expression") || phrase_is(phrase, "await_expression");
}

static bool needs_parentheses(const Phrase *operand) {
    const Phrase *parent = operand->parent;
    bool is_head = begins_link(operand) || phrase_is(parent, "new_expression");
    if (is_loosest(operand))
        return is_head || is_operation(parent) ||
               (phrase_is(parent, "ternary_expression") && parent->first == operand);
    if (!phrase_is(operand, "object") && !phrase_is(operand, "class") &&
        !phrase_is(operand, "function_expression") && !phrase_is(operand, "generator_function"))
        return is_head && is_operation(operand);
    while (parent->text == operand->text && parent->parent &&
           !phrase_is(parent, "expression_statement"))
        parent = parent->parent;
    return parent->text == operand->text && phrase_is(parent, "expression_statement");
}

void check_grammar(Script *script, Phrase *phrase) {
    repair_await(script, phrase);
    if (phrase->parent && needs_parentheses(phrase))
        reject(script->reader, phrase, "this needs parentheses around it");
}
