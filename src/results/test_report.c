#include "results/test_report.h"

#include <inttypes.h>
#include <string.h>

#include "explore/notation.h"
#include "explore/schedule.h"
#include "models/spelling.h"
#include "render/json.h"
#include "results/output.h"

enum { WITNESS_WIDTH = 400 };

static const char *const GRADE_NAMES[] = {
    [GRADE_PASS] = "pass", [GRADE_UNDECIDED] = "undecided", [GRADE_FAIL] = "fail"};

static void add_lines(Text *out, const char *prefix, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        text_add(out, prefix);
        text_append_printable(out, text, length);
        text_add(out, "\n");
    }
}

static void add_title(Text *out, const Check *check) {
    const char *wording = text_string(&check->expectation->wording);
    text_printf(out, "expect %s%s%s", check->profile->name, *wording == ':' ? "" : " ", wording);
}

/* Appends a --set for each setting that the built-in profile named by the schedule does not have.
 */
static void add_changed_settings(Text *out, const Profile *profile) {
    Profile root = {0};
    bool has_root = profile_find(&root, profile->root);
    for (Setting each = 0; each < SETTING_COUNT; each++) {
        if (has_root &&
            settings_get(&root.settings, each) == settings_get(&profile->settings, each))
            continue;
        text_printf(out, "--set %s=", setting_info(each)->key);
        spelling_add_value(out, &profile->settings, each);
        text_add(out, " ");
    }
    profile_free(&root);
}

/* Appends the options, apart from -p, with which `run` replays the witness. None needs quotes. */
static void add_replay_options(Text *out, const TestReport *report, const Check *check) {
    if (report->entry)
        text_printf(out, "--entry %s ", report->entry);
    add_changed_settings(out, check->profile);
    text_add(out, "--schedule ");
    schedule_add_text(out, check->profile->root, &check->witness.schedule);
}

static void add_explanation(Text *out, const char *prefix, const TestReport *report,
                            const Check *check) {
    Text text = {0};
    text_add(&text, text_string(&check->reason));
    if (check->has_witness) {
        text_add(&text, ": ");
        notation_add_brief(&text, &check->witness, NULL, WITNESS_WIDTH);
        if (check->witness.ending == ENDING_ERROR && check->witness.at.line > 0)
            text_printf(&text, " at line %" PRIu32, check->witness.at.line);
        text_printf(&text, "\n%s", text_string(&check->witness.waits));
        if (check->is_prefix)
            text_add(&text, "that is only a prefix: the schedule leads this far, and the replay "
                            "goes on by default\n");
        add_replay_options(&text, report, check);
    }
    add_lines(out, prefix, text_string(&text));
    text_free(&text);
}

static void add_file_line(Text *out, const char *result, const char *path) {
    text_printf(out, "%-10s", result);
    text_append_printable(out, path, strlen(path));
}

static void add_text(Text *out, const TestReport *report, const char *path, const Checks *checks,
                     const size_t *counts, Grade worst) {
    add_file_line(out, GRADE_NAMES[worst], path);
    text_printf(out, " (%zu of %zu)\n", counts[GRADE_PASS], checks->count);
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        if (check->grade == GRADE_PASS)
            continue;
        text_printf(out, "  line %" PRIu32 ": ", check->expectation->at.line);
        add_title(out, check);
        text_add(out, "\n");
        add_explanation(out, "    ", report, check);
    }
}

/* An unescaped `#` would start a directive, and a program named "# SKIP" would pass. */
static void add_point(Text *out, TestReport *report, bool passed, const char *path,
                      const char *title) {
    Text description = {0};
    text_append_printable(&description, path, strlen(path));
    text_printf(&description, ": %s", title);
    text_printf(out, "%s %zu - ", passed ? "ok" : "not ok", ++report->points);
    for (const char *byte = description.bytes; *byte; byte++)
        text_printf(out, "%s%c", *byte == '#' || *byte == '\\' ? "\\" : "", *byte);
    text_add(out, "\n");
    text_free(&description);
}

static void add_tap(Text *out, TestReport *report, const char *path, const Checks *checks) {
    Text title = {0};
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        text_clear(&title);
        add_title(&title, check);
        add_point(out, report, check->grade == GRADE_PASS, path, title.bytes);
        add_explanation(out, "# ", report, check);
    }
    text_free(&title);
}

