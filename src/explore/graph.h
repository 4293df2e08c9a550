/* The states that a search has found. Printed lines and endings are on its edges. */
#ifndef AWAITLAB_EXPLORE_GRAPH_H
#define AWAITLAB_EXPLORE_GRAPH_H

#include "base/names.h"
#include "explore/explore.h"

/* A line or an ending. An outcome is a word: its lines, then its ending. */
typedef uint32_t Symbol;
typedef ARRAY(Symbol) Word;
#define SILENT NAMES_ABSENT

typedef uint32_t NodeId;
typedef ARRAY(NodeId) NodeIds;

enum {
    NODE_ID_END,     /* where every ending leads */
    NODE_ID_UNKNOWN, /* where a run leads that was pruned or cut short */
    NODE_ID_START,
};
#define NODE_ID_ABSENT UINT32_MAX

typedef struct {
    NodeId target;
    Symbol symbol;
} Edge;

typedef struct {
    uint32_t first, count;
} EdgeRange;

/* Labelled edges between numbered nodes. It serves the search's graph and its automaton. */
typedef struct {
    ARRAY(EdgeRange) nodes;
    ARRAY(Edge) edges;
} Graph;

NodeId graph_add_node(Graph *graph);

/* Gives a node its edges, in place of any that it had. */
void graph_set_edges(Graph *graph, NodeId node, const Edge *edges, size_t count);
size_t graph_memory(const Graph *graph);
void graph_free(Graph *graph);

#define FOR_EACH_EDGE(edge, graph, node) \
    for (const Edge *edge = (graph)->edges.items + (graph)->nodes.items[node].first, \
                    *edge##_end = edge + (graph)->nodes.items[node].count; \
         edge != edge##_end; edge++)

/* The alphabet. A line has the ending ENDING_NONE, and an ending has its error as its text. */
typedef struct {
    Names names;
    Text entry;
} Alphabet;

Symbol alphabet_intern(Alphabet *alphabet, Ending ending, const char *text, size_t length);
Symbol alphabet_find(Alphabet *alphabet, Ending ending, const char *text, size_t length);
Symbol alphabet_intern_ending(Alphabet *alphabet, Machine *machine);
Ending alphabet_ending(const Alphabet *alphabet, Symbol symbol);
const char *alphabet_text(const Alphabet *alphabet, Symbol symbol, size_t *length);
void alphabet_free(Alphabet *alphabet);

/* From state keys to nodes. It keeps 96 bits of a key. A zeroed table is empty. */
typedef struct {
    struct KeySlot *slots;
    size_t slot_count, count;
} KeyTable;

/* The node of a key and a position in some text. If it is new, the place holds NODE_ID_ABSENT. */
NodeId *key_table_place(KeyTable *table, StateKey key, uint64_t position);
NodeId key_table_find(const KeyTable *table, StateKey key, uint64_t position);
size_t key_table_memory(const KeyTable *table);
void key_table_free(KeyTable *table);

#endif
