/* The results of `test`, as text, TAP or JSON. Text and TAP are written a program at a time. */
#ifndef AWAITLAB_RESULTS_TEST_REPORT_H
#define AWAITLAB_RESULTS_TEST_REPORT_H

#include <jansson.h>

#include "expect/expect.h"
#include "results/command.h"

typedef enum { REPORT_TEXT, REPORT_TAP, REPORT_JSON } ReportFormat;

/* Set the first two fields, and zero the rest. */
typedef struct {
    ReportFormat format;
    const char *entry;            /* as --entry gave it, or NULL */
    size_t files[GRADE_FAIL + 1]; /* by their worst grade */
    size_t invalid;               /* programs that could not be checked */
    size_t points;                /* of TAP, so far */
    json_t *results;
} TestReport;

void test_report_begin(TestReport *report);
void test_report_checks(TestReport *report, const char *path, const Checks *checks);

/* A program that could not be checked. The message may have several lines. */
void test_report_invalid(TestReport *report, const char *path, const char *message);

Status test_report_end(TestReport *report);

#endif
