/* A whole file. Its top-level code becomes the program's entry, a plain function. */
#include "lang/python/python.h"

/* Whether running the phrase may run a function of the program. */
static bool may_call(const Phrase *phrase) {
    if (phrase_is(phrase, "call") || phrase_is(phrase, "decorator"))
        return true;
    bool is_function = phrase_is(phrase, "function_definition") || phrase_is(phrase, "lambda");
    FOR_EACH_PART(part, phrase)
        if (!(is_function && strcmp(part->field, "body") == 0) && may_call(part))
            return true;
    return false;
}

/* The identifier that a statement binds whenever it runs to its end, or NULL. */
static const Phrase *bound_identifier(const Phrase *statement) {
    if (phrase_is(statement, "decorated_definition"))
        statement = phrase_field(statement, "definition");
    if (phrase_is(statement, "function_definition") || phrase_is(statement, "class_definition"))
        return phrase_field(statement, "name");
    if (!phrase_is(statement, "expression_statement") ||
        !phrase_is(statement->first, "assignment") || !phrase_field(statement->first, "right"))
        return NULL;
    const Phrase *left = phrase_field(statement->first, "left");
    return phrase_is(left, "identifier") ? left : NULL;
}

static void find_epochs(Python *py, const Phrase *module) {
    uint32_t epoch = 1;
    FOR_EACH_PART(statement, module) {
        epoch += may_call(statement);
        const Phrase *identifier = bound_identifier(statement);
        Name *name = identifier ? python_lookup(py, identifier) : NULL;
        if (name && name->epoch == 0)
            name->epoch = epoch;
    }
}

static NodeList lower_statements(Python *py, const Phrase *module) {
    NodeList code = {0};
    uint32_t epoch = 1;
    FOR_EACH_PART(statement, module) {
        bool is_active = may_call(statement);
        epoch += is_active;
        py->epoch = is_active ? 0 : epoch;
        python_statement(py, statement, &code);
    }
    return code;
}

static void lower_module(Python *py, Phrase *module) {
    Reader *reader = py->reader;
    NodeList code = {0}, whole = {0};
    python_enter_namespace(py, py->module);
    python_async_start(py, module, &code);
    NodeList statements = lower_statements(py, module);
    if (py->may_exit)
        statements = NODES(reader, python_try_or_call(py, module, statements, "py_exit_by"));
    list_add_all(reader, &code, statements);
    python_async_finish(py, module, &code);
    if (py->has_guarded_yield)
        python_discard(py, module, LIBRARY(py, module, "py_check_generators", NULL), &code);
    python_discard(py, module, LIBRARY(py, module, "_exit", NULL), &code);
    python_leave_namespace(py, code, &whole);
    python_leave_body(py, module, whole);
}

void python_read(Reader *reader, Phrase *module) {
    Python py = {.reader = reader};
    python_repair(&py, module);
    python_find_names(&py, module);
    find_epochs(&py, module);

    Body body;
    reader->program->runtime = py.is_trio ? "trio" : "asyncio";
    reader->program->entry = declare_function(reader, module, "<module>", false, NULL);
    python_enter_body(&py, &body, reader->program->entry);
    lower_module(&py, module);

    names_free(&py.spellings);
    names_free(&py.reads);
    names_free(&py.keys);
    ARRAY_FREE(py.names);
    ARRAY_FREE(py.assigned);
}
