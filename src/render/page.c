#include "render/page.h"

#include <string.h>

#include "compile/bytecode.h"
#include "explore/notation.h"
#include "render/files.h"
#include "render/label.h"
#include "render/page_state.h"
#include "render/timeline.h"
#include "render/words.h"

/* Other outcomes are offered for runs that a class could follow, and found by a short search. */
enum { MOST_OUTCOMES = 6, MOST_STEPS_WITH_OUTCOMES = 500, MOST_STATES = 100000 };
enum { MOST_SEARCH_STEPS = 5000000, OUTCOME_COLUMNS = 48 };

typedef struct {
    TracedRun *traced;
    TracedRun own; /* of another outcome */
    size_t group;  /* the run of the trace that it is, or is another outcome of */
    History history;
    Text steps; /* as JSON: for each, its shared step and its shared state */
    Text note;  /* about the outcomes that are not offered */
} Run;

typedef struct {
    Trace trace;
    ARRAY(Run *) runs; /* the trace's runs come first */
    Awaits awaits;
    Names shared;
    View view;
    Run *recording;
    Pool pool;
} Page;

static json_t *json_of_page_step(const Event *event, const Settings *settings) {
    json_t *step = json_of_step(event, 0, settings);
    json_object_del(step, "step");
    json_object_del(step, "time_ns");
    json_object_set_new(step, "who", json_of_party_label(words_lead(event)));
    return step;
}

static void on_settled(void *context) {
    Page *page = context;
    Run *run = page->recording;
    const Event *event = &ARRAY_LAST(run->history.moments).event;
    inspect_all(page->trace.machine, &page->view);
    uint32_t step =
        page_share(&page->shared, json_of_page_step(event, &run->traced->profile->settings));
    uint32_t state =
        page_share(&page->shared, json_of_view(&page->view, &page->awaits, &page->shared));
    text_printf(&run->steps, "%s[%u,%u,", run->steps.length > 0 ? "," : "", (unsigned)step,
                (unsigned)state);
    event_add_seconds(&run->steps, event->time);
    text_add(&run->steps, "]");
}

static Run *new_run(Page *page, size_t group) {
    Run *run = pool_alloc(&page->pool, sizeof *run);
    run->group = group;
    run->traced = &page->trace.runs.items[group];
    ARRAY_PUSH(page->runs, run);
    return run;
}

static void record(Page *page, Run *run) {
    page->recording = run;
    history_record(&run->history, &page->trace, run->traced, &run->traced->profile->settings,
                   HISTORY_MOST_STEPS, (Observer){NULL, on_settled, page});
}

static void add_outcome(Page *page, size_t group, const Outcome *outcome) {
    Run *run = new_run(page, group);
    run->own.profile = run->traced->profile;
    text_add(&run->own.label, run->traced->label.bytes);
    run->own.schedule = schedule_copy(&outcome->schedule);
    run->traced = &run->own;
    record(page, run);
}

static void add_other_outcomes(Page *page, Run *run, ExploreOptions options) {
    if (page->trace.rewind)
        return;
    if (run->history.moments.count > MOST_STEPS_WITH_OUTCOMES) {
        text_add(&run->note, "This run is long, so other outcomes were not looked for.");
        return;
    }
    Outcomes outcomes = {0};
    options.max_states = options.max_states < MOST_STATES ? options.max_states : MOST_STATES;
    options.limits.steps =
        options.limits.steps < MOST_SEARCH_STEPS ? options.limits.steps : MOST_SEARCH_STEPS;
    Exploration *all = explore(page->trace.bytecode, &run->traced->profile->settings, &options);
    exploration_list(all, MOST_OUTCOMES + 1, &outcomes);
    for (size_t i = 0; i < outcomes.count && i < MOST_OUTCOMES; i++)
        if (!outcome_equal(&outcomes.items[i], &run->history.outcome))
            add_outcome(page, run->group, &outcomes.items[i]);
    const char *count = exploration_count(all);
    if (exploration_summary(all).limit != LIMIT_NONE)
        text_add(&run->note, "The search for outcomes was cut short: there may be more.");
    else if (outcomes.count > MOST_OUTCOMES)
        text_printf(&run->note, "There are %s outcomes, and only some are here.",
                    count ? count : "endlessly many");
    outcomes_free(&outcomes);
    exploration_free(all);
}

/*
 * For each step of `run`, the step that `other` has got to; and the steps at which the two begin
 * to differ.
 */
static void add_comparison(Text *out, const Run *run, const Run *other) {
    Alignment rows = {0};
    Text differences = {0};
    size_t steps = 0;
    size_t others = 0;
    if (run->group != other->group)
        history_align(&rows, &run->history, &other->history);
    text_add(out, "{\"steps\":[0");
    for (size_t i = 0; i < rows.count; i++) {
        Pairing row = rows.items[i];
        if (row.differs && (i == 0 || !rows.items[i - 1].differs))
            text_printf(&differences, "%s%zu", differences.length > 0 ? "," : "",
                        steps + (steps < run->history.moments.count));
        others += row.right != NO_MOMENT;
        if (row.left == NO_MOMENT)
            continue;
        bool is_last = ++steps == run->history.moments.count;
        text_printf(out, ",%zu", is_last ? other->history.moments.count : others);
    }
    text_printf(out, "],\"differences\":[%s]}", text_string(&differences));
    text_free(&differences);
    ARRAY_FREE(rows);
}

