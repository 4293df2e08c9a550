#include "render/trace.h"

#include <inttypes.h>

#define LEVEL_NAME(constant, name, kinds) name,
const char *const level_names[LEVEL_COUNT] = {LEVELS(LEVEL_NAME)};

unsigned level_kinds(Level level) {
#define LEVEL_KINDS(constant, name, kinds) kinds,
    static const unsigned kinds[] = {LEVELS(LEVEL_KINDS)};
    return kinds[level];
}

void traced_run_free(TracedRun *run) {
    text_free(&run->label);
    schedule_free(&run->schedule);
}

void traced_run_add_schedule(Text *out, const TracedRun *run) {
    if (run->seeded) {
        text_printf(out, "seed %" PRIu64, run->seed);
    } else if (schedule_is_usual(&run->schedule)) {
        text_add(out, "the default schedule");
    } else {
        text_add(out, "schedule ");
        schedule_add_text(out, run->profile->root, &run->schedule);
    }
}

void trace_restart(const Trace *trace, const Settings *settings, Sink sink) {
    machine_set_os(trace->machine, NULL);
    machine_restart(trace->machine, settings);
    machine_set_sink(trace->machine, sink);
    if (trace->rewind)
        trace->rewind(trace->context);
}

bool trace_shows_at_once(const Event *event) {
    switch (event->rule) {
    case RULE_PRINT:
    case RULE_WARNING:
    case RULE_SCHEDULE:
    case RULE_AWAIT:
    case RULE_CHOOSE:
    case RULE_HOP:
    case RULE_CATCH_EXN:
    case RULE_THROW:
    case RULE_CLEANUP: return true;
    default: return false;
    }
}

typedef struct {
    Observer observer;
    bool unsettled;
    uint64_t steps, most_steps;
} Follower;

static void settle(Follower *follower) {
    if (follower->unsettled)
        follower->observer.settled(follower->observer.context);
    follower->unsettled = false;
}

static bool is_too_long(const Follower *follower) {
    return follower->most_steps > 0 && follower->steps > follower->most_steps;
}

static bool receive(void *context, const Event *event) {
    Follower *follower = context;
    settle(follower);
    follower->steps++;
    if (is_too_long(follower))
        return false;
    bool goes_on = follower->observer.step(follower->observer.context, event);
    follower->unsettled = goes_on && follower->observer.settled;
    if (trace_shows_at_once(event))
        settle(follower);
    return goes_on;
}

void trace_follow(const Trace *trace, const TracedRun *run, const Settings *settings,
                  Observer observer, Outcome *outcome) {
    Follower follower = {.observer = observer, .most_steps = trace->most_steps};
    Chooser chooser = {.schedule = &run->schedule,
                       .seeded = run->seeded,
                       .seed = run->seed,
                       .taken = &outcome->schedule};
    trace_restart(trace, settings, (Sink){level_kinds(trace->level), receive, &follower});
    while (observer.settled && chooser_step(&chooser, trace->machine))
        settle(&follower);
    chooser_run(&chooser, trace->machine);
    machine_set_sink(trace->machine, (Sink){0});
    outcome_finish(outcome, trace->machine);
    if (is_too_long(&follower) && outcome->limit == LIMIT_SINK)
        outcome->limit = LIMIT_OUTPUT;
    chooser_free(&chooser);
}

bool stream_flush(Stream *stream) {
    if (!stream->failed && stream->text.length > 0)
        stream->failed = !stream->write(stream->context, stream->text.bytes, stream->text.length);
    text_clear(&stream->text);
    return !stream->failed;
}

bool stream_pass(Stream *stream) {
    enum { CHUNK = 1 << 15 };
    return stream->text.length < CHUNK ? !stream->failed : stream_flush(stream);
}

void trace_note_ending(TraceResult *result, const Outcome *outcome) {
    result->ending = outcome->ending;
    result->incomplete |= outcome->ending == ENDING_LIMIT;
}

void trace_free(Trace *trace) {
    for (size_t i = 0; i < trace->runs.count; i++)
        traced_run_free(&trace->runs.items[i]);
    ARRAY_FREE(trace->runs);
    machine_destroy(trace->machine);
}
