/* Two runs in two halves of the page. A step that both take has one row. */
#include <string.h>

#include "base/wrap.h"
#include "render/history.h"
#include "render/label.h"
#include "render/terminal.h"
#include "render/views.h"
#include "render/words.h"

enum { SIDES = 2, WIDEST_PHRASE = 32, NARROWEST_PHRASE = 24, GUTTER = 3 };

typedef struct {
    const TracedRun *run;
    History history;
    size_t start;
} Half;

typedef struct {
    Terminal terminal;
    Half halves[SIDES];
    Heading heading;
    size_t width; /* of a half */
    bool has_differed, has_inserted;
    Text texts[SIDES];
} Spread;

static void set_phrase(Text *out, const Event *event) {
    Text whole = {0};
    if (words_lead(event).name) {
        words_add_party(&whole, words_lead(event));
        text_add(&whole, ": ");
    }
    words_add_phrase(&whole, event);
    text_clear(out);
    words_add_brief(out, whole.bytes, whole.length, WIDEST_PHRASE);
    text_free(&whole);
}

static void measure(Spread *spread) {
    Text *text = spread->texts;
    size_t phrase_width = NARROWEST_PHRASE;
    size_t time_width = 0;
    size_t number_width = 0;
    for (size_t side = 0; side < SIDES; side++) {
        const History *history = &spread->halves[side].history;
        for (size_t i = 0; i < history->moments.count; i++) {
            set_phrase(text, &history->moments.items[i].event);
            size_t width = text_display_width(text->bytes, text->length);
            phrase_width = width > phrase_width ? width : phrase_width;
            text_clear(text);
            event_add_seconds(text, history->moments.items[i].event.time);
            time_width = text->length > time_width ? text->length : time_width;
        }
        number_width = history_is_cut(history) ? strlen("10000") : number_width;
    }
    spread->heading = heading_for(number_width, time_width);
    spread->width = spread->heading.rule + phrase_width;
    spread->halves[1].start = spread->width + GUTTER;
}

/* Writes `spread->texts`, each wrapped in its half, and clears them. */
static void put_texts(Spread *spread, size_t indent, Tone tone) {
    const char *rest[SIDES] = {text_string(&spread->texts[0]), text_string(&spread->texts[1])};
    Text line = {0};
    while (*rest[0] || *rest[1]) {
        for (size_t side = 0; side < SIDES; side++) {
            const char *start = rest[side];
            text_clear(&line);
            text_append(&line, start, wrap_next_line(&rest[side], spread->width - indent));
            terminal_put(&spread->terminal, spread->halves[side].start + indent, tone,
                         text_string(&line));
            if (side == 0)
                terminal_put(&spread->terminal, spread->width + 1, TONE_FAINT, "│");
        }
        terminal_end_line(&spread->terminal);
    }
    text_free(&line);
    for (size_t side = 0; side < SIDES; side++)
        text_clear(&spread->texts[side]);
}

static void put_titles(Spread *spread) {
    for (size_t side = 0; side < SIDES; side++) {
        text_clear(&spread->texts[side]);
        label_add_title(&spread->texts[side], spread->halves[side].run);
    }
    put_texts(spread, 0, TONE_STRONG);
    terminal_put_titles(&spread->terminal, 0, spread->heading);
    terminal_put(&spread->terminal, spread->width + 1, TONE_FAINT, "│");
    terminal_put_titles(&spread->terminal, spread->halves[1].start, spread->heading);
    terminal_end_line(&spread->terminal);
}

static void put_first_difference(Spread *spread) {
    static const char title[] = " first difference ";
    Text rule = {0};
    for (size_t i = 0; i < 2 * spread->width + GUTTER - strlen(title); i++)
        text_printf(&rule, "%s═", i == spread->width + 1 - strlen(title) / 2 ? title : "");
    terminal_put(&spread->terminal, 0, TONE_STRONG, text_string(&rule));
    terminal_end_line(&spread->terminal);
    text_free(&rule);
    spread->has_differed = true;
}

static void put_step(Spread *spread, size_t side, size_t index, bool explained) {
    const Half *half = &spread->halves[side];
    const Event *event = &half->history.moments.items[index].event;
    Text *text = &spread->texts[side];
    terminal_put_heading(&spread->terminal, half->start, spread->heading, index + 1, event);
    set_phrase(text, event);
    terminal_put(&spread->terminal, half->start + spread->heading.rule, tone_of(event),
                 text->bytes);
    spread->has_inserted |= event->inserted;

    text_clear(text);
    if (event->rule == RULE_WARNING) {
        words_add_brief(text, event->text, event->text_length, SIZE_MAX);
    } else if (event->decision != NO_DECISION && explained) {
        words_add_explanation(text, event, &half->run->profile->settings);
    }
}

static void put_row(Spread *spread, Pairing row, Level level) {
    if (row.differs && !spread->has_differed)
        put_first_difference(spread);
    bool explained = row.differs || level == LEVEL_DECISIONS;
    if (row.left != NO_MOMENT)
        put_step(spread, 0, row.left, explained);
    terminal_put(&spread->terminal, spread->width + 1, row.differs ? TONE_STRONG : TONE_FAINT,
                 row.differs ? "≠" : "│");
    if (row.right != NO_MOMENT)
        put_step(spread, 1, row.right, explained);
    terminal_end_line(&spread->terminal);
    put_texts(spread, spread->heading.line + 5, TONE_DECISION);
}

static void put_endings(Spread *spread) {
    Text *out = spread->terminal.out;
    text_add(out, "\n");
    for (size_t side = 0; side < SIDES; side++) {
        const Outcome *outcome = &spread->halves[side].history.outcome;
        text_add(&spread->texts[side], "Output: ");
        words_add_output(&spread->texts[side], outcome, outcome->line_starts.count,
                         2 * spread->width);
    }
    put_texts(spread, 0, TONE_STRONG);
    for (size_t side = 0; side < SIDES; side++) {
        text_add(&spread->texts[side], "Ending: ");
        words_add_ending(&spread->texts[side], &spread->halves[side].history.outcome);
    }
    put_texts(spread, 0, TONE_PLAIN);
    text_add(out, spread->has_differed ? "\n≠ marks a row where the runs differ.\n"
                                       : "\nThe steps shown are the same in both runs.\n");
    text_add(out, spread->has_inserted ? INSERTED_NOTE "\n" : "");
    if (history_is_cut(&spread->halves[0].history) || history_is_cut(&spread->halves[1].history))
        text_add(out, "Only the first " HISTORY_BOUNDS
                      " are compared. Trace one profile to see the rest.\n");
}

TraceResult view_side_by_side(Text *out, const Trace *trace, bool colour) {
    TraceResult result = {0};
    Spread spread = {.terminal = {out, colour, 0}};
    for (size_t side = 0; side < SIDES; side++) {
        Half *half = &spread.halves[side];
        half->run = &trace->runs.items[side];
        history_record(&half->history, trace, half->run, &half->run->profile->settings,
                       HISTORY_MOST_STEPS, (Observer){0});
        trace_note_ending(&result, &half->history.outcome);
    }
    Alignment rows = {0};
    history_align(&rows, &spread.halves[0].history, &spread.halves[1].history);
    measure(&spread);
    put_titles(&spread);
    for (size_t i = 0; i < rows.count; i++)
        put_row(&spread, rows.items[i], trace->level);
    put_endings(&spread);

    ARRAY_FREE(rows);
    for (size_t side = 0; side < SIDES; side++) {
        history_free(&spread.halves[side].history);
        text_free(&spread.texts[side]);
    }
    return result;
}
