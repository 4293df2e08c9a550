/* The deterministic automaton of outcomes, by subset construction, and the count of its words. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "explore/exploration.h"

typedef struct {
    Exploration *exploration;
    Names subsets;    /* by state: the sorted nodes that its last symbol led to */
    uint32_t *stamps; /* by node: the last state whose closure reached it */
    NodeIds nodes;
    ARRAY(Edge) labelled, transitions;
    uint64_t work;
} Subsets;

static NodeId state_of(Subsets *subsets, const NodeId *nodes, size_t count) {
    NodeId state = names_intern(&subsets->subsets, (const char *)nodes, count * sizeof *nodes);
    if (state == subsets->exploration->automaton.nodes.count)
        graph_add_node(&subsets->exploration->automaton);
    return state;
}

/* Gathers the labelled edges that silent ones lead to, leaving out those that can never end. */
static void gather_closure(Subsets *subsets, NodeId state) {
    const Exploration *exploration = subsets->exploration;
    size_t size = names_length(&subsets->subsets, state);
    ARRAY_RESERVE(subsets->nodes, size / sizeof(NodeId));
    memcpy(subsets->nodes.items, names_text(&subsets->subsets, state), size);
    subsets->nodes.count = size / sizeof(NodeId);
    subsets->labelled.count = 0;
    while (subsets->nodes.count > 0) {
        NodeId node = subsets->nodes.items[--subsets->nodes.count];
        if (subsets->stamps[node] == state)
            continue;
        subsets->stamps[node] = state;
        subsets->work += exploration->graph.nodes.items[node].count;
        FOR_EACH_EDGE(edge, &exploration->graph, node) {
            if (!exploration->can_end[edge->target])
                continue;
            if (edge->symbol == SILENT)
                ARRAY_PUSH(subsets->nodes, edge->target);
            else
                ARRAY_PUSH(subsets->labelled, *edge);
        }
    }
}

static int compare_edges(const void *a, const void *b) {
    const Edge *x = a;
    const Edge *y = b;
    if (x->symbol != y->symbol)
        return x->symbol < y->symbol ? -1 : 1;
    return (x->target > y->target) - (x->target < y->target);
}

static void add_transitions(Subsets *subsets, NodeId state) {
    gather_closure(subsets, state);
    const Edge *edges = subsets->labelled.items;
    size_t count = subsets->labelled.count;
    if (count > 1)
        qsort(subsets->labelled.items, count, sizeof(Edge), compare_edges);
    subsets->transitions.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (subsets->nodes.count == 0 || ARRAY_LAST(subsets->nodes) != edges[i].target)
            ARRAY_PUSH(subsets->nodes, edges[i].target);
        if (i + 1 < count && edges[i + 1].symbol == edges[i].symbol)
            continue;
        NodeId target = state_of(subsets, subsets->nodes.items, subsets->nodes.count);
        ARRAY_PUSH(subsets->transitions, (Edge){target, edges[i].symbol});
        subsets->nodes.count = 0;
    }
    graph_set_edges(&subsets->exploration->automaton, state, subsets->transitions.items,
                    subsets->transitions.count);
}

/* It can be far larger than the graph, so it has budgets of its own. */
static Limit limit_reached(Subsets *subsets) {
    enum { WORK_PER_PROGRESS = 1 << 20 };
    const Exploration *exploration = subsets->exploration;
    const ExploreOptions *options = &exploration->options;
    size_t memory = names_memory(&subsets->subsets) + graph_memory(&exploration->automaton);
    if (memory > options->limits.memory)
        return LIMIT_MEMORY;
    if (subsets->work < WORK_PER_PROGRESS)
        return LIMIT_NONE;
    subsets->work = 0;
    bool goes_on = exploration->summary.limit == LIMIT_INTERRUPT || !options->progress ||
                   options->progress(options->context, exploration->summary.states);
    return goes_on ? LIMIT_NONE : LIMIT_INTERRUPT;
}

