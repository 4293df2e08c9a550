/*
 * A move is one action, together with every later action that leaves nothing worth branching on.
 * All of the search's reductions are here, and each depends on the state alone.
 */
#ifndef AWAITLAB_EXPLORE_MOVES_H
#define AWAITLAB_EXPLORE_MOVES_H

#include "explore/explore.h"
#include "explore/notes.h"

typedef struct {
    Machine *machine;
    Schedule *recording; /* if set, gets every action */
    Actions moves;       /* the first action of each move of the state last listed */

    bool was_safe; /* the move last taken may stand for all the moves of its state */

    bool tries_speeds; /* the start has ACTION_SPEED among its moves */
    bool takes_notes;
    MoveNotes notes; /* of the move last taken */

    Actions actions, waiting;
    unsigned safe_steps;     /* a bit for each Footprint that may always go first */
    unsigned harmless_steps; /* and for each that cannot cancel another task */
    bool exit_is_harmless, entry_start_is_safe, first_sleep_is_safe, fuses_starts, fuses_fires;
} MoveMaker;

/* Makes a machine, at its start. */
void moves_init(MoveMaker *maker, const Bytecode *bytecode, const Settings *settings,
                const ExploreOptions *options);
void moves_free(MoveMaker *maker);

/* Puts the machine back at its start. */
void moves_restart(MoveMaker *maker, const Settings *settings);

/* Lists the moves of the machine's state, the usual one first, and returns their number. If the
 * caller says that the state may be trapped in a loop, ACTION_SPIN comes last. */
size_t moves_list(MoveMaker *maker, bool may_be_trapped);

/* The machine must be in the state that was listed. Returns the new state's key, unless it ended.
 */
StateKey moves_take(MoveMaker *maker, size_t index);

/* Snapshots, last in, first out, each with a word of the caller's. */
typedef struct {
    Text bytes;
} SnapshotStack;

void snapshots_push(SnapshotStack *stack, const char *snapshot, size_t size, uint64_t tag);

/* Moves the last one to `snapshot`. Returns false if there is none. */
bool snapshots_pop(SnapshotStack *stack, Text *snapshot, uint64_t *tag);

#endif
