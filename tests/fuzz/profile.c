/* Any bytes as a profile file, as the value of --set, and as a file of expectations. */
#include "expect/expect.h"
#include "tests/fuzz/harness.h"

static void read_profile(const Source *source) {
    Profile profile = {0};
    Diagnostics diagnostics = {0};
    bool accepted = profile_parse(&profile, "input", source, &diagnostics);
    harness_finish_diagnostics(&diagnostics, source, accepted);
    profile_free(&profile);
}

static void read_override(const Source *source) {
    Profile profile = profile_copy(&harness_profiles()->items[0]);
    Text error = {0};
    bool accepted = profile_override(&profile, source->bytes, &error);
    harness_require(accepted == (error.length == 0), "error and verdict disagree");
    text_free(&error);
    profile_free(&profile);
}

static void read_expectations(const Source *source) {
    Expectations expectations = {0};
    Diagnostics diagnostics = {0};
    Audience everyone = {harness_profiles(), harness_profiles()};
    bool accepted = expectations_of_file(&expectations, source, everyone, &diagnostics);
    harness_finish_diagnostics(&diagnostics, source, accepted);
    expectations_free(&expectations);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source;
    source_init(&source, "input", (const char *)data, size);
    read_profile(&source);
    read_override(&source);
    read_expectations(&source);
    source_free(&source);
    return 0;
}
