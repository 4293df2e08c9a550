/* The words of the fork figure. A box or an arrow says only what holds for all of its runs. */
#include "render/figure.h"

#include <inttypes.h>
#include <string.h>

#include "compare/blame_step.h"
#include "explore/notation.h"
#include "render/label.h"
#include "render/words.h"

enum { BOX_COLUMNS = 32, LABEL_COLUMNS = 40, LEGEND_COLUMNS = 42 };
enum { ENDING_COLUMNS = 32, MOST_ENDING_ROWS = 6 };
enum { MOST_RULES = 6, FIELDS_WIDTH = 320 };

static const Style small = {13, INK_FAINT, false, false};
static const Style plain = {14, INK_TEXT, false, false};
static const Style strong = {14, INK_TEXT, true, false};
static const Style code = {14, INK_TEXT, false, true};
static const Style expression = {15, INK_TEXT, true, true};
static const Style result = {17, INK_TEXT, true, true};
static const Style inserted = {13, INK_INSERTED, true, false};

Ink figure_ink(int cause) {
    static const Ink dimensions[DIMENSION_COUNT] = {
        0x0B63B6, 0x00727F, 0x17753B, 0x7B3FB5, 0xC0281E, 0x6F6A00, 0xB5237A, 0x3D47C4, 0x7A5238};
    return cause < DIMENSION_COUNT ? dimensions[cause] : cause == CAUSE_NONE ? INK_FAINT : 0x3F4B59;
}

static const TracedRun *traced_run(const Figure *figure, size_t run) {
    return &figure->trace.runs.items[run];
}

static const Event *event_at(const Forks *forks, size_t run, size_t moment) {
    return &forks->paths[run].history.moments.items[moment].event;
}

static void add_labels(Text *out, const Figure *figure, RunSet runs) {
    FOR_EACH_RUN(run, runs) {
        text_add(out, run == first_run(runs) ? "" : ", ");
        label_add_short(out, traced_run(figure, run), BOX_COLUMNS);
    }
}

/* Which visit of its place this is, or 0 if the run comes there only once. */
static size_t visit_of(const Forks *forks, size_t run, size_t moment) {
    const Event *event = event_at(forks, run, moment);
    size_t visit = 0;
    size_t visits = 0;
    for (size_t i = 0; i < forks->paths[run].glances.count; i++) {
        const Event *other = event_at(forks, run, i);
        visits += other->rule == event->rule && other->decision == event->decision &&
                  other->subject.name == event->subject.name && other->at.line == event->at.line &&
                  other->at.column == event->at.column;
        visit = i == moment ? visits : visit;
    }
    return visits > 1 && event->at.line > 0 ? visit : 0;
}

static void add_place(Card *card, const Figure *figure, const Stop *stop) {
    const Forks *forks = &figure->forks;
    size_t first = first_run(stop->runs);
    const Event *event = event_at(forks, first, stop->moments[first]);
    size_t visit = visit_of(forks, first, stop->moments[first]);
    FOR_EACH_RUN(run, stop->runs) {
        visit = visit_of(forks, run, stop->moments[run]) == visit ? visit : 0;
    }
    Text text = {0};
    bool is_exit = path_is_end_of_entry(event) || event->rule == RULE_BLOCK_DONE;
    if (is_exit)
        text_printf(&text, "%s is over", event_at(forks, first, 0)->actor.name);
    else if (event->at.line == 0)
        text_add(&text, "the runtime waits");
    else if (event->at.column == 0)
        text_printf(&text, "end of %s", event->function);
    else
        words_add_source(&text, figure->trace.source, event->at.line, LABEL_COLUMNS);
    card_add_line(card, text_string(&text), expression);

    text_clear(&text);
    text_add(&text, "   ");
    if (!is_exit && event->at.line > 0)
        text_printf(&text, "line %" PRIu32 " · ", event->at.line);
    if (visit > 0)
        text_printf(&text, "visit %zu · ", visit);
    text_add(&text, "time ");
    event_add_seconds(&text, event->time);
    card_add_span(card, text.bytes, small);
    text_free(&text);
}

