/* Turns the text of a token into its value. Each function returns the token's kind, which is
 * TOKEN_INVALID after an error. Private to lang/. */
#ifndef AWAITLAB_LANG_LEXEME_H
#define AWAITLAB_LANG_LEXEME_H

#include "lang/syntax.h"

/* Names are compared in Unicode's composed form (NFC). */
int lexeme_name(Parser *parser, Token *token);
int lexeme_number(Parser *parser, Token *token);
int lexeme_string(Parser *parser, Token *token);
void lexeme_comment(Parser *parser, const Token *token);

/* Those bytes of a token as a NODE_STRING, with their escapes decoded. NULL after an error. */
Node *lexeme_text(Parser *parser, const Token *token, size_t start, size_t end);
Position token_position_within(const Token *token, size_t offset);

/* These only report. A stray character is `offset` bytes into its token. */
int lexeme_number_with_suffix(Parser *parser, const Token *token);
int lexeme_open_string(Parser *parser, const Token *token);
int lexeme_stray(Parser *parser, const Token *token, size_t offset);

#endif
