#include "lang/line.h"

#include "lang/build.h"
#include "lang/parser.h"

static Token take_token(Parser *parser, LineReader *reader) {
    if (!reader->is_holding)
        return scanner_next(parser);
    reader->is_holding = false;
    return reader->held;
}

static bool is_one_of(const Token *token, const char *kinds) {
    while (*kinds && *kinds != token->kind)
        kinds++;
    return *kinds != '\0';
}

/* Whether a token after a complete operand carries the expression on. */
static bool continues_operand(const Token *token) {
    switch (token->kind) {
    case '+':
    case '-':
    case '*':
    case '/':
    case '%':
    case '.':
    case '(':
    case '[':
    case TOKEN_COMPARE:
    case TOKEN_IN:
    case TOKEN_NOT:
    case TOKEN_AND:
    case TOKEN_OR: return true;
    default: return false;
    }
}

/* Inside brackets, a word that cannot follow what came before, at the start of a line that is not
 * indented, shows that a bracket was left open. Ending the line there saves the rest of the file.
 */
static bool starts_next_statement(const Line *line, const Token *token) {
    const Token *last = &ARRAY_LAST(line->tokens);
    return token->at.line > last->at.line && token->at.column <= line->tokens.items[0].at.column &&
           (token_ends_operand(last) || last->kind == TOKEN_INVALID) && token_is_word(token) &&
           !continues_operand(token) && token->kind != TOKEN_CATCH;
}

static bool is_in_braces(const Line *line, const LineReader *reader) {
    return reader->open_brackets.count > 0 &&
           line->tokens.items[ARRAY_LAST(reader->open_brackets)].kind == '{';
}

/* Where no map or record can start or end, a brace is that of another language's block. */
static bool is_foreign_brace(const Line *line, const LineReader *reader, const Token *token) {
    if (token->kind != '{')
        return token->kind == '}' && !is_in_braces(line, reader);
    const Token *last = line->tokens.count > 0 ? &ARRAY_LAST(line->tokens) : NULL;
    return !last || token_ends_operand(last) || last->kind == TOKEN_INVALID ||
           last->kind == TOKEN_SPAWN || last->kind == TOKEN_DETACH || last->kind == TOKEN_ASYNC ||
           last->kind == TOKEN_DEFER || last->kind == TOKEN_ELSE || last->kind == TOKEN_CATCH ||
           last->kind == TOKEN_FINALLY || (last->kind == TOKEN_TRY && line->tokens.count == 1);
}

static void match_bracket(Parser *parser, LineReader *reader, Token *token) {
    Line *line = &parser->line;
    size_t index = line->tokens.count;
    if (is_foreign_brace(line, reader, token)) {
        token->kind = TOKEN_INVALID;
    } else if (is_one_of(token, "([{")) {
        ARRAY_PUSH(reader->open_brackets, index);
        if (reader->open_brackets.count > TREE_MAX_DEPTH)
            syntax_too_deep(parser, token->at);
    } else if (is_one_of(token, ")]}") && reader->open_brackets.count > 0) {
        line->tokens.items[ARRAY_LAST(reader->open_brackets)].closer = index;
        reader->open_brackets.count--;
    }
}

static void end_line(Parser *parser, LineReader *reader) {
    Line *line = &parser->line;
    if (reader->open_brackets.count > 0) {
        const Token *bracket = &line->tokens.items[ARRAY_LAST(reader->open_brackets)];
        syntax_error(parser, bracket->at, "this `%c` is never closed", bracket->text[0]);
        reader->open_brackets.count = 0;
    }
    Token last = ARRAY_LAST(line->tokens);
    last.at.column += (uint32_t)text_count_characters(last.text, last.length);
    ARRAY_PUSH(line->tokens, (Token){TOKEN_NEWLINE, last.at, .text = last.text + last.length});
}

static void gather(Parser *parser, LineReader *reader) {
    Line *line = &parser->line;
    Token token;
    do
        token = take_token(parser, reader);
    while (token.kind == TOKEN_NEWLINE);

    for (; token.kind != TOKEN_END && !parser->too_deep; token = scanner_next(parser)) {
        bool in_brackets = reader->open_brackets.count > 0;
        if (token.kind == TOKEN_NEWLINE && !in_brackets)
            break;
        if (token.kind == TOKEN_NEWLINE)
            continue;
        if (in_brackets && starts_next_statement(line, &token))
            break;
        match_bracket(parser, reader, &token);
        ARRAY_PUSH(line->tokens, token);
    }
    reader->held = token;
    reader->is_holding = true;
    if (line->tokens.count > 0)
        end_line(parser, reader);
    else
        ARRAY_PUSH(line->tokens, (Token){TOKEN_END, token.at, .text = token.text});
}

