/* The inside of an exploration: what the search, its analyses and its witnesses share. */
#ifndef AWAITLAB_EXPLORE_EXPLORATION_H
#define AWAITLAB_EXPLORE_EXPLORATION_H

#include "explore/graph.h"
#include "explore/moves.h"

/* How much a search does about loops. Each level costs more, and is used only if the one before
 * shows the need. */
typedef enum {
    STUDY_NOTHING,
    STUDY_FAIRNESS, /* keeps notes, which say whether a real run could stay in a cycle of states */
    STUDY_TRAPS,    /* also lets time pass in a trap: a cycle in which a deadline would come */
} LoopStudy;

struct Exploration {
    const Bytecode *bytecode;
    Settings settings;
    ExploreOptions options;
    Text find; /* the wanted text, with a space after every line; or empty */
    ExploreSummary summary;
    bool pools_budget; /* see machine_pool_budget */
    bool tries_speeds; /* see machine_speed_matters */
    LoopStudy study;

    Alphabet alphabet;
    KeyTable keys;
    Graph graph;
    Names notes;                /* the distinct MoveNotes */
    ARRAY(uint32_t) edge_notes; /* by edge; NAMES_ABSENT for the later edges of one move */
    bool has_cycle, has_trap;
    bool *can_end; /* by node of the graph */
    NodeId loop;   /* a state on the cycle that `summary.endless` speaks of */

    /* Deterministic, with no silent edge and no dead end. Edges are sorted by symbol. */
    Graph automaton;
    char *count;
};

/* search.c: fills `graph`. Returns false if it must be done again, because pooled keys have
 * stopped holding or the computer's speed has come to matter. It has then changed that. */
bool search_states(Exploration *exploration);

/* The position that `keys` holds with a state, given the bytes printed so far, newlines included.
 */
static inline uint64_t search_position(const Exploration *exploration, uint64_t printed) {
    return exploration->find.length ? printed : 0;
}

/* cycles.c */

/* Sets `has_cycle`, `has_trap`, `can_end`, `loop` and `summary.endless`. */
void analyse_cycles(Exploration *exploration);

/* Looks among the nodes from `first` on for traps. Returns, by node from
 * there, a number from 1 for the trap that it is in, or else 0. The caller frees that. */
uint32_t *find_traps(Exploration *exploration, NodeId first);

/* automaton.c: sets `automaton` and `count`. */
void build_automaton(Exploration *exploration);
NodeId automaton_next(const Graph *automaton, NodeId state, Symbol symbol);

/* query.c. A line or ending that the search never met is SILENT. */
void spell_outcome(Exploration *exploration, const Outcome *outcome, Word *word);

/* witness.c: finds runs, and fills in their outcomes. */
typedef struct Witnesses Witnesses;
Witnesses *witnesses_create(Exploration *exploration);
void witnesses_destroy(Witnesses *witnesses);

/* Each returns false if a limit keeps it from finding the run. */
bool witness_usual(Witnesses *witnesses, Outcome *outcome);
bool witness_word(Witnesses *witnesses, const Word *word, Outcome *outcome);
bool witness_loop(Witnesses *witnesses, Outcome *outcome);

#endif
