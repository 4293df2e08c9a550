#include "lang/format_string.h"

#include <string.h>

#include "lang/build.h"
#include "lang/format_spec.h"
#include "lang/lexeme.h"
#include "lang/parser.h"

enum { OPENING_LENGTH = sizeof "f\"" - 1 };

typedef struct {
    Parser *parser;
    const Token *whole;
    size_t next, end; /* offsets in it; the end is its closing quote */
} Splitter;

static void queue(const Splitter *splitter, int kind, Node *node) {
    ARRAY_PUSH(splitter->parser->queued,
               (Token){kind, token_position_within(splitter->whole, splitter->next),
                       .length = kind != TOKEN_FORMAT_TEXT,
                       .text = splitter->whole->text + splitter->next, .node = node});
}

static bool refuse(const Splitter *splitter, size_t offset, const char *message) {
    syntax_error(splitter->parser, token_position_within(splitter->whole, offset), "%s", message);
    return false;
}

/* Reads up to the next brace, or past it if it is doubled. */
static bool split_text(Splitter *splitter) {
    const char *text = splitter->whole->text;
    size_t stop = splitter->next;
    while (stop < splitter->end && text[stop] != '{' && text[stop] != '}')
        stop++;
    bool is_doubled = stop < splitter->end && text[stop + 1] == text[stop];
    if (text[stop] == '}' && !is_doubled)
        return refuse(splitter, stop, "this `}` closes nothing; to show a brace, write `}}`");
    Node *node = lexeme_text(splitter->parser, splitter->whole, splitter->next, stop + is_doubled);
    if (node)
        queue(splitter, TOKEN_FORMAT_TEXT, node);
    splitter->next = is_doubled ? stop + 2 : stop;
    return node != NULL;
}

/* The `:` or `}` that ends the expression, outside its brackets and strings; or where it fails. */
static size_t find_end_of_expression(const Splitter *splitter) {
    const char *text = splitter->whole->text;
    size_t depth = 0;
    char quote = '\0';
    size_t at = splitter->next;
    for (; at < splitter->end && text[at] != '\\'; at++) {
        if (quote && text[at] == quote)
            quote = '\0';
        else if (quote)
            continue;
        else if (text[at] == '"' || text[at] == '\'')
            quote = text[at];
        else if (strchr("([{", text[at]))
            depth++;
        else if (depth > 0 && strchr(")]}", text[at]))
            depth--;
        else if (strchr(depth > 0 ? "#" : "#:)]}", text[at]) || strncmp(text + at, "//", 2) == 0)
            break;
    }
    return at;
}

/* A scanner of its own reads the expression where it stands, so its tokens have their places. */
static bool scan_expression(const Splitter *splitter, size_t end) {
    Parser *parser = splitter->parser;
    Parser inner = {.source = parser->source,
                    .program = parser->program,
                    .diagnostics = parser->diagnostics,
                    .offset =
                        (size_t)(splitter->whole->text - parser->source->bytes) + splitter->next,
                    .at = token_position_within(splitter->whole, splitter->next),
                    .line.has_error = parser->line.has_error};
    scanner_open(&inner, end - splitter->next);
    for (Token token; (token = scanner_next(&inner)).kind != TOKEN_END;)
        ARRAY_PUSH(parser->queued, token);
    scanner_close(&inner);
    parser->line.has_error = inner.line.has_error;
    return !inner.line.has_error;
}

static bool split_field(Splitter *splitter) {
    const char *text = splitter->whole->text;
    size_t brace = splitter->next;
    queue(splitter, TOKEN_FIELD_START, NULL);
    splitter->next++;
    size_t end = find_end_of_expression(splitter);
    const char *close = memchr(text + end, '}', splitter->end - end);
    if (!close)
        return refuse(splitter, brace,
                      "this `{` is never closed; to show a brace, write `{{`, and for a string "
                      "inside braces, use the other kind of quote");
    if (text[end] != ':' && text[end] != '}')
        return refuse(splitter, end,
                      "between a format string's braces there can be no backslash, comment or "
                      "unmatched bracket");
    if (text[end - 1] == '=')
        return refuse(splitter, end - 1, "a format string has no `{x=}`; write `x={x}`");
    if (!scan_expression(splitter, end))
        return false;

    Node *spec = NULL;
    splitter->next = (size_t)(close - text);
    if (text[end] == ':' && end + 1 < splitter->next) {
        spec = lexeme_text(splitter->parser, splitter->whole, end + 1, splitter->next);
        if (!spec || !format_spec_read(&(FormatSpec){0}, spec->string.bytes, spec->string.length))
            return refuse(splitter, end + 1, FORMAT_SPEC_ADVICE);
    }
    queue(splitter, TOKEN_FIELD_END, spec);
    splitter->next++;
    return true;
}

int format_string_split(Parser *parser, Token *token) {
    Splitter splitter = {parser, token, OPENING_LENGTH, token->length - 1};
    bool is_valid = split_text(&splitter);
    while (is_valid && splitter.next < splitter.end) {
        const char *text = token->text + splitter.next;
        is_valid = (text[0] == '{' && text[1] != '{' ? split_field : split_text)(&splitter);
    }
    if (!is_valid) {
        parser->queued.count = 0;
        return TOKEN_INVALID;
    }
    queue(&splitter, TOKEN_FORMAT_END, NULL);
    return TOKEN_FORMAT_START;
}

/* The built-in, whatever the program calls `format`: no declaration can have this name's id. */
static Node *call_format(Parser *parser, Node *value, Node *spec) {
    Node *callee = build_name(parser, value->at, "", 0);
    callee->name.text = builtin_signature(BUILTIN_FORMAT)->spelling;
    NodeList arguments = build_append(parser, build_append(parser, (NodeList){0}, value), spec);
    return build_node(
        parser, (Node){NODE_CALL, value->at, .call = {.callee = callee, .arguments = arguments}});
}

Node *format_string_join(Parser *parser, Node *before, Node *part, Node *spec) {
    if (spec)
        part = call_format(parser, part, spec);
    return build_node(parser,
                      (Node){NODE_BINARY, part->at, .binary = {OPERATOR_ADD, before, part}});
}
