/*
 * Finds a run with a given outcome. States with one key may number their actions differently, so
 * a path in the graph is no schedule: it only guides a search of the real states.
 */
#include "base/memory.h"
#include "explore/exploration.h"

/* A place in a search: a node or a real state, and how much of the word has been read. */
typedef struct {
    uint32_t from; /* the index of the place before it */
    uint32_t read;
    uint32_t id; /* a node; or for a real state, the move that led to it */
    uint64_t printed;
} Place;

struct Witnesses {
    Exploration *exploration;
    Machine *machine;
    MoveMaker maker;

    const Word *word;
    NodeId goal;
    KeyTable guide; /* the places of one path through the graph */
    KeyTable seen;
    ARRAY(Place) places;
    Place current;
    SnapshotStack others;
    Text snapshot;
};

Witnesses *witnesses_create(Exploration *exploration) {
    Witnesses *w = memory_alloc(sizeof *w);
    w->exploration = exploration;
    moves_init(&w->maker, exploration->bytecode, &exploration->settings, &exploration->options);
    w->machine = w->maker.machine;
    w->maker.tries_speeds = exploration->tries_speeds;
    if (exploration->pools_budget)
        machine_pool_budget(w->machine);
    return w;
}

void witnesses_destroy(Witnesses *w) {
    moves_free(&w->maker);
    key_table_free(&w->guide);
    key_table_free(&w->seen);
    ARRAY_FREE(w->places);
    text_free(&w->others.bytes);
    text_free(&w->snapshot);
    free(w);
}

static StateKey key_of_node(NodeId node) {
    return (StateKey){.low = (node + UINT64_C(1)) * UINT64_C(0xD6E8FEB86659FD93), .high = node};
}

static bool is_new(KeyTable *table, StateKey key, uint64_t position) {
    NodeId *mark = key_table_place(table, key, position);
    bool was_absent = *mark == NODE_ID_ABSENT;
    *mark = 0;
    return was_absent;
}

static void begin_places(Witnesses *w, Place first) {
    key_table_free(&w->seen);
    w->places.count = 0;
    ARRAY_PUSH(w->places, first);
}

/* Without a word, any symbol will do. */
static void push_successors(Witnesses *w, uint32_t index, NodeIds *stack) {
    const Exploration *exploration = w->exploration;
    Place place = w->places.items[index];
    EdgeRange range = exploration->graph.nodes.items[place.id];
    for (uint32_t i = range.count; i-- > 0;) {
        Edge edge = exploration->graph.edges.items[range.first + i];
        bool reads = w->word && edge.symbol != SILENT;
        if (reads && edge.symbol != w->word->items[place.read])
            continue;
        if (is_new(&w->seen, key_of_node(edge.target), place.read + reads)) {
            ARRAY_PUSH(*stack, (NodeId)w->places.count);
            ARRAY_PUSH(w->places,
                       (Place){.from = index, .read = place.read + reads, .id = edge.target});
        }
    }
}

/* Depth first, with the usual edge first, so that the path departs little from the usual run. */
static void find_guide(Witnesses *w) {
    NodeIds stack = {0};
    key_table_free(&w->guide);
    begin_places(w, (Place){.id = NODE_ID_START});
    ARRAY_PUSH(stack, 0);
    while (stack.count > 0 && w->places.items[ARRAY_LAST(stack)].id != w->goal)
        push_successors(w, stack.items[--stack.count], &stack);
    for (uint32_t i = stack.count ? ARRAY_LAST(stack) : 0; i; i = w->places.items[i].from)
        is_new(&w->guide, key_of_node(w->places.items[i].id), w->places.items[i].read);
    ARRAY_FREE(stack);
}

static bool receive_line(void *context, const Event *event) {
    Witnesses *w = context;
    w->current.printed += event->text_length + 1;
    if (!w->word)
        return true;
    Symbol symbol =
        alphabet_find(&w->exploration->alphabet, ENDING_NONE, event->text, event->text_length);
    return symbol == w->word->items[w->current.read++];
}

typedef enum { LEADS_NOWHERE, LEADS_ASIDE, LEADS_ON, LEADS_TO_GOAL } Lead;

static Lead judge_move(Witnesses *w, StateKey key) {
    Exploration *exploration = w->exploration;
    Ending ending = machine_ending(w->machine);
    if (ending) {
        bool completes = w->word && ending != ENDING_LIMIT &&
                         alphabet_intern_ending(&exploration->alphabet, w->machine) ==
                             w->word->items[w->current.read];
        return completes ? LEADS_TO_GOAL : LEADS_NOWHERE;
    }
    if (!is_new(&w->seen, key, w->current.read))
        return LEADS_NOWHERE;
    NodeId node =
        key_table_find(&exploration->keys, key, search_position(exploration, w->current.printed));
    if (node == w->goal)
        return LEADS_TO_GOAL;
    bool is_guided = node != NODE_ID_ABSENT && key_table_find(&w->guide, key_of_node(node),
                                                              w->current.read) != NODE_ID_ABSENT;
    return is_guided ? LEADS_ON : LEADS_ASIDE;
}

static void push_state(const Witnesses *w, SnapshotStack *stack, uint64_t place) {
    size_t size;
    const char *snapshot = machine_snapshot(w->machine, &size);
    snapshots_push(stack, snapshot, size, place);
}

