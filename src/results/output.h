/* Writes a command's answer and its messages to the client. */
#ifndef AWAITLAB_RESULTS_OUTPUT_H
#define AWAITLAB_RESULTS_OUTPUT_H

#include <jansson.h>

#include "results/client.h"

/* Writes the message "awaitlab: MESSAGE", and returns false. */
bool fail(const char *format, ...) PRINTF_LIKE(1, 2);

/* Whether the answer may have colour. */
bool output_has_colour(void);

/* Whether any write to the answer has failed, so that there is no use in going on. */
bool output_has_failed(void);

/* Write to the answer. */
void output_bytes(const char *bytes, size_t length);
void output_string(const char *string);

/* Write to the answer and to the messages. Both free the text. */
void output_text(Text *text);
void output_message(Text *text);

/* Writes a value to the answer, with Jansson's flags, and releases it. */
void output_json(json_t *value, size_t flags);

/* Appends a value as one line of JSON, and releases it. */
void output_add_json(Text *out, json_t *value);

#endif
