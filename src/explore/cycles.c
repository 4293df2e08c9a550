/* Strongly connected components, by Tarjan's algorithm: which states can end, and which loop. */
#include "base/memory.h"
#include "explore/exploration.h"

#define FINISHED UINT32_MAX

typedef struct {
    NodeId node;
    uint32_t next_edge;
    uint32_t index;
} Visit;

typedef struct {
    Exploration *exploration;
    uint32_t *lowest; /* by node: 0 until visited, then its low link, then FINISHED */
    uint32_t visited;
    ARRAY(Visit) path;
    NodeIds open; /* the nodes whose component is not complete */
} Tarjan;

static void enter(Tarjan *tarjan, NodeId node) {
    tarjan->lowest[node] = ++tarjan->visited;
    ARRAY_PUSH(tarjan->path, (Visit){node, 0, tarjan->visited});
    ARRAY_PUSH(tarjan->open, node);
}

/* Every edge of a complete component leads into it or to a finished node. */
static void close_component(Tarjan *tarjan, NodeId root) {
    Exploration *exploration = tarjan->exploration;
    bool can_end = root == NODE_ID_END;
    bool has_cycle = false;
    bool has_exit = false;
    size_t first = tarjan->open.count;
    do {
        FOR_EACH_EDGE(edge, &exploration->graph, tarjan->open.items[first - 1]) {
            bool leaves = tarjan->lowest[edge->target] == FINISHED;
            has_exit |= leaves;
            has_cycle |= !leaves;
            can_end |= exploration->can_end[edge->target];
        }
    } while (tarjan->open.items[--first] != root);

    for (size_t i = first; i < tarjan->open.count; i++) {
        tarjan->lowest[tarjan->open.items[i]] = FINISHED;
        exploration->can_end[tarjan->open.items[i]] = can_end;
    }
    tarjan->open.count = first;

    Endless endless = !has_cycle ? ENDLESS_NEVER : has_exit ? ENDLESS_POSSIBLE : ENDLESS_TRAPPED;
    if (endless > exploration->summary.endless) {
        exploration->summary.endless = endless;
        exploration->loop = root;
    }
}

static void advance(Tarjan *tarjan) {
    const Graph *graph = &tarjan->exploration->graph;
    Visit *visit = &ARRAY_LAST(tarjan->path);
    EdgeRange range = graph->nodes.items[visit->node];
    for (; visit->next_edge < range.count; visit->next_edge++) {
        NodeId target = graph->edges.items[range.first + visit->next_edge].target;
        if (!tarjan->lowest[target]) {
            enter(tarjan, target);
            return;
        }
        if (tarjan->lowest[target] < tarjan->lowest[visit->node])
            tarjan->lowest[visit->node] = tarjan->lowest[target];
    }
    if (tarjan->lowest[visit->node] == visit->index)
        close_component(tarjan, visit->node);
    tarjan->path.count--;
}

void analyse_cycles(Exploration *exploration) {
    size_t count = exploration->graph.nodes.count;
    exploration->can_end = memory_alloc(count * sizeof(bool));
    Tarjan tarjan = {.exploration = exploration, .lowest = memory_alloc(count * sizeof(uint32_t))};
    enter(&tarjan, NODE_ID_START);
    while (tarjan.path.count > 0)
        advance(&tarjan);
    free(tarjan.lowest);
    ARRAY_FREE(tarjan.path);
    ARRAY_FREE(tarjan.open);
}
