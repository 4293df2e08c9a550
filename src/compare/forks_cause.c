/*
 * The cause of a fork. blame.h judges two designs at a time, and a fork may have many runs. So this
 * file gives it a test, asks it about pairs, and gathers the runs into branches by the answers.
 */
#include <string.h>

#include "base/bits.h"
#include "compare/blame_step.h"
#include "compare/forks_builder.h"

enum { STEPS_SEARCHED = 64 };

static uint64_t way_from(const Builder *builder, const Route *route, uint64_t fork) {
    const Landmark *way = forks_way(builder, route, fork);
    return way ? way->key : 0;
}

static const Settings *settings_of(const Builder *builder, size_t run) {
    return builder->forks->paths[run].settings;
}

/* The route of the usual run under these settings. It lasts until the next call. */
static const Route *usual_route(Builder *builder, const Settings *settings) {
    Experiments *known = builder->experiments;
    Experiment made = {.settings = *settings, .grain = builder->detail.grain};
    for (size_t i = 0; i < known->count; i++)
        if (known->items[i].grain == made.grain &&
            memcmp(&known->items[i].settings, settings, sizeof *settings) == 0)
            return &known->items[i].route;
    Path path = {.settings = settings};
    builder->forks->record(builder->forks->context, &path);
    path_find_route(&path, made.grain, &made.route);
    path_free(&path);
    ARRAY_PUSH(*known, made);
    return &ARRAY_LAST(*known).route;
}

/* Whether the run leaves the fork as it would on its usual schedule. */
static bool goes_by_design(Builder *builder, size_t run, uint64_t fork) {
    return builder->forks->paths[run].is_usual ||
           way_from(builder, usual_route(builder, settings_of(builder, run)), fork) ==
               way_from(builder, &builder->routes[run], fork);
}

/* One way out of a fork: the context of the two tests below. */
typedef struct {
    Builder *builder;
    uint64_t fork, way;
} Exit;

static bool leaves_another_way(Inquiry *inquiry, const Settings *mixed) {
    const Exit *own = inquiry->context;
    uint64_t way = way_from(own->builder, usual_route(own->builder, mixed), own->fork);
    return way != 0 && way != own->way;
}

static bool ends_that_way(Inquiry *inquiry, const Settings *mixed) {
    const Exit *wanted = inquiry->context;
    const Route *route = usual_route(wanted->builder, mixed);
    return ARRAY_LAST(*route).key == wanted->way;
}

/* Whether one of the runs, given the others' value for the setting, leaves the fork another way. */
static bool turns(Builder *builder, uint64_t fork, Setting setting, RunSet runs, RunSet others) {
    FOR_EACH_RUN(run, runs) {
        Exit own = {builder, fork, way_from(builder, &builder->routes[run], fork)};
        Inquiry inquiry = {settings_of(builder, run), settings_of(builder, first_run(others)),
                           leaves_another_way, &own, 0};
        if (blame_suspects(&inquiry) & SETTING_BIT(setting) && goes_by_design(builder, run, fork) &&
            blame_is_enough(&inquiry, SETTING_BIT(setting)))
            return true;
    }
    return false;
}

/* If just two runs go from the fork straight to their outcomes, it shows the very difference that
 * `why` explains. Returns the setting that alone gives the first the outcome of the second, if
 * there is one; of several, the one that `why` prefers. */
static SettingSet cause_of_outcomes(Builder *builder, uint64_t fork, RunSet runs) {
    if (bits_count(runs) != 2)
        return 0;
    FOR_EACH_RUN(run, runs) {
        const Route *route = &builder->routes[run];
        if (!builder->forks->paths[run].is_usual ||
            history_is_cut(&builder->forks->paths[run].history) ||
            forks_way(builder, route, fork) != &ARRAY_LAST(*route))
            return 0;
    }
    size_t second = first_run(runs & (runs - 1));
    Exit wanted = {builder, fork, ARRAY_LAST(builder->routes[second]).key};
    Inquiry inquiry = {settings_of(builder, first_run(runs)), settings_of(builder, second),
                       ends_that_way, &wanted, 0};
    return blame_of_size(&inquiry, 1);
}

/* Puts runs with equal marks in one set. */
static Partition partition_by(const uint64_t *marks, RunSet runs) {
    Partition partition = {0};
    FOR_EACH_RUN(run, runs) {
        size_t set = 0;
        while (set < partition.count && marks[first_run(partition.sets[set])] != marks[run])
            set++;
        partition.sets[set] |= (RunSet)1 << run;
        partition.count += set == partition.count;
    }
    return partition;
}

static Partition partition_by_way(const Builder *builder, uint64_t fork, RunSet runs) {
    uint64_t ways[FORKS_MOST_RUNS] = {0};
    FOR_EACH_RUN(run, runs) {
        ways[run] = way_from(builder, &builder->routes[run], fork);
    }
    return partition_by(ways, runs);
}

static size_t moment_of(const Builder *builder, uint64_t fork, size_t run) {
    const Route *route = &builder->routes[run];
    return route->items[route_find(route, fork)].moment;
}

