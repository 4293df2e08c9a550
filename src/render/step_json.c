#include "render/step_json.h"

#include <inttypes.h>

#include "render/label.h"
#include "render/words.h"

/* Empties the text. */
static json_t *json_taking(Text *text) {
    json_t *string = json_of_text(text);
    text_free(text);
    return string;
}

static json_t *json_of_id(uint32_t id) {
    return id == NO_STRAND ? json_null() : json_integer(id);
}

static json_t *json_of_party(Party party) {
    if (!party.name)
        return json_null();
    return json_pack("{so so ss}", "id", json_of_id(party.id), "task", json_of_id(party.task),
                     "name", party.name);
}

json_t *json_of_party_label(Party party) {
    Text label = {0};
    words_add_party(&label, party);
    return json_taking(&label);
}

static json_t *json_of_answer(const Event *event, Decision decision, uint32_t value) {
    Setting setting = decision_info(decision)->setting;
    Text spelling = {0};
    Text sentence = {0};
    words_add_value(&spelling, setting, value);
    event_add_sentence(&sentence, event, decision);
    return json_pack("{ss sb so so}", "setting", setting_info(setting)->key, "dimension",
                     (int)setting < DIMENSION_COUNT, "value", json_taking(&spelling), "sentence",
                     json_taking(&sentence));
}

json_t *json_of_decision(const Event *event, const Settings *settings) {
    Decision decision = event->decision;
    json_t *answer =
        json_of_answer(event, decision, settings_get(settings, decision_info(decision)->setting));
    json_t *others = json_array();
    for (Decision other = NO_DECISION;
         (other = words_next_alternative(decision, other, settings)) != NO_DECISION;)
        json_array_append_new(others, json_of_answer(event, other, decision_info(other)->value));
    json_object_set_new(answer, "otherwise", others);
    return answer;
}

json_t *json_of_step(const Event *event, uint64_t number, const Settings *settings) {
    Text phrase = {0};
    words_add_phrase(&phrase, event);
    json_t *step = json_pack("{sI sI ss so}", "step", (json_int_t)number, "time_ns",
                             (json_int_t)time_in_nanoseconds(event->time), "rule",
                             rule_info(event->rule)->name, "phrase", json_taking(&phrase));
    if (event->actor.name)
        json_object_set_new(step, "actor", json_of_party(event->actor));
    if (event->subject.name)
        json_object_set_new(step, "subject", json_of_party(event->subject));
    if (event->worker != NO_WORKER)
        json_object_set_new(step, "worker", json_integer(event->worker));
    if (event->at.line > 0) {
        json_object_set_new(step, "function", json_string(event->function));
        json_object_set_new(step, "line", json_integer(event->at.line));
        json_object_set_new(step, "column", json_integer(event->at.column));
    }
    if (event->text_length > 0 || event->rule == RULE_PRINT)
        json_object_set_new(step, "text", json_of_bytes(event->text, event->text_length));
    if (event->inserted)
        json_object_set_new(step, "inserted", json_true());
    if (event->decision != NO_DECISION)
        json_object_set_new(step, "decision", json_of_decision(event, settings));
    return step;
}

json_t *json_of_run(const TracedRun *run) {
    json_t *settings = json_of_settings(&run->profile->settings);
    Text label = {0};
    label_add(&label, run, SIZE_MAX);
    return json_pack("{so so so so}", "profile", json_of_string(run->profile->name), "label",
                     json_taking(&label), "changes", json_of_changes(run->profile), "settings",
                     settings);
}

json_t *json_of_run_ending(const TracedRun *run, const Outcome *outcome) {
    json_t *ending = json_of_ending(outcome, run->profile->root);
    if (run->seeded) {
        Text seed = {0}; /* a string, since it may need all 64 bits */
        text_printf(&seed, "%" PRIu64, run->seed);
        json_object_set_new(ending, "schedule", json_null());
        json_object_set_new(ending, "seed", json_taking(&seed));
    }
    return ending;
}

json_t *json_of_trace(const Trace *trace) {
    return json_pack("{ss si so so ss}", "format", "awaitlab-trace", "version", TRACE_JSON_VERSION,
                     "file", json_of_string(trace->source->name), "source",
                     json_of_bytes(trace->source->bytes, trace->source->length), "level",
                     level_names[trace->level]);
}

static int append(const char *bytes, size_t length, void *text) {
    text_append(text, bytes, length);
    return 0;
}

static void add_with(Text *out, json_t *value, size_t flags) {
    json_dump_callback(value, append, out, JSON_ENCODE_ANY | JSON_COMPACT | flags);
    json_decref(value);
}

void json_add(Text *out, json_t *value) {
    add_with(out, value, 0);
}

void json_add_members(Text *out, json_t *object) {
    add_with(out, object, JSON_EMBED);
}
