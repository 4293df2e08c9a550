/*
 * A move is one action, together with every later action that leaves nothing worth branching on.
 * reductions.h says which shortcuts are sound, and each depends on the state alone.
 */
#ifndef AWAITLAB_EXPLORE_MOVES_H
#define AWAITLAB_EXPLORE_MOVES_H

#include "explore/explore.h"
#include "explore/notes.h"
#include "explore/reductions.h"

typedef struct {
    Machine *machine;
    Schedule *recording; /* if set, gets every action */
    Actions moves;       /* the first action of each move of the state last listed */

    bool was_safe; /* the move last taken may stand for all the moves of its state */

    bool tries_speeds; /* the start has ACTION_SPEED among its moves */
    bool takes_notes;
    MoveNotes notes; /* of the move last taken */

    Actions actions, waiting;
    Reductions reductions;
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
