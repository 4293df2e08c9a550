/* Kinds of error, and `catch` in all its shapes. */
#include <string.h>

#include "translate/translator.h"

static const ErrorKind *kind_at(const Translator *t, uint32_t kind) {
    return &t->program->error_kinds.items[kind];
}

static bool descends_from(const Translator *t, uint32_t kind, uint32_t ancestor) {
    while (kind != ancestor && kind_at(t, kind)->parent != kind)
        kind = kind_at(t, kind)->parent;
    return kind == ancestor;
}

static Code quoted_name(Translator *t, uint32_t kind) {
    return code_printf(t, "\"%s\"", kind_at(t, kind)->name);
}

/* The target's class for a kind. Each built-in kind has a form, such as `kind-Timeout`. */
static Code class_of(Translator *t, uint32_t kind, Position at) {
    if (kind > ERROR_KIND_GROUP)
        return code_word(t->kind_names[kind]);
    const char *form = code_printf(t, "kind-%s", kind_at(t, kind)->name).text;
    if (!code_has_form(t, form, 0))
        return code_refuse(t, at, code_printf(t, "the kind `%s`", kind_at(t, kind)->name).text);
    return FORM(t, form, 0, NO_CODE);
}

/* The quoted names of a kind and of its ancestors. */
static Code lineage(Translator *t, uint32_t kind) {
    Text names = {0};
    for (; kind_at(t, kind)->parent != kind; kind = kind_at(t, kind)->parent)
        text_printf(&names, "%s, ", quoted_name(t, kind).text);
    Code code = code_printf(t, "%s%s", text_string(&names), quoted_name(t, kind).text);
    text_free(&names);
    return code;
}

/* Only a runtime can make its own cancellations and groups. */
static bool can_be_made(Translator *t, uint32_t kind, Position at) {
    bool is_runtimes =
        descends_from(t, kind, ERROR_KIND_CANCELLED) || descends_from(t, kind, ERROR_KIND_GROUP);
    if (is_runtimes)
        code_refuse(t, at, "a `Cancelled` or `ErrorGroup` that the program makes itself");
    return !is_runtimes;
}

Code errors_declare_kind(Translator *t, uint32_t kind) {
    const ErrorKind *declared = kind_at(t, kind);
    if (!can_be_made(t, kind, declared->at))
        return NO_CODE;
    return FORM(t, "error-kind", declared->parent == ERROR_KIND_ERROR ? TAG_ERROR : 0,
                class_of(t, kind, declared->at), class_of(t, declared->parent, declared->at),
                quoted_name(t, kind), lineage(t, kind));
}

Code translate_error(Translator *t, const Node *node) {
    uint32_t kind = node->error.kind;
    Code message = translate_values(t, (NodeList){(Node *[]){node->error.message}, 1})[0];
    if (message.type.kind != KIND_STRING)
        message = translate_concatenation(t, &message, 1);
    if (kind == ERROR_KIND_ERROR || !can_be_made(t, kind, node->at))
        return message;
    return code_typed(FORM(t, "error", 0, class_of(t, kind, node->at), message), KIND_ERROR);
}

/* A block of a `try` statement, or a side of a `try` expression. */
typedef struct {
    NodeList statements;
    const Node *expression; /* or NULL */
    const Node *variable;   /* that takes the error, or NULL */
    Filter filter;
} Side;

typedef struct {
    Side body, *handlers;
    size_t handler_count;
    const Slot *result; /* of an expression whose value is used */
} Attempt;

static void put_side(Translator *t, const Attempt *attempt, const Side *side) {
    if (!side->expression)
        translate_statements(t, side->statements);
    else if (!attempt->result)
        translate_discarded(t, side->expression);
    else
        PUT(t, "assign", 0, code_word(attempt->result->name),
            translate_boxed(t, side->expression, 0, NULL));
}

/* Returns the block, and in `name` the variable for its heading to bind. */
static Code translate_handler(Translator *t, const Attempt *attempt, const Side *side, Code *name) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    bool tells_groups =
        t->program->uses[FEATURE_CATCH_BY_KIND].name || t->program->uses[FEATURE_FIELD].name;
    bool binds = side->variable && variable_will_bind(t, side->variable, KIND_ERROR);
    *name = binds ? variable_bind(t, side->variable, KIND_ERROR) : variable_fresh(t, "error");
    if (side->variable && !side->filter.name && tells_groups)
        PUT(t, "ungroup", 0, *name);
    if (side->variable && !binds)
        variable_assign(t, variable_slot(t, side->variable->name.binding),
                        code_typed(*name, KIND_ERROR));
    put_side(t, attempt, side);
    return translate_block_end(t, outer, outer_block);
}

