/* Makes up the small functions that a program implies but does not spell out. */
#include <string.h>

#include "translate/translator.h"

static void *lasting(Translator *t, size_t count, size_t size) {
    return pool_alloc(&t->lasting, (count + 1) * size);
}

Routine *routine_create(Translator *t, const Function *function, const char *name) {
    Routine *routine = lasting(t, 0, sizeof *routine);
    routine->function = function;
    routine->name = name;
    routine->is_closure = name == NULL;
    routine->variables = lasting(t, function->variables.count, sizeof(Slot));
    routine->captures = lasting(t, function->captures.count, sizeof(Slot *));
    for (size_t i = 0; i < function->variables.count; i++) {
        const Variable *variable = &function->variables.items[i];
        routine->variables[i].name = variable_spelling(t, variable->name, false);
        routine->variables[i].shared = variable->is_captured;
    }
    ARRAY_PUSH(t->routines, routine);
    t->changed = true;
    return routine;
}

static Node *copy_node(Translator *t, Node node) {
    return pool_copy(&t->lasting, &node, sizeof node);
}

static NodeList list_of(Translator *t, Node *const *items, size_t count) {
    NodeList list = {lasting(t, count, sizeof(Node *)), (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        list.items[i] = items[i];
    return list;
}

static Node *wrap(Translator *t, NodeKind kind, Node *operand) {
    return copy_node(t, (Node){kind, operand->at, .operand = operand});
}

static Node *name_node(Translator *t, BindingKind kind, size_t index, Position at) {
    return copy_node(t, (Node){NODE_NAME, at, .name.binding = {kind, (uint32_t)index}});
}

static Node *call_node(Translator *t, Node *callee, NodeList arguments) {
    return copy_node(
        t, (Node){NODE_CALL, callee->at, .call = {.callee = callee, .arguments = arguments}});
}

/* A function of so many parameters that returns `result`. */
static Function *function_returning(Translator *t, Node *result, size_t parameters) {
    Function *function = lasting(t, 0, sizeof *function);
    function->is_async = result->kind == NODE_AWAIT;
    function->parameters.count = (uint32_t)parameters;
    function->variables.items = lasting(t, parameters, sizeof(Variable));
    function->variables.count = parameters;
    for (size_t i = 0; i < parameters; i++)
        function->variables.items[i].name = code_printf(t, "arg%zu", i + 1).text;
    Node *statement = wrap(t, NODE_RETURN, result);
    function->body = list_of(t, &statement, 1);
    return function;
}

/* The routine that an earlier pass made for a node. If there is none, the caller must make it. */
static Routine *made_for(Translator *t, const Node *node) {
    uintptr_t address = (uintptr_t)node;
    size_t index = t->program->functions.count +
                   names_intern(&t->made_for, (const char *)&address, sizeof address);
    return index < t->routines.count ? t->routines.items[index] : NULL;
}

typedef ARRAY(Node *) Arguments;

/* The caller evaluates `node`, and the made-up function gets it as a parameter. */
static Node *pass_in(Translator *t, Node *node, Arguments *passed) {
    if (node->kind <= NODE_STRING)
        return node;
    ARRAY_PUSH(*passed, node);
    return name_node(t, BINDING_VARIABLE, passed->count - 1, node->at);
}

/* A copy of an op in which only the calls that it starts are left. */
static Node *hollow_op(Translator *t, Node *op, Arguments *passed) {
    const Signature *signature = call_signature(t, op);
    Routine *routine = call_routine(t, op);
    if (routine && op->kind == NODE_NAME)
        return op;
    bool starts_here =
        signature ? call_is_awaitable(t, op) : !routine || routine->function->is_async;
    if (!starts_here || (op->kind != NODE_CALL && op->kind != NODE_LIST && !signature))
        return pass_in(t, op, passed);
    Node *copy = copy_node(t, *op);
    NodeList *list = &copy->call.arguments;
    if (op->kind == NODE_LIST) {
        list = &copy->list;
    } else if (op->kind != NODE_CALL) {
        list = &copy->method_call.arguments;
        copy->method_call.receiver = pass_in(t, op->method_call.receiver, passed);
    } else if (!signature && !routine) {
        copy->call.callee = pass_in(t, op->call.callee, passed);
    }
    *list = list_of(t, list->items, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        bool is_op = op->kind == NODE_LIST || (signature && signature_takes_op(signature, i));
        list->items[i] = (is_op ? hollow_op : pass_in)(t, list->items[i], passed);
    }
    return copy;
}

static const char *numbered_name(Translator *t, const char *stem) {
    Code name = code_printf(t, "%s%s_op_%u", t->prefix, stem, t->made_for.count);
    return pool_copy_string(&t->lasting, name.text, strlen(name.text));
}

const Node *lift_awaitable(Translator *t, const Node *node) {
    const Signature *signature = call_signature(t, node);
    if (!call_is_awaitable(t, node))
        return node;
    Routine *routine = made_for(t, node);
    if (routine)
        return routine->lifted_call;
    Arguments passed = {0};
    Node *awaited = wrap(t, NODE_AWAIT, hollow_op(t, copy_node(t, *node), &passed));
    Node *callee = name_node(t, BINDING_FUNCTION, t->routines.count, node->at);
    routine = routine_create(t, function_returning(t, awaited, passed.count),
                             numbered_name(t, signature->spelling));
    routine->lifted_call = call_node(t, callee, list_of(t, passed.items, passed.count));
    ARRAY_FREE(passed);
    return routine->lifted_call;
}

Routine *lift_function_value(Translator *t, const Node *name) {
    Routine *made = made_for(t, name);
    if (made)
        return made;
    const Routine *routine = call_routine(t, name);
    const Signature *signature =
        routine ? NULL : builtin_signature((Builtin)name->name.binding.index);
    uint32_t count = routine ? routine->function->parameters.count : signature->min_arguments;
    NodeList arguments = {lasting(t, count, sizeof(Node *)), count};
    for (uint32_t i = 0; i < count; i++)
        arguments.items[i] = name_node(t, BINDING_VARIABLE, i, name->at);
    Node *result = call_node(t, copy_node(t, *name), arguments);
    if (routine ? routine->function->is_async && !routine->function->is_generator
                : signature->awaitable)
        result = wrap(t, NODE_AWAIT, result);
    return routine_create(t, function_returning(t, result, count), NULL);
}

Routine *lift_start(Translator *t, uint32_t first) {
    const Program *program = t->program;
    NodeList top = program->top_level->body;
    Node *last = program->block_on;
    if (!last)
        last =
            call_node(t, name_node(t, BINDING_FUNCTION, program->entry->index, program->entry->at),
                      (NodeList){0});
    Routine *called = call_routine(t, last);
    if (called && last->kind == NODE_NAME)
        last = call_node(t, last, (NodeList){0});
    bool is_async = !called || called->function->is_async;
    if (called && is_async && first == top.count && last->call.arguments.count == 0)
        return called;

    Function *function = pool_copy(&t->lasting, program->top_level, sizeof *function);
    function->is_async = true;
    function->body = (NodeList){lasting(t, top.count, sizeof(Node *)), 0};
    for (uint32_t i = first; i < top.count; i++)
        function->body.items[function->body.count++] = top.items[i];
    function->body.items[function->body.count++] =
        wrap(t, NODE_EXPRESSION, is_async ? wrap(t, NODE_AWAIT, last) : last);
    Routine *start = t->routines.items[program->top_level->index];
    start->function = function;
    return start;
}
