/* Format strings, which the tree holds as text joined by `+`. Private to lang/. */
#ifndef AWAITLAB_LANG_FORMAT_STRING_H
#define AWAITLAB_LANG_FORMAT_STRING_H

#include "lang/syntax.h"

/* Makes the token a TOKEN_FORMAT_START, and queues the tokens of its parts. After an error it gives
 * TOKEN_INVALID. */
int format_string_split(Parser *parser, Token *token);

/* Joins a part to those before it. `spec` is a NODE_STRING, or NULL. */
Node *format_string_join(Parser *parser, Node *before, Node *part, Node *spec);

#endif
