/*
 * The arena that holds a machine's state. It never moves, so a pointer into it stays valid while
 * its object lives; the objects themselves refer to each other by offset.
 */
#ifndef AWAITLAB_HEAP_HEAP_H
#define AWAITLAB_HEAP_HEAP_H

#include <stddef.h>

#include "heap/value.h"

typedef struct {
    uint32_t count; /* of references; in a dead or free object, the next one of its list */
    uint8_t kind;
    uint8_t size_class;
    uint16_t flags; /* each kind has its own */
} Object;

/* A size class is a number of words up to HEAP_EXACT_WORDS, and a power of two beyond. */
enum { HEAP_WORD = 8, HEAP_EXACT_WORDS = 32, HEAP_SIZE_CLASSES = 58 };

/* The allocator's own state. It is part of a snapshot. */
typedef struct {
    Ref top;
    Ref free[HEAP_SIZE_CLASSES];
} Arena;

typedef struct {
    char *base;
    Arena *arena;
    size_t limit;
    size_t reserved; /* the address space at `base` */
    bool exhausted;  /* an allocation has passed the limit, or heap_fits has said no */
} Heap;

/*
 * Allocation cannot fail, which keeps error paths out of the machine. In return, `base` must have
 * this much room past the limit, whoever allocates in a loop must watch `exhausted`, and a size
 * that a program controls must pass heap_fits first.
 *
 * Under a supervisor, less is reserved than the limit allows. An allocation that would pass what is
 * reserved abandons the work with SETBACK_ARENA_OUTGROWN, and the supervisor starts it again.
 */
#define HEAP_SLACK ((size_t)32 << 20)
#define HEAP_MAX_LIMIT ((size_t)UINT32_MAX - HEAP_SLACK)

unsigned heap_large_class(size_t size);
Object *heap_extend(Heap *heap, unsigned size_class);

static inline void *heap_at(const Heap *heap, Ref ref) {
    return heap->base + ref;
}

static inline void *heap_at_or_null(const Heap *heap, Ref ref) {
    return ref ? heap->base + ref : NULL;
}

static inline Ref heap_ref(const Heap *heap, const void *object) {
    return (Ref)((const char *)object - heap->base);
}

static inline void *heap_object(const Heap *heap, Value value) {
    return heap_at(heap, value_payload(value));
}

/* The value for an object. Making it does not count it. */
static inline Value heap_value(const Heap *heap, const void *object) {
    return value_counted((Kind)((const Object *)object)->kind, heap_ref(heap, object));
}

static inline unsigned heap_class(size_t size) {
    size_t words = (size + HEAP_WORD - 1) / HEAP_WORD;
    return words <= HEAP_EXACT_WORDS ? (unsigned)words : heap_large_class(size);
}

static inline size_t heap_class_size(unsigned size_class) {
    size_t words = size_class <= HEAP_EXACT_WORDS
                       ? size_class
                       : (size_t)HEAP_EXACT_WORDS << (size_class - HEAP_EXACT_WORDS);
    return words * HEAP_WORD;
}

static inline bool heap_fits(Heap *heap, uint64_t size) {
    if (size > heap->limit) {
        heap->exhausted = true;
    } else {
        unsigned size_class = heap_class((size_t)size);
        bool reuses = heap->arena->free[size_class] != 0;
        if (!reuses && heap->arena->top + heap_class_size(size_class) > heap->limit)
            heap->exhausted = true;
    }
    return !heap->exhausted;
}

/* An object with a count of 1. All but its header is left as it was. */
static inline void *heap_new_in_class(Heap *heap, Kind kind, unsigned size_class) {
    Ref *free_list = &heap->arena->free[size_class];
    Object *object;
    if (*free_list) {
        object = heap_at(heap, *free_list);
        *free_list = object->count;
    } else {
        object = heap_extend(heap, size_class);
    }
    *object = (Object){.count = 1, .kind = kind, .size_class = (uint8_t)size_class};
    return object;
}

static inline void *heap_new(Heap *heap, Kind kind, size_t size) {
    return heap_new_in_class(heap, kind, heap_class(size));
}

/* Takes back the memory alone: what the object refers to is the caller's business. */
static inline void heap_free(Heap *heap, Object *object) {
    Ref *free_list = &heap->arena->free[object->size_class];
    object->kind = KIND_FREE;
    object->count = *free_list;
    *free_list = heap_ref(heap, object);
}

static inline Value heap_retain(const Heap *heap, Value value) {
    if (value_is_counted(value))
        ((Object *)heap_object(heap, value))->count++;
    return value;
}

#endif
