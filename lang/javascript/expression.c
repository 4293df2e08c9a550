/* Expressions: the simple ones, and the way to the rest. */
#include "lang/javascript/script.h"

void add_effect(Script *script, const Phrase *at, Node *node, NodeList *out) {
    list_add(script->reader, out, make_unary(script->reader, at, NODE_EXPRESSION, node));
}

static Node *read_constant(Script *script, Phrase *constant) {
    if (phrase_is(constant, "undefined"))
        return make_none(script->reader, constant);
    if (phrase_is(constant, "null"))
        return make_named(script->reader, constant, "NULL");
    return make_boolean(script->reader, constant, phrase_is(constant, "true"));
}

static Node *read_identifier(Script *script, Phrase *identifier) {
    return read_variable(script, identifier);
}

Node *read_this(Script *script, Phrase *at) {
    Reader *reader = script->reader;
    Local *this = find_local(script, "this");
    if (!this && script->is_module)
        return make_none(reader, at);
    if (!this)
        return make_call(reader, at, make_named(reader, at, "exports_object"), (NodeList){0});
    Node *value = make_read(reader, at, this->symbol);
    const Home *home = &script->body->home;
    return home->is_constructor && home->is_derived ? CALL(reader, at, "initialized_this", value)
                                                    : value;
}

static Node *read_meta_property(Script *script, Phrase *property) {
    if (!phrase_is(property->first, "new") || !script->body->home.is_constructor)
        return refuse(script->reader, property, "this use of `%s`",
                      text_of(script->reader, property));
    return make_read(script->reader, property, find_local(script, "new.target")->symbol);
}

static Node *read_sequence(Script *script, Phrase *sequence) {
    NodeList steps = {0};
    Phrase *part = phrase_first_part(sequence);
    for (; phrase_next_part(part); part = phrase_next_part(part))
        read_effect(script, part, &steps);
    return make_sequence(script->reader, sequence, steps, read_expression(script, part));
}

static Node *read_ternary(Script *script, Phrase *ternary) {
    Node *condition = read_condition(script, phrase_field(ternary, "condition"));
    Node *then = read_expression(script, phrase_field(ternary, "consequence"));
    Node *otherwise = read_expression(script, phrase_field(ternary, "alternative"));
    return make_choice(script->reader, ternary, condition, then, otherwise);
}

Node *make_await(Script *script, const Phrase *at, Node *value) {
    return make_unary(script->reader, at, NODE_AWAIT, CALL(script->reader, at, "awaitable", value));
}

static Node *read_await(Script *script, Phrase *await) {
    Phrase *operand = phrase_first_part(await);
    if (!script->body->is_async)
        return reject(script->reader, await, "`await` is only valid in an async function");
    Node *value = read_expression(script, operand);
    return is_async_call(script, operand) ? make_unary(script->reader, await, NODE_AWAIT, value)
                                          : make_await(script, await, value);
}

static Node *read_regex(Script *script, Phrase *regex) {
    Reader *reader = script->reader;
    const Phrase *flags = phrase_field(regex, "flags");
    return CALL(reader, regex, "new_regex",
                make_string(reader, regex, text_of(reader, phrase_field(regex, "pattern"))),
                make_string(reader, regex, flags ? text_of(reader, flags) : ""));
}

Node *read_named(Script *script, Phrase *expression, const char *name) {
    static const struct {
        const char *type;
        ExpressionReader *read;
    } readers[] = {
        {"identifier", read_identifier},
        {"string", read_string},
        {"number", read_number},
        {"call_expression", read_chain},
        {"member_expression", read_chain},
        {"subscript_expression", read_chain},
        {"binary_expression", read_binary},
        {"unary_expression", read_unary},
        {"await_expression", read_await},
        {"new_expression", read_new},
        {"template_string", read_template},
        {"array", read_items},
        {"object", read_object},
        {"assignment_expression", read_assignment},
        {"augmented_assignment_expression", read_compound_assignment},
        {"update_expression", read_update},
        {"ternary_expression", read_ternary},
        {"sequence_expression", read_sequence},
        {"yield_expression", read_yield},
        {"this", read_this},
        {"true", read_constant},
        {"false", read_constant},
        {"null", read_constant},
        {"undefined", read_constant},
        {"meta_property", read_meta_property},
        {"regex", read_regex},
    };
    expression = bare(expression);
    if (is_function_phrase(expression))
        return read_function(script, expression, name, NULL);
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (phrase_is(expression, readers[i].type))
            return readers[i].read(script, expression);
    if (phrase_is(expression, "class"))
        return read_class(script, expression, name);
    return refuse_phrase(script->reader, expression);
}

Node *read_expression(Script *script, Phrase *expression) {
    return read_named(script, expression, "");
}

void read_effect(Script *script, Phrase *expression, NodeList *out) {
    expression = bare(expression);
    if (phrase_is(expression, "assignment_expression"))
        read_assignment_effect(script, expression, out);
    else if (phrase_is(expression, "update_expression"))
        read_update_effect(script, expression, out);
    else
        add_effect(script, expression, read_expression(script, expression), out);
}

/* Names, dots and calls, as in "a.b(...).c". */
static bool add_description(Text *text, const Phrase *expression) {
    if (phrase_is(expression, "identifier") || phrase_is(expression, "this")) {
        text_append(text, expression->text, expression->length);
        return true;
    }
    if (phrase_is(expression, "call_expression") && !phrase_child(expression, "optional_chain")) {
        bool is_known = add_description(text, phrase_field(expression, "function"));
        text_add(text, "(...)");
        return is_known;
    }
    const Phrase *property = phrase_field(expression, "property");
    if (!phrase_is(property, "property_identifier") ||
        !add_description(text, phrase_field(expression, "object")))
        return false;
    text_add(text, phrase_child(expression, "optional_chain") ? "?." : ".");
    text_append(text, property->text, property->length);
    return true;
}

Node *describe(Script *script, const Phrase *expression) {
    Text text = {0};
    Node *node = add_description(&text, expression) ? make_text(script->reader, expression, &text)
                                                    : make_none(script->reader, expression);
    text_free(&text);
    return node;
}
