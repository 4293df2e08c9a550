#include "lang/syntax.h"

#include <ctype.h>
#include <string.h>

#include "lang/foreign_syntax.h"
#include "lang/parser.h"

enum { LONGEST_QUOTED_TOKEN = 30 };

bool token_is(const Token *token, const char *spelling) {
    return strlen(spelling) == token->length && memcmp(token->text, spelling, token->length) == 0;
}

bool token_is_word(const Token *token) {
    return token->kind == TOKEN_NAME || (token->kind != TOKEN_INVALID && token->length > 0 &&
                                         isalpha((unsigned char)token->text[0]));
}

bool token_ends_operand(const Token *token) {
    return token->kind == TOKEN_NAME || token->kind == TOKEN_LITERAL || token->kind == ')' ||
           token->kind == ']' || token->kind == '}' || token->kind == TOKEN_FORMAT_END;
}

bool tokens_touch(const Token *first, const Token *second) {
    return first->text + first->length == second->text;
}

void syntax_error(Parser *parser, Position at, const char *format, ...) {
    if (parser->line.has_error || parser->too_deep)
        return;
    parser->line.has_error = true;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(parser->diagnostics, SEVERITY_ERROR, at, format, arguments);
    va_end(arguments);
}

bool syntax_may_have_declared(const Parser *parser, uint32_t name) {
    return parser->skipped_statements && name < parser->maybe_declared.count &&
           parser->maybe_declared.items[name];
}

void syntax_too_deep(Parser *parser, Position at) {
    if (!parser->too_deep)
        diagnostics_error(parser->diagnostics, at,
                          "brackets, blocks and chained operators nest more than %d deep here; "
                          "split this with a variable or a function",
                          TREE_MAX_DEPTH);
    parser->too_deep = parser->misshapen = true;
}

static void describe_token(const Token *token, Text *out) {
    if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END) {
        text_add(out, "the end of the line");
        return;
    }
    size_t kept = text_skip_characters(token->text, token->length, LONGEST_QUOTED_TOKEN);
    text_printf(out, "`%.*s%s`", (int)kept, token->text, kept < token->length ? "..." : "");
}

void syntax_refuse_token(Parser *parser, const char *expected) {
    Line *line = &parser->line;
    line->is_skipped = parser->skipped_statements = true;
    size_t refused = line->next > 0 ? line->next - 1 : 0;
    if (line->has_error || foreign_explain_line(parser, refused))
        return;

    const Token *token = &line->tokens.items[refused];
    Text found = {0};
    describe_token(token, &found);
    if (expected)
        syntax_error(parser, token->at, "expected %s, but found %s", expected, found.bytes);
    else
        syntax_error(parser, token->at, "%s cannot come here", found.bytes);
    text_free(&found);
}
