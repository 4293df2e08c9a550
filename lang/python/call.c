/*
 * Calls. If the function is known and the arguments fit it, they are put in their places before the
 * run, and the call is direct. Otherwise the library's py_bind does that, and `_apply` calls.
 */
#include "lang/python/python.h"

Phrase *python_known_function(Python *py, Phrase *expression) {
    const Name *name = phrase_is(expression, "identifier") ? python_lookup(py, expression) : NULL;
    if (!name || name->binding_count != 1 || name->owner->kind == NAMESPACE_CLASS ||
        !phrase_is(name->binder, "function_definition") ||
        phrase_is(name->binder->parent, "decorated_definition"))
        return NULL;
    return name->binder;
}

const Namespace *python_known_callee(Python *py, Phrase *expression) {
    expression = python_unwrap(expression);
    if (!phrase_is(expression, "call"))
        return NULL;
    const Phrase *definition = python_known_function(py, phrase_field(expression, "function"));
    return definition ? definition->note : NULL;
}

bool python_is_coroutine_call(Python *py, Phrase *expression) {
    const Namespace *callee = python_known_callee(py, expression);
    return callee && callee->is_async && !callee->is_generator;
}

Node *python_argument(Python *py, Phrase *call, Phrase *argument) {
    Node *node = python_expression(py, argument);
    if (phrase_is(call, "call") && phrase_is(python_unwrap(argument), "call"))
        return python_async_argument(py, call, node);
    return node;
}

/* A generator expression needs no parentheses of its own if it is the only argument. */
static Phrase *first_argument(const Phrase *call) {
    Phrase *arguments = phrase_field(call, "arguments");
    return phrase_is(arguments, "argument_list") ? phrase_first_part(arguments) : arguments;
}

static bool is_keyword(const Phrase *argument) {
    return phrase_is(argument, "keyword_argument") || phrase_is(argument, "dictionary_splat");
}

static bool is_plain(const Phrase *argument) {
    return argument && !is_keyword(argument) && !phrase_is(argument, "list_splat");
}

static Node *lower_positional(Python *py, Phrase *call) {
    Phrase *arguments = phrase_field(call, "arguments");
    if (phrase_is(arguments, "argument_list"))
        return python_items(py, arguments);
    return make_list(py->reader, call, NODES(py->reader, python_expression(py, arguments)));
}

/* A map, or none. With a `**x`, the library gets a list in which that has the key `pending`. */
static Node *lower_keywords(Python *py, Phrase *call) {
    Reader *reader = py->reader;
    NodeList items = {0};
    Names seen = {0};
    bool is_spread = false;
    for (Phrase *part = first_argument(call); part; part = phrase_next_part(part)) {
        Phrase *name = phrase_field(part, "name");
        if (phrase_is(part, "dictionary_splat")) {
            is_spread = true;
            list_add(reader, &items, python_pending(py, part));
            list_add(reader, &items, python_expression(py, phrase_first_part(part)));
        } else if (phrase_is(part, "keyword_argument")) {
            uint32_t count = seen.count;
            if (names_intern(&seen, name->text, name->length) < count)
                reject(reader, name, "keyword argument repeated: %s", text_of(reader, name));
            list_add(reader, &items, make_string(reader, name, text_of(reader, name)));
            list_add(reader, &items, python_argument(py, call, phrase_field(part, "value")));
        } else if (items.count > 0 && (is_spread || is_plain(part))) {
            reject(reader, part, "positional argument follows keyword argument");
        }
    }
    names_free(&seen);
    if (is_spread)
        return LIBRARY(py, call, "py_keywords", make_list(reader, call, items));
    return items.count > 0 ? make(reader, call, (Node){NODE_MAP, .list = items})
                           : make_none(reader, call);
}

Node *python_call_value(Python *py, const Phrase *at, Node *callee, NodeList arguments) {
    return LIBRARY(py, at, "_apply",
                   LIBRARY(py, at, "py_bind", callee, make_list(py->reader, at, arguments)));
}

/* The library's function for a common method of a list or a dict, if the call fits it. */
static const char *container_method(const Phrase *call, const Phrase *name) {
    static const struct {
        const char *name, *function;
        uint32_t count;
    } METHODS[] = {{"append", "list__append", 1},
                   {"pop", "list__pop", 0},
                   {"get", "dict__get", 1},
                   {"get", "dict__get", 2}};
    uint32_t count = 0;
    for (const Phrase *part = first_argument(call); part; part = phrase_next_part(part), count++)
        if (!is_plain(part))
            return NULL;
    for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++)
        if (phrase_reads(name, METHODS[i].name) && count == METHODS[i].count)
            return METHODS[i].function;
    return NULL;
}

