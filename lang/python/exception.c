/* `try`, `raise` and `assert`. The machine's `catch` takes everything. The library then matches it
 * with each `except` clause, and what none takes is thrown again as it was. */
#include "lang/python/python.h"

Node *python_try_catch(Python *py, const Phrase *at, NodeList body, Symbol *error,
                       NodeList handler) {
    Node *variable = error ? make_read(py->reader, at, error) : NULL;
    return make(py->reader, at,
                (Node){NODE_TRY, .try_block = {.has_catch = true,
                                               .variable = variable,
                                               .body = body,
                                               .handler = handler}});
}

Node *python_try_finally(Python *py, const Phrase *at, NodeList body, NodeList finally) {
    return make(
        py->reader, at,
        (Node){NODE_TRY, .try_block = {.has_finally = true, .body = body, .finally = finally}});
}

Node *python_thrown_at(Python *py, const Phrase *at) {
    return LIBRARY(py, at, "_thrown_at", NULL);
}

Node *python_try_or_call(Python *py, const Phrase *at, NodeList body, const char *function) {
    Symbol *error = declare_temporary(py->reader, at);
    NodeList handler = {0};
    python_discard(
        py, at,
        LIBRARY(py, at, function, make_take(py->reader, at, error), python_thrown_at(py, at)),
        &handler);
    return python_try_catch(py, at, body, error, handler);
}

static Node *make_throw(Python *py, const Phrase *at, Node *value) {
    return make_unary(py->reader, at, NODE_THROW, value);
}

/* Gives what was thrown, after making `handled` its `__context__`. */
static Node *chain(Python *py, const Phrase *at, Symbol *error, Symbol *handled) {
    Node *thrown = make_read(py->reader, at, error);
    if (!py->reads_context)
        return thrown;
    if (!handled)
        return LIBRARY(py, at, "py_chain_unknown", thrown);
    return LIBRARY(py, at, "py_chain", thrown, make_read(py->reader, at, handled));
}

static Node *count_handler(Python *py, const Phrase *at, Symbol *handled, int change) {
    Reader *reader = py->reader;
    return make_unary(reader, at, NODE_EXPRESSION,
                      LIBRARY(py, at, "py_count_handler", make_read(reader, at, handled),
                              make_integer(reader, at, change)));
}

/* A block that runs while the exception in `handled` is being handled. */
static NodeList lower_handling(Python *py, Phrase *block, Symbol *handled) {
    Symbol *outer = py->body->handled;
    py->body->handled = handled;
    NodeList code = python_branch(py, block);
    py->body->handled = outer;
    if (!py->reads_context)
        return code;
    Symbol *error = python_temporary(py, block);
    NodeList rethrow = NODES(py->reader, make_throw(py, block, chain(py, block, error, handled)));
    code = NODES(py->reader, python_try_catch(py, block, code, error, rethrow));
    return NODES(py->reader, count_handler(py, block, handled, 1),
                 python_try_finally(py, block, code,
                                    NODES(py->reader, count_handler(py, block, handled, -1))));
}

/* The name after `as` is bound for the block only. */
static NodeList lower_clause_body(Python *py, Phrase *clause, Symbol *exception) {
    Phrase *value;
    Phrase *alias = python_alias(clause, &value);
    Phrase *block = phrase_child(clause, "block");
    if (alias && !phrase_is(alias, "identifier"))
        reject(py->reader, alias, "only a name can follow `as` here");
    if (!phrase_is(alias, "identifier"))
        return lower_handling(py, block, exception);

    NodeList code = {0}, unbind = {0};
    python_write_name(py, alias, make_read(py->reader, alias, exception), &code);
    NodeList body = lower_handling(py, block, exception);
    python_delete_name(py, alias, &unbind);
    list_add(py->reader, &code, python_try_finally(py, clause, body, unbind));
    return code;
}

/* The class or classes that a clause takes, or NULL if it takes everything. */
static Node *lower_filter(Python *py, Phrase *clause) {
    Phrase *value;
    python_alias(clause, &value);
    if (!value)
        return NULL;
    if (!phrase_child(clause, ","))
        return python_expression(py, value);
    NodeList classes = {0};
    for (; value && !phrase_is(value, "block"); value = phrase_next_part(value))
        list_add(py->reader, &classes, python_expression(py, value));
    return LIBRARY(py, clause, "py_tuple", make_list(py->reader, clause, classes));
}

