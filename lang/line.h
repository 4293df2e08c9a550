/* Gathers raw tokens into a logical line, and settles the tokens that depend on their neighbours.
 * Private to lang/. */
#ifndef AWAITLAB_LANG_LINE_H
#define AWAITLAB_LANG_LINE_H

#include "lang/syntax.h"

typedef struct LineReader {
    ARRAY(size_t) open_brackets; /* indices in the line */
    Token held;                  /* read too early: the first of the next line */
    bool is_holding;
} LineReader;

/* Replaces `parser->line` with the next line that has a token. */
void line_read(Parser *parser, LineReader *reader);

#endif
