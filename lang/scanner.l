/* Raw tokens. The source is known to be valid UTF-8 without NUL, and its lines end in "\n". */

%option reentrant prefix="flex_" extra-type="Parser *"
%option 8bit never-interactive nodefault warn nounistd
%option noyywrap noinput nounput noyyalloc noyyrealloc

%top{
#include "base/memory.h"
#include "lang/build.h"
#include "lang/format_string.h"
#include "lang/lexeme.h"
#include "lang/parser.h"
}

%{
#define YY_DECL static int scan(yyscan_t yyscanner, Token *token)
#define YY_USER_ACTION advance(yyextra, token, (size_t)yyleng);

/* Reading from memory, flex fails only for the lack of it. */
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, memory_exhausted())

/* Makes the next `length` bytes the token's text. */
static void advance(Parser *parser, Token *token, size_t length) {
    const char *text = parser->source->bytes + parser->offset;
    *token = (Token){.at = parser->at, .text = text, .length = (uint32_t)length};
    parser->offset += length;
    if (length > 0 && text[length - 1] == '\n')
        parser->at = (Position){.line = parser->at.line + 1, .column = 1};
    else
        parser->at.column += (uint32_t)text_count_characters(text, length);
}

static int with_operator(Token *token, int kind, Operator op) {
    token->op = op;
    return kind;
}

static int constant(Parser *parser, Token *token, NodeKind kind, bool boolean) {
    token->node = build_node(parser, (Node){kind, token->at, .boolean = boolean});
    return TOKEN_LITERAL;
}
%}

LETTER    [A-Za-z_\x80-\xff]
DIGITS    [0-9]+(_[0-9]+)*
NUMBER    ({DIGITS}|{DIGITS}?"."{DIGITS})([eE][-+]?[0-9]+)?
IN_DOUBLE ([^"\\\n]|\\.)*
IN_SINGLE ([^'\\\n]|\\.)*

%%

[ \t\f]+        ;
\\[ \t]*\n      ;
\n              return TOKEN_NEWLINE;
("//"|"#").*    lexeme_comment(yyextra, token);

"and"           return TOKEN_AND;
"as"            return TOKEN_AS;
"assert"        return TOKEN_ASSERT;
"async"         return TOKEN_ASYNC;
"await"         return TOKEN_AWAIT;
"break"         return TOKEN_BREAK;
"cancel"        return TOKEN_CANCEL;
"catch"         return TOKEN_CATCH;
"continue"      return TOKEN_CONTINUE;
"defer"         return TOKEN_DEFER;
"detach"        return TOKEN_DETACH;
"elif"          return TOKEN_ELIF;
"else"          return TOKEN_ELSE;
"finally"       return TOKEN_FINALLY;
"fn"            return TOKEN_FN;
"for"           return TOKEN_FOR;
"if"            return TOKEN_IF;
"in"            return TOKEN_IN;
"not"           return TOKEN_NOT;
"or"            return TOKEN_OR;
"pass"          return TOKEN_PASS;
"print"         return TOKEN_PRINT;
"return"        return TOKEN_RETURN;
"spawn"         return TOKEN_SPAWN;
"throw"         return TOKEN_THROW;
"try"           return TOKEN_TRY;
"while"         return TOKEN_WHILE;
"with"          return TOKEN_WITH;
"yield"         return TOKEN_YIELD;

"none"          return constant(yyextra, token, NODE_NONE, false);
"true"          return constant(yyextra, token, NODE_BOOLEAN, true);
"false"         return constant(yyextra, token, NODE_BOOLEAN, false);

{LETTER}({LETTER}|[0-9])*          return lexeme_name(yyextra, token);
{NUMBER}                           return lexeme_number(yyextra, token);
{NUMBER}[A-Za-z_][A-Za-z0-9_]*     return lexeme_number_with_suffix(yyextra, token);
\"{IN_DOUBLE}\"|'{IN_SINGLE}'      return lexeme_string(yyextra, token);
f(\"{IN_DOUBLE}\"|'{IN_SINGLE}')   return format_string_split(yyextra, token);
(\"{IN_DOUBLE}|'{IN_SINGLE})\\?    return lexeme_open_string(yyextra, token);

"=="            return with_operator(token, TOKEN_COMPARE, OPERATOR_EQUAL);
"!="            return with_operator(token, TOKEN_COMPARE, OPERATOR_NOT_EQUAL);
"<"             return with_operator(token, TOKEN_COMPARE, OPERATOR_LESS);
"<="            return with_operator(token, TOKEN_COMPARE, OPERATOR_LESS_EQUAL);
">"             return with_operator(token, TOKEN_COMPARE, OPERATOR_GREATER);
">="            return with_operator(token, TOKEN_COMPARE, OPERATOR_GREATER_EQUAL);
"+="            return with_operator(token, TOKEN_UPDATE, OPERATOR_ADD);
"-="            return with_operator(token, TOKEN_UPDATE, OPERATOR_SUBTRACT);
"*="            return with_operator(token, TOKEN_UPDATE, OPERATOR_MULTIPLY);
"/="            return with_operator(token, TOKEN_UPDATE, OPERATOR_DIVIDE);
"%="            return with_operator(token, TOKEN_UPDATE, OPERATOR_REMAINDER);
"->"            return TOKEN_ARROW;
[-+*/%=()[\]{}:;,.]  return yytext[0];

    /* Other languages' symbols are kept whole, for foreign_syntax.c to explain. */
"&&"|"||"|"==="|"!=="|"=>"|":="|"::"|"++"|"**"|"<<"|">>"|".."|"..."|"/*"|"*/"|\"\"\"|'''  return TOKEN_INVALID;
[!-~]           return TOKEN_INVALID;
.               return lexeme_stray(yyextra, token, 0);

<<EOF>>         { advance(yyextra, token, 0); return TOKEN_END; }

%%

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return memory_alloc(size);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return memory_resize(block, size, 1);
}

void scanner_open(Parser *parser, size_t length) {
    yylex_init_extra(parser, &parser->scanner);
    yy_scan_bytes(parser->source->bytes + parser->offset, (int)length, parser->scanner);
}

Token scanner_next(Parser *parser) {
    if (parser->next_queued < parser->queued.count)
        return parser->queued.items[parser->next_queued++];
    parser->queued.count = parser->next_queued = 0;
    Token token;
    int kind = scan(parser->scanner, &token);
    token.kind = kind;
    return token;
}

void scanner_close(Parser *parser) {
    ARRAY_FREE(parser->queued);
    yylex_destroy(parser->scanner);
}