static bool is_except(const Phrase *clause) {
    return phrase_is(clause, "except_clause");
}

static bool is_star(const Phrase *clause) {
    return phrase_is(clause->first->next, "*");
}

static NodeList lower_clauses(Python *py, Phrase *first, Symbol *error) {
    Reader *reader = py->reader;
    NodeList code = {0}, branches = {0};
    Symbol *place = python_save(py, first, python_thrown_at(py, first), &code);
    Node *caught = LIBRARY(py, first, "py_caught", chain(py, first, error, py->body->handled));
    Symbol *exception = python_save(py, first, caught, &code);
    for (Phrase *clause = first; is_except(clause); clause = clause->next) {
        Node *filter = lower_filter(py, clause);
        if (!filter && is_except(clause->next))
            reject(reader, clause, "a bare `except` must be the last");
        Node *matches =
            filter ? LIBRARY(py, clause, "py_matches", make_read(reader, clause, exception), filter)
                   : make_boolean(reader, clause, true);
        NodeList body = lower_clause_body(py, clause, exception);
        list_add(reader, &branches,
                 make(reader, clause, (Node){NODE_BRANCH, .guarded = {matches, body}}));
    }
    NodeList rethrow = {0};
    python_discard(py, first,
                   LIBRARY(py, first, "_rethrow", make_take(reader, first, error),
                           make_take(reader, first, place)),
                   &rethrow);
    list_add(reader, &code,
             make(reader, first, (Node){NODE_IF, .conditional = {branches, rethrow}}));
    return code;
}

/* What an `except*` clause raises is kept in `split`, so that the other clauses can run. */
static void lower_star_clause(Python *py, Phrase *at, Symbol *split, NodeList *out) {
    Reader *reader = py->reader;
    Node *filter = lower_filter(py, at);
    if (!filter)
        filter = reject(reader, at, "`except*` needs a class");
    Symbol *taken = python_save(
        py, at, LIBRARY(py, at, "py_split_off", make_read(reader, at, split), filter), out);
    Symbol *error = python_temporary(py, at);
    NodeList keep = {0};
    python_discard(py, at,
                   LIBRARY(py, at, "py_split_raised", make_read(reader, at, split),
                           make_take(reader, at, error), make_read(reader, at, taken)),
                   &keep);
    Node *handler = python_try_catch(py, at, lower_clause_body(py, at, taken), error, keep);
    list_add(reader, out,
             make_if(reader, at, python_is(py, at, make_read(reader, at, taken), "record"),
                     NODES(reader, handler), (NodeList){0}));
}

static NodeList lower_star_clauses(Python *py, Phrase *first, Symbol *error) {
    Reader *reader = py->reader;
    Body *body = py->body;
    bool was_in_star_clause = body->is_in_star_clause;
    Loop *outer_loop = body->loop_around_star_clause;
    NodeList code = {0};
    Symbol *split = python_save(
        py, first, LIBRARY(py, first, "py_begin_split", make_take(reader, first, error)), &code);

    body->is_in_star_clause = true;
    body->loop_around_star_clause = body->loop;
    for (Phrase *clause = first; is_except(clause); clause = clause->next)
        lower_star_clause(py, clause, split, &code);
    body->is_in_star_clause = was_in_star_clause;
    body->loop_around_star_clause = outer_loop;

    python_discard(py, first, LIBRARY(py, first, "py_end_split", make_take(reader, first, split)),
                   &code);
    return code;
}

static bool takes_generator_exit(Phrase *first) {
    for (Phrase *clause = first; is_except(clause); clause = clause->next) {
        Phrase *value;
        python_alias(clause, &value);
        if (!value || phrase_reads(value, "GeneratorExit") || phrase_reads(value, "BaseException"))
            return true;
        FOR_EACH_PART(part, value)
            if (phrase_reads(part, "GeneratorExit") || phrase_reads(part, "BaseException"))
                return true;
    }
    return false;
}