static void add_field(Card *card, const char *name, const char *value) {
    if (!*value)
        return;
    /* The first line has the place. Fields share the next while they fit. */
    double width = span_width((Span){value, code});
    bool fits = card->lines.count > 1 && ARRAY_LAST(card->lines).width + width < FIELDS_WIDTH;
    if (fits)
        card_add_span(card, "    ", small);
    (fits ? card_add_span : card_add_line)(card, name, small);
    card_add_span(card, value, code);
}

static void add_slots(Card *card, const char *name, const Front *front, bool are_timers) {
    Text text = {0};
    for (size_t i = 0; i < front->count && i < SLOTS_KEPT; i++) {
        const Slot *slot = &front->first[i];
        text_printf(&text, "%s%s:%" PRIu32, i > 0 ? ", " : "", slot->function, slot->line);
        if (are_timers) {
            text_add(&text, " at ");
            event_add_seconds(&text, slot->deadline);
        }
    }
    text_add(&text, front->count > SLOTS_KEPT ? ", …" : "");
    add_field(card, name, text_string(&text));
    text_free(&text);
}

static void add_output(Card *card, const Path *path, size_t lines) {
    Text text = {0};
    if (lines > 0)
        words_add_output(&text, &path->history.outcome, lines, BOX_COLUMNS);
    add_field(card, "out: ", text_string(&text));
    text_free(&text);
}

static void describe_fork(Card *card, const Figure *figure, const Stop *stop) {
    const Forks *forks = &figure->forks;
    size_t run = first_run(stop->runs);
    const Path *path = &forks->paths[run];
    size_t moment = stop->moments[run];
    if (moment >= path->glances.count)
        return;
    const Glance *glance = &path->glances.items[moment];
    if (stop->has_state) {
        add_place(card, figure, stop);
        add_slots(card, "Q: ", &glance->queue, false);
        add_slots(card, "T: ", &glance->timers, true);
    } else {
        card_add_line(card, "in different states", small);
    }
    add_output(card, path,
               glance->printed +
                   (!stop->has_state && event_at(forks, run, moment)->rule == RULE_PRINT));
}

/* Lines of one word share a row. Returns the index of the first line that found no room. */
static size_t add_printed_lines(Card *card, const Outcome *outcome, size_t index) {
    size_t count = outcome->line_starts.count;
    bool are_words = words_are_single(outcome, index, count);
    size_t column = ENDING_COLUMNS;
    Text text = {0};
    for (; index < count; index++) {
        size_t length;
        const char *line = outcome_line(outcome, index, &length);
        text_clear(&text);
        text_add(&text, " ");
        words_add_brief(&text, line, length, LABEL_COLUMNS);
        size_t width = text_display_width(text.bytes, text.length);
        bool fits = are_words && column + width <= ENDING_COLUMNS;
        if (!fits && card->lines.count == MOST_ENDING_ROWS)
            break;
        (fits ? card_add_span : card_add_line)(card, text.bytes + !fits, result);
        column = (fits ? column : 0) + width;
    }
    text_free(&text);
    return index;
}

/* The most lines that the ending shares with the start of another. */
static size_t count_shared_lines(const Forks *forks, const Stop *stop) {
    const Outcome *outcome = &forks->paths[first_run(stop->runs)].history.outcome;
    size_t most = 0;
    for (size_t run = 0; run < forks->run_count; run++) {
        if (stop->runs >> run & 1)
            continue;
        size_t shared = behaviour_common_lines(outcome, &forks->paths[run].history.outcome);
        most = shared > most ? shared : most;
    }
    return most;
}

/* Of a long output, it shows the part that tells it from the others. */
static void describe_ending(Card *card, const Forks *forks, const Stop *stop) {
    const Outcome *outcome = &forks->paths[first_run(stop->runs)].history.outcome;
    size_t count = outcome->line_starts.count;
    size_t shared = count_shared_lines(forks, stop);
    size_t end = add_printed_lines(card, outcome, 0);
    Text text = {0};
    if (end < count && shared > 2) {
        card_free(card);
        text_printf(&text, "%zu lines, then", shared - 1);
        card_add_line(card, text.bytes, small);
        end = add_printed_lines(card, outcome, shared - 1);
    }
    text_clear(&text);
    if (end < count)
        text_printf(&text, "and %zu more", count - end);
    card_add_wrapped(card, text_string(&text), small, BOX_COLUMNS);
    card_add_wrapped(card, count == 0 ? NOTATION_NO_OUTPUT : "", result, BOX_COLUMNS);
    text_clear(&text);
    if (outcome->ending != ENDING_OK)
        words_add_ending(&text, outcome);
    card_add_wrapped(card, text_string(&text), plain, BOX_COLUMNS);
    text_free(&text);
}

