/* Calls of the program's functions, of function values, and of the library. */
#include <string.h>

#include "translate/translator.h"

Routine *call_routine(Translator *t, const Node *node) {
    const Node *name = node->kind == NODE_CALL ? node->call.callee : node;
    bool is_function = name->kind == NODE_NAME && name->name.binding.kind == BINDING_FUNCTION;
    return is_function && !library_function_called(t, name)
               ? t->routines.items[name->name.binding.index]
               : NULL;
}

static const Signature *built_in_signature(const Node *node) {
    if (node->kind == NODE_METHOD_CALL)
        return method_signature(node->method_call.method);
    if (node->kind != NODE_CALL || node->call.callee->kind != NODE_NAME)
        return NULL;
    Binding binding = node->call.callee->name.binding;
    return binding.kind == BINDING_BUILTIN ? builtin_signature((Builtin)binding.index) : NULL;
}

const Signature *call_signature(const Translator *t, const Node *node) {
    const Signature *signature = library_signature(t, node);
    return signature ? signature : built_in_signature(node);
}

bool call_is_builtin(const Node *node, Builtin builtin) {
    return built_in_signature(node) == builtin_signature(builtin);
}

bool call_is_method(const Node *node, Method method) {
    return built_in_signature(node) == method_signature(method);
}

bool call_is_awaitable(const Translator *t, const Node *node) {
    const Signature *signature = call_signature(t, node);
    return signature && (signature->awaitable || call_is_builtin(node, BUILTIN_CONNECT));
}

const char *call_form(Translator *t, const Node *node) {
    if (call_is_method(node, METHOD_GET))
        return ".lookup()"; /* `.get()` is a queue's */
    const char *dot = node->kind == NODE_CALL ? "" : ".";
    return code_printf(t, "%s%s()", dot, call_signature(t, node)->spelling).text;
}

static NodeList arguments_of(const Node *call) {
    return call->kind == NODE_CALL ? call->call.arguments : call->method_call.arguments;
}

bool call_has_token(const Translator *t, const Node *node) {
    const Signature *signature = call_signature(t, node);
    return signature->awaitable && signature->ops == OPS_NONE &&
           arguments_of(node).count > signature->min_arguments;
}

Code call_refuse(Translator *t, const Node *node) {
    const char *detail = call_has_token(t, node) ? " with a token" : "";
    return code_refuse(t, node->at, code_printf(t, "`%s`%s", call_form(t, node), detail).text);
}

typedef struct {
    Routine *routine;
    bool pin;
    const uint32_t *order; /* as in the call's node */
} Callee;

static Code translate_argument(Translator *t, const Node *node, size_t index, void *context) {
    const Callee *callee = context;
    const Function *function = callee->routine->function;
    size_t place = callee->order ? callee->order[index] : index;
    Slot *parameter = &callee->routine->variables[place];
    bool is_actor = function->isolated && function->parameters.items[place] == function->isolated;
    Code code = translate_expression(t, node);
    type_widen_slot(t, parameter, is_actor ? (Type){.kind = KIND_VALUE} : code.type);
    code = type_convert(t, code, parameter->type);
    if (is_actor)
        code = FORM(t, "isolated-argument", 0, code);
    return callee->pin || callee->order ? variable_spill(t, code) : code;
}

/* Named arguments are evaluated as they are written, and passed in the order of the parameters. */
static Code *translate_arguments(Translator *t, NodeList nodes, Callee *callee) {
    if (!callee->order)
        return translate_operands(t, nodes, translate_argument, callee);
    Code *codes = code_array(t, nodes.count);
    for (size_t i = 0; i < nodes.count; i++)
        codes[callee->order[i]] = translate_argument(t, nodes.items[callee->order[i]], i, callee);
    return codes;
}

Code call_plain(Translator *t, Routine *routine, const Node *node, bool pin, Code *arguments) {
    type_learn(t, &routine->is_called);
    bool is_call = node->kind == NODE_CALL;
    NodeList nodes = is_call ? node->call.arguments : (NodeList){0};
    Code *codes =
        translate_arguments(t, nodes, &(Callee){routine, pin, is_call ? node->call.order : NULL});
    codes[nodes.count] = NO_CODE;
    if (routine->has_scope && !routine->function->is_async)
        codes[nodes.count] =
            FORM(t, "scope-argument", 0, translate_scope_name(t, t->statement->at));
    *arguments = code_join(t, codes, nodes.count + 1, ", ");
    Code code = code_printf(t, "%s(%s)", routine->name, arguments->text);
    code.type = routine->result;
    return code;
}

