#include "lang/resolve.h"

#include <string.h>

#include "base/suggest.h"
#include "lang/build.h"
#include "lang/entry.h"
#include "lang/error_kinds.h"
#include "lang/foreign_syntax.h"
#include "lang/library.h"
#include "lang/linker.h"
#include "lang/resolver.h"

void resolve_list(Resolver *resolver, NodeList list) {
    for (uint32_t i = 0; i < list.count; i++)
        resolve_node(list.items[i], resolver);
}

static bool is_built_in(const Node *name) {
    return (builtin_find(name->name.text) != BUILTIN_COUNT && !name_is_private(name->name.text)) ||
           is_named(name, "pending") || is_named(name, "stdin") || is_named(name, "drop");
}

static const char *closest_name(const Scopes *scopes, const char *word) {
    Suggestion suggestion = {.word = word};
    const Names *names = &scopes->program->names;
    for (uint32_t id = 0; id < scopes->name_count; id++)
        if (scopes_find(scopes, id))
            suggest_offer(&suggestion, names_text(names, id));
    for (int builtin = 0; builtin < BUILTIN_COUNT; builtin++)
        if (!name_is_private(builtin_signature((Builtin)builtin)->spelling))
            suggest_offer(&suggestion, builtin_signature((Builtin)builtin)->spelling);
    library_offer_names(&suggestion, &scopes->program->pool);
    for (size_t kind = 0; kind < scopes->program->error_kinds.count; kind++)
        suggest_offer(&suggestion, scopes->program->error_kinds.items[kind].name);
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
    if (error_kinds_find(resolver->scopes.program, text) != NO_ERROR_KIND) {
        diagnostics_error(diagnostics, name->at,
                          "`%s` is a kind of error, not a value; write `%s(\"text\")` to make one, "
                          "or `e.kind == \"%s\"` to test one",
                          text, text, text);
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
Declaration *resolver_find(const Scopes *scopes, const Node *name, bool is_called) {
    Declaration *declaration = scopes_find(scopes, name->name.id);
    if (!declaration || declaration->is_assigned || declaration->binding.kind == BINDING_FUNCTION)
        return declaration;
    const Function *owner = declaration->owner ? declaration->owner : scopes->program->top_level;
    if (owner != scopes->current)
        return declaration;
    Declaration *global = scopes->global[name->name.id];
    if (global && global->binding.kind == BINDING_FUNCTION)
        return global;
    bool is_of_library =
        library_has(name->name.text) || linker_has(scopes->program, name->name.text);
    return is_built_in(name) || (is_called && is_of_library) ? NULL : declaration;
}

static void bind_builtin(const Resolver *resolver, Node *name, Builtin builtin) {
    name->name.binding = (Binding){BINDING_BUILTIN, builtin};
    if (builtin == BUILTIN_FORMAT || builtin == BUILTIN_CHOOSE)
        program_note_use(resolver->scopes.program,
                         builtin == BUILTIN_FORMAT ? FEATURE_FORMAT : FEATURE_CHOOSE, name->at,
                         NULL);
}

/* False if no library has the name. `*linked` becomes its function, if it is one. */
static bool bind_to_library(const Resolver *resolver, Node *name, const Function **linked) {
    Program *program = resolver->scopes.program;
    Binding binding;
    if (!linker_link(program, resolver->scopes.diagnostics, name->name.text, &binding))
        return false;
    name->name.binding = binding;
    *linked = binding.kind == BINDING_FUNCTION ? program->functions.items[binding.index] : NULL;
    if (resolver->is_library)
        return true;
    Text quoted = {0};
    text_printf(&quoted, "`%s`", name->name.text);
    program_note_use(program, FEATURE_LIBRARY, name->at,
                     pool_copy_string(&program->pool, quoted.bytes, quoted.length));
    text_free(&quoted);
    return true;
}

const Function *resolve_name(Resolver *resolver, Node *name, bool is_called) {
    Scopes *scopes = &resolver->scopes;
    Declaration *declaration = resolver_find(scopes, name, is_called);
    Builtin builtin = declaration ? BUILTIN_COUNT : builtin_find(name->name.text);
    const Function *function = NULL;
    if (declaration) {
        declaration->reads++;
        declaration = reach(scopes, scopes->current, declaration);
        name->name.binding = declaration->binding;
        function = declaration->function;
        bool is_sure = declaration->assignments <= 1;
        if (function && function->defaults.count > 0 && !(is_called && is_sure))
            program_note_use(scopes->program, FEATURE_DEFAULT_VALUE, name->at, NULL);
        return is_sure ? function : NULL;
    }
    bool is_hidden = name_is_private(name->name.text) && !resolver->is_library;
    if (builtin != BUILTIN_COUNT && !is_hidden)
        bind_builtin(resolver, name, builtin);
    else if (is_named(name, "pending"))
        name->kind = NODE_PENDING;
    else if (is_named(name, "stdin"))
        name->kind = NODE_STDIN;
    else if (is_hidden || !bind_to_library(resolver, name, &function))
        report_unknown(resolver, name);
    return function;
}

static bool is_variable(const Declaration *declaration) {
    BindingKind kind = declaration->binding.kind;
    return kind == BINDING_VARIABLE || kind == BINDING_CAPTURE || kind == BINDING_GLOBAL;
}

void resolve_target(Resolver *resolver, Node *target) {
    if (target->kind != NODE_NAME) {
        resolve_node(target, resolver);
        return;
    }
    Scopes *scopes = &resolver->scopes;
    Declaration *declaration = scopes_find(scopes, target->name.id);
    if (declaration && is_variable(declaration)) {
        declaration->is_assigned = true;
        target->name.binding = reach(scopes, scopes->current, declaration)->binding;
    } else if (linker_has_global(scopes->program, target->name.text)) {
        linker_link(scopes->program, scopes->diagnostics, target->name.text, &target->name.binding);
    } else if (declaration || is_built_in(target)) {
        diagnostics_error(scopes->diagnostics, target->at, "`%s` is %s, not a variable",
                          target->name.text, declaration ? "a function" : "built in");
    } else {
        report_unknown(resolver, target);
    }
}

/* `{x: 1}` is a record in some languages. Here `x` would be a variable that holds the key. */
static void resolve_map(Resolver *resolver, const Node *map) {
    for (uint32_t i = 0; i < map->list.count; i++) {
        Node *item = map->list.items[i];
        if (i % 2 == 0 && item->kind == NODE_NAME &&
            !scopes_find(&resolver->scopes, item->name.id) && !is_in_doubt(resolver, item) &&
            !resolver->is_library) {
            const char *text = item->name.text;
            diagnostics_error(resolver->scopes.diagnostics, item->at,
                              "unknown name `%s`; write `{%s = ...}` for a record, or "
                              "`{\"%s\": ...}` for a map",
                              text, text, text);
            return;
        }
        resolve_node(item, resolver);
    }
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

static void resolve_loop(Resolver *resolver, const Node *node) {
    NodeList unpacked = node->loop.unpacked;
    resolve_node(node->loop.sequence, resolver);
    for (uint32_t i = 0; i < unpacked.count; i++) {
        Declaration *declaration = resolver->scopes.local[unpacked.items[i]->name.id];
        declaration->open_blocks++;
        declaration->open_loops++;
    }
    resolve_block(resolver, node->loop.variable, true, node->loop.body);
    for (uint32_t i = 0; i < unpacked.count; i++) {
        Declaration *declaration = resolver->scopes.local[unpacked.items[i]->name.id];
        declaration->open_blocks--;
        declaration->open_loops--;
    }
}

static void refuse_if_unread(const Resolver *resolver, TypedCatch typed) {
    const Scopes *scopes = &resolver->scopes;
    if (typed.declaration->reads != typed.earlier_reads)
        return;
    if (foreign_is_error_type(typed.name->name.text) && !scopes->global[typed.name->name.id])
        error_kinds_report_unknown(scopes->program, scopes->diagnostics, typed.name);
    else
        diagnostics_error(scopes->diagnostics, typed.name->at,
                          "`%s` would be a new variable here, not a filter: " FOREIGN_CATCH_ADVICE,
                          typed.name->name.text);
}

/*
 * `catch ValueError:` and `catch TIMEOUT:` look as if they took only some errors. Such a name
 * passes as a variable if the program reads it. If it hides a global or a built-in, only a read in
 * the handler counts, since a later one may well mean what it hides.
 */
static void resolve_handler(Resolver *resolver, Node *variable, NodeList handler) {
    if (!variable || resolver->is_library || foreign_is_error_variable(variable->name.text)) {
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

void resolve_node(Node *node, void *context) {
    Resolver *resolver = context;
    switch (node->kind) {
    case NODE_NAME: resolve_name(resolver, node, false); break;
    case NODE_FIELD_CALL: resolve_member_call(resolver, node); break;
    case NODE_MAP: resolve_map(resolver, node); break;
    case NODE_CATCH:
        resolve_block(resolver, node->clause.variable, false, node->clause.body);
        break;
    case NODE_CALL: resolve_call(resolver, node); break;
    case NODE_FUNCTION:
        if (node->function->defaults.count > 0)
            program_note_use(resolver->scopes.program, FEATURE_DEFAULT_VALUE, node->at, NULL);
        resolve_function(resolver, node->function, NULL);
        break;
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
    case NODE_FOR: resolve_loop(resolver, node); break;
    case NODE_SCOPE:
        resolve_choices(resolver, node->scope.choices, true);
        resolve_block(resolver, node->scope.variable, false, node->scope.body);
        break;
    case NODE_TRY:
        resolve_list(resolver, node->try_block.body);
        resolve_list(resolver, node->try_block.clauses);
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
        if (block_on && statement == block_on) {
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

void resolve_program(const Parser *parser, const char *entry) {
    Resolver resolver = {.parser = parser};
    scopes_init(&resolver.scopes, parser->program, parser->diagnostics);
    scopes_declare_program(&resolver.scopes);
    resolve_top_level(&resolver);
    for (size_t i = 0; i < resolver.typed_catches.count; i++)
        refuse_if_unread(&resolver, resolver.typed_catches.items[i]);
    ARRAY_FREE(resolver.typed_catches);
    entry_choose(&resolver.scopes, parser, entry);
    scopes_free(&resolver.scopes);
}

void resolve_library_file(Program *program, Diagnostics *diagnostics, NodeList declarations) {
    Resolver resolver = {.parser = &(Parser){0}, .is_library = true};
    scopes_init(&resolver.scopes, program, diagnostics);
    scopes_declare_functions(&resolver.scopes, declarations);
    resolve_list(&resolver, declarations);
    scopes_free(&resolver.scopes);
}

void resolve_definition(Scopes *scopes, Node *statement) {
    Node *value = statement->assign.value;
    scopes_make_room(scopes);
    Resolver resolver = {.scopes = *scopes, .parser = &(Parser){0}, .is_library = true};
    scopes_declare_definition(&resolver.scopes, statement);
    if (statement->kind == NODE_DECLARE)
        resolve_function(&resolver, value->function, NULL);
    else
        resolve_node(value, &resolver);
    ARRAY_FREE(resolver.typed_catches);
    *scopes = resolver.scopes;
}