static json_t *json_of_labels(const TracedRun *traced) {
    Text label = {0};
    Text key = {0};
    Text title = {0};
    label_add_short(&label, traced, SIZE_MAX);
    label_add_key(&key, traced, SIZE_MAX);
    label_add_title(&title, traced);
    json_t *labels = json_pack("{so so so}", "label", json_of_text(&label), "key",
                               json_of_text(&key), "title", json_of_text(&title));
    text_free(&label);
    text_free(&key);
    text_free(&title);
    return labels;
}

static json_t *json_of_summary(const Run *run, size_t number) {
    Text outcome = {0};
    Text ending = {0};
    Text timeline = {0};
    Outcome printed = run->history.outcome;
    printed.ending = history_is_cut(&run->history) ? ENDING_OK : printed.ending;
    notation_add_brief(&outcome, &printed, NULL, OUTCOME_COLUMNS);
    words_add_ending(&ending, &run->history.outcome);
    timeline_draw(&(Canvas){.medium = &svg_medium, .out = &timeline}, &run->history, run->traced,
                  number);
    json_t *summary = json_pack("{si so so so so sb}", "group", (int)run->group, "outcome",
                                json_of_text(&outcome), "ending", json_of_text(&ending), "timeline",
                                json_of_text(&timeline), "note", json_of_text(&run->note), "cut",
                                history_is_cut(&run->history));
    text_free(&outcome);
    text_free(&ending);
    text_free(&timeline);
    return summary;
}

static void add_run(Text *out, const Page *page, size_t number) {
    const Run *run = page->runs.items[number];
    text_add(out, "{");
    json_add_members(out, json_of_labels(run->traced));
    text_add(out, ",");
    json_add_members(out, json_of_summary(run, number));
    text_printf(out, ",\"steps\":[%s],\"against\":[", text_string(&run->steps));
    for (size_t i = 0; i < page->runs.count; i++) {
        text_add(out, i > 0 ? "," : "");
        add_comparison(out, run, page->runs.items[i]);
    }
    text_add(out, "]}");
}

static void add_data(Text *out, const Page *page, const Text *figure) {
    json_t *head = json_of_trace(&page->trace);
    json_object_set_new(head, "figure", json_of_text(figure));
    json_object_set_new(head, "functions",
                        json_of_functions(&page->awaits, page->trace.bytecode->program));
    text_add(out, "{");
    json_add_members(out, head);
    text_add(out, ",\n\"runs\":[");
    for (size_t i = 0; i < page->runs.count; i++) {
        text_add(out, i > 0 ? ",\n" : "\n");
        add_run(out, page, i);
    }
    text_add(out, "],\n\"shared\":[");
    for (uint32_t i = 0; i < page->shared.count; i++)
        text_printf(out, "%s\n%s", i > 0 ? "," : "", names_text(&page->shared, i));
    text_add(out, "]}");
}

/* With no `<` in it, nothing that a program says can end the element that holds the data. */
static void pass_data(Stream *stream, const char *data) {
    while (*data && stream_pass(stream)) {
        size_t length = strcspn(data, "<");
        text_append(&stream->text, data, length);
        text_add(&stream->text, data[length] ? "\\u003c" : "");
        data += length + (data[length] != '\0');
    }
}

/* In the template, {{NAME}} stands for a file, and {{}} for the data. */
static void fill_template(Stream *stream, const char *data) {
    const char *rest = render_file("page.html");
    Text name = {0};
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        text_append(&stream->text, rest, (size_t)(slot - rest));
        text_clear(&name);
        text_append(&name, slot + 2, strcspn(slot + 2, "}"));
        if (name.length > 0)
            text_add(&stream->text, render_file(name.bytes));
        else
            pass_data(stream, data);
    }
    text_add(&stream->text, rest);
    text_free(&name);
}

static void page_free(Page *page) {
    for (size_t i = 0; i < page->runs.count; i++) {
        Run *run = page->runs.items[i];
        traced_run_free(&run->own);
        history_free(&run->history);
        text_free(&run->steps);
        text_free(&run->note);
    }
    ARRAY_FREE(page->runs);
    awaits_free(&page->awaits);
    names_free(&page->shared);
    view_free(&page->view);
    pool_free(&page->pool);
}

TraceResult page_write(Stream *stream, const Trace *trace, const ExploreOptions *search,
                       const Text *figure) {
    TraceResult result = {0};
    Page page = {.trace = *trace};
    Text data = {0};
    page.trace.level = LEVEL_SCHEDULING;
    awaits_find(&page.awaits, trace->bytecode->program);
    for (size_t i = 0; i < trace->runs.count; i++)
        record(&page, new_run(&page, i));
    for (size_t i = 0; i < trace->runs.count; i++)
        add_other_outcomes(&page, page.runs.items[i], *search);
    for (size_t i = 0; i < trace->runs.count; i++)
        trace_note_ending(&result, &page.runs.items[i]->history.outcome);
    add_data(&data, &page, figure);
    fill_template(stream, data.bytes);
    text_free(&data);
    page_free(&page);
    return result;
}
