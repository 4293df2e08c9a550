/* Circular doubly linked lists inside the arena. A ring's head is a Link that no object owns. */
#ifndef AWAITLAB_HEAP_RING_H
#define AWAITLAB_HEAP_RING_H

#include "heap/heap.h"

typedef struct {
    Ref previous, next;
} Link;

/* The object of `type` whose `member` is this link. */
#define LINK_OWNER(link, type, member) ((type *)((char *)(link)-offsetof(type, member)))

/* The body must not remove `link`. */
#define RING_FOR_EACH(link, heap, ring) \
    for (Link *link = link_next(heap, ring); link != (ring); link = link_next(heap, link))

static inline Link *link_next(const Heap *heap, const Link *link) {
    return heap_at(heap, link->next);
}

static inline Link *link_previous(const Heap *heap, const Link *link) {
    return heap_at(heap, link->previous);
}

static inline void ring_init(const Heap *heap, Link *ring) {
    ring->previous = ring->next = heap_ref(heap, ring);
}

static inline bool ring_is_empty(const Heap *heap, const Link *ring) {
    return ring->next == heap_ref(heap, ring);
}

static inline bool ring_has_several(const Link *ring) {
    return ring->next != ring->previous;
}

static inline void link_insert_before(const Heap *heap, Link *place, Link *link) {
    Ref previous = place->previous;
    link->previous = previous;
    link->next = heap_ref(heap, place);
    ((Link *)heap_at(heap, previous))->next = place->previous = heap_ref(heap, link);
}

static inline void ring_append(const Heap *heap, Link *ring, Link *link) {
    link_insert_before(heap, ring, link);
}

/* The link must be in a ring. It is left dangling. */
static inline void link_remove(const Heap *heap, const Link *link) {
    Ref previous = link->previous;
    Ref next = link->next;
    ((Link *)heap_at(heap, previous))->next = next;
    ((Link *)heap_at(heap, next))->previous = previous;
}

/* Moves every link of `from` to the empty ring `to`. */
static inline void ring_move(const Heap *heap, Link *to, Link *from) {
    link_insert_before(heap, from, to);
    link_remove(heap, from);
    ring_init(heap, from);
}

#endif