static Tags filter_tags(Filter filter) {
    return (filter.kind == ERROR_KIND_ERROR ? TAG_ERROR : 0) | (filter.is_star ? TAG_GROUP : 0);
}

/* Whether an earlier clause takes all that this one would. C# refuses such a clause. */
static bool is_shadowed(const Translator *t, const Attempt *attempt, const Side *side) {
    for (const Side *earlier = attempt->handlers; earlier < side; earlier++)
        if (side->filter.name && descends_from(t, side->filter.kind, earlier->filter.kind))
            return true;
    return false;
}

/* Where the target's own `try` picks a clause by the class of the error. */
static void put_clauses(Translator *t, const Attempt *attempt, Code body) {
    PUT(t, "try", 0, body);
    for (size_t i = 0; i < attempt->handler_count; i++) {
        const Side *side = &attempt->handlers[i];
        if (is_shadowed(t, attempt, side))
            continue;
        Code name, handler = translate_handler(t, attempt, side, &name);
        code_put_clause(t, side->filter.name
                               ? FORM(t, "clause", filter_tags(side->filter), name, handler,
                                      class_of(t, side->filter.kind, side->filter.name->at))
                               : FORM(t, "last-clause", 0, name, handler));
    }
}

/* With no side, it throws the error again. */
static Code translate_branch(Translator *t, const Attempt *attempt, const Side *side, Code error) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    uint32_t outer_block = variable_open_block(t);
    if (side && side->variable)
        variable_assign(t, variable_slot(t, side->variable->name.binding), error);
    if (side)
        put_side(t, attempt, side);
    else
        translate_throw(t, error);
    return translate_block_end(t, outer, outer_block);
}

/* Elsewhere one handler takes every error, and tests its kind. */
static Code translate_tests(Translator *t, const Attempt *attempt, Code error) {
    Text lines = {0}, *outer = code_begin_lines(t, &lines);
    const Side *side = attempt->handlers, *end = side + attempt->handler_count;
    error = code_typed(error, KIND_ERROR);
    error.place = true;
    for (; side < end && side->filter.name; side++) {
        Filter filter = side->filter;
        Code test = FORM(t, "is-kind", filter_tags(filter), error,
                         class_of(t, filter.kind, filter.name->at), quoted_name(t, filter.kind));
        Code branch = translate_branch(t, attempt, side, error);
        if (side == attempt->handlers)
            PUT(t, "if", 0, test, branch);
        else
            code_put_clause(t, FORM(t, "elif", 0, test, branch));
    }
    Code rest = translate_branch(t, attempt, side < end ? side : NULL, error);
    code_put_clause(t, FORM(t, "else", 0, rest));
    return code_end_lines(t, outer);
}

static void put_attempt(Translator *t, const Attempt *attempt) {
    Region region;
    region_enter(t, &region, REGION_CATCH);
    Code body = translate_branch(t, attempt, &attempt->body, NO_CODE);
    region_leave(t);
    if (code_has_form(t, "clause", 0)) {
        put_clauses(t, attempt, body);
        return;
    }
    Code name, handler;
    if (attempt->handlers[0].filter.name) {
        name = variable_fresh(t, "error");
        handler = translate_tests(t, attempt, name);
    } else {
        handler = translate_handler(t, attempt, &attempt->handlers[0], &name);
    }
    PUT(t, "catch", 0, body, name, handler, code_printf(t, "%u", region.number));
}

void translate_catches(Translator *t, const Node *node) {
    NodeList clauses = node->try_block.clauses;
    Side *handlers = pool_alloc(&t->pool, (clauses.count + 1) * sizeof(Side));
    for (uint32_t i = 0; i < clauses.count; i++) {
        const Node *clause = clauses.items[i];
        handlers[i] = (Side){clause->clause.body, .variable = clause->clause.variable,
                             .filter = clause->clause.filter};
    }
    handlers[clauses.count] = (Side){node->try_block.handler, .variable = node->try_block.variable};
    put_attempt(t, &(Attempt){.body.statements = node->try_block.body,
                              .handlers = handlers,
                              .handler_count = clauses.count + node->try_block.has_catch});
}

Code translate_try_expression(Translator *t, const Node *node, bool is_discarded) {
    Slot result = {.type = {.kind = KIND_VALUE}, .reassigned = true};
    if (!is_discarded) {
        result.name = variable_fresh(t, "value").text;
        variable_declare(t, &result, NO_CODE);
    }
    Side handler = {.expression = node->try_expression.handler,
                    .variable = node->try_expression.variable,
                    .filter = node->try_expression.filter};
    put_attempt(t, &(Attempt){.body.expression = node->try_expression.body,
                              .handlers = &handler,
                              .handler_count = 1,
                              .result = is_discarded ? NULL : &result});
    return is_discarded ? translate_none(t) : code_typed(code_word(result.name), KIND_VALUE);
}
