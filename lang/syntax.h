/* What the scanner, the layout pass and the grammar share. Private to lang/.
 *
 * The scanner gives raw tokens. The layout pass gathers them into logical lines, and hands each
 * line to the grammar between NEWLINE, INDENT and DEDENT tokens. A line gets at most one syntax
 * error, after which the grammar skips its statement. */
#ifndef AWAITLAB_LANG_SYNTAX_H
#define AWAITLAB_LANG_SYNTAX_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

typedef struct Token {
    int kind; /* a TOKEN_ constant of the grammar, or a punctuation character */
    Position at;
    uint32_t length;
    const char *text; /* in the source; not NUL-terminated */
    union {
        Node *node;     /* of a name or literal */
        Operator op;    /* of a comparison or `+=` */
        NodeKind makes; /* of TOKEN_CALLED */
        size_t closer;  /* of an opening bracket: its partner's index in the line, or 0 */
    };
} Token;

/* The grammar's locations. */
typedef struct Span {
    Position at;
    uint32_t last_line;
} Span;

/* A logical line: brackets may carry it over several lines of the source. */
typedef struct Line {
    ARRAY(Token) tokens; /* ends with TOKEN_NEWLINE, or is just TOKEN_END */
    size_t next;         /* the first that the grammar has not had */
    bool has_error;      /* its one syntax error has been reported */
    bool is_skipped;     /* the grammar has given up on it */
} Line;

typedef struct Parser {
    const Source *source;
    Program *program;
    Diagnostics *diagnostics;

    void *scanner;
    size_t offset;       /* of the scanner in the source */
    Position at;         /* the same place */
    ARRAY(Token) queued; /* the parts of a format string, which it gives before it reads on */
    size_t next_queued;

    struct Layout *layout;
    Line line;
    NodeList statements;     /* the grammar's result */
    NodeList bare_callbacks; /* each `fn(): ...` that is written as the argument of a `then` */
    const char *unused_name; /* for the variables that build.c adds; NULL until one is needed */

    /* By name id: the name may be declared in a statement that was skipped. */
    ARRAY(bool) maybe_declared;
    bool skipped_statements;
    bool misshapen; /* the tree is too deep or its blocks are in doubt: names go unchecked */
    bool too_deep;
} Parser;

/* Reports the current line's syntax error, unless it has one. */
void syntax_error(Parser *parser, Position at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports the token that the grammar refused. `expected` describes what would fit, or is NULL. */
void syntax_refuse_token(Parser *parser, const char *expected);

/* Whether a syntax error may have hidden the declaration of the name with that id. */
bool syntax_may_have_declared(const Parser *parser, uint32_t name);

/* Reports nesting past TREE_MAX_DEPTH, once, and ends the parse. */
void syntax_too_deep(Parser *parser, Position at);

bool token_is(const Token *token, const char *spelling);
bool token_is_word(const Token *token);
bool token_ends_operand(const Token *token);
bool tokens_touch(const Token *first, const Token *second);

/* scanner.l. Comments go to the program; white space other than a newline gives no token. */
void scanner_open(Parser *parser, size_t length); /* of what it reads, from `offset` on */
Token scanner_next(Parser *parser);
void scanner_close(Parser *parser);

#endif
