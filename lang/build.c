#include "lang/build.h"

#include <string.h>

#include "base/suggest.h"
#include "lang/foreign_syntax.h"

static void rise_above(Node *child, void *context) {
    Node *parent = context;
    parent->may_assign |= child->may_assign;
    if (parent->height <= child->height && child->height <= TREE_MAX_DEPTH)
        parent->height = child->height + 1;
}

Node *build_node(Parser *parser, Node node) {
    node.height = 1;
    node.may_assign = node.kind == NODE_TRY_EXPRESSION ||
                      (node.kind == NODE_NAME && strcmp(node.name.text, "drop") == 0);
    node_visit_children(&node, rise_above, &node);
    if (node.kind == NODE_FUNCTION)
        for (uint32_t i = 0; i < node.function->body.count; i++)
            rise_above(node.function->body.items[i], &node);
    if (node.height > TREE_MAX_DEPTH)
        syntax_too_deep(parser, node.at);
    return pool_copy(&parser->program->pool, &node, sizeof node);
}

Node *build_name(Parser *parser, Position at, const char *text, size_t length) {
    Names *names = &parser->program->names;
    uint32_t id = names_intern(names, text, length);
    return build_node(parser,
                      (Node){NODE_NAME, at, .name = {.text = names_text(names, id), .id = id}});
}

/* A list's capacity is its count, rounded up to a power of two. */
NodeList build_append(Parser *parser, NodeList list, Node *node) {
    if ((list.count & (list.count - 1)) == 0) {
        size_t capacity = list.count > 0 ? 2 * (size_t)list.count : 1;
        Node **items = pool_alloc(&parser->program->pool, capacity * sizeof(Node *));
        if (list.count > 0)
            memcpy(items, list.items, list.count * sizeof(Node *));
        list.items = items;
    }
    list.items[list.count++] = node;
    return list;
}

NodeList build_concatenate(Parser *parser, NodeList list, NodeList more) {
    for (uint32_t i = 0; i < more.count; i++)
        list = build_append(parser, list, more.items[i]);
    return list;
}

static NodeList list_of(Parser *parser, Node *node) {
    return build_append(parser, (NodeList){0}, node);
}

/* Stands in for a node that had an error. */
static Node *placeholder(Parser *parser, Position at) {
    return build_node(parser, (Node){.kind = NODE_NONE, .at = at});
}

Node *build_negation(Parser *parser, Position at, Node *operand) {
    if (operand->kind == NODE_INTEGER && operand->integer != INT64_MIN)
        return build_node(parser, (Node){NODE_INTEGER, at, .integer = -operand->integer});
    if (operand->kind == NODE_FLOAT)
        return build_node(parser, (Node){NODE_FLOAT, at, .real = -operand->real});
    return build_node(parser, (Node){NODE_NEGATE, at, .operand = operand});
}

Node *build_comparison(Parser *parser, Position at, Operator op, Node *left, Node *right) {
    if (left->kind == NODE_BINARY && !left->parenthesised && left->binary.op >= OPERATOR_EQUAL &&
        left->binary.op <= OPERATOR_NOT_IN)
        syntax_error(parser, at, "comparisons do not chain; write `a %s b and b %s c`",
                     operator_spelling(left->binary.op), operator_spelling(op));
    return build_node(parser, (Node){NODE_BINARY, at, .binary = {op, left, right}});
}

bool build_check_arguments(Diagnostics *diagnostics, Position at, const char *name, uint32_t given,
                           uint32_t min, uint32_t max) {
    if (given >= min && given <= max)
        return true;
    Text wanted = {0};
    if (max == 0)
        text_add(&wanted, "no arguments");
    else if (min == max || max == ARGUMENTS_UNLIMITED)
        text_printf(&wanted, "%s%u argument%s", min == max ? "" : "at least ", (unsigned)min,
                    min == 1 ? "" : "s");
    else
        text_printf(&wanted, "%u %s %u arguments", (unsigned)min, max == min + 1 ? "or" : "to",
                    (unsigned)max);
    diagnostics_error(diagnostics, at, "`%s` takes %s, but is given %u", name, wanted.bytes,
                      (unsigned)given);
    text_free(&wanted);
    return false;
}

static void report_unknown_method(Diagnostics *diagnostics, const Node *name) {
    const char *text = name->name.text;
    Suggestion suggestion = {.word = text};
    suggest_offer(&suggestion, "cancel");
    for (int method = 0; method < METHOD_COUNT; method++)
        suggest_offer(&suggestion, method_signature((Method)method)->spelling);

    const char *advice = foreign_advice_for_word(text);
    if (strcmp(text, "join") == 0)
        diagnostics_error(diagnostics, name->at,
                          "`join` is not a method; write `await t` for a task, or `+` for text");
    else if (builtin_find(text) != BUILTIN_COUNT)
        diagnostics_error(diagnostics, name->at, "`%s` is not a method; write `%s(...)`", text,
                          text);
    else if (advice)
        diagnostics_error(diagnostics, name->at, "unknown method `%s`; %s", text, advice);
    else if (suggestion.best)
        diagnostics_error(diagnostics, name->at, "unknown method `%s`; did you mean `%s`?", text,
                          suggestion.best);
    else
        diagnostics_error(diagnostics, name->at, "unknown method `%s`", text);
}