static void lower_try_except(Python *py, Phrase *statement, Phrase *first, NodeList *out) {
    Reader *reader = py->reader;
    const Phrase *at = statement;
    const Phrase *otherwise = phrase_child(statement, "else_clause");
    for (Phrase *clause = first; is_except(clause); clause = clause->next)
        if (is_star(clause) != is_star(first))
            reject(reader, clause, "one `try` cannot have both `except` and `except*`");

    Symbol *error = python_temporary(py, at);
    Symbol *is_whole = otherwise ? python_save(py, at, make_boolean(reader, at, false), out) : NULL;
    bool is_catch_all = takes_generator_exit(first);
    py->body->catch_alls += is_catch_all;
    NodeList body = python_branch(py, phrase_field(statement, "body"));
    py->body->catch_alls -= is_catch_all;
    if (otherwise)
        list_add(reader, &body, make_assign(reader, at, is_whole, make_boolean(reader, at, true)));

    NodeList handler = (is_star(first) ? lower_star_clauses : lower_clauses)(py, first, error);
    list_add(reader, out, python_try_catch(py, at, body, error, handler));
    if (otherwise)
        list_add(reader, out,
                 make_if(reader, otherwise, make_read(reader, otherwise, is_whole),
                         python_branch(py, phrase_field(otherwise, "body")), (NodeList){0}));
}

/* What a `finally` raises has the exception that was on its way as its `__context__`. */
static Node *lower_chaining_finally(Python *py, Phrase *block, NodeList body, Symbol *passing) {
    Reader *reader = py->reader;
    NodeList rethrow = NODES(reader, make_throw(py, block, make_read(reader, block, passing)));
    Node *noted = python_try_catch(py, block, body, passing, rethrow);
    return python_try_finally(py, block, NODES(reader, noted), lower_handling(py, block, passing));
}

void python_try(Python *py, Phrase *statement, NodeList *out) {
    Reader *reader = py->reader;
    Phrase *first = phrase_child(statement, "except_clause");
    Phrase *finally = phrase_child(statement, "finally_clause");
    if (!first && (!finally || phrase_child(statement, "else_clause"))) {
        reject(reader, statement, "expected an `except` or `finally` block");
        return;
    }
    if (!finally) {
        lower_try_except(py, statement, first, out);
        return;
    }
    Symbol *passing =
        py->reads_context ? python_save(py, finally, make_none(reader, finally), out) : NULL;
    NodeList body = {0};
    py->body->cleanups++;
    if (first)
        lower_try_except(py, statement, first, &body);
    else
        body = python_branch(py, phrase_field(statement, "body"));
    py->body->cleanups--;
    Phrase *block = phrase_child(finally, "block");
    list_add(reader, out,
             passing ? lower_chaining_finally(py, block, body, passing)
                     : python_try_finally(py, statement, body, lower_handling(py, block, NULL)));
}

void python_raise(Python *py, Phrase *statement, NodeList *out) {
    Reader *reader = py->reader;
    Phrase *operand = phrase_first_part(statement);
    Phrase *cause = phrase_field(statement, "cause");
    Node *thrown;
    if (operand && (operand == cause || phrase_is(operand, "expression_list"))) {
        thrown = reject(reader, statement, "`raise` takes one exception");
    } else if (operand) {
        thrown = python_expression(py, operand);
        thrown =
            cause ? LIBRARY(py, statement, "py_raised_from", thrown, python_expression(py, cause))
                  : LIBRARY(py, statement, "py_raised", thrown);
    } else if (py->body->handled) {
        thrown =
            LIBRARY(py, statement, "py_reraised", make_read(reader, statement, py->body->handled));
    } else {
        thrown = LIBRARY(py, statement, "py_reraised", make_none(reader, statement));
    }
    list_add(reader, out, make_throw(py, statement, thrown));
}

void python_assert(Python *py, Phrase *statement, NodeList *out) {
    Reader *reader = py->reader;
    Phrase *condition = phrase_first_part(statement);
    Phrase *message = phrase_next_part(condition);
    if (message && phrase_next_part(message))
        reject(reader, statement, "`assert` takes a condition and at most one message");
    Node *fails = make_unary(reader, statement, NODE_NOT, python_condition(py, condition));
    NodeList arguments = message ? NODES(reader, python_expression(py, message)) : (NodeList){0};
    Node *error = LIBRARY(py, statement, "py_exception",
                          make_named(reader, statement, "builtins__AssertionError"),
                          make_list(reader, statement, arguments));
    list_add(reader, out,
             make_if(reader, statement, fails, NODES(reader, make_throw(py, statement, error)),
                     (NodeList){0}));
}
