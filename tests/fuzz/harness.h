/* What the libFuzzer harnesses share. A harness aborts when a property fails. */
#ifndef AWAITLAB_TESTS_FUZZ_HARNESS_H
#define AWAITLAB_TESTS_FUZZ_HARNESS_H

#include "explore/outcome.h"
#include "explore/schedule.h"
#include "models/profile.h"

/* Small enough that an endless program costs a few milliseconds. */
#define HARNESS_LIMITS \
    ((Limits){.steps = 2000, .memory = 1U << 18, .output = 1U << 14, .depth = 200})

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void harness_require(bool holds, const char *failure);

/* The built-in profiles, loaded once. */
const Profiles *harness_profiles(void);

/* Requires an error exactly if the input was refused, renders the diagnostics, and frees them. */
void harness_finish_diagnostics(Diagnostics *diagnostics, const Source *source, bool accepted);

typedef struct {
    Source source;
    Program *program;
    Bytecode *bytecode; /* NULL if the text is not a valid program */
} Subject;

/* The name gives the language. */
Subject harness_compile(const char *name, const char *bytes, size_t length);
void harness_free(Subject *subject);

/* Runs as the chooser steers, on `os` unless that is NULL, and frees the chooser. The heap must be
 * sound after every action. */
Outcome harness_run(const Subject *subject, const Settings *settings, Chooser *chooser, Os *os);

#endif
