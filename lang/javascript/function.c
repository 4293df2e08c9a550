/* Functions, methods and generators. library/function.aw says how a closure takes its arguments. */
#include "lang/javascript/script.h"

/* What reading a function changes in the script, for the time being. */
typedef struct {
    Body body;
    Block block;
    Function *outer;
    bool was_strict;
} Nesting;

static bool is_generator(const Phrase *function) {
    return phrase_child(function, "*") != NULL;
}

static bool is_async(const Phrase *function) {
    return phrase_child(function, "async") != NULL;
}

const char *method_half(const Phrase *method) {
    if (phrase_child(method, "get") || phrase_child(method, "static get"))
        return "get";
    return phrase_child(method, "set") ? "set" : "method";
}

/* An arrow function may have one without parentheses, and a field or a static block has none. */
static Phrase *first_parameter(const Phrase *function) {
    const Phrase *list = phrase_field(function, "parameters");
    return list ? phrase_first_part(list) : phrase_field(function, "parameter");
}

static Phrase *next_parameter(const Phrase *parameter) {
    return phrase_is(parameter->parent, "formal_parameters") ? phrase_next_part(parameter) : NULL;
}

Shape shape_of(const Phrase *function) {
    Usage usage = usage_of(function);
    Shape shape = {.takes_this = usage.uses_this, .takes_all = usage.uses_arguments};
    for (const Phrase *p = first_parameter(function); p; p = next_parameter(p)) {
        shape.takes_all |= phrase_is(p, "rest_pattern");
        shape.count += !phrase_is(p, "rest_pattern");
    }
    return shape;
}

/* The property `length`. */
static int64_t count_required(const Phrase *function) {
    int64_t count = 0;
    for (const Phrase *p = first_parameter(function);
         p && !phrase_is(p, "rest_pattern") && !phrase_is(p, "assignment_pattern");
         p = next_parameter(p))
        count++;
    return count;
}

static const char *flavor_of(const Phrase *function) {
    if (is_generator(function))
        return is_async(function) ? "AsyncGeneratorFunction" : "GeneratorFunction";
    if (is_async(function))
        return "AsyncFunction";
    return phrase_is(function, "function_declaration") || phrase_is(function, "function_expression")
               ? "function"
               : "method";
}

static void enter(Script *script, Nesting *nesting, Function *function) {
    nesting->body.outer = script->body;
    nesting->body.variables = &nesting->block;
    nesting->outer = enter_function(script->reader, function);
    nesting->was_strict = script->is_strict;
    script->body = &nesting->body;
    open_block(script, &nesting->block);
}

static void leave(Script *script, Nesting *nesting, const Phrase *at, NodeList statements) {
    leave_function(script->reader, nesting->outer, close_block(script, at, statements));
    script->body = nesting->body.outer;
    script->is_strict = nesting->was_strict;
    ARRAY_FREE(nesting->body.temporaries.declared);
}

/* Parameters. */

static Phrase *name_of_parameter(Phrase *parameter) {
    Phrase *target =
        phrase_is(parameter, "assignment_pattern") ? phrase_field(parameter, "left") : parameter;
    return phrase_is(target, "identifier") ? target : NULL;
}

/* A class's constructor is given `new.target`, and makes its own `this`. */
static void bind_this(Script *script, const Phrase *at, Symbol *given, NodeList *out) {
    Reader *reader = script->reader;
    const Home *home = &script->body->home;
    adopt_local(script, at, home->is_constructor ? "new.target" : "this", DECLARED_VAR, given);
    if (home->is_constructor) {
        Node *object = home->is_derived
                           ? make_named(reader, at, "pending")
                           : CALL(reader, at, "construct_base", make_read(reader, at, home->class),
                                  make_read(reader, at, given));
        list_add(reader, out,
                 make_assign(reader, at, declare_local(script, at, "this", DECLARED_VAR)->symbol,
                             object));
    } else if (!script->is_strict) {
        list_add(reader, out,
                 make_assign(reader, at, given,
                             CALL(reader, at, "sloppy_this", make_read(reader, at, given))));
    }
}

