/*
 * Loops that only waste time, as lessons on the event loop have: `for (let i = 0; i < 1e9; i++) {}`
 * and `while (Date.now() < end) {}`. They block the thread instead of taking all their turns.
 */
#include "lang/javascript/script.h"

static bool is_empty(const Phrase *body) {
    return phrase_is(body, "empty_statement") ||
           (phrase_is(body, "statement_block") && !phrase_first_part(body));
}

/* The variable of `i++` or `i += 1`, or NULL. */
static Phrase *incremented(const Phrase *step) {
    if (phrase_is(step, "update_expression") && phrase_child(step, "++"))
        return phrase_field(step, "argument");
    bool adds_one = phrase_is(step, "augmented_assignment_expression") &&
                    phrase_child(step, "+=") && phrase_reads(phrase_field(step, "right"), "1");
    return adds_one ? phrase_field(step, "left") : NULL;
}

static const Local *variable_of(const Script *script, const Phrase *expression) {
    return phrase_is(expression, "identifier") ? local_named(script, expression) : NULL;
}

static void skip_counting(Script *script, const Phrase *test, const Phrase *step, NodeList *out) {
    Phrase *counter = incremented(step);
    Phrase *limit = phrase_field(test, "right");
    const Local *variable = variable_of(script, counter);
    if (!variable || variable->declared == DECLARED_CONST ||
        !(phrase_child(test, "<") || phrase_child(test, "<=")) ||
        variable != variable_of(script, phrase_field(test, "left")) ||
        !(phrase_is(limit, "number") || variable_of(script, limit)))
        return;
    Node *count = read_variable(script, counter);
    Node *last = CALL(script->reader, test, "skip_counting", count, read_expression(script, limit));
    list_add(script->reader, out, assign_variable(script, counter, last));
}

void skip_idle_turns(Script *script, Phrase *loop, NodeList *out) {
    const Phrase *step = phrase_field(loop, "increment");
    if (step && is_empty(phrase_field(loop, "body")))
        skip_counting(script, phrase_field(loop, "condition"), step, out);
}

/* Whether it has `Date.now()`, `new Date()` or `performance.now()` in it. */
static bool reads_clock(const Script *script, const Phrase *expression) {
    if (phrase_is(expression, "identifier"))
        return (phrase_reads(expression, "Date") || phrase_reads(expression, "performance")) &&
               !local_named(script, expression);
    FOR_EACH_PART(part, expression)
        if (!is_function_phrase(part) && reads_clock(script, part))
            return true;
    return false;
}

void skip_idle_while(Script *script, Phrase *loop, NodeList *body, NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *test = bare(phrase_field(loop, "condition"));
    const Phrase *statement = phrase_field(loop, "body");
    if (is_empty(statement) && reads_clock(script, test)) {
        Node *wait = make_named(reader, loop, "wait_for_clock");
        add_effect(script, loop, make_call(reader, loop, wait, (NodeList){0}), body);
        return;
    }
    if (phrase_is(statement, "statement_block") && phrase_count_parts(statement) == 1)
        statement = phrase_first_part(statement);
    if (phrase_is(statement, "expression_statement"))
        skip_counting(script, test, phrase_first_part(statement), out);
}
