/* Scopes and variables. Those of the script's own block are globals of the tree. */
#include "lang/javascript/script.h"

void open_block(Script *script, Block *block) {
    *block = (Block){.outer = script->block, .body = script->body};
    script->block = block;
}

static bool is_lexical(const Local *local) {
    return local->declared >= DECLARED_LET;
}

/* A closure keeps the variables of the one run of the block in which it was made. */
NodeList close_block(Script *script, const Phrase *at, NodeList statements) {
    Reader *reader = script->reader;
    Block *block = script->block;
    NodeList all = {0};
    for (Local *local = block->locals; local; local = local->next) {
        script->innermost.items[local->id] = local->hidden;
        bool is_fresh = local->is_captured && block != block->body->variables;
        if (is_fresh || local->is_checked)
            list_add(reader, &all,
                     (is_fresh ? make_rebind : make_assign)(reader, at, local->symbol,
                                                            make_named(reader, at, "pending")));
        if (!block->outer && local->is_checked)
            reader->program->globals.items[local->global].varies = true;
    }
    script->block = block->outer;
    if (all.count == 0)
        return statements;
    list_add_all(reader, &all, statements);
    return all;
}

static Local *find_text(const Script *script, const char *name, size_t length) {
    uint32_t id = names_find(&script->names, name, length);
    return id == NAMES_ABSENT ? NULL : script->innermost.items[id];
}

Local *find_local(const Script *script, const char *name) {
    return find_text(script, name, strlen(name));
}

Local *local_named(const Script *script, const Phrase *identifier) {
    return find_text(script, identifier->text, identifier->length);
}