/* Outside strict mode, a parameter and its item of `arguments` would be one variable. */
static void bind_arguments(Script *script, const Phrase *function, Symbol *all, NodeList *out) {
    Reader *reader = script->reader;
    for (const Phrase *p = first_parameter(function); p; p = next_parameter(p))
        if (!script->is_strict && is_among(&script->changed, p))
            refuse(reader, p, "assigning to a parameter of a function that uses `arguments`");
    Symbol *arguments = declare_local(script, function, "arguments", DECLARED_VAR)->symbol;
    list_add(
        reader, out,
        make_assign(reader, function, arguments,
                    CALL(reader, function, "new_arguments", make_read(reader, function, all))));
}

/* A parameter that is a name, with or without a default, is the tree's own. */
static void declare_parameters(Script *script, const Phrase *function, Symbol **given) {
    for (Phrase *p = first_parameter(function); p; p = next_parameter(p), given++) {
        const Phrase *name = name_of_parameter(p);
        if (!name) {
            declare_pattern(script, p, DECLARED_PARAMETER, NULL);
            continue;
        }
        const char *text = text_of(script->reader, name);
        adopt_local(script, name, text, DECLARED_PARAMETER, *given)->ready_at = p->text + p->length;
    }
}

/* Gives defaults their values, and takes patterns apart. */
static void bind_parameters(Script *script, const Phrase *function, Symbol **given, NodeList *out) {
    Reader *reader = script->reader;
    uint32_t index = 0;
    for (Phrase *p = first_parameter(function); p; p = next_parameter(p), index++) {
        Node *value = make_read(reader, p, given[index]);
        if (phrase_is(p, "rest_pattern")) {
            Node *rest = CALL(reader, p, "tail", value, make_integer(reader, p, index));
            bind_pattern(script, phrase_first_part(p), rest, true, out);
        } else if (!phrase_is(p, "identifier")) {
            bind_pattern(script, p, value, true, out);
        }
    }
}

static void read_parameters(Script *script, const Phrase *function, Shape shape, NodeList *out) {
    Reader *reader = script->reader;
    const char *this_name = script->body->home.is_constructor ? "" : "this";
    Symbol *this = shape.takes_this ? declare_parameter(reader, function, this_name) : NULL;
    Symbol **given = pool_alloc(&reader->pool, (shape.count + 1) * sizeof(Symbol *));
    Phrase *p = first_parameter(function);
    for (uint32_t i = 0; i < shape.count; i++, p = next_parameter(p)) {
        const Phrase *name = name_of_parameter(p);
        given[i] = declare_parameter(reader, p, name ? text_of(reader, name) : "");
    }
    if (shape.takes_all)
        given[shape.count] = declare_parameter(reader, function, "");
    if (this)
        bind_this(script, function, this, out);
    if (p && (!phrase_is(p, "rest_pattern") || !phrase_is(p->next, ")"))) {
        reject(reader, p, "a rest parameter must be the last");
        return;
    }
    if (usage_of(function).uses_arguments)
        bind_arguments(script, function, given[shape.count], out);
    declare_parameters(script, function, given);
    bind_parameters(script, function, given, out);
}

/* Bodies. */

static Node *generator_field(Script *script, const Phrase *at, const char *name) {
    return make_field(script->reader, at, make_read(script->reader, at, script->body->generator),
                      name);
}

