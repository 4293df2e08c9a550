#include "lang/members.h"

#include <string.h>

#include "base/suggest.h"
#include "lang/build.h"
#include "lang/foreign_syntax.h"

static bool is_cancel(const char *name) {
    return strcmp(name, "cancel") == 0;
}

static bool is_method(const char *name) {
    return is_cancel(name) || method_find(name) != METHOD_COUNT;
}

static bool is_field_of_errors(const char *name) {
    return strcmp(name, "kind") == 0 || strcmp(name, "message") == 0 || strcmp(name, "errors") == 0;
}

/* Whether the library's records have it, and none of the program's own. */
static bool is_field_of_library(const Program *program, const char *name) {
    uint32_t id = names_find(&program->fields, name, strlen(name));
    return id != NAMES_ABSENT && id >= program->own_field_count;
}

bool members_can_call(const Program *program, const Node *name) {
    return is_method(name->name.text) || program_has_field(program, name->name.text);
}

static const char *closest_member(const Program *program, const char *word, bool is_called) {
    Suggestion suggestion = {.word = word};
    suggest_offer(&suggestion, is_called ? "cancel" : "message");
    for (int method = 0; is_called && method < METHOD_COUNT; method++)
        suggest_offer(&suggestion, method_signature((Method)method)->spelling);
    for (uint32_t field = 0; field < program->fields.count; field++)
        suggest_offer(&suggestion, names_text(&program->fields, field));
    return suggestion.best;
}

static void report_unknown(const Program *program, Diagnostics *diagnostics, Position at,
                           const char *text, bool is_called) {
    const char *noun = is_called ? "method" : "field";
    const char *advice = foreign_advice_for_word(text);
    const char *closest = closest_member(program, text, is_called);
    if (advice)
        diagnostics_error(diagnostics, at, "unknown %s `%s`; %s", noun, text, advice);
    else if (closest)
        diagnostics_error(diagnostics, at, "unknown %s `%s`; did you mean `%s`?", noun, text,
                          closest);
    else if (is_called)
        diagnostics_error(diagnostics, at, "unknown method `%s`", text);
    else if (is_field_of_library(program, "ok"))
        diagnostics_error(diagnostics, at,
                          "unknown field `%s`; an ending has `ok`, `value` and `error`", text);
    else
        diagnostics_error(diagnostics, at,
                          "unknown field `%s`; a record gets its fields when it is made, as in "
                          "`{%s = 1}`, and a map's key is read with `m[\"%s\"]`",
                          text, text, text);
}

void members_report_unknown(const Program *program, Diagnostics *diagnostics, const Node *name) {
    const char *text = name->name.text;
    if (strcmp(text, "join") == 0)
        diagnostics_error(diagnostics, name->at,
                          "`join` is not a method; write `await t` for a task, or `+` for text");
    else if (builtin_find(text) != BUILTIN_COUNT)
        diagnostics_error(diagnostics, name->at, "`%s` is not a method; write `%s(...)`", text,
                          text);
    else if (is_field_of_errors(text))
        diagnostics_error(diagnostics, name->at, "`%s` is a field; leave out the `()`", text);
    else
        report_unknown(program, diagnostics, name->at, text, true);
}

/* A statement that was skipped for its syntax may have had the record. */
static bool is_in_doubt(const Parser *parser, const char *text) {
    return syntax_may_have_declared(parser,
                                    names_find(&parser->program->names, text, strlen(text)));
}

static void resolve_field(const Parser *parser, const Node *node) {
    const Node *name = node->index.index;
    const char *text = name->string.bytes;
    program_note_use(parser->program, FEATURE_FIELD, name->at, NULL);
    if (program_has_field(parser->program, text) || is_field_of_errors(text) ||
        program_is_foreign(parser->program) || is_in_doubt(parser, text) ||
        diagnostics_full(parser->diagnostics))
        return;
    if (is_method(text))
        diagnostics_error(parser->diagnostics, name->at, "`%s` is a method, so it needs its `()`",
                          text);
    else
        report_unknown(parser->program, parser->diagnostics, name->at, text, false);
}

