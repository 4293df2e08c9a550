/* Functions, lambdas and generators. A function's value is a record around the machine's closure,
 * with what py_bind needs to know of its parameters. */
#include "lang/python/python.h"

static Parameter parameter_of(Phrase *part, ParameterKind kind) {
    Parameter parameter = {kind, part, phrase_field(part, "value")};
    if (parameter.fallback || phrase_is(part, "typed_parameter"))
        parameter.name = part->first;
    if (phrase_is(parameter.name, "list_splat_pattern"))
        return (Parameter){PARAMETER_REST, phrase_first_part(parameter.name), NULL};
    if (phrase_is(parameter.name, "dictionary_splat_pattern"))
        return (Parameter){PARAMETER_KEYWORDS, phrase_first_part(parameter.name), NULL};
    return parameter;
}

static bool may_follow(const Parameter *last, const Parameter *parameter) {
    if (parameter->kind == PARAMETER_ORDINARY)
        return last->kind <= PARAMETER_ORDINARY && (parameter->fallback || !last->fallback);
    return last->kind < parameter->kind ||
           (last->kind == PARAMETER_KEYWORD_ONLY && parameter->kind == PARAMETER_KEYWORD_ONLY);
}

Parameters python_parameters(Python *py, const Phrase *definition) {
    const Phrase *list = phrase_field(definition, "parameters");
    if (!list)
        return (Parameters){0};
    Parameter *items =
        pool_alloc(&py->reader->pool, (phrase_count_parts(list) + 1) * sizeof *items);
    uint32_t count = 0;
    ParameterKind kind = PARAMETER_ORDINARY;
    FOR_EACH_PART(part, list) {
        Parameter parameter = parameter_of(part, kind);
        if (phrase_is(part, "keyword_separator") && kind == PARAMETER_ORDINARY &&
            phrase_next_part(part)) {
            kind = PARAMETER_KEYWORD_ONLY;
        } else if (phrase_is(part, "positional_separator") && kind == PARAMETER_ORDINARY &&
                   count > 0 && items[0].kind == PARAMETER_ORDINARY) {
            for (uint32_t i = 0; i < count; i++)
                items[i].kind = PARAMETER_POSITIONAL_ONLY;
        } else if (!phrase_is(parameter.name, "identifier") ||
                   (count > 0 && !may_follow(&items[count - 1], &parameter))) {
            reject(py->reader, part, "this parameter is not allowed here");
        } else {
            items[count++] = parameter;
            kind = parameter.kind >= PARAMETER_REST ? PARAMETER_KEYWORD_ONLY : kind;
        }
    }
    return (Parameters){items, count};
}

Function *python_top_level_function(Python *py, Name *name) {
    if (!name || name->owner != py->module || name->binding_count != 1 ||
        !phrase_is(name->binder, "function_definition"))
        return NULL;
    const Namespace *space = name->binder->note;
    if (!name->function)
        name->function =
            declare_function(py->reader, name->binder, name->text, space->is_async, NULL);
    return name->function;
}

static Function *function_of(Python *py, const Phrase *definition) {
    const Namespace *space = definition->note;
    const Phrase *identifier = phrase_field(definition, "name");
    Function *function =
        identifier ? python_top_level_function(py, python_lookup(py, identifier)) : NULL;
    if (function)
        return function;
    return declare_function(py->reader, definition,
                            identifier ? text_of(py->reader, identifier) : "<lambda>",
                            space->is_async, py->reader->function);
}

void python_declare_generator(Python *py, const Phrase *at) {
    py->reader->function->is_generator = true;
    py->body->generator = declare_parameter(py->reader, at, "generator");
}

static void declare_parameters(Python *py, Namespace *space) {
    py->space = space;
    for (uint32_t i = 0; i < space->parameters.count; i++) {
        const Phrase *identifier = space->parameters.items[i].name;
        Name *name = python_find_name(py, space, python_identifier(py, identifier));
        name->symbol = declare_parameter(py->reader, identifier, name->text);
        python_note_assigned(py, name);
    }
    if (space->is_generator)
        python_declare_generator(py, space->phrase);
}

static Node *lower_code(Python *py, Phrase *definition) {
    Namespace *space = definition->note;
    Phrase *block = phrase_field(definition, "body");
    NodeList code = {0}, whole = {0};
    Body body;
    python_enter_body(py, &body, function_of(py, definition));
    declare_parameters(py, space);
    python_enter_namespace(py, space);
    if (phrase_is(definition, "lambda"))
        python_jump(py, block, EXIT_RETURN, python_expression(py, block), &code);
    else
        python_block(py, block, &code);
    if (space->is_async && !space->is_generator && py->may_stop)
        code = NODES(py->reader, python_try_or_call(py, definition, code, "py_leave_coroutine"));
    python_leave_namespace(py, code, &whole);
    return python_leave_body(py, definition, whole);
}

/* A letter for the kind of each parameter, as in "oorkw". */
static Node *lower_shape(Python *py, const Phrase *at, Parameters parameters) {
    char *shape = pool_alloc_bytes(&py->reader->pool, parameters.count + 1);
    for (uint32_t i = 0; i < parameters.count; i++)
        shape[i] = "porkw"[parameters.items[i].kind];
    if (strpbrk(shape, "rw"))
        mention_member(py->reader, "gather");
    return make_string(py->reader, at, shape);
}

