/* A whole script or module. Its code becomes the entry, which then gives way to the event loop. */
#include "lang/javascript/script.h"

/* The promise jobs that run between a module's error and Node's hearing of it. */
enum { TURNS_TO_FAIL = 4, TURNS_TO_FAIL_AFTER_AWAIT = 5 };

/* The last statement, if it is a call such as `main()`. Function declarations may follow it. */
static Phrase *final_call(Phrase *root) {
    Phrase *last = NULL;
    FOR_EACH_PART(statement, root)
        if (!is_function_declaration(statement) && !phrase_is(statement, "empty_statement"))
            last = statement;
    bool is_call = phrase_is(last, "expression_statement") &&
                   phrase_is(bare(phrase_first_part(last)), "call_expression");
    return is_call ? last : NULL;
}

static NodeList read_top_level(Script *script, Phrase *root, Symbol *last_value) {
    Reader *reader = script->reader;
    NodeList out = {0};
    Block block;
    open_block(script, &block);
    script->body->variables = &block;
    hoist_declarations(script, root);
    hoist_variables(script, root);
    hoist_functions(script, root, &out);
    const Phrase *last = final_call(root);
    FOR_EACH_PART(statement, root) {
        if (statement == last)
            list_add(reader, &out,
                     make_assign(reader, statement, last_value,
                                 read_expression(script, phrase_first_part(statement))));
        else
            read_statement(script, statement, &out);
    }
    return close_block(script, root, out);
}

static Node *guard(Script *script, const Phrase *at, NodeList statements) {
    Reader *reader = script->reader;
    Symbol *error = declare_temporary(reader, at);
    int turns = script->has_top_await ? TURNS_TO_FAIL_AFTER_AWAIT : TURNS_TO_FAIL;
    Node *report = CALL(reader, at, "fail_script", make_read(reader, at, error),
                        make_integer(reader, at, script->is_module ? turns : 0));
    NodeList handler = {0};
    add_effect(script, at, report, &handler);
    return make(reader, at,
                (Node){NODE_TRY, .try_block = {.has_catch = true,
                                               .variable = make_read(reader, at, error),
                                               .body = statements,
                                               .handler = handler}});
}

void javascript_read(Reader *reader, Phrase *root) {
    Program *program = reader->program;
    Script script = {.reader = reader,
                     .is_module = program->language == LANGUAGE_JAVASCRIPT_MODULE};
    survey_script(&script, root);
    script.is_strict = script.is_module || has_strict_directive(root);
    Body body = {.is_async = script.is_module};
    script.body = &body;

    program->runtime = "node";
    program->entry = declare_function(reader, root, "script", true, NULL);
    Function *outer = enter_function(reader, program->entry);
    Symbol *last_value = declare_temporary(reader, root);
    NodeList out = {0};
    if (!script.is_module)
        add_effect(&script, root,
                   make_call(reader, root, make_named(reader, root, "begin_script"), (NodeList){0}),
                   &out);
    list_add(reader, &out, guard(&script, root, read_top_level(&script, root, last_value)));
    Phrase end = {.at = {root->last_line, 1}};
    add_effect(&script, &end, CALL(reader, &end, "end_script", make_take(reader, &end, last_value)),
               &out);
    leave_function(reader, outer, out);

    ARRAY_FREE(body.temporaries.declared);
    ARRAY_FREE(script.innermost);
    names_free(&script.names);
    names_free(&script.changed);
    names_free(&script.escaped);
}
