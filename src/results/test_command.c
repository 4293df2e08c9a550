/* `test`: checks expectations over all schedules. */
#include <string.h>

#include "base/memory.h"
#include "base/supervisor.h"
#include "os/parallel.h"
#include "results/command.h"
#include "results/input.h"
#include "results/output.h"
#include "results/test_report.h"

/* Low enough that a class's endless loops and task bombs are graded in seconds. */
#define TEST_DEFAULT_OPTIONS \
    ((ExploreOptions){ \
        .limits = {.steps = 5000000, .memory = 1U << 26, .output = 1U << 22, .depth = 200000}, \
        .max_states = 50000, \
        .progress = supervisor_allows_states})

typedef struct {
    Profiles profiles, builtins;
    Audience audience;
    ExploreOptions options;
    const char *entry;
    Language language; /* by --language, or LANGUAGE_COUNT */
    Source given_text; /* by --expect */
    Expectations given;
    TestReport report;
} Tester;

static bool has_checks(const Expectations *expectations, Diagnostics *diagnostics) {
    for (size_t i = 0; i < expectations->count; i++)
        if (expectations->items[i].profiles.count > 0)
            return true;
    diagnostics_error(diagnostics, (Position){0}, "%s",
                      expectations->count > 0
                          ? "no expectation applies to these profiles"
                          : "there is no expectation, such as `// expect: A B C`");
    return false;
}

static bool load_audience(Tester *tester, const Arguments *arguments) {
    tester->audience = (Audience){&tester->profiles, &tester->profiles};
    if (!option_given(arguments, OPTION_PROFILE)) {
        profiles_add_builtins(&tester->builtins);
        tester->audience.nameable = &tester->builtins;
    }
    bool valid = input_profiles(&tester->profiles, arguments);
    for (size_t i = 0; i < tester->builtins.count && valid; i++)
        valid = input_overrides(&tester->builtins.items[i], arguments);
    return valid;
}

static bool load_given(Tester *tester, const char *path) {
    Source *source = &tester->given_text;
    if (!path)
        return true;
    if (!input_source(source, path))
        return false;
    Diagnostics diagnostics = {0};
    bool valid = expectations_of_file(&tester->given, source, tester->audience, &diagnostics) &&
                 has_checks(&tester->given, &diagnostics);
    input_report(&diagnostics, source);
    diagnostics_free(&diagnostics);
    return valid;
}

/* A program from when it is read until it is reported. */
typedef struct {
    const char *path;
    int read_error;
    bool is_valid; /* otherwise the script's diagnostics say why nothing could be checked */
    Script script;
    Profiles own_runtime; /* a view of one of the built-in profiles */
    Expectations own;
    Checks checks;
} Submission;

/* A batch is graded on all cores, and then reported in order. */
typedef struct {
    const Tester *tester;
    Submission submissions[PARALLEL_MAX_THREADS];
} Batch;

/* Without -p, an expectation that names no profile is about a Python or JavaScript file's own. */
static bool read_expectations(const Tester *tester, Submission *submission, Audience audience) {
    Script *script = &submission->script;
    for (size_t i = 0; i < tester->builtins.count && script->program->runtime; i++) {
        if (strcmp(tester->builtins.items[i].name, script->program->runtime) != 0)
            continue;
        submission->own_runtime = (Profiles){.items = &tester->builtins.items[i], .count = 1};
        audience.profiles = &submission->own_runtime;
    }
    bool is_read = tester->given.count > 0
                       ? expectations_of_file(&submission->own, &tester->given_text, audience,
                                              &script->diagnostics)
                       : expectations_of_program(&submission->own, script->program, &script->source,
                                                 audience, &script->diagnostics);
    return is_read && has_checks(&submission->own, &script->diagnostics);
}

static void grade(void *context, size_t thread, size_t index) {
    (void)thread;
    const Tester *tester = ((Batch *)context)->tester;
    Submission *submission = &((Batch *)context)->submissions[index];
    Script *script = &submission->script;
    if (tester->language != LANGUAGE_COUNT)
        script->source.language = tester->language;
    submission->is_valid = submission->read_error == 0 && script_compile(script, tester->entry) &&
                           read_expectations(tester, submission, tester->audience);
    if (submission->is_valid)
        expectations_check(&submission->checks, &submission->own, script->bytecode,
                           &tester->options);
}

