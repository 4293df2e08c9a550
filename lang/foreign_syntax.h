/* Tells someone who wrote another language's syntax what to write here. It is consulted only after
 * an error, so `def`, `let` and the like stay ordinary names. Private to lang/. */
#ifndef AWAITLAB_LANG_FOREIGN_SYNTAX_H
#define AWAITLAB_LANG_FOREIGN_SYNTAX_H

#include "lang/syntax.h"

/* Reports the cause of the current line's error, if it knows it. `refused` indexes the token that
 * the grammar could not take. */
bool foreign_explain_line(Parser *parser, size_t refused);

/* Advice on an unknown name or method, or NULL. */
const char *foreign_advice_for_word(const char *word);

/* Whether the name after a `catch` reads as a kind of error: `ValueError`, `cancelled`. */
bool foreign_is_error_type(const char *name);

/* Whether it is what people call any caught error: `e`, `err`. */
bool foreign_is_error_variable(const char *name);

/* The built-in kind of error that another language calls by this name, or NULL. */
const char *foreign_error_kind(const char *name);

/* For any misspelt attempt to catch only some errors. */
#define FOREIGN_CATCH_ADVICE \
    "write `catch Kind as e` for one kind of error, or `catch e` for all, a cancellation too"

#endif
