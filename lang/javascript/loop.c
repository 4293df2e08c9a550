/*
 * Loops, `switch` and labels. Each becomes a `while`, so that `break` can leave it.
 *
 * The tree can leave only the innermost loop. To go further, a jump puts its number in the
 * function's variable `jump` and breaks; the code after each loop that it leaves passes it on.
 */
#include "lang/javascript/script.h"

struct Target {
    Target *outer;
    const Phrase *statement;
    int64_t number; /* of a `break` to it; that of a `continue` is one more */
    bool is_loop;
    bool is_continued;
    bool is_crossed;   /* by a jump to a target further out */
    bool ends_jump[2]; /* to `outer`: a `break`, a `continue` */
};

static void begin_target(Script *script, Target *target, const Phrase *statement, bool is_loop) {
    Target *outer = script->body->targets;
    *target = (Target){outer, statement, outer ? outer->number + 2 : 2, .is_loop = is_loop};
    script->body->targets = target;
}

static Node *make_jump(Reader *reader, const Phrase *at, bool continues) {
    return make(reader, at, (Node){.kind = continues ? NODE_CONTINUE : NODE_BREAK});
}

/* `loop` is all the code of the target. */
static void end_target(Script *script, const Target *target, NodeList loop, NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *at = target->statement;
    Symbol *jump = script->body->jump;
    script->body->targets = target->outer;
    if (!target->is_crossed || !jump) {
        list_add_all(reader, out, loop);
        return;
    }
    list_add(reader, out, make_assign(reader, at, jump, make_none(reader, at)));
    list_add_all(reader, out, loop);
    for (int continues = 0; continues < 2; continues++) {
        if (!target->ends_jump[continues])
            continue;
        Node *is_this = make_binary(reader, at, OPERATOR_EQUAL, make_read(reader, at, jump),
                                    make_integer(reader, at, target->outer->number + continues));
        NodeList land = NODES(reader, make_assign(reader, at, jump, make_none(reader, at)),
                              make_jump(reader, at, continues));
        list_add(reader, out, make_if(reader, at, is_this, land, (NodeList){0}));
    }
    if (target->outer->is_crossed)
        list_add(reader, out,
                 make_if(reader, at, make_read(reader, at, jump),
                         NODES(reader, make_jump(reader, at, false)), (NodeList){0}));
}

static bool has_label(const Phrase *statement, const Phrase *label) {
    for (const Phrase *p = statement->parent; phrase_is(p, "labeled_statement"); p = p->parent) {
        const Phrase *own = phrase_field(p, "label");
        if (own->length == label->length && memcmp(own->text, label->text, label->length) == 0)
            return true;
    }
    return false;
}

static bool is_destination(const Target *target, const Phrase *label, bool continues) {
    if (label)
        return has_label(target->statement, label) && (target->is_loop || !continues);
    return target->is_loop || (!continues && phrase_is(target->statement, "switch_statement"));
}

static bool leaves_finally(const Phrase *jump, const Target *target) {
    while (jump != target->statement && !phrase_is(jump, "finally_clause"))
        jump = jump->parent;
    return jump != target->statement;
}

void read_jump(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    Body *body = script->body;
    bool continues = phrase_is(statement, "continue_statement");
    Target *target = body->targets;
    while (target && !is_destination(target, phrase_field(statement, "label"), continues))
        target = target->outer;
    if (!target) {
        reject(reader, statement, "this jump has nowhere to go");
        return;
    }
    target->is_continued |= continues;
    if (target == body->targets) {
        list_add(reader, out, make_jump(reader, statement, continues));
        return;
    }
    if (leaves_finally(statement, target))
        refuse(reader, statement, "a jump out of both a `finally` and an inner loop");
    for (Target *crossed = body->targets; crossed != target; crossed = crossed->outer) {
        crossed->is_crossed = true;
        crossed->ends_jump[continues] |= crossed->outer == target;
    }
    if (!body->jump)
        body->jump = declare_temporary(reader, statement);
    Node *number = make_integer(reader, statement, target->number + continues);
    list_add(reader, out, make_assign(reader, statement, body->jump, number));
    list_add(reader, out, make_jump(reader, statement, false));
}

/* Statements that run once, and that `break` can leave. */
static NodeList run_once(Reader *reader, const Phrase *at, NodeList statements) {
    list_add(reader, &statements, make_jump(reader, at, false));
    return NODES(reader, make_while(reader, at, make_boolean(reader, at, true), statements));
}

