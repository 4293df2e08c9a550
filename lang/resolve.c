#include "lang/resolve.h"

#include <string.h>

#include "base/suggest.h"
#include "lang/build.h"
#include "lang/foreign_syntax.h"
#include "lang/scopes.h"

/* A `catch` whose variable is named like a type. It is an error unless something reads it. */
typedef struct {
    const Node *name;
    const Declaration *declaration;
    uint32_t earlier_reads;
} TypedCatch;

typedef struct {
    Scopes scopes;
    const Parser *parser;
    ARRAY(TypedCatch) typed_catches;
} Resolver;

static void resolve_node(Node *node, void *context);

static void resolve_list(Resolver *resolver, NodeList list) {
    for (uint32_t i = 0; i < list.count; i++)
        resolve_node(list.items[i], resolver);
}

static bool is_named(const Node *node, const char *text) {
    return node->kind == NODE_NAME && strcmp(node->name.text, text) == 0;
}

static bool is_built_in(const Node *name) {
    return builtin_find(name->name.text) != BUILTIN_COUNT || is_named(name, "pending") ||
           is_named(name, "stdin") || is_named(name, "drop");
}

/* Whether a syntax error may have hidden the name's real declaration. */
static bool is_in_doubt(const Resolver *resolver, const Node *name) {
    const Parser *parser = resolver->parser;
    return parser->skipped_statements && name->name.id < parser->maybe_declared.count &&
           parser->maybe_declared.items[name->name.id];
}

static const char *closest_name(const Scopes *scopes, const char *word) {
    Suggestion suggestion = {.word = word};
    const Names *names = &scopes->program->names;
    for (uint32_t id = 0; id < names->count; id++)
        if (scopes_find(scopes, id))
            suggest_offer(&suggestion, names_text(names, id));
    for (int builtin = 0; builtin < BUILTIN_COUNT; builtin++)
        suggest_offer(&suggestion, builtin_signature((Builtin)builtin)->spelling);
    static const char *const WORDS[] = {"print",   "cancel",   "spawn",  "detach", "await", "drop",
                                        "pending", "stdin",    "true",   "false",  "none",  "pass",
                                        "break",   "continue", "return", NULL};
    for (const char *const *other = WORDS; *other; other++)
        suggest_offer(&suggestion, *other);
    return suggestion.best;
}

static void report_unknown(const Resolver *resolver, const Node *name) {
    Diagnostics *diagnostics = resolver->scopes.diagnostics;
    const char *text = name->name.text;
    if (is_in_doubt(resolver, name) || diagnostics_full(diagnostics))
        return;
    if (is_named(name, "drop")) {
        diagnostics_error(diagnostics, name->at, "`drop` is not a value; write `drop(variable)`");
        return;
    }
    const char *advice = foreign_advice_for_word(text);
    const char *closest = closest_name(&resolver->scopes, text);
    if (advice)
        diagnostics_error(diagnostics, name->at, "unknown name `%s`; %s", text, advice);
    else if (closest)
        diagnostics_error(diagnostics, name->at, "unknown name `%s`; did you mean `%s`?", text,
                          closest);
    else
        diagnostics_error(diagnostics, name->at, "unknown name `%s`", text);
}

/* The declaration as `function` sees it, through a capture in each function on the way. */
static Declaration *reach(Scopes *scopes, Function *function, Declaration *declaration) {
    if (!declaration->owner || declaration->owner == function)
        return declaration;
    const Declaration *outer = reach(scopes, function->parent, declaration);
    Capture capture = {.name = names_text(&scopes->program->names, outer->name),
                       .from = outer->binding,
                       .by_copy = outer->open_loops > 0 || outer->binding.kind == BINDING_SELF};
    if (outer->binding.kind == BINDING_VARIABLE && !capture.by_copy)
        function->parent->variables.items[outer->binding.index].is_captured = true;

    Binding binding = {BINDING_CAPTURE, (uint32_t)function->captures.count};
    ARRAY_PUSH(function->captures, capture);
    Declaration *inner = scopes_declare(scopes, function, outer->name, binding);
    inner->assignments = outer->assignments;
    inner->function = outer->function;
    inner->is_assigned = true;
    return inner;
}

/* Until a variable's first assignment, its name still means the function that it hides. That is
 * what `token = token()` needs. */
