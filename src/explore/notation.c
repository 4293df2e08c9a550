#include "explore/notation.h"

#include <string.h>

#include "base/wrap.h"

/* What a brief outcome keeps before a difference, and of an error. */
enum { CONTEXT_LINES = 1, CONTEXT_BYTES = 12, BRIEF_ERROR_WIDTH = 60 };

static bool needs_quotes(const char *line, size_t length) {
    if (length == 0 || strchr("[('", line[0]) || (length == 3 && memcmp(line, "...", 3) == 0))
        return true;
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)line[i] <= ' ' || strchr("\"|\\", line[i]))
            return true;
    return false;
}

static void add_escaped(Text *out, const char *bytes, size_t length, const char *special) {
    size_t start = 0;
    for (size_t i = 0; i < length; i++) {
        if (!bytes[i] || !strchr(special, bytes[i]))
            continue;
        text_append_printable(out, bytes + start, i - start);
        text_printf(out, "\\%c", bytes[i] == '\n' ? 'n' : bytes[i] == '\t' ? 't' : bytes[i]);
        start = i + 1;
    }
    text_append_printable(out, bytes + start, length - start);
}

/* Appends the bytes from `start` that fill at most `width` columns, and marks each cut. */
static void add_part_of_line(Text *out, const char *line, size_t length, size_t start,
                             size_t width) {
    size_t kept = wrap_fit(line + start, length - start, width);
    const char *quote = needs_quotes(line + start, kept) ? "\"" : "";
    text_printf(out, "%s%s", quote, start > 0 ? "…" : "");
    add_escaped(out, line + start, kept, "\n\t\"\\");
    text_printf(out, "%s%s", start + kept < length ? "…" : "", quote);
}

void notation_add_line(Text *out, const char *line, size_t length) {
    add_part_of_line(out, line, length, 0, SIZE_MAX);
}

static void add_ending(Text *out, const Outcome *outcome, size_t error_width) {
    if (outcome->ending == ENDING_OK)
        return;
    text_printf(out, " [%s",
                outcome->ending == ENDING_NONE ? "endless" : ending_name(outcome->ending));
    if (outcome->ending == ENDING_LIMIT) {
        text_printf(out, ": %s", limit_name(outcome->limit));
    } else if (outcome->error.length > 0) {
        size_t kept = wrap_fit(outcome->error.bytes, outcome->error.length, error_width);
        text_add(out, ": ");
        add_escaped(out, outcome->error.bytes, kept, "\n\t\\]");
        text_add(out, kept < outcome->error.length ? "…" : "");
    }
    text_add(out, "]");
}

void notation_add(Text *out, const Outcome *outcome) {
    if (outcome->line_starts.count == 0)
        text_add(out, NOTATION_NO_OUTPUT);
    for (size_t i = 0; i < outcome->line_starts.count; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        text_add(out, i > 0 ? " " : "");
        notation_add_line(out, line, length);
    }
    add_ending(out, outcome, SIZE_MAX);
}

typedef struct {
    size_t line, byte;
} Place;

static Place first_difference(const Outcome *a, const Outcome *b) {
    Place place = {0};
    for (; place.line < a->line_starts.count && place.line < b->line_starts.count; place.line++) {
        size_t a_length;
        size_t b_length;
        const char *a_line = outcome_line(a, place.line, &a_length);
        const char *b_line = outcome_line(b, place.line, &b_length);
        size_t same = 0;
        while (same < a_length && same < b_length && a_line[same] == b_line[same])
            same++;
        if (same < a_length || same < b_length)
            return (Place){place.line, same};
    }
    return place;
}

/* Where to start showing a line, so that the byte at `focus` is in view. */
static size_t start_before(const char *line, size_t focus, size_t width) {
    size_t start = focus > width / 2 && focus > CONTEXT_BYTES ? focus - CONTEXT_BYTES : 0;
    while (start > 0 && ((unsigned char)line[start] & 0xC0) == 0x80)
        start--;
    return start;
}

static void add_window(Text *out, const Outcome *outcome, Place focus, size_t width) {
    size_t count = outcome->line_starts.count;
    size_t index = focus.line > CONTEXT_LINES + 1 ? focus.line - CONTEXT_LINES : 0;
    size_t begin = out->length;
    if (index > 0)
        text_printf(out, "(%zu lines) …", index);
    for (; index < count; index++) {
        size_t used = text_display_width(text_string(out) + begin, out->length - begin);
        if (index > focus.line && used >= width)
            break;
        size_t length;
        const char *line = outcome_line(outcome, index, &length);
        size_t room = index == focus.line ? width / 2 + CONTEXT_BYTES : width / 4 + CONTEXT_BYTES;
        text_add(out, used > 0 ? " " : "");
        add_part_of_line(out, line, length,
                         index == focus.line ? start_before(line, focus.byte, room) : 0, room);
    }
    if (index < count)
        text_printf(out, " … (%zu more)", count - index);
}

void notation_add_brief(Text *out, const Outcome *outcome, const Outcome *other, size_t width) {
    size_t length = outcome->output.length;
    if (length == 0) {
        text_add(out, NOTATION_NO_OUTPUT);
    } else if (length <= width * 4 &&
               text_display_width(outcome->output.bytes, length) + outcome->line_starts.count <=
                   width) {
        add_window(out, outcome, (Place){0}, SIZE_MAX);
    } else {
        add_window(out, outcome, other ? first_difference(outcome, other) : (Place){0}, width);
    }
    add_ending(out, outcome, BRIEF_ERROR_WIDTH);
}

void notation_add_limit(Text *out, Limit limit) {
    if (limit == LIMIT_INTERRUPT)
        text_add(out, "an interrupt");
    else if (limit == LIMIT_CLOCK)
        text_add(out, "the limit of the clock, which has gone too far to count so short a wait");
    else if (limit == LIMIT_SAMPLES)
        text_add(out, "the limit on random numbers (only a sample of their values is tried)");
    else if (limit == LIMIT_SUBSET)
        text_add(out, "the limit of what awaitlab can read (a run ends as unsupported)");
    else
        text_printf(out, "the limit on %s (--max-%s)", limit_name(limit), limit_name(limit));
}