/* The token after the parentheses that follow `token`, or NULL if none follow it. */
static const Token *after_parentheses(const Line *line, const Token *token) {
    const Token *next = token + 1;
    return next->kind == '(' && next->closer > 0 ? &line->tokens.items[next->closer + 1] : NULL;
}

static void make_called(Token *token, NodeKind makes) {
    token->kind = TOKEN_CALLED;
    token->makes = makes;
}

/* `print(a, b)` is a call, but `print (a + b) * 2` has one operand. `spawn(f()).cancel()` cancels
 * the task, but `spawn (f)()` spawns a call. In `p.then(print)`, print is a value. */
static void settle_keyword(const Line *line, Token *token, const Token *previous) {
    const Token *after = after_parentheses(line, token);
    bool is_whole_call = after && !continues_operand(after);
    switch (token->kind) {
    case TOKEN_PRINT:
        if (is_whole_call)
            token->kind = TOKEN_PRINT_CALL;
        else if (previous && is_one_of(previous, "([,=") &&
                 (is_one_of(token + 1, ")]},;") || token[1].kind == TOKEN_NEWLINE))
            token->kind = TOKEN_PRINT_VALUE;
        break;
    case TOKEN_CANCEL:
        if (is_whole_call)
            make_called(token, NODE_CANCEL);
        break;
    case TOKEN_SPAWN:
    case TOKEN_DETACH:
        if (after && after->kind == '.' && tokens_touch(token, token + 1))
            make_called(token, token->kind == TOKEN_SPAWN ? NODE_SPAWN : NODE_DETACH);
        break;
    default: break;
    }
}

static bool opens_scope_block(const Line *line, const Token *token) {
    const Token *after = after_parentheses(line, token);
    after = after ? after : token + 1;
    return (after->kind == TOKEN_AS || after->kind == ':') && token_is(token, "scope");
}

/* Any word may name a field or a method, as in `t.cancel()` and `{cancel = f}`. */
static bool names_member(const Token *token, const Token *previous, bool in_braces) {
    return previous && token->kind != TOKEN_NAME && token->kind != TOKEN_FORMAT_START &&
           token_is_word(token) &&
           (previous->kind == '.' ||
            (in_braces && is_one_of(previous, "{,") && token[1].kind == '='));
}

/* `error` and `isolated` are words of the language only before a name. */
static bool marks_name(const Token *token, const char *word) {
    return token_is(token, word) && token[1].kind == TOKEN_NAME;
}

static void settle_tokens(Parser *parser) {
    Line *line = &parser->line;
    size_t end_of_braces = 0;
    for (size_t i = 0; i + 1 < line->tokens.count; i++) {
        Token *token = &line->tokens.items[i];
        const Token *previous = i > 0 ? token - 1 : NULL;
        if (token->kind == '{' && token->closer > end_of_braces)
            end_of_braces = token->closer;
        if (names_member(token, previous, i < end_of_braces)) {
            token->kind = TOKEN_NAME;
            token->node = build_name(parser, token->at, token->text, token->length);
        } else if (i == 0 && opens_scope_block(line, token)) {
            token->kind = TOKEN_SCOPE;
        } else if (i == 0 && marks_name(token, "error")) {
            token->kind = TOKEN_ERROR_KIND;
        } else if (previous && is_one_of(previous, "(,") && marks_name(token, "isolated")) {
            token->kind = TOKEN_ISOLATED;
        } else {
            settle_keyword(line, token, previous);
        }
    }
}

static bool is_declared_by_neighbour(const Token *name, bool is_first, bool after_call) {
    if (is_one_of(name + 1, after_call ? "=" : "=,"))
        return true;
    return !is_first && (name[-1].kind == TOKEN_FN || name[-1].kind == TOKEN_FOR ||
                         name[-1].kind == TOKEN_CATCH || name[-1].kind == TOKEN_AS);
}

/* A later syntax error may yet cost this line its statement, and these names their declaration. */
static void note_declarations(Parser *parser) {
    const Line *line = &parser->line;
    while (parser->maybe_declared.count < parser->program->names.count)
        ARRAY_PUSH(parser->maybe_declared, false);
    bool after_call = false;
    for (size_t i = 0; i < line->tokens.count; i++) {
        const Token *token = &line->tokens.items[i];
        after_call = token->kind == '(' || (after_call && !is_one_of(token, ":;"));
        if (token->kind == TOKEN_NAME &&
            (line->is_skipped || is_declared_by_neighbour(token, i == 0, after_call)))
            parser->maybe_declared.items[token->node->name.id] = true;
    }
}

void line_read(Parser *parser, LineReader *reader) {
    note_declarations(parser);
    Line *line = &parser->line;
    line->tokens.count = line->next = 0;
    line->has_error = line->is_skipped = false;
    gather(parser, reader);
    settle_tokens(parser);
}