static Declaration *find_for_reading(const Scopes *scopes, const Node *name) {
    Declaration *declaration = scopes_find(scopes, name->name.id);
    if (!declaration || declaration->is_assigned || declaration->binding.kind == BINDING_FUNCTION)
        return declaration;
    const Function *owner = declaration->owner ? declaration->owner : scopes->program->top_level;
    if (owner != scopes->current)
        return declaration;
    Declaration *global = scopes->global[name->name.id];
    if (global && global->binding.kind == BINDING_FUNCTION)
        return global;
    return is_built_in(name) ? NULL : declaration;
}

/* Returns the name's declaration, or NULL if it is built in or unknown. */
static Declaration *resolve_name(Resolver *resolver, Node *name) {
    Scopes *scopes = &resolver->scopes;
    Declaration *declaration = find_for_reading(scopes, name);
    if (declaration) {
        declaration->reads++;
        declaration = reach(scopes, scopes->current, declaration);
        name->name.binding = declaration->binding;
        return declaration;
    }
    Builtin builtin = builtin_find(name->name.text);
    if (builtin != BUILTIN_COUNT)
        name->name.binding = (Binding){BINDING_BUILTIN, builtin};
    else if (is_named(name, "pending"))
        name->kind = NODE_PENDING;
    else if (is_named(name, "stdin"))
        name->kind = NODE_STDIN;
    else
        report_unknown(resolver, name);
    return NULL;
}

static bool is_variable(const Declaration *declaration) {
    BindingKind kind = declaration->binding.kind;
    return kind == BINDING_VARIABLE || kind == BINDING_CAPTURE || kind == BINDING_GLOBAL;
}

static void resolve_target(Resolver *resolver, Node *target) {
    if (target->kind != NODE_NAME) {
        resolve_node(target, resolver);
        return;
    }
    Scopes *scopes = &resolver->scopes;
    Declaration *declaration = scopes_find(scopes, target->name.id);
    if (declaration && is_variable(declaration)) {
        declaration->is_assigned = true;
        target->name.binding = reach(scopes, scopes->current, declaration)->binding;
    } else if (declaration || is_built_in(target)) {
        diagnostics_error(scopes->diagnostics, target->at, "`%s` is %s, not a variable",
                          target->name.text, declaration ? "a function" : "built in");
    } else {
        report_unknown(resolver, target);
    }
}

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

static void check_callee(Resolver *resolver, Node *callee, uint32_t given) {
    Diagnostics *diagnostics = resolver->scopes.diagnostics;
    const char *text = callee->name.text;
    const Declaration *declaration = resolve_name(resolver, callee);
    if (declaration && declaration->function && declaration->assignments <= 1) {
        uint32_t count = declaration->function->parameters.count;
        build_check_arguments(diagnostics, callee->at, text, given, count, count);
    } else if (callee->name.binding.kind == BINDING_BUILTIN && !is_in_doubt(resolver, callee)) {
        const Signature *signature = builtin_signature((Builtin)callee->name.binding.index);
        build_check_arguments(diagnostics, callee->at, text, given, signature->min_arguments,
                              signature->max_arguments);
    }
}

/* The compiler, which knows the settings, checks the rest. */
static void note_choices(Resolver *resolver, NodeList choices, bool may_have_any) {
    Program *program = resolver->scopes.program;
    if (choices.count > 0 && !may_have_any)
        diagnostics_error(resolver->scopes.diagnostics, choices.items[0]->at,
                          "this argument is given by its place, not by name; leave out `%s=`",
                          choices.items[0]->assign.target->name.text);
    else if (choices.count > 0 && !program->first_choice)
        program->first_choice = choices.items[0];
}

/* Only a built-in may, and only once it has its own arguments. */
static bool may_have_choices(const Resolver *resolver, const Node *call) {
    const Node *callee = call->call.callee;
    Builtin builtin = callee->kind == NODE_NAME ? builtin_find(callee->name.text) : BUILTIN_COUNT;
    return builtin != BUILTIN_COUNT && !find_for_reading(&resolver->scopes, callee) &&
           call->call.arguments.count >= builtin_signature(builtin)->min_arguments;
}

