/* Walks the syntax tree for likely mistakes, such as an async call that is never awaited. */
#include "lint/lint.h"

#include "base/memory.h"
#include "models/rules.h"

/* How a function uses one of its variables. */
typedef struct {
    bool is_read;
    const Node *spawn; /* the spawn that was last assigned to it */
} Use;

/* What surrounds a node. */
typedef struct {
    const Program *program;
    const Profiles *profiles;
    Diagnostics *diagnostics;
    const bool *throws; /* for each function, whether it has a `throw` that it does not catch */
    const Function *function;
    Use *uses; /* by slot */
    bool in_group;
    uint32_t lock_line; /* of the innermost `with`, or 0 */
} Place;

/* Whether a warning applies under these rules. */

typedef bool Holds(const Rules *rules);

static bool calls_are_lazy(const Rules *rules) {
    return rules->eagerness.on_call == CALL_MAKES_COROUTINE;
}

static bool errors_stay(const Rules *rules) {
    return rules->propagation.on_failure == ERROR_STAYS;
}

static bool errors_of_calls_stay(const Rules *rules) {
    return !calls_are_lazy(rules) && errors_stay(rules);
}

static bool handles_own_tasks(const Rules *rules) {
    return rules->reference_strength.on_lost_handle == LOST_TASK_DESTROYED &&
           rules->destruction.at[END_OF_REFERENCES] != LOSS_WAITS;
}

static bool block_on_throws(const Rules *rules) {
    return !rules->toolkit.block_on_nests;
}

static bool block_on_may_starve(const Rules *rules) {
    return rules->toolkit.block_on_nests && rules->scheduler.threads == 1;
}

static bool calls_start_tasks(const Rules *rules) {
    return !calls_are_lazy(rules);
}

static void warn_if(const Place *place, Holds *holds, Position at, const char *format,
                    const char *name) PRINTF_LIKE(4, 0);

static void warn_if(const Place *place, Holds *holds, Position at, const char *format,
                    const char *name) {
    Text message = {0};
    size_t count = 0;
    for (size_t i = 0; i < place->profiles->count; i++) {
        Rules rules = rules_resolve(&place->profiles->items[i].settings);
        if (holds(&rules))
            text_printf(&message, "%s%s", count++ ? ", " : "under ",
                        place->profiles->items[i].name);
    }
    text_add(&message, ": ");
    if (count == place->profiles->count)
        text_clear(&message);
    text_printf(&message, format, name);
    if (count > 0)
        diagnostics_warning(place->diagnostics, at, "%s", message.bytes);
    text_free(&message);
}

/* What an expression is known to call. */

static const Function *function_of(const Place *place, const Node *op) {
    const Node *callee = op->kind == NODE_CALL ? op->call.callee : op;
    if (callee->kind == NODE_FUNCTION)
        return callee->function;
    bool is_known = callee->kind == NODE_NAME && callee->name.binding.kind == BINDING_FUNCTION;
    return is_known ? place->program->functions.items[callee->name.binding.index] : NULL;
}

static const Signature *signature_of(const Node *node) {
    if (node->kind == NODE_METHOD_CALL)
        return method_signature(node->method_call.method);
    const Node *callee = node->kind == NODE_CALL ? node->call.callee : NULL;
    bool is_builtin =
        callee && callee->kind == NODE_NAME && callee->name.binding.kind == BINDING_BUILTIN;
    return is_builtin ? builtin_signature((Builtin)callee->name.binding.index) : NULL;
}

/* NULL unless the node surely is a call of something async. */
static const char *coroutine_name(const Place *place, const Node *node) {
    const Signature *signature = signature_of(node);
    if (signature)
        return signature->awaitable ? signature->spelling : NULL;
    const Function *function = node->kind == NODE_CALL ? function_of(place, node) : NULL;
    if (!function || !function->is_async || function->is_generator)
        return NULL;
    return function_shown_name(function);
}

static const char *task_name(const Place *place, const Node *op) {
    const Function *function = function_of(place, op);
    return function && function->name ? function_shown_name(function) : coroutine_name(place, op);
}

