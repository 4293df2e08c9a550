#include "explore/notes.h"

bool notes_skip(const MoveNotes *notes, uint32_t actor) {
    for (size_t i = 0; i < MOST_SKIPPED; i++)
        if (notes->skipped[i] == actor)
            return true;
    return false;
}

static void note_waiting(MoveNotes *notes, Machine *machine, Actions *waiting) {
    machine_waiting_actions(machine, waiting);
    for (size_t i = 0, count = 0; i < waiting->count && count < MOST_SKIPPED; i++) {
        uint32_t actor = machine_actor(machine, waiting->items[i]);
        if (!notes_skip(notes, actor))
            notes->skipped[count++] = actor;
    }
}

void notes_intersect(MoveNotes *notes, const MoveNotes *other) {
    for (size_t i = 0; i < MOST_SKIPPED; i++)
        if (!notes_skip(other, notes->skipped[i]))
            notes->skipped[i] = 0;
    notes->keeps_clock &= other->keeps_clock;
    notes->may_spin &= other->may_spin;
    notes->keeps_worker &= other->keeps_worker;
}

void notes_begin(MoveNotes *notes, Machine *machine, Action first, bool is_chosen,
                 Actions *waiting) {
    *notes = (MoveNotes){.actor = machine_actor(machine, first),
                         .way = first.option,
                         .is_chosen = is_chosen && first.kind == ACTION_STEP,
                         .leads_to_time = first.kind == ACTION_LAPSE || first.kind == ACTION_SPIN,
                         .keeps_worker = true};
    note_waiting(notes, machine, waiting);
}

void notes_add(MoveNotes *notes, Machine *machine, Action action, Actions *waiting) {
    MoveNotes now = {.keeps_worker = action.kind == ACTION_STEP && action.strand != 0};
    uint32_t actor = machine_actor(machine, action);
    note_waiting(&now, machine, waiting);
    for (size_t i = 0; i < MOST_SKIPPED; i++)
        if (now.skipped[i] == actor)
            now.skipped[i] = 0;
    notes_intersect(notes, &now);
}

void notes_end(MoveNotes *notes, Machine *machine, Time start, bool clock_may_move) {
    notes->keeps_clock = machine_now(machine) == start;
    notes->may_spin = machine_may_spin(machine);
    notes->leads_to_time |= clock_may_move;
}
