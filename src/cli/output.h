/* Standard output, which -o may have sent to a file, and messages on standard error. */
#ifndef AWAITLAB_CLI_OUTPUT_H
#define AWAITLAB_CLI_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/text.h"

/* Writes "awaitlab: MESSAGE" to standard error, and returns false. */
bool fail(const char *format, ...) PRINTF_LIKE(1, 2);

/* True on a terminal, unless NO_COLOR is set or the terminal is dumb. */
bool output_has_colour(FILE *stream);

/* Write to standard output and to standard error. Both free the text. */
void output_text(Text *text);
void output_message(Text *text);

/* Appends a value as one line of JSON, and releases it. */
void output_add_json(Text *out, json_t *value);

/* Flushes standard output, which goes to `path` unless that is NULL. Returns false, after saying
 * why, if any write to it has failed. */
bool output_finish(const char *path);

#endif