static void resolve_call(Resolver *resolver, Node *call) {
    Node *callee = call->call.callee;
    NodeList choices = call->call.choices;
    bool is_misnamed = choices.count > 0 && !may_have_choices(resolver, call);
    note_choices(resolver, choices, !is_misnamed);
    if (is_misnamed)
        return;
    if (is_named(callee, "drop") && !find_for_reading(&resolver->scopes, callee)) {
        resolve_drop(resolver, call);
        return;
    }
    if (callee->kind == NODE_NAME)
        check_callee(resolver, callee, call->call.arguments.count);
    else
        resolve_node(callee, resolver);
    resolve_list(resolver, call->call.arguments);
}

/* `own` is the variable that the function's `fn` statement assigns, or NULL. */
static void resolve_function(Resolver *resolver, Function *function, const Declaration *own) {
    Scopes *scopes = &resolver->scopes;
    Function *outer = scopes->current;
    scopes_enter(scopes, function);
    if (own && own->owner && own->assignments == 1 && scopes->local[own->name] == own) {
        Declaration *self = scopes_declare(scopes, function, own->name, (Binding){BINDING_SELF, 0});
        self->function = function;
        self->is_assigned = true;
    }
    resolve_list(resolver, function->body);
    scopes_leave(scopes, outer);
}

static void resolve_declaration(Resolver *resolver, const Node *node) {
    Function *function = node->assign.value->function;
    if (function->parent)
        resolve_target(resolver, node->assign.target);
    resolve_function(resolver, function,
                     scopes_find(&resolver->scopes, node->assign.target->name.id));
}

/* `variable`, which may be NULL, is set for `body`. */
static void resolve_block(Resolver *resolver, Node *variable, bool is_loop, NodeList body) {
    if (!variable) {
        resolve_list(resolver, body);
        return;
    }
    Declaration *declaration = resolver->scopes.local[variable->name.id];
    declaration->open_blocks++;
    declaration->open_loops += is_loop;
    resolve_target(resolver, variable);
    resolve_list(resolver, body);
    declaration->open_loops -= is_loop;
    declaration->open_blocks--;
}

static void refuse_if_unread(const Resolver *resolver, TypedCatch typed) {
    if (typed.declaration->reads == typed.earlier_reads)
        diagnostics_error(resolver->scopes.diagnostics, typed.name->at,
                          "`%s` would be a new variable here, not a filter: " FOREIGN_CATCH_ADVICE,
                          typed.name->name.text);
}

/*
 * `catch ValueError:` and `catch TIMEOUT:` look as if they took only some errors. Such a name
 * passes as a variable if the program reads it. If it hides a global or a built-in, only a read in
 * the handler counts, since a later one may well mean what it hides.
 */
static void resolve_handler(Resolver *resolver, Node *variable, NodeList handler) {
    if (!variable || foreign_is_error_variable(variable->name.text)) {
        resolve_block(resolver, variable, false, handler);
        return;
    }
    const Declaration *declaration = resolver->scopes.local[variable->name.id];
    TypedCatch typed = {variable, declaration, declaration->reads};
    resolve_block(resolver, variable, false, handler);
    if (resolver->scopes.global[variable->name.id] || is_built_in(variable))
        refuse_if_unread(resolver, typed);
    else if (foreign_is_error_type(variable->name.text))
        ARRAY_PUSH(resolver->typed_catches, typed);
}

static void resolve_node(Node *node, void *context) {
    Resolver *resolver = context;
    switch (node->kind) {
    case NODE_NAME: resolve_name(resolver, node); break;
    case NODE_CALL: resolve_call(resolver, node); break;
    case NODE_FUNCTION: resolve_function(resolver, node->function, NULL); break;
    case NODE_DECLARE: resolve_declaration(resolver, node); break;
    case NODE_ASSIGN:
    case NODE_UPDATE:
        resolve_node(node->assign.value, resolver);
        resolve_target(resolver, node->assign.target);
        break;
    case NODE_UNPACK:
        resolve_node(node->unpack.value, resolver);
        for (uint32_t i = 0; i < node->unpack.targets.count; i++)
            resolve_target(resolver, node->unpack.targets.items[i]);
        break;
    case NODE_FOR:
        resolve_node(node->loop.sequence, resolver);
        resolve_block(resolver, node->loop.variable, true, node->loop.body);
        break;
    case NODE_SCOPE:
        note_choices(resolver, node->scope.choices, true);
        resolve_block(resolver, node->scope.variable, false, node->scope.body);
        break;
    case NODE_TRY:
        resolve_list(resolver, node->try_block.body);
        resolve_handler(resolver, node->try_block.variable, node->try_block.handler);
        resolve_list(resolver, node->try_block.finally);
        break;
    case NODE_TRY_EXPRESSION:
        resolve_node(node->try_expression.body, resolver);
        resolve_handler(resolver, node->try_expression.variable,
                        (NodeList){&node->try_expression.handler, 1});
        break;
    default: node_visit_children(node, resolve_node, resolver); break;
    }
}