static bool is_listed(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static void check_name(Script *script, const Phrase *at, const char *name) {
    static const char *const reserved[] = {
        "await",   "break",  "case",     "catch", "class",  "const",  "continue",   "debugger",
        "default", "delete", "do",       "else",  "enum",   "export", "extends",    "false",
        "finally", "for",    "function", "if",    "import", "in",     "instanceof", "let",
        "new",     "null",   "return",   "super", "switch", "this",   "throw",      "true",
        "try",     "typeof", "var",      "void",  "while",  "with",   "yield",      NULL};
    static const char *const strictly_reserved[] = {
        "arguments", "eval",      "implements", "interface", "package",
        "private",   "protected", "public",     "static",    NULL};
    bool is_written = phrase_reads(at, name);
    if (strchr(name, '\\'))
        refuse(script->reader, at, "an escape in a name");
    else if (is_written && (is_listed(name, reserved) ||
                            (script->is_strict && is_listed(name, strictly_reserved))))
        reject(script->reader, at, "`%s` is a reserved word", name);
}

Local *adopt_local(Script *script, const Phrase *at, const char *name, Declared declared,
                   Symbol *symbol) {
    check_name(script, at, name);
    uint32_t id = names_intern(&script->names, name, strlen(name));
    if (id == script->innermost.count)
        ARRAY_PUSH(script->innermost, NULL);
    Block *block = script->block;
    Local local = {.name = names_text(&script->names, id),
                   .id = id,
                   .declared = declared,
                   .symbol = symbol,
                   .block = block,
                   .next = block->locals,
                   .hidden = script->innermost.items[id]};
    if (local.hidden && local.hidden->block == block)
        reject(script->reader, at, "`%s` has already been declared", name);
    block->locals = pool_copy(&script->reader->pool, &local, sizeof local);
    script->innermost.items[id] = block->locals;
    return block->locals;
}

/* CommonJS gives these to a script as parameters. */
static bool is_of_commonjs(const Script *script, const char *name) {
    static const char *const names[] = {"require",    "module",    "exports",
                                        "__filename", "__dirname", NULL};
    return !script->is_module && is_listed(name, names);
}

/* Only `var`, functions and parameters can share a name, and only in a function's own block. */
Local *declare_local(Script *script, const Phrase *at, const char *name, Declared declared) {
    Reader *reader = script->reader;
    Local *local = find_local(script, name);
    if (local && local->block == script->block && local->block == script->body->variables &&
        !is_lexical(local) && declared < DECLARED_LET && declared != DECLARED_PARAMETER) {
        if (local->declared == DECLARED_PARAMETER && local->is_captured)
            refuse(reader, at, "declaring again a parameter that a default has captured");
        names_intern(&script->changed, name, strlen(name));
        return local;
    }
    if (script->block->outer)
        return adopt_local(script, at, name, declared, declare_variable(reader, at, name));
    if (is_of_commonjs(script, name))
        refuse(reader, at, "declaring `%s`", name);
    bool varies = declared != DECLARED_CONST && declared != DECLARED_FUNCTION;
    uint32_t global = (uint32_t)reader->program->globals.count;
    local = adopt_local(script, at, name, declared,
                        declare_global(reader, at, name, varies || is_among(&script->changed, at)));
    local->global = global;
    return local;
}

void declare_pattern(Script *script, Phrase *pattern, Declared declared,
                     const Phrase *declaration) {
    if (phrase_is(pattern, "identifier") ||
        phrase_is(pattern, "shorthand_property_identifier_pattern")) {
        Local *local = declare_local(script, pattern, text_of(script->reader, pattern), declared);
        if (declared != DECLARED_VAR)
            local->ready_at = declaration ? declaration->text + declaration->length : pattern->text;
    } else if (phrase_is(pattern, "pair_pattern")) {
        declare_pattern(script, phrase_field(pattern, "value"), declared, declaration);
    } else if (phrase_field(pattern, "left")) {
        declare_pattern(script, phrase_field(pattern, "left"), declared, declaration);
    } else if (phrase_is(pattern, "array_pattern") || phrase_is(pattern, "object_pattern") ||
               phrase_is(pattern, "rest_pattern")) {
        FOR_EACH_PART(part, pattern)
            declare_pattern(script, part, declared, declaration);
    } else if (phrase_is(pattern, "undefined")) {
        refuse(script->reader, pattern, "a variable named `undefined`");
    } else {
        reject(script->reader, pattern, "this cannot be declared");
    }
}

/* Code after the declaration runs after it, unless a function declaration has hoisted it. */
bool may_be_early(const Script *script, Local *local, const Phrase *use) {
    bool is_early = (local->ready_at && use->text < local->ready_at) || local->block->is_switch;
    for (const Body *body = script->body; body != local->block->body; body = body->outer) {
        local->is_captured = true;
        is_early |= body->hoisted_to == local->block;
    }
    if (local->declared == DECLARED_PARAMETER && local->ready_at && use->text < local->ready_at)
        refuse(script->reader, use, "a default that uses a later parameter");
    is_early &= is_lexical(local);
    local->is_checked |= is_early;
    return is_early;
}

static Node *checked_value(Script *script, const Phrase *at, const Local *local) {
    Reader *reader = script->reader;
    Node *is_unset = CALL(reader, at, "_is", make_read(reader, at, local->symbol),
                          make_string(reader, at, "pending"));
    Node *failure = CALL(reader, at, "throw_uninitialized", make_string(reader, at, local->name));
    return make_choice(reader, at, is_unset, failure, make_read(reader, at, local->symbol));
}

static Node *read_global(Script *script, const Phrase *at) {
    Reader *reader = script->reader;
    const char *name = text_of(reader, at);
    check_name(script, at, name);
    if (strcmp(name, "NaN") == 0 || strcmp(name, "Infinity") == 0)
        return make_named(reader, at, name[0] == 'N' ? "NAN" : "INFINITY");
    if (is_of_commonjs(script, name) && name[0] != '_')
        return make_call(reader, at, make_named(reader, at, text_format(reader, "%s_object", name)),
                         (NodeList){0});
    if (is_of_commonjs(script, name) || strcmp(name, "arguments") == 0)
        return refuse(reader, at, "this use of `%s`", name);
    mention_member(reader, name);
    return CALL(reader, at, "get_global", make_string(reader, at, name));
}

Node *read_variable(Script *script, const Phrase *identifier) {
    Local *local = local_named(script, identifier);
    if (!local)
        return read_global(script, identifier);
    return may_be_early(script, local, identifier)
               ? checked_value(script, identifier, local)
               : make_read(script->reader, identifier, local->symbol);
}

Node *assign_variable(Script *script, const Phrase *identifier, Node *value) {
    Reader *reader = script->reader;
    const Phrase *at = identifier;
    Local *local = local_named(script, identifier);
    if (!local) {
        mention_member(reader, text_of(reader, at));
        return make_unary(reader, at, NODE_EXPRESSION,
                          CALL(reader, at, "set_global",
                               make_string(reader, at, text_of(reader, at)), value,
                               make_boolean(reader, at, script->is_strict)));
    }
    if (local->declared == DECLARED_OWN_NAME)
        refuse(reader, at, "assigning to a function's own name");
    bool is_early = may_be_early(script, local, identifier);
    if (!is_early && local->declared != DECLARED_CONST)
        return make_assign(reader, at, local->symbol, value);
    NodeList steps = {0};
    Symbol *held = hold(script, at, value, &steps);
    if (is_early)
        add_effect(script, at, checked_value(script, at, local), &steps);
    Node *result =
        local->declared == DECLARED_CONST
            ? make_call(reader, at, make_named(reader, at, "throw_constant"), (NodeList){0})
            : make_take(reader, at, held);
    return make_assign(reader, at, local->symbol, make_sequence(reader, at, steps, result));
}

Symbol *temporary(Script *script, const Phrase *at) {
    return take_temporary(script->reader, at, &script->body->temporaries);
}

Symbol *hold(Script *script, const Phrase *at, Node *value, NodeList *out) {
    Symbol *symbol = temporary(script, at);
    list_add(script->reader, out, make_assign(script->reader, at, symbol, value));
    return symbol;
}
