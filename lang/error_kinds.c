#include "lang/error_kinds.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "lang/foreign_syntax.h"
#include "lang/layout.h"

enum { MOST_KINDS = 1000 };

void error_kinds_add_built_in(Program *program) {
    static const ErrorKind BUILT_IN[] = {
        [ERROR_KIND_ERROR] = {.name = "Error", .parent = ERROR_KIND_ERROR},
        [ERROR_KIND_CANCELLED] = {.name = "Cancelled", .parent = ERROR_KIND_CANCELLED},
        [ERROR_KIND_TIMEOUT] = {.name = "Timeout", .parent = ERROR_KIND_ERROR},
        [ERROR_KIND_GROUP] = {.name = "ErrorGroup", .parent = ERROR_KIND_ERROR},
    };
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        ARRAY_PUSH(program->error_kinds, BUILT_IN[i]);
}

uint32_t error_kinds_find(const Program *program, const char *name) {
    for (uint32_t kind = 0; kind < program->error_kinds.count; kind++)
        if (strcmp(program->error_kinds.items[kind].name, name) == 0)
            return kind;
    return NO_ERROR_KIND;
}

void error_kinds_report_unknown(const Program *program, Diagnostics *diagnostics,
                                const Node *name) {
    const char *text = name->name.text;
    Suggestion suggestion = {.word = text};
    /* `KeyError` is close to `Error`, but is no slip for it. */
    for (size_t i = ERROR_KIND_ERROR + 1; i < program->error_kinds.count; i++)
        suggest_offer(&suggestion, program->error_kinds.items[i].name);
    const char *meant = foreign_error_kind(text) ? foreign_error_kind(text) : suggestion.best;
    if (meant)
        diagnostics_error(diagnostics, name->at, "unknown kind of error `%s`; did you mean `%s`?",
                          text, meant);
    else
        diagnostics_error(diagnostics, name->at,
                          "unknown kind of error `%s`; declare it at top level with `error %s`",
                          text, text);
}

static uint32_t find_parent(const Parser *parser, const Node *name) {
    uint32_t parent = error_kinds_find(parser->program, name->name.text);
    if (parent == NO_ERROR_KIND)
        diagnostics_error(parser->diagnostics, name->at,
                          "unknown kind of error `%s`; declare a parent before its children",
                          name->name.text);
    else if (parent == ERROR_KIND_GROUP)
        diagnostics_error(parser->diagnostics, name->at, "`ErrorGroup` cannot be a parent");
    return parent == NO_ERROR_KIND ? ERROR_KIND_ERROR : parent;
}

void error_kinds_declare(Parser *parser, const Node *name, const Node *parent) {
    Program *program = parser->program;
    ErrorKind kind = {name->name.text, parent ? find_parent(parser, parent) : ERROR_KIND_ERROR,
                      name->at};
    uint32_t earlier = error_kinds_find(program, kind.name);
    if (layout_is_in_block(parser))
        syntax_error(parser, kind.at, "a kind of error is declared at top level");
    if (earlier <= ERROR_KIND_GROUP)
        syntax_error(parser, kind.at, "`%s` is built in, so it needs no declaration", kind.name);
    else if (earlier != NO_ERROR_KIND)
        syntax_error(parser, kind.at, "`%s` is already defined, on line %u", kind.name,
                     (unsigned)program->error_kinds.items[earlier].at.line);
    else if (program->error_kinds.count == MOST_KINDS)
        syntax_error(parser, kind.at, "a program can have at most 1,000 kinds of error");
    else
        ARRAY_PUSH(program->error_kinds, kind);
}

typedef struct {
    uint32_t name;
    bool is_read;
} Search;

/* Calling the name makes an error, and so does not count. */
static void find_read(Node *node, void *context) {
    Search *search = context;
    search->is_read |= node->kind == NODE_NAME && node->name.id == search->name;
    if (node->kind == NODE_CALL && node->call.callee->kind == NODE_NAME) {
        for (uint32_t i = 0; i < node->call.arguments.count; i++)
            find_read(node->call.arguments.items[i], search);
    } else if (node->kind == NODE_FUNCTION) {
        for (uint32_t i = 0; i < node->function->body.count; i++)
            find_read(node->function->body.items[i], search);
    } else if (node->kind != NODE_CATCH || !node->clause.variable ||
               node->clause.variable->name.id != search->name) {
        node_visit_children(node, find_read, search);
    }
}