static bool is_for_maps(const Node *call) {
    Method method = call->method_call.method;
    return method == METHOD_GET || method == METHOD_KEYS || method == METHOD_VALUES ||
           method == METHOD_ITEMS ||
           (method == METHOD_POP && call->method_call.arguments.count > 1);
}

static void resolve_method(const Parser *parser, Node *call, bool is_field) {
    const Node *name = call->method_call.name;
    Method method = method_find(name->name.text);
    const Signature *signature = method_signature(method);
    uint32_t given = call->method_call.arguments.count;
    if (is_field && (given < signature->min_arguments || given > signature->max_arguments))
        return;
    build_check_arguments(parser->diagnostics, name->at, name->name.text, given,
                          signature->min_arguments, signature->max_arguments);
    call->kind = NODE_METHOD_CALL;
    call->method_call.method = method;
    call->method_call.may_be_field = is_field;
    if (is_for_maps(call) && !is_field)
        program_note_use(parser->program, FEATURE_MAP, name->at, NULL);
}

static void resolve_call(const Parser *parser, Node *call) {
    const Node *name = call->method_call.name;
    const char *text = name->name.text;
    bool is_field = program_has_field(parser->program, text);
    if (method_find(text) != METHOD_COUNT) {
        resolve_method(parser, call, is_field);
    } else if (is_cancel(text) && !is_field) {
        build_check_arguments(parser->diagnostics, name->at, text,
                              call->method_call.arguments.count, 0, 0);
        call->kind = NODE_CANCEL;
        call->operand = call->method_call.receiver;
    } else if (!is_field && !program_is_foreign(parser->program) && !is_in_doubt(parser, text) &&
               !diagnostics_full(parser->diagnostics)) {
        members_report_unknown(parser->program, parser->diagnostics, name);
    }
}

/* In `if q.empty:` the function itself is tested, and is always true. */
static void warn_if_uncalled(Node *operand, void *context) {
    const Parser *parser = context;
    if (operand->kind != NODE_FIELD)
        return;
    const Node *name = operand->index.index;
    const char *text = name->string.bytes;
    bool asks_queue = !strcmp(text, "empty") || !strcmp(text, "full") || !strcmp(text, "size");
    if (asks_queue && is_field_of_library(parser->program, text))
        diagnostics_warning(parser->diagnostics, name->at,
                            "`%s` is a method of a queue, so it needs its `()`", text);
}

static bool uses_values_of_children(NodeKind kind) {
    return kind == NODE_BRANCH || kind == NODE_WHILE || kind == NODE_ASSERT || kind == NODE_NOT ||
           kind == NODE_BINARY || kind == NODE_PRINT;
}

static void resolve_node(Node *node, void *context) {
    const Parser *parser = context;
    if (uses_values_of_children(node->kind) && !program_is_foreign(parser->program))
        node_visit_children(node, warn_if_uncalled, context);
    if (node->kind == NODE_FIELD)
        resolve_field(parser, node);
    else if (node->kind == NODE_FIELD_CALL)
        resolve_call(parser, node);
    else if (node->kind == NODE_MAP || node->kind == NODE_RECORD)
        program_note_use(parser->program, node->kind == NODE_MAP ? FEATURE_MAP : FEATURE_RECORD,
                         node->at, NULL);
    node_visit_children(node, resolve_node, context);
}

void members_resolve(const Parser *parser) {
    const Program *program = parser->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        NodeList body = program->functions.items[i]->body;
        for (uint32_t j = 0; j < body.count; j++)
            resolve_node(body.items[j], (Parser *)parser);
    }
    if (program->block_on)
        resolve_node(program->block_on, (Parser *)parser);
}
