/* A depth-first search of the machine's states. */
#include <string.h>

#include "explore/exploration.h"

enum { MOVES_PER_PROGRESS = 4096 };

typedef struct {
    Exploration *exploration;
    Mover mover;
    SnapshotStack unexpanded; /* each tagged with its position and its node */
    Text snapshot;            /* of the state in hand */
    ARRAY(Edge) edges;        /* from it */
    Word printed;             /* by the move in hand */
    size_t find_length;
    uint32_t position; /* in the wanted text */
    uint64_t moves;
    bool has_stopped;
} Search;

static size_t memory_in_use(const Search *search) {
    const Exploration *exploration = search->exploration;
    return graph_memory(&exploration->graph) + key_table_memory(&exploration->keys) +
           names_memory(&exploration->alphabet.names) + search->unexpanded.bytes.capacity +
           search->printed.count * (sizeof(Symbol) + sizeof(Edge) + sizeof(EdgeRange)) * 4;
}

static void stop(Search *search, Limit limit) {
    search->exploration->summary.limit = limit;
    search->has_stopped = true;
}

static void check_memory(Search *search) {
    if (memory_in_use(search) > search->exploration->options.limits.memory)
        stop(search, LIMIT_MEMORY);
}

static bool continues_find(Search *search, const char *line, size_t length) {
    const char *rest = search->exploration->find + search->position;
    if (length >= search->find_length - search->position || memcmp(rest, line, length) != 0 ||
        rest[length] != ' ')
        return false;
    search->position += (uint32_t)length + 1;
    return true;
}

static bool receive_line(void *context, const Event *event) {
    Search *search = context;
    Exploration *exploration = search->exploration;
    if (exploration->find && !continues_find(search, event->text, event->text_length))
        return false;
    ARRAY_PUSH(search->printed, alphabet_intern(&exploration->alphabet, ENDING_NONE, event->text,
                                                event->text_length));
    if (search->printed.count % MOVES_PER_PROGRESS == 0)
        check_memory(search);
    return !search->has_stopped;
}

/* No lines and one empty line both join to the empty text. */
static bool completes_find(const Search *search) {
    return search->position == search->find_length || search->find_length == 1;
}

/* A run that is too deep or prints too much spoils only itself. The other budgets are shared. */
static NodeId node_after_ending(Search *search) {
    Exploration *exploration = search->exploration;
    Machine *machine = search->mover.machine;
    Limit limit = machine_limit(machine);
    if (limit == LIMIT_STEPS || limit == LIMIT_MEMORY)
        stop(search, limit);
    else if (limit != LIMIT_NONE && limit != LIMIT_SINK)
        exploration->summary.limit = limit;
    if (limit != LIMIT_NONE || !completes_find(search))
        return NODE_ID_UNKNOWN;
    ARRAY_PUSH(search->printed, alphabet_intern_ending(&exploration->alphabet, machine));
    return NODE_ID_END;
}

static NodeId node_of_state(Search *search, StateKey key) {
    Exploration *exploration = search->exploration;
    NodeId *node = key_table_place(&exploration->keys, key, search->position);
    if (*node != NODE_ID_ABSENT)
        return *node;
    if (exploration->summary.states >= exploration->options.max_states) {
        stop(search, LIMIT_STATES);
        return NODE_ID_UNKNOWN;
    }
    exploration->summary.states++;
    *node = graph_add_node(&exploration->graph);
    snapshots_push(&search->unexpanded, search->mover.machine,
                   (uint64_t)search->position << 32 | *node);
    check_memory(search);
    return *node;
}

/* An edge carries one symbol, so a move with several gets a chain of nodes that are no states. */
static Edge edge_to(Search *search, NodeId target) {
    Graph *graph = &search->exploration->graph;
    size_t count = target == NODE_ID_UNKNOWN ? 0 : search->printed.count;
    Edge edge = {target, count ? search->printed.items[--count] : SILENT};
    while (count > 0) {
        NodeId link = graph_add_node(graph);
        graph_set_edges(graph, link, &edge, 1);
        edge = (Edge){link, search->printed.items[--count]};
    }
    return edge;
}

static Edge try_move(Search *search, size_t index, uint32_t position) {
    Machine *machine = search->mover.machine;
    const ExploreOptions *options = &search->exploration->options;
    search->printed.count = 0;
    search->position = position;
    StateKey key = mover_take(&search->mover, index);
    NodeId target =
        machine_ending(machine) ? node_after_ending(search) : node_of_state(search, key);

    /* Larger states take longer, so they count for more towards the next report. */
    search->moves += 1 + key.words / 256;
    if (search->moves >= MOVES_PER_PROGRESS) {
        search->moves = 0;
        if (options->progress &&
            !options->progress(options->context, search->exploration->summary.states))
            stop(search, LIMIT_INTERRUPT);
    }
    return edge_to(search, target);
}

/* The usual move is tried last, so that its state is on top and the usual outcome is found first.
 */
static void expand(Search *search, NodeId node, uint32_t position) {
    Machine *machine = search->mover.machine;
    machine_restore(machine, search->snapshot.bytes, search->snapshot.length);
    size_t count = mover_list(&search->mover);
    ARRAY_RESERVE(search->edges, count);
    for (size_t i = count; i-- > 0;) {
        if (i + 1 < count && !search->has_stopped)
            machine_restore(machine, search->snapshot.bytes, search->snapshot.length);
        search->edges.items[i] =
            search->has_stopped ? (Edge){NODE_ID_UNKNOWN, SILENT} : try_move(search, i, position);
    }
    graph_set_edges(&search->exploration->graph, node, search->edges.items, count);
}

void search_states(Exploration *exploration) {
    Search search = {.exploration = exploration,
                     .find_length = exploration->find ? strlen(exploration->find) : 0};
    mover_init(&search.mover, exploration->bytecode, &exploration->settings, &exploration->options);
    Machine *machine = search.mover.machine;
    machine_set_sink(machine, (Sink){EVENTS_OUTPUT, receive_line, &search});

    while (exploration->graph.nodes.count <= NODE_ID_START)
        graph_add_node(&exploration->graph);
    exploration->summary.states = 1;
    snapshots_push(&search.unexpanded, machine, NODE_ID_START);
    uint64_t tag;
    while (!search.has_stopped && snapshots_pop(&search.unexpanded, &search.snapshot, &tag))
        expand(&search, (NodeId)tag, (uint32_t)(tag >> 32));

    text_free(&search.unexpanded.bytes);
    text_free(&search.snapshot);
    ARRAY_FREE(search.edges);
    ARRAY_FREE(search.printed);
    mover_free(&search.mover);
}
