/* Finds the forks. Runs are together wherever their routes have a landmark in common, and fork
 * where they go on to different ones. */
#include "compare/forks_builder.h"

#include "base/memory.h"
#include "compare/blame_step.h"

/* More boxes than this crowd a slide, so a coarser figure is tried. Forks that change nothing
 * are kept only if no run then passes more than a few. */
enum { MOST_STOPS = 15, MOST_FORKS_OF_A_RUN = 4 };
enum { STATES_COMPARED = 64 };

#define NO_NODE NAMES_ABSENT

static uint32_t node_of(const Builder *builder, uint64_t key) {
    return names_find(&builder->keys, (const char *)&key, sizeof key);
}

static Junction *node_at(const Builder *builder, size_t run, size_t index) {
    return &builder->nodes.items[node_of(builder, builder->routes[run].items[index].key)];
}

static void add_nodes(Builder *builder, size_t run) {
    const Route *route = &builder->routes[run];
    for (size_t i = 0; i < route->count; i++) {
        const uint64_t *key = &route->items[i].key;
        if (names_intern(&builder->keys, (const char *)key, sizeof *key) == builder->nodes.count)
            ARRAY_PUSH(builder->nodes,
                       (Junction){.is_kept = true, .is_ending = i + 1 == route->count});
        node_at(builder, run, i)->runs |= (RunSet)1 << run;
    }
}

static uint64_t outcome_of(const Builder *builder, size_t run) {
    return ARRAY_LAST(builder->routes[run]).key;
}

static bool end_alike(const Builder *builder, RunSet runs) {
    FOR_EACH_RUN(run, runs) {
        if (outcome_of(builder, run) != outcome_of(builder, first_run(runs)))
            return false;
    }
    return true;
}

/* Once runs are sure to end alike, how they part is of interest only if nothing else differs. */
static void prune_settled(Builder *builder) {
    if (end_alike(builder, builder->everyone))
        return;
    for (size_t i = 0; i < builder->nodes.count; i++) {
        Junction *node = &builder->nodes.items[i];
        node->is_kept &= node->is_ending || !end_alike(builder, node->runs);
    }
}

/* Leaves out each node whose runs all go on to one kept node. Returns how many it left out. */
static size_t prune(Builder *builder) {
    for (size_t i = 0; i < builder->nodes.count; i++) {
        builder->nodes.items[i].next = NO_NODE;
        builder->nodes.items[i].parts = false;
    }
    FOR_EACH_RUN(run, builder->everyone) {
        uint32_t next = NO_NODE;
        for (size_t i = builder->routes[run].count; i-- > 0;) {
            Junction *node = node_at(builder, run, i);
            node->parts |= node->next != NO_NODE && node->next != next;
            node->next = next;
            next = node->is_kept ? (uint32_t)(node - builder->nodes.items) : next;
        }
    }
    size_t pruned = 0;
    for (size_t i = 0; i < builder->nodes.count; i++) {
        Junction *node = &builder->nodes.items[i];
        pruned += node->is_kept && !node->parts && !node->is_ending;
        node->is_kept &= node->parts || node->is_ending;
    }
    return pruned;
}

/* The index of the first kept landmark from `index` on, or else of the last. */
static size_t next_kept(const Builder *builder, const Route *route, size_t index) {
    for (; index + 1 < route->count; index++) {
        uint32_t node = node_of(builder, route->items[index].key);
        if (node != NO_NODE && builder->nodes.items[node].is_kept)
            break;
    }
    return index;
}

const Landmark *forks_way(const Builder *builder, const Route *route, uint64_t fork) {
    size_t index = route_find(route, fork) + 1;
    if (index >= route->count)
        return NULL;
    return &route->items[builder->detail.keeps_diamonds ? index : next_kept(builder, route, index)];
}

/*
 * The end of the stretch in which to place a fork's box: just after the step that consults its
 * cause, or else at the run's next landmark. Extent is consulted at a spawn but acts later, so it
 * does not end the stretch.
 */
static size_t end_of_fork(const Builder *builder, const Stop *stop, size_t run, uint64_t fork) {
    const Route *route = &builder->routes[run];
    size_t next = route_find(route, fork) + 1;
    size_t end = route->items[next].moment + (next + 1 < route->count);
    if (stop->cause >= CAUSE_SCHEDULE || (int)stop->cause == SETTING_EXTENT)
        return end;
    size_t step = blame_first_step(&builder->forks->paths[run].history, (Setting)stop->cause,
                                   stop->moments[run], end);
    return step == NO_MOMENT ? end : step + 1;
}

static bool move_to_state(const Builder *builder, Stop *stop, uint64_t fork, uint64_t state) {
    Stop moved = *stop;
    FOR_EACH_RUN(run, stop->runs) {
        const Glance *glances = builder->forks->paths[run].glances.items;
        size_t end = end_of_fork(builder, stop, run, fork);
        while (moved.moments[run] < end && glances[moved.moments[run]].state != state)
            moved.moments[run]++;
        if (moved.moments[run] >= end)
            return false;
    }
    *stop = moved;
    return true;
}

/* Moves the stop on to the last state that its runs share. */
static void locate(const Builder *builder, Stop *stop, uint64_t fork) {
    size_t run = first_run(stop->runs);
    size_t start = stop->moments[run];
    size_t end = end_of_fork(builder, stop, run, fork);
    stop->has_state = false;
    for (size_t i = end; i-- > start && !stop->has_state;)
        if (i - start < STATES_COMPARED || end - i < STATES_COMPARED)
            stop->has_state = move_to_state(builder, stop, fork,
                                            builder->forks->paths[run].glances.items[i].state);
}

