/* Comprehensions, which are loops in place, and generator expressions, which are functions. */
#include "lang/python/python.h"

typedef struct Comprehension {
    Phrase *phrase;
    Symbol *result; /* a list, a set or a dict; NULL for a generator expression */
} Comprehension;

static void lower_element(Python *py, const Comprehension *comprehension, NodeList *out) {
    Reader *reader = py->reader;
    Phrase *at = phrase_field(comprehension->phrase, "body");
    Node *value = python_expression(py, phrase_is(at, "pair") ? phrase_field(at, "key") : at);
    if (!comprehension->result) {
        python_discard(py, at, python_yield_value(py, at, value), out);
        return;
    }
    Node *result = make_read(reader, at, comprehension->result);
    if (phrase_is(at, "pair"))
        value = LIBRARY(py, at, "py_dict_put", result, value,
                        python_expression(py, phrase_field(at, "value")));
    else if (phrase_is(comprehension->phrase, "set_comprehension"))
        value = LIBRARY(py, at, "py_set_add", result, value);
    else
        value = make(reader, at,
                     (Node){NODE_METHOD_CALL, .method_call = {.method = METHOD_APPEND,
                                                              .receiver = result,
                                                              .arguments = NODES(reader, value),
                                                              .name = NULL}});
    python_discard(py, at, value, out);
}

static void lower_clauses(Python *py, const Comprehension *comprehension, Phrase *clause,
                          NodeList *out);

static void lower_loop(Python *py, const Comprehension *comprehension, Phrase *clause,
                       Iteration *iteration, NodeList *out) {
    if (phrase_child(clause, ","))
        reject(py->reader, clause, "a tuple after `in` needs parentheses here");
    python_assign_item(py, iteration, phrase_field(clause, "left"));
    lower_clauses(py, comprehension, phrase_next_part(clause), &iteration->body);
    python_end_iteration(py, iteration, out);
}

static Iteration begin_clause(Python *py, const Phrase *clause, NodeList *out) {
    bool is_async = phrase_is(clause->first, "async") && python_may_await(py, clause);
    return python_begin_iteration(py, phrase_field(clause, "right"), is_async, out);
}

static void lower_clauses(Python *py, const Comprehension *comprehension, Phrase *clause,
                          NodeList *out) {
    if (!clause) {
        lower_element(py, comprehension, out);
    } else if (phrase_is(clause, "if_clause")) {
        NodeList inside = {0};
        Node *condition = python_condition(py, phrase_first_part(clause));
        lower_clauses(py, comprehension, phrase_next_part(clause), &inside);
        list_add(py->reader, out, make_if(py->reader, clause, condition, inside, (NodeList){0}));
    } else {
        Iteration iteration = begin_clause(py, clause, out);
        lower_loop(py, comprehension, clause, &iteration, out);
    }
}

/* Everything but the first iterable, which `iteration` has. */
static void lower_inside(Python *py, const Comprehension *comprehension, Iteration *iteration,
                         NodeList *out) {
    NodeList code = {0};
    size_t mark = python_begin_branch(py);
    py->body->comprehensions++;
    python_enter_namespace(py, comprehension->phrase->note);
    lower_loop(py, comprehension, phrase_child(comprehension->phrase, "for_in_clause"), iteration,
               &code);
    python_leave_namespace(py, code, out);
    py->body->comprehensions--;
    python_end_branch(py, mark);
}

static Node *lower_generator(Python *py, Phrase *phrase, const Phrase *first) {
    Reader *reader = py->reader;
    const Namespace *space = phrase->note;
    Node *steps = python_steps(py, phrase_field(first, "right"), phrase_is(first->first, "async"));
    Body body;
    NodeList code = {0};
    python_enter_body(
        py, &body,
        declare_function(reader, phrase, "<genexpr>", space->is_async, reader->function));
    Iteration iteration = {.at = first, .step = declare_parameter(reader, phrase, "items")};
    python_declare_generator(py, phrase);
    lower_inside(py, &(Comprehension){.phrase = phrase}, &iteration, &code);
    Node *function = python_leave_body(py, phrase, code);
    return LIBRARY(py, phrase, "py_generator", function,
                   make_list(reader, phrase, NODES(reader, steps)));
}

static Node *empty_result(Python *py, const Phrase *phrase) {
    if (phrase_is(phrase, "dictionary_comprehension"))
        return LIBRARY(py, phrase, "py_dict", make(py->reader, phrase, (Node){.kind = NODE_MAP}));
    Node *list = make_list(py->reader, phrase, (NodeList){0});
    return phrase_is(phrase, "set_comprehension") ? LIBRARY(py, phrase, "py_set", list) : list;
}

Node *python_comprehension(Python *py, Phrase *phrase) {
    if (!phrase->note)
        return refuse(py->reader, phrase, "a comprehension in this place");
    if (phrase_count_parts(phrase) > PYTHON_MAX_CLAUSES)
        return refuse(py->reader, phrase, "a comprehension with so many clauses");
    const Phrase *first = phrase_child(phrase, "for_in_clause");
    if (phrase_is(phrase, "generator_expression"))
        return lower_generator(py, phrase, first);

    NodeList code = {0};
    Iteration iteration = begin_clause(py, first, &code);
    Comprehension comprehension = {phrase,
                                   python_save(py, phrase, empty_result(py, phrase), &code)};
    lower_inside(py, &comprehension, &iteration, &code);
    return make_sequence(py->reader, phrase, code,
                         make_take(py->reader, phrase, comprehension.result));
}
