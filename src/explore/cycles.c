/* Strongly connected components, by Tarjan's algorithm: which states can end, and which loop. */
#include <string.h>

#include "base/memory.h"
#include "explore/exploration.h"
#include "models/rules.h"

#define FINISHED UINT32_MAX

enum { WAY_SIZE = 2 * sizeof(uint32_t) };

/* States that can all reach one another. */
typedef struct {
    const NodeId *nodes; /* the first is the one at which the search came in */
    size_t count;
    bool has_cycle, has_exit;

    /* If the search studies loops. */
    bool has_notes;
    MoveNotes always;      /* what is true of every move that stays inside */
    bool time_leads_out;   /* by some move */
    bool skips_exit;       /* one way out is by an actor that every move inside passes over */
    bool chance_leads_out; /* by a way of taking a step that no move inside has */
    Names ways;            /* those that the moves inside have */
} Component;

typedef struct {
    NodeId node;
    uint32_t next_edge;
    uint32_t index;
} Visit;

typedef struct Tarjan {
    Exploration *exploration;
    void (*on_component)(struct Tarjan *tarjan, const Component *component);
    uint32_t *traps;

    NodeId first;     /* earlier nodes count as finished */
    uint32_t *lowest; /* by node from there: 0 until visited, then its low link, then FINISHED */
    uint32_t visited;
    ARRAY(Visit) path;
    NodeIds open; /* the nodes whose component is not complete */
} Tarjan;

static uint32_t low_link(const Tarjan *tarjan, NodeId node) {
    return node < tarjan->first ? FINISHED : tarjan->lowest[node - tarjan->first];
}

static void set_low_link(Tarjan *tarjan, NodeId node, uint32_t link) {
    tarjan->lowest[node - tarjan->first] = link;
}

static void enter(Tarjan *tarjan, NodeId node) {
    set_low_link(tarjan, node, ++tarjan->visited);
    ARRAY_PUSH(tarjan->path, (Visit){node, 0, tarjan->visited});
    ARRAY_PUSH(tarjan->open, node);
}

static bool find_notes(const Exploration *exploration, const Edge *edge, MoveNotes *notes) {
    uint32_t index = exploration->study >= STUDY_FAIRNESS
                         ? exploration->edge_notes.items[edge - exploration->graph.edges.items]
                         : NAMES_ABSENT;
    if (index != NAMES_ABSENT)
        memcpy(notes, names_text(&exploration->notes, index), sizeof *notes);
    return index != NAMES_ABSENT;
}

/* Every edge of a complete component leads into it or to a finished node. */
static void add_edges(const Tarjan *tarjan, Component *component, NodeId node) {
    FOR_EACH_EDGE(edge, &tarjan->exploration->graph, node) {
        MoveNotes notes;
        bool leaves = low_link(tarjan, edge->target) == FINISHED;
        component->has_exit |= leaves;
        component->has_cycle |= !leaves;
        if (leaves || !find_notes(tarjan->exploration, edge, &notes))
            continue;
        if (component->has_notes)
            notes_intersect(&component->always, &notes);
        else
            component->always = notes;
        component->has_notes = true;
        if (notes.is_chosen)
            names_intern(&component->ways, (const char *)(uint32_t[]){notes.actor, notes.way},
                         WAY_SIZE);
    }
}

static void add_exits(const Tarjan *tarjan, Component *component, NodeId node) {
    FOR_EACH_EDGE(edge, &tarjan->exploration->graph, node) {
        MoveNotes notes;
        if (low_link(tarjan, edge->target) == FINISHED &&
            find_notes(tarjan->exploration, edge, &notes)) {
            component->time_leads_out |= notes.leads_to_time;
            component->skips_exit |= notes_skip(&component->always, notes.actor);
            component->chance_leads_out |=
                notes.is_chosen &&
                names_find(&component->ways, (const char *)(uint32_t[]){notes.actor, notes.way},
                           WAY_SIZE) == NAMES_ABSENT;
        }
    }
}

static void close_component(Tarjan *tarjan, NodeId root) {
    Component component = {0};
    do
        component.nodes = &tarjan->open.items[tarjan->open.count - ++component.count];
    while (component.nodes[0] != root);
    for (size_t i = 0; i < component.count; i++)
        add_edges(tarjan, &component, component.nodes[i]);
    for (size_t i = 0; i < component.count && component.has_notes; i++)
        add_exits(tarjan, &component, component.nodes[i]);
    for (size_t i = 0; i < component.count; i++)
        set_low_link(tarjan, component.nodes[i], FINISHED);
    tarjan->on_component(tarjan, &component);
    tarjan->open.count -= component.count;
    names_free(&component.ways);
}