void read_labelled(Script *script, Phrase *statement, NodeList *out) {
    static const char *const own_targets[] = {"while_statement",  "do_statement",
                                              "for_statement",    "for_in_statement",
                                              "switch_statement", "labeled_statement"};
    Phrase *body = phrase_field(statement, "body");
    for (size_t i = 0; i < COUNT_OF(own_targets); i++) {
        if (phrase_is(body, own_targets[i])) {
            read_statement(script, body, out);
            return;
        }
    }
    Target target;
    begin_target(script, &target, body, false);
    end_target(script, &target, run_once(script->reader, body, read_substatement(script, body)),
               out);
}

void read_while(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    Target target;
    Node *condition = read_condition(script, phrase_field(statement, "condition"));
    begin_target(script, &target, statement, true);
    NodeList body = read_substatement(script, phrase_field(statement, "body"));
    skip_idle_while(script, statement, &body, out);
    end_target(script, &target, NODES(reader, make_while(reader, statement, condition, body)), out);
}

void read_do(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    Target target;
    Symbol *is_first = hold(script, statement, make_boolean(reader, statement, true), out);
    begin_target(script, &target, statement, true);
    NodeList body = read_substatement(script, phrase_field(statement, "body"));
    Node *condition =
        make_binary(reader, statement, OPERATOR_OR, make_take(reader, statement, is_first),
                    read_condition(script, phrase_field(statement, "condition")));
    end_target(script, &target, NODES(reader, make_while(reader, statement, condition, body)), out);
}

/* `for (;;)` */

/* Each turn has its own copy of the loop's variables. */
static void copy_variables(Script *script, const Phrase *at, NodeList *out) {
    Reader *reader = script->reader;
    for (const Local *local = script->block->locals; local; local = local->next)
        if (local->is_captured)
            list_add(reader, out,
                     make_rebind(reader, at, local->symbol, make_read(reader, at, local->symbol)));
}

static void read_initializer(Script *script, Phrase *loop, NodeList *out) {
    Phrase *initializer = phrase_field(loop, "initializer");
    hoist_declarations(script, loop);
    if (phrase_is(initializer, "lexical_declaration") ||
        phrase_is(initializer, "variable_declaration"))
        read_declaration(script, initializer, out);
    else if (!phrase_is(initializer, "empty_statement"))
        read_effect(script, initializer, out);
    copy_variables(script, loop, out);
}

void read_for(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *at = statement;
    Block block;
    Target target;
    NodeList loop = {0}, increment = {0}, step = {0};
    open_block(script, &block);
    read_initializer(script, statement, &loop);
    Phrase *test = phrase_field(statement, "condition");
    Node *condition = phrase_is(test, "empty_statement") ? make_boolean(reader, at, true)
                                                         : read_condition(script, test);
    if (phrase_field(statement, "increment"))
        read_effect(script, phrase_field(statement, "increment"), &increment);
    skip_idle_turns(script, statement, &loop);
    Symbol *has_begun = temporary(script, at);
    begin_target(script, &target, statement, true);
    NodeList body = read_substatement(script, phrase_field(statement, "body"));
    copy_variables(script, at, &step);
    list_add_all(reader, &step, increment);
    if (target.is_continued) { /* `continue` goes to the condition, so the step must be there */
        list_add(reader, &loop,
                 make_assign(reader, at, has_begun, make_boolean(reader, at, false)));
        NodeList steps = NODES(
            reader, make_if(reader, at, make_read(reader, at, has_begun), step, (NodeList){0}),
            make_assign(reader, at, has_begun, make_boolean(reader, at, true)));
        condition = make_sequence(reader, at, steps, condition);
    } else {
        list_add_all(reader, &body, step);
    }
    list_add(reader, &loop, make_while(reader, at, condition, body));
    end_target(script, &target, close_block(script, at, loop), out);
}

/* `for of`, `for await` and `for in` */

void add_closing(Script *script, const Phrase *at, Symbol *cursor, NodeList body, NodeList *out) {
    Reader *reader = script->reader;
    if (!script->has_iterators) {
        list_add_all(reader, out, body);
        return;
    }
    Symbol *error = temporary(script, at);
    Node node = {NODE_TRY, .try_block = {true, true, make_read(reader, at, error), .body = body}};
    add_effect(script, at, CALL(reader, at, "abandon_cursor", make_read(reader, at, cursor)),
               &node.try_block.handler);
    list_add(reader, &node.try_block.handler,
             make_unary(reader, at, NODE_THROW, make_take(reader, at, error)));
    add_effect(script, at, CALL(reader, at, "close_cursor", make_take(reader, at, cursor)),
               &node.try_block.finally);
    list_add(reader, out, make(reader, at, node));
}

