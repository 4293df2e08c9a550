#include "tests/fuzz/harness.h"

#include <stdio.h>

#include "lang/lang.h"

void harness_require(bool holds, const char *failure) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", failure);
    abort();
}

const Profiles *harness_profiles(void) {
    static Profiles profiles; /* libFuzzer passes no context */
    if (profiles.count == 0)
        profiles_add_builtins(&profiles);
    return &profiles;
}

void harness_finish_diagnostics(Diagnostics *diagnostics, const Source *source, bool accepted) {
    Text rendered = {0};
    harness_require(accepted == (diagnostics->error_count == 0), "errors and verdict disagree");
    diagnostics_render(diagnostics, source, false, &rendered);
    text_free(&rendered);
    diagnostics_free(diagnostics);
}

Subject harness_compile(const char *name, const char *bytes, size_t length) {
    Subject subject = {0};
    Diagnostics diagnostics = {0};
    source_init(&subject.source, name, bytes, length);
    subject.program = lang_parse(&subject.source, NULL, &diagnostics);
    if (subject.program)
        subject.bytecode = compile_program(subject.program, &diagnostics);
    harness_finish_diagnostics(&diagnostics, &subject.source, subject.bytecode != NULL);
    return subject;
}

void harness_free(Subject *subject) {
    bytecode_free(subject->bytecode);
    program_free(subject->program);
    source_free(&subject->source);
}

/* A limit may strike in the middle of a rule, where the counts are not yet right. */
static void check_heap(Machine *machine) {
    Text report = {0};
    if (machine_ending(machine) != ENDING_LIMIT && !machine_check_heap(machine, &report))
        harness_require(false, text_string(&report));
    text_free(&report);
}

/* What Python or JavaScript does in one step takes its library several. */
enum { LIBRARY_STEPS_FACTOR = 10 };

Outcome harness_run(const Subject *subject, const Settings *settings, Chooser *chooser, Os *os) {
    Outcome outcome = {0};
    Limits limits = HARNESS_LIMITS;
    if (program_is_foreign(subject->program))
        limits.steps *= LIBRARY_STEPS_FACTOR;
    Machine *machine = machine_create(subject->bytecode, settings, limits);
    machine_set_os(machine, os);
    machine_set_sink(machine, outcome_sink(&outcome));
    while (chooser_step(chooser, machine))
        check_heap(machine);
    if (machine_ending(machine) != ENDING_NONE)
        outcome_finish(&outcome, machine);
    machine_destroy(machine);
    chooser_free(chooser);
    return outcome;
}
