/* `with` and `async with`. Each item is nested in the one before it. */
#include "lang/python/python.h"

static void lower_item(Python *py, Phrase *statement, Phrase *phrase, NodeList *out) {
    WithItem item = {.statement = statement, .item = phrase};
    item.is_async = phrase_is(statement->first, "async");
    item.target = python_alias(phrase, &item.manager);
    item.manager = python_unwrap(item.manager);
    if (!python_async_with(py, &item, out))
        python_with_manager(py, &item, python_expression(py, item.manager), out);
}

void python_with(Python *py, Phrase *statement, NodeList *out) {
    const Phrase *items = phrase_child(statement, "with_clause");
    if (phrase_count_parts(items) > PYTHON_MAX_CLAUSES)
        refuse(py->reader, statement, "a `with` of so many items");
    else if (!phrase_is(statement->first, "async") || python_may_await(py, statement))
        lower_item(py, statement, phrase_first_part(items), out);
}

void python_with_inside(Python *py, const WithItem *item, NodeList *out) {
    Phrase *next = phrase_next_part(item->item);
    size_t mark = python_begin_branch(py);
    py->body->cleanups++;
    if (next)
        lower_item(py, item->statement, next, out);
    else
        python_block(py, phrase_field(item->statement, "body"), out);
    py->body->cleanups--;
    python_end_branch(py, mark);
}

/*
 *     context = py_context(manager, is_async)
 *     value = py_enter(context)
 *     try:
 *       try: target = value; block
 *       catch error: py_exit_with_error(context, error, place)
 *     finally: py_exit(context)
 *
 * The library does the waiting of an `async with`. A task that is dropped runs neither the `catch`
 * nor the `finally`, so a deferred statement gives back what the manager holds.
 */
void python_with_manager(Python *py, const WithItem *item, Node *manager, NodeList *out) {
    Reader *reader = py->reader;
    const Phrase *at = item->item;
    NodeList body = {0}, handler = {0}, finally = {0}, abandon = {0}, whole = {0};
    Node *prepared =
        LIBRARY(py, at, "py_context", manager, make_boolean(reader, at, item->is_async));
    Symbol *context = python_save(py, at, prepared, out);
    Symbol *error = python_temporary(py, at);

    Node *entered = LIBRARY(py, at, "py_enter", make_read(reader, at, context));
    if (item->target)
        python_assign(py, item->target, make_take(reader, at, python_save(py, at, entered, out)),
                      &body);
    else
        python_discard(py, at, entered, out);
    python_with_inside(py, item, &body);

    python_discard(py, at,
                   LIBRARY(py, at, "py_exit_with_error", make_read(reader, at, context),
                           make_take(reader, at, error), python_thrown_at(py, at)),
                   &handler);
    Node *state =
        py->body->generator ? make_read(reader, at, py->body->generator) : make_none(reader, at);
    python_discard(py, at, LIBRARY(py, at, "py_exit", make_read(reader, at, context), state),
                   &finally);
    python_discard(py, at, LIBRARY(py, at, "py_abandon", make_take(reader, at, context)), &abandon);
    list_add(reader, &whole, make_unary(reader, at, NODE_DEFER, abandon.items[0]));
    list_add(reader, &whole,
             python_try_finally(
                 py, at, NODES(reader, python_try_catch(py, at, body, error, handler)), finally));
    list_add(reader, out,
             make_if(reader, at, make_boolean(reader, at, true), whole, (NodeList){0}));
}

static void carry_out_exit(Python *py, const Phrase *at, const Body *closure, Exit exit,
                           NodeList *out) {
    Reader *reader = py->reader;
    NodeList jump = {0};
    python_jump(py, at, exit,
                exit == EXIT_RETURN ? make_take(reader, at, closure->exit_value) : NULL, &jump);
    Node *is_taken = make_binary(reader, at, OPERATOR_EQUAL, make_read(reader, at, closure->exit),
                                 make_integer(reader, at, exit));
    list_add(reader, out, make_if(reader, at, is_taken, jump, (NodeList){0}));
}

Node *python_with_inside_closure(Python *py, const WithItem *item, NodeList *before,
                                 NodeList *after) {
    Reader *reader = py->reader;
    const Phrase *at = item->statement;
    Symbol *exit = python_save(py, at, make_integer(reader, at, EXIT_NORMAL), before);
    Symbol *exit_value = python_temporary(py, at);

    Body body;
    NodeList code = {0};
    python_enter_body(py, &body,
                      declare_function(reader, at, reader->function->name, true, reader->function));
    body.exit = exit;
    body.exit_value = exit_value;
    body.handled = body.outer->handled;
    python_with_inside(py, item, &code);
    Node *closure = python_leave_body(py, at, code);

    for (Exit each = EXIT_RETURN; each <= EXIT_CONTINUE; each++)
        if (body.exits_used & 1U << each)
            carry_out_exit(py, at, &body, each, after);
    return closure;
}
