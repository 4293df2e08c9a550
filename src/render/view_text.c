/* A column for each task. A short, silent run comes first, to find how wide they must be. */
#include <inttypes.h>

#include "base/wrap.h"
#include "render/history.h"
#include "render/label.h"
#include "render/terminal.h"
#include "render/views.h"
#include "render/words.h"

enum { SURVEYED_STEPS = 2000, MOST_COLUMNS = 6, WIDEST_COLUMN = 28, GAP = 2, NOTE_WIDTH = 100 };

typedef struct {
    uint32_t holder; /* the strand that has it, or NO_STRAND */
    uint32_t writer; /* of its last cell */
    Party first_holder;
    size_t start, width;
} Column;

typedef struct {
    Column items[MOST_COLUMNS];
    size_t count;
    bool shared; /* there are too many tasks: a column is used again, and the last is everyone's */
} Columns;

typedef struct {
    Stream *stream;
    Terminal terminal;
    const Settings *settings;
    Heading heading;
    Columns columns;
    size_t output_start;
    uint64_t steps;
    bool has_inserted;
    Names explained; /* decisions, each with its place */
    Text cell;
} Table;

static void vacate(Columns *columns) {
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        columns->items[i].holder = columns->items[i].writer = NO_STRAND;
}

static Column *held_by(Columns *columns, uint32_t id) {
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        if (columns->items[i].holder == id)
            return &columns->items[i];
    return NULL;
}

/* Unless they are shared, a strand's column is its number. */
static Column *column_of(Columns *columns, Party party) {
    if (party.id == NO_STRAND)
        return columns->items;
    Column *column = columns->shared ? held_by(columns, party.id) : &columns->items[party.id];
    if (!column)
        column = held_by(columns, NO_STRAND);
    return column ? column : &columns->items[MOST_COLUMNS - 1];
}

static void occupy(Columns *columns, Party party) {
    Column *column = column_of(columns, party);
    if (party.id == NO_STRAND)
        return;
    if (column->holder == NO_STRAND)
        column->holder = party.id;
    if ((size_t)(column - columns->items) >= columns->count)
        columns->count = (size_t)(column - columns->items) + 1;
    if (!column->first_holder.name)
        column->first_holder = party;
}

/* Puts the step's words in `table->cell`, and returns its column. */
static Column *place(Table *table, const Event *event) {
    Columns *columns = &table->columns;
    Party lead = words_lead(event);
    if (event->rule == RULE_SPAWN || event->rule == RULE_ASYNC_APP)
        occupy(columns, event->subject);
    bool is_last = event->rule == RULE_TASK_DONE;
    if (event->rule != RULE_BLOCK_DONE && !is_last && event->rule != RULE_DROP_HANDLE &&
        event->rule != RULE_WAKE && event->rule != RULE_CANCEL && event->rule != RULE_WARNING)
        occupy(columns, lead);
    Column *column = column_of(columns, lead);

    text_clear(&table->cell);
    if (columns->shared && lead.id != NO_STRAND && column->writer != lead.id) {
        words_add_party(&table->cell, lead);
        text_add(&table->cell, ": ");
        column->writer = lead.id;
    }
    if (event->rule == RULE_PRINT)
        text_add(&table->cell, "print");
    else
        words_add_phrase(&table->cell, event);
    if (is_last && column->holder == lead.id)
        column->holder = NO_STRAND;
    return column;
}

static void widen(Column *column, const Text *text) {
    size_t width = text_display_width(text_string(text), text->length);
    if (width > column->width)
        column->width = width < WIDEST_COLUMN ? width : WIDEST_COLUMN;
}

static const char *title_of(Table *table, size_t index) {
    text_clear(&table->cell);
    if (table->columns.shared)
        text_add(&table->cell, index == 0 ? "TASKS" : "");
    else if (table->columns.items[index].first_holder.name)
        words_add_party(&table->cell, table->columns.items[index].first_holder);
    return text_string(&table->cell);
}

static bool needs_sharing(const History *survey) {
    for (size_t i = 0; i < survey->moments.count; i++) {
        const Event *event = &survey->moments.items[i].event;
        if ((event->subject.id != NO_STRAND && event->subject.id >= MOST_COLUMNS) ||
            (event->actor.id != NO_STRAND && event->actor.id >= MOST_COLUMNS))
            return true;
    }
    return history_is_cut(survey);
}