/* The receiver or callee, then the arguments. */
static NodeList with_first(Translator *t, Node *first, NodeList rest) {
    Node **items = pool_alloc(&t->pool, (rest.count + 1) * sizeof(Node *));
    items[0] = first;
    for (uint32_t i = 0; i < rest.count; i++)
        items[i + 1] = rest.items[i];
    return (NodeList){items, rest.count + 1};
}

bool call_is_dynamic(Translator *t, const Node *node) {
    return (node->kind == NODE_CALL || node->kind == NODE_FIELD_CALL) && !call_routine(t, node) &&
           !call_signature(t, node);
}

/* What a call of a function value calls. */
static Node *callee_of(Translator *t, const Node *node) {
    if (node->kind == NODE_CALL)
        return node->call.callee;
    const char *name = node->method_call.name->name.text;
    if (strcmp(name, "cancel") == 0)
        code_refuse(t, node->at, "a method that has the name of a record's field");
    Node text = {NODE_STRING, node->at, .string = {name, strlen(name)}};
    Node field = {NODE_FIELD, node->at,
                  .index = {node->method_call.receiver, pool_copy(&t->pool, &text, sizeof text)}};
    return pool_copy(&t->pool, &field, sizeof field);
}

Code call_dynamic(Translator *t, const Node *node) {
    NodeList nodes = with_first(t, callee_of(t, node), arguments_of(node));
    Code *codes = translate_operands(t, nodes, translate_boxed, NULL);
    Code arguments = code_join(t, codes + 1, nodes.count - 1, ", ");
    return code_typed(FORM(t, "call", 0, codes[0], arguments), KIND_VALUE);
}

static Kind method_result(Method method) {
    switch (method) {
    case METHOD_PORT: return KIND_INT;
    case METHOD_POP:
    case METHOD_GET:
    case METHOD_KEYS:
    case METHOD_VALUES:
    case METHOD_ITEMS:
    case METHOD_RECV:
    case METHOD_NEXT:
    case METHOD_THEN:
    case METHOD_ACCEPT:
    case METHOD_READ:
    case METHOD_READ_LINE: return KIND_VALUE;
    default: return KIND_VOID;
    }
}

static Kind result_of(const Translator *t, const Node *node) {
    if (library_signature(t, node))
        return library_result(t, node);
    if (node->kind == NODE_METHOD_CALL)
        return method_result(node->method_call.method);
    switch ((Builtin)node->call.callee->name.binding.index) {
    case BUILTIN_LEN:
    case BUILTIN_INT:
    case BUILTIN_WORKER: return KIND_INT;
    case BUILTIN_FORMAT: return KIND_STRING;
    case BUILTIN_NOW: return KIND_FLOAT;
    case BUILTIN_IS_CANCELLED: return KIND_BOOL;
    case BUILTIN_BLOCK:
    case BUILTIN_SLEEP:
    case BUILTIN_YIELD_NOW:
    case BUILTIN_NEVER: return KIND_VOID;
    default: return KIND_VALUE;
    }
}

static Code translate_timed(Translator *t, const Node *node, size_t index, void *context) {
    const Tags *when = context;
    return index == 0 ? translate_duration(t, node, *when) : translate_boxed(t, node, index, NULL);
}

/* Whether it is written as a function that is not async, so that calling it starts nothing. */
static bool is_plain_function(Translator *t, const Node *node) {
    const Routine *named = node->kind == NODE_NAME ? call_routine(t, node) : NULL;
    const Function *function = node->kind == NODE_FUNCTION ? node->function
                               : named                     ? named->function
                                                           : NULL;
    return function && !function->is_async;
}

static Tags library_tags(Translator *t, const Node *node) {
    NodeList given = arguments_of(node);
    bool ends_in_function = given.count > 0 && is_plain_function(t, given.items[given.count - 1]);
    return (t->uses_pool ? TAG_THREADS : 0) | (call_has_token(t, node) ? TAG_TOKEN : 0) |
           (t->passes_iterator_results ? TAG_ITERATOR : 0) | (ends_in_function ? TAG_LITERAL : 0) |
           (t->has_permits ? TAG_PERMITS : 0) |
           (toolkit_is_bounded_semaphore(node) ? TAG_BOUNDED : 0);
}

