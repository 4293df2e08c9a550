/* One document, with a step on each line. */
#include "render/step_json.h"
#include "render/views.h"

typedef struct {
    Stream *stream;
    const Settings *settings;
    uint64_t steps;
} Writer;

static bool add_step(void *context, const Event *event) {
    Writer *writer = context;
    text_add(&writer->stream->text, writer->steps > 0 ? ",\n" : "\n");
    json_add(&writer->stream->text, json_of_step(event, ++writer->steps, writer->settings));
    return stream_pass(writer->stream);
}

TraceResult view_json(Stream *stream, const Trace *trace) {
    TraceResult result = {0};
    Text *out = &stream->text;
    text_add(out, "{");
    json_add_members(out, json_of_trace(trace));
    text_add(out, ",\"runs\":[");
    for (size_t i = 0; i < trace->runs.count; i++) {
        const TracedRun *run = &trace->runs.items[i];
        Writer writer = {stream, &run->profile->settings, 0};
        Outcome outcome = {0};
        text_add(out, i > 0 ? ",\n{" : "\n{");
        json_add_members(out, json_of_run(run));
        text_add(out, ",\"steps\":[");
        trace_follow(trace, run, writer.settings, (Observer){add_step, NULL, &writer}, &outcome);
        text_add(out, "\n],");
        json_add_members(out, json_of_run_ending(run, &outcome));
        text_add(out, "}");
        trace_note_ending(&result, &outcome);
        outcome_free(&outcome);
    }
    text_printf(out, "\n],\"complete\":%s}\n", result.incomplete ? "false" : "true");
    return result;
}
