/* Blocks, jumps, and the statements that have no file of their own. */
#include "lang/python/python.h"

void python_discard(Python *py, const Phrase *at, Node *value, NodeList *out) {
    list_add(py->reader, out, make_unary(py->reader, at, NODE_EXPRESSION, value));
}

void python_block(Python *py, Phrase *block, NodeList *out) {
    FOR_EACH_PART(statement, block)
        python_statement(py, statement, out);
}

NodeList python_branch(Python *py, Phrase *block) {
    NodeList code = {0};
    size_t mark = python_begin_branch(py);
    python_block(py, block, &code);
    python_end_branch(py, mark);
    return code;
}

/* Notes how the block was left, for the code after the closure. */
static void leave_closure(Python *py, const Phrase *at, Exit exit, Node *value, NodeList *out) {
    Reader *reader = py->reader;
    Body *body = py->body;
    body->exits_used |= 1U << exit;
    if (exit == EXIT_RETURN)
        list_add(reader, out,
                 make_assign(reader, at, body->exit_value, value ? value : make_none(reader, at)));
    list_add(reader, out, make_assign(reader, at, body->exit, make_integer(reader, at, exit)));
    list_add(reader, out, make(reader, at, (Node){.kind = NODE_RETURN}));
}

static void add_return(Python *py, const Phrase *at, Node *value, NodeList *out) {
    Reader *reader = py->reader;
    if (py->body->generator && value) {
        Node *state = make_read(reader, at, py->body->generator);
        Node *target = make_field(reader, at, state, "result");
        list_add(
            reader, out,
            make(reader, at, (Node){NODE_ASSIGN, .assign = {.target = target, .value = value}}));
        value = NULL;
    }
    list_add(reader, out, make(reader, at, (Node){NODE_RETURN, .operand = value}));
}

void python_jump(Python *py, const Phrase *at, Exit exit, Node *value, NodeList *out) {
    Reader *reader = py->reader;
    const Body *body = py->body;
    if (body->is_in_star_clause &&
        (exit == EXIT_RETURN || body->loop == body->loop_around_star_clause)) {
        reject(reader, at, "`break`, `continue` and `return` cannot leave an `except*` block");
    } else if (body->exit && (exit == EXIT_RETURN || !body->loop)) {
        leave_closure(py, at, exit, value, out);
    } else if (exit == EXIT_RETURN) {
        add_return(py, at, value, out);
    } else if (!body->loop) {
        reject(reader, at, "`%s` is outside a loop", exit == EXIT_BREAK ? "break" : "continue");
    } else {
        if (exit == EXIT_BREAK && body->loop->is_broken)
            list_add(
                reader, out,
                make_assign(reader, at, body->loop->is_broken, make_boolean(reader, at, true)));
        list_add(reader, out,
                 make(reader, at, (Node){.kind = exit == EXIT_BREAK ? NODE_BREAK : NODE_CONTINUE}));
    }
}

static void lower_return(Python *py, Phrase *statement, NodeList *out) {
    Phrase *value = phrase_first_part(statement);
    if (py->space->kind != NAMESPACE_FUNCTION)
        reject(py->reader, statement, "`return` is outside a function");
    else if (value && py->space->is_async && py->space->is_generator)
        reject(py->reader, statement, "`return` with a value is inside an async generator");
    else
        python_jump(py, statement, EXIT_RETURN, value ? python_expression(py, value) : NULL, out);
}

static void lower_loop_exit(Python *py, Phrase *statement, NodeList *out) {
    python_jump(py, statement, phrase_is(statement, "break_statement") ? EXIT_BREAK : EXIT_CONTINUE,
                NULL, out);
}

static void lower_expression_statement(Python *py, Phrase *statement, NodeList *out) {
    Phrase *part = statement->first;
    if (part->next)
        python_discard(py, statement, python_items(py, statement), out);
    else if (phrase_is(part, "assignment"))
        python_assignment(py, part, out);
    else if (phrase_is(part, "augmented_assignment"))
        python_augmented_assignment(py, part, out);
    else if (!phrase_is(part, "ellipsis") && !python_is_literal(part))
        python_discard(py, statement, python_expression(py, part), out);
}

