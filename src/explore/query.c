/* Questions about all outcomes at once, answered on the automaton. */
#include <string.h>

#include "explore/exploration.h"

void spell_outcome(Exploration *exploration, const Outcome *outcome, Word *word) {
    for (size_t i = 0; i < outcome->line_starts.count; i++) {
        size_t length;
        const char *line = outcome_line(outcome, i, &length);
        ARRAY_PUSH(*word, alphabet_find(&exploration->alphabet, ENDING_NONE, line, length));
    }
    ARRAY_PUSH(*word, alphabet_find(&exploration->alphabet, outcome->ending,
                                    text_string(&outcome->error), outcome->error.length));
}

bool exploration_contains(Exploration *exploration, const Outcome *outcome) {
    Word word = {0};
    spell_outcome(exploration, outcome, &word);
    NodeId state = NODE_ID_START;
    for (size_t i = 0; i < word.count; i++)
        state = automaton_next(&exploration->automaton, state, word.items[i]);
    ARRAY_FREE(word);
    return state == NODE_ID_END;
}

bool exploration_witness(Exploration *exploration, const Outcome *outcome, Outcome *witness) {
    if (!exploration_contains(exploration, outcome))
        return false;
    Word word = {0};
    spell_outcome(exploration, outcome, &word);
    Witnesses *witnesses = witnesses_create(exploration);
    bool found = witness_word(witnesses, &word, witness);
    witnesses_destroy(witnesses);
    ARRAY_FREE(word);
    return found;
}

typedef struct {
    NodeId state;
    uint32_t query_state;
} Pair;

/* A breadth-first search of the product of the two automata. */
typedef struct {
    Exploration *exploration;
    Query query;
    Names pairs;        /* in order of discovery, so they are also the queue */
    ARRAY(Edge) routes; /* by pair: the pair before it, and the symbol between them */
} Product;

static void discover(Product *product, Pair pair, Edge route) {
    if (names_intern(&product->pairs, (const char *)&pair, sizeof pair) == product->routes.count)
        ARRAY_PUSH(product->routes, route);
}

/* Returns true, with the accepted ending as the last route, if one leaves this pair. */
static bool visit(Product *product, uint32_t index) {
    const Query *query = &product->query;
    const Alphabet *alphabet = &product->exploration->alphabet;
    Pair pair;
    memcpy(&pair, names_text(&product->pairs, index), sizeof pair);
    FOR_EACH_EDGE(edge, &product->exploration->automaton, pair.state) {
        size_t length;
        const char *text = alphabet_text(alphabet, edge->symbol, &length);
        Ending ending = alphabet_ending(alphabet, edge->symbol);
        if (ending && query->accepts(query->context, pair.query_state, ending, text)) {
            ARRAY_PUSH(product->routes, (Edge){index, edge->symbol});
            return true;
        }
        uint32_t next =
            ending ? QUERY_REJECT : query->on_line(query->context, pair.query_state, text, length);
        if (next != QUERY_REJECT)
            discover(product, (Pair){edge->target, next}, (Edge){index, edge->symbol});
    }
    return false;
}

static void fill_witness(const Product *product, Outcome *witness) {
    Word word = {0};
    for (size_t i = product->routes.count - 1; i; i = product->routes.items[i].target)
        word.count++;
    ARRAY_RESERVE(word, word.count);
    size_t place = word.count;
    for (size_t i = product->routes.count - 1; i; i = product->routes.items[i].target)
        word.items[--place] = product->routes.items[i].symbol;

    Witnesses *witnesses = witnesses_create(product->exploration);
    witness_word(witnesses, &word, witness);
    witnesses_destroy(witnesses);
    ARRAY_FREE(word);
}

bool exploration_query(Exploration *exploration, Query query, Outcome *witness) {
    Product product = {.exploration = exploration, .query = query};
    discover(&product, (Pair){NODE_ID_START, 0}, (Edge){0});
    bool found = false;
    for (uint32_t index = 0; index < product.pairs.count && !found; index++)
        found = visit(&product, index);
    if (found && witness)
        fill_witness(&product, witness);
    names_free(&product.pairs);
    ARRAY_FREE(product.routes);
    return found;
}

/* Another exploration as a query. Its states are renumbered so that the start is 0. */
typedef struct {
    Exploration *other;
    bool wants_member;
} Comparison;

static NodeId step_other(const Comparison *comparison, uint32_t state, Ending ending,
                         const char *text, size_t length) {
    Exploration *other = comparison->other;
    return automaton_next(&other->automaton, state ^ NODE_ID_START,
                          alphabet_find(&other->alphabet, ending, text, length));
}

static uint32_t compare_line(void *context, uint32_t state, const char *line, size_t length) {
    const Comparison *comparison = context;
    NodeId next = step_other(comparison, state, ENDING_NONE, line, length);
    return next == NODE_ID_UNKNOWN && comparison->wants_member ? QUERY_REJECT
                                                               : next ^ NODE_ID_START;
}

static bool compare_ending(void *context, uint32_t state, Ending ending, const char *error) {
    const Comparison *comparison = context;
    bool is_member = step_other(comparison, state, ending, error, strlen(error)) == NODE_ID_END;
    return is_member == comparison->wants_member;
}

bool exploration_overlaps(Exploration *a, Exploration *b, Outcome *witness) {
    Comparison comparison = {b, true};
    return exploration_query(a, (Query){compare_line, compare_ending, &comparison}, witness);
}

bool exploration_exceeds(Exploration *a, Exploration *b, Outcome *witness) {
    Comparison comparison = {b, false};
    return exploration_query(a, (Query){compare_line, compare_ending, &comparison}, witness);
}
