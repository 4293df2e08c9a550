/*
 * The `with` blocks of asyncio and Trio that are the machine's plain constructs. A task group or a
 * nursery is a `scope` block. The block of a timeout or a cancel scope becomes an async closure,
 * which the library gives to `timeout` or `shield`.
 */
#include "lang/python/python.h"

static bool has_yield(const Phrase *phrase) {
    if (phrase_is(phrase, "yield"))
        return true;
    if (phrase_is(phrase, "function_definition") || phrase_is(phrase, "lambda"))
        return false;
    FOR_EACH_PART(part, phrase)
        if (has_yield(part))
            return true;
    return false;
}

/* Neither a scope block nor a closure can yield for the function around it. */
static bool can_be_construct(const Python *py, const WithItem *item) {
    return py->space->kind == NAMESPACE_FUNCTION &&
           !(py->space->is_generator && has_yield(item->statement));
}

static bool is_call_of(Python *py, const Phrase *expression, const char *function) {
    if (!phrase_is(expression, "call"))
        return false;
    const char *dotted = python_dotted_name(py, phrase_field(expression, "function"));
    return dotted && strcmp(dotted, function) == 0;
}

static bool is_bare_call_of(Python *py, const Phrase *expression, const char *function) {
    return is_call_of(py, expression, function) &&
           phrase_count_parts(phrase_field(expression, "arguments")) == 0;
}

/*
 *     try:
 *       scope as group:
 *         target = OBJECT(group); block
 *     catch error: throw EXCEPTION(error)
 */
static void lower_group(Python *py, const WithItem *item, const char *object, const char *exception,
                        NodeList *out) {
    Reader *reader = py->reader;
    const Phrase *at = item->statement;
    Symbol *group = python_temporary(py, at);
    Symbol *error = python_temporary(py, at);
    Node scope = {NODE_SCOPE, .scope.variable = make_read(reader, at, group)};
    if (item->target)
        python_assign(py, item->target, LIBRARY(py, at, object, make_take(reader, at, group)),
                      &scope.scope.body);
    python_with_inside(py, item, &scope.scope.body);

    Node *converted = LIBRARY(py, at, exception, make_take(reader, at, error));
    list_add(reader, out,
             python_try_catch(py, at, NODES(reader, make(reader, at, scope)), error,
                              NODES(reader, make_unary(reader, at, NODE_THROW, converted))));
}

/*
 *     target = manager
 *     RUNNER(manager, async fn(): block, whether the program can reach the manager)
 */
static void lower_closure(Python *py, const WithItem *item, Node *manager, const char *runner,
                          NodeList *out) {
    Reader *reader = py->reader;
    const Phrase *at = item->statement;
    Symbol *saved = python_save(py, at, manager, out);
    if (item->target)
        python_assign(py, item->target, make_read(reader, at, saved), out);
    NodeList after = {0};
    Node *block = python_with_inside_closure(py, item, out, &after);
    Node *is_reachable =
        make_boolean(reader, at, item->target || !phrase_is(item->manager, "call"));
    python_discard(py, at,
                   LIBRARY(py, at, runner, make_take(reader, at, saved), block, is_reachable), out);
    list_add_all(reader, out, after);
}

static bool makes_cancel_scope(Python *py, const Phrase *expression) {
    static const char *const makers[] = {"trio.CancelScope", "trio.move_on_after",
                                         "trio.move_on_at",  "trio.fail_after",
                                         "trio.fail_at",     NULL};
    for (const char *const *maker = makers; *maker; maker++)
        if (is_call_of(py, expression, *maker))
            return true;
    return false;
}

/* Whether it reads `with … as scope:`, and then `scope.shield = True`. */
static bool raises_shield_at_once(Python *py, const WithItem *item) {
    const Phrase *first = phrase_first_part(phrase_field(item->statement, "body"));
    if (!phrase_is(item->target, "identifier") || phrase_next_part(item->item) ||
        !phrase_is(first, "expression_statement") || !phrase_is(first->first, "assignment"))
        return false;
    const Phrase *left = phrase_field(first->first, "left");
    return phrase_is(phrase_field(first->first, "right"), "true") &&
           phrase_reads(phrase_field(left, "attribute"), "shield") &&
           phrase_reads(phrase_field(left, "object"), text_of(py->reader, item->target));
}

static bool lower_trio_with(Python *py, const WithItem *item, NodeList *out) {
    if (makes_cancel_scope(py, item->manager)) {
        Node *scope = python_expression(py, item->manager);
        if (raises_shield_at_once(py, item))
            scope = LIBRARY(py, item->item, "shielded", scope);
        lower_closure(py, item, scope, "run_in_cancel_scope", out);
        return true;
    }
    /* A variable may hold a cancel scope, so that another task can cancel it. */
    if (!py->is_trio || item->target || phrase_is(item->manager, "call") || !py->space->is_async)
        return false;
    lower_closure(py, item, python_expression(py, item->manager), "run_in_manager", out);
    return true;
}

bool python_async_with(Python *py, const WithItem *item, NodeList *out) {
    const Phrase *manager = item->manager;
    if (!can_be_construct(py, item))
        return false;
    if (!item->is_async)
        return lower_trio_with(py, item, out);

    if (is_bare_call_of(py, manager, "asyncio.TaskGroup"))
        lower_group(py, item, "task_group_of", "task_group_error", out);
    else if (is_bare_call_of(py, manager, "trio.open_nursery"))
        lower_group(py, item, "nursery_of", "nursery_error", out);
    else if (is_call_of(py, manager, "asyncio.timeout") ||
             is_call_of(py, manager, "asyncio.timeout_at"))
        lower_closure(py, item, python_expression(py, item->manager), "run_in_timeout", out);
    else
        return false;
    return true;
}