static void describe_stop(Card *card, const Figure *figure, const Stop *stop) {
    const Forks *forks = &figure->forks;
    Text text = {0};
    if (stop->kind == STOP_START && figure->trace.source->language != LANGUAGE_AWAITLAB) {
        card_add_line(card, "start", expression);
    } else if (stop->kind == STOP_START) {
        bool has_steps = forks->paths[0].glances.count > 0;
        text_printf(&text, "block_on(%s())", has_steps ? event_at(forks, 0, 0)->actor.name : "…");
        card_add_line(card, text.bytes, expression);
    } else {
        if (stop->kind == STOP_FORK)
            describe_fork(card, figure, stop);
        else
            describe_ending(card, forks, stop);
        add_labels(&text, figure, stop->runs);
        card_add_wrapped(card, text.bytes, strong,
                         stop->kind == STOP_FORK ? 2 * BOX_COLUMNS : BOX_COLUMNS + 4);
    }
    text_free(&text);
}

static uint32_t value_for(const Forks *forks, size_t run, Setting setting) {
    return settings_get(forks->paths[run].settings, setting);
}

static bool have_one_value(const Forks *forks, RunSet runs, Setting setting) {
    FOR_EACH_RUN(run, runs) {
        if (value_for(forks, run, setting) != value_for(forks, first_run(runs), setting))
            return false;
    }
    return true;
}

static void add_reason(Text *out, const Forks *forks, const Leg *leg, size_t run, Setting setting) {
    const Event *event = blame_step_between(&forks->paths[run].history, setting,
                                            forks->stops.items[leg->from].moments[run],
                                            forks->stops.items[leg->to].moments[run]);
    const SettingValue *values = setting_info(setting)->values;
    text_clear(out);
    if (event)
        event_add_sentence(out, event, event->decision);
    else if (values && have_one_value(forks, leg->runs, setting))
        text_add(out, values[value_for(forks, run, setting)].meaning);
}

/* Appends each value that the runs have, once: "lazy, semi-eager". */
static void add_values(Text *out, const Forks *forks, RunSet runs, Setting setting) {
    for (const char *separator = ""; runs; separator = ", ") {
        uint32_t value = value_for(forks, first_run(runs), setting);
        text_add(out, separator);
        words_add_value(out, setting, value);
        FOR_EACH_RUN(run, runs) {
            runs &= ~((RunSet)(value_for(forks, run, setting) == value) << run);
        }
    }
}

/* Runs that go one way for different reasons get a heading and a sentence for each. They are
 * named unless the next box has just those runs. */
static void add_reasons(Plaque *label, const Figure *figure, const Leg *leg, Setting setting) {
    const Forks *forks = &figure->forks;
    Text reason = {0};
    Text text = {0};
    for (RunSet rest = leg->runs, alike; rest; rest &= ~alike) {
        alike = 0;
        add_reason(&reason, forks, leg, first_run(rest), setting);
        FOR_EACH_RUN(run, rest) {
            add_reason(&text, forks, leg, run, setting);
            alike |= (RunSet)(strcmp(text_string(&text), text_string(&reason)) == 0) << run;
        }
        text_clear(&text);
        text_printf(&text, "%s = ", setting_info(setting)->key);
        add_values(&text, forks, alike, setting);
        card_add_line(&label->card, text.bytes, (Style){15, label->ink, true, false});
        text_clear(&text);
        if (alike != forks->stops.items[leg->to].runs) {
            add_labels(&text, figure, alike);
            text_add(&text, reason.length > 0 ? ": " : "");
        }
        text_add(&text, text_string(&reason));
        card_add_wrapped(&label->card, text_string(&text), plain, LABEL_COLUMNS);
    }
    text_free(&reason);
    text_free(&text);
}