static void find_throw(Node *node, void *context) {
    bool *throws = context;
    *throws |= node->kind == NODE_THROW;
    if (node->kind != NODE_TRY ||
        (!node->try_block.has_catch && node->try_block.clauses.count == 0)) {
        node_visit_children(node, find_throw, throws);
        return;
    }
    for (uint32_t i = 0; i < node->try_block.handler.count; i++)
        find_throw(node->try_block.handler.items[i], throws);
    for (uint32_t i = 0; i < node->try_block.clauses.count; i++)
        find_throw(node->try_block.clauses.items[i], throws);
}

static void visit_body(const Function *function, void (*visit)(Node *, void *), void *context) {
    for (uint32_t i = 0; i < function->body.count; i++)
        visit(function->body.items[i], context);
}

/* Variables. */

static Use *use_of(const Place *place, const Node *node) {
    bool is_own = node->kind == NODE_NAME && node->name.binding.kind == BINDING_VARIABLE &&
                  !place->function->variables.items[node->name.binding.index].is_captured;
    return is_own ? &place->uses[node->name.binding.index] : NULL;
}

static Use *unread_use_of(const Place *place, const Node *node) {
    Use *use = use_of(place, node);
    return use && !use->is_read ? use : NULL;
}

static void note_reads(Node *node, void *context) {
    Use *use = use_of(context, node);
    if (use)
        use->is_read = true;
    if (node->kind == NODE_ASSIGN && node->assign.target->kind == NODE_NAME)
        note_reads(node->assign.value, context);
    else if (node->kind != NODE_DROP)
        node_visit_children(node, note_reads, context);
}

/* The checks. */

static void check_error(const Place *place, Holds *holds, const Node *node, const Node *op) {
    const Function *function = function_of(place, op);
    if (function && function->name && !function->is_library && place->throws[function->index])
        warn_if(place, holds, node->at, "the task %s can fail, and nobody retrieves its error",
                function->name);
}

static void check_unused(const Place *place, const Node *node) {
    const char *name = coroutine_name(place, node);
    if (name) {
        warn_if(place, calls_are_lazy, node->at,
                "the coroutine %s is never awaited, so it never runs", name);
        check_error(place, errors_of_calls_stay, node, node);
    } else if (node->kind == NODE_DETACH || (node->kind == NODE_SPAWN && !place->in_group)) {
        check_error(place, errors_stay, node, node->operand);
    }
}

static void check_dropped(const Place *place, const Node *spawn, Position at) {
    const char *name = task_name(place, spawn->operand);
    if (name)
        warn_if(place, handles_own_tasks, at,
                "the task %s is ended when its handle is dropped here, unless it has finished; "
                "keep it, or use `detach`",
                name);
}

static bool is_free_spawn(const Place *place, const Node *node) {
    return node->kind == NODE_SPAWN && !place->in_group;
}

static void check_discarded(const Place *place, const Node *value) {
    check_unused(place, value);
    if (is_free_spawn(place, value))
        check_dropped(place, value, value->at);
}

static void check_assignment(const Place *place, const Node *node) {
    Use *use = unread_use_of(place, node->assign.target);
    if (!use)
        return;
    check_unused(place, node->assign.value);
    use->spawn = is_free_spawn(place, node->assign.value) ? node->assign.value : NULL;
}

static void check_drop(const Place *place, const Node *node) {
    const Use *use = unread_use_of(place, node->operand);
    if (use && use->spawn)
        check_dropped(place, use->spawn, node->at);
}

typedef struct {
    uint32_t slot;
    bool is_found;
} Callback;

static void find_discarded_call(Node *node, void *context) {
    Callback *callback = context;
    const Node *call = node->kind == NODE_EXPRESSION ? node->operand : NULL;
    const Node *callee = call && call->kind == NODE_CALL ? call->call.callee : NULL;
    callback->is_found |= callee && callee->kind == NODE_NAME &&
                          callee->name.binding.kind == BINDING_VARIABLE &&
                          callee->name.binding.index == callback->slot;
    node_visit_children(node, find_discarded_call, callback);
}