static json_t *json_of_witness(const TestReport *report, const Check *check) {
    Text options = {0};
    add_replay_options(&options, report, check);
    json_t *object =
        json_pack("{so sb so}", "outcome", json_of_outcome(&check->witness, check->profile->root),
                  "prefix", check->is_prefix, "replay", json_of_text(&options));
    text_free(&options);
    return object;
}

static json_t *json_of_check(const TestReport *report, const Check *check) {
    Text title = {0};
    add_title(&title, check);
    json_t *object =
        json_pack("{so sI so ss so*}", "expectation", json_of_text(&title), "line",
                  (json_int_t)check->expectation->at.line, "profile",
                  json_of_string(check->profile->name), "result", GRADE_NAMES[check->grade],
                  "reason", check->grade == GRADE_PASS ? NULL : json_of_text(&check->reason));
    if (check->has_witness)
        json_object_update_new(object, json_of_witness(report, check));
    text_free(&title);
    return object;
}

static void record(TestReport *report, const char *path, const char *result, size_t passed,
                   json_t *checks, const char *error) {
    json_array_append_new(report->results,
                          json_pack("{so ss sI sI so* so}", "file", json_of_string(path), "result",
                                    result, "passed", (json_int_t)passed, "total",
                                    (json_int_t)json_array_size(checks), "error",
                                    error ? json_of_string(error) : NULL, "checks", checks));
}

void test_report_begin(TestReport *report) {
    if (report->format == REPORT_JSON)
        report->results = json_array();
    if (report->format == REPORT_TAP)
        output_string("TAP version 13\n");
}

void test_report_checks(TestReport *report, const char *path, const Checks *checks) {
    size_t counts[GRADE_FAIL + 1] = {0};
    Grade worst = GRADE_PASS;
    for (size_t i = 0; i < checks->count; i++) {
        counts[checks->items[i].grade]++;
        worst = checks->items[i].grade > worst ? checks->items[i].grade : worst;
    }
    report->files[worst]++;

    Text out = {0};
    if (report->format == REPORT_TEXT) {
        add_text(&out, report, path, checks, counts, worst);
    } else if (report->format == REPORT_TAP) {
        add_tap(&out, report, path, checks);
    } else {
        json_t *list = json_array();
        for (size_t i = 0; i < checks->count; i++)
            json_array_append_new(list, json_of_check(report, &checks->items[i]));
        record(report, path, GRADE_NAMES[worst], counts[GRADE_PASS], list, NULL);
    }
    output_text(&out);
}

void test_report_invalid(TestReport *report, const char *path, const char *message) {
    report->invalid++;
    Text out = {0};
    if (report->format == REPORT_TEXT) {
        add_file_line(&out, "invalid", path);
        text_add(&out, "\n");
        add_lines(&out, "  ", message);
    } else if (report->format == REPORT_TAP) {
        add_point(&out, report, false, path, "invalid");
        add_lines(&out, "# ", message);
    } else {
        record(report, path, "invalid", 0, json_array(), message);
    }
    output_text(&out);
}

Status test_report_end(TestReport *report) {
    const size_t *files = report->files;
    Text out = {0};
    if (report->format == REPORT_TEXT)
        text_printf(&out, "\n%zu passed, %zu failed, %zu undecided, %zu invalid\n",
                    files[GRADE_PASS], files[GRADE_FAIL], files[GRADE_UNDECIDED], report->invalid);
    else if (report->format == REPORT_TAP)
        text_printf(&out, "1..%zu\n", report->points);
    else
        output_add_json(&out, json_pack("{so sI sI sI sI}", "files", report->results, "passed",
                                        (json_int_t)files[GRADE_PASS], "failed",
                                        (json_int_t)files[GRADE_FAIL], "undecided",
                                        (json_int_t)files[GRADE_UNDECIDED], "invalid",
                                        (json_int_t)report->invalid));
    output_text(&out);
    if (report->invalid > 0)
        return STATUS_BAD_INPUT;
    if (files[GRADE_FAIL] > 0)
        return STATUS_FAILED;
    return files[GRADE_UNDECIDED] > 0 ? STATUS_INCOMPLETE : STATUS_DONE;
}