/* The form gets the receiver, if any, and the arguments. Its ninth argument is all of them. */
Code translate_library_call(Translator *t, const Node *node, const char *form, Tags use) {
    enum { ALL = 8 };
    bool is_method = node->kind != NODE_CALL;
    if (node->kind == NODE_METHOD_CALL &&
        library_is_own_field(t, call_signature(t, node)->spelling))
        return code_refuse(t, node->at, "a method that has the name of a record's field");
    toolkit_note_call(t, node);
    NodeList nodes = is_method
                         ? with_first(t, node->method_call.receiver, node->method_call.arguments)
                         : node->call.arguments;
    bool is_timed = call_is_builtin(node, BUILTIN_BLOCK) || call_is_builtin(node, BUILTIN_AFTER) ||
                    call_is_builtin(node, BUILTIN_SLEEP);
    Tags when = wait_is_native_op(t, node) ? TAG_DEFERRED : 0;
    Code *codes = translate_operands(t, nodes, is_timed ? translate_timed : translate_boxed, &when);
    Code arguments[ALL + 1];
    for (size_t i = 0; i < ALL; i++)
        arguments[i] = i < nodes.count ? codes[i] : NO_CODE;
    Tags tags = use | library_tags(t, node);
    if (call_is_method(node, METHOD_POP) && nodes.count == 1)
        arguments[1] = type_box(t, translate_expression(t, &(Node){NODE_INTEGER, .integer = -1}));
    if ((call_is_method(node, METHOD_POP) || call_is_method(node, METHOD_GET)) && nodes.count == 3)
        tags |= TAG_FALLBACK;
    if (call_is_method(node, METHOD_NEXT))
        tags |= toolkit_stream_tags(t, node->method_call.receiver, &arguments[1]);
    arguments[ALL] = code_join(t, codes, nodes.count, ", ");
    bool gives_nothing = use && code_has_variant(t, form, tags, use);
    return code_typed(code_expand(t, form, tags, arguments, ALL + 1),
                      gives_nothing ? KIND_VOID : result_of(t, node));
}

static Code call_routine_unawaited(Translator *t, Routine *routine, const Node *node) {
    bool is_generator = routine->function->is_generator;
    if (routine->function->is_async && !is_generator && !code_has_form(t, "coroutine", 0))
        return translate_start(t, START_CALL, node, 0, NO_CODE);
    Code arguments, call = call_plain(t, routine, node, false, &arguments);
    Tags tags = routine->throws ? TAG_THROWS : 0;
    if (is_generator)
        return code_typed(FORM(t, "stream", tags, call), KIND_VALUE);
    if (!routine->function->is_async)
        return routine->throws ? code_checked(t, call) : call;
    call = FORM(t, "operand", TAG_CALL | tags, call);
    return code_typed(FORM(t, "coroutine", 0, call), KIND_VALUE);
}

/* A wait that is kept, to be awaited later. */
static Code keep_op(Translator *t, Op op) {
    if (code_has_form(t, "coroutine", 0))
        return code_typed(FORM(t, "coroutine", 0, op.code), KIND_VALUE);
    op.code.type = (Type){KIND_TASK, op.result};
    return op.code;
}

static Code call_library(Translator *t, const Node *node, Tags use) {
    const char *form = call_form(t, node);
    if (!code_has_form(t, form, 0))
        return call_refuse(t, node);
    if (call_signature(t, node)->ops != OPS_NONE)
        return wait_unawaited(t, node);
    t->detaches |= call_is_builtin(node, BUILTIN_SPAWN_BLOCKING);
    return translate_library_call(t, node, form, use);
}

Code translate_call(Translator *t, const Node *node, Tags use) {
    if (call_is_builtin(node, BUILTIN_CONNECT))
        return code_refuse(t, node->at, "`connect()` that is not awaited in place");
    if (call_is_awaitable(t, node) && wait_is_native_op(t, node))
        return keep_op(t, wait_as_op(t, node));
    node = lift_awaitable(t, node);
    Routine *routine = call_routine(t, node);
    if (routine)
        return call_routine_unawaited(t, routine, node);
    if (call_is_builtin(node, BUILTIN_STR))
        return translate_concatenation(t, translate_values(t, node->call.arguments), 1);
    if (call_is_builtin(node, BUILTIN_FORMAT))
        return translate_format(t, node);
    if (call_is_method(node, METHOD_SPAWN))
        return translate_group_spawn(t, node);
    if (call_signature(t, node))
        return call_library(t, node, use);
    Code call = call_dynamic(t, node);
    if (t->surveying || !t->has_async_values || !code_has_form(t, "start-if-async", 0))
        return call;
    const Routine *caller = t->frame->routine;
    if ((caller->is_closure || caller->is_value) && !caller->function->is_async)
        call = FORM(t, "assert-not-async", 0, call);
    else if (t->frame->group)
        call = FORM(t, "start-if-async", TAG_GROUP, call,
                    code_printf(t, "%u", t->frame->group->number));
    else
        call = FORM(t, "start-if-async", 0, call, translate_scope_name(t, node->at));
    return code_typed(call, KIND_VALUE);
}
