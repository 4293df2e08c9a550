/* Expressions, other than those with a file of their own. */
#include "lang/python/python.h"

Phrase *python_unwrap(Phrase *expression) {
    while (phrase_is(expression, "parenthesized_expression") && phrase_first_part(expression))
        expression = phrase_first_part(expression);
    return expression;
}

Node *python_pending(Python *py, const Phrase *at) {
    return make(py->reader, at, (Node){.kind = NODE_PENDING});
}

Node *python_is_pending(Python *py, const Phrase *at, Node *value) {
    return make_binary(py->reader, at, OPERATOR_EQUAL, value, python_pending(py, at));
}

Node *python_is(Python *py, const Phrase *at, Node *value, const char *kinds) {
    return LIBRARY(py, at, "_is", value, make_string(py->reader, at, kinds));
}

Node *python_attribute_name(Python *py, const Phrase *identifier) {
    const char *name = python_identifier(py, identifier);
    mention_member(py->reader, name);
    return make_string(py->reader, identifier, name);
}

static Node *lower_attribute(Python *py, Phrase *attribute) {
    const char *dotted = python_dotted_name(py, attribute);
    if (dotted)
        return python_dotted_value(py, attribute, dotted);
    Node *object = python_expression(py, phrase_field(attribute, "object"));
    const Phrase *name = phrase_field(attribute, "attribute");
    if (phrase_reads(name, "__await__"))
        return LIBRARY(py, attribute, "py_await_method", object);
    if (phrase_reads(name, "__class__"))
        return LIBRARY(py, attribute, "builtins__type____call__", object);
    if (phrase_reads(name, "__dict__"))
        return LIBRARY(py, attribute, "builtins__vars", object);
    return LIBRARY(py, attribute, "py_getattr", object, python_attribute_name(py, name));
}

/* The list so far, with a run of plain items after it. `list` may be NULL. */
static Node *append_run(Python *py, const Phrase *at, Node *list, NodeList run) {
    Node *items = make_list(py->reader, at, run);
    if (!list)
        return items;
    return run.count > 0 ? LIBRARY(py, at, "py_spread", list, items) : list;
}

Node *python_items(Python *py, Phrase *phrase) {
    Node *list = NULL;
    NodeList run = {0};
    FOR_EACH_PART(part, phrase) {
        if (phrase_is(part, "keyword_argument") || phrase_is(part, "dictionary_splat"))
            continue;
        if (!phrase_is(part, "list_splat")) {
            bool is_argument = phrase_is(phrase, "argument_list");
            list_add(py->reader, &run,
                     is_argument ? python_argument(py, phrase->parent, part)
                                 : python_expression(py, part));
            continue;
        }
        list = append_run(py, phrase, list, run);
        list = LIBRARY(py, part, "py_spread", list, python_expression(py, phrase_first_part(part)));
        run = (NodeList){0};
    }
    return append_run(py, phrase, list, run);
}

static Node *lower_tuple(Python *py, Phrase *tuple) {
    return LIBRARY(py, tuple, "py_tuple", python_items(py, tuple));
}

/* CPython builds a set of three or more constants in another way, which may give another order. It
 * has yet another for one that a loop runs over, and it takes `1 + 2` for a constant. */
static const char *set_history(const Phrase *set) {
    bool is_certain =
        !phrase_is(set->parent, "for_statement") && !phrase_is(set->parent, "for_in_clause");
    FOR_EACH_PART(part, set) {
        if (phrase_is(part, "identifier") || phrase_is(part, "call") ||
            phrase_is(part, "attribute"))
            return "added";
        is_certain &= python_is_literal(part);
    }
    return !is_certain ? "copied" : phrase_count_parts(set) > 2 ? "constant" : "added";
}

static Node *lower_set(Python *py, Phrase *set) {
    const char *history = phrase_child(set, "list_splat") ? "unknown" : set_history(set);
    return LIBRARY(py, set, "py_set", python_items(py, set), make_string(py->reader, set, history));
}

static bool has_only_string_keys(const Phrase *dictionary) {
    FOR_EACH_PART(part, dictionary) {
        const Phrase *key = phrase_field(part, "key");
        if (!phrase_is(key, "string") || !python_is_literal(key))
            return false;
    }
    return true;
}

