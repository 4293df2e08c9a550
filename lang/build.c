#include "lang/build.h"

#include <ctype.h>
#include <string.h>

Node *build_node(Parser *parser, Node node) {
    Node *built = program_add_node(parser->program, node);
    if (built->height > TREE_MAX_DEPTH)
        syntax_too_deep(parser, node.at);
    return built;
}

Node *build_name(Parser *parser, Position at, const char *text, size_t length) {
    Names *names = &parser->program->names;
    uint32_t id = names_intern(names, text, length);
    return build_node(parser,
                      (Node){NODE_NAME, at, .name = {.text = names_text(names, id), .id = id}});
}

NodeList build_append(Parser *parser, NodeList list, Node *node) {
    return program_append(parser->program, list, node);
}

NodeList build_concatenate(Parser *parser, NodeList list, NodeList more) {
    for (uint32_t i = 0; i < more.count; i++)
        list = build_append(parser, list, more.items[i]);
    return list;
}

static NodeList list_of(Parser *parser, Node *node) {
    return build_append(parser, (NodeList){0}, node);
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

static Node *string_of_name(Parser *parser, const Node *name) {
    const char *text = name->name.text;
    return build_node(parser, (Node){NODE_STRING, name->at, .string = {text, strlen(text)}});
}

Node *build_field(Parser *parser, Position at, Node *object, const Node *name) {
    return build_node(parser,
                      (Node){NODE_FIELD, at, .index = {object, string_of_name(parser, name)}});
}

Node *build_record(Parser *parser, Position at, NodeList fields) {
    NodeList pairs = {0};
    Names seen = {0};
    for (uint32_t i = 0; i < fields.count; i++) {
        Node *name = string_of_name(parser, fields.items[i]->assign.target);
        if (names_intern(&seen, name->string.bytes, name->string.length) != i)
            syntax_error(parser, name->at, "two fields are named `%s`", name->string.bytes);
        names_intern(&parser->program->fields, name->string.bytes, name->string.length);
        pairs =
            build_append(parser, build_append(parser, pairs, name), fields.items[i]->assign.value);
    }
    names_free(&seen);
    return build_node(parser, (Node){NODE_RECORD, at, .list = pairs});
}

/* Which method or field `x.f()` calls is settled later, in members.c. */
Node *build_call(Parser *parser, Position at, Node *callee, NodeList arguments, NodeList named) {
    if (callee->kind != NODE_FIELD || callee->parenthesised)
        return build_node(parser, (Node){NODE_CALL, at, .call = {callee, arguments, named, NULL}});
    if (named.count > 0)
        syntax_error(parser, named.items[0]->at, BY_PLACE_ADVICE,
                     named.items[0]->assign.target->name.text);
    const Node *field = callee->index.index;
    const Node *name = build_name(parser, field->at, field->string.bytes, field->string.length);
    if (strcmp(name->name.text, "then") == 0 && arguments.count == 1 &&
        arguments.items[0]->kind == NODE_FUNCTION &&
        arguments.items[0]->function->parameters.count == 0)
        parser->bare_callbacks = build_append(parser, parser->bare_callbacks, arguments.items[0]);
    return build_node(parser, (Node){NODE_FIELD_CALL, at,
                                     .method_call = {.receiver = callee->index.object,
                                                     .arguments = arguments,
                                                     .name = name}});
}

/* Leaves only the parameter's name in its place. */
static void read_parameter(Parser *parser, Function *function, Node **place) {
    Diagnostics *diagnostics = parser->diagnostics;
    Node *parameter = *place;
    if (parameter->kind == NODE_ASSIGN) {
        Node *value = parameter->assign.value;
        if (!node_is_literal(value))
            diagnostics_error(diagnostics, value->at,
                              "a default is `none`, a boolean, a number or a string, written out; "
                              "for any other, write `none` and test for it");
        function->defaults = build_append(parser, function->defaults, value);
        *place = parameter->assign.target;
    } else if (function->defaults.count > 0) {
        diagnostics_error(diagnostics, parameter->at,
                          "`%s` needs a default, since a parameter before it has one",
                          parameter->name.text);
    } else if (parameter->name.is_isolated) {
        if (function->isolated || !function->is_async)
            diagnostics_error(diagnostics, parameter->at, "%s",
                              function->is_async
                                  ? "a function can have only one `isolated` parameter"
                                  : "only an async function can have an `isolated` parameter");
        function->isolated = parameter;
        program_note_use(parser->program, FEATURE_ISOLATED, parameter->at, NULL);
    }
}

static Node *build_function(Parser *parser, Span span, Function function) {
    function.at = span.at;
    function.last_line = span.last_line;
    for (uint32_t i = 0; i < function.parameters.count; i++)
        read_parameter(parser, &function, &function.parameters.items[i]);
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
    if (target->kind == NODE_NAME || target->kind == NODE_INDEX || target->kind == NODE_FIELD)
        return;
    parser->misshapen = true;
    const char *advice = "only a name, `list[index]` or `record.field` can be assigned";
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

/* It is "item" with more underscores after it than that word has anywhere in the source. */
static const char *spell_unused_name(Parser *parser) {
    static const char STEM[] = "item";
    const size_t stem = sizeof STEM - 1;
    const Source *source = parser->source;
    size_t length = stem;
    for (size_t start = 0; start + stem <= source->length; start++) {
        if (memcmp(source->bytes + start, STEM, stem) != 0)
            continue;
        size_t end = start + stem;
        while (end < source->length && source->bytes[end] == '_')
            end++;
        bool goes_on = end < source->length && isalnum((unsigned char)source->bytes[end]);
        if (!goes_on && length <= end - start)
            length = end - start + 1;
    }
    char *name = pool_alloc(&parser->program->pool, length + 1);
    memset(name, '_', length);
    memcpy(name, STEM, stem);
    name[length] = '\0';
    return name;
}

static Node *build_unused_name(Parser *parser, Position at) {
    if (!parser->unused_name)
        parser->unused_name = spell_unused_name(parser);
    return build_name(parser, at, parser->unused_name, strlen(parser->unused_name));
}

void build_callback_parameters(Parser *parser) {
    if (program_has_field(parser->program, "then"))
        return;
    for (uint32_t i = 0; i < parser->bare_callbacks.count; i++) {
        Function *callback = parser->bare_callbacks.items[i]->function;
        callback->parameters = list_of(parser, build_unused_name(parser, callback->at));
    }
}

Node *build_for(Parser *parser, Position at, bool is_async, NodeList variables, Node *sequence,
                NodeList body) {
    Node *item = variables.items[0];
    if (variables.count > 1) {
        item = build_unused_name(parser, item->at);
        Node *unpack = build_node(parser, (Node){NODE_UNPACK, item->at,
                                                 .unpack = {variables, build_node(parser, *item)}});
        body = build_concatenate(parser, list_of(parser, unpack), body);
    }
    return build_node(parser, (Node){NODE_FOR, at,
                                     .loop = {is_async, item, sequence, body,
                                              variables.count > 1 ? variables : (NodeList){0}}});
}

Node *build_try(Parser *parser, Position at, NodeList body, NodeList clauses,
                const NodeList *finally) {
    Node node = {NODE_TRY, at, .try_block = {.body = body, .clauses = clauses}};
    if (finally) {
        node.try_block.has_finally = true;
        node.try_block.finally = *finally;
    }
    /* An `except` on the next line gets the better message. */
    if (!finally && clauses.count == 0 && !token_is(&parser->line.tokens.items[0], "except"))
        diagnostics_error(parser->diagnostics, at, "this `try` needs a `catch` or a `finally`");
    return build_node(parser, node);
}

Node *build_try_expression(Parser *parser, Position at, Node *body, const Node *clause,
                           Node *handler) {
    if (clause->clause.filter.is_star)
        syntax_error(parser, clause->at, "`catch*` needs a `try` statement, with blocks");
    return build_node(parser, (Node){NODE_TRY_EXPRESSION, at,
                                     .try_expression = {body, clause->clause.variable, handler,
                                                        clause->clause.filter}});
}
