/*
 * Trace Event JSON: a process for each run, a thread for each strand and a slice for each poll.
 * An arrow runs from the step that spawns, cancels or wakes a strand to its next poll, or to its
 * next step at a level that has no polls.
 * A single step takes no time in the machine, so each step is drawn a little after the last.
 */
#include <inttypes.h>

#include "render/step_json.h"
#include "render/views.h"
#include "render/words.h"

enum { STEP_MICROSECONDS = 10000, NANOSECONDS_PER_MICROSECOND = 1000 };

/* A place in the picture. Thread 0 is the runtime's, and strand n has thread n + 1. */
typedef struct {
    uint32_t thread;
    json_int_t clock;
} Spot;

typedef struct {
    bool named, polled;
    bool has_cause; /* a step has spawned, cancelled or woken it since it last ran */
    Spot cause;
} Thread;

typedef struct {
    Stream *stream;
    const Settings *settings;
    bool shows_polls, has_written;
    uint64_t flows;

    json_int_t process, clock, lag;
    uint64_t steps;
    ARRAY(Thread) threads;
} Writer;

static uint32_t thread_number(Party party) {
    return party.id == NO_STRAND ? 0 : party.id + 1;
}

/* Takes over `more`, an object with the record's other members and perhaps another time. */
static void add_record(Writer *writer, const char *phase, uint32_t thread, json_t *more) {
    json_t *record = json_pack("{ss sI sI sI}", "ph", phase, "pid", writer->process, "tid",
                               (json_int_t)thread, "ts", writer->clock);
    json_object_update_new(record, more);
    text_add(&writer->stream->text, writer->has_written ? ",\n" : "\n");
    json_add(&writer->stream->text, record);
    writer->has_written = true;
}

static void add_name(Writer *writer, const char *what, uint32_t thread, json_t *name) {
    add_record(writer, "M", thread, json_pack("{ss s{so}}", "name", what, "args", "name", name));
}

static Thread *thread_of(Writer *writer, Party party) {
    uint32_t number = thread_number(party);
    while (writer->threads.count <= number)
        ARRAY_PUSH(writer->threads, (Thread){0});
    Thread *thread = &writer->threads.items[number];
    if (!thread->named)
        add_name(writer, "thread_name", number,
                 number ? json_of_party_label(party) : json_string("the runtime"));
    thread->named = true;
    return thread;
}

static void add_flow_end(Writer *writer, const char *phase, Spot spot) {
    add_record(writer, phase, spot.thread,
               json_pack("{sI ss ss sI ss}", "ts", spot.clock, "name", "leads to", "cat", "flow",
                         "id", (json_int_t)writer->flows, "bp", "e"));
}

/* A strand may never run again, so an arrow is written only once both of its ends are known.
 * The format lets records come in any order of time. */
static void add_flow(Writer *writer, Spot from, Spot to) {
    writer->flows++;
    add_flow_end(writer, "s", from);
    add_flow_end(writer, "f", to);
}

static void end_poll(Writer *writer, uint32_t number) {
    if (writer->threads.items[number].polled)
        add_record(writer, "E", number, json_object());
    writer->threads.items[number].polled = false;
}

static void add_slice(Writer *writer, const Event *event) {
    json_t *step = json_of_step(event, writer->steps, writer->settings);
    add_record(writer, "X", thread_number(event->actor),
               json_pack("{sO ss si so}", "name", json_object_get(step, "phrase"), "cat",
                         event->inserted ? "inserted" : "step", "dur", STEP_MICROSECONDS, "args",
                         step));
}

static void note_cause(Writer *writer, const Event *event, Spot here) {
    bool makes_ready = event->rule == RULE_SPAWN || event->rule == RULE_ASYNC_APP ||
                       event->rule == RULE_WAKE || event->rule == RULE_CANCEL;
    if (!makes_ready || event->subject.id == NO_STRAND)
        return;
    Thread *subject = thread_of(writer, event->subject);
    if (!subject->has_cause)
        subject->cause = here;
    subject->has_cause = true;
}

static bool add_step(void *context, const Event *event) {
    Writer *writer = context;
    Thread *actor = thread_of(writer, event->actor);
    writer->steps++;
    writer->clock = time_in_nanoseconds(event->time) / NANOSECONDS_PER_MICROSECOND + writer->lag;
    writer->lag += STEP_MICROSECONDS;
    Spot here = {thread_number(event->actor), writer->clock};
    bool begins = event->rule == RULE_SCHEDULE && !actor->polled;
    if (begins)
        add_record(writer, "B", here.thread, json_pack("{ss ss}", "name", "poll", "cat", "poll"));
    actor->polled |= begins;
    add_slice(writer, event);
    if (actor->has_cause && (begins || !writer->shows_polls)) {
        add_flow(writer, actor->cause, here);
        actor->has_cause = false;
    }
    note_cause(writer, event, here);

    writer->clock += STEP_MICROSECONDS;
    if (event->rule == RULE_SUSPEND || event->rule == RULE_TASK_DONE)
        end_poll(writer, here.thread);
    return stream_pass(writer->stream);
}

TraceResult view_perfetto(Stream *stream, const Trace *trace) {
    TraceResult result = {0};
    Writer writer = {.stream = stream,
                     .shows_polls = level_kinds(trace->level) & EVENTS_SCHEDULING};
    json_t *runs = json_array();
    text_add(&stream->text, "{\"traceEvents\":[");
    for (size_t i = 0; i < trace->runs.count; i++) {
        const TracedRun *run = &trace->runs.items[i];
        Outcome outcome = {0};
        writer.settings = &run->profile->settings;
        writer.process++;
        writer.clock = writer.lag = 0;
        writer.steps = writer.threads.count = 0;
        json_t *summary = json_of_run(run);
        add_name(&writer, "process_name", 0, json_incref(json_object_get(summary, "label")));
        trace_follow(trace, run, writer.settings, (Observer){add_step, NULL, &writer}, &outcome);
        for (uint32_t number = 0; number < writer.threads.count; number++)
            end_poll(&writer, number);
        json_object_update_new(summary, json_of_run_ending(run, &outcome));
        json_array_append_new(runs, summary);
        trace_note_ending(&result, &outcome);
        outcome_free(&outcome);
    }
    text_add(&stream->text, "\n],\"otherData\":");
    json_add(&stream->text, json_pack("{si sb so}", "version", TRACE_JSON_VERSION, "complete",
                                      !result.incomplete, "runs", runs));
    text_add(&stream->text, "}\n");
    ARRAY_FREE(writer.threads);
    return result;
}
