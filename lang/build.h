/* Makes the grammar's nodes, and reports what is wrong within one. Private to lang/. */
#ifndef AWAITLAB_LANG_BUILD_H
#define AWAITLAB_LANG_BUILD_H

#include "lang/syntax.h"

/* Copies a node into the program, and checks its height. */
Node *build_node(Parser *parser, Node node);
Node *build_name(Parser *parser, Position at, const char *text, size_t length);

/* Both use up `list`, and take constant time an item. */
NodeList build_append(Parser *parser, NodeList list, Node *node);
NodeList build_concatenate(Parser *parser, NodeList list, NodeList more);

Node *build_negation(Parser *parser, Position at, Node *operand);
Node *build_comparison(Parser *parser, Position at, Operator op, Node *left, Node *right);
Node *build_field(Parser *parser, Position at, Node *object, const Node *name);

/* `fields` and `named` are NODE_ASSIGNs. So are the `parameters` that have a default. */
Node *build_record(Parser *parser, Position at, NodeList fields);
Node *build_call(Parser *parser, Position at, Node *callee, NodeList arguments, NodeList named);
Node *build_anonymous(Parser *parser, Span span, bool is_async, NodeList parameters, Node *result);

/* `print` as a value is `fn(value): print(value)`. */
Node *build_print_function(Parser *parser, Span span);

Node *build_expression_statement(Parser *parser, Position at, NodeList expressions);
Node *build_assignment(Parser *parser, Position at, NodeList targets, NodeList values);
Node *build_update(Parser *parser, Position at, Operator op, Node *target, Node *value);
Node *build_declaration(Parser *parser, Span span, bool is_async, Node *name, NodeList parameters,
                        NodeList body);

/* `for a, b in xs:` is a loop over a variable of its own, whose body starts by unpacking that. */
Node *build_for(Parser *parser, Position at, bool is_async, NodeList variables, Node *sequence,
                NodeList body);

/* Gives each of the parser's `bare_callbacks` a parameter that it ignores, as most targets of a
 * translation need. It leaves them alone if `then` may be a record's own function. */
void build_callback_parameters(Parser *parser);

/* Clauses are NODE_CATCHes, the plain one too. `finally` may be NULL. */
Node *build_try(Parser *parser, Position at, NodeList body, NodeList clauses,
                const NodeList *finally);
Node *build_try_expression(Parser *parser, Position at, Node *body, const Node *clause,
                           Node *handler);

#define BY_PLACE_ADVICE "this argument is given by its place, not by name; leave out `%s=`"

/* Reports a call of `name` whose `given` arguments are not from `min` to `max`. */
bool build_check_arguments(Diagnostics *diagnostics, Position at, const char *name, uint32_t given,
                           uint32_t min, uint32_t max);

#endif