/* What the run decides when it consults the setting on its way out of the fork, or NO_DECISION. */
static Decision answer_of(const Builder *builder, uint64_t fork, size_t run, Setting setting) {
    const History *history = &builder->forks->paths[run].history;
    size_t start = moment_of(builder, fork, run);
    size_t step = blame_first_step(history, setting, start, start + STEPS_SEARCHED);
    bool is_on_the_way = step <= forks_way(builder, &builder->routes[run], fork)->moment;
    return is_on_the_way ? history->moments.items[step].event.decision : NO_DECISION;
}

/* Groups the runs by their value for the setting. Runs with one value are still kept apart if a
 * trait that refines the setting makes them decide differently. */
static Partition partition_by_answer(const Builder *builder, uint64_t fork, RunSet runs,
                                     Setting setting) {
    uint64_t answers[FORKS_MOST_RUNS] = {0};
    FOR_EACH_RUN(run, runs) {
        Decision answer = answer_of(builder, fork, run, setting);
        bool is_refined = answer != NO_DECISION && decision_info(answer)->setting != setting;
        answers[run] = (uint64_t)settings_get(settings_of(builder, run), setting) << 32 |
                       (is_refined ? answer : NO_DECISION);
    }
    return partition_by(answers, runs);
}

/* Whether two groups of runs belong on different branches. Sets `*is_proved` if an experiment shows
 * that the setting itself makes the difference. */
static bool are_told_apart(Builder *builder, uint64_t fork, Setting setting, RunSet a, RunSet b,
                           bool *is_proved) {
    if (partition_by_way(builder, fork, a | b).count == 1)
        return false;
    if (settings_get(settings_of(builder, first_run(a)), setting) ==
        settings_get(settings_of(builder, first_run(b)), setting))
        return partition_by_way(builder, fork, a).count == 1 &&
               partition_by_way(builder, fork, b).count == 1;
    bool differ = turns(builder, fork, setting, a, b) || turns(builder, fork, setting, b, a);
    *is_proved |= differ;
    return differ;
}

/* Adds a set, and joins with it those that it overlaps. */
static void unite(Partition *partition, RunSet runs) {
    size_t kept = 0;
    for (size_t i = 0; i < partition->count; i++) {
        if (partition->sets[i] & runs)
            runs |= partition->sets[i];
        else
            partition->sets[kept++] = partition->sets[i];
    }
    partition->sets[kept] = runs;
    partition->count = kept + 1;
}

/* Runs that answer alike always share a branch, and a later fork explains how they differ. */
static bool split_by_setting(Builder *builder, uint64_t fork, RunSet runs, Setting setting,
                             Partition *branches) {
    Partition answers = partition_by_answer(builder, fork, runs, setting);
    bool is_proved = false;
    branches->count = 0;
    for (size_t i = 0; i < answers.count; i++) {
        RunSet joined = answers.sets[i];
        for (size_t j = 0; j < i; j++)
            if (!are_told_apart(builder, fork, setting, answers.sets[i], answers.sets[j],
                                &is_proved))
                joined |= answers.sets[j];
        unite(branches, joined);
    }
    return is_proved && branches->count > 1;
}

/* The settings that the runs consult so many steps after the fork. Extent counts as consulted at
 * once, because it was decided at each earlier spawn. */
static SettingSet consulted_after(const Builder *builder, uint64_t fork, RunSet runs,
                                  size_t steps) {
    SettingSet consulted = steps == 1 ? SETTING_BIT(SETTING_EXTENT) : 0;
    FOR_EACH_RUN(run, runs) {
        const History *history = &builder->forks->paths[run].history;
        size_t moment = moment_of(builder, fork, run) + steps;
        if (moment < history->moments.count)
            consulted |= blame_consulted(&history->moments.items[moment].event);
    }
    return consulted;
}

static Cause first_to_split(Builder *builder, uint64_t fork, RunSet runs, SettingSet suspects,
                            Partition *branches) {
    for (Setting setting = 0; suspects >> setting; setting++)
        if (suspects & SETTING_BIT(setting) &&
            split_by_setting(builder, fork, runs, setting, branches))
            return (Cause)setting;
    return CAUSE_NONE;
}

/* One setting often matters only because of another, so the first to be consulted is tried first.
 */
Cause forks_cause(Builder *builder, uint64_t fork, RunSet runs, Partition *branches) {
    SettingSet tried = cause_of_outcomes(builder, fork, runs);
    Cause cause = first_to_split(builder, fork, runs, tried, branches);
    for (size_t steps = 0; steps <= STEPS_SEARCHED && cause == CAUSE_NONE; steps++) {
        SettingSet suspects = steps < STEPS_SEARCHED ? consulted_after(builder, fork, runs, steps)
                                                     : bits_below(SETTING_COUNT);
        cause = first_to_split(builder, fork, runs, suspects & ~tried, branches);
        tried |= suspects;
    }
    if (cause != CAUSE_NONE)
        return cause;
    *branches = partition_by_way(builder, fork, runs);
    FOR_EACH_RUN(run, runs) {
        if (!goes_by_design(builder, run, fork))
            return CAUSE_SCHEDULE;
    }
    return CAUSE_SEVERAL;
}
