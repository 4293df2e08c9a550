/* The first pass over names: finds every variable, so that a use may come before its assignment. */
#include <string.h>

#include "lang/error_kinds.h"
#include "lang/linker.h"
#include "lang/scopes.h"

typedef struct {
    Scopes *scopes;
    ARRAY(Function *) nested; /* declared once their parent's variables are all known */
} Walk;

static void walk_node(Node *node, void *context);

static void walk_list(Walk *walk, NodeList list) {
    for (uint32_t i = 0; i < list.count; i++)
        walk_node(list.items[i], walk);
}

static bool at_top_level(const Scopes *scopes) {
    return scopes->current == scopes->program->top_level;
}

/* A variable that is the function's own, whatever is outside it. */
static Declaration *declare_own(Scopes *scopes, const Node *name) {
    Function *function = scopes->current;
    Declaration *declaration = scopes->local[name->name.id];
    if (!declaration || declaration->owner != function) {
        Binding slot = {BINDING_VARIABLE, (uint32_t)function->variables.count};
        ARRAY_PUSH(function->variables, (Variable){.name = name->name.text, .at = name->at});
        declaration = scopes_declare(scopes, function, name->name.id, slot);
    }
    declaration->assignments++;
    return declaration;
}

static Declaration *declare_global(Scopes *scopes, const Node *name) {
    Program *program = scopes->program;
    Declaration *declaration = scopes->global[name->name.id];
    if (!declaration) {
        Binding global = {BINDING_GLOBAL, (uint32_t)program->globals.count};
        ARRAY_PUSH(program->globals, (Variable){.name = name->name.text, .at = name->at});
        declaration = scopes_declare(scopes, NULL, name->name.id, global);
    }
    declaration->assignments++;
    return declaration;
}

static void declare_target(Walk *walk, Node *target) {
    if (target->kind != NODE_NAME) {
        walk_node(target, walk);
        return;
    }
    Scopes *scopes = walk->scopes;
    Declaration *known = scopes_find(scopes, target->name.id);
    if (at_top_level(scopes) && !(known && known->open_blocks > 0))
        declare_global(scopes, target);
    else if (known && known->binding.kind != BINDING_FUNCTION)
        known->assignments++;
    else if (!linker_has_global(scopes->program, target->name.text))
        declare_own(scopes, target);
}

/* `variable`, which may be NULL, is set for `body`. */
static void declare_block(Walk *walk, const Node *variable, NodeList body) {
    Declaration *declaration = variable ? declare_own(walk->scopes, variable) : NULL;
    if (declaration)
        declaration->open_blocks++;
    walk_list(walk, body);
    if (declaration)
        declaration->open_blocks--;
}

static void declare_loop(Walk *walk, const Node *node) {
    NodeList unpacked = node->loop.unpacked;
    walk_node(node->loop.sequence, walk);
    for (uint32_t i = 0; i < unpacked.count; i++)
        declare_own(walk->scopes, unpacked.items[i])->open_blocks++;
    declare_block(walk, node->loop.variable, node->loop.body);
    for (uint32_t i = 0; i < unpacked.count; i++)
        walk->scopes->local[unpacked.items[i]->name.id]->open_blocks--;
}

static void declare_named_function(Walk *walk, const Node *node) {
    Scopes *scopes = walk->scopes;
    Declaration *declaration = at_top_level(scopes) ? declare_global(scopes, node->assign.target)
                                                    : declare_own(scopes, node->assign.target);
    if (declaration->binding.kind != BINDING_FUNCTION)
        declaration->function = node->assign.value->function;
    walk_node(node->assign.value, walk);
}

static void walk_node(Node *node, void *context) {
    Walk *walk = context;
    switch (node->kind) {
    case NODE_FUNCTION:
        node->function->parent = walk->scopes->current;
        ARRAY_PUSH(walk->nested, node->function);
        break;
    case NODE_DECLARE: declare_named_function(walk, node); break;
    case NODE_ASSIGN:
        declare_target(walk, node->assign.target);
        walk_node(node->assign.value, walk);
        break;
    case NODE_UNPACK:
        for (uint32_t i = 0; i < node->unpack.targets.count; i++)
            declare_target(walk, node->unpack.targets.items[i]);
        walk_node(node->unpack.value, walk);
        break;
    case NODE_FOR: declare_loop(walk, node); break;
    case NODE_SCOPE: declare_block(walk, node->scope.variable, node->scope.body); break;
    case NODE_CALL:
        node_visit_children(node, walk_node, walk);
        for (uint32_t i = 0; i < node->call.choices.count; i++)
            walk_node(node->call.choices.items[i]->assign.value, walk);
        break;
    case NODE_CATCH: declare_block(walk, node->clause.variable, node->clause.body); break;
    case NODE_TRY:
        error_kinds_settle(walk->scopes->program, walk->scopes->diagnostics, node);
        walk_list(walk, node->try_block.body);
        walk_list(walk, node->try_block.clauses);
        declare_block(walk, node->try_block.variable, node->try_block.handler);
        walk_list(walk, node->try_block.finally);
        break;
    case NODE_TRY_EXPRESSION:
        error_kinds_settle(walk->scopes->program, walk->scopes->diagnostics, node);
        walk_node(node->try_expression.body, walk);
        declare_block(walk, node->try_expression.variable,
                      (NodeList){&node->try_expression.handler, 1});
        break;
    default: node_visit_children(node, walk_node, walk); break;
    }
}

