#include "explore/graph.h"

#include <string.h>

#include "base/memory.h"

NodeId graph_add_node(Graph *graph) {
    ARRAY_PUSH(graph->nodes, (EdgeRange){0});
    return (NodeId)graph->nodes.count - 1;
}

void graph_set_edges(Graph *graph, NodeId node, const Edge *edges, size_t count) {
    graph->nodes.items[node] = (EdgeRange){(uint32_t)graph->edges.count, (uint32_t)count};
    ARRAY_RESERVE(graph->edges, graph->edges.count + count);
    for (size_t i = 0; i < count; i++)
        graph->edges.items[graph->edges.count++] = edges[i];
}

size_t graph_memory(const Graph *graph) {
    return graph->nodes.capacity * sizeof(EdgeRange) + graph->edges.capacity * sizeof(Edge);
}

void graph_free(Graph *graph) {
    ARRAY_FREE(graph->nodes);
    ARRAY_FREE(graph->edges);
}

/* An entry is the ending as one byte, then the text. */
static const Text *entry_of(Alphabet *alphabet, Ending ending, const char *text, size_t length) {
    text_clear(&alphabet->entry);
    text_repeat(&alphabet->entry, (char)ending, 1);
    text_append(&alphabet->entry, text, length);
    return &alphabet->entry;
}

Symbol alphabet_intern(Alphabet *alphabet, Ending ending, const char *text, size_t length) {
    const Text *entry = entry_of(alphabet, ending, text, length);
    return names_intern(&alphabet->names, entry->bytes, entry->length);
}

Symbol alphabet_find(Alphabet *alphabet, Ending ending, const char *text, size_t length) {
    const Text *entry = entry_of(alphabet, ending, text, length);
    return names_find(&alphabet->names, entry->bytes, entry->length);
}

Symbol alphabet_intern_ending(Alphabet *alphabet, Machine *machine) {
    entry_of(alphabet, machine_ending(machine), "", 0);
    machine_error(machine, &alphabet->entry);
    return names_intern(&alphabet->names, alphabet->entry.bytes, alphabet->entry.length);
}

Ending alphabet_ending(const Alphabet *alphabet, Symbol symbol) {
    return (Ending)names_text(&alphabet->names, symbol)[0];
}

const char *alphabet_text(const Alphabet *alphabet, Symbol symbol, size_t *length) {
    *length = names_length(&alphabet->names, symbol) - 1;
    return names_text(&alphabet->names, symbol) + 1;
}

void alphabet_free(Alphabet *alphabet) {
    names_free(&alphabet->names);
    text_free(&alphabet->entry);
}

typedef struct KeySlot {
    uint64_t low; /* never 0 in a slot that is in use */
    uint32_t high;
    NodeId node;
} KeySlot;

enum { FIRST_SLOT_COUNT = 64 };

static KeySlot slot_for(StateKey key, uint64_t position) {
    uint64_t low = key.low + position * UINT64_C(0x9E3779B97F4A7C15);
    return (KeySlot){low ? low : 1, (uint32_t)key.high, NODE_ID_ABSENT};
}

static KeySlot *probe(const KeyTable *table, KeySlot wanted) {
    size_t mask = table->slot_count - 1;
    for (size_t i = wanted.low & mask;; i = (i + 1) & mask) {
        KeySlot *slot = &table->slots[i];
        if (!slot->low || (slot->low == wanted.low && slot->high == wanted.high))
            return slot;
    }
}

static void grow(KeyTable *table) {
    KeyTable old = *table;
    table->slot_count = old.slot_count ? 2 * old.slot_count : FIRST_SLOT_COUNT;
    table->slots = memory_alloc(table->slot_count * sizeof(KeySlot));
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].low)
            *probe(table, old.slots[i]) = old.slots[i];
    free(old.slots);
}

NodeId *key_table_place(KeyTable *table, StateKey key, uint64_t position) {
    if (4 * table->count >= 3 * table->slot_count)
        grow(table);
    KeySlot wanted = slot_for(key, position);
    KeySlot *slot = probe(table, wanted);
    if (!slot->low) {
        *slot = wanted;
        table->count++;
    }
    return &slot->node;
}

NodeId key_table_find(const KeyTable *table, StateKey key, uint64_t position) {
    const KeySlot *slot = table->count ? probe(table, slot_for(key, position)) : NULL;
    return slot && slot->low ? slot->node : NODE_ID_ABSENT;
}

size_t key_table_memory(const KeyTable *table) {
    return table->slot_count * sizeof(KeySlot);
}

void key_table_free(KeyTable *table) {
    free(table->slots);
    *table = (KeyTable){0};
}
