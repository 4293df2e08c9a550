/*
 * A depth-first search of the machine's states. A large search expands a batch of states at a
 * time, on any number of threads, and then adds the results to its tables in a fixed order. The
 * batches do not depend on the threads, so neither does the answer.
 */
#include <stdatomic.h>

#include "base/memory.h"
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
    Expander *expanders;      /* by thread; all but the first are made when first needed */
    size_t threads;
    ARRAY(Expansion) batch;
    size_t batch_count;
    ARRAY(Edge) edges;
    atomic_uint_fast64_t steps;
    size_t bytes_since_progress;
    bool keys_failed;
} Search;

static void note_limit(Search *search, Limit limit) {
    ExploreSummary *summary = &search->exploration->summary;
    if (limit != LIMIT_NONE && !limit_stops_search(summary->limit))
        summary->limit = limit;
}

static size_t memory_in_use(const Search *search) {
    const Exploration *exploration = search->exploration;
    return graph_memory(&exploration->graph) + key_table_memory(&exploration->keys) +
           names_memory(&exploration->alphabet.names) + search->unexpanded.bytes.length;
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
    snapshots_push(&search->unexpanded, snapshot, size,
                   (uint64_t)successor->position << 32 | *node);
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

/* The usual move goes last, so that its state is on top and the usual outcome is found first. */
static void add_expansion(Search *search, const Expansion *expansion) {
    size_t count = expansion->successors.count;
    ARRAY_RESERVE(search->edges, count);
    for (size_t i = count; i-- > 0;)
        search->edges.items[i] = edge_of(search, expansion, &expansion->successors.items[i]);
    graph_set_edges(&search->exploration->graph, expansion->node, search->edges.items, count);
    note_limit(search, expansion->limit);
    search->keys_failed |= expansion->keys_failed;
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
    const char *snapshot = machine_snapshot(search->expanders[0].mover.machine, &size);
    snapshots_push(&search->unexpanded, snapshot, size, NODE_ID_START);
}

static void finish(Search *search) {
    for (size_t i = 0; i < search->threads; i++)
        mover_free(&search->expanders[i].mover);
    for (size_t i = 0; i < search->batch.count; i++)
        expansion_free(&search->batch.items[i]);
    free(search->expanders);
    text_free(&search->unexpanded.bytes);
    ARRAY_FREE(search->batch);
    ARRAY_FREE(search->edges);
}

bool search_states(Exploration *exploration) {
    Search search = {.exploration = exploration};
    begin(&search);
    while (!limit_stops_search(exploration->summary.limit) && !search.keys_failed &&
           take_batch(&search)) {
        parallel_for_threads(search.threads, search.batch_count, expand, &search);
        for (size_t i = search.batch_count; i-- > 0;)
            add_expansion(&search, &search.batch.items[i]);
        check_in(&search);
    }
    finish(&search);
    return !search.keys_failed || limit_stops_search(exploration->summary.limit);
}
