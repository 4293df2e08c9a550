#include "explore/chance.h"

#include "base/random.h"

enum { RUNS = 256, PERCENT_STEP = 5 };

/* The first coins of a run spell its number, so that the runs try each way of those equally often.
 * That makes the share exact for a short program. */
typedef struct {
    uint32_t number, ways_left;
    uint64_t random;
} Coins;

static uint32_t toss(Coins *coins, uint32_t sides) {
    if (coins->ways_left % sides != 0)
        return (uint32_t)(random_next(&coins->random) % sides);
    uint32_t side = coins->number % sides;
    coins->number /= sides;
    coins->ways_left /= sides;
    return side;
}

/* Returns whether it tossed any coin. */
static bool run_with_tosses(Machine *machine, Coins coins, Outcome *outcome) {
    Actions actions = {0};
    bool has_tossed = false;
    machine_set_sink(machine, outcome_sink(outcome));
    while (!machine_ending(machine)) {
        machine_actions(machine, &actions, 1);
        uint32_t sides = machine_sides_of_coin(machine, actions.items[0]);
        actions.items[0].option += toss(&coins, sides);
        has_tossed |= sides > 1;
        machine_apply(machine, actions.items[0]);
    }
    outcome_finish(outcome, machine);
    ARRAY_FREE(actions);
    return has_tossed;
}

Chance chance_of_passing(const Bytecode *bytecode, const Settings *settings, Limits limits,
                         OutcomeTest *passes, const void *context) {
    Chance chance = {0};
    Machine *machine = machine_create(bytecode, settings, limits);
    for (bool goes_on = machine_has_coins(machine); goes_on && chance.runs < RUNS;) {
        Outcome outcome = {0};
        goes_on = run_with_tosses(machine, (Coins){chance.runs, RUNS, chance.runs}, &outcome) &&
                  outcome.ending != ENDING_LIMIT;
        chance.runs += goes_on;
        chance.hits += goes_on && passes(context, &outcome);
        limits.steps -= machine_steps(machine);
        machine_set_steps(machine, limits.steps);
        machine_restart(machine, settings);
        outcome_free(&outcome);
    }
    machine_destroy(machine);
    return chance;
}

static bool is_same(const void *wanted, const Outcome *outcome) {
    return outcome_equal(wanted, outcome);
}

Chance chance_of_outcome(const Bytecode *bytecode, const Settings *settings, Limits limits,
                         const Outcome *outcome) {
    return chance_of_passing(bytecode, settings, limits, is_same, outcome);
}

uint32_t chance_in_percent(Chance chance) {
    return (100 * chance.hits / chance.runs + PERCENT_STEP / 2) / PERCENT_STEP * PERCENT_STEP;
}

void chance_add_text(Text *out, Chance chance) {
    uint32_t percent = chance_in_percent(chance);
    text_printf(out, "%s %u%% of runs", percent ? "about" : "fewer than",
                percent ? percent : PERCENT_STEP);
}