/* In general, the library gets a list of keys and values. `**x` is the key `pending`. */
static Node *lower_dictionary(Python *py, Phrase *dictionary) {
    Reader *reader = py->reader;
    NodeList items = {0};
    FOR_EACH_PART(part, dictionary) {
        bool is_pair = phrase_is(part, "pair");
        Phrase *first = phrase_first_part(part);
        list_add(reader, &items, is_pair ? python_expression(py, first) : python_pending(py, part));
        list_add(reader, &items, python_expression(py, is_pair ? phrase_next_part(first) : first));
    }
    if (has_only_string_keys(dictionary))
        return LIBRARY(py, dictionary, "py_dict",
                       make(reader, dictionary, (Node){NODE_MAP, .list = items}));
    return LIBRARY(py, dictionary, "py_dict_display", make_list(reader, dictionary, items));
}

static Node *lower_slice(Python *py, Phrase *slice) {
    Node *bounds[3];
    for (size_t i = 0; i < 3; i++)
        bounds[i] = make_none(py->reader, slice);
    mention_member(py->reader, "slice_of");
    mention_member(py->reader, "store_slice");
    size_t colons = 0;
    for (Phrase *child = slice->first; child && colons < 3; child = child->next) {
        if (child->is_token)
            colons++;
        else
            bounds[colons] = python_expression(py, child);
    }
    return LIBRARY(py, slice, "py_slice", bounds[0], bounds[1], bounds[2]);
}

Node *python_subscript(Python *py, Phrase *subscript) {
    Phrase *first = phrase_field(subscript, "subscript");
    if (!phrase_child(subscript, ","))
        return python_expression(py, first);
    NodeList items = {0};
    for (Phrase *part = first; part; part = phrase_next_part(part))
        list_add(py->reader, &items, python_expression(py, part));
    return LIBRARY(py, subscript, "py_tuple", make_list(py->reader, subscript, items));
}

static Node *lower_item(Python *py, Phrase *subscript) {
    Phrase *value = phrase_field(subscript, "value");
    if (python_dotted_name(py, value))
        mention_member(py->reader, "subscript_class");
    Node *container = python_expression(py, value);
    return LIBRARY(py, subscript, "py_getitem", container, python_subscript(py, subscript));
}

static Operator logical_operator(const Phrase *operation) {
    return phrase_is(phrase_field(operation, "operator"), "and") ? OPERATOR_AND : OPERATOR_OR;
}

Node *python_condition(Python *py, Phrase *expression) {
    expression = python_unwrap(expression);
    if (phrase_is(expression, "boolean_operator")) {
        Node *left = python_condition(py, phrase_field(expression, "left"));
        return make_binary(py->reader, expression, logical_operator(expression), left,
                           python_condition(py, phrase_field(expression, "right")));
    }
    Node *value = python_expression(py, expression);
    if (node_is_literal(value) || phrase_is(expression, "comparison_operator") ||
        phrase_is(expression, "not_operator"))
        return value;
    return LIBRARY(py, expression, "py_truth", value);
}

static Node *lower_not(Python *py, Phrase *operation) {
    return make_unary(py->reader, operation, NODE_NOT,
                      python_condition(py, phrase_field(operation, "argument")));
}

static Node *lower_logical(Python *py, Phrase *operation) {
    Reader *reader = py->reader;
    NodeList before = {0};
    Symbol *left =
        python_save(py, operation, python_expression(py, phrase_field(operation, "left")), &before);
    Node *right = python_expression(py, phrase_field(operation, "right"));
    Node *holds = LIBRARY(py, operation, "py_truth", make_read(reader, operation, left));
    if (logical_operator(operation) == OPERATOR_AND)
        holds = make_unary(reader, operation, NODE_NOT, holds);
    Node *value = make_choice(reader, operation, holds, make_take(reader, operation, left), right);
    return make_sequence(reader, operation, before, value);
}

static Node *lower_conditional(Python *py, Phrase *expression) {
    Phrase *then = phrase_first_part(expression);
    Phrase *condition = phrase_next_part(then);
    Node *value = python_expression(py, then);
    Node *holds = python_condition(py, condition);
    return make_choice(py->reader, expression, holds, value,
                       python_expression(py, phrase_next_part(condition)));
}