/* In `catch Error: print(Error)`, a built-in kind's name is only a variable. */
static bool names_kind(const Program *program, const Node *name, NodeList handler) {
    uint32_t kind = error_kinds_find(program, name->name.text);
    Search search = {name->name.id, false};
    for (uint32_t i = 0; kind <= ERROR_KIND_GROUP && i < handler.count; i++)
        find_read(handler.items[i], &search);
    return kind != NO_ERROR_KIND && !search.is_read;
}

static void settle_filter(Program *program, Diagnostics *diagnostics, Filter *filter,
                          Node **variable, NodeList handler) {
    if (!filter->name && *variable && names_kind(program, *variable, handler)) {
        filter->name = *variable;
        *variable = NULL;
    }
    if (!filter->name)
        return;
    filter->kind = error_kinds_find(program, filter->name->name.text);
    if (filter->kind == NO_ERROR_KIND)
        error_kinds_report_unknown(program, diagnostics, filter->name);
    else if (filter->kind == ERROR_KIND_GROUP && filter->is_star)
        diagnostics_error(diagnostics, filter->name->at,
                          "`catch*` looks inside a group; write `catch ErrorGroup` for the whole");
    program_note_use(program, filter->is_star ? FEATURE_CATCH_STAR : FEATURE_CATCH_BY_KIND,
                     filter->name->at, NULL);
}

static void check_place(const Program *program, Diagnostics *diagnostics, NodeList clauses,
                        uint32_t index) {
    Node *clause = clauses.items[index];
    Filter filter = clause->clause.filter;
    if (filter.is_star != clauses.items[0]->clause.filter.is_star) {
        diagnostics_error(diagnostics, clause->at,
                          "one `try` cannot have both `catch` and `catch*`");
    } else if (!filter.name && index + 1 < clauses.count) {
        const Node *variable = clause->clause.variable;
        if (variable && foreign_is_error_type(variable->name.text))
            error_kinds_report_unknown(program, diagnostics, variable);
        else
            diagnostics_error(diagnostics, clause->at,
                              "this `catch` takes everything, so it must be the last");
        clause->clause.variable = NULL;
        clause->clause.body.count = 0;
    }
}

static bool has_known_kind(const Node *clause) {
    return clause->clause.filter.name && clause->clause.filter.kind != NO_ERROR_KIND;
}

static void warn_if_unreachable(const Program *program, Diagnostics *diagnostics, NodeList clauses,
                                uint32_t index) {
    const Node *clause = clauses.items[index];
    for (uint32_t i = 0; i < index && i < MOST_KINDS && has_known_kind(clause); i++) {
        const Node *earlier = clauses.items[i];
        if (has_known_kind(earlier) &&
            error_kind_descends(program, clause->clause.filter.kind, earlier->clause.filter.kind)) {
            diagnostics_warning(diagnostics, clause->at,
                                "this clause never runs, since the one for `%s` on line %u takes "
                                "its errors first",
                                earlier->clause.filter.name->name.text, (unsigned)earlier->at.line);
            return;
        }
    }
}

static void settle_clauses(Program *program, Diagnostics *diagnostics, Node *node) {
    NodeList *clauses = &node->try_block.clauses;
    for (uint32_t i = 0; i < clauses->count; i++) {
        Node *clause = clauses->items[i];
        settle_filter(program, diagnostics, &clause->clause.filter, &clause->clause.variable,
                      clause->clause.body);
        check_place(program, diagnostics, *clauses, i);
        warn_if_unreachable(program, diagnostics, *clauses, i);
    }
    const Node *last = clauses->count > 0 ? clauses->items[clauses->count - 1] : NULL;
    if (last && !last->clause.filter.name) {
        clauses->count--;
        node->try_block.has_catch = true;
        node->try_block.variable = last->clause.variable;
        node->try_block.handler = last->clause.body;
    }
}

void error_kinds_settle(Program *program, Diagnostics *diagnostics, Node *node) {
    if (node->kind == NODE_TRY)
        settle_clauses(program, diagnostics, node);
    else
        settle_filter(program, diagnostics, &node->try_expression.filter,
                      &node->try_expression.variable, (NodeList){&node->try_expression.handler, 1});
}