static void measure(Table *table, const History *survey) {
    Columns *columns = &table->columns;
    size_t time_width = 0;
    *columns = (Columns){.shared = needs_sharing(survey), .count = 1};
    vacate(columns);
    for (size_t i = 0; i < survey->moments.count; i++) {
        const Event *event = &survey->moments.items[i].event;
        Column *column = place(table, event);
        widen(column, &table->cell);
        if ((size_t)(column - columns->items) >= columns->count)
            columns->count = (size_t)(column - columns->items) + 1;
        text_clear(&table->cell);
        event_add_seconds(&table->cell, event->time);
        time_width = table->cell.length > time_width ? table->cell.length : time_width;
    }
    vacate(columns);

    enum { LONG_RUN_DIGITS = 7 };
    size_t digits = history_is_cut(survey) ? LONG_RUN_DIGITS : 0;
    table->heading = heading_for(digits, time_width > digits ? time_width : digits);
    size_t start = table->heading.rule + 1;
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        title_of(table, i);
        widen(&columns->items[i], &table->cell);
        columns->items[i].start = start;
        start += i < columns->count ? columns->items[i].width + GAP : 0;
    }
    table->output_start = start;
}

static void put_titles(Table *table) {
    Terminal *terminal = &table->terminal;
    terminal_put_titles(terminal, 0, table->heading);
    for (size_t i = 0; i < table->columns.count; i++)
        terminal_put(terminal, table->columns.items[i].start, TONE_STRONG, title_of(table, i));
    terminal_put(terminal, table->output_start, TONE_STRONG, "OUTPUT");
    terminal_end_line(terminal);
}

/* A decision is explained in full the first time that it is taken at a place. */
static void put_note(Table *table, const Event *event) {
    Text *note = &table->cell;
    text_clear(note);
    if (event->rule == RULE_WARNING) {
        words_add_brief(note, event->text, event->text_length, SIZE_MAX);
    } else if (event->decision != NO_DECISION) {
        uint32_t key[] = {event->decision, event->at.line, event->at.column};
        uint32_t known = table->explained.count;
        Setting setting = decision_info(event->decision)->setting;
        if (names_intern(&table->explained, (const char *)key, sizeof key) == known)
            words_add_explanation(note, event, table->settings);
        else
            words_add_setting(note, setting, settings_get(table->settings, setting));
    }
    terminal_put_wrapped(&table->terminal, table->heading.line + 5, NOTE_WIDTH, TONE_DECISION,
                         text_string(note));
}

static bool put_step(void *context, const Event *event) {
    Table *table = context;
    Terminal *terminal = &table->terminal;
    const Column *own = place(table, event);
    terminal_put_heading(terminal, 0, table->heading, ++table->steps, event);
    for (size_t i = 0; i < table->columns.count || &table->columns.items[i] <= own; i++) {
        const Column *column = &table->columns.items[i];
        if (column == own)
            terminal_put(terminal, column->start, tone_of(event), text_string(&table->cell));
        else if (column->holder != NO_STRAND && terminal->column < column->start)
            terminal_put(terminal, column->start, TONE_FAINT, "│");
    }
    if (event->rule == RULE_PRINT) {
        text_clear(&table->cell);
        words_add_brief(&table->cell, event->text, event->text_length, SIZE_MAX);
        terminal_put(terminal, table->output_start, TONE_STRONG, text_string(&table->cell));
    }
    terminal_end_line(terminal);
    put_note(table, event);
    table->has_inserted |= event->inserted;
    return stream_pass(table->stream);
}

static void put_ending(Table *table, const Outcome *outcome) {
    Text *out = &table->stream->text;
    text_add(out, "\nEnding: ");
    words_add_ending(out, outcome);
    text_printf(out, "\n%s%s", text_string(&outcome->waits),
                table->has_inserted ? INSERTED_NOTE "\n" : "");
}

static void put_run(Table *table, const Trace *trace, const TracedRun *run, Outcome *outcome) {
    History survey = {0};
    history_record(&survey, trace, run, table->settings, SURVEYED_STEPS, (Observer){0});
    measure(table, &survey);
    history_free(&survey);

    Text *out = &table->stream->text;
    label_add_title(out, run);
    text_add(out, "\n\n");
    put_titles(table);
    trace_follow(trace, run, table->settings, (Observer){put_step, NULL, table}, outcome);
    put_ending(table, outcome);
}

TraceResult view_text(Stream *stream, const Trace *trace, bool colour) {
    TraceResult result = {0};
    for (size_t i = 0; i < trace->runs.count && !stream->failed; i++) {
        const TracedRun *run = &trace->runs.items[i];
        Table table = {.stream = stream,
                       .terminal = {&stream->text, colour, 0},
                       .settings = &run->profile->settings};
        Outcome outcome = {0};
        text_add(&stream->text, i > 0 ? "\n" : "");
        put_run(&table, trace, run, &outcome);
        trace_note_ending(&result, &outcome);
        outcome_free(&outcome);
        names_free(&table.explained);
        text_free(&table.cell);
    }
    return result;
}