/* Pushes every move's state, a guided one last. Returns true if the last place is the goal. */
static bool expand(Witnesses *w, uint32_t index) {
    SnapshotStack guided = {0};
    Lead lead = LEADS_NOWHERE;
    machine_restore(w->machine, w->snapshot.bytes, w->snapshot.length);
    size_t count = moves_list(&w->maker, w->exploration->study == STUDY_TRAPS);
    for (uint32_t move = 0; move < count && lead != LEADS_TO_GOAL; move++) {
        machine_restore(w->machine, w->snapshot.bytes, w->snapshot.length);
        w->current = w->places.items[index];
        lead = judge_move(w, moves_take(&w->maker, move));
        if (lead == LEADS_NOWHERE)
            continue;
        bool goes_last = lead == LEADS_ON && guided.bytes.length == 0;
        push_state(w, goes_last ? &guided : &w->others, w->places.count);
        ARRAY_PUSH(w->places, (Place){index, w->current.read, move, w->current.printed});
    }
    text_append(&w->others.bytes, text_string(&guided.bytes), guided.bytes.length);
    text_free(&guided.bytes);
    return lead == LEADS_TO_GOAL;
}

static bool find_run(Witnesses *w) {
    const ExploreOptions *options = &w->exploration->options;
    begin_places(w, (Place){0});
    moves_restart(&w->maker, &w->exploration->settings);
    machine_set_sink(w->machine, (Sink){EVENTS_OUTPUT, receive_line, w});
    text_clear(&w->others.bytes);
    push_state(w, &w->others, 0);
    uint64_t index;
    while (w->others.bytes.length <= options->limits.memory &&
           snapshots_pop(&w->others, &w->snapshot, &index))
        if (expand(w, (uint32_t)index))
            return true;
    return false;
}

static void record_run(Witnesses *w, Outcome *outcome) {
    NodeIds moves = {0};
    for (size_t i = w->places.count - 1; i; i = w->places.items[i].from)
        ARRAY_PUSH(moves, w->places.items[i].id);
    moves_restart(&w->maker, &w->exploration->settings);
    machine_set_sink(w->machine, outcome_sink(outcome));
    w->maker.recording = &outcome->schedule;
    while (moves.count > 0) {
        moves_list(&w->maker, w->exploration->study == STUDY_TRAPS);
        moves_take(&w->maker, moves.items[--moves.count]);
    }
    w->maker.recording = NULL;
    outcome->schedule.timing = machine_timing_matters(w->machine) ? TIMING_CHOSEN : TIMING_USUAL;
    outcome_finish(outcome, w->machine);
    ARRAY_FREE(moves);
}

static bool replays_as(Witnesses *w, const Outcome *wanted) {
    Outcome outcome = {0};
    Chooser chooser = {.schedule = &wanted->schedule};
    w->current = (Place){0};
    machine_restart(w->machine, &w->exploration->settings);
    machine_set_sink(w->machine, (Sink){EVENTS_OUTPUT, receive_line, w});
    bool matches =
        chooser_run(&chooser, w->machine) && judge_move(w, (StateKey){0}) == LEADS_TO_GOAL;
    if (matches)
        outcome_finish(&outcome, w->machine);
    matches &= outcome.at.line == wanted->at.line && outcome.waits.length == wanted->waits.length;
    chooser_free(&chooser);
    outcome_free(&outcome);
    return matches;
}

/* Late departures are often idle: the usual schedule would finish the same outcome. And a run may
 * need none at all, on a computer so fast that no time passes. */
static void shorten(Witnesses *w, Outcome *outcome) {
    Schedule *schedule = &outcome->schedule;
    size_t enough = schedule->departures.count;
    Timing timing = schedule->timing;
    schedule->departures.count = 0;
    schedule->timing = TIMING_NEVER;
    if (replays_as(w, outcome) && machine_timing_matters(w->machine))
        return;
    schedule->timing = timing;
    for (size_t too_few = 0; too_few + 1 < enough;) {
        schedule->departures.count = too_few + (enough - too_few) / 2;
        *(replays_as(w, outcome) ? &enough : &too_few) = schedule->departures.count;
    }
    schedule->departures.count = enough;
}

static bool witness(Witnesses *w, const Word *word, NodeId goal, Outcome *outcome) {
    w->word = word;
    w->goal = goal;
    find_guide(w);
    if (!find_run(w))
        return false;
    record_run(w, outcome);
    if (word && !w->exploration->has_cycle && !w->exploration->summary.limit)
        shorten(w, outcome);
    return true;
}

bool witness_word(Witnesses *w, const Word *word, Outcome *outcome) {
    return witness(w, word, NODE_ID_END, outcome);
}

bool witness_loop(Witnesses *w, Outcome *outcome) {
    bool found = witness(w, NULL, w->exploration->loop, outcome);
    outcome->schedule.check.is_endless = w->exploration->summary.endless == ENDLESS_TRAPPED;
    return found;
}

/* The run is given up as soon as it prints what no outcome does, so it need not be one that ends.
 */
static bool follow_line(void *context, const Event *event) {
    Witnesses *w = context;
    Exploration *exploration = w->exploration;
    Symbol symbol =
        alphabet_find(&exploration->alphabet, ENDING_NONE, event->text, event->text_length);
    w->current.id = automaton_next(&exploration->automaton, w->current.id, symbol);
    return w->current.id != NODE_ID_UNKNOWN;
}

bool witness_usual(Witnesses *w, Outcome *outcome) {
    Exploration *exploration = w->exploration;
    w->current = (Place){.id = NODE_ID_START};
    machine_restart(w->machine, &exploration->settings);
    machine_set_sink(w->machine, (Sink){EVENTS_OUTPUT, follow_line, w});
    machine_run(w->machine);
    Symbol ending = alphabet_intern_ending(&exploration->alphabet, w->machine);
    if (automaton_next(&exploration->automaton, w->current.id, ending) != NODE_ID_END)
        return false;
    machine_restart(w->machine, &exploration->settings);
    outcome_of_run(outcome, w->machine);
    return true;
}
