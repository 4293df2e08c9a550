/* Lines for a terminal, in columns and perhaps in colour. */
#ifndef AWAITLAB_RENDER_TERMINAL_H
#define AWAITLAB_RENDER_TERMINAL_H

#include "state/event.h"

/* Beside a step that the runtime inserts. It needs no colour. */
#define INSERTED_MARK "»"
#define INSERTED_NOTE \
    INSERTED_MARK " marks a step that the runtime inserts: the source does not show it."

typedef enum { TONE_PLAIN, TONE_FAINT, TONE_STRONG, TONE_DECISION, TONE_INSERTED } Tone;

/* Set the first two fields. */
typedef struct {
    Text *out;
    bool colour;
    size_t column;
} Terminal;

/* Writes at a column, or after one space if the line is already past it. */
void terminal_put(Terminal *terminal, size_t column, Tone tone, const char *text);

/* Writes so that the text ends at a column. */
void terminal_put_right(Terminal *terminal, size_t column, Tone tone, const char *text);
void terminal_end_line(Terminal *terminal);

/* Writes whole lines between two columns. */
void terminal_put_wrapped(Terminal *terminal, size_t from, size_t to, Tone tone, const char *text);

/* Where the parts of a step's heading end, counted from its start. */
typedef struct {
    size_t number, time, line, rule;
} Heading;

Heading heading_for(size_t number_width, size_t time_width);
void terminal_put_titles(Terminal *terminal, size_t start, Heading heading);

/* Writes a step's number, time, line and rule. */
void terminal_put_heading(Terminal *terminal, size_t start, Heading heading, uint64_t number,
                          const Event *event);

Tone tone_of(const Event *event);

#endif
