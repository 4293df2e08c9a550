/* Errors and warnings about a source file, as data and as text. A zeroed Diagnostics is empty. */
#ifndef AWAITLAB_LANG_DIAGNOSTICS_H
#define AWAITLAB_LANG_DIAGNOSTICS_H

#include <stdbool.h>

#include "base/array.h"
#include "base/text.h"
#include "lang/source.h"

/* Errors and warnings are each kept up to this number. */
enum { DIAGNOSTICS_MAX = 20 };

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct Diagnostic {
    Severity severity;
    Position at;
    char *message; /* one line of valid UTF-8, without control characters */
} Diagnostic;

typedef struct Diagnostics {
    ARRAY(Diagnostic) list; /* in source order */
    size_t error_count, warning_count;
    bool truncated; /* more were reported than kept */
} Diagnostics;

void diagnostics_error(Diagnostics *diagnostics, Position at, const char *format, ...)
    PRINTF_LIKE(3, 4);
void diagnostics_warning(Diagnostics *diagnostics, Position at, const char *format, ...)
    PRINTF_LIKE(3, 4);
void diagnostics_report(Diagnostics *diagnostics, Severity severity, Position at,
                        const char *format, va_list arguments) PRINTF_LIKE(4, 0);

/* Whether further errors would change nothing, so that a pass may stop looking for them. */
bool diagnostics_full(const Diagnostics *diagnostics);

/* "error" or "warning". */
const char *severity_name(Severity severity);

/* Appends each one as "file:line:column: severity: message", the source line and a caret. */
void diagnostics_render(const Diagnostics *diagnostics, const Source *source, bool colour,
                        Text *out);

/* Appends only the source line and the caret, for a message of the caller's own. */
void diagnostics_render_excerpt(const Source *source, Position at, bool colour, Text *out);

void diagnostics_free(Diagnostics *diagnostics);

#endif
