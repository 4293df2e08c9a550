#include "lang/lexeme.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "lang/build.h"
#include "lang/parser.h"
#include "lang/plain_text.h"

enum { LONGEST_NAME = 1000, ESCAPE_DIGITS = 4 };

Position token_position_within(const Token *token, size_t offset) {
    Position at = token->at;
    at.column += (uint32_t)text_count_characters(token->text, offset);
    return at;
}

static size_t character_at(const Token *token, size_t offset, utf8proc_int32_t *character) {
    return (size_t)utf8proc_iterate((const utf8proc_uint8_t *)token->text + offset,
                                    (utf8proc_ssize_t)(token->length - offset), character);
}

int lexeme_stray(Parser *parser, const Token *token, size_t offset) {
    utf8proc_int32_t character;
    character_at(token, offset, &character);
    const char *cause = plain_text_stray(token->text + offset);
    syntax_error(parser, token_position_within(token, offset), "%s (U+%04X)",
                 cause ? cause : "this symbol can stand only in a string or a comment",
                 (unsigned)character);
    return TOKEN_INVALID;
}

/* Letters, marks and numbers of any script. */
static bool fits_in_name(utf8proc_int32_t character) {
    return character == '_' || strchr("LMN", utf8proc_category_string(character)[0]);
}

static int unicode_name(Parser *parser, Token *token) {
    for (size_t offset = 0; offset < token->length;) {
        utf8proc_int32_t character;
        size_t size = character_at(token, offset, &character);
        if (!fits_in_name(character))
            return lexeme_stray(parser, token, offset);
        offset += size;
    }
    utf8proc_uint8_t *composed;
    utf8proc_ssize_t length = utf8proc_map((const utf8proc_uint8_t *)token->text, token->length,
                                           &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (length < 0)
        memory_exhausted();
    token->node = build_name(parser, token->at, (const char *)composed, (size_t)length);
    free(composed);
    return TOKEN_NAME;
}

int lexeme_name(Parser *parser, Token *token) {
    if (token->length > LONGEST_NAME) {
        syntax_error(parser, token->at, "this name is longer than %d bytes", LONGEST_NAME);
        return TOKEN_INVALID;
    }
    if (text_count_characters(token->text, token->length) < token->length)
        return unicode_name(parser, token);
    token->node = build_name(parser, token->at, token->text, token->length);
    return TOKEN_NAME;
}

static int read_float(Parser *parser, Token *token, const char *digits) {
    double value = strtod(digits, NULL);
    if (isinf(value)) {
        syntax_error(parser, token->at, "this number is too large for a float");
        return TOKEN_INVALID;
    }
    token->node = build_node(parser, (Node){NODE_FLOAT, token->at, .real = value});
    return TOKEN_LITERAL;
}

static int read_integer(Parser *parser, Token *token, const char *digits) {
    /* The smallest integer has no positive twin, so its digits need the minus before them. */
    const Line *line = &parser->line;
    bool negated = line->tokens.count > 0 && ARRAY_LAST(line->tokens).kind == '-';
    errno = 0;
    unsigned long long value = strtoull(digits, NULL, 10);
    if (errno != 0 || value > (unsigned long long)INT64_MAX + negated) {
        syntax_error(parser, token->at, "this integer does not fit in 64 bits");
        return TOKEN_INVALID;
    }
    if (value > INT64_MAX)
        return TOKEN_TWO_TO_THE_63;
    token->node = build_node(parser, (Node){NODE_INTEGER, token->at, .integer = (int64_t)value});
    return TOKEN_LITERAL;
}

int lexeme_number(Parser *parser, Token *token) {
    char *digits = memory_alloc(token->length + 1);
    for (size_t from = 0, to = 0; from < token->length; from++)
        if (token->text[from] != '_')
            digits[to++] = token->text[from];
    int kind = strpbrk(digits, ".eE") ? read_float(parser, token, digits)
                                      : read_integer(parser, token, digits);
    free(digits);
    return kind;
}

int lexeme_number_with_suffix(Parser *parser, const Token *token) {
    bool has_unit = token->text[token->length - 1] == 's';
    syntax_error(parser, token->at, "%s",
                 has_unit ? "a duration is a plain number of seconds: write `2` or `0.1`"
                          : "a number is decimal digits, and a name cannot start with a digit");
    return TOKEN_INVALID;
}

/* Decodes the digits of a \u escape, and returns the bytes written: 0 if they are no character. */
static size_t decode_code_point(const char *digits, char *out) {
    char copy[ESCAPE_DIGITS + 1] = {0};
    strncpy(copy, digits, ESCAPE_DIGITS);
    if (strspn(copy, "0123456789abcdefABCDEF") != ESCAPE_DIGITS)
        return 0;
    utf8proc_int32_t character = (utf8proc_int32_t)strtol(copy, NULL, 16);
    if (character == 0 || !utf8proc_codepoint_valid(character))
        return 0;
    return (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)out);
}