static Node *read_cursor(Script *script, Phrase *loop) {
    Reader *reader = script->reader;
    Phrase *source = phrase_field(loop, "right");
    Node *value = read_expression(script, source);
    bool awaits = phrase_is(loop->first->next, "await");
    bool is_in = phrase_is(phrase_field(loop, "operator"), "in");
    if (awaits && (!script->body->is_async || is_in))
        return reject(reader, loop, "`for await` needs an async function, and `of`");
    if (is_in)
        return CALL(reader, source, "enumerate_keys", value);
    Node *text =
        phrase_is(source, "identifier") ? describe(script, source) : make_none(reader, source);
    return CALL(reader, source, awaits ? "iterate_async" : "iterate", value, text);
}

/* The source is inside the scope of the loop's variables, which it thus finds uninitialised. */
void read_for_in(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    const Phrase *at = statement;
    const Phrase *kind = phrase_field(statement, "kind");
    Phrase *left = phrase_field(statement, "left");
    bool is_lexical = phrase_is(kind, "let") || phrase_is(kind, "const");
    if ((kind && !is_lexical && !phrase_is(kind, "var")) || phrase_field(statement, "value"))
        refuse(reader, at, "this declaration in a loop");
    Block outer, block;
    Target target;
    NodeList setup = {0}, body = {0}, loop = {0};
    open_block(script, &outer);
    if (is_lexical)
        declare_pattern(script, left, DECLARED_LET, statement);
    Symbol *cursor = hold(script, at, read_cursor(script, statement), &setup);
    list_add_all(reader, out, close_block(script, at, setup));

    Symbol *item = temporary(script, at);
    begin_target(script, &target, statement, true);
    open_block(script, &block);
    if (is_lexical)
        declare_pattern(script, left, phrase_is(kind, "let") ? DECLARED_LET : DECLARED_CONST, NULL);
    bind_pattern(script, left, make_take(reader, at, item), is_lexical, &body);
    list_add_all(reader, &body, read_substatement(script, phrase_field(statement, "body")));
    body = close_block(script, at, body);

    Node *next =
        make_assign(reader, at, item, CALL(reader, at, "advance", make_read(reader, at, cursor)));
    Node *is_end =
        CALL(reader, at, "_is", make_read(reader, at, item), make_string(reader, at, "pending"));
    Node *has_item =
        make_sequence(reader, at, NODES(reader, next), make_unary(reader, at, NODE_NOT, is_end));
    add_closing(script, at, cursor, NODES(reader, make_while(reader, at, has_item, body)), &loop);
    end_target(script, &target, loop, out);
}

/* `switch`: finds the number of the case to start at, and then runs each case from there on. */

static Node *find_case(Script *script, const Phrase *cases, Symbol *value, Symbol *start) {
    Reader *reader = script->reader;
    NodeList branches = {0};
    int64_t number = 0, fallback = phrase_count_parts(cases);
    FOR_EACH_PART(clause, cases) {
        Phrase *label = phrase_field(clause, "value");
        if (label) {
            Node *matches = make_operation(script, label, "===", make_read(reader, label, value),
                                           read_expression(script, label));
            Node *choose = make_assign(reader, label, start, make_integer(reader, label, number));
            list_add(reader, &branches,
                     make(reader, label,
                          (Node){NODE_BRANCH, .guarded = {matches, NODES(reader, choose)}}));
        } else if (fallback < number) {
            reject(reader, clause, "a `switch` can have only one `default`");
        } else {
            fallback = number;
        }
        number++;
    }
    Node *otherwise = make_assign(reader, cases, start, make_integer(reader, cases, fallback));
    if (branches.count == 0)
        return otherwise;
    return make(reader, cases,
                (Node){NODE_IF, .conditional = {branches, NODES(reader, otherwise)}});
}

void read_switch(Script *script, Phrase *statement, NodeList *out) {
    Reader *reader = script->reader;
    Phrase *cases = phrase_field(statement, "body");
    Symbol *value =
        hold(script, statement, read_expression(script, phrase_field(statement, "value")), out);
    Symbol *start = temporary(script, statement);
    Block block;
    Target target;
    NodeList all = {0};
    begin_target(script, &target, statement, false);
    open_block(script, &block);
    block.is_switch = true;
    FOR_EACH_PART(clause, cases)
        hoist_declarations(script, clause);
    FOR_EACH_PART(clause, cases)
        hoist_functions(script, clause, &all);
    list_add(reader, &all, find_case(script, cases, value, start));
    int64_t number = 0;
    FOR_EACH_PART(clause, cases) {
        NodeList body = {0};
        FOR_EACH_PART(part, clause)
            if (strcmp(part->field, "value") != 0)
                read_statement(script, part, &body);
        Node *is_reached =
            make_binary(reader, clause, OPERATOR_LESS_EQUAL, make_read(reader, clause, start),
                        make_integer(reader, clause, number++));
        list_add(reader, &all, make_if(reader, clause, is_reached, body, (NodeList){0}));
    }
    end_target(script, &target, run_once(reader, statement, close_block(script, statement, all)),
               out);
}
