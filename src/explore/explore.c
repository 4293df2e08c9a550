/* An exploration as a whole, and its list of outcomes. */
#include <string.h>

#include "base/memory.h"
#include "explore/exploration.h"

static void forget_search(Exploration *exploration) {
    key_table_free(&exploration->keys);
    graph_free(&exploration->graph);
    names_free(&exploration->notes);
    ARRAY_FREE(exploration->edge_notes);
    free(exploration->can_end);
    exploration->can_end = NULL;
    exploration->summary = (ExploreSummary){0};
    exploration->has_cycle = exploration->has_trap = false;
}

static void search(Exploration *exploration) {
    while (!search_states(exploration))
        forget_search(exploration);
    analyse_cycles(exploration);
}

static bool needs_closer_study(const Exploration *exploration) {
    return exploration->study == STUDY_NOTHING
               ? exploration->has_cycle
               : exploration->study == STUDY_FAIRNESS && exploration->has_trap;
}

static void search_with_loops(Exploration *exploration) {
    search(exploration);
    while (needs_closer_study(exploration) && exploration->summary.limit != LIMIT_INTERRUPT) {
        forget_search(exploration);
        exploration->study++;
        search(exploration);
    }
    if (exploration->study == STUDY_NOTHING)
        exploration->summary.endless = ENDLESS_NEVER;
}

Exploration *explore(const Bytecode *bytecode, const Settings *settings,
                     const ExploreOptions *options) {
    Exploration *exploration = memory_alloc(sizeof *exploration);
    exploration->bytecode = bytecode;
    exploration->settings = *settings;
    exploration->options = *options;
    if (options->find)
        text_printf(&exploration->find, "%s ", options->find);
    exploration->pools_budget = !options->unreduced;
    search_with_loops(exploration);
    build_automaton(exploration);
    return exploration;
}

void exploration_free(Exploration *exploration) {
    if (!exploration)
        return;
    text_free(&exploration->find);
    alphabet_free(&exploration->alphabet);
    forget_search(exploration);
    graph_free(&exploration->automaton);
    free(exploration->count);
    free(exploration);
}

ExploreSummary exploration_summary(const Exploration *exploration) {
    return exploration->summary;
}

const char *exploration_count(Exploration *exploration) {
    return exploration->count;
}

bool exploration_endless_run(Exploration *exploration, Outcome *outcome) {
    if (exploration->summary.endless == ENDLESS_NEVER)
        return false;
    Witnesses *witnesses = witnesses_create(exploration);
    bool found = witness_loop(witnesses, outcome);
    witnesses_destroy(witnesses);
    return found;
}

#define UNREACHABLE UINT32_MAX

/* By state: the symbols in its shortest ending. States mostly lead to later ones: few passes do. */
static uint32_t *distances_to_end(const Graph *automaton) {
    uint32_t *distances = memory_resize(NULL, automaton->nodes.count, sizeof *distances);
    for (NodeId state = 0; state < automaton->nodes.count; state++)
        distances[state] = state == NODE_ID_END ? 0 : UNREACHABLE;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (NodeId state = (NodeId)automaton->nodes.count; state-- > NODE_ID_START;) {
            FOR_EACH_EDGE(edge, automaton, state) {
                if (distances[edge->target] < distances[state] - 1) {
                    distances[state] = distances[edge->target] + 1;
                    has_changed = true;
                }
            }
        }
    }
    return distances;
}

/* The start of a word that has not been listed: part of an earlier word, then one other edge. */
typedef struct {
    size_t word, length;
    Edge edge;
} Branch;

typedef struct {
    const Graph *automaton;
    uint32_t *distances;
    size_t most;
    ARRAY(Word) words;
    ARRAY(Branch) branches;
} Listing;

/* Finishes the last word by the shortest way, noting each other way as a branch. */
static void complete_word(Listing *listing, NodeId state) {
    Word *word = &ARRAY_LAST(listing->words);
    while (state != NODE_ID_END) {
        Edge taken = {NODE_ID_ABSENT, SILENT};
        FOR_EACH_EDGE(edge, listing->automaton, state) {
            uint32_t distance = listing->distances[edge->target];
            if (taken.target == NODE_ID_ABSENT && distance < listing->distances[state])
                taken = *edge;
            else if (distance != UNREACHABLE && listing->branches.count < listing->most)
                ARRAY_PUSH(listing->branches,
                           (Branch){listing->words.count - 1, word->count, *edge});
        }
        ARRAY_PUSH(*word, taken.symbol);
        state = taken.target;
    }
}

static void list_words(Listing *listing) {
    if (listing->distances[NODE_ID_START] == UNREACHABLE)
        return;
    ARRAY_PUSH(listing->words, (Word){0});
    complete_word(listing, NODE_ID_START);
    for (size_t i = 0; i < listing->branches.count; i++) {
        Branch branch = listing->branches.items[i];
        Word word = {0};
        for (size_t j = 0; j < branch.length; j++)
            ARRAY_PUSH(word, listing->words.items[branch.word].items[j]);
        ARRAY_PUSH(word, branch.edge.symbol);
        ARRAY_PUSH(listing->words, word);
        complete_word(listing, branch.edge.target);
    }
}

static int compare_outcomes(const void *a, const void *b) {
    const Outcome *x = a;
    const Outcome *y = b;
    int order = strcmp(text_string(&x->output), text_string(&y->output));
    if (order == 0)
        order = (int)x->ending - (int)y->ending;
    return order ? order : strcmp(text_string(&x->error), text_string(&y->error));
}

static void add_witnesses(Exploration *exploration, const Listing *listing, Outcomes *outcomes) {
    Witnesses *witnesses = witnesses_create(exploration);
    size_t start = outcomes->count;
    Outcome outcome = {0};
    Word usual = {0};
    if (witness_usual(witnesses, &outcome)) {
        spell_outcome(exploration, &outcome, &usual);
        ARRAY_PUSH(*outcomes, outcome);
    }
    size_t first_other = outcomes->count;
    for (size_t i = 0; i < listing->words.count && outcomes->count - start < listing->most; i++) {
        const Word *word = &listing->words.items[i];
        bool is_usual = usual.count > 0 && word->count == usual.count &&
                        memcmp(word->items, usual.items, usual.count * sizeof(Symbol)) == 0;
        outcome = (Outcome){0};
        if (!is_usual && witness_word(witnesses, word, &outcome))
            ARRAY_PUSH(*outcomes, outcome);
    }
    if (outcomes->count > first_other)
        qsort(outcomes->items + first_other, outcomes->count - first_other, sizeof outcome,
              compare_outcomes);
    ARRAY_FREE(usual);
    witnesses_destroy(witnesses);
}

void exploration_list(Exploration *exploration, size_t most, Outcomes *outcomes) {
    Listing listing = {.automaton = &exploration->automaton,
                       .distances = distances_to_end(&exploration->automaton),
                       .most = most};
    list_words(&listing);
    if (most > 0 && listing.words.count > 0)
        add_witnesses(exploration, &listing, outcomes);
    for (size_t i = 0; i < listing.words.count; i++)
        ARRAY_FREE(listing.words.items[i]);
    ARRAY_FREE(listing.words);
    ARRAY_FREE(listing.branches);
    free(listing.distances);
}