static void advance(Tarjan *tarjan) {
    const Graph *graph = &tarjan->exploration->graph;
    Visit *visit = &ARRAY_LAST(tarjan->path);
    EdgeRange range = graph->nodes.items[visit->node];
    for (; visit->next_edge < range.count; visit->next_edge++) {
        NodeId target = graph->edges.items[range.first + visit->next_edge].target;
        if (!low_link(tarjan, target)) {
            enter(tarjan, target);
            return;
        }
        if (low_link(tarjan, target) < low_link(tarjan, visit->node))
            set_low_link(tarjan, visit->node, low_link(tarjan, target));
    }
    if (low_link(tarjan, visit->node) == visit->index)
        close_component(tarjan, visit->node);
    tarjan->path.count--;
}

/* Each component comes after all that it leads to. */
static void visit_components(Tarjan *tarjan) {
    size_t count = tarjan->exploration->graph.nodes.count;
    tarjan->lowest = memory_alloc((count - tarjan->first) * sizeof(uint32_t));
    for (NodeId node = tarjan->first; node < count; node++) {
        if (!low_link(tarjan, node))
            enter(tarjan, node);
        while (tarjan->path.count > 0)
            advance(tarjan);
    }
    free(tarjan->lowest);
    ARRAY_FREE(tarjan->path);
    ARRAY_FREE(tarjan->open);
}

/*
 * Whether a real run could stay in it for as long as the clock allows. None is lucky for ever, and
 * none passes over a task or a timer for ever, except that a Tokio worker which never ends its poll
 * can keep some from the other workers.
 */
static bool is_fair_loop(const Component *component, const Settings *settings) {
    bool may_starve =
        component->always.keeps_worker && rules_resolve(settings).scheduler.block_holds_tasks;
    return component->has_cycle && !component->chance_leads_out &&
           (!component->skips_exit || may_starve) &&
           !(component->always.keeps_clock && component->time_leads_out);
}

/* A deadline would come if a run stayed in it, but no move of the search makes that happen yet. */
static bool is_trap(const Component *component, const Settings *settings) {
    return is_fair_loop(component, settings) && component->always.keeps_clock &&
           component->always.may_spin;
}

static Endless endlessness_of(const Component *component, const Settings *settings) {
    if (!is_fair_loop(component, settings) || is_trap(component, settings))
        return ENDLESS_NEVER;
    return component->has_exit ? ENDLESS_POSSIBLE : ENDLESS_TRAPPED;
}

static void judge_component(Tarjan *tarjan, const Component *component) {
    Exploration *exploration = tarjan->exploration;
    bool can_end = false;
    for (size_t i = 0; i < component->count; i++)
        FOR_EACH_EDGE(edge, &exploration->graph, component->nodes[i])
    can_end |= exploration->can_end[edge->target];
    for (size_t i = 0; i < component->count; i++)
        exploration->can_end[component->nodes[i]] = can_end;

    exploration->has_cycle |= component->has_cycle;
    exploration->has_trap |= is_trap(component, &exploration->settings);
    Endless endless = endlessness_of(component, &exploration->settings);
    if (endless > exploration->summary.endless) {
        exploration->summary.endless = endless;
        exploration->loop = component->nodes[0];
    }
}

void analyse_cycles(Exploration *exploration) {
    exploration->can_end = memory_alloc(exploration->graph.nodes.count * sizeof(bool));
    exploration->can_end[NODE_ID_END] = true;
    visit_components(&(Tarjan){exploration, judge_component, .first = NODE_ID_START});
}

static void number_trap(Tarjan *tarjan, const Component *component) {
    for (size_t i = 0; i < component->count && is_trap(component, &tarjan->exploration->settings);
         i++)
        tarjan->traps[component->nodes[i] - tarjan->first] =
            component->nodes[0] - tarjan->first + 1;
}

uint32_t *find_traps(Exploration *exploration, NodeId first) {
    uint32_t *traps = memory_alloc((exploration->graph.nodes.count - first) * sizeof *traps);
    visit_components(&(Tarjan){exploration, number_trap, traps, .first = first});
    return traps;
}
