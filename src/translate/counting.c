/* Asks the model whether a program relies on counted references, which some targets lack. */
#include "explore/outcome.h"
#include "models/profile.h"
#include "translate/translator.h"

enum { MOST_STEPS = 10000000 };

static Outcome usual_outcome(const Bytecode *bytecode, const Settings *settings, bool keeps_ends) {
    Limits limits = LIMITS_DEFAULT;
    limits.steps = MOST_STEPS;
    Outcome outcome = {0};
    Machine *machine = machine_create(bytecode, settings, limits);
    machine_set_keeps_ends(machine, keeps_ends);
    outcome_of_run(&outcome, machine);
    machine_destroy(machine);
    return outcome;
}

static bool outcomes_differ(const Bytecode *bytecode, const Settings *settings) {
    Outcome counted = usual_outcome(bytecode, settings, false);
    Outcome kept = usual_outcome(bytecode, settings, true);
    bool differ = counted.ending != ENDING_LIMIT && !outcome_equal(&counted, &kept);
    outcome_free(&counted);
    outcome_free(&kept);
    return differ;
}

bool counting_matters(const Program *program, const char *profile_name) {
    Diagnostics diagnostics = {0};
    Profile profile = {0};
    Bytecode *bytecode = compile_program(program, &diagnostics);
    bool matters = bytecode && profile_find(&profile, profile_name) &&
                   outcomes_differ(bytecode, &profile.settings);
    profile_free(&profile);
    bytecode_free(bytecode);
    diagnostics_free(&diagnostics);
    return matters;
}