static void declare_parameters(Scopes *scopes, NodeList parameters) {
    for (uint32_t i = 0; i < parameters.count; i++) {
        Node *parameter = parameters.items[i];
        Declaration *declaration = declare_own(scopes, parameter);
        if (declaration->assignments > 1)
            diagnostics_error(scopes->diagnostics, parameter->at, "two parameters are named `%s`",
                              parameter->name.text);
        declaration->is_assigned = true;
        parameter->name.binding = declaration->binding;
    }
}

static void declare_function(Scopes *scopes, Function *function);

static void declare_nested(Walk *walk) {
    for (size_t i = 0; i < walk->nested.count; i++)
        declare_function(walk->scopes, walk->nested.items[i]);
    ARRAY_FREE(walk->nested);
}

static void declare_inside(Scopes *scopes, Function *function) {
    Function *outer = scopes->current;
    scopes_enter(scopes, function);
    declare_parameters(scopes, function->parameters);

    Walk walk = {.scopes = scopes};
    for (uint32_t i = 0; i < function->body.count; i++) {
        Node *statement = function->body.items[i];
        if (statement->kind == NODE_DECLARE && at_top_level(scopes))
            ARRAY_PUSH(walk.nested, statement->assign.value->function);
        else
            walk_node(statement, &walk);
    }
    declare_nested(&walk);
    scopes_leave(scopes, outer);
}

static void declare_function(Scopes *scopes, Function *function) {
    function->index = (uint32_t)scopes->program->functions.count;
    ARRAY_PUSH(scopes->program->functions, function);
    declare_inside(scopes, function);
}

/* The functions in a global's expression have no parent, since it has no variables to share. */
void scopes_declare_definition(Scopes *scopes, const Node *statement) {
    if (statement->kind == NODE_DECLARE) {
        declare_inside(scopes, statement->assign.value->function);
        return;
    }
    Walk walk = {.scopes = scopes};
    walk_node(statement->assign.value, &walk);
    declare_nested(&walk);
}

static void hoist(Scopes *scopes, const Node *name, Function *function) {
    Declaration *declaration = scopes->global[name->name.id];
    if (declaration) {
        diagnostics_error(scopes->diagnostics, name->at, "`%s` is already defined, on line %u",
                          name->name.text, (unsigned)declaration->function->at.line);
        return;
    }
    declaration = scopes_declare(scopes, NULL, name->name.id, (Binding){BINDING_FUNCTION, 0});
    declaration->function = function;
}

static void hoist_functions(Scopes *scopes, NodeList body) {
    for (uint32_t i = 0; i < body.count; i++)
        if (body.items[i]->kind == NODE_DECLARE)
            hoist(scopes, body.items[i]->assign.target, body.items[i]->assign.value->function);
}

static void number_hoisted(const Scopes *scopes) {
    for (uint32_t name = 0; name < scopes->name_count; name++) {
        Declaration *declaration = scopes->global[name];
        if (declaration && declaration->binding.kind == BINDING_FUNCTION)
            declaration->binding.index = declaration->function->index;
    }
}

static void check_error_kinds(const Scopes *scopes) {
    const Program *program = scopes->program;
    for (size_t i = ERROR_KIND_GROUP + 1; i < program->error_kinds.count; i++) {
        ErrorKind kind = program->error_kinds.items[i];
        if (scopes->global[names_find(&program->names, kind.name, strlen(kind.name))])
            diagnostics_error(scopes->diagnostics, kind.at,
                              "`%s` is also the name of a function or a global", kind.name);
    }
}

void scopes_declare_program(Scopes *scopes) {
    hoist_functions(scopes, scopes->program->top_level->body);
    declare_function(scopes, scopes->program->top_level);
    number_hoisted(scopes);
    check_error_kinds(scopes);
}

void scopes_declare_functions(Scopes *scopes, NodeList declarations) {
    hoist_functions(scopes, declarations);
    for (uint32_t i = 0; i < declarations.count; i++)
        declare_function(scopes, declarations.items[i]->assign.value->function);
    number_hoisted(scopes);
}
