#include "lang/diagnostics.h"

#include <string.h>

/* A long line is shown only this many characters to either side of the caret. */
enum { EXCERPT_REACH = 100, LONGEST_MESSAGE = 400, TAB_WIDTH = 4 };

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define MAGENTA "\033[1;35m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

static bool comes_before(Position a, Position b) {
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/* Messages quote the user's text, which may be long or hold anything. */
static char *format_message(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static char *format_message(const char *format, va_list arguments) {
    Text raw = {0};
    Text message = {0};
    text_vprintf(&raw, format, arguments);
    size_t kept = text_skip_characters(raw.bytes, raw.length, LONGEST_MESSAGE);
    text_append_printable(&message, raw.bytes, kept);
    if (kept < raw.length)
        text_add(&message, "...");
    text_free(&raw);
    return text_take(&message);
}

void diagnostics_report(Diagnostics *diagnostics, Severity severity, Position at,
                        const char *format, va_list arguments) {
    size_t *count =
        severity == SEVERITY_ERROR ? &diagnostics->error_count : &diagnostics->warning_count;
    if (*count == DIAGNOSTICS_MAX) {
        diagnostics->truncated = true;
        return;
    }
    ++*count;
    Diagnostic added = {severity, at, format_message(format, arguments)};
    ARRAY_PUSH(diagnostics->list, added);
    Diagnostic *place = &ARRAY_LAST(diagnostics->list);
    for (; place > diagnostics->list.items && comes_before(at, place[-1].at); place--)
        place[0] = place[-1];
    *place = added;
}

void diagnostics_error(Diagnostics *diagnostics, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(diagnostics, SEVERITY_ERROR, at, format, arguments);
    va_end(arguments);
}

void diagnostics_warning(Diagnostics *diagnostics, Position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(diagnostics, SEVERITY_WARNING, at, format, arguments);
    va_end(arguments);
}

bool diagnostics_full(const Diagnostics *diagnostics) {
    return diagnostics->error_count == DIAGNOSTICS_MAX && diagnostics->truncated;
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

/* Tabs become spaces, so that the caret lines up whatever the terminal's tab stops. */
static void append_shown(Text *out, const char *bytes, size_t length) {
    const char *end = bytes + length;
    for (const char *tab; (tab = memchr(bytes, '\t', (size_t)(end - bytes))); bytes = tab + 1) {
        text_append_printable(out, bytes, (size_t)(tab - bytes));
        text_repeat(out, ' ', TAB_WIDTH);
    }
    text_append_printable(out, bytes, (size_t)(end - bytes));
}

static size_t at_most(size_t value, size_t limit) {
    return value < limit ? value : limit;
}

void diagnostics_render_excerpt(const Source *source, Position at, bool colour, Text *out) {
    if (at.line == 0)
        return;
    size_t length;
    const char *line = source_line(source, at.line, &length);
    size_t before = at.column > 0 ? at.column - 1 : 0;
    size_t caret = text_skip_characters(line, length, before);
    size_t start = text_skip_characters(line, length, before - at_most(before, EXCERPT_REACH));
    /* Invalid UTF-8 may run on without starting a character, hence the bound in bytes. */
    size_t rest = at_most(length - caret, (size_t)EXCERPT_REACH * 4);
    size_t end = caret + text_skip_characters(line + caret, rest, EXCERPT_REACH);

    size_t margin_start = out->length;
    text_printf(out, "%5u ", (unsigned)at.line);
    size_t margin = out->length - margin_start;
    text_add(out, "| ");
    size_t shown_start = out->length;
    text_add(out, start > 0 ? "..." : "");
    append_shown(out, line + start, caret - start);
    size_t indent = text_display_width(out->bytes + shown_start, out->length - shown_start);
    append_shown(out, line + caret, end - caret);
    text_add(out, end < length ? "...\n" : "\n");

    if (at.column > 0)
        text_printf(out, "%*s| %*s%s\n", (int)margin, "", (int)indent, "",
                    colour ? GREEN "^" PLAIN : "^");
}

static void render_heading(const Diagnostic *diagnostic, const Source *source, bool colour,
                           Text *out) {
    text_add(out, colour ? BOLD : "");
    text_append_printable(out, source->name, strlen(source->name));
    if (diagnostic->at.line > 0)
        text_printf(out, ":%u", (unsigned)diagnostic->at.line);
    if (diagnostic->at.line > 0 && diagnostic->at.column > 0)
        text_printf(out, ":%u", (unsigned)diagnostic->at.column);
    text_add(out, ": ");
    if (colour)
        text_add(out, diagnostic->severity == SEVERITY_ERROR ? RED : MAGENTA);
    text_printf(out, "%s:%s %s\n", severity_name(diagnostic->severity), colour ? PLAIN : "",
                diagnostic->message);
}

void diagnostics_render(const Diagnostics *diagnostics, const Source *source, bool colour,
                        Text *out) {
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        render_heading(&diagnostics->list.items[i], source, colour, out);
        diagnostics_render_excerpt(source, diagnostics->list.items[i].at, colour, out);
    }
    if (diagnostics->truncated)
        text_printf(out, "There are more; only %zu are shown.\n", diagnostics->list.count);
}

void diagnostics_free(Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics->list.count; i++)
        free(diagnostics->list.items[i].message);
    ARRAY_FREE(diagnostics->list);
    *diagnostics = (Diagnostics){0};
}