/* It may be skipped by the expression around it, so the name does not count as assigned. */
static Node *lower_named_expression(Python *py, Phrase *expression) {
    NodeList code = {0};
    if (phrase_is(expression->parent, "interpolation"))
        return refuse(py->reader, expression, "a format that starts with `=`");
    Symbol *value = python_save(py, expression,
                                python_expression(py, phrase_field(expression, "value")), &code);
    size_t mark = python_begin_branch(py);
    python_write_name(py, phrase_field(expression, "name"),
                      make_read(py->reader, expression, value), &code);
    python_end_branch(py, mark);
    return make_sequence(py->reader, expression, code, make_take(py->reader, expression, value));
}

bool python_may_await(Python *py, const Phrase *at) {
    if (py->reader->function->is_async && python_block_namespace(py)->kind != NAMESPACE_CLASS)
        return true;
    reject(py->reader, at, "`%s` is outside an async function",
           phrase_is(at, "await") ? "await" : "async");
    return false;
}

Node *python_await(Python *py, const Phrase *at, Node *value) {
    Reader *reader = py->reader;
    NodeList before = {0};
    Symbol *saved = python_save(py, at, value, &before);
    Node *is_raw = python_is(py, at, make_read(reader, at, saved), "coroutine task promise");
    Node *result = make_choice(reader, at, is_raw,
                               make_unary(reader, at, NODE_AWAIT, make_take(reader, at, saved)),
                               LIBRARY(py, at, "py_await", make_take(reader, at, saved)));
    return make_sequence(reader, at, before, result);
}

static Node *lower_await(Python *py, Phrase *await) {
    if (!python_may_await(py, await))
        return make_none(py->reader, await);
    Phrase *operand = python_unwrap(phrase_first_part(await));
    Node *node = python_async_await(py, await, operand);
    if (node)
        return node;
    if (python_is_coroutine_call(py, operand))
        return make_unary(py->reader, await, NODE_AWAIT, python_expression(py, operand));
    return python_await(py, await, python_expression(py, operand));
}

static Node *lower_identifier(Python *py, Phrase *identifier) {
    return python_read_name(py, identifier);
}

static Node *lower_number(Python *py, Phrase *number) {
    return python_number(py, number, false);
}

static Node *lower_constant(Python *py, Phrase *constant) {
    if (phrase_is(constant, "none"))
        return make_none(py->reader, constant);
    if (phrase_is(constant, "ellipsis"))
        return make_named(py->reader, constant, "builtins__Ellipsis");
    return make_boolean(py->reader, constant, phrase_is(constant, "true"));
}

Node *python_expression(Python *py, Phrase *expression) {
    static const struct {
        const char *type;
        Node *(*lower)(Python *py, Phrase *expression);
    } FORMS[] = {
        {"identifier", lower_identifier},
        {"call", python_call},
        {"string", python_string},
        {"integer", lower_number},
        {"attribute", lower_attribute},
        {"await", lower_await},
        {"binary_operator", python_binary},
        {"boolean_operator", lower_logical},
        {"comparison_operator", python_comparison},
        {"concatenated_string", python_string},
        {"conditional_expression", lower_conditional},
        {"dictionary", lower_dictionary},
        {"dictionary_comprehension", python_comprehension},
        {"ellipsis", lower_constant},
        {"expression_list", lower_tuple},
        {"false", lower_constant},
        {"float", lower_number},
        {"generator_expression", python_comprehension},
        {"lambda", python_function},
        {"list", python_items},
        {"list_comprehension", python_comprehension},
        {"named_expression", lower_named_expression},
        {"none", lower_constant},
        {"not_operator", lower_not},
        {"pattern_list", lower_tuple},
        {"set", lower_set},
        {"set_comprehension", python_comprehension},
        {"slice", lower_slice},
        {"subscript", lower_item},
        {"true", lower_constant},
        {"tuple", lower_tuple},
        {"unary_operator", python_unary},
        {"yield", python_yield},
    };
    expression = python_unwrap(expression);
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++)
        if (expression->type[0] == FORMS[i].type[0] && phrase_is(expression, FORMS[i].type))
            return FORMS[i].lower(py, expression);
    return refuse_phrase(py->reader, expression);
}
