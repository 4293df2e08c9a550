/* Tries every move of one state. It only reads the search's tables, so many can run at once. */
#ifndef AWAITLAB_EXPLORE_EXPAND_H
#define AWAITLAB_EXPLORE_EXPAND_H

#include "explore/exploration.h"

/* Threads write to neighbouring items of an array, which therefore must not share a cache line. */
typedef char Padding[64];

/* Where one move led. */
typedef struct {
    NodeId target; /* NODE_ID_ABSENT for a state that the tables lacked */
    StateKey key;
    uint32_t position; /* in the wanted text */
    uint32_t lines;
    Ending ending;      /* if the target is NODE_ID_END */
    size_t first_piece; /* its lines, then its error or its new state's snapshot */
} Successor;

/* One state to expand, and what came of it. */
typedef struct {
    Text snapshot;
    NodeId node;
    uint32_t position;
    bool is_trapped; /* so it has ACTION_SPIN among its moves */

    ARRAY(Successor) successors; /* by move */
    ARRAY(MoveNotes) notes;      /* likewise, if the search studies loops */
    Text bytes;
    ARRAY(size_t) piece_ends; /* in `bytes` */
    bool was_busy;            /* see machine_has_been_busy */
    Limit limit;
    bool keys_failed, speed_matters;
    uint64_t steps;
    Padding padding;
} Expansion;

typedef struct {
    const Exploration *exploration;
    MoveMaker maker;

    Expansion *expansion;
    Successor successor;
    size_t room;
    Padding padding;
} Expander;

void expander_init(Expander *expander, const Exploration *exploration, uint64_t memory);

/* Spends at most `steps` steps, and `room` bytes on the result. */
void expander_run(Expander *expander, Expansion *expansion, uint64_t steps, size_t room);

const char *expansion_piece(const Expansion *expansion, size_t index, size_t *length);
void expansion_free(Expansion *expansion);

/* A run that is too deep, too long or too wordy spoils only itself. The other budgets are shared.
 */
static inline bool limit_stops_search(Limit limit) {
    return limit != LIMIT_NONE && limit != LIMIT_DEPTH && limit != LIMIT_OUTPUT &&
           limit != LIMIT_CLOCK && limit != LIMIT_SAMPLES && limit != LIMIT_SUBSET;
}

#endif
