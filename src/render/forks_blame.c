/*
 * A fork's cause is found by experiment: a setting is to blame if a run that is given another's
 * value for it comes to the same fork, and leaves it another way.
 */
#include "render/forks_builder.h"

enum { STEPS_SEARCHED = 64 };

static uint64_t way_from(const Builder *builder, const Route *route, uint64_t fork) {
    const Landmark *way = forks_way(builder, route, fork);
    return way ? way->key : 0;
}

static const Settings *settings_of(const Builder *builder, size_t run) {
    return &builder->forks->trace->courses.items[run].profile->settings;
}

/* The result lasts until the next call. */
static const Route *experiment(Builder *builder, size_t run, Setting setting, uint32_t value) {
    for (size_t i = 0; i < builder->experiments.count; i++) {
        const Experiment *known = &builder->experiments.items[i];
        if (known->run == run && known->setting == setting && known->value == value)
            return &known->route;
    }
    Experiment made = {.run = run, .setting = setting, .value = value};
    Settings settings = *settings_of(builder, run);
    Path path = {0};
    settings_set(&settings, setting, value);
    path_record(&path, builder->forks->trace, &(TracedRun){0}, &settings, false);
    path_find_route(&path, builder->detail.grain, &made.route);
    path_free(&path);
    ARRAY_PUSH(builder->experiments, made);
    return &ARRAY_LAST(builder->experiments).route;
}

/* Whether the run leaves the fork as it would on its usual schedule. */
static bool goes_by_design(Builder *builder, size_t run, uint64_t fork) {
    const TracedRun *course = &builder->forks->trace->courses.items[run];
    if (!course->seeded && schedule_is_usual(&course->schedule))
        return true;
    const Route *usual = experiment(builder, run, 0, settings_get(settings_of(builder, run), 0));
    return way_from(builder, usual, fork) == way_from(builder, &builder->routes[run], fork);
}

static bool turns(Builder *builder, uint64_t fork, Setting setting, RunSet runs, RunSet others) {
    const Settings *other = settings_of(builder, first_run(others));
    FOR_EACH_RUN(run, runs) {
        if (!settings_apply(other, setting) || !goes_by_design(builder, run, fork))
            continue;
        const Route *changed = experiment(builder, run, setting, settings_get(other, setting));
        uint64_t way = way_from(builder, changed, fork);
        if (way != 0 && way != way_from(builder, &builder->routes[run], fork))
            return true;
    }
    return false;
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

/* How many steps after the fork the run first consults the setting; at most STEPS_SEARCHED. */
static size_t find_consultation(const Builder *builder, uint64_t fork, size_t run, Setting setting,
                                Decision *answer) {
    const Route *route = &builder->routes[run];
    const History *history = &builder->forks->paths[run].history;
    size_t start = route->items[route_find(route, fork)].moment;
    *answer = NO_DECISION;
    for (size_t i = 0; i < STEPS_SEARCHED && start + i < history->moments.count; i++) {
        const Event *event = &history->moments.items[start + i].event;
        if (!path_consults(event, setting))
            continue;
        if (start + i <= forks_way(builder, route, fork)->moment)
            *answer = event->decision;
        return i;
    }
    return STEPS_SEARCHED;
}

/* One value may give several answers, where a trait refines it. */
static Partition partition_by_answer(const Builder *builder, uint64_t fork, RunSet runs,
                                     Setting setting) {
    uint64_t answers[FORKS_MOST_RUNS] = {0};
    FOR_EACH_RUN(run, runs) {
        Decision answer;
        find_consultation(builder, fork, run, setting, &answer);
        bool is_refined = answer != NO_DECISION && decision_info(answer)->setting != setting;
        answers[run] = (uint64_t)settings_get(settings_of(builder, run), setting) << 32 |
                       (is_refined ? answer : NO_DECISION);
    }
    return partition_by(answers, runs);
}

/* Sets `*is_proved` if the setting itself makes the difference between the two. */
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

typedef struct {
    size_t distance; /* in steps, from the fork to where a run first consults it */
    Setting setting;
} Suspect;

static int by_distance(const void *left, const void *right) {
    const Suspect *a = left;
    const Suspect *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (int)a->setting - (int)b->setting;
}

/* One setting often matters only because of another, so the first to be consulted is tried first.
 * Extent was settled at each spawn. */
static void line_up(const Builder *builder, uint64_t fork, RunSet runs, Suspect *suspects) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        size_t distance = setting == SETTING_EXTENT ? 1 : STEPS_SEARCHED;
        FOR_EACH_RUN(run, runs) {
            Decision answer;
            size_t own = find_consultation(builder, fork, run, setting, &answer);
            distance = own < distance ? own : distance;
        }
        suspects[setting] = (Suspect){distance, setting};
    }
    qsort(suspects, SETTING_COUNT, sizeof *suspects, by_distance);
}

Cause forks_blame(Builder *builder, uint64_t fork, RunSet runs, Partition *branches) {
    Suspect suspects[SETTING_COUNT];
    line_up(builder, fork, runs, suspects);
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (split_by_setting(builder, fork, runs, suspects[i].setting, branches))
            return (Cause)suspects[i].setting;
    *branches = partition_by_way(builder, fork, runs);
    FOR_EACH_RUN(run, runs) {
        if (!goes_by_design(builder, run, fork))
            return CAUSE_SCHEDULE;
    }
    return CAUSE_SEVERAL;
}