typedef uint64_t RuleSet;
_Static_assert(RULE_COUNT <= 64, "a RuleSet has a bit for each rule");
#define RULE_BIT(rule) ((RuleSet)1 << (rule))

static RuleSet rules_on(const Forks *forks, const Leg *leg, bool inserted_only) {
    RuleSet common = ~(RULE_BIT(RULE_SUSPEND) | RULE_BIT(RULE_WAKE) | RULE_BIT(RULE_WARNING) |
                       RULE_BIT(RULE_SLEEP) | RULE_BIT(RULE_TASK_DONE));
    FOR_EACH_RUN(run, leg->runs) {
        RuleSet own = 0;
        for (size_t i = forks->stops.items[leg->from].moments[run];
             i < forks->stops.items[leg->to].moments[run]; i++)
            if (!inserted_only || event_at(forks, run, i)->inserted)
                own |= RULE_BIT(event_at(forks, run, i)->rule);
        common &= own;
    }
    return common;
}

/* The rules that all of the runs apply, in order of first use. */
static void add_rules(Card *card, const Forks *forks, const Leg *leg) {
    RuleSet rest = rules_on(forks, leg, false);
    RuleSet marked = rules_on(forks, leg, true);
    size_t run = first_run(leg->runs);
    size_t listed = 0;
    size_t column = LABEL_COLUMNS;
    Text text = {0};
    for (size_t i = forks->stops.items[leg->from].moments[run]; rest; i++) {
        Rule rule = event_at(forks, run, i)->rule;
        bool is_marked = marked & RULE_BIT(rule);
        if (!(rest & RULE_BIT(rule)))
            continue;
        rest &= ~RULE_BIT(rule);
        if (!is_marked && listed++ > MOST_RULES)
            continue;
        text_clear(&text);
        text_printf(&text, "%s%s", is_marked ? "»" : "",
                    is_marked || listed <= MOST_RULES ? rule_info(rule)->name : "…");
        bool is_ellipsis = !is_marked && listed > MOST_RULES;
        bool fits = is_ellipsis || column + text.length <= LABEL_COLUMNS;
        if (fits)
            card_add_span(card, "  ", small);
        (fits ? card_add_span : card_add_line)(card, text.bytes, is_marked ? inserted : small);
        column = (fits ? column + 1 : 0) + text.length;
    }
    text_free(&text);
}

static const char *name_of_cause(Cause cause) {
    if (cause == CAUSE_SCHEDULE || cause == CAUSE_SEVERAL)
        return cause == CAUSE_SCHEDULE ? "schedule" : "several settings";
    return setting_info((Setting)cause)->key;
}

static void describe_leg(Plaque *label, const Figure *figure, const Leg *leg) {
    const Forks *forks = &figure->forks;
    Cause cause = forks->stops.items[leg->from].cause;
    label->ink = figure_ink(cause);
    if (cause < CAUSE_SCHEDULE) {
        add_reasons(label, figure, leg, (Setting)cause);
    } else if (cause != CAUSE_NONE) {
        Text runs = {0};
        add_labels(&runs, figure, leg->runs);
        card_add_line(&label->card, name_of_cause(cause), (Style){15, label->ink, true, false});
        card_add_wrapped(&label->card, runs.bytes, plain, LABEL_COLUMNS);
        text_free(&runs);
    }
    add_rules(&label->card, forks, leg);
}

static const char *question_of_cause(Cause cause) {
    if (cause == CAUSE_SCHEDULE)
        return "Which of the possible actions is taken?";
    return cause == CAUSE_SEVERAL ? "No one setting explains this fork."
                                  : setting_info((Setting)cause)->question;
}

static void add_changed_profiles(Card *card, const Figure *figure) {
    Text key = {0};
    for (size_t run = 0; run < figure->forks.run_count; run++) {
        text_clear(&key);
        label_add_key(&key, traced_run(figure, run), BOX_COLUMNS);
        card_add_wrapped(card, text_string(&key), plain, FIGURE_LISTING_COLUMNS);
    }
    if (card->lines.count > 0)
        card_add_line(card, "", (Style){.size = 10});
    text_free(&key);
}

