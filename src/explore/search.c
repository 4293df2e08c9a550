/*
 * A depth-first search of the machine's states. A large search expands a batch of states at a
 * time, on any number of threads, and then adds the results to its tables in a fixed order. The
 * batches do not depend on the threads, so neither does the answer.
 */
#include <stdatomic.h>

#include "base/memory.h"
#include "base/random.h"
#include "explore/expand.h"
#include "os/parallel.h"

enum {
    STATES_BEFORE_BATCHES = 8192,
    BATCH_STATES = 512,
    BATCH_BYTES = 1 << 20,
    BYTES_PER_PROGRESS = 4 << 20,
};

typedef struct {
    Exploration *exploration;
    SnapshotStack unexpanded; /* each tagged with its position and its node */
    SnapshotStack candidates; /* likewise: states that may be in a trap */
    NodeId first_of_round;    /* the nodes before it have been looked at for traps */
    Expander *expanders;      /* by thread; all but the first are made when first needed */
    size_t threads;
    ARRAY(Expansion) batch;
    size_t batch_count;
    ARRAY(Edge) edges;
    atomic_uint_fast64_t steps;
    size_t bytes_since_progress;
    bool keys_failed, speed_matters;
} Search;

static void note_limit(Search *search, Limit limit) {
    ExploreSummary *summary = &search->exploration->summary;
    bool is_least =
        (limit == LIMIT_SAMPLES || limit == LIMIT_SUBSET) && summary->limit != LIMIT_NONE;
    if (limit != LIMIT_NONE && !is_least && !limit_stops_search(summary->limit))
        summary->limit = limit;
}

static size_t memory_in_use(const Search *search) {
    const Exploration *exploration = search->exploration;
    return graph_memory(&exploration->graph) + key_table_memory(&exploration->keys) +
           names_memory(&exploration->alphabet.names) + search->unexpanded.bytes.length +
           search->candidates.bytes.length + names_memory(&exploration->notes) +
           exploration->edge_notes.capacity * sizeof(uint32_t);
}

static uint64_t tag_of(NodeId node, uint32_t position) {
    return (uint64_t)position << 32 | node;
}

static bool take_batch(Search *search) {
    size_t most = search->exploration->summary.states < STATES_BEFORE_BATCHES ? 1 : BATCH_STATES;
    size_t bytes = 0;
    for (search->batch_count = 0; search->batch_count < most && bytes < BATCH_BYTES;) {
        if (search->batch_count == search->batch.count)
            ARRAY_PUSH(search->batch, (Expansion){0});
        Expansion *expansion = &search->batch.items[search->batch_count];
        uint64_t tag;
        if (!snapshots_pop(&search->unexpanded, &expansion->snapshot, &tag))
            break;
        expansion->node = (NodeId)tag;
        expansion->position = (uint32_t)(tag >> 32);
        /* Only a trapped state is expanded a second time. */
        expansion->is_trapped = search->exploration->graph.nodes.items[expansion->node].count > 0;
        bytes += expansion->snapshot.length;
        search->batch_count++;
    }
    search->bytes_since_progress += bytes;
    return search->batch_count > 0;
}

static void expand(void *context, size_t thread, size_t index) {
    Search *search = context;
    Limits limits = search->exploration->options.limits;
    Expander *expander = &search->expanders[thread];
    Expansion *expansion = &search->batch.items[index];
    if (!expander->exploration)
        expander_init(expander, search->exploration, limits.memory / search->threads);
    uint64_t spent = search->steps;
    expander_run(expander, expansion, spent < limits.steps ? limits.steps - spent : 0,
                 limits.memory / 4 / search->batch_count);
    search->steps += expansion->steps;
}