/* The top-level code's last statement, if it is a call of the built-in `block_on`. */
static Node *find_block_on(const Scopes *scopes) {
    NodeList body = scopes->program->top_level->body;
    while (body.count > 0 && body.items[body.count - 1]->kind == NODE_DECLARE)
        body.count--;
    Node *last = body.count > 0 ? body.items[body.count - 1] : NULL;
    if (!last || last->kind != NODE_EXPRESSION || last->operand->kind != NODE_CALL)
        return NULL;
    const Node *callee = last->operand->call.callee;
    bool is_plain = last->operand->call.choices.count == 0;
    return is_plain && is_named(callee, "block_on") && !scopes_find(scopes, callee->name.id) ? last
                                                                                             : NULL;
}

/* Leaves in the body only what runs before the entry. */
static void resolve_top_level(Resolver *resolver) {
    Scopes *scopes = &resolver->scopes;
    NodeList *body = &scopes->program->top_level->body;
    scopes_enter(scopes, scopes->program->top_level);
    const Node *block_on = find_block_on(scopes);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        Node *statement = body->items[i];
        if (statement == block_on) {
            NodeList arguments = statement->operand->call.arguments;
            build_check_arguments(scopes->diagnostics, statement->at, "block_on", arguments.count,
                                  1, 1);
            resolve_list(resolver, arguments);
            scopes->program->block_on = arguments.count > 0 ? arguments.items[0] : statement;
            continue;
        }
        resolve_node(statement, resolver);
        if (statement->kind != NODE_DECLARE)
            body->items[kept++] = statement;
    }
    body->count = kept;
    scopes_leave(scopes, NULL);
}

static void report_no_entry(const Scopes *scopes, const char *name, bool was_given) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 1; i < scopes->program->functions.count; i++)
        if (!scopes->program->functions.items[i]->parent)
            suggest_offer(&suggestion, scopes->program->functions.items[i]->name);
    if (suggestion.best)
        diagnostics_error(scopes->diagnostics, (Position){0},
                          "there is no top-level function `%s` to start at; did you mean `%s`?",
                          name, suggestion.best);
    else if (was_given)
        diagnostics_error(scopes->diagnostics, (Position){0},
                          "there is no top-level function `%s` to start at", name);
    else
        diagnostics_error(scopes->diagnostics, (Position){0},
                          "the program has no entry; write `async fn main():`, end it with "
                          "`block_on(f())`, or name a function with --entry");
}

static void choose_entry(const Resolver *resolver, const char *given) {
    const Scopes *scopes = &resolver->scopes;
    Program *program = scopes->program;
    if (!given && program->block_on)
        return;
    program->block_on = NULL;
    const char *name = given ? given : "main";
    uint32_t id = names_find(&program->names, name, strlen(name));
    const Declaration *declaration = id == NAMES_ABSENT ? NULL : scopes->global[id];
    if (!declaration || declaration->binding.kind != BINDING_FUNCTION) {
        if (!resolver->parser->skipped_statements)
            report_no_entry(scopes, name, given != NULL);
        return;
    }
    program->entry = declaration->function;
    if (program->entry->parameters.count > 0)
        diagnostics_error(scopes->diagnostics, program->entry->parameters.items[0]->at,
                          "`%s` is the entry, so it cannot have parameters", name);
}

void resolve_program(const Parser *parser, const char *entry) {
    Resolver resolver = {.parser = parser};
    scopes_init(&resolver.scopes, parser->program, parser->diagnostics);
    scopes_declare_program(&resolver.scopes);
    resolve_top_level(&resolver);
    for (size_t i = 0; i < resolver.typed_catches.count; i++)
        refuse_if_unread(&resolver, resolver.typed_catches.items[i]);
    ARRAY_FREE(resolver.typed_catches);
    choose_entry(&resolver, entry);
    scopes_free(&resolver.scopes);
}