static void write_legend(Card *card, const Figure *figure, bool is_cut) {
    const Forks *forks = &figure->forks;
    add_changed_profiles(card, figure);
    bool used[CAUSE_COUNT] = {0};
    for (size_t i = 0; i < forks->stops.count; i++)
        used[forks->stops.items[i].cause] = true;
    for (Cause cause = 0; cause < CAUSE_NONE; cause++) {
        if (!used[cause])
            continue;
        card_add_line(card, name_of_cause(cause), (Style){16, figure_ink(cause), true, false});
        if ((int)cause >= DIMENSION_COUNT && cause < CAUSE_SCHEDULE)
            card_add_span(card, "  a trait", small);
        card_add_wrapped(card, question_of_cause(cause), plain, LEGEND_COLUMNS);
        card_add_line(card, "", (Style){.size = 5});
    }
    card_add_line(card, "", (Style){.size = 5});
    card_add_line(card, "»Rule", inserted);
    card_add_span(card, "  a step that the runtime inserts", small);
    card_add_line(card, "Q: the ready queue, as function:line", small);
    card_add_line(card, "T: the timers, with deadlines in seconds", small);
    card_add_line(card, "out: the lines printed so far", small);
    if (forks->simplified)
        card_add_wrapped(card, "Forks that soon meet again are left out.", small, LEGEND_COLUMNS);
    if (is_cut)
        card_add_wrapped(card, "Only the first " HISTORY_BOUNDS " of a run are shown.", strong,
                         LEGEND_COLUMNS);
}

typedef struct {
    Path *path;
    Machine *machine;
} Recorder;

static bool on_step(void *context, const Event *event) {
    const Recorder *recorder = context;
    path_add_glance(recorder->path, recorder->machine, event);
    return true;
}

static void record(const Trace *trace, const TracedRun *run, Path *path) {
    history_record(&path->history, trace, run, path->settings, HISTORY_MOST_STEPS,
                   (Observer){on_step, NULL, &(Recorder){path, trace->machine}});
}

static void record_usual(void *trace, Path *path) {
    record(trace, &(TracedRun){0}, path);
}

static void find_forks(Figure *figure) {
    Forks *forks = &figure->forks;
    *forks = (Forks){
        .run_count = figure->trace.runs.count, .record = record_usual, .context = &figure->trace};
    for (size_t i = 0; i < forks->run_count; i++) {
        const TracedRun *run = traced_run(figure, i);
        forks->paths[i].settings = &run->profile->settings;
        forks->paths[i].is_usual = !run->seeded && schedule_is_usual(&run->schedule);
        record(&figure->trace, run, &forks->paths[i]);
    }
    forks_find(forks);
}

TraceResult figure_make(Figure *figure, const Trace *trace) {
    const Forks *forks = &figure->forks;
    figure->trace = *trace;
    figure->trace.level = LEVEL_SCHEDULING;
    find_forks(figure);
    for (size_t i = 0; i < forks->stops.count; i++) {
        ARRAY_PUSH(figure->plaques, (Plaque){.ink = figure_ink(forks->stops.items[i].cause)});
        describe_stop(&ARRAY_LAST(figure->plaques).card, figure, &forks->stops.items[i]);
    }
    for (size_t i = 0; i < forks->legs.count; i++) {
        ARRAY_PUSH(figure->plaques, (Plaque){0});
        describe_leg(&ARRAY_LAST(figure->plaques), figure, &forks->legs.items[i]);
    }

    TraceResult result = {0};
    bool is_cut = false;
    for (size_t run = 0; run < forks->run_count; run++) {
        trace_note_ending(&result, &forks->paths[run].history.outcome);
        is_cut |= history_is_cut(&forks->paths[run].history);
    }
    write_legend(&figure->legend, figure, is_cut);
    figure_write_listing(&figure->listing, trace->source);
    return result;
}

void figure_free(Figure *figure) {
    for (size_t i = 0; i < figure->plaques.count; i++)
        card_free(&figure->plaques.items[i].card);
    for (size_t i = 0; i < figure->curves.count; i++)
        ARRAY_FREE(figure->curves.items[i]);
    ARRAY_FREE(figure->plaques);
    ARRAY_FREE(figure->curves);
    card_free(&figure->listing);
    card_free(&figure->legend);
    forks_free(&figure->forks);
}