static NodeId node_of_state(Search *search, const Expansion *expansion,
                            const Successor *successor) {
    Exploration *exploration = search->exploration;
    NodeId *node = key_table_place(&exploration->keys, successor->key, successor->position);
    if (*node != NODE_ID_ABSENT)
        return *node;
    if (exploration->summary.states >= exploration->options.max_states) {
        note_limit(search, LIMIT_STATES);
        return NODE_ID_UNKNOWN;
    }
    exploration->summary.states++;
    *node = graph_add_node(&exploration->graph);
    size_t size;
    const char *snapshot =
        expansion_piece(expansion, successor->first_piece + successor->lines, &size);
    snapshots_push(&search->unexpanded, snapshot, size, tag_of(*node, successor->position));
    return *node;
}

/* An edge carries one symbol, so a move with several gets a chain of nodes that are no states. */
static Edge edge_of(Search *search, const Expansion *expansion, const Successor *successor) {
    Exploration *exploration = search->exploration;
    Edge edge = {successor->target, SILENT};
    if (edge.target == NODE_ID_ABSENT)
        edge.target = node_of_state(search, expansion, successor);
    size_t symbols = successor->lines + (edge.target == NODE_ID_END);
    for (size_t i = edge.target == NODE_ID_UNKNOWN ? 0 : symbols; i-- > 0;) {
        if (edge.symbol != SILENT) {
            NodeId link = graph_add_node(&exploration->graph);
            graph_set_edges(&exploration->graph, link, &edge, 1);
            edge.target = link;
        }
        size_t length;
        const char *text = expansion_piece(expansion, successor->first_piece + i, &length);
        Ending ending = i == successor->lines ? successor->ending : ENDING_NONE;
        edge.symbol = alphabet_intern(&exploration->alphabet, ending, text, length);
    }
    return edge;
}

static void keep_notes(Exploration *exploration, const Expansion *expansion) {
    while (exploration->edge_notes.count < exploration->graph.nodes.items[expansion->node].first)
        ARRAY_PUSH(exploration->edge_notes, NAMES_ABSENT);
    for (size_t i = 0; i < expansion->notes.count; i++) {
        const char *bytes = (const char *)&expansion->notes.items[i];
        ARRAY_PUSH(exploration->edge_notes,
                   names_intern(&exploration->notes, bytes, sizeof(MoveNotes)));
    }
}

/* The last of a cycle's states to be expanded leads to one that has been, or else to itself. */
static bool may_be_trapped(const Search *search, const Expansion *expansion) {
    for (size_t i = 0; i < expansion->notes.count && !expansion->is_trapped; i++) {
        const Successor *successor = &expansion->successors.items[i];
        const MoveNotes *notes = &expansion->notes.items[i];
        NodeId node =
            key_table_find(&search->exploration->keys, successor->key, successor->position);
        if (notes->keeps_clock && notes->may_spin && node != NODE_ID_ABSENT &&
            search->exploration->graph.nodes.items[node].count > 0)
            return true;
    }
    return false;
}

/*
 * The move to follow first: the default one, so that the default outcome is found first. But a
 * state keeps the work of the first path to it, and a path that starves the task with the timer
 * would do all its work before that is set. So a busy program is followed at random, which starves
 * nobody.
 */
static size_t first_to_follow(const Expansion *expansion) {
    uint64_t random = expansion->node;
    return expansion->was_busy ? (size_t)(random_next(&random) % expansion->successors.count) : 0;
}

/* The state that is added last is on top. */
static void add_expansion(Search *search, const Expansion *expansion) {
    Exploration *exploration = search->exploration;
    size_t count = expansion->successors.count;
    ARRAY_RESERVE(search->edges, count);
    for (size_t left = count, first = first_to_follow(expansion); left-- > 0;) {
        size_t i = first + left < count ? first + left : first + left - count;
        search->edges.items[i] = edge_of(search, expansion, &expansion->successors.items[i]);
    }
    graph_set_edges(&exploration->graph, expansion->node, search->edges.items, count);
    note_limit(search, expansion->limit);
    search->keys_failed |= expansion->keys_failed;
    search->speed_matters |= expansion->speed_matters;
    if (exploration->study >= STUDY_FAIRNESS)
        keep_notes(exploration, expansion);
    if (exploration->study == STUDY_TRAPS && may_be_trapped(search, expansion))
        snapshots_push(&search->candidates, expansion->snapshot.bytes, expansion->snapshot.length,
                       tag_of(expansion->node, expansion->position));
}