/* What only a type checker reads may import anything. */
static bool is_for_type_checkers(Python *py, const Phrase *clause) {
    const char *dotted = python_dotted_name(py, phrase_field(clause, "condition"));
    return dotted && strcmp(dotted, "typing.TYPE_CHECKING") == 0;
}

static Node *lower_guarded(Python *py, Phrase *clause) {
    Node *condition = python_condition(py, phrase_field(clause, "condition"));
    NodeList body = {0};
    if (!is_for_type_checkers(py, clause))
        body = python_branch(py, phrase_field(clause, "consequence"));
    return make(py->reader, clause, (Node){NODE_BRANCH, .guarded = {condition, body}});
}

static void lower_if(Python *py, Phrase *statement, NodeList *out) {
    NodeList branches = {0}, otherwise = {0};
    list_add(py->reader, &branches, lower_guarded(py, statement));
    FOR_EACH_PART(clause, statement) {
        if (phrase_is(clause, "elif_clause"))
            list_add(py->reader, &branches, lower_guarded(py, clause));
        else if (phrase_is(clause, "else_clause"))
            otherwise = python_branch(py, phrase_field(clause, "body"));
    }
    list_add(py->reader, out,
             make(py->reader, statement, (Node){NODE_IF, .conditional = {branches, otherwise}}));
}

static void lower_import(Python *py, Phrase *statement, NodeList *out) {
    (void)out;
    python_import(py, statement);
}

static void lower_future_import(Python *py, Phrase *statement, NodeList *out) {
    (void)out;
    FOR_EACH_PART(feature, statement)
        if (!phrase_reads(feature, "annotations") && !phrase_reads(feature, "print_function") &&
            !phrase_reads(feature, "division"))
            refuse(py->reader, feature, "`__future__.%s`", text_of(py->reader, feature));
}

static void lower_delete(Python *py, Phrase *statement, NodeList *out) {
    python_delete(py, phrase_first_part(statement), out);
}

static void reject_python_2(Python *py, Phrase *statement, NodeList *out) {
    (void)out;
    reject(py->reader, statement, "missing parentheses in call to `%s`", statement->first->type);
}

void python_statement(Python *py, Phrase *statement, NodeList *out) {
    static const struct {
        const char *type;
        void (*lower)(Python *py, Phrase *statement, NodeList *out); /* NULL if it does nothing */
    } FORMS[] = {
        {"expression_statement", lower_expression_statement},
        {"assert_statement", python_assert},
        {"break_statement", lower_loop_exit},
        {"class_definition", python_definition},
        {"continue_statement", lower_loop_exit},
        {"decorated_definition", python_definition},
        {"delete_statement", lower_delete},
        {"exec_statement", reject_python_2},
        {"for_statement", python_for},
        {"function_definition", python_definition},
        {"future_import_statement", lower_future_import},
        {"global_statement", NULL},
        {"if_statement", lower_if},
        {"import_from_statement", lower_import},
        {"import_statement", lower_import},
        {"match_statement", python_match},
        {"nonlocal_statement", NULL},
        {"pass_statement", NULL},
        {"print_statement", reject_python_2},
        {"raise_statement", python_raise},
        {"return_statement", lower_return},
        {"try_statement", python_try},
        {"type_alias_statement", NULL},
        {"while_statement", python_while},
        {"with_statement", python_with},
    };
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        if (!phrase_is(statement, FORMS[i].type))
            continue;
        size_t temporaries_in_use = py->body->temporaries.in_use;
        if (FORMS[i].lower)
            FORMS[i].lower(py, statement, out);
        py->body->temporaries.in_use = temporaries_in_use;
        return;
    }
    refuse_phrase(py->reader, statement);
}
