#include "render/json.h"

#include <errno.h>
#include <string.h>
#include <utf8proc.h>

#include "explore/schedule.h"
#include "models/bundle.h"

enum { LINES_OF_STOPPED_RUN = 1000 };

json_t *json_of_bytes(const char *bytes, size_t length) {
    json_t *string = json_stringn(bytes, length);
    if (string)
        return string;
    Text valid = {0};
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                                 (utf8proc_ssize_t)(length - at), &character);
        if (size > 0)
            text_append(&valid, bytes + at, (size_t)size);
        else
            text_add(&valid, "\uFFFD");
        at += size > 0 ? (size_t)size : 1;
    }
    string = json_stringn(text_string(&valid), valid.length);
    text_free(&valid);
    return string;
}

json_t *json_of_string(const char *string) {
    return json_of_bytes(string, strlen(string));
}

json_t *json_of_text(const Text *text) {
    return json_of_bytes(text_string(text), text->length);
}

json_t *json_of_schedule(const char *root, const Schedule *schedule) {
    Text text = {0};
    schedule_add_text(&text, root, schedule);
    json_t *string = json_of_text(&text);
    text_free(&text);
    return string;
}

static json_t *json_of_lines(const char *text) {
    json_t *lines = json_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        json_array_append_new(lines, json_of_bytes(text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

json_t *json_of_ending(const Outcome *outcome, const char *root) {
    Ending ending = outcome->ending;
    bool has_error = ending == ENDING_ERROR || ending == ENDING_UNSUPPORTED;
    json_t *object =
        json_pack("{ss so so}", "ending", ending == ENDING_NONE ? "endless" : ending_name(ending),
                  "error", has_error ? json_of_text(&outcome->error) : json_null(), "schedule",
                  json_of_schedule(root, &outcome->schedule));
    if (ending != ENDING_OK && outcome->at.line > 0)
        json_object_set_new(object, "line", json_integer(outcome->at.line));
    if (ending == ENDING_LIMIT)
        json_object_set_new(object, "limit", json_string(limit_name(outcome->limit)));
    if (ending == ENDING_DEADLOCK)
        json_object_set_new(object, "waits", json_of_lines(text_string(&outcome->waits)));
    return object;
}

json_t *json_of_outcome(const Outcome *outcome, const char *root) {
    size_t count = outcome->line_starts.count;
    size_t kept = outcome->ending == ENDING_LIMIT && count > LINES_OF_STOPPED_RUN
                      ? LINES_OF_STOPPED_RUN
                      : count;
    json_t *lines = json_array();
    for (size_t i = 0; i < kept; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        json_array_append_new(lines, json_of_bytes(line, length));
    }
    json_t *object = json_pack("{so}", "output", lines);
    if (kept < count)
        json_object_set_new(object, "lines_left_out", json_integer((json_int_t)(count - kept)));
    json_object_update_new(object, json_of_ending(outcome, root));
    return object;
}

static json_t *json_of_count(const char *digits) {
    if (!digits)
        return json_string("infinite");
    errno = 0;
    long long count = strtoll(digits, NULL, 10);
    return errno == ERANGE ? json_string(digits) : json_integer(count);
}

json_t *json_of_exploration(Exploration *exploration, size_t most, const char *root) {
    static const char *const endless_names[] = {
        [ENDLESS_NEVER] = "never", [ENDLESS_POSSIBLE] = "possible", [ENDLESS_TRAPPED] = "trapped"};
    ExploreSummary summary = exploration_summary(exploration);
    json_t *object = json_pack(
        "{sb ss* sI so ss}", "complete", summary.limit == LIMIT_NONE, "limit",
        summary.limit == LIMIT_NONE ? NULL : limit_name(summary.limit), "states",
        (json_int_t)summary.states, "count", json_of_count(exploration_count(exploration)),
        "endless", endless_names[summary.endless]);

    Outcome endless = {0};
    if (exploration_endless_run(exploration, &endless))
        json_object_set_new(object, "endless_run", json_of_outcome(&endless, root));
    outcome_free(&endless);

    Outcomes outcomes = {0};
    json_t *list = json_array();
    exploration_list(exploration, most, &outcomes);
    for (size_t i = 0; i < outcomes.count; i++)
        json_array_append_new(list, json_of_outcome(&outcomes.items[i], root));
    json_object_set_new(object, "outcomes", list);
    outcomes_free(&outcomes);
    return object;
}

json_t *json_of_diagnostics(const Diagnostics *diagnostics) {
    json_t *list = json_array();
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *each = &diagnostics->list.items[i];
        json_array_append_new(
            list, json_pack("{ss sI sI so}", "severity", severity_name(each->severity), "line",
                            (json_int_t)each->at.line, "column", (json_int_t)each->at.column,
                            "message", json_of_string(each->message)));
    }
    return list;
}

json_t *json_of_setting(const Settings *settings, Setting setting) {
    const SettingValue *values = setting_info(setting)->values;
    uint32_t value = settings_get(settings, setting);
    return values ? json_string(values[value].spelling) : json_integer(value);
}

json_t *json_of_settings(const Settings *settings) {
    json_t *object = json_object();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        json_object_set_new(object, setting_info(setting)->key, json_of_setting(settings, setting));
    for (size_t i = 0; i < BUNDLE_COUNT; i++) {
        const BundleValue *value = bundle_value_of(&bundles[i], settings);
        if (value)
            json_object_set_new(object, bundles[i].key, json_string(value->spelling));
    }
    return object;
}