void add_return(Script *script, const Phrase *at, Node *value, NodeList *out) {
    Reader *reader = script->reader;
    const Body *body = script->body;
    bool may_be_thenable = body->is_async && value && !node_is_literal(value);
    if (body->generator) {
        value = !value           ? make_none(reader, at)
                : body->is_async ? make_await(script, at, value)
                                 : value;
        list_add(
            reader, out,
            make(reader, at,
                 (Node){NODE_ASSIGN, .assign = {.target = generator_field(script, at, "result"),
                                                .value = value}}));
        value = NULL;
    } else if (body->home.is_constructor && !body->is_arrow) {
        NodeList steps = {0};
        Symbol *result = hold(script, at, value ? value : make_none(reader, at), &steps);
        value = make_sequence(reader, at, steps,
                              CALL(reader, at, "constructed", make_take(reader, at, result),
                                   make_read(reader, at, find_local(script, "this")->symbol),
                                   make_boolean(reader, at, body->home.is_derived)));
    } else if (may_be_thenable) {
        value = CALL(reader, at, body->try_depth ? "adopted_inside_try" : "adopted", value);
    }
    list_add(reader, out, make_unary(reader, at, NODE_RETURN, value));
}

/* `name` is for a field's value, which may be an anonymous function. */
static void read_body(Script *script, Phrase *function, const char *name, NodeList *out) {
    Phrase *code =
        phrase_field(function, phrase_is(function, "field_definition") ? "value" : "body");
    if (!phrase_is(code, "statement_block")) {
        add_return(script, code,
                   read_named(script, code, phrase_is(function, "field_definition") ? name : ""),
                   out);
        return;
    }
    read_statements(script, code, out);
    Phrase end = {.at = {code->last_line, 1}};
    if (script->body->generator || script->body->home.is_constructor)
        add_return(script, &end, NULL, out);
}

/* The function itself only binds the parameters. Its body is a plain generator inside it. */
static void read_generator_body(Script *script, Phrase *function, const char *name, NodeList *out) {
    Reader *reader = script->reader;
    Function *code =
        declare_function(reader, function, name[0] ? name : NULL, false, reader->function);
    code->is_generator = true;
    Nesting nesting = {.body = {.home = script->body->home, .is_async = is_async(function)}};
    const Block *parameters = script->block;
    NodeList statements = {0};
    enter(script, &nesting, code);
    nesting.body.generator = declare_parameter(reader, function, "");
    read_body(script, function, name, &statements);
    for (const Local *local = nesting.block.locals; local; local = local->next)
        if (local->hidden && local->hidden->block == parameters)
            refuse(reader, function, "declaring the parameter `%s` again in a generator",
                   local->name);
    leave(script, &nesting, function, statements);
    Node *generator =
        CALL(reader, function, is_async(function) ? "new_async_generator" : "new_generator",
             make_function(reader, function, code), make_string(reader, function, name));
    list_add(reader, out, make_unary(reader, function, NODE_RETURN, generator));
}

static Node *build_function(Script *script, Phrase *function, const char *name, Function *code,
                            Nesting *nesting) {
    Reader *reader = script->reader;
    const Phrase *at = function;
    const Phrase *statements = phrase_field(function, "body");
    Shape shape = shape_of(function);
    shape.takes_this |= nesting->body.home.is_constructor && !nesting->body.is_arrow;
    if (!code)
        code = declare_function(reader, function, name[0] ? name : NULL,
                                is_async(function) && !is_generator(function), reader->function);
    NodeList out = {0};
    enter(script, nesting, code);
    script->is_strict |=
        phrase_is(statements, "statement_block") && has_strict_directive(statements);
    read_parameters(script, function, shape, &out);
    nesting->body.is_async = code->is_async;
    (is_generator(function) ? read_generator_body : read_body)(script, function, name, &out);
    leave(script, nesting, function, out);
    return CALL(reader, at, "new_function", make_function(reader, at, code),
                make_string(reader, at, name), make_string(reader, at, flavor_of(function)),
                make_boolean(reader, at, shape.takes_this), make_integer(reader, at, shape.count),
                make_boolean(reader, at, shape.takes_all),
                make_integer(reader, at, count_required(function)));
}

Node *read_declared_function(Script *script, Phrase *declaration, Local *local) {
    Nesting nesting = {.body = {.hoisted_to = script->block}};
    return build_function(script, declaration, local->name, local->constant, &nesting);
}

