#include "render/terminal.h"

#include <inttypes.h>
#include <string.h>

#include "base/wrap.h"

static void put_bytes(Terminal *terminal, size_t column, Tone tone, const char *bytes,
                      size_t length) {
    static const char *const escapes[] = {"", "\033[2m", "\033[1m", "\033[36m", "\033[1;33m"};
    if (length == 0)
        return;
    size_t gap = column > terminal->column ? column - terminal->column : terminal->column > 0;
    bool is_toned = terminal->colour && tone != TONE_PLAIN;
    text_repeat(terminal->out, ' ', gap);
    text_add(terminal->out, is_toned ? escapes[tone] : "");
    text_append(terminal->out, bytes, length);
    text_add(terminal->out, is_toned ? "\033[0m" : "");
    terminal->column += gap + text_display_width(bytes, length);
}

void terminal_put(Terminal *terminal, size_t column, Tone tone, const char *text) {
    put_bytes(terminal, column, tone, text, strlen(text));
}

void terminal_put_right(Terminal *terminal, size_t column, Tone tone, const char *text) {
    size_t width = text_display_width(text, strlen(text));
    terminal_put(terminal, column > width ? column - width : 0, tone, text);
}

void terminal_end_line(Terminal *terminal) {
    text_add(terminal->out, "\n");
    terminal->column = 0;
}

void terminal_put_wrapped(Terminal *terminal, size_t from, size_t to, Tone tone, const char *text) {
    while (*text) {
        const char *line = text;
        size_t length = wrap_next_line(&text, to - from);
        put_bytes(terminal, from, tone, line, length);
        terminal_end_line(terminal);
    }
}

Heading heading_for(size_t number_width, size_t time_width) {
    enum { TITLE = 4, GAP = 1 };
    size_t longest = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (strlen(rule_info(rule)->name) > longest)
            longest = strlen(rule_info(rule)->name);
    Heading heading = {.number = number_width > TITLE ? number_width : TITLE};
    heading.time = heading.number + GAP + (time_width > TITLE ? time_width : TITLE);
    heading.line = heading.time + GAP + TITLE;
    heading.rule = heading.line + 3 * GAP + longest + GAP;
    return heading;
}

void terminal_put_titles(Terminal *terminal, size_t start, Heading heading) {
    terminal_put_right(terminal, start + heading.number, TONE_STRONG, "STEP");
    terminal_put_right(terminal, start + heading.time, TONE_STRONG, "TIME");
    terminal_put_right(terminal, start + heading.line, TONE_STRONG, "LINE");
    terminal_put(terminal, start + heading.line + 3, TONE_STRONG, "RULE");
}

Tone tone_of(const Event *event) {
    if (event->inserted)
        return TONE_INSERTED;
    return event->rule == RULE_PRINT ? TONE_STRONG : TONE_PLAIN;
}

void terminal_put_heading(Terminal *terminal, size_t start, Heading heading, uint64_t number,
                          const Event *event) {
    Text part = {0};
    text_printf(&part, "%" PRIu64, number);
    terminal_put_right(terminal, start + heading.number, TONE_FAINT, part.bytes);
    text_clear(&part);
    event_add_seconds(&part, event->time);
    terminal_put_right(terminal, start + heading.time, TONE_PLAIN, part.bytes);
    text_clear(&part);
    if (event->at.line > 0)
        text_printf(&part, "%" PRIu32, event->at.line);
    terminal_put_right(terminal, start + heading.line, TONE_PLAIN, part.bytes);
    terminal_put(terminal, start + heading.line + 1, TONE_INSERTED,
                 event->inserted ? INSERTED_MARK : "");
    terminal_put(terminal, start + heading.line + 3, tone_of(event), rule_info(event->rule)->name);
    text_free(&part);
}
