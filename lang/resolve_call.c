/* Resolves calls: of functions, built-ins, methods and kinds of error. */
#include "lang/arguments.h"
#include "lang/build.h"
#include "lang/error_kinds.h"
#include "lang/linker.h"
#include "lang/members.h"
#include "lang/resolver.h"

static void resolve_drop(Resolver *resolver, Node *call) {
    Diagnostics *diagnostics = resolver->scopes.diagnostics;
    NodeList arguments = call->call.arguments;
    if (!build_check_arguments(diagnostics, call->at, "drop", arguments.count, 1, 1))
        return;
    Node *variable = arguments.items[0];
    if (variable->kind == NODE_NAME)
        resolve_target(resolver, variable);
    else
        diagnostics_error(diagnostics, variable->at, "`drop` needs a variable, which it clears");
    call->kind = NODE_DROP;
    call->operand = variable;
}

/* `Refused("text")`. Without a message, the kind's name serves. */
static void resolve_error(Resolver *resolver, Node *call, uint32_t kind) {
    Scopes *scopes = &resolver->scopes;
    Node *message = call->call.callee;
    const char *name = message->name.text;
    NodeList arguments = call->call.arguments;
    build_check_arguments(scopes->diagnostics, call->at, name, arguments.count, 0, 1);
    if (kind == ERROR_KIND_GROUP)
        diagnostics_error(scopes->diagnostics, call->at,
                          "only a scope whose tasks fail can make an `ErrorGroup`");
    resolve_list(resolver, arguments);
    if (arguments.count > 0)
        message = arguments.items[0];
    else
        *message = (Node){NODE_STRING, call->at, .height = 1, .string = {name, strlen(name)}};
    call->kind = NODE_ERROR;
    call->error.kind = kind;
    call->error.message = message;
    program_note_use(scopes->program, FEATURE_ERROR_VALUE, call->at, NULL);
}

/* The compiler, which knows the settings, checks the rest. */
void resolve_choices(Resolver *resolver, NodeList choices, bool may_have_any) {
    Program *program = resolver->scopes.program;
    if (choices.count > 0 && !may_have_any)
        diagnostics_error(resolver->scopes.diagnostics, choices.items[0]->at, BY_PLACE_ADVICE,
                          choices.items[0]->assign.target->name.text);
    else if (choices.count > 0 && !program->first_choice)
        program->first_choice = choices.items[0];
}

/* Named arguments choose a built-in's settings, once it has its own arguments. */
static void check_builtin_call(Resolver *resolver, Node *call) {
    const Node *callee = call->call.callee;
    const Signature *signature = builtin_signature((Builtin)callee->name.binding.index);
    uint32_t given = call->call.arguments.count;
    resolve_choices(resolver, call->call.choices, given >= signature->min_arguments);
    if (!is_in_doubt(resolver, callee) &&
        (call->call.choices.count == 0 || given >= signature->min_arguments))
        build_check_arguments(resolver->scopes.diagnostics, callee->at, callee->name.text, given,
                              signature->min_arguments, signature->max_arguments);
    if (callee->name.binding.index != PRIMITIVE_MEMBERS || given != 1)
        return;
    if (call->call.arguments.items[0]->kind == NODE_STRING)
        linker_want_members(resolver->scopes.program, call);
    else
        diagnostics_error(resolver->scopes.diagnostics, call->at, "`_members` needs a literal");
}

/* Like `join`, a library function of `ops` takes several as well as one list. */
static void gather_operations(Program *program, Node *call) {
    Node list = {NODE_LIST, call->at, call->height, call->may_assign, .list = call->call.arguments};
    Node *stored = pool_copy(&program->pool, &list, sizeof list);
    call->call.arguments = (NodeList){pool_copy(&program->pool, &stored, sizeof(Node *)), 1};
}

static void resolve_plain_call(Resolver *resolver, Node *call) {
    Scopes *scopes = &resolver->scopes;
    Node *callee = call->call.callee;
    NodeList named = call->call.choices;
    const Function *function = NULL;
    if (callee->kind == NODE_NAME)
        function = resolve_name(resolver, callee, true);
    else
        resolve_node(callee, resolver);
    resolve_list(resolver, call->call.arguments);

    bool is_builtin = callee->kind == NODE_NAME && callee->name.binding.kind == BINDING_BUILTIN;
    /* A bare word for a setting gets a better message from the compiler. */
    for (uint32_t i = 0; i < named.count; i++)
        if (!is_builtin || named.items[i]->assign.value->kind != NODE_NAME)
            resolve_node(named.items[i]->assign.value, resolver);
    if (function && function->ops == OPS_ALL && call->call.arguments.count > 1)
        gather_operations(scopes->program, call);
    if (function)
        arguments_place(scopes->program, scopes->diagnostics, call, function);
    else if (is_builtin)
        check_builtin_call(resolver, call);
    else
        resolve_choices(resolver, named, false);
}

void resolve_call(Resolver *resolver, Node *call) {
    const Node *callee = call->call.callee;
    bool is_undeclared =
        callee->kind == NODE_NAME && !resolver_find(&resolver->scopes, callee, true);
    uint32_t kind = is_undeclared ? error_kinds_find(resolver->scopes.program, callee->name.text)
                                  : NO_ERROR_KIND;
    if (kind == NO_ERROR_KIND && !(is_undeclared && is_named(callee, "drop"))) {
        resolve_plain_call(resolver, call);
        return;
    }
    resolve_choices(resolver, call->call.choices, false);
    if (kind != NO_ERROR_KIND)
        resolve_error(resolver, call, kind);
    else if (call->call.choices.count == 0)
        resolve_drop(resolver, call);
}

/* In `asyncio.sleep(1)` and `console.log(x)`, the method is what needs explaining. */
void resolve_member_call(Resolver *resolver, Node *call) {
    const Scopes *scopes = &resolver->scopes;
    const Node *receiver = call->method_call.receiver;
    if (receiver->kind != NODE_NAME || scopes_find(scopes, receiver->name.id) ||
        is_in_doubt(resolver, receiver) || resolver->is_library ||
        members_can_call(scopes->program, call->method_call.name)) {
        node_visit_children(call, resolve_node, resolver);
        return;
    }
    members_report_unknown(scopes->program, scopes->diagnostics, call->method_call.name);
    call->kind = NODE_NONE;
}
