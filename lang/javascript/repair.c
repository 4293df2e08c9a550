/*
 * The grammar lets `await` be a name, and so may take `await (async () => {})()` for a call of a
 * function `await`, whose result is called in turn. This puts such phrases right.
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

void repair_await(Script *script, Phrase *expression) {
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
