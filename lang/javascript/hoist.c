/* Declarations, which hold from the start of their block or function. */
#include "lang/javascript/script.h"

static Phrase *unexported(Phrase *statement) {
    Phrase *declaration =
        phrase_is(statement, "export_statement") ? phrase_field(statement, "declaration") : NULL;
    return declaration ? declaration : statement;
}

static void declare_variables(Script *script, Phrase *declaration, Declared declared) {
    FOR_EACH_PART(declarator, declaration) {
        Phrase *name = phrase_field(declarator, "name");
        if (!name)
            continue;
        declare_pattern(script, name, declared, declarator);
        Phrase *value = bare(phrase_field(declarator, "value"));
        if (declared == DECLARED_CONST && phrase_is(name, "identifier") &&
            is_function_phrase(value))
            local_named(script, name)->function = value;
    }
}

/* Outside strict mode, a function that is declared in an inner block is also a `var`. */
static void hoist_from_block(Script *script, Phrase *declaration) {
    Phrase *name = phrase_field(declaration, "name");
    const Local *local = local_named(script, name);
    if (!script->is_strict && !phrase_child(declaration, "async") &&
        !(local && local->block == script->block && local->declared != DECLARED_FUNCTION))
        declare_pattern(script, name, DECLARED_VAR, NULL);
}

static void hoist_within(Script *script, Phrase *phrase, bool is_nested) {
    FOR_EACH_PART(part, phrase) {
        if (phrase_is(part, "variable_declaration"))
            declare_variables(script, part, DECLARED_VAR);
        else if (phrase_is(part, "function_declaration") && is_nested)
            hoist_from_block(script, part);
        else if (phrase_is(part, "for_in_statement") &&
                 phrase_is(phrase_field(part, "kind"), "var"))
            declare_pattern(script, phrase_field(part, "left"), DECLARED_VAR, NULL);
        if (strstr(part->type, "statement") || strstr(part->type, "_clause") ||
            strstr(part->type, "switch_"))
            hoist_within(script, part, true);
    }
}

void hoist_variables(Script *script, Phrase *statements) {
    hoist_within(script, statements, false);
}

static void declare_function_name(Script *script, Phrase *declaration) {
    Phrase *name = phrase_field(declaration, "name");
    Local *local = declare_local(script, name, text_of(script->reader, name), DECLARED_FUNCTION);
    local->function = declaration;
}

static void declare_imports(Script *script, Phrase *phrase) {
    Phrase *alias = phrase_field(phrase, "alias");
    if (phrase_is(phrase, "identifier") || alias) {
        Phrase *name = alias ? alias : phrase;
        declare_local(script, name, text_of(script->reader, name), DECLARED_CONST);
        return;
    }
    FOR_EACH_PART(part, phrase)
        declare_imports(script, part);
}

void hoist_declarations(Script *script, Phrase *statements) {
    FOR_EACH_PART(part, statements) {
        Phrase *statement = unexported(part);
        if (phrase_is(statement, "lexical_declaration"))
            declare_variables(script, statement,
                              phrase_is(statement->first, "let") ? DECLARED_LET : DECLARED_CONST);
        else if (phrase_is(statement, "class_declaration"))
            declare_pattern(script, phrase_field(statement, "name"), DECLARED_LET, statement);
        else if (is_function_declaration(statement))
            declare_function_name(script, statement);
        else if (phrase_is(statement, "import_statement") &&
                 phrase_child(statement, "import_clause"))
            declare_imports(script, phrase_child(statement, "import_clause"));
    }
}

/* A function of the script's own block uses only globals, so calls can name it directly. */
static void settle_function(Script *script, Phrase *declaration) {
    Phrase *name = phrase_field(declaration, "name");
    Local *local = local_named(script, name);
    if (is_among(&script->changed, name) || script->block->is_switch)
        local->function = NULL;
    else if (!script->block->outer && local->function == declaration)
        local->constant = declare_function(
            script->reader, declaration, local->name,
            phrase_child(declaration, "async") && !phrase_child(declaration, "*"), NULL);
}

void hoist_functions(Script *script, Phrase *statements, NodeList *out) {
    FOR_EACH_PART(part, statements) {
        if (is_function_declaration(unexported(part)))
            settle_function(script, unexported(part));
        else if (phrase_is(part, "import_statement") && !script->block->outer)
            read_import(script, part, out);
    }
    FOR_EACH_PART(part, statements) {
        Phrase *declaration = unexported(part);
        if (!is_function_declaration(declaration))
            continue;
        Local *local = local_named(script, phrase_field(declaration, "name"));
        Node *function = read_declared_function(script, declaration, local);
        list_add(script->reader, out,
                 make_assign(script->reader, declaration, local->symbol, function));
    }
}