/* Decodes what follows a backslash, and returns the bytes written: 0 if it is no escape. */
static size_t decode_escape(const char *escape, char *out) {
    switch (*escape) {
    case 'n': *out = '\n'; return 1;
    case 'r': *out = '\r'; return 1;
    case 't': *out = '\t'; return 1;
    case '\\':
    case '"':
    case '\'': *out = *escape; return 1;
    case 'u': return decode_code_point(escape + 1, out);
    default: return 0;
    }
}

Node *lexeme_text(Parser *parser, const Token *token, size_t start, size_t end) {
    char *bytes = pool_alloc_bytes(&parser->program->pool, end - start + 1);
    size_t length = 0;
    for (size_t at = start; at < end; at++) {
        if (token->text[at] != '\\') {
            bytes[length++] = token->text[at];
            continue;
        }
        size_t size = decode_escape(token->text + at + 1, bytes + length);
        if (size == 0) {
            syntax_error(parser, token_position_within(token, at),
                         "unknown escape; a string has \\n, \\r, \\t, \\\\, \\\", \\' and \\u with "
                         "the four hex digits of a character");
            return NULL;
        }
        length += size;
        at += token->text[at + 1] == 'u' ? 1 + ESCAPE_DIGITS : 1;
    }
    return build_node(parser, (Node){NODE_STRING, token->at, .string = {bytes, length}});
}

int lexeme_string(Parser *parser, Token *token) {
    token->node = lexeme_text(parser, token, 1, token->length - 1);
    return token->node ? TOKEN_LITERAL : TOKEN_INVALID;
}

int lexeme_open_string(Parser *parser, const Token *token) {
    for (size_t offset = 0; offset < token->length;) {
        utf8proc_int32_t character;
        size_t size = character_at(token, offset, &character);
        if (character == (token->text[0] == '"' ? 0x201D : 0x2019))
            return lexeme_stray(parser, token, offset);
        offset += size;
    }
    syntax_error(parser, token->at, "this string has no closing %c on its line", token->text[0]);
    return TOKEN_INVALID;
}

/* In `print(x) // 2` the comment gives the output, but in `half = len(x) // 2` it is a divisor. */
static bool uses_its_value(const Line *line) {
    for (size_t i = 0; i < line->tokens.count; i++) {
        int kind = line->tokens.items[i].kind;
        if (kind == '=' || kind == TOKEN_UPDATE || kind == TOKEN_RETURN)
            return true;
    }
    return false;
}

/* A whole number, or a name that the program has used; then at most some arithmetic on numbers. */
static bool looks_like_divisor(const Program *program, const char *comment) {
    comment += strspn(comment, "= ");
    size_t length = strcspn(comment, " +-*/%)]:");
    bool is_operand = length > 0 && (strspn(comment, "0123456789") == length ||
                                     names_find(&program->names, comment, length) != NAMES_ABSENT);
    return is_operand && comment[length + strspn(comment + length, " +-*/%)]:0123456789")] == '\0';
}

/* `half = n // 2` is a valid line that does not do what a Python programmer means by it. */
static bool looks_like_division(const Parser *parser, const Token *token, const char *comment) {
    if (token->text[0] != '/' || parser->line.tokens.count == 0)
        return false;
    const Token *before = &ARRAY_LAST(parser->line.tokens);
    bool after_dividend =
        before->kind == TOKEN_NAME ||
        (before->kind == TOKEN_LITERAL && before->node->kind == NODE_INTEGER) ||
        ((before->kind == ')' || before->kind == ']') && uses_its_value(&parser->line));
    return after_dividend && token->text - (before->text + before->length) <= 1 &&
           looks_like_divisor(parser->program, comment);
}

void lexeme_comment(Parser *parser, const Token *token) {
    size_t marker = token->text[0] == '#' ? 1 : 2;
    Program *program = parser->program;
    const char *text =
        pool_copy_string(&program->pool, token->text + marker, token->length - marker);
    ARRAY_PUSH(program->comments, (Comment){token->at, text});
    if (looks_like_division(parser, token, text))
        diagnostics_warning(parser->diagnostics, token->at,
                            "`//` starts a comment; to divide integers, write `/`");
}