/* A map from the place of each parameter that has a default, or none. */
static Node *lower_defaults(Python *py, const Phrase *at, Parameters parameters) {
    NodeList items = {0};
    for (uint32_t i = 0; i < parameters.count; i++) {
        Phrase *fallback = parameters.items[i].fallback;
        if (!fallback)
            continue;
        list_add(py->reader, &items, make_integer(py->reader, fallback, i));
        list_add(py->reader, &items, python_expression(py, fallback));
    }
    return items.count > 0 ? make(py->reader, at, (Node){NODE_MAP, .list = items})
                           : make_none(py->reader, at);
}

Node *python_function(Python *py, Phrase *definition) {
    Reader *reader = py->reader;
    const Namespace *space = definition->note;
    if (!space)
        return refuse(reader, definition, "a lambda in this place");
    Node *defaults = lower_defaults(py, definition, space->parameters);

    /* By the time that the body runs, the function has its name. */
    if (phrase_is(definition, "function_definition") &&
        !phrase_is(definition->parent, "decorated_definition"))
        python_note_assigned(py, python_lookup(py, phrase_field(definition, "name")));

    Node *function = LIBRARY(
        py, definition, "py_function", make_string(reader, definition, space->qualified_name),
        lower_code(py, definition), lower_shape(py, definition, space->parameters), defaults,
        python_docstring(py, definition));
    return space->is_generator ? LIBRARY(py, definition, "py_generator_function", function)
                               : function;
}

/* The machine closes an abandoned generator as it does an async one: later, and without a
 * GeneratorExit. A yield is *guarded* if the program could tell. */
static Node *is_guarded(Python *py, const Phrase *at) {
    const Body *body = py->body;
    bool guarded = body->catch_alls > 0 || (body->cleanups > 0 && !py->reader->function->is_async);
    py->has_guarded_yield |= guarded;
    return make_boolean(py->reader, at, guarded);
}

static Node *suspend(Python *py, const Phrase *at, Node *value) {
    Node *item = LIBRARY(py, at, "py_yielding", make_read(py->reader, at, py->body->generator),
                         value, is_guarded(py, at));
    return make_unary(py->reader, at, NODE_YIELD, item);
}

Node *python_yield_value(Python *py, const Phrase *at, Node *value) {
    Reader *reader = py->reader;
    return make_sequence(reader, at, NODES(reader, suspend(py, at, value)),
                         LIBRARY(py, at, "py_resumed", make_read(reader, at, py->body->generator)));
}

/* The library passes each item up, and whatever the generator is resumed with down. */
static Node *lower_yield_from(Python *py, Phrase *yield, Node *iterable) {
    Reader *reader = py->reader;
    NodeList code = {0};
    Symbol *inner = python_save(py, yield, LIBRARY(py, yield, "py_delegate", iterable), &code);
    Node *has_item = LIBRARY(py, yield, "py_delegate_step", make_read(reader, yield, inner),
                             make_read(reader, yield, py->body->generator));
    Node *item = make_field(reader, yield, make_read(reader, yield, inner), "value");
    list_add(reader, &code,
             make_while(reader, yield, has_item, NODES(reader, suspend(py, yield, item))));
    return make_sequence(reader, yield, code,
                         make_field(reader, yield, make_take(reader, yield, inner), "value"));
}

Node *python_yield(Python *py, Phrase *yield) {
    Reader *reader = py->reader;
    if (py->space->kind != NAMESPACE_FUNCTION)
        return reject(reader, yield, "`yield` is outside a function");
    if (!py->body->generator)
        return refuse(reader, yield, "`yield` inside this `with` block");
    Phrase *operand = phrase_first_part(yield);
    Node *value = operand ? python_expression(py, operand) : make_none(reader, yield);
    if (!phrase_child(yield, "from"))
        return python_yield_value(py, yield, value);
    if (reader->function->is_async)
        return reject(reader, yield, "`yield from` is inside an async function");
    return lower_yield_from(py, yield, value);
}

void python_definition(Python *py, Phrase *statement, NodeList *out) {
    Reader *reader = py->reader;
    bool is_decorated = phrase_is(statement, "decorated_definition");
    Phrase *definition = is_decorated ? phrase_field(statement, "definition") : statement;
    ARRAY(Symbol *) decorators = {0};
    for (Phrase *part = statement->first; phrase_is(part, "decorator"); part = part->next) {
        Node *decorator = python_expression(py, phrase_first_part(part));
        ARRAY_PUSH(decorators, python_save(py, part, decorator, out));
    }
    Node *value = phrase_is(definition, "class_definition") ? python_class(py, definition)
                                                            : python_function(py, definition);
    while (decorators.count > 0) {
        Node *decorator = make_take(reader, statement, decorators.items[--decorators.count]);
        value = python_call_value(py, statement, decorator, NODES(reader, value));
    }
    ARRAY_FREE(decorators);
    python_write_name(py, phrase_field(definition, "name"), value, out);
}
