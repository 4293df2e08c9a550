/* The structure that a reader of Trace Event JSON relies on, under every profile and level. */
#include <string.h>

#include "generate/generate.h"
#include "render/json.h"
#include "render/views.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

enum { GENERATED_PROGRAMS = 30 };

static bool collect(void *text, const char *bytes, size_t length) {
    text_append(text, bytes, length);
    return true;
}

static json_t *parse_trace(const Trace *trace) {
    Text text = {0};
    Stream stream = {.write = collect, .context = &text};
    view_perfetto(&stream, trace);
    stream_flush(&stream);
    json_t *document = json_loadb(text.bytes, text.length, JSON_REJECT_DUPLICATES, NULL);
    ck_assert_ptr_nonnull(document);
    text_free(&stream.text);
    text_free(&text);
    return document;
}

static json_int_t number_in(const json_t *record, const char *key) {
    return json_integer_value(json_object_get(record, key));
}

static char phase_of(const json_t *record) {
    return *json_string_value(json_object_get(record, "ph"));
}

typedef struct {
    bool in_poll;
    json_int_t busy_until;
} Thread;

/* On each thread, steps follow one another, and a poll holds whole steps and no other poll. */
static bool slices_nest(const json_t *records) {
    ARRAY(Thread) threads = {0};
    bool nest = true;
    size_t index;
    const json_t *record;
    json_array_foreach(records, index, record) {
        char phase = phase_of(record);
        if (!strchr("BEX", phase))
            continue;
        while (threads.count <= (size_t)number_in(record, "tid"))
            ARRAY_PUSH(threads, (Thread){0});
        Thread *thread = &threads.items[number_in(record, "tid")];
        nest &= number_in(record, "ts") >= thread->busy_until;
        thread->busy_until = number_in(record, "ts") + number_in(record, "dur");
        if (phase != 'X') {
            nest &= thread->in_poll == (phase == 'E');
            thread->in_poll = phase == 'B';
        }
    }
    for (size_t i = 0; i < threads.count; i++)
        nest &= !threads.items[i].in_poll;
    ARRAY_FREE(threads);
    return nest;
}

/* A reader drops a flow unless a slice encloses each of its ends. */
static bool is_on_a_step(const json_t *records, const json_t *flow) {
    size_t index;
    const json_t *record;
    json_array_foreach(records, index, record) {
        if (number_in(record, "ts") == number_in(flow, "ts") &&
            number_in(record, "tid") == number_in(flow, "tid") && phase_of(record) == 'X')
            return true;
    }
    return false;
}

typedef struct {
    const json_t *start, *finish;
} Flow;

/* Each flow has one start and one later finish. Flows are numbered from 1. */
static bool flows_are_whole(const json_t *records) {
    ARRAY(Flow) flows = {0};
    bool whole = true;
    size_t index;
    const json_t *record;
    json_array_foreach(records, index, record) {
        if (!strchr("sf", phase_of(record)))
            continue;
        while (flows.count <= (size_t)number_in(record, "id"))
            ARRAY_PUSH(flows, (Flow){0});
        Flow *flow = &flows.items[number_in(record, "id")];
        const json_t **end = phase_of(record) == 's' ? &flow->start : &flow->finish;
        whole &= !*end && is_on_a_step(records, record);
        *end = record;
    }
    for (size_t i = 1; i < flows.count; i++) {
        Flow flow = flows.items[i];
        whole &=
            flow.start && flow.finish && number_in(flow.start, "ts") < number_in(flow.finish, "ts");
    }
    ARRAY_FREE(flows);
    return whole;
}

static size_t count_records(const json_t *records, char phase) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(records); i++)
        count += phase_of(json_array_get(records, i)) == phase;
    return count;
}

static bool count_step(void *count, const Event *event) {
    (void)event;
    ++*(size_t *)count;
    return true;
}

static size_t count_steps(const Trace *trace, const TracedRun *traced) {
    size_t count = 0;
    Outcome outcome = {0};
    trace_follow(trace, traced, &traced->profile->settings, (Observer){count_step, NULL, &count},
                 &outcome);
    outcome_free(&outcome);
    return count;
}

static void check_run(const Trace *trace, const char *program) {
    const TracedRun *traced = trace->runs.items;
    json_t *document = parse_trace(trace);
    const json_t *records = json_object_get(document, "traceEvents");
    ck_assert_msg(slices_nest(records), "slices overlap in %s under %s", program,
                  traced->profile->name);
    ck_assert_msg(flows_are_whole(records), "a flow is broken in %s under %s", program,
                  traced->profile->name);
    ck_assert_uint_eq(count_records(records, 'X'), count_steps(trace, traced));
    json_decref(document);
}

/* Frees the sample. */
static void check_program(Sample sample, const char *name, Level level) {
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    Trace trace = {
        .bytecode = sample.bytecode,
        .level = level,
        .machine = machine_create(sample.bytecode, &profiles.items[0].settings, LIMITS_DEFAULT)};
    ARRAY_PUSH(trace.runs, (TracedRun){0});
    text_add(&trace.runs.items[0].label, "run");
    for (size_t i = 0; i < profiles.count; i++) {
        trace.runs.items[0].profile = &profiles.items[i];
        check_run(&trace, name);
    }
    trace_free(&trace);
    profiles_free(&profiles);
    sample_free(&sample);
}

TEST_REPEATED(slices_nest_and_flows_end_in_the_corpus, LEVEL_COUNT) {
    glob_t paths = sample_paths("corpus/*/*.aw");
    for (size_t i = 0; i < paths.gl_pathc; i++)
        check_program(sample_load(paths.gl_pathv[i]), paths.gl_pathv[i], (Level)_i);
    globfree(&paths);
}

TEST_REPEATED(slices_nest_and_flows_end_in_generated_programs, GENERATED_PROGRAMS) {
    Text text = {0};
    generate_program(&(GenerateOptions){.seed = (uint64_t)_i,
                                        .size = GENERATE_DEFAULT_SIZE,
                                        .features = GENERATE_EVERYTHING},
                     &text);
    check_program(sample_compile(&text), "a generated program", (Level)(_i % LEVEL_COUNT));
    text_free(&text);
}
