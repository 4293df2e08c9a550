/* What every text that a user writes must be: programs, profiles and expectations. */
#ifndef AWAITLAB_LANG_PLAIN_TEXT_H
#define AWAITLAB_LANG_PLAIN_TEXT_H

#include "lang/diagnostics.h"

/* Returns false, after naming the cause, unless the file is UTF-8 text within the size limit. */
bool plain_text_check(const Source *source, Diagnostics *diagnostics);

/*
 * These look at the character that a string starts with. If it is what a word processor puts for
 * an ASCII one, they say what it is and what to type instead; otherwise they return NULL.
 * The second also knows the characters that are in order in free text, but in no name or keyword.
 */
const char *plain_text_lookalike(const char *text);
const char *plain_text_stray(const char *text);

#endif
