/* `for`, `async for` and `while`. */
#include "lang/python/python.h"

Node *python_steps(Python *py, Phrase *iterable, bool is_async) {
    return LIBRARY(py, iterable, is_async ? "py_async_steps" : "py_steps",
                   python_expression(py, iterable));
}

/* The arguments of a call of `range` whose step is surely not 0, or NULL. */
static Phrase *range_arguments(Python *py, const Phrase *iterable) {
    if (!phrase_is(iterable, "call"))
        return NULL;
    const char *dotted = python_dotted_name(py, phrase_field(iterable, "function"));
    Phrase *arguments = phrase_child(iterable, "argument_list");
    if (!dotted || strcmp(dotted, "builtins.range") != 0 || !arguments)
        return NULL;
    uint32_t count = 0;
    FOR_EACH_PART(part, arguments) {
        bool is_sure_step =
            phrase_reads(part, "-1") || (phrase_is(part, "integer") && part->text[0] != '0');
        if (++count > 3 || (count == 3 && !is_sure_step) || strstr(part->type, "splat") ||
            phrase_is(part, "keyword_argument"))
            return NULL;
    }
    return count > 0 ? arguments : NULL;
}

static Node *lower_range(Python *py, const Phrase *arguments) {
    NodeList bounds = {0};
    FOR_EACH_PART(part, arguments) {
        Node *bound = python_expression(py, part);
        list_add(py->reader, &bounds,
                 bound->kind == NODE_INTEGER ? bound : LIBRARY(py, part, "py_index", bound));
    }
    return make_call(py->reader, arguments, make_named(py->reader, arguments, "range"), bounds);
}

/* A generator that is made for one loop ends with it. The machine's own `async for` lets the
 * profile say when and how. A plain one is closed at once, as by CPython's reference counts. */
Iteration python_begin_iteration(Python *py, Phrase *iterable, bool is_async, NodeList *out) {
    Iteration iteration = {.at = iterable, .is_async = is_async};
    const Phrase *range = is_async ? NULL : range_arguments(py, iterable);
    const Namespace *callee = python_known_callee(py, iterable);
    bool is_generator = callee && callee->is_generator && callee->is_async == is_async;
    if (range) {
        iteration.sequence = lower_range(py, range);
    } else if (is_generator && is_async) {
        iteration.sequence =
            make_field(py->reader, iterable, python_expression(py, iterable), "stream");
    } else if (is_generator && callee->has_cleanup) {
        iteration.generator = python_save(py, iterable, python_expression(py, iterable), out);
        Node *generator = make_read(py->reader, iterable, iteration.generator);
        iteration.step =
            python_save(py, iterable, LIBRARY(py, iterable, "py_steps", generator), out);
    } else {
        iteration.step = python_save(py, iterable, python_steps(py, iterable, is_async), out);
    }
    return iteration;
}

void python_assign_item(Python *py, Iteration *iteration, Phrase *target) {
    Reader *reader = py->reader;
    const Phrase *at = iteration->at;
    iteration->item = python_temporary(py, at);
    if (iteration->step) {
        Node *next = make_call(reader, at, make_read(reader, at, iteration->step), (NodeList){0});
        list_add(reader, &iteration->body, make_assign(reader, at, iteration->item, next));
        Node *is_done = python_is_pending(py, at, make_read(reader, at, iteration->item));
        NodeList leave = NODES(reader, make(reader, at, (Node){.kind = NODE_BREAK}));
        list_add(reader, &iteration->body, make_if(reader, at, is_done, leave, (NodeList){0}));
    }
    python_assign(py, target, make_take(reader, at, iteration->item), &iteration->body);
}

void python_end_iteration(Python *py, Iteration *iteration, NodeList *out) {
    Reader *reader = py->reader;
    const Phrase *at = iteration->at;
    if (!iteration->step) {
        Node loop = {NODE_FOR, .loop = {.is_async = iteration->is_async,
                                        .variable = make_read(reader, at, iteration->item),
                                        .sequence = iteration->sequence,
                                        .body = iteration->body}};
        list_add(reader, out, make(reader, at, loop));
        return;
    }
    Node *loop = make_while(reader, at, make_boolean(reader, at, true), iteration->body);
    if (iteration->generator) {
        NodeList close = {0};
        python_discard(py, at,
                       LIBRARY(py, at, "py_close", make_take(reader, at, iteration->generator)),
                       &close);
        loop = python_try_finally(py, at, NODES(reader, loop), close);
    }
    list_add(reader, out, loop);
    list_add(reader, out, make_assign(reader, at, iteration->step, make_none(reader, at)));
}

static Loop begin_loop(Python *py, const Phrase *statement, NodeList *out) {
    if (!phrase_field(statement, "alternative"))
        return (Loop){0};
    return (Loop){python_save(py, statement, make_boolean(py->reader, statement, false), out)};
}

static void lower_else(Python *py, const Phrase *statement, const Loop *loop, NodeList *out) {
    Reader *reader = py->reader;
    const Phrase *clause = phrase_field(statement, "alternative");
    if (!clause)
        return;
    Node *is_whole =
        make_unary(reader, clause, NODE_NOT, make_read(reader, clause, loop->is_broken));
    NodeList body = python_branch(py, phrase_field(clause, "body"));
    list_add(reader, out, make_if(reader, clause, is_whole, body, (NodeList){0}));
}

void python_for(Python *py, Phrase *statement, NodeList *out) {
    bool is_async = phrase_is(statement->first, "async") && python_may_await(py, statement);
    Loop *outer = py->body->loop;
    Loop loop = begin_loop(py, statement, out);
    Iteration iteration =
        python_begin_iteration(py, phrase_field(statement, "right"), is_async, out);

    size_t mark = python_begin_branch(py);
    py->body->loop = &loop;
    python_assign_item(py, &iteration, phrase_field(statement, "left"));
    python_block(py, phrase_field(statement, "body"), &iteration.body);
    py->body->loop = outer;
    python_end_branch(py, mark);

    python_end_iteration(py, &iteration, out);
    lower_else(py, statement, &loop, out);
}

void python_while(Python *py, Phrase *statement, NodeList *out) {
    Loop *outer = py->body->loop;
    Loop loop = begin_loop(py, statement, out);
    py->body->loop = &loop;
    Node *condition = python_condition(py, phrase_field(statement, "condition"));
    NodeList body = python_branch(py, phrase_field(statement, "body"));
    py->body->loop = outer;
    list_add(py->reader, out, make_while(py->reader, statement, condition, body));
    lower_else(py, statement, &loop, out);
}
