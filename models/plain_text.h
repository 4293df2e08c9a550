/* Checks on the small text files that are not programs: profiles and expectations. */
#ifndef AWAITLAB_MODELS_PLAIN_TEXT_H
#define AWAITLAB_MODELS_PLAIN_TEXT_H

#include "lang/diagnostics.h"

/* Returns false, after naming the cause, for a file that is too large, UTF-16 or binary. */
bool plain_text_check(const Source *source, Diagnostics *diagnostics);

/* If `text` starts with what a word processor puts for a plain character, says what that is and
 * what to type instead. Otherwise NULL. */
const char *plain_text_lookalike(const char *text);

#endif
