#include "lang/library.h"

#include <string.h>

#include "base/embedded.h"
#include "lang/layout.h"
#include "lang/parser.h"
#include "lang/resolve.h"

extern const EmbeddedFile library_files[];

static const EmbeddedFile *find_file(const char *name) {
    size_t length = strlen(name);
    for (const EmbeddedFile *file = library_files; file->name; file++)
        if (strncmp(file->name, name, length) == 0 && strcmp(file->name + length, ".aw") == 0)
            return file;
    return NULL;
}

bool library_has(const char *name) {
    return find_file(name) != NULL;
}

void library_offer_names(Suggestion *suggestion, Pool *pool) {
    for (const EmbeddedFile *file = library_files; file->name; file++)
        if (!name_is_private(file->name))
            suggest_offer(suggestion, pool_copy_string(pool, file->name, strcspn(file->name, ".")));
}

OpArguments library_find_operations(NodeList parameters) {
    for (uint32_t i = 0; i < parameters.count; i++) {
        const char *name = parameters.items[i]->name.text;
        if (strcmp(name, "ops") == 0)
            return OPS_ALL;
        if (strcmp(name, "op") == 0)
            return i == 0 ? OPS_FIRST : OPS_SECOND;
    }
    return OPS_NONE;
}

/* Code at line 0 borrows the line of its caller, in traces and in every message. */
/* The library of a reader writes `Lock__acquire` for what its language calls `Lock.acquire`. */
static const char *public_name_of(Program *program, const char *rest) {
    if (!rest || !strstr(rest, "__"))
        return NULL;
    char *name = pool_alloc_bytes(&program->pool, strlen(rest) + 1);
    for (char *end = name; *rest; end++) {
        bool is_dot = end > name && end[-1] != '.' && strncmp(rest, "__", 2) == 0 && rest[2];
        *end = (char)(is_dot ? '.' : *rest);
        rest += is_dot ? 2 : 1;
    }
    return name;
}

static void forget_lines(Node *node, void *context) {
    node->at = (Position){0};
    node_visit_children(node, forget_lines, context);
    if (node->kind == NODE_FIELD_CALL)
        forget_lines((Node *)node->method_call.name, context);
    for (uint32_t i = 0; node->kind == NODE_CALL && i < node->call.choices.count; i++)
        forget_lines(node->call.choices.items[i], context);
    if (node->kind == NODE_CATCH && node->clause.filter.name)
        forget_lines((Node *)node->clause.filter.name, context);
    if (node->kind != NODE_FUNCTION)
        return;
    Function *function = node->function;
    function->is_library = true;
    function->public_name = public_name_of(context, function->name);
    function->at = node->at;
    function->last_line = 0;
    for (uint32_t i = 0; i < function->defaults.count; i++)
        forget_lines(function->defaults.items[i], context);
    for (uint32_t i = 0; i < function->body.count; i++)
        forget_lines(function->body.items[i], context);
}

/* The file's comments are no part of the program. */
static void parse_file(Parser *parser) {
    Program *program = parser->program;
    Program own = {.comments = program->comments};
    program->comments = (Program){0}.comments;
    layout_open(parser);
    grammar_parse(parser);
    layout_close(parser);
    ARRAY_FREE(parser->maybe_declared);
    ARRAY_FREE(program->comments);
    program->comments = own.comments;
}

NodeList library_parse(Program *program, Diagnostics *diagnostics, const char *text,
                       size_t length) {
    Source source;
    source_init(&source, "", text, length);
    Parser parser = {.source = &source, .program = program, .diagnostics = diagnostics};
    parse_file(&parser);
    for (uint32_t i = 0; i < parser.statements.count; i++)
        forget_lines(parser.statements.items[i], program);
    source_free(&source);
    return parser.statements;
}

static Function *find_linked(const Program *program, const char *name) {
    for (size_t i = program->functions.count; i-- > 0;) {
        Function *function = program->functions.items[i];
        if (function->is_library && !function->parent && function->name &&
            strcmp(function->name, name) == 0)
            return function;
    }
    return NULL;
}

Function *library_link(Program *program, Diagnostics *diagnostics, const char *name) {
    const EmbeddedFile *file = find_file(name);
    if (!file || diagnostics_full(diagnostics))
        return NULL;
    if (!find_linked(program, name))
        resolve_library_file(program, diagnostics,
                             library_parse(program, diagnostics, file->bytes, file->length));
    Function *function = find_linked(program, name);
    if (function)
        function->ops = library_find_operations(function->parameters);
    return function;
}
