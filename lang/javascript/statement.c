/* Statements, other than loops and jumps. */
#include "lang/javascript/script.h"

bool has_strict_directive(const Phrase *statements) {
    FOR_EACH_PART(statement, statements) {
        if (phrase_is(statement, "hash_bang_line"))
            continue;
        const Phrase *text = phrase_first_part(statement);
        if (!phrase_is(statement, "expression_statement") || !phrase_is(text, "string"))
            break;
        if (phrase_reads(text, "'use strict'") || phrase_reads(text, "\"use strict\""))
            return true;
    }
    return false;
}

void read_statements(Script *script, Phrase *statements, NodeList *out) {
    hoist_declarations(script, statements);
    if (script->block == script->body->variables)
        hoist_variables(script, statements);
    hoist_functions(script, statements, out);
    FOR_EACH_PART(statement, statements)
        read_statement(script, statement, out);
}

static NodeList block_statements(Script *script, Phrase *statements) {
    Block block;
    NodeList out = {0};
    open_block(script, &block);
    read_statements(script, statements, &out);
    return close_block(script, statements, out);
}

static void read_block(Script *script, Phrase *statement, NodeList *out) {
    list_add_all(script->reader, out, block_statements(script, statement));
}

NodeList read_substatement(Script *script, Phrase *statement) {
    NodeList out = {0};
    if (phrase_is(statement, "lexical_declaration") || phrase_is(statement, "class_declaration") ||
        is_function_declaration(statement))
        reject(script->reader, statement, "this declaration needs a block around it");
    else
        read_statement(script, statement, &out);
    return out;
}

static void read_declarator(Script *script, Phrase *declarator, NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *keyword = declarator->parent->first;
    Phrase *name = phrase_field(declarator, "name");
    Phrase *value = phrase_field(declarator, "value");
    bool is_var = phrase_is(keyword, "var");
    bool is_simple = phrase_is(name, "identifier");
    const Local *local = is_simple ? local_named(script, name) : NULL;
    if (is_var && local && local->block != script->body->variables)
        refuse(reader, name, "a `var` inside the scope of another `%s`", local->name);
    if (!value && (!is_simple || phrase_is(keyword, "const")))
        reject(reader, declarator, "this declaration needs a value");
    else if (value)
        bind_pattern(script, name,
                     read_named(script, value, is_simple ? text_of(reader, name) : ""), !is_var,
                     out);
    else if (!is_var)
        bind_pattern(script, name, make_none(reader, name), true, out);
}

void read_declaration(Script *script, Phrase *declaration, NodeList *out) {
    FOR_EACH_PART(declarator, declaration)
        read_declarator(script, declarator, out);
}

/* The function exists already. If it is also a `var`, this is where that gets its value. */
static void read_function_declaration(Script *script, Phrase *declaration, NodeList *out) {
    Reader *reader = script->reader;
    const Local *local = local_named(script, phrase_field(declaration, "name"));
    const Local *outer = local ? local->hidden : NULL;
    if (outer && !script->is_strict && phrase_is(declaration, "function_declaration") &&
        !phrase_child(declaration, "async") && outer->block == script->body->variables &&
        (outer->declared == DECLARED_VAR || outer->declared == DECLARED_FUNCTION))
        list_add(reader, out,
                 make_assign(reader, declaration, outer->symbol,
                             make_read(reader, declaration, local->symbol)));
}

static void read_class_declaration(Script *script, Phrase *declaration, NodeList *out) {
    Node *class = read_class(script, declaration, "");
    bind_pattern(script, phrase_field(declaration, "name"), class, true, out);
}

static void read_expression_statement(Script *script, Phrase *statement, NodeList *out) {
    read_effect(script, phrase_first_part(statement), out);
}

static void read_if(Script *script, Phrase *statement, NodeList *out) {
    Node *condition = read_condition(script, phrase_field(statement, "condition"));
    NodeList then = read_substatement(script, phrase_field(statement, "consequence"));
    Phrase *alternative = phrase_field(statement, "alternative");
    NodeList otherwise =
        alternative ? read_substatement(script, phrase_first_part(alternative)) : (NodeList){0};
    list_add(script->reader, out, make_if(script->reader, statement, condition, then, otherwise));
}