/* A function expression with a name of its own is in a block that has only that name. */
Node *read_function(Script *script, Phrase *function, const char *name, const Home *home) {
    Reader *reader = script->reader;
    bool is_arrow = phrase_is(function, "arrow_function");
    Nesting nesting = {.body = {.is_arrow = is_arrow}};
    if (home || is_arrow)
        nesting.body.home = home ? *home : script->body->home;
    Phrase *own_name = is_function_phrase(function) ? phrase_field(function, "name") : NULL;
    if (!own_name)
        return build_function(script, function, name, NULL, &nesting);
    Block block;
    open_block(script, &block);
    Local *self = declare_local(script, own_name, text_of(reader, own_name), DECLARED_OWN_NAME);
    Node *value = build_function(script, function, self->name, NULL, &nesting);
    NodeList steps = close_block(script, function,
                                 NODES(reader, make_assign(reader, function, self->symbol, value)));
    return make_sequence(reader, function, steps, make_read(reader, function, self->symbol));
}

Node *read_method(Script *script, Phrase *method, Symbol *key, const char *name, const Home *home) {
    Reader *reader = script->reader;
    const char *half = method_half(method);
    Shape shape = shape_of(method);
    if (strcmp(half, "method") != 0 && shape.count != (half[0] == 's'))
        reject(reader, method, "a getter has no parameter, and a setter has one");
    Node *function = read_function(script, method, name ? name : "", home);
    return name ? function
                : CALL(reader, method, "named_by_key", function, make_read(reader, method, key));
}

/* `yield` */

static Node *return_if(Script *script, const Phrase *at, Node *condition) {
    Reader *reader = script->reader;
    return make_if(reader, at, condition, NODES(reader, make_unary(reader, at, NODE_RETURN, NULL)),
                   (NodeList){0});
}

static Node *with_state(Script *script, const Phrase *at, const char *function, Node *argument) {
    return CALL(script->reader, at, function,
                make_read(script->reader, at, script->body->generator), argument);
}

/* Yields each item of the source, which is asked for the next in the way that this generator was.
 */
static void add_delegation(Script *script, const Phrase *at, Node *source, NodeList *out) {
    Reader *reader = script->reader;
    Symbol *iterator = hold(script, at, with_state(script, at, "begin_delegation", source), out);
    NodeList steps = {0};
    Symbol *item = hold(
        script, at, with_state(script, at, "delegate", make_read(reader, at, iterator)), &steps);
    Node *is_end =
        CALL(reader, at, "_is", make_read(reader, at, item), make_string(reader, at, "pending"));
    Node *has_item = make_sequence(reader, at, steps, make_unary(reader, at, NODE_NOT, is_end));
    list_add(
        reader, out,
        make_while(reader, at, has_item,
                   NODES(reader, make_unary(reader, at, NODE_YIELD, make_take(reader, at, item)))));
    list_add(reader, out,
             return_if(script, at, with_state(script, at, "delegate_has_returned", NULL)));
}

Node *read_yield(Script *script, Phrase *yield) {
    Reader *reader = script->reader;
    if (!script->body->generator)
        return reject(reader, yield, "`yield` is only valid in a generator");
    Phrase *operand = phrase_first_part(yield);
    Node *value = operand ? read_expression(script, operand) : make_none(reader, yield);
    NodeList steps = {0};
    if (phrase_child(yield, "*")) {
        add_delegation(script, yield, value, &steps);
    } else {
        value = script->body->is_async ? make_await(script, yield, value) : value;
        list_add(reader, &steps, make_unary(reader, yield, NODE_YIELD, value));
        list_add(reader, &steps,
                 return_if(script, yield, with_state(script, yield, "is_told_to_return", NULL)));
    }
    return make_sequence(reader, yield, steps, with_state(script, yield, "sent_value", NULL));
}
