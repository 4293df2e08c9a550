#include "explore/expand.h"

#include <string.h>

/* What a line comes to cost in the graph and the automaton, beyond its text. */
enum { BYTES_PER_LINE = 32 };

static void end_piece(Expander *expander) {
    Expansion *expansion = expander->expansion;
    ARRAY_PUSH(expansion->piece_ends, expansion->bytes.length);
    if (expansion->bytes.length + expansion->piece_ends.count * BYTES_PER_LINE > expander->room)
        expansion->limit = LIMIT_MEMORY;
}

const char *expansion_piece(const Expansion *expansion, size_t index, size_t *length) {
    size_t start = index ? expansion->piece_ends.items[index - 1] : 0;
    *length = expansion->piece_ends.items[index] - start;
    return text_string(&expansion->bytes) + start;
}

static bool is_gap(char byte) {
    return byte == ' ' || byte == '\n';
}

/* A printed line may hold a line break, which a reader cannot tell from the gap between two. */
static bool reads_the_same(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (a[i] != b[i] && !(is_gap(a[i]) && is_gap(b[i])))
            return false;
    return true;
}

static bool continues_find(Expander *expander, const char *line, size_t length) {
    const Text *find = &expander->exploration->find;
    uint32_t *position = &expander->successor.position;
    if (length >= find->length - *position ||
        !reads_the_same(find->bytes + *position, line, length) ||
        find->bytes[*position + length] != ' ')
        return false;
    *position += (uint32_t)length + 1;
    return true;
}

/* No lines and one empty line both join to the empty text. */
static bool completes_find(const Expander *expander) {
    size_t length = expander->exploration->find.length;
    return expander->successor.position == length || length == 1;
}

static bool receive_line(void *context, const Event *event) {
    Expander *expander = context;
    if (expander->exploration->find.length &&
        !continues_find(expander, event->text, event->text_length))
        return false;
    text_append(&expander->expansion->bytes, event->text, event->text_length);
    end_piece(expander);
    expander->successor.lines++;
    return !limit_stops_search(expander->expansion->limit);
}

void expander_init(Expander *expander, const Exploration *exploration, uint64_t memory) {
    ExploreOptions options = exploration->options;
    options.limits.memory = memory;
    *expander = (Expander){.exploration = exploration};
    moves_init(&expander->maker, exploration->bytecode, &exploration->settings, &options);
    expander->maker.takes_notes = exploration->study >= STUDY_FAIRNESS;
    expander->maker.tries_speeds = exploration->tries_speeds;
    if (exploration->pools_budget)
        machine_pool_budget(expander->maker.machine);
    machine_set_sink(expander->maker.machine, (Sink){EVENTS_OUTPUT, receive_line, expander});
}

static NodeId note_ending(Expander *expander) {
    Machine *machine = expander->maker.machine;
    Expansion *expansion = expander->expansion;
    Limit limit = machine_limit(machine);
    if (limit != LIMIT_NONE && limit != LIMIT_SINK)
        expansion->limit = limit;
    if (limit != LIMIT_NONE || !completes_find(expander))
        return NODE_ID_UNKNOWN;
    expander->successor.ending = machine_ending(machine);
    machine_error(machine, &expansion->bytes);
    end_piece(expander);
    return NODE_ID_END;
}

static NodeId note_state(Expander *expander) {
    const Successor *successor = &expander->successor;
    NodeId node = key_table_find(&expander->exploration->keys, successor->key, successor->position);
    if (node == NODE_ID_ABSENT) {
        size_t size;
        const char *snapshot = machine_snapshot(expander->maker.machine, &size);
        text_append(&expander->expansion->bytes, snapshot, size);
        end_piece(expander);
    }
    return node;
}

static Successor try_move(Expander *expander, size_t index) {
    Expansion *expansion = expander->expansion;
    Machine *machine = expander->maker.machine;
    Successor *successor = &expander->successor;
    *successor = (Successor){.target = NODE_ID_UNKNOWN,
                             .position = expansion->position,
                             .first_piece = expansion->piece_ends.count};
    if (limit_stops_search(expansion->limit))
        return *successor;
    if (index > 0)
        machine_restore(machine, expansion->snapshot.bytes, expansion->snapshot.length);
    successor->key = moves_take(&expander->maker, index);
    expansion->keys_failed |= !machine_keys_hold(machine);
    successor->target = machine_ending(machine) ? note_ending(expander) : note_state(expander);
    return *successor;
}

void expander_run(Expander *expander, Expansion *expansion, uint64_t steps, size_t room) {
    Machine *machine = expander->maker.machine;
    expander->expansion = expansion;
    expander->room = room;
    expansion->successors.count = expansion->notes.count = expansion->piece_ends.count = 0;
    expansion->limit = LIMIT_NONE;
    text_clear(&expansion->bytes);

    machine_set_steps(machine, steps);
    machine_restore(machine, expansion->snapshot.bytes, expansion->snapshot.length);
    expansion->was_busy = machine_has_been_busy(machine);
    size_t count = moves_list(&expander->maker, expansion->is_trapped);
    for (size_t i = 0; i < count; i++) {
        Successor successor = try_move(expander, i);
        /* Only a new state is sure to be expanded later, and not to close a cycle of such moves. */
        if (expander->maker.was_safe && successor.target == NODE_ID_ABSENT) {
            expansion->successors.count = expansion->notes.count = 0;
            count = 0;
        }
        ARRAY_PUSH(expansion->successors, successor);
        if (expander->maker.takes_notes)
            ARRAY_PUSH(expansion->notes, expander->maker.notes);
    }
    expansion->speed_matters = machine_speed_matters(machine);
    if (!expansion->limit)
        expansion->limit = machine_gap(expander->maker.machine);
    expansion->steps = machine_steps(machine);
}

void expansion_free(Expansion *expansion) {
    text_free(&expansion->snapshot);
    text_free(&expansion->bytes);
    ARRAY_FREE(expansion->successors);
    ARRAY_FREE(expansion->notes);
    ARRAY_FREE(expansion->piece_ends);
}