/* Calls `function` directly if the receiver turns out to be a list or a dict, as it expects. */
static Node *lower_container_call(Python *py, Phrase *at, const Phrase *attribute,
                                  const char *function) {
    Reader *reader = py->reader;
    NodeList code = {0}, direct = {0}, general = {0};
    Symbol *receiver = python_save(py, at, python_expression(py, attribute->first), &code);
    Node *fits = function[0] == 'l'
                     ? python_is(py, at, make_read(reader, at, receiver), "list")
                     : LIBRARY(py, at, "py_is_dict", make_read(reader, at, receiver));
    Node *lookup = LIBRARY(py, at, "py_getattr", make_take(reader, at, receiver),
                           python_attribute_name(py, phrase_field(attribute, "attribute")));
    Symbol *method =
        python_save(py, at, make_choice(reader, at, fits, python_pending(py, at), lookup), &code);
    list_add(reader, &direct, make_take(reader, at, receiver));
    for (Phrase *part = first_argument(at); part; part = phrase_next_part(part)) {
        Symbol *argument = python_save(py, part, python_argument(py, at, part), &code);
        list_add(reader, &direct, make_take(reader, part, argument));
        list_add(reader, &general, make_take(reader, part, argument));
    }
    Node *result = make_choice(reader, at, python_is_pending(py, at, make_read(reader, at, method)),
                               make_call(reader, at, make_named(reader, at, function), direct),
                               python_call_value(py, at, make_take(reader, at, method), general));
    return make_sequence(reader, at, code, result);
}

/* Whether the call is in a loop, and in no place where it would have to be an op. */
static bool is_worth_a_shortcut(const Python *py, const Phrase *call) {
    const Phrase *parent = call->parent;
    return (py->body->loop || py->body->comprehensions > 0) &&
           (phrase_is(parent, "expression_statement") || phrase_is(parent, "binary_operator") ||
            phrase_is(parent, "assignment") || phrase_is(parent, "comparison_operator"));
}

static Node *lower_dynamic_call(Python *py, Phrase *call) {
    Phrase *function = phrase_field(call, "function");
    const char *method = phrase_is(function, "attribute") && !python_dotted_name(py, function)
                             ? container_method(call, phrase_field(function, "attribute"))
                             : NULL;
    if (method && is_worth_a_shortcut(py, call))
        return lower_container_call(py, call, function, method);
    Node *callee = python_expression(py, function);
    Node *positional = lower_positional(py, call);
    Node *keywords = lower_keywords(py, call);
    return LIBRARY(py, call, "_apply", LIBRARY(py, call, "py_bind", callee, positional, keywords));
}

/* One parameter of a known function, and the argument that a call has for it. */
typedef struct Slot {
    ParameterKind kind;
    const char *name;
    size_t name_length;
    Phrase *argument;     /* or else a default that is a literal of the program */
    const Node *fallback; /* a default of the library */
} Slot;

/* Finds each slot's argument. Fails if they do not fit, or are not written in the slots' order. */
static bool fill_slots(Slot *slots, uint32_t count, Phrase *argument) {
    for (Slot *slot = slots; slot < slots + count; slot++) {
        const Phrase *name = phrase_is(argument, "keyword_argument") ? argument->first : NULL;
        if (slot->kind == PARAMETER_REST) {
            while (argument && !is_keyword(argument))
                argument = phrase_next_part(argument);
        } else if (is_plain(argument) && slot->kind <= PARAMETER_ORDINARY) {
            slot->argument = argument;
            argument = phrase_next_part(argument);
        } else if (name && slot->kind != PARAMETER_POSITIONAL_ONLY &&
                   name->length == slot->name_length &&
                   memcmp(name->text, slot->name, name->length) == 0) {
            slot->argument = phrase_field(argument, "value");
            argument = phrase_next_part(argument);
        } else if (!slot->argument && !slot->fallback) {
            return false;
        }
    }
    return !argument;
}

/* A slot for the rest of the arguments is the first, so it takes all that are positional. */
static NodeList lower_slots(Python *py, Phrase *call, const Slot *slots, uint32_t count) {
    NodeList arguments = {0};
    for (const Slot *slot = slots; slot < slots + count; slot++)
        list_add(py->reader, &arguments,
                 slot->kind == PARAMETER_REST ? lower_positional(py, call)
                 : slot->argument
                     ? python_argument(py, call, slot->argument)
                     : make(py->reader, call,
                            slot->fallback ? *slot->fallback : (Node){.kind = NODE_NONE}));
    return arguments;
}

/* More parameters than this are bound at run time, so that reading stays linear. */
enum { MAX_SLOTS = 16 };

static Node *lower_direct_call(Python *py, Phrase *call, Phrase *callee, const Phrase *definition) {
    Reader *reader = py->reader;
    Name *name = python_lookup(py, callee);
    const Namespace *space = definition->note;
    Parameters parameters = space->parameters;
    if (space->is_generator || parameters.count > MAX_SLOTS || !python_is_surely_bound(py, name))
        return NULL;

    Slot slots[MAX_SLOTS];
    for (uint32_t i = 0; i < parameters.count; i++) {
        const Parameter *parameter = &parameters.items[i];
        if (parameter->kind == PARAMETER_REST || parameter->kind == PARAMETER_KEYWORDS)
            return NULL;
        slots[i] =
            (Slot){parameter->kind, parameter->name->text, parameter->name->length,
                   python_is_literal(parameter->fallback) ? parameter->fallback : NULL, NULL};
    }
    if (!fill_slots(slots, parameters.count, first_argument(call)))
        return NULL;
    Function *function = python_top_level_function(py, name);
    Node *code = function ? make_function(reader, callee, function)
                          : make_field(reader, callee, python_read_name(py, callee), "code");
    return make_call(reader, call, code, lower_slots(py, call, slots, parameters.count));
}