typedef struct {
    uint32_t slot;
    const Function *function;
} Declaration;

static void find_declaration(Node *node, void *context) {
    Declaration *declaration = context;
    if (node->kind == NODE_DECLARE && node->assign.target->name.binding.index == declaration->slot)
        declaration->function = node->assign.value->function;
    node_visit_children(node, find_declaration, declaration);
}

/* The function that an argument is, or names, if the source tells. */
static const Function *function_passed(const Place *place, const Node *argument) {
    if (argument->kind != NODE_NAME || argument->name.binding.kind != BINDING_VARIABLE)
        return argument->kind == NODE_CALL ? NULL : function_of(place, argument);
    Declaration declaration = {.slot = argument->name.binding.index};
    visit_body(place->function, find_declaration, &declaration);
    return declaration.function;
}

/* An async function that is passed to one like JavaScript's forEach, which drops each result. */
static void check_callbacks(const Place *place, const Node *call) {
    const Function *callee = function_of(place, call);
    for (uint32_t i = 0; callee && i < call->call.arguments.count; i++) {
        const Node *argument = call->call.arguments.items[i];
        Callback callback = {.slot = i};
        if (argument->kind == NODE_NAME || argument->kind == NODE_FUNCTION)
            visit_body(callee, find_discarded_call, &callback);
        const Function *function = callback.is_found ? function_passed(place, argument) : NULL;
        if (!function || !function->is_async || function->is_generator)
            continue;
        const char *name = callee->name ? callee->name : "the function";
        warn_if(
            place, calls_start_tasks, argument->at,
            "%s drops the result of this async function, so nothing waits for it or sees its error",
            name);
        warn_if(place, calls_are_lazy, argument->at,
                "%s drops the result of this async function, so it never runs", name);
    }
}

static bool may_suspend(const Node *node) {
    return node->kind == NODE_AWAIT || node->kind == NODE_YIELD || node->kind == NODE_SCOPE ||
           (node->kind == NODE_FOR && node->loop.is_async) ||
           (node->kind == NODE_WITH && node->with.is_async);
}

static void check_node(Node *node, void *context) {
    Place place = *(const Place *)context;
    if (place.lock_line && may_suspend(node))
        diagnostics_warning(place.diagnostics, node->at, SYNC_LOCK_WARNING, place.lock_line);
    if (place.function->is_async && signature_of(node) == builtin_signature(BUILTIN_BLOCK_ON)) {
        warn_if(&place, block_on_throws, node->at, "%s", BLOCK_ON_ERROR);
        warn_if(&place, block_on_may_starve, node->at,
                "%s holds the only thread, which deadlocks if its task needs that thread to go on; "
                "write `await` instead",
                "block_on");
    }
    if (node->kind == NODE_CALL)
        check_callbacks(&place, node);
    if (node->kind == NODE_WITH && !node->with.is_async) {
        check_node(node->with.lock, &place);
        place.lock_line = node->at.line;
        for (uint32_t i = 0; i < node->with.body.count; i++)
            check_node(node->with.body.items[i], &place);
        return;
    }
    switch (node->kind) {
    case NODE_EXPRESSION: check_discarded(&place, node->operand); break;
    case NODE_ASSIGN: check_assignment(&place, node); break;
    case NODE_DROP: check_drop(&place, node); break;
    case NODE_SCOPE: place.in_group = true; break;
    default: break;
    }
    node_visit_children(node, check_node, &place);
}

void lint_program(const Program *program, const Profiles *profiles, Diagnostics *diagnostics) {
    bool *throws = memory_alloc(program->functions.count * sizeof *throws);
    for (size_t i = 0; i < program->functions.count; i++)
        visit_body(program->functions.items[i], find_throw, &throws[i]);
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        if (function->is_library)
            continue;
        Place place = {program,     profiles,
                       diagnostics, throws,
                       function,    .uses = memory_alloc(function->variables.count * sizeof(Use))};
        visit_body(function, note_reads, &place);
        visit_body(function, check_node, &place);
        free(place.uses);
    }
    free(throws);
}
