/* `trace`: picks a view, has Graphviz lay it out if need be, and delivers it. */
#include <string.h>
#include <strings.h>

#include "render/figure.h"
#include "render/page.h"
#include "render/timeline.h"
#include "render/views.h"
#include "results/output.h"
#include "results/report.h"
#include "results/tracing.h"

typedef enum { AS_TEXT, AS_JSON, AS_PERFETTO, AS_DOT, AS_SVG, AS_TIKZ, AS_HTML, AS_COUNT } Format;

static const char *const format_names[] = {"text", "json", "perfetto", "dot",
                                           "svg",  "tikz", "html"};
static const char *const endings[] = {".txt", ".json", ".perfetto", ".dot",
                                      ".svg", ".tex",  ".html"};

#define NEEDS_GRAPHVIZ "needs Graphviz's `dot`: install the package graphviz"

typedef struct {
    Tracing tracing;
    Stream stream;
    bool colour;
    TraceResult result;
} Job;

static bool read_format(const Arguments *arguments, size_t *format) {
    const char *path = option_text(arguments, OPTION_OUT);
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; ending && i < AS_COUNT; i++)
        *format = strcasecmp(ending, endings[i]) == 0 ? i : *format;
    *format = option_given(arguments, OPTION_JSON) ? AS_JSON : *format;
    return options_exclude(arguments, OPTION_FORMAT, OPTION_JSON) &&
           option_choice(arguments, OPTION_FORMAT, format_names, AS_COUNT, format);
}

/* Draws on the canvas, or writes DOT if that has no medium. */
static bool add_figure(Job *job, Canvas canvas) {
    const Trace *trace = &job->tracing.trace;
    if (trace->runs.count > FORKS_MOST_RUNS)
        return fail("the fork figure takes at most %d runs, not %zu", FORKS_MOST_RUNS,
                    trace->runs.count);
    if (canvas.medium && !client()->has_graphviz())
        return fail("the fork figure " NEEDS_GRAPHVIZ ", or use --format dot");
    Figure figure = {0};
    job->result = figure_make(&figure, trace);
    bool done = !canvas.medium || client()->lay_out(&figure);
    if (!canvas.medium)
        figure_add_dot(canvas.out, &figure);
    else if (done)
        figure_draw(&figure, &canvas);
    figure_free(&figure);
    return done;
}

static bool add_picture(Job *job, const Medium *medium) {
    Canvas canvas = {.medium = medium, .out = &job->stream.text};
    Trace trace = job->tracing.trace;
    if (trace.runs.count > 1)
        return add_figure(job, canvas);
    const TracedRun *run = trace.runs.items;
    History history = {0};
    trace.level = LEVEL_SCHEDULING;
    history_record(&history, &trace, run, &run->profile->settings, HISTORY_MOST_STEPS,
                   (Observer){0});
    job->result.incomplete = !timeline_draw(&canvas, &history, run, 0);
    trace_note_ending(&job->result, &history.outcome);
    history_free(&history);
    return true;
}

/* The page is worth having without its figure. */
static bool add_page(Job *job) {
    Text figure = {0};
    bool has_forks = job->tracing.trace.runs.count > 1;
    bool done = true;
    if (has_forks && !client()->has_graphviz())
        fail("the page will lack the fork figure, which " NEEDS_GRAPHVIZ);
    else if (has_forks)
        done = add_figure(job, (Canvas){.medium = &svg_medium, .out = &figure});
    if (done)
        job->result = page_write(&job->stream, &job->tracing.trace, &job->tracing.search, &figure);
    text_free(&figure);
    return done;
}

static bool render(Job *job, Format format) {
    const Trace *trace = &job->tracing.trace;
    switch (format) {
    case AS_JSON: job->result = view_json(&job->stream, trace); return true;
    case AS_PERFETTO: job->result = view_perfetto(&job->stream, trace); return true;
    case AS_DOT: return add_figure(job, (Canvas){.out = &job->stream.text});
    case AS_SVG: return add_picture(job, &svg_medium);
    case AS_TIKZ: return add_picture(job, &tikz_medium);
    case AS_HTML: return add_page(job);
    default:
        job->result = trace->runs.count == 2
                          ? view_side_by_side(&job->stream.text, trace, job->colour)
                          : view_text(&job->stream, trace, job->colour);
        return true;
    }
}

static bool write_to_answer(void *unused, const char *bytes, size_t length) {
    (void)unused;
    output_bytes(bytes, length);
    return !output_has_failed();
}

static bool deliver(Job *job, Format format) {
    job->colour = output_has_colour();
    job->stream = (Stream){.write = write_to_answer};
    bool done = render(job, format);
    if (done)
        stream_flush(&job->stream);
    text_free(&job->stream.text);
    return done;
}

static Status status_of(const Job *job, Format format) {
    if (job->result.incomplete && format >= AS_DOT)
        fail("the %s does not show the whole run, and says what it leaves out",
             format == AS_HTML ? "page" : "picture");
    if (job->result.incomplete || job->tracing.incomplete)
        return STATUS_INCOMPLETE;
    const Trace *trace = &job->tracing.trace;
    return trace->runs.count == 1 ? status_of_ending(job->result.ending, trace->source)
                                  : STATUS_DONE;
}

static Status trace_main(const Arguments *arguments) {
    Job job = {0};
    size_t format = AS_TEXT;
    bool is_valid = read_format(arguments, &format);
    Status status = is_valid ? tracing_load(&job.tracing, arguments) : STATUS_BAD_INPUT;
    if (status == STATUS_DONE)
        status = deliver(&job, (Format)format) ? status_of(&job, (Format)format) : STATUS_BAD_INPUT;
    tracing_free(&job.tracing);
    return status;
}

const Command trace_command = {
    .name = "trace",
    .usage = "FILE [-p A,B,...] [--format FORMAT] [-o PATH]",
    .summary = "show a run step by step, or draw where several part",
    .details = "The formats are text, json, perfetto, dot, svg, tikz and html. Without --format, "
               "the ending of -o chooses, and otherwise it is text. Text has a column for each "
               "task, or puts two profiles side by side. svg and tikz draw one profile as a "
               "timeline, and several as the fork figure. html is one offline page with every "
               "view. --schedule may be repeated, to compare schedules.",
    .options = TAKES_TRACING | TAKES(FORMAT) | TAKES(JSON) | TAKES(OUT),
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = 1,
    .run = trace_main,
};