static void read_return(Script *script, Phrase *statement, NodeList *out) {
    Phrase *value = phrase_first_part(statement);
    if (!script->body->outer)
        refuse(script->reader, statement, "`return` outside a function");
    else
        add_return(script, statement, value ? read_expression(script, value) : NULL, out);
}

static void read_throw(Script *script, Phrase *statement, NodeList *out) {
    Phrase *value = phrase_first_part(statement);
    if (value->at.line != statement->at.line)
        reject(script->reader, statement, "a line cannot end after `throw`");
    list_add(script->reader, out,
             make_unary(script->reader, statement, NODE_THROW, read_expression(script, value)));
}

/* An error may have ended a jump that was on its way out through a `finally`. */
static NodeList read_catch(Script *script, Phrase *clause, Symbol *error) {
    Reader *reader = script->reader;
    Phrase *parameter = phrase_field(clause, "parameter");
    NodeList out = {0};
    Block block;
    if (script->body->jump)
        list_add(reader, &out,
                 make_assign(reader, clause, script->body->jump, make_none(reader, clause)));
    open_block(script, &block);
    if (parameter) {
        declare_pattern(script, parameter, DECLARED_LET, NULL);
        bind_pattern(script, parameter, make_take(reader, clause, error), true, &out);
    }
    read_statements(script, phrase_field(clause, "body"), &out);
    return close_block(script, clause, out);
}

/* Its loops must not disturb a jump that is passing through it. */
static NodeList read_finally(Script *script, Phrase *clause) {
    Body *body = script->body;
    Symbol *passing = body->jump;
    body->jump = NULL;
    NodeList out = block_statements(script, phrase_field(clause, "body"));
    body->jump = passing;
    return out;
}

static void read_try(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    Phrase *handler = phrase_field(statement, "handler");
    Phrase *finalizer = phrase_field(statement, "finalizer");
    if (!handler && !finalizer)
        reject(reader, statement, "`try` needs a `catch` or a `finally`");
    Node node = {NODE_TRY, .try_block = {.has_catch = handler, .has_finally = finalizer}};
    script->body->try_depth++;
    node.try_block.body = block_statements(script, phrase_field(statement, "body"));
    script->body->try_depth -= !finalizer;
    if (handler) {
        Symbol *error = temporary(script, handler);
        node.try_block.variable = make_read(reader, handler, error);
        node.try_block.handler = read_catch(script, handler, error);
    }
    if (finalizer) {
        node.try_block.finally = read_finally(script, finalizer);
        script->body->try_depth--;
    }
    list_add(reader, out, make(reader, statement, node));
}

static void read_module_statement(Script *script, Phrase *statement, NodeList *out) {
    if (statement->parent->parent)
        reject(script->reader, statement, "this belongs at the top level");
    else if (phrase_is(statement, "export_statement"))
        read_export(script, statement, out);
}

void read_statement(Script *script, Phrase *statement, NodeList *out) {
    static const struct {
        const char *type;
        StatementReader *read;
    } readers[] = {
        {"expression_statement", read_expression_statement},
        {"lexical_declaration", read_declaration},
        {"variable_declaration", read_declaration},
        {"function_declaration", read_function_declaration},
        {"generator_function_declaration", read_function_declaration},
        {"class_declaration", read_class_declaration},
        {"statement_block", read_block},
        {"if_statement", read_if},
        {"return_statement", read_return},
        {"throw_statement", read_throw},
        {"try_statement", read_try},
        {"while_statement", read_while},
        {"do_statement", read_do},
        {"for_statement", read_for},
        {"for_in_statement", read_for_in},
        {"switch_statement", read_switch},
        {"labeled_statement", read_labelled},
        {"break_statement", read_jump},
        {"continue_statement", read_jump},
        {"import_statement", read_module_statement},
        {"export_statement", read_module_statement},
        {"empty_statement", NULL},
        {"debugger_statement", NULL},
        {"hash_bang_line", NULL},
    };
    size_t i = 0;
    while (i < COUNT_OF(readers) && !phrase_is(statement, readers[i].type))
        i++;
    size_t temporaries_used = script->body->temporaries.in_use;
    if (phrase_is(statement, "using_declaration"))
        refuse(script->reader, statement, "a `using` declaration");
    else if (i == COUNT_OF(readers))
        refuse_phrase(script->reader, statement);
    else if (readers[i].read)
        readers[i].read(script, statement, out);
    script->body->temporaries.in_use = temporaries_used;
}
