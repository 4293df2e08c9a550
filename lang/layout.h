/* The layout pass: turns indentation into INDENT and DEDENT tokens. Private to lang/. */
#ifndef AWAITLAB_LANG_LAYOUT_H
#define AWAITLAB_LANG_LAYOUT_H

#include "lang/syntax.h"

/* Opens the scanner too. */
void layout_open(Parser *parser);
void layout_close(Parser *parser);

/* The grammar's next token. Whatever the errors in indentation, a line that ends in a colon is
 * followed by an INDENT, and each INDENT has its DEDENT, which stands at its block's last line. */
Token layout_next(Parser *parser);

/* Whether the current line is indented. */
bool layout_is_in_block(const Parser *parser);

#endif