static Node *lower_library_call(Python *py, Phrase *call, const char *name) {
    const Function *function = library_function(py->reader, name);
    if (!function || function->parameters.count > MAX_SLOTS)
        return NULL;
    uint32_t count = function->parameters.count;
    uint32_t required = count - function->defaults.count;
    Slot slots[MAX_SLOTS];
    ParameterKind kind = PARAMETER_ORDINARY;
    for (uint32_t i = 0; i < count; i++) {
        const char *text = function->parameters.items[i]->name.text;
        bool is_rest = strcmp(text, "rest") == 0;
        if ((is_rest && i > 0) || strcmp(text, "keywords") == 0)
            return NULL;
        size_t length = strlen(text);
        slots[i] = (Slot){is_rest ? PARAMETER_REST : kind, text, length - (text[length - 1] == '_'),
                          NULL, i < required ? NULL : function->defaults.items[i - required]};
        kind = is_rest ? PARAMETER_KEYWORD_ONLY : kind;
    }
    if (!fill_slots(slots, count, first_argument(call)))
        return NULL;
    return make_call(py->reader, call, make_named(py->reader, call, name),
                     lower_slots(py, call, slots, count));
}

/* With at most one value, nothing can come between the parts of the line. */
static Node *lower_simple_print(Python *py, Phrase *call) {
    Phrase *argument = first_argument(call);
    if (argument && (!is_plain(argument) || phrase_next_part(argument)))
        return NULL;
    NodeList values = {0};
    if (argument) {
        Node *value = python_argument(py, call, argument);
        bool is_text = phrase_is(argument, "string") || phrase_is(argument, "concatenated_string");
        list_add(py->reader, &values, is_text ? value : LIBRARY(py, argument, "py_str", value));
    }
    return make(py->reader, call, (Node){NODE_PRINT, .list = values});
}

static Node *lower_super(Python *py, Phrase *call) {
    const Namespace *method = python_block_namespace(py);
    Node *cls = python_enclosing_class(py, call);
    if (!cls || method->kind != NAMESPACE_FUNCTION || method->parameters.count == 0 ||
        method->parameters.items[0].kind > PARAMETER_ORDINARY)
        return refuse(py->reader, call, "`super()` outside a method");
    return LIBRARY(py, call, "builtins__super", cls,
                   python_read_name(py, method->parameters.items[0].name));
}

/* `getattr(x, "name")` and its kin mention a member, as `x.name` does. */
static void mention_string_arguments(Python *py, const Phrase *call) {
    for (Phrase *part = first_argument(call); part; part = phrase_next_part(part)) {
        const Phrase *content = phrase_is(part, "string") ? part->first->next : NULL;
        if (phrase_is(content, "string_content"))
            mention_member(py->reader, text_of(py->reader, content));
    }
}

/* The library's `X____call__` is what calling its class X does. */
static Node *lower_dotted_call(Python *py, Phrase *call, const char *dotted) {
    Node *node = NULL;
    if (strcmp(dotted, "builtins.print") == 0)
        node = lower_simple_print(py, call);
    else if (strcmp(dotted, "builtins.super") == 0 && !first_argument(call))
        node = lower_super(py, call);
    else if (strcmp(dotted, "builtins.getattr") == 0 || strcmp(dotted, "builtins.hasattr") == 0)
        mention_string_arguments(py, call);
    /* The library knows which keywords these take. */
    if (!node && strcmp(dotted, "builtins.print") != 0 &&
        (strncmp(dotted, "builtins.", 9) == 0 || strncmp(dotted, "math.", 5) == 0) &&
        phrase_child(phrase_field(call, "arguments"), "keyword_argument"))
        return NULL;
    const char *name = python_library_name(py, dotted);
    if (!node)
        node = lower_library_call(py, call, name);
    return node ? node
                : lower_library_call(py, call, text_format(py->reader, "%s____call__", name));
}

Node *python_call(Python *py, Phrase *call) {
    Phrase *callee = phrase_field(call, "function");
    const char *dotted = python_dotted_name(py, callee);
    const Phrase *definition = python_known_function(py, callee);
    if (phrase_is(callee, "attribute") && !dotted)
        mention_member(py->reader, python_identifier(py, phrase_field(callee, "attribute")));

    Node *node = python_async_call(py, call, dotted);
    if (!node && dotted)
        node = lower_dotted_call(py, call, dotted);
    if (!node && definition)
        node = lower_direct_call(py, call, callee, definition);
    return node ? node : lower_dynamic_call(py, call);
}
