/* What the analysis of loops needs to know of a move. Equal notes have equal bytes. */
#ifndef AWAITLAB_EXPLORE_NOTES_H
#define AWAITLAB_EXPLORE_NOTES_H

#include "machine/machine.h"

enum { MOST_SKIPPED = 8 };

typedef struct {
    uint32_t actor;                 /* of its first action: see machine_actor */
    uint32_t way;                   /* that action's option */
    uint32_t skipped[MOST_SKIPPED]; /* some actors that waited all through it; the rest are 0 */
    bool is_chosen;                 /* that action is one of several ways to take a step */
    bool keeps_clock;               /* no time passed */
    bool leads_to_time;             /* it lets time pass, or makes that possible */
    bool may_spin;                  /* at its end */
    bool keeps_worker;              /* it only goes on with polls that hold a worker */
    bool padding[3];
} MoveNotes;

/* Before a move's first action, before each of its actions, and after its last. `waiting` is
 * scratch space. */
void notes_begin(MoveNotes *notes, Machine *machine, Action first, bool is_chosen,
                 Actions *waiting);
void notes_add(MoveNotes *notes, Machine *machine, Action action, Actions *waiting);
void notes_end(MoveNotes *notes, Machine *machine, Time start, bool clock_may_move);

/* Leaves in `notes` what is true of `other` too. */
void notes_intersect(MoveNotes *notes, const MoveNotes *other);
bool notes_skip(const MoveNotes *notes, uint32_t actor);

#endif
