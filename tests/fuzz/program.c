/* Any bytes as a program: the front end and the compiler, then its expectations and a
 * short run. */
#include "expect/expect.h"
#include "tests/fuzz/harness.h"

/* The build sets it for the harnesses of the readers. */
#ifndef INPUT_NAME
#define INPUT_NAME "input.aw"
#endif

static void read_expectations(const Subject *subject) {
    Expectations expectations = {0};
    Diagnostics diagnostics = {0};
    Audience everyone = {harness_profiles(), harness_profiles()};
    bool accepted = expectations_of_program(&expectations, subject->program, &subject->source,
                                            everyone, &diagnostics);
    harness_finish_diagnostics(&diagnostics, &subject->source, accepted);
    expectations_free(&expectations);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Subject subject = harness_compile(INPUT_NAME, (const char *)data, size);
    if (subject.bytecode) {
        const Profile *profile = &harness_profiles()->items[size % harness_profiles()->count];
        Chooser chooser = {.seeded = true, .seed = size};
        Outcome outcome = harness_run(&subject, &profile->settings, &chooser, NULL);
        outcome_free(&outcome);
        read_expectations(&subject);
    }
    harness_free(&subject);
    return 0;
}