/* Once every state has been expanded, one state of each new trap is expanded again, with
 * ACTION_SPIN. Returns false if there is no trap. */
static bool reopen_traps(Search *search) {
    NodeId first = search->first_of_round;
    NodeId end = (NodeId)search->exploration->graph.nodes.count;
    if (search->candidates.bytes.length == 0)
        return false;
    uint32_t *traps = find_traps(search->exploration, first);
    bool *is_reopened = memory_alloc((end - first + 1) * sizeof *is_reopened);
    Text snapshot = {0};
    for (uint64_t tag; snapshots_pop(&search->candidates, &snapshot, &tag);) {
        uint32_t trap = traps[(NodeId)tag - first];
        if (trap && !is_reopened[trap])
            snapshots_push(&search->unexpanded, snapshot.bytes, snapshot.length, tag);
        is_reopened[trap] = true;
    }
    search->first_of_round = end;
    text_free(&snapshot);
    free(is_reopened);
    free(traps);
    return search->unexpanded.bytes.length > 0;
}

static void check_in(Search *search) {
    const ExploreOptions *options = &search->exploration->options;
    if (memory_in_use(search) > options->limits.memory)
        note_limit(search, LIMIT_MEMORY);
    if (search->bytes_since_progress < BYTES_PER_PROGRESS || !options->progress)
        return;
    search->bytes_since_progress = 0;
    if (!options->progress(options->context, search->exploration->summary.states))
        note_limit(search, LIMIT_INTERRUPT);
}

static void begin(Search *search) {
    Exploration *exploration = search->exploration;
    search->threads = exploration->options.jobs > 1 ? exploration->options.jobs : 1;
    search->expanders = memory_alloc(search->threads * sizeof(Expander));
    expander_init(&search->expanders[0], exploration, exploration->options.limits.memory);
    while (exploration->graph.nodes.count <= NODE_ID_START)
        graph_add_node(&exploration->graph);
    exploration->summary.states = 1;
    size_t size;
    const char *snapshot = machine_snapshot(search->expanders[0].maker.machine, &size);
    snapshots_push(&search->unexpanded, snapshot, size, NODE_ID_START);
}

static void finish(Search *search) {
    for (size_t i = 0; i < search->threads; i++)
        moves_free(&search->expanders[i].maker);
    for (size_t i = 0; i < search->batch.count; i++)
        expansion_free(&search->batch.items[i]);
    free(search->expanders);
    text_free(&search->unexpanded.bytes);
    text_free(&search->candidates.bytes);
    ARRAY_FREE(search->batch);
    ARRAY_FREE(search->edges);
}

bool search_states(Exploration *exploration) {
    Search search = {.exploration = exploration, .first_of_round = NODE_ID_START};
    begin(&search);
    while (!limit_stops_search(exploration->summary.limit) && !search.keys_failed &&
           (take_batch(&search) || (reopen_traps(&search) && take_batch(&search)))) {
        parallel_for_threads(search.threads, search.batch_count, expand, &search);
        for (size_t i = search.batch_count; i-- > 0;)
            add_expansion(&search, &search.batch.items[i]);
        check_in(&search);
    }
    finish(&search);
    bool needs_speeds = search.speed_matters && !exploration->tries_speeds;
    if (limit_stops_search(exploration->summary.limit) || !(search.keys_failed || needs_speeds))
        return true;
    exploration->pools_budget &= !search.keys_failed;
    exploration->tries_speeds |= needs_speeds;
    return false;
}