static void branch(Builder *builder, size_t from, uint64_t fork);

static size_t add_stop(Builder *builder, Stop stop) {
    ARRAY_PUSH(builder->forks->stops, stop);
    return builder->forks->stops.count - 1;
}

/* Adds the leg from a stop to the first kept node from `index` on, and all that follows it. */
static void lead_on(Builder *builder, size_t from, RunSet runs, size_t index) {
    const Route *route = &builder->routes[first_run(runs)];
    uint64_t key = route->items[next_kept(builder, route, index)].key;
    Junction *node = &builder->nodes.items[node_of(builder, key)];
    bool is_new = node->stop == 0;
    if (is_new) {
        Stop stop = {node->is_ending ? STOP_ENDING : STOP_FORK, node->runs, .cause = CAUSE_NONE};
        FOR_EACH_RUN(run, node->runs) {
            const Route *own = &builder->routes[run];
            stop.moments[run] = own->items[route_find(own, key)].moment;
        }
        node->stop = add_stop(builder, stop);
    }
    ARRAY_PUSH(builder->forks->legs, (Leg){from, node->stop, runs});
    if (is_new && !node->is_ending)
        branch(builder, node->stop, key);
}

/* Whether the runs all go from the fork to one kept node. */
static bool meet_next(const Builder *builder, uint64_t fork, RunSet runs) {
    uint64_t meeting = 0;
    FOR_EACH_RUN(run, runs) {
        const Route *route = &builder->routes[run];
        uint64_t key = route->items[next_kept(builder, route, route_find(route, fork) + 1)].key;
        if (meeting != 0 && key != meeting)
            return false;
        meeting = key;
    }
    return true;
}

static void branch(Builder *builder, size_t from, uint64_t fork) {
    Stop stop = builder->forks->stops.items[from];
    Partition branches;
    stop.cause = forks_cause(builder, fork, stop.runs, &branches);
    locate(builder, &stop, fork);
    builder->forks->stops.items[from] = stop;
    for (size_t i = 0; i < branches.count; i++) {
        stop.runs = branches.sets[i];
        if (meet_next(builder, fork, stop.runs)) {
            lead_on(builder, from, stop.runs,
                    route_find(&builder->routes[first_run(stop.runs)], fork) + 1);
            continue;
        }
        /* Runs that part at a node that was left out cannot be drawn in this detail. */
        builder->is_tangled |= branches.count == 1;
        if (builder->is_tangled)
            return;
        size_t inner = add_stop(builder, stop);
        ARRAY_PUSH(builder->forks->legs, (Leg){from, inner, stop.runs});
        branch(builder, inner, fork);
    }
}

static size_t count_kept(const Builder *builder) {
    size_t count = 0;
    for (size_t i = 0; i < builder->nodes.count; i++)
        count += builder->nodes.items[i].is_kept;
    return count;
}

static void builder_free(Builder *builder) {
    FOR_EACH_RUN(run, builder->everyone) {
        ARRAY_FREE(builder->routes[run]);
    }
    ARRAY_FREE(builder->nodes);
    names_free(&builder->keys);
}

/* Returns false if the figure has more stops than `most`, or cannot be drawn. */
static bool build(Forks *forks, Experiments *experiments, Detail detail, size_t most) {
    Builder builder = {.forks = forks, .detail = detail, .experiments = experiments};
    for (size_t run = 0; run < forks->run_count; run++) {
        builder.everyone |= (RunSet)1 << run;
        path_find_route(&forks->paths[run], detail.grain, &builder.routes[run]);
        add_nodes(&builder, run);
    }
    while (prune(&builder) > 0 && !detail.keeps_diamonds)
        continue;
    prune_settled(&builder);

    bool may_fit = count_kept(&builder) < most;
    forks->stops.count = forks->legs.count = 0;
    ARRAY_PUSH(forks->stops, (Stop){STOP_START, builder.everyone, .cause = CAUSE_NONE});
    if (may_fit)
        lead_on(&builder, 0, builder.everyone, 0);
    builder_free(&builder);
    return may_fit && !builder.is_tangled && forks->stops.count <= most;
}

static bool is_shallow(const Forks *forks) {
    for (size_t run = 0; run < forks->run_count; run++) {
        size_t passed = 0;
        for (size_t i = 0; i < forks->stops.count; i++)
            passed +=
                forks->stops.items[i].kind == STOP_FORK && forks->stops.items[i].runs >> run & 1;
        if (passed > MOST_FORKS_OF_A_RUN)
            return false;
    }
    return true;
}

/* Tries the finest detail first, and coarser ones until the figure is small enough. */
static void build_to_fit(Forks *forks, Experiments *experiments) {
    static const Detail details[] = {
        {GRAIN_STATE, true}, {GRAIN_STATE, false}, {GRAIN_EFFECT, false}};
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        if (build(forks, experiments, details[i], MOST_STOPS) &&
            (!details[i].keeps_diamonds || is_shallow(forks)))
            return;
        forks->simplified = true;
    }
    /* This one is a tree, so it has only a few stops for each run. */
    build(forks, experiments, (Detail){GRAIN_OUTPUT, false}, SIZE_MAX);
}

void forks_find(Forks *forks) {
    Experiments experiments = {0};
    build_to_fit(forks, &experiments);
    for (size_t i = 0; i < experiments.count; i++)
        ARRAY_FREE(experiments.items[i].route);
    ARRAY_FREE(experiments);
}

void forks_free(Forks *forks) {
    for (size_t run = 0; run < FORKS_MOST_RUNS; run++)
        path_free(&forks->paths[run]);
    ARRAY_FREE(forks->stops);
    ARRAY_FREE(forks->legs);
}