/* Frees the submission. */
static void report(TestReport *results, Submission *submission) {
    Script *script = &submission->script;
    Text message = {0};
    if (submission->read_error != 0)
        text_printf(&message, "cannot read %s: %s", submission->path,
                    strerror(submission->read_error));
    else if (!submission->is_valid)
        diagnostics_render(&script->diagnostics, &script->source, false, &message);
    if (submission->is_valid)
        test_report_checks(results, script->source.name, &submission->checks);
    else
        test_report_invalid(results, submission->path, text_string(&message));
    text_free(&message);
    checks_free(&submission->checks);
    expectations_free(&submission->own);
    script_free(script);
}

static void test_files(Tester *tester, const Paths *paths) {
    for (size_t done = 0; done < paths->count && !output_has_failed();) {
        Batch batch = {.tester = tester};
        size_t count = 0;
        for (; count < COUNT_OF(batch.submissions) && done < paths->count; count++) {
            Submission *submission = &batch.submissions[count];
            submission->path = paths->items[done++];
            submission->read_error = client()->read(&submission->script.source, submission->path);
        }
        parallel_for(count, grade, &batch);
        for (size_t i = 0; i < count; i++)
            report(&tester->report, &batch.submissions[i]);
    }
}

static bool read_format(ReportFormat *format, const Arguments *arguments) {
    static const char *const names[] = {
        [REPORT_TEXT] = "text", [REPORT_TAP] = "tap", [REPORT_JSON] = "json"};
    size_t chosen = option_given(arguments, OPTION_JSON) ? REPORT_JSON : REPORT_TEXT;
    bool valid = options_exclude(arguments, OPTION_JSON, OPTION_FORMAT) &&
                 option_choice(arguments, OPTION_FORMAT, names, COUNT_OF(names), &chosen);
    *format = (ReportFormat)chosen;
    return valid;
}

static Status test_main(const Arguments *arguments) {
    Tester tester = {.options = TEST_DEFAULT_OPTIONS,
                     .entry = option_text(arguments, OPTION_ENTRY),
                     .language = LANGUAGE_COUNT};
    tester.report.entry = tester.entry;
    Paths paths = {0};
    Status status = STATUS_BAD_INPUT;
    if (load_audience(&tester, arguments) && input_search_limits(&tester.options, arguments) &&
        read_format(&tester.report.format, arguments) &&
        load_given(&tester, option_text(arguments, OPTION_EXPECT)) &&
        input_language(&tester.language, arguments) &&
        client()->find_programs(&paths, &arguments->operands,
                                tester.language == LANGUAGE_COUNT ? LANGUAGE_AWAITLAB
                                                                  : tester.language)) {
        test_report_begin(&tester.report);
        test_files(&tester, &paths);
        status = test_report_end(&tester.report);
    }
    paths_free(&paths);
    expectations_free(&tester.given);
    source_free(&tester.given_text);
    profiles_free(&tester.profiles);
    profiles_free(&tester.builtins);
    return status;
}

const Command test_command = {
    .name = "test",
    .usage = "FILE...",
    .summary = "check programs against expectations, over all schedules",
    .details = "Checks the expectations in each program's comments, or those in the file that "
               "--expect gives. A folder stands for every .aw file under it, or every file of the "
               "--language.\n\n"
               "  // expect asyncio, tokio: A C\n"
               "  // expect smol: C | A C\n"
               "  // expect never: ... B ... A ...\n"
               "  // expect no deadlock\n\n"
               "Before a colon may stand: exactly, always, may, never, usually, ends with. These "
               "stand alone: no deadlock, no error, no failed assert, no endless run, endless.\n\n"
               "Formats: text, tap, json.",
    .options = TAKES_PROFILE | TAKES_PROGRAM | TAKES(EXPECT) | TAKES(FORMAT) | TAKES(JSON) |
               TAKES(OUT) | TAKES_SEARCH_LIMITS,
    .operands = OPERANDS_PROGRAM,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = test_main,
};
