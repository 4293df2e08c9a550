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

/* For any attempt to catch only some errors. */
#define FOREIGN_CATCH_ADVICE \
    "errors have no types, and a `catch` takes everything, a cancellation too; write `catch e`, " \
    "test `e`, and `throw e` to pass on the rest"

#endif