Node *build_method_call(Parser *parser, Position at, Node *receiver, const Node *name,
                        NodeList arguments) {
    const char *text = name->name.text;
    if (strcmp(text, "cancel") == 0) {
        build_check_arguments(parser->diagnostics, name->at, text, arguments.count, 0, 0);
        return build_node(parser, (Node){NODE_CANCEL, at, .operand = receiver});
    }
    Method method = method_find(text);
    if (method == METHOD_COUNT) {
        report_unknown_method(parser->diagnostics, name);
        return placeholder(parser, at);
    }
    const Signature *signature = method_signature(method);
    build_check_arguments(parser->diagnostics, name->at, text, arguments.count,
                          signature->min_arguments, signature->max_arguments);
    return build_node(parser,
                      (Node){NODE_METHOD_CALL, at, .method_call = {method, receiver, arguments}});
}

static Node *build_function(Parser *parser, Span span, Function function) {
    function.at = span.at;
    function.last_line = span.last_line;
    Function *stored = pool_copy(&parser->program->pool, &function, sizeof function);
    return build_node(parser, (Node){NODE_FUNCTION, span.at, .function = stored});
}

Node *build_anonymous(Parser *parser, Span span, bool is_async, NodeList parameters, Node *result) {
    NodeList body =
        list_of(parser, build_node(parser, (Node){NODE_RETURN, result->at, .operand = result}));
    return build_function(parser, span,
                          (Function){.is_async = is_async, .parameters = parameters, .body = body});
}

Node *build_print_function(Parser *parser, Span span) {
    static const char PARAMETER[] = "value";
    Node *parameter = build_name(parser, span.at, PARAMETER, sizeof PARAMETER - 1);
    NodeList values = list_of(parser, build_node(parser, *parameter));
    Node *print = build_node(parser, (Node){NODE_PRINT, span.at, .list = values});
    return build_anonymous(parser, span, false, list_of(parser, parameter), print);
}

Node *build_declaration(Parser *parser, Span span, bool is_async, Node *name, NodeList parameters,
                        NodeList body) {
    Function function = {
        .name = name->name.text, .is_async = is_async, .parameters = parameters, .body = body};
    Node *value = build_function(parser, span, function);
    return build_node(parser,
                      (Node){NODE_DECLARE, span.at, .assign = {.target = name, .value = value}});
}

Node *build_expression_statement(Parser *parser, Position at, NodeList expressions) {
    Node *first = expressions.items[0];
    NodeList rest = {expressions.items + 1, expressions.count - 1};
    if (rest.count > 0 && first->kind == NODE_PRINT && !first->parenthesised) {
        NodeList values = build_concatenate(parser, first->list, rest);
        first = build_node(parser, (Node){NODE_PRINT, at, .list = values});
    } else if (rest.count > 0) {
        syntax_error(parser, rest.items[0]->at, "statements are separated by `;`, not `,`");
    }
    return build_node(parser, (Node){NODE_EXPRESSION, at, .operand = first});
}

static void check_target(Parser *parser, const Node *target) {
    if (target->kind == NODE_NAME || target->kind == NODE_INDEX)
        return;
    parser->misshapen = true;
    const char *advice = "only a name or `list[index]` can be assigned";
    if (target->kind == NODE_LIST)
        advice = "to unpack a list, write `a, b = list`";
    else if (target->kind == NODE_FUNCTION)
        advice = "an anonymous function is one expression; to assign, write a named `fn`";
    syntax_error(parser, target->at, "%s", advice);
}

Node *build_assignment(Parser *parser, Position at, NodeList targets, NodeList values) {
    for (uint32_t i = 0; i < targets.count; i++)
        check_target(parser, targets.items[i]);
    Node *value = values.items[0];
    if (values.count > 1) {
        if (targets.count == 1)
            syntax_error(parser, value->at, "there are no tuples; write a list, `[a, b]`");
        else if (targets.count != values.count)
            syntax_error(parser, value->at, "%u values cannot be assigned to %u targets",
                         (unsigned)values.count, (unsigned)targets.count);
        value = build_node(parser, (Node){NODE_LIST, value->at, .list = values});
    }
    if (targets.count > 1)
        return build_node(parser, (Node){NODE_UNPACK, at, .unpack = {targets, value}});
    return build_node(
        parser, (Node){NODE_ASSIGN, at, .assign = {.target = targets.items[0], .value = value}});
}

Node *build_update(Parser *parser, Position at, Operator op, Node *target, Node *value) {
    check_target(parser, target);
    return build_node(parser, (Node){NODE_UPDATE, at, .assign = {op, target, value}});
}

Node *build_try(Parser *parser, const Node *head, const NodeList *finally) {
    Node node = *head;
    if (finally) {
        node.try_block.has_finally = true;
        node.try_block.finally = *finally;
    }
    /* An `except` on the next line gets the better message. */
    if (!finally && !node.try_block.has_catch && !token_is(&parser->line.tokens.items[0], "except"))
        diagnostics_error(parser->diagnostics, node.at,
                          "this `try` needs a `catch` or a `finally`");
    return build_node(parser, node);
}