static void determinise(Exploration *exploration) {
    Subsets subsets = {.exploration = exploration,
                       .stamps = memory_alloc(exploration->graph.nodes.count * sizeof(uint32_t))};
    for (NodeId node = NODE_ID_END; node <= NODE_ID_START; node++)
        state_of(&subsets, &node, 1);
    Limit limit = LIMIT_NONE;
    for (NodeId state = NODE_ID_START; state < exploration->automaton.nodes.count && !limit;
         state++) {
        add_transitions(&subsets, state);
        limit = limit_reached(&subsets);
    }
    if (limit)
        exploration->summary.limit = limit;
    names_free(&subsets.subsets);
    free(subsets.stamps);
    ARRAY_FREE(subsets.nodes);
    ARRAY_FREE(subsets.labelled);
    ARRAY_FREE(subsets.transitions);
}

NodeId automaton_next(const Graph *automaton, NodeId state, Symbol symbol) {
    EdgeRange range = automaton->nodes.items[state];
    while (range.count > 0) {
        uint32_t half = range.count / 2;
        const Edge *middle = &automaton->edges.items[range.first + half];
        if (middle->symbol == symbol)
            return middle->target;
        range = middle->symbol < symbol
                    ? (EdgeRange){range.first + half + 1, range.count - half - 1}
                    : (EdgeRange){range.first, half};
    }
    return NODE_ID_UNKNOWN;
}

/* Each state before those that it leads to. Returns false if a cycle makes that impossible. */
static bool sort_states(const Graph *automaton, NodeIds *order) {
    uint32_t *incoming = memory_alloc(automaton->nodes.count * sizeof *incoming);
    for (size_t i = 0; i < automaton->edges.count; i++)
        incoming[automaton->edges.items[i].target]++;
    for (NodeId state = 0; state < automaton->nodes.count; state++)
        if (incoming[state] == 0)
            ARRAY_PUSH(*order, state);
    for (size_t i = 0; i < order->count; i++)
        FOR_EACH_EDGE(edge, automaton, order->items[i])
    if (--incoming[edge->target] == 0)
        ARRAY_PUSH(*order, edge->target);
    free(incoming);
    return order->count == automaton->nodes.count;
}

/* A count has as many digits of this base as it needs, the lowest first. */
#define COUNT_BASE UINT64_C(1000000000000000000)
typedef ARRAY(uint64_t) Count;

static void count_add(Count *sum, const Count *addend) {
    uint64_t carry = 0;
    for (size_t i = 0; i < addend->count || carry; i++) {
        if (i == sum->count)
            ARRAY_PUSH(*sum, 0);
        sum->items[i] += carry + (i < addend->count ? addend->items[i] : 0);
        carry = sum->items[i] >= COUNT_BASE;
        sum->items[i] -= carry * COUNT_BASE;
    }
}

/* Counts flow forwards, so only those of the states in the front are kept. */
static char *count_words(const Graph *automaton, const NodeIds *order) {
    Count *paths = memory_alloc(automaton->nodes.count * sizeof *paths);
    ARRAY_PUSH(paths[NODE_ID_START], 1);
    for (size_t i = 0; i < order->count; i++) {
        NodeId state = order->items[i];
        FOR_EACH_EDGE(edge, automaton, state)
        count_add(&paths[edge->target], &paths[state]);
        if (state != NODE_ID_END)
            ARRAY_FREE(paths[state]);
    }
    Count *total = &paths[NODE_ID_END];
    Text text = {0};
    text_printf(&text, "%" PRIu64, total->count ? total->items[--total->count] : 0);
    while (total->count > 0)
        text_printf(&text, "%018" PRIu64, total->items[--total->count]);
    ARRAY_FREE(*total);
    free(paths);
    return text_take(&text);
}

void build_automaton(Exploration *exploration) {
    NodeIds order = {0};
    determinise(exploration);
    if (sort_states(&exploration->automaton, &order))
        exploration->count = count_words(&exploration->automaton, &order);
    ARRAY_FREE(order);
}
