/* The walk that makes a state's key, and the ways to add to it. Only the key*.c files use this. */
#ifndef AWAITLAB_MACHINE_KEY_WALK_H
#define AWAITLAB_MACHINE_KEY_WALK_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "tasks/resource.h"

/* What the walk knows of the object that starts at one word of the state. */
typedef struct {
    uint32_t number; /* from 1 */
    uint32_t place;  /* its rank in a queue or among equal timers, or its worker's index + 1 */
} Mark;

/* An object, with what it is sorted by. */
typedef struct {
    uint64_t major, minor;
    Ref object;
} Ranked;

typedef struct KeyWalk {
    Machine *m;
    Ref start; /* of the state's objects */
    ARRAY(Mark) marks;
    Refs objects; /* by number */
    ARRAY(Ranked) ranked;
    Refs strays;                       /* members of the scopes met so far; not all have a handle */
    ARRAY(uint32_t) instants;          /* at which the pending timers were set */
    ARRAY(uint64_t) words;             /* to be hashed; its count is not kept up */
    uint64_t *next_word, *end_of_room; /* as pointers, which a stored word cannot alias */
} KeyWalk;

/* key.c */
void key_grow(KeyWalk *walk);

/* key_object.c. Adds the objects from number `first` on, and all that they lead to. */
void key_put_objects(KeyWalk *walk, size_t first);
void key_put_timing(KeyWalk *walk, uint32_t lineage, uint32_t instant, uint32_t chain);

/* key_order.c. The first marks each job, timer and worker with its place; the second numbers the
 * tasks that nothing met so far refers to. */
void key_mark_places(KeyWalk *walk);
void key_number_strays(KeyWalk *walk);

ALWAYS_INLINE Mark *mark_of(const KeyWalk *walk, Ref ref) {
    return &walk->marks.items[(ref - walk->start) / HEAP_WORD];
}

ALWAYS_INLINE void put(KeyWalk *walk, uint64_t word) {
    if (UNLIKELY(walk->next_word == walk->end_of_room))
        key_grow(walk);
    *walk->next_word++ = word;
}

/* There is room in `objects` for every word of the state. */
ALWAYS_INLINE uint32_t number_of(KeyWalk *walk, Ref ref) {
    if (!ref)
        return 0;
    Mark *mark = mark_of(walk, ref);
    if (!mark->number) {
        walk->objects.items[walk->objects.count++] = ref;
        mark->number = (uint32_t)walk->objects.count;
    }
    return mark->number;
}

ALWAYS_INLINE void put_ref(KeyWalk *walk, Ref ref) {
    put(walk, number_of(walk, ref));
}

ALWAYS_INLINE void put_with_ref(KeyWalk *walk, uint32_t word, Ref ref) {
    put(walk, (uint64_t)number_of(walk, ref) << 32 | word);
}

/* Strings and numbers have no identity, so their content stands for them. */
static inline bool digest_plain(const Machine *m, Value value, uint64_t *digest) {
    *digest = value;
    if (!value_is_counted(value))
        return true;
    if (value_is(value, KIND_STRING)) {
        const String *string = object_of(m, value);
        *digest = XXH3_64bits(string->bytes, string->length);
    } else if (value_is_number(value)) {
        *digest = (uint64_t)((const Number *)object_of(m, value))->integer;
    } else {
        return false;
    }
    return true;
}

ALWAYS_INLINE void put_value(KeyWalk *walk, Value value) {
    uint64_t digest;
    if (!value_is_counted(value)) {
        put(walk, value);
    } else if (value_kind(value) <= KIND_STRING && digest_plain(walk->m, value, &digest)) {
        put(walk, (uint32_t)value);
        put(walk, digest);
    } else {
        put_with_ref(walk, (uint32_t)value, value_payload(value));
    }
}

ALWAYS_INLINE uint32_t live_registers(const Machine *m, const Frame *frame) {
    uint32_t live = site_at(m, frame->pc)->live;
    return live < frame->register_count ? live : frame->register_count;
}

/* Plain data that will not be read again counts as none. Anything else still has to be dropped. */
ALWAYS_INLINE Value register_that_matters(const Frame *frame, uint64_t dead, uint32_t index) {
    Value value = frame->registers[index];
    bool is_plain = !value_is_counted(value) || value_kind(value) <= KIND_STRING;
    return index < 64 && dead >> index & 1 && is_plain ? VALUE_NONE : value;
}

ALWAYS_INLINE uint64_t dead_variables(const Machine *m, const Frame *frame) {
    uint32_t tracked = tracked_variables(routine_of(m, frame));
    return ~site_at(m, frame->pc)->needed &
           (tracked < 64 ? (UINT64_C(1) << tracked) - 1 : UINT64_MAX);
}

/* dump() prints what no other construct can tell: ids, lines, threads and the order of members. */
static inline bool shows_tasks(const Machine *m) {
    return bytecode_uses(m->bytecode, BUILTIN_DUMP);
}

#endif
