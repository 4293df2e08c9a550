#include "cli/test_report.h"

#include <inttypes.h>
#include <string.h>

#include "analyse/notation.h"
#include "cli/output.h"
#include "explore/schedule.h"
#include "render/json.h"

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

static void add_explanation(Text *out, const char *prefix, const Check *check) {
    Text text = {0};
    text_add(&text, text_string(&check->reason));
    if (check->has_witness) {
        text_add(&text, ": ");
        notation_add_brief(&text, &check->witness, NULL, WITNESS_WIDTH);
        if (check->witness.ending == ENDING_ERROR && check->witness.at.line > 0)
            text_printf(&text, " at line %" PRIu32, check->witness.at.line);
        text_printf(&text, "\n%s--schedule ", text_string(&check->witness.waits));
        schedule_add_text(&text, check->profile->root, text_string(&check->witness.schedule));
    }
    add_lines(out, prefix, text_string(&text));
    text_free(&text);
}

static void add_file_line(Text *out, const char *result, const char *path) {
    text_printf(out, "%-10s", result);
    text_append_printable(out, path, strlen(path));
}

static void add_text(Text *out, const char *path, const Checks *checks, const size_t *counts,
                     Grade worst) {
    add_file_line(out, GRADE_NAMES[worst], path);
    text_printf(out, " (%zu of %zu)\n", counts[GRADE_PASS], checks->count);
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        if (check->grade == GRADE_PASS)
            continue;
        text_printf(out, "  line %" PRIu32 ": ", check->expectation->at.line);
        add_title(out, check);
        text_add(out, "\n");
        add_explanation(out, "    ", check);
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
        add_explanation(out, "# ", check);
    }
    text_free(&title);
}

static json_t *json_of_check(const Check *check) {
    Text title = {0};
    add_title(&title, check);
    json_t *object = json_pack(
        "{so sI so ss so* so*}", "expectation", json_of_text(&title), "line",
        (json_int_t)check->expectation->at.line, "profile", json_of_string(check->profile->name),
        "result", GRADE_NAMES[check->grade], "reason",
        check->grade == GRADE_PASS ? NULL : json_of_text(&check->reason), "outcome",
        check->has_witness ? json_of_outcome(&check->witness, check->profile->root) : NULL);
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
        puts("TAP version 13");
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
        add_text(&out, path, checks, counts, worst);
    } else if (report->format == REPORT_TAP) {
        add_tap(&out, report, path, checks);
    } else {
        json_t *list = json_array();
        for (size_t i = 0; i < checks->count; i++)
            json_array_append_new(list, json_of_check(&checks->items[i]));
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
