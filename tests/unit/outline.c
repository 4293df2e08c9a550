#include "tests/unit/outline.h"

#include <inttypes.h>

#include "base/float_text.h"
#include "tests/unit/unit.h"

static const char *const KINDS[] = {
    [NODE_NONE] = "none",
    [NODE_PENDING] = "pending",
    [NODE_STDIN] = "stdin",
    [NODE_LIST] = "list",
    [NODE_NEGATE] = "negate",
    [NODE_NOT] = "not",
    [NODE_INDEX] = "index",
    [NODE_CALL] = "call",
    [NODE_AWAIT] = "await",
    [NODE_SPAWN] = "spawn",
    [NODE_DETACH] = "detach",
    [NODE_CANCEL] = "cancel",
    [NODE_PRINT] = "print",
    [NODE_DROP] = "drop",
    [NODE_TRY_EXPRESSION] = "try->",
    [NODE_PASS] = "pass",
    [NODE_ASSIGN] = "=",
    [NODE_UNPACK] = "unpack",
    [NODE_DECLARE] = "declare",
    [NODE_IF] = "if",
    [NODE_BRANCH] = "when",
    [NODE_WHILE] = "while",
    [NODE_FOR] = "for",
    [NODE_BREAK] = "break",
    [NODE_CONTINUE] = "continue",
    [NODE_RETURN] = "return",
    [NODE_THROW] = "throw",
    [NODE_YIELD] = "yield",
    [NODE_ASSERT] = "assert",
    [NODE_DEFER] = "defer",
    [NODE_TRY] = "try",
    [NODE_SCOPE] = "scope",
    [NODE_WITH] = "with",
    [NODE_MAP] = "map",
    [NODE_RECORD] = "record",
    [NODE_FIELD] = "field",
    [NODE_FIELD_CALL] = "call-field",
    [NODE_ERROR] = "error",
    [NODE_CATCH] = "catch",
};

static void write_binding(Text *out, const char *name, Binding binding) {
    text_printf(out, "%s:%c", name, "vcgfbs"[binding.kind]);
    if (binding.kind != BINDING_BUILTIN && binding.kind != BINDING_SELF)
        text_printf(out, "%" PRIu32, binding.index);
}

static void write_head(Text *out, const Node *node) {
    if ((node->kind == NODE_FOR && node->loop.is_async) ||
        (node->kind == NODE_WITH && node->with.is_async))
        text_add(out, "async-");
    if (node->kind == NODE_BINARY)
        text_add(out, operator_spelling(node->binary.op));
    else if (node->kind == NODE_UPDATE)
        text_printf(out, "%s=", operator_spelling(node->assign.op));
    else if (node->kind == NODE_METHOD_CALL)
        text_printf(out, ".%s", method_signature(node->method_call.method)->spelling);
    else
        text_add(out, KINDS[node->kind]);
}

static void write_node(Node *node, void *context) {
    Text *out = context;
    if (node->kind == NODE_EXPRESSION)
        node = node->operand;
    text_add(out, " ");
    switch (node->kind) {
    case NODE_BOOLEAN: text_add(out, node->boolean ? "true" : "false"); break;
    case NODE_INTEGER: text_printf(out, "%" PRId64, node->integer); break;
    case NODE_FLOAT: text_add_float(out, node->real); break;
    case NODE_STRING: text_printf(out, "<%s>", node->string.bytes); break;
    case NODE_NAME: write_binding(out, node->name.text, node->name.binding); break;
    case NODE_FUNCTION: text_printf(out, "#%" PRIu32, node->function->index); break;
    default:
        text_add(out, "(");
        write_head(out, node);
        node_visit_children(node, write_node, out);
        text_add(out, ")");
        break;
    }
}

static void write_function(Text *out, const Function *function) {
    text_printf(out, "%s[", function->name ? function->name : "");
    for (size_t i = 0; i < function->variables.count; i++) {
        const Variable *variable = &function->variables.items[i];
        text_printf(out, "%s%s%s", i > 0 ? " " : "", variable->name,
                    variable->is_captured ? "*" : "");
    }
    text_add(out, "]");
    for (size_t i = 0; i < function->captures.count; i++) {
        const Capture *capture = &function->captures.items[i];
        text_add(out, capture->by_copy ? "{=" : "{");
        write_binding(out, capture->name, capture->from);
        text_add(out, "}");
    }
    for (uint32_t i = 0; i < function->body.count; i++)
        write_node(function->body.items[i], out);
    text_add(out, "\n");
}

static Program *parse(const char *bytes, size_t length, const char *entry, Text *messages) {
    Source source;
    source_init(&source, "t.aw", bytes, length);
    Diagnostics diagnostics = {0};
    Program *program = lang_parse(&source, entry, &diagnostics);
    if ((program == NULL) != (diagnostics.error_count > 0))
        ck_abort_msg("there must be either a program or an error");
    diagnostics_render(&diagnostics, &source, false, messages);
    diagnostics_free(&diagnostics);
    source_free(&source);
    return program;
}

char *outline_bytes(const char *bytes, size_t length) {
    Text out = {0};
    Program *program = parse(bytes, length, NULL, &out);
    for (size_t i = 0; program && i < program->functions.count; i++)
        write_function(&out, program->functions.items[i]);
    program_free(program);
    return text_take(&out);
}

char *outline(const char *program) {
    return outline_bytes(program, strlen(program));
}

Program *parse_valid(const char *program, const char *entry) {
    Text messages = {0};
    Program *parsed = parse(program, strlen(program), entry, &messages);
    ck_assert_msg(parsed, "%.1000s", text_string(&messages));
    text_free(&messages);
    return parsed;
}
